/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cues/file.h"

#include "cues/reading.h"

#define NO_TIME GST_CLOCK_STIME_NONE
#define BYTE_ORDER_MARK "\ufeff"
/* Authored: a WebVTT cue whose `line` is less than this percentage, or this line, is at the top. */
#define TOP_PERCENT 35
#define TOP_LINES 6

char *
glass_cues_decode (const char *bytes, gsize size, const char *encoding, GError **error)
{
  gboolean is_utf16 =
      size >= 2 && (memcmp (bytes, "\xff\xfe", 2) == 0 || memcmp (bytes, "\xfe\xff", 2) == 0);
  g_autofree char *text = NULL;

  if (size > GLASS_MAX_SUBTITLE_BYTES) {
    glass_scene_fail (error, "It is larger than the limit of %d MiB",
                      GLASS_MAX_SUBTITLE_BYTES >> 20);
    return NULL;
  }
  text = g_convert (size ? bytes : "", size, "UTF-8",
                    encoding
                        ?: is_utf16 ? "UTF-16"
                                    : "UTF-8",
                    NULL, &size, encoding ? error : NULL);
  if (text && g_utf8_validate (text, size, NULL))
    return g_steal_pointer (&text);
  if (text || !encoding)
    glass_scene_fail (error, "It is not text in UTF-8, or in UTF-16 with a byte-order mark. Name "
                             "its encoding to glass-render, as in --subtitles-encoding "
                             "WINDOWS-1252 for a western language");
  return NULL;
}

/* Cuts the text into its lines, without the byte order marks that joined files have. */
static GPtrArray *
split_lines (char *text)
{
  GPtrArray *lines = g_ptr_array_new ();

  while (*text) {
    char *end = text + strcspn (text, "\r\n");
    /* A file that was converted twice has "\r\r\n". */
    gsize n_ends = strncmp (end, "\r\r\n", 3) == 0 ? 3
                   : strncmp (end, "\r\n", 2) == 0 ? 2
                                                   : *end != 0;

    g_ptr_array_add (lines, g_str_has_prefix (text, BYTE_ORDER_MARK) ? text + 3 : text);
    text = end + n_ends;
    *end = '\0';
  }
  return lines;
}

static const char *
line_at (const GPtrArray *lines, guint index)
{
  return index < lines->len ? lines->pdata[index] : "";
}

static gboolean
is_blank (const char *line)
{
  return !line[strspn (line, " \t")];
}

/* The number on a line that has nothing else, or -1. */
static gint64
number_of (const char *line)
{
  char *end;
  gint64 number = g_ascii_strtoll (line, &end, 10);

  return end > line && number >= 0 && number < G_MAXINT && is_blank (end) ? number : -1;
}

typedef enum {
  TIMING_NONE,
  TIMING_LOOSE, /* It may be text, such as "10:30 -> 11:00". */
  TIMING_SURE,
} TimingKind;

typedef struct {
  TimingKind kind;
  GstClockTimeDiff start, end;
  gsize n_decimals[2];
  const char *settings;
} Timing;

static gsize
count_decimals (const char *time)
{
  time += strcspn (time, ".,");
  return *time ? strspn (time + 1 + strspn (time + 1, " "), "0123456789") : 0;
}

/* Editors turn an arrow's hyphens into a dash. */
static Timing
parse_timing (const char *line)
{
  static GRegex *pattern;
  g_autoptr (GMatchInfo) match = NULL;
  Timing timing = {TIMING_NONE, NO_TIME, NO_TIME, .settings = ""};
  int end;

  if (g_once_init_enter (&pattern))
    g_once_init_leave (
        &pattern, g_regex_new ("^(\\s*+-?[\\d:.,\\s]*+|\\d[^-\\s]*+\\s*+)(?:(?:-|–|—)++ ?>|→)\\s*+"
                               "(-?(?:\\d++ ?[:.,] ?(?=\\d))*+\\S*+)",
                               G_REGEX_RAW, 0, NULL));
  if (!strpbrk (line, ">\x86") || !g_regex_match (pattern, line, 0, &match))
    return timing;

  g_autofree char *from = g_match_info_fetch (match, 1), *to = g_match_info_fetch (match, 2);

  g_match_info_fetch_pos (match, 0, NULL, &end);
  timing = (Timing){TIMING_LOOSE,
                    glass_cue_parse_time (from),
                    glass_cue_parse_time (to),
                    {count_decimals (from), count_decimals (to)},
                    line + end};
  if (!strchr (from, ':') && !strchr (to, ':') && MIN (timing.start, timing.end) == NO_TIME)
    timing.kind = TIMING_NONE;
  else if ((strchr (from, ':') && timing.n_decimals[0]) ||
           (strchr (to, ':') && timing.n_decimals[1]))
    timing.kind = TIMING_SURE;
  return timing;
}

/* Whether the line holds a cue's times, be they right or wrong. */
static gboolean
is_timing (const GPtrArray *lines, guint index, gboolean is_webvtt)
{
  Timing timing = parse_timing (line_at (lines, index));
  const char *above = line_at (lines, index - 1);

  if (timing.kind != TIMING_LOOSE)
    return timing.kind == TIMING_SURE;
  /* In doubt, its place decides: it begins a block, after any number or name of the cue. */
  if (is_blank (above))
    return is_blank (timing.settings) || (is_webvtt && strchr (timing.settings, ':'));
  return is_blank (line_at (lines, index - 2)) && (is_webvtt || number_of (above) >= 0) &&
         parse_timing (above).kind == TIMING_NONE;
}

/* Whether the line is the number or the name of the cue that follows. */
static gboolean
is_identifier (const GPtrArray *lines, guint index, gboolean is_webvtt)
{
  gboolean begins_block = is_blank (line_at (lines, index - 1));
  gboolean is_number = number_of (line_at (lines, index)) >= 0;

  if (is_timing (lines, index + 1, is_webvtt))
    return is_webvtt ? begins_block : is_number;
  return is_number && begins_block && is_blank (line_at (lines, index + 1)) &&
         is_timing (lines, index + 2, is_webvtt);
}

gboolean
glass_cue_is_set_at_top (const char *settings)
{
  const char *value = strstr (settings, "line:");
  char *unit = NULL;
  double line = value ? g_ascii_strtod (value += strlen ("line:"), &unit) : 0;

  return unit != value && line >= 0 && line < (*unit == '%' ? TOP_PERCENT : TOP_LINES);
}

/* Returns whether the times can be used. */
static gboolean
check_timing (GlassCueReading *reading, guint line, const char *text, Timing timing,
              gboolean is_webvtt)
{
  const gsize *n = timing.n_decimals;
  gboolean is_odd = (n[0] != 0 && n[0] != 3) || (n[1] != 0 && n[1] != 3);

  if (timing.start == NO_TIME || timing.end == NO_TIME || (is_odd && is_webvtt)) {
    glass_mistakes_add (reading->warnings, line,
                        "\"%.60s\" is not two times such as 00:01:02%c500, so its cue is left out",
                        text, is_webvtt ? '.' : ',');
    return FALSE;
  }
  /* Beside three digits, ",90" may have been meant as 90 ms. */
  if (is_odd && (n[0] == 3 || n[1] == 3))
    glass_mistakes_add (reading->warnings, line,
                        "a time in \"%.60s\" has no three decimals; it is read as a fraction",
                        text);
  return TRUE;
}

static gboolean
has_word (const char *line, const char *word)
{
  return g_str_has_prefix (line, word) && strchr (" \t", line[strlen (word)]);
}

/* SubRip and WebVTT. A cue's text runs up to the next cue, but in WebVTT an empty line ends it. */
static void
read_blocks (GlassCueReading *reading, const GPtrArray *lines, gboolean is_webvtt)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_skipping = FALSE;
  guint cue_line = 0; /* Of the cue whose text this is, or 0. */
  gint64 number = -2;
  GlassCue cue = {0};

  for (guint i = 0; i <= lines->len && reading->found->len <= GLASS_MAX_CUES; i++) {
    const char *line = line_at (lines, i);
    gboolean has_times = is_timing (lines, i, is_webvtt);
    gboolean is_name = !has_times && !is_blank (line) && is_identifier (lines, i, is_webvtt);
    gboolean lacks_times = !is_webvtt && !is_name && number_of (line) == number + 1 &&
                           number >= 0 && is_blank (line_at (lines, i - 1));
    gboolean ends_block = is_webvtt && !*line;

    if (cue_line && (has_times || lacks_times || ends_block || i == lines->len)) {
      glass_reading_add (reading, cue_line, cue, text->str,
                         is_webvtt ? GLASS_CUE_WEBVTT : GLASS_CUE_SUBRIP);
      cue_line = 0;
    }
    if (has_times) {
      Timing timing = parse_timing (line);

      cue = (GlassCue){timing.start, timing.end,
                       .is_at_top = glass_cue_is_set_at_top (timing.settings)};
      cue_line = check_timing (reading, i + 1, line, timing, is_webvtt) ? i + 1 : 0;
      g_string_truncate (text, 0);
    } else if (is_name || lacks_times) {
      number = number_of (line);
      if (lacks_times)
        glass_mistakes_add (reading->warnings, i + 1, "cue %.20s has no times, so it is left out",
                            line);
    } else if (cue_line) {
      g_string_append_c (g_string_append (text, line), '\n');
    } else if (is_webvtt && g_str_has_prefix (line, "Language:") && !reading->cues->language) {
      reading->cues->language = g_strstrip (g_strdup (line + strlen ("Language:")));
    } else if (!is_skipping && !is_blank (line) && !has_word (line, "WEBVTT") &&
               !has_word (line, "NOTE") && !has_word (line, "STYLE") &&
               !has_word (line, "REGION") && *line != '#') {
      glass_mistakes_add (reading->warnings, i + 1, "\"%.40s\" is in no cue, so it is left out",
                          line);
    }
    is_skipping = !ends_block && (is_skipping || !is_blank (line));
  }
}

/* The field that a Format line calls `name`, or "". */
static const char *
field_of (char **format, char **fields, const char *name)
{
  for (; *format && *fields; format++, fields++)
    if (g_ascii_strcasecmp (g_strstrip (*format), name) == 0)
      return g_strstrip (*fields);
  return "";
}

static void
read_ass (GlassCueReading *reading, const GPtrArray *lines)
{
  g_auto (GStrv) format =
      g_strsplit ("Layer,Start,End,Style,Name,MarginL,MarginR,MarginV,Effect,Text", ",", -1);
  gboolean is_ssa = FALSE;

  for (guint i = 0; i < lines->len && reading->found->len <= GLASS_MAX_CUES; i++) {
    g_auto (GStrv) halves = g_strsplit (lines->pdata[i], ":", 2);
    const char *kind = halves[0] ? g_strstrip (halves[0]) : "", *rest = *kind ? halves[1] : NULL;
    g_auto (GStrv) fields = g_strsplit (rest ?: "", ",", MAX (g_strv_length (format), 1));

    is_ssa |= g_ascii_strcasecmp (kind, "[V4 Styles]") == 0;
    if (rest && g_ascii_strcasecmp (kind, "Format") == 0) {
      g_strfreev (format);
      format = g_strsplit (rest, ",", 64);
    } else if (g_ascii_strcasecmp (kind, "Style") == 0) {
      gint64 place = number_of (field_of (format, fields, "Alignment"));

      if (is_ssa ? (place & 12) == 4 : place >= 7)
        g_hash_table_add (reading->cues->top_styles, g_strdup (field_of (format, fields, "Name")));
    } else if (g_ascii_strcasecmp (kind, "Dialogue") == 0) {
      GlassCue cue = {glass_cue_parse_time (field_of (format, fields, "Start")),
                      glass_cue_parse_time (field_of (format, fields, "End")),
                      .is_at_top = g_hash_table_contains (reading->cues->top_styles,
                                                          field_of (format, fields, "Style"))};

      if (check_timing (reading, i + 1, rest ?: "", (Timing){0, cue.start, cue.end}, TRUE))
        glass_reading_add (reading, i + 1, cue,
                           g_strv_length (fields) == g_strv_length (format)
                               ? fields[g_strv_length (format) - 1]
                               : "",
                           GLASS_CUE_ASS);
    }
  }
}

gboolean
glass_cues_read_event (const GlassCues *cues, GlassCue *cue, const char *event)
{
  /* Matroska's form: ReadOrder, Layer, Style, Name, three margins, Effect and Text. */
  g_auto (GStrv) fields = g_strsplit (event, ",", 9);
  gboolean is_whole = g_strv_length (fields) == 9;

  cue->is_at_top = is_whole && g_hash_table_contains (cues->top_styles, fields[2]);
  return glass_cue_read (cue, is_whole ? fields[8] : event, G_MAXINT, GLASS_CUE_ASS);
}

static int
by_start (gconstpointer first, gconstpointer second)
{
  const GlassCue *a = first, *b = second;

  return (a->start > b->start) - (a->start < b->start);
}

gboolean
glass_cues_read (GlassCues *cues, const char *text, const char *name, char **warnings,
                 GError **error)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (GlassCue));
  g_autoptr (GArray) mistakes = glass_mistakes_new ();
  GlassCueReading reading = {cues, found, mistakes};
  g_autofree char *copy = g_strdup (text);
  char *start = g_str_has_prefix (copy, BYTE_ORDER_MARK) ? copy + 3 : copy;
  gboolean is_good = TRUE;

  start += strspn (start, " \t\r\n");
  if (*start == '{' ? !g_ascii_isdigit (start[1])
                    : *start == '[' && start[1 + strspn (start + 1, " \t\r\n")] == '{') {
    is_good = glass_reading_add_json (&reading, start, error);
  } else {
    gboolean is_ass = *start == '[' && (strstr (start, "[Events]") || strstr (start, "Styles]"));
    g_autoptr (GPtrArray) lines = split_lines (copy);

    if (is_ass)
      read_ass (&reading, lines);
    else
      read_blocks (&reading, lines, g_str_has_prefix (start, "WEBVTT"));
  }
  if (is_good && found->len > GLASS_MAX_CUES)
    is_good = glass_scene_fail (error, "It has more than the limit of %d cues", GLASS_MAX_CUES);
  g_array_sort (found, by_start);
  for (guint i = 0; i < found->len; i++)
    glass_cues_add (cues, &g_array_index (found, GlassCue, i));
  *warnings = glass_mistakes_list (mistakes, name);
  return is_good;
}
