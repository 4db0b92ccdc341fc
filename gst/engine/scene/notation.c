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

/* The number in exactly `n_digits` digits, or -1. */
static gint64
read_digits (const char *text, int n_digits, int base)
{
  gint64 number = 0;

  for (int i = 0; i < n_digits; i++) {
    int digit = g_ascii_xdigit_value (text[i]);

    if (digit < 0 || digit >= base)
      return -1;
    number = number * base + digit;
  }
  return number;
}

/* Each of these takes the text after a backslash, and returns how much of it was an escape. */

static int
append_unicode (GString *plain, const char *escape)
{
  int n_digits = *escape == 'u' ? 4 : 8;
  gint64 code = read_digits (escape + 1, n_digits, 16);

  if (code < 0)
    return 0;

  /* JSON writes a character above U+FFFF as two surrogates. */
  const char *next = escape + 1 + n_digits;
  gint64 low = g_str_has_prefix (next, "\\u") ? read_digits (next + 2, 4, 16) : -1;
  gboolean is_pair = code >> 10 == 0xd800 >> 10 && low >= 0xdc00 && low <= 0xdfff;

  if (is_pair)
    code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
  g_string_append_unichar (plain, g_unichar_validate (code) ? code : 0);
  return 1 + n_digits + (is_pair ? 6 : 0);
}

/* GStreamer writes a byte as three octal digits. With fewer, a control code is not what was meant,
 * as in 24\7. */
static int
append_octal (GString *plain, const char *escape)
{
  int n_digits = MIN (strspn (escape, "01234567"), 3);
  gint64 byte = read_digits (escape, n_digits, 8);

  if (n_digits < 3 && byte < ' ' && byte != '\n' && byte != '\t')
    return 0;
  g_string_append_c (plain, byte);
  return n_digits;
}

static int
append_escape (GString *plain, const char *escape)
{
  if (*escape == 'u' || *escape == 'U')
    return append_unicode (plain, escape);
  if (g_ascii_isdigit (*escape))
    return append_octal (plain, escape);
  if (*escape == 'x' && read_digits (escape + 1, 2, 16) >= 0) {
    g_string_append_c (plain, read_digits (escape + 1, 2, 16));
    return 3;
  }
  if (*escape == 'n' || *escape == 'r' || *escape == 't')
    g_string_append_c (plain, *escape == 'n' ? '\n' : *escape == 'r' ? '\r' : '\t');
  else if (g_ascii_ispunct (*escape) || g_ascii_isspace (*escape))
    g_string_append_c (plain, *escape);
  else
    return 0;
  return 1;
}

char *
glass_unescape (const char *text)
{
  GString *plain = g_string_new (NULL);

  for (; *text; text++) {
    int length = *text == '\\' ? append_escape (plain, text + 1) : 0;

    /* A backslash that begins no escape is itself, as in AC\DC. */
    if (length == 0)
      g_string_append_c (plain, *text);
    text += length;
  }
  return g_string_free (plain, !g_utf8_validate_len (plain->str, plain->len, NULL));
}
