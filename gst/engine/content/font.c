/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/font.h"

/* Authored. Inter is the nearest free face to the phone's. */
#define DEFAULT_FONT "Inter, Sans Semi-Bold"

/* Fontconfig ignores case and spaces in a family's name. */
static gboolean
is_same_family (const char *a, const char *b)
{
  for (;; a++, b++) {
    a += strspn (a, " ");
    b += strspn (b, " ");
    if (g_ascii_tolower (*a) != g_ascii_tolower (*b) || !*a)
      return !*a && !*b;
  }
}

gboolean
glass_font_is_installed (PangoFontMap *fonts, const PangoFontDescription *font)
{
  static const char *const generic[] = {"sans",      "sans-serif", "serif",   "mono", "monospace",
                                        "system-ui", "cursive",    "fantasy", "emoji"};
  g_auto (GStrv) names = g_strsplit (pango_font_description_get_family (font) ?: "sans", ",", -1);
  g_autofree PangoFontFamily **families = NULL;
  int n_families;

  for (char **name = names; *name; name++)
    for (guint i = 0; i < G_N_ELEMENTS (generic); i++)
      if (is_same_family (*name, generic[i]))
        return TRUE;
  pango_font_map_list_families (fonts, &families, &n_families);
  for (char **name = names; *name; name++)
    for (int i = 0; i < n_families; i++)
      if (is_same_family (*name, pango_font_family_get_name (families[i])))
        return TRUE;
  return FALSE;
}

static char *
replace (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);

  return g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);
}

PangoFontDescription *
glass_font_parse (PangoFontMap *fonts, const char *text)
{
  g_autoptr (PangoFontDescription) defaults = pango_font_description_from_string (DEFAULT_FONT);

  if (!text)
    return g_steal_pointer (&defaults);

  g_autofree char *tidy = replace (text, "(?<=\\d) *(?:pt|(px))\\b", "\\L\\1");
  g_autofree char *decimal = replace (tidy, "(?<=\\d),(?=\\d+(px)? *$)", ".");
  PangoFontDescription *font = pango_font_description_from_string (tidy);

  /* In "Source Sans 3,12" the comma ends the family. In "Sans 24,5" it cannot. */
  if (!g_str_equal (decimal, tidy) && !glass_font_is_installed (fonts, font)) {
    pango_font_description_free (font);
    font = pango_font_description_from_string (decimal);
  }
  pango_font_description_merge (font, defaults, FALSE);
  return font;
}
