/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "value.h"

#include <math.h>

#include "engine.h"
#include "media/failure.h"
#include "options.h"

static gboolean
parse_colour (GValue *value, const char *text, GError **error)
{
  const char *doubt = NULL;
  guint colour;

  if (!glass_parse_color (text, &colour, &doubt))
    return FAIL (error, "a colour such as red, #ff0000 or, with its alpha first, 0xffff0000");
  g_value_set_uint (value, colour);
  return !doubt || FAIL (error, "a colour, but this %s", doubt);
}

static gboolean
parse_word (GValue *value, const GEnumClass *words, const char *text, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (const GEnumValue *word = words->values; word->value_nick; word++) {
    if (g_ascii_strcasecmp (text, word->value_nick) == 0) {
      g_value_set_enum (value, word->value);
      return TRUE;
    }
    g_string_append_printf (known, "%s%s", known->len ? ", " : "", word->value_nick);
  }
  return FAIL (error, "one of %s", known->str);
}

/* <"a","b"> as in a scene, or a,b with each item as it stands. */
static gboolean
parse_list (GValue *value, GParamSpec *spec, const char *text, GError **error)
{
  /* A rectangle has no spec for its items. */
  g_autoptr (GParamSpec) number =
      g_param_spec_ref_sink (g_param_spec_double ("item", NULL, NULL, -G_MAXINT, G_MAXINT, 0, 0));
  GParamSpec *item_spec = GST_PARAM_SPEC_ARRAY_LIST (spec)->element_spec;

  item_spec = item_spec ? item_spec : number;
  if (text[0] == '<')
    return gst_value_deserialize_with_pspec (value, text, spec) ||
           FAIL (error, "a list, such as 1,2,3,4 or Home,Search or <\"Doe, Jane\",\"Roe\">");

  g_auto (GStrv) items = g_strsplit (text, ",", -1);

  for (char **item = items; *item; item++) {
    g_auto (GValue) parsed = G_VALUE_INIT;

    g_value_init (&parsed, item_spec->value_type);
    if (!value_parse (&parsed, item_spec, g_strstrip (*item), error)) {
      g_prefix_error (error, "a list in which each item is ");
      return FALSE;
    }
    gst_value_array_append_value (value, &parsed);
  }
  return TRUE;
}

static gboolean
parse_number (GValue *value, GParamSpec *spec, const char *text, GError **error)
{
  if (*text && gst_value_deserialize (value, text) && !g_param_value_validate (spec, value) &&
      !(G_VALUE_HOLDS_DOUBLE (value) && isnan (g_value_get_double (value))))
    return TRUE;
  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    return FAIL (error, "a number from %g to %g", G_PARAM_SPEC_DOUBLE (spec)->minimum,
                 G_PARAM_SPEC_DOUBLE (spec)->maximum);
  if (G_IS_PARAM_SPEC_INT (spec))
    return FAIL (error, "a whole number from %d to %d", G_PARAM_SPEC_INT (spec)->minimum,
                 G_PARAM_SPEC_INT (spec)->maximum);
  return FAIL (error, "a whole number: %s", g_param_spec_get_blurb (spec));
}

/* Reads a time as a scene does. A whole number too large to be seconds is taken as nanoseconds,
 * the property's own unit. */
static gboolean
parse_time (GValue *value, const char *text, GError **error)
{
  double seconds =
      *text == '-' && text[1] != '-' ? -glass_parse_time (text + 1) : glass_parse_time (text);
  gint64 nanoseconds;

  if (fabs (seconds) < MAX_SECONDS)
    nanoseconds = llround (seconds * GST_SECOND);
  else if (!g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, &nanoseconds, NULL))
    return FAIL (error, "a time such as -2s, 500ms or 1:05");
  g_value_set_int64 (value, nanoseconds);
  return TRUE;
}

gboolean
value_parse (GValue *value, GParamSpec *spec, const char *text, GError **error)
{
  if (G_IS_PARAM_SPEC_STRING (spec)) {
    g_value_set_string (value, text);
    return TRUE;
  }
  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    return gst_value_deserialize (value, text) || FAIL (error, "true or false");
  if (G_IS_PARAM_SPEC_ENUM (spec))
    return parse_word (value, G_PARAM_SPEC_ENUM (spec)->enum_class, text, error);
  if (GST_IS_PARAM_SPEC_ARRAY_LIST (spec))
    return parse_list (value, spec, text, error);
  if (G_IS_PARAM_SPEC_UINT (spec) && g_str_has_suffix (spec->name, "-color"))
    return parse_colour (value, text, error);
  if (GLASS_PROPERTY_BIT (glass_property_find (spec->name)) & GLASS_LIFETIME_BITS) {
    g_value_set_double (value, glass_parse_time (text));
    return (g_value_get_double (value) >= -1 && !g_param_value_validate (spec, value)) ||
           FAIL (error, "a time such as 2.5, 500ms or 1:05");
  }
  if (G_IS_PARAM_SPEC_INT64 (spec))
    return parse_time (value, text, error);
  return parse_number (value, spec, text, error);
}
