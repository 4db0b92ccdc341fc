/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/values.h"

#include <math.h>

#include "content/asset.h"
#include "scene/notation.h"

static gboolean
wrong (const GlassRecordKey *key, const char *wanted, GError **error)
{
  if (key->is_list)
    return glass_scene_fail (error, "%s is a list; expected %s", key->name, wanted);
  return glass_scene_fail (error, "%s is \"%.60s\"; expected %s", key->name, key->items[0], wanted);
}

static double
number_of (const GlassRecordKey *key)
{
  return key->is_list ? NAN : glass_parse_number (key->items[0]);
}

static gboolean
check_range (const GlassRecordKey *key, double min, double max, gboolean whole, GError **error)
{
  double found = number_of (key);

  if (found >= min && found <= max && (!whole || found == floor (found)))
    return TRUE;

  char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *wanted = g_strdup_printf ("a %snumber from %s to %s", whole ? "whole " : "",
                                             g_ascii_formatd (low, sizeof low, "%.10g", min),
                                             g_ascii_formatd (high, sizeof high, "%.10g", max));

  return wrong (key, wanted, error);
}

gboolean
glass_key_number (const GlassRecordKey *key, double min, double max, double *number, GError **error)
{
  if (key && !check_range (key, min, max, FALSE, error))
    return FALSE;
  *number = key ? number_of (key) : *number;
  return TRUE;
}

gboolean
glass_key_whole (const GlassRecordKey *key, int min, int max, int *number, GError **error)
{
  if (key && !check_range (key, min, max, TRUE, error))
    return FALSE;
  *number = key ? number_of (key) : *number;
  return TRUE;
}

static gboolean
is_word (const char *text, const char *word)
{
  for (; *word; text++, word++)
    if ((*text == '_' ? '-' : g_ascii_tolower (*text)) != *word)
      return FALSE;
  return !*text;
}

gboolean
glass_key_word (const GlassRecordKey *key, const char *const *words, int *index, GError **error)
{
  if (!key)
    return TRUE;
  for (int i = 0; words[i] && !key->is_list; i++)
    if (is_word (key->items[0], words[i])) {
      *index = i;
      return TRUE;
    }

  g_autofree char *list = g_strjoinv (", ", (char **) words);
  g_autofree char *wanted = g_strconcat ("one of ", list, NULL);

  return wrong (key, wanted, error);
}

gboolean
glass_key_time (const GlassRecordKey *key, double *time_s, GError **error)
{
  if (!key)
    return TRUE;

  double found_s = key->is_list ? NAN : glass_parse_time (key->items[0]);

  if (!(found_s >= 0 && found_s <= GLASS_MAX_SCENE_S))
    return wrong (
        key,
        "a time from 0 to " G_STRINGIFY (GLASS_MAX_SCENE_S) " s, such as 1.5, 1.5s, 500ms or 1:05",
        error);
  *time_s = found_s;
  return TRUE;
}

gboolean
glass_key_name (const GlassRecordKey *key, const char **name, GError **error)
{
  if (!key)
    return TRUE;
  if (key->is_list || !*key->items[0] || strlen (key->items[0]) > GLASS_MAX_LABEL_BYTES)
    return wrong (key, "a name of 1 to " G_STRINGIFY (GLASS_MAX_LABEL_BYTES) " bytes", error);
  *name = key->items[0];
  return TRUE;
}

static gboolean
refuse_key (const GlassRecord *record, const char *name, const char *const *known,
            gboolean properties, GError **error)
{
  g_autofree char *own = g_strjoinv (", ", (char **) known);
  g_autoptr (GString) names = g_string_new (own);

  for (GlassProperty i = GLASS_PROPERTY_ROLE; properties && i < GLASS_PROPERTY_END; i++)
    g_string_append_printf (names, ", %s", glass_properties[i].name);
  return glass_scene_fail (error, "%s has no field \"%.60s\"; expected one of %s", record->kind,
                           name, names->str);
}

gboolean
glass_keys_check (const GlassRecord *record, const char *const *known, int n_needed,
                  gboolean properties, GError **error)
{
  for (int i = 0; i < record->n_keys; i++) {
    const char *name = record->keys[i].name;

    if (!g_strv_contains (known, name) && !(properties && glass_property_find (name)))
      return refuse_key (record, name, known, properties, error);
  }
  for (int i = 0; i < n_needed; i++)
    if (!glass_record_find (record, known[i]))
      return glass_scene_fail (error, "%s has no %s; expected a field %s=", record->kind, known[i],
                               known[i]);
  return TRUE;
}

static gboolean
read_enum (const GlassRecordKey *key, const GEnumClass *type, GValue *value, GError **error)
{
  const char **names = g_newa (const char *, type->n_values + 1);
  int index = 0;

  for (guint i = 0; i < type->n_values; i++)
    names[i] = type->values[i].value_nick;
  names[type->n_values] = NULL;
  if (!glass_key_word (key, names, &index, error))
    return FALSE;
  g_value_set_enum (value, type->values[index].value);
  return TRUE;
}

/* An image's path is taken from `folder`. */
static void
take_text (GValue *value, const char *text, const char *folder)
{
  if (folder && glass_location_is_path (text) && !g_path_is_absolute (text))
    g_value_take_string (value, g_build_filename (folder, text, NULL));
  else
    g_value_set_static_string (value, text);
}

static gboolean
read_list (const GlassRecordKey *key, gboolean of_numbers, const char *folder, GValue *value,
           GError **error)
{
  if (!key->is_list)
    return wrong (key,
                  of_numbers ? "four numbers, <x,y,width,height>"
                             : "a list of texts, such as <\"Home\",\"Search\">",
                  error);
  for (int i = 0; i < key->n_items; i++) {
    GValue item = G_VALUE_INIT;

    if (of_numbers)
      g_value_set_double (g_value_init (&item, G_TYPE_DOUBLE), glass_parse_number (key->items[i]));
    else
      take_text (g_value_init (&item, G_TYPE_STRING), key->items[i], folder);
    gst_value_array_append_and_take_value (value, &item);
  }
  return TRUE;
}

static gboolean
read_value (const GlassRecordKey *key, GlassProperty property, const char *folder, GValue *value,
            const char **doubt, GError **error)
{
  const GlassPropertyRow *row = &glass_properties[property];
  double number = number_of (key);
  gboolean is_good;
  guint color = 0;
  int index = 0;

  switch (row->kind) {
  case GLASS_KIND_NUMBER:
    is_good = number == row->initial || (GLASS_PROPERTY_BIT (property) & GLASS_LIFETIME_BITS
                                             ? glass_key_time (key, &number, error)
                                             : check_range (key, row->min, row->max, FALSE, error));
    g_value_set_double (value, number);
    return is_good;
  case GLASS_KIND_INDEX:
    is_good = glass_key_whole (key, row->min, row->max, &index, error);
    g_value_set_int (value, index);
    return is_good;
  case GLASS_KIND_COLOR:
    is_good = !key->is_list && glass_parse_color (key->items[0], &color, doubt);
    g_value_set_uint (value, color);
    return is_good || wrong (key, "a colour, such as red, #RRGGBB or 0xAARRGGBB", error);
  case GLASS_KIND_ENUM:
    return read_enum (key, G_PARAM_SPEC_ENUM (glass_property_spec (property))->enum_class, value,
                      error);
  case GLASS_KIND_BOOLEAN:
    g_value_set_boolean (value, number == 1);
    return number == 0 || number == 1 ||
           (!key->is_list && gst_value_deserialize (value, key->items[0])) ||
           wrong (key, "true or false", error);
  default:
    folder = row->kind == GLASS_KIND_IMAGE ? folder : NULL;
    if (row->is_list || row->kind == GLASS_KIND_RECTANGLE)
      return read_list (key, !row->is_list, folder, value, error);
    if (key->is_list)
      return wrong (key, "text, in double quotes if it has spaces or punctuation", error);
    if (*key->items[0])
      take_text (value, key->items[0], folder);
    return TRUE;
  }
}

gboolean
glass_key_set (const GlassRecordKey *key, GlassProperty property, const char *folder,
               GlassSettings *settings, const char **doubt, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, glass_property_spec (property)->value_type);
  return read_value (key, property, folder, &value, doubt, error) &&
         glass_property_set (property, settings, &value, error);
}
