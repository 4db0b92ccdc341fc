/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/notation.h"

#include <math.h>

#include "config.h"

#ifdef HAVE_PANGO
#include <pango/pango.h>
#endif

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define OPAQUE 0xff000000u

double
glass_parse_number (const char *text)
{
  char *end;
  double number = g_ascii_strtod (text, &end);

  return end == text || *end ? NAN : number;
}

/* Minutes and seconds have two digits after a colon, and only the seconds have a fraction. */
static double
parse_clock_time (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", 3);
  double time_s = 0;

  for (int i = 0; parts[i]; i++) {
    gsize n_digits = strspn (parts[i], DIGITS);
    gboolean has_fraction = parts[i][n_digits] == '.' && !parts[i + 1];
    double number = glass_parse_number (parts[i]);

    if ((parts[i][n_digits] && !has_fraction) || (i > 0 && (n_digits != 2 || number >= 60)))
      return NAN;
    time_s = 60 * time_s + number;
  }
  return time_s;
}

double
glass_parse_time (const char *text)
{
  char *unit;
  double number = g_ascii_strtod (text, &unit);

  if (unit == text)
    return NAN;
  if (*unit == ':')
    return parse_clock_time (text);
  unit += strspn (unit, " ");
  if (!*unit || g_ascii_strcasecmp (unit, "s") == 0)
    return number;
  return g_ascii_strcasecmp (unit, "ms") == 0 ? number / 1000 : NAN;
}

static gboolean
parse_named_color (const char *text, guint *color)
{
#ifdef HAVE_PANGO
  PangoColor rgb;
  guint16 alpha;

  if (pango_color_parse_with_alpha (&rgb, &alpha, text)) {
    *color =
        (guint) (alpha >> 8) << 24 | (rgb.red >> 8) << 16 | (rgb.green >> 8) << 8 | rgb.blue >> 8;
    return TRUE;
  }
#endif
  return FALSE;
}

gboolean
glass_parse_color (const char *text, guint *color, const char **doubt)
{
  gboolean has_prefix = g_ascii_strncasecmp (text, "0x", 2) == 0;
  const char *digits = has_prefix ? text + 2 : text;
  gsize n_digits = digits[strspn (digits, HEX_DIGITS)] ? 0 : strlen (digits);
  double number = glass_parse_number (text);

  /* As plain numbers these would have no alpha, and show nothing. */
  if (n_digits == 6 || (n_digits == 3 && has_prefix)) {
    guint rgb = 0;

    for (gsize i = 0; i < 6; i++)
      rgb = rgb << 4 | g_ascii_xdigit_value (digits[i * n_digits / 6]);
    *color = rgb ? OPAQUE | rgb : 0;
    *doubt = rgb ? NULL : "is 0, which stands for no colour; black is 0xff000000";
    return TRUE;
  }
  if (!(number >= 0 && number <= G_MAXUINT32 && number == floor (number)))
    return parse_named_color (text, color);
  *color = number;
  if (*color != 0 && !(*color & OPAQUE) && !(has_prefix && n_digits == 8))
    *doubt = "has no alpha, so it does not show; red is 0xffff0000 or #ff0000";
  return TRUE;
}

/* Each of these follows a backslash. One that begins no escape is itself, as in AC\DC. */
#define SURROGATE_PAIR "(?:u|U0000)[dD][89abAB][[:xdigit:]]{2}\\\\u[dD][c-fC-F][[:xdigit:]]{2}"
#define HEX_ESCAPE "u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|x[[:xdigit:]]{2}"
/* GStreamer writes a byte as three octal digits. With fewer, a control code other than a tab or a
 * new line is not what was meant, as in 24\7. */
#define OCTAL_ESCAPE "[0-7]{3}|[4-7][0-7]|1[12]"
#define PUNCTUATION "[!-/:-@[-`{-~ \t\n\f\r]"

static gboolean
append_escape (const GMatchInfo *match, GString *plain, gpointer unused)
{
  g_autofree char *escape = g_match_info_fetch (match, 1);
  gboolean is_octal = g_ascii_isdigit (*escape);
  char *rest;
  gunichar code = g_ascii_strtoull (escape + !is_octal, &rest, is_octal ? 8 : 16);

  if (*rest) /* JSON writes a character above U+FFFF as two surrogates. */
    code = 0x10000 + ((code & 0x3ff) << 10) + (g_ascii_strtoull (rest + 2, NULL, 16) & 0x3ff);
  /* A zero would end the text early, so it becomes 0xff, which UTF-8 never has. */
  if (g_ascii_tolower (*escape) == 'u' && code != 0 && g_unichar_validate (code))
    g_string_append_unichar (plain, code);
  else if (g_ascii_tolower (*escape) == 'u')
    g_string_append_c (plain, 0xff);
  else if (is_octal || *escape == 'x')
    g_string_append_c (plain, code & 0xff ? code : 0xff);
  else if (strchr ("nrt", *escape))
    g_string_append_c (plain, *escape == 'n' ? '\n' : *escape == 'r' ? '\r' : '\t');
  else
    g_string_append_c (plain, *escape);
  return FALSE;
}

char *
glass_unescape (const char *text)
{
  static GRegex *escapes;

  if (g_once_init_enter (&escapes))
    g_once_init_leave (&escapes, g_regex_new ("\\\\(" SURROGATE_PAIR "|" HEX_ESCAPE "|" OCTAL_ESCAPE
                                              "|[nrt]|" PUNCTUATION ")",
                                              G_REGEX_RAW, 0, NULL));

  g_autofree char *plain =
      g_regex_replace_eval (escapes, text, -1, 0, 0, append_escape, NULL, NULL);

  return plain && g_utf8_validate (plain, -1, NULL) ? g_steal_pointer (&plain) : NULL;
}
