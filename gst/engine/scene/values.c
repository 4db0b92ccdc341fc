/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/values.h"

#include <math.h>

#include "content/asset.h"
#include "scene/notation.h"

static void
refuse (GlassRecord *record, const GlassRecordKey *key, const char *wanted)
{
  if (key->is_list)
    glass_record_fail (record, "%s is a list; expected %s", key->name, wanted);
  else
    glass_record_fail (record, "%s is \"%.60s\"; expected %s", key->name, key->items[0], wanted);
}

/* A list reads as empty, which is no number, time, word or name. */
static const char *
text_of (const GlassRecordKey *key)
{
  return key->is_list ? "" : key->items[0];
}

static double
read_number (GlassRecord *record, const char *name, double min, double max, gboolean is_whole,
             double fallback)
{
  const GlassRecordKey *key = glass_record_find (record, name);

  if (!key)
    return fallback;

  double number = glass_parse_number (text_of (key));

  if (number >= min && number <= max && (!is_whole || number == floor (number)))
    return number;

  char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *wanted = g_strdup_printf ("a %snumber from %s to %s", is_whole ? "whole " : "",
                                             g_ascii_formatd (low, sizeof low, "%.10g", min),
                                             g_ascii_formatd (high, sizeof high, "%.10g", max));

  refuse (record, key, wanted);
  return fallback;
}

double
glass_record_number (GlassRecord *record, const char *name, double min, double max, double fallback)
{
  return read_number (record, name, min, max, FALSE, fallback);
}

int
glass_record_whole (GlassRecord *record, const char *name, int min, int max, int fallback)
{
  return read_number (record, name, min, max, TRUE, fallback);
}

static gboolean
is_word (const char *text, const char *word)
{
  for (; *word; text++, word++)
    if ((*text == '_' ? '-' : g_ascii_tolower (*text)) != *word)
      return FALSE;
  return !*text;
}

int
glass_record_word (GlassRecord *record, const char *name, const char *const *words, int fallback)
{
  const GlassRecordKey *key = glass_record_find (record, name);

  if (!key)
    return fallback;
  for (int i = 0; words[i]; i++)
    if (is_word (text_of (key), words[i]))
      return i;

  g_autofree char *list = g_strjoinv (", ", (char **) words);
  g_autofree char *wanted = g_strconcat ("one of ", list, NULL);

  refuse (record, key, wanted);
  return fallback;
}

double
glass_record_time (GlassRecord *record, const char *name, double fallback)
{
  const GlassRecordKey *key = glass_record_find (record, name);
  double time_s = key ? glass_parse_time (text_of (key)) : NAN;

  if (time_s >= 0 && time_s <= GLASS_MAX_SCENE_S)
    return time_s;
  if (key)
    refuse (
        record, key,
        "a time from 0 to " G_STRINGIFY (GLASS_MAX_SCENE_S) " s, such as 1.5, 1.5s, 500ms or 1:05");
  return fallback;
}

const char *
glass_record_name (GlassRecord *record, const char *name, const char *fallback)
{
  const GlassRecordKey *key = glass_record_find (record, name);

  if (key && *text_of (key) && strlen (text_of (key)) <= GLASS_MAX_LABEL_BYTES)
    return text_of (key);
  if (key)
    refuse (record, key, "a name of 1 to " G_STRINGIFY (GLASS_MAX_LABEL_BYTES) " bytes");
  return fallback;
}

void
glass_record_allow (GlassRecord *record, const char *const *known, gboolean properties)
{
  for (const GlassRecordKey *key = record->keys; key < record->keys + record->n_keys; key++) {
    if (g_strv_contains (known, key->name) || (properties && key->property))
      continue;

    g_autofree char *own = g_strjoinv (", ", (char **) known);
    g_autoptr (GString) names = g_string_new (own);

    for (GlassProperty i = GLASS_PROPERTY_ROLE; properties && i < GLASS_PROPERTY_END; i++)
      g_string_append_printf (names, ", %s", glass_properties[i].name);
    glass_record_fail (record, "%s has no field \"%.60s\"; expected one of %s", record->kind,
                       key->name, names->str);
  }
}

void
glass_record_need (GlassRecord *record, const char *name)
{
  if (!glass_record_find (record, name))
    glass_record_fail (record, "%s has no %s; expected a field %s=", record->kind, name, name);
}

static int
read_enum (GlassRecord *record, const GlassPropertyRow *row)
{
  g_autoptr (GEnumClass) type = g_type_class_ref (row->enum_type ());
  const char **nicks = g_newa0 (const char *, type->n_values + 1);

  for (guint i = 0; i < type->n_values; i++)
    nicks[i] = type->values[i].value_nick;
  return type->values[glass_record_word (record, row->name, nicks, 0)].value;
}

/* For each kind of property that is stored as a number. */
static double
read_scalar (GlassRecord *record, const GlassRecordKey *key)
{
  const GlassPropertyRow *row = &glass_properties[key->property];
  double number = glass_parse_number (text_of (key));
  g_auto (GValue) truth = G_VALUE_INIT;
  const char *doubt = NULL;
  guint color = 0;

  switch (row->kind) {
  case GLASS_KIND_ENUM:
    return read_enum (record, row);
  case GLASS_KIND_COLOR:
    if (!glass_parse_color (text_of (key), &color, &doubt))
      refuse (record, key, "a colour, such as red, #RRGGBB or 0xAARRGGBB");
    if (doubt)
      glass_mistakes_add (record->warnings, record->line, "%s=%.60s %s", key->name, text_of (key),
                          doubt);
    return color;
  case GLASS_KIND_BOOLEAN:
    if (number == 0 || number == 1)
      return number;
    if (!gst_value_deserialize (g_value_init (&truth, G_TYPE_BOOLEAN), text_of (key)))
      refuse (record, key, "true or false");
    return g_value_get_boolean (&truth);
  default:
    if (number == row->initial)
      return number;
    if (GLASS_PROPERTY_BIT (key->property) & GLASS_LIFETIME_BITS)
      return glass_record_time (record, key->name, 0);
    return read_number (record, key->name, row->min, row->max, row->kind == GLASS_KIND_INDEX, 0);
  }
}

/* One text, image or side of a rectangle. */
static GValue
read_item (const char *text, GlassPropertyKind kind, const char *folder)
{
  GValue item = G_VALUE_INIT;

  if (kind == GLASS_KIND_RECTANGLE)
    g_value_set_double (g_value_init (&item, G_TYPE_DOUBLE), glass_parse_number (text));
  else if (kind == GLASS_KIND_IMAGE && folder && text && glass_location_is_path (text) &&
           !g_path_is_absolute (text))
    g_value_take_string (g_value_init (&item, G_TYPE_STRING),
                         g_build_filename (folder, text, NULL));
  else
    g_value_set_static_string (g_value_init (&item, G_TYPE_STRING), text);
  return item;
}

void
glass_record_property (GlassRecord *record, GlassProperty property, const char *folder,
                       GlassSettings *settings)
{
  const GlassPropertyRow *row = &glass_properties[property];
  const GlassRecordKey *key = glass_record_find (record, row->name);
  gboolean is_rectangle = row->kind == GLASS_KIND_RECTANGLE;
  g_auto (GValue) value = G_VALUE_INIT;
  g_autoptr (GError) error = NULL;

  if (row->kind < GLASS_KIND_RECTANGLE) {
    g_value_set_double (g_value_init (&value, G_TYPE_DOUBLE), read_scalar (record, key));
  } else if (key->is_list != (row->is_list || is_rectangle)) {
    refuse (record, key,
            is_rectangle   ? "four numbers, <x,y,width,height>"
            : row->is_list ? "a list of texts, such as <\"Home\",\"Search\">"
                           : "text, in double quotes if it has spaces or punctuation");
  } else if (key->is_list) {
    g_value_init (&value, GST_TYPE_ARRAY);
    for (int i = 0; i < key->n_items; i++) {
      GValue item = read_item (key->items[i], row->kind, folder);

      gst_value_array_append_and_take_value (&value, &item);
    }
  } else {
    value = read_item (*key->items[0] ? key->items[0] : NULL, row->kind, folder);
  }
  if (!record->is_wrong && !glass_property_set (property, settings, &value, &error))
    glass_record_fail (record, "%s", error->message);
}
