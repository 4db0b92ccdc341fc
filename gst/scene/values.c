/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/values.h"

#include <math.h>

#include "content/asset.h"

static gboolean
wrong (const GlassRecordField *field, const char *wanted, GError **error)
{
  if (field->is_list)
    return glass_scene_fail (error, "%s is a list; expected %s", field->name, wanted);
  return glass_scene_fail (error, "%s is \"%.60s\"; expected %s", field->name, field->items[0],
                           wanted);
}

/* NAN unless all of the text is a number. */
static double
to_number (const char *text)
{
  char *end;
  double number = g_ascii_strtod (text, &end);

  return end == text || *end ? NAN : number;
}

static gboolean
read_number (const GlassRecordField *field, double min, double max, gboolean whole, double *number,
             GError **error)
{
  double found = field->is_list ? NAN : to_number (field->items[0]);

  if (found >= min && found <= max && (!whole || found == floor (found))) {
    *number = found;
    return TRUE;
  }

  char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *wanted = g_strdup_printf ("a %snumber from %s to %s", whole ? "whole " : "",
                                             g_ascii_formatd (low, sizeof low, "%.10g", min),
                                             g_ascii_formatd (high, sizeof high, "%.10g", max));

  return wrong (field, wanted, error);
}

static gboolean
is_word (const char *text, const char *word)
{
  for (; *word; text++, word++)
    if ((*text == '_' ? '-' : g_ascii_tolower (*text)) != *word)
      return FALSE;
  return !*text;
}

static gboolean
read_word (const GlassRecordField *field, const char *const *words, int *index, GError **error)
{
  for (int i = 0; words[i] && !field->is_list; i++)
    if (is_word (field->items[0], words[i])) {
      *index = i;
      return TRUE;
    }

  g_autofree char *list = g_strjoinv (", ", (char **) words);
  g_autofree char *wanted = g_strconcat ("one of ", list, NULL);

  return wrong (field, wanted, error);
}

gboolean
glass_field_number (const GlassRecord *record, const char *name, double min, double max,
                    double *number, GError **error)
{
  const GlassRecordField *field = glass_record_find (record, name);

  return !field || read_number (field, min, max, FALSE, number, error);
}

gboolean
glass_field_whole (const GlassRecord *record, const char *name, int min, int max, int *number,
                   GError **error)
{
  const GlassRecordField *field = glass_record_find (record, name);
  double found = *number;

  if (field && !read_number (field, min, max, TRUE, &found, error))
    return FALSE;
  *number = found;
  return TRUE;
}

gboolean
glass_field_text (const GlassRecord *record, const char *name, const char **text, GError **error)
{
  const GlassRecordField *field = glass_record_find (record, name);

  if (!field)
    return TRUE;
  if (field->is_list || !*field->items[0] || strlen (field->items[0]) > GLASS_MAX_LABEL_BYTES)
    return wrong (field, "a name of 1 to " G_STRINGIFY (GLASS_MAX_LABEL_BYTES) " bytes", error);
  *text = field->items[0];
  return TRUE;
}

gboolean
glass_field_word (const GlassRecord *record, const char *name, const char *const *words, int *index,
                  GError **error)
{
  const GlassRecordField *field = glass_record_find (record, name);

  return !field || read_word (field, words, index, error);
}

static gboolean
refuse_field (const GlassRecord *record, const char *name, const char *const *known,
              gboolean properties, GError **error)
{
  g_autofree char *own = g_strjoinv (", ", (char **) known);
  g_autoptr (GString) names = g_string_new (own);

  for (GlassProperty i = GLASS_PROPERTY_ROLE; properties && i < GLASS_PROPERTY_END; i++)
    g_string_append_printf (names, ", %s", glass_property_spec (i)->name);
  return glass_scene_fail (error, "%s has no field \"%.60s\"; expected one of %s", record->kind,
                           name, names->str);
}

gboolean
glass_fields_check (const GlassRecord *record, const char *const *known, int n_needed,
                    gboolean properties, GError **error)
{
  for (int i = 0; i < record->n_fields; i++) {
    const char *name = record->fields[i].name;

    if (!g_strv_contains (known, name) && !(properties && glass_property_find (name)))
      return refuse_field (record, name, known, properties, error);
  }
  for (int i = 0; i < n_needed; i++)
    if (!glass_record_find (record, known[i]))
      return glass_scene_fail (error, "%s has no %s; expected a field %s=", record->kind, known[i],
                               known[i]);
  return TRUE;
}

static gboolean
read_enum (const GlassRecordField *field, const GEnumClass *type, GValue *value, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, type->n_values + 1);
  int index = 0;

  for (guint i = 0; i < type->n_values; i++)
    names[i] = type->values[i].value_nick;
  if (!read_word (field, names, &index, error))
    return FALSE;
  g_value_set_enum (value, type->values[index].value);
  return TRUE;
}

static gboolean
read_boolean (const GlassRecordField *field, GValue *value, GError **error)
{
  double number = field->is_list ? NAN : to_number (field->items[0]);

  if (number == 0 || number == 1)
    g_value_set_boolean (value, number == 1);
  else if (field->is_list || !gst_value_deserialize (value, field->items[0]))
    return wrong (field, "true or false", error);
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
read_list (const GlassRecordField *field, gboolean of_numbers, const char *folder, GValue *value,
           GError **error)
{
  if (!field->is_list)
    return wrong (field,
                  of_numbers ? "four numbers, <x,y,width,height>"
                             : "a list of texts, such as <\"Home\",\"Search\">",
                  error);
  for (int i = 0; i < field->n_items; i++) {
    GValue item = G_VALUE_INIT;

    if (of_numbers)
      g_value_set_double (g_value_init (&item, G_TYPE_DOUBLE), to_number (field->items[i]));
    else
      take_text (g_value_init (&item, G_TYPE_STRING), field->items[i], folder);
    gst_value_array_append_and_take_value (value, &item);
  }
  return TRUE;
}

static gboolean
read_value (const GlassRecordField *field, GlassProperty property, const char *folder,
            GValue *value, GError **error)
{
  const GlassPropertyRow *row = &glass_properties[property];
  double number = field->is_list ? NAN : to_number (field->items[0]);

  switch (row->kind) {
  case GLASS_KIND_NUMBER:
    g_value_set_double (value, number);
    return (row->can_unset && number == row->initial) ||
           read_number (field, row->min, row->max, FALSE, &number, error);
  case GLASS_KIND_INDEX:
    if (!read_number (field, row->min, row->max, TRUE, &number, error))
      return FALSE;
    g_value_set_int (value, number);
    return TRUE;
  case GLASS_KIND_COLOR:
    if (!read_number (field, 0, G_MAXUINT32, TRUE, &number, NULL))
      return wrong (field, "a colour, 0xAARRGGBB", error);
    if (number > 0 && g_pattern_match_simple ("0x??????", field->items[0]))
      return wrong (field, "its alpha as well, 0xAARRGGBB", error);
    g_value_set_uint (value, number);
    return TRUE;
  case GLASS_KIND_ENUM:
    return read_enum (field, G_PARAM_SPEC_ENUM (glass_property_spec (property))->enum_class, value,
                      error);
  case GLASS_KIND_BOOLEAN:
    return read_boolean (field, value, error);
  default:
    folder = row->kind == GLASS_KIND_IMAGE ? folder : NULL;
    if (row->is_list || row->kind == GLASS_KIND_RECTANGLE)
      return read_list (field, !row->is_list, folder, value, error);
    if (field->is_list)
      return wrong (field, "text, in double quotes if it has spaces or punctuation", error);
    if (*field->items[0])
      take_text (value, field->items[0], folder);
    return TRUE;
  }
}

gboolean
glass_field_set (const GlassRecordField *field, GlassProperty property, const char *folder,
                 GlassSettings *settings, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, glass_property_spec (property)->value_type);
  return read_value (field, property, folder, &value, error) &&
         glass_property_set (property, settings, &value, error);
}
