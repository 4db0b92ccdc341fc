/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cues/text.h"

#include "content/label.h"
#include "scene/notation.h"

#define MAX_RAW_BYTES (32 * GLASS_MAX_LABEL_BYTES)
#define MAX_TAG_BYTES 256
#define MAX_DEPTH 8
/* Authored: the pace of the words of a cue with no end, for each byte. */
#define BYTE_TIME (60 * GST_MSECOND)
/* Authored: the usual length of a Chinese or a Japanese word, in characters. */
#define SHORTEST_UNTIMED_WORD 2

#define NO_TIME GST_CLOCK_STIME_NONE
#define SPACES " \t"
#define PANGO_TAGS "|b|i|u|s|big|small|sub|sup|tt|span|"
#define OTHER_TAGS "font|br|c|v|lang|ruby|rt|rp|markup"

static const char entities[] =
#include "entities.h"
    ;

typedef struct {
  char name[8];
  char *opening; /* Pango's tag for it, or "". */
} Tag;

/* A time that is given for the text from a byte on. */
typedef struct {
  guint offset;
  GstClockTimeDiff time;
} Stamp;

typedef struct {
  GlassCue *cue;
  GlassCueSyntax syntax;
  Tag open[MAX_DEPTH];
  int depth;
  gboolean is_restyled, is_drawing, is_placed;
  GArray *stamps;
  GstClockTimeDiff stamp, sung; /* For the next letter; the end of ASS's syllables so far. */
} Reader;

GstClockTimeDiff
glass_cue_parse_time (const char *text)
{
  gboolean is_negative = text[strspn (text, SPACES)] == '-';
  gboolean is_fraction = FALSE;
  double time_s = 0;

  text += strspn (text, SPACES) + is_negative;
  for (int field = 0;; field++) {
    gsize n_digits = strspn (text += strspn (text, SPACES), "0123456789");
    double number = g_ascii_strtoull (text, NULL, 10);

    if (n_digits == 0 || n_digits > 9)
      return NO_TIME;
    time_s = is_fraction ? time_s + number / pow (10, n_digits) : 60 * time_s + number;
    text += n_digits + strspn (text + n_digits, SPACES);
    if (!*text && field > 0 && time_s <= GLASS_MAX_SCENE_S)
      return llround ((is_negative ? -time_s : time_s) * GST_SECOND);
    if (is_fraction || !*text || !strchr (":.,", *text))
      return NO_TIME;
    is_fraction = *text++ != ':' || field == 2;
  }
}

static gboolean
is_open (const Reader *reader, const char *name)
{
  for (int i = 0; i < reader->depth; i++)
    if (g_str_equal (reader->open[i].name, name))
      return TRUE;
  return FALSE;
}

static void
add_style (Reader *reader)
{
  GString *opening = g_string_new (NULL), *closing = g_string_new (NULL);

  for (const Tag *tag = reader->open; tag < reader->open + reader->depth; tag++) {
    if (!*tag->opening)
      continue;

    g_autofree char *end =
        g_strdup_printf ("</%.*s>", (int) strcspn (tag->opening + 1, " >"), tag->opening + 1);

    g_string_append (opening, tag->opening);
    g_string_prepend (closing, end);
  }
  g_ptr_array_add (reader->cue->tags, g_string_free (opening, FALSE));
  g_ptr_array_add (reader->cue->tags, g_string_free (closing, FALSE));
  reader->is_restyled = FALSE;
}

static void
trim_end (GlassCue *cue, const char *set)
{
  while (cue->text->len > 0 && strchr (set, cue->text->str[cue->text->len - 1]))
    g_string_truncate (cue->text, cue->text->len - 1);
}

/* Spaces become one, and there are none at a line's ends. */
static void
put (Reader *reader, gunichar c)
{
  GlassCue *cue = reader->cue;

  c = c == '\r' || c == 0x2028 || c == 0x2029 ? '\n' : c != '\n' && g_unichar_iscntrl (c) ? ' ' : c;
  if (reader->is_drawing || is_open (reader, "rt") || is_open (reader, "rp") || c == 0xfeff)
    return;
  if (c == '\n')
    trim_end (cue, " ");
  if ((c == ' ' || c == '\n') &&
      (cue->text->len == 0 || strchr (" \n", cue->text->str[cue->text->len - 1])))
    return;
  if (c != ' ' && c != '\n' && reader->stamp != NO_TIME) {
    g_array_append_vals (reader->stamps, &(Stamp){cue->text->len, reader->stamp}, 1);
    reader->stamp = NO_TIME;
  }
  if (reader->is_restyled)
    add_style (reader);
  g_array_set_size (cue->styles, cue->text->len);
  g_string_append_unichar (cue->text, c);
  while (cue->styles->len < cue->text->len)
    g_array_append_vals (cue->styles, &(guint16){cue->tags->len - 2}, 1);
}

/* Each of these returns the number of bytes that it has read, or 0 if they are plain text. */

static gsize
read_entity (Reader *reader, const char *text)
{
  gsize length = 1 + strcspn (text + 1, "&; \n");
  gboolean is_hex = text[1] == '#' && g_ascii_tolower (text[2]) == 'x';
  g_autofree char *name = text[length] == ';' ? g_strndup (text, length + 1) : NULL;
  const char *found = name && length > 1 && text[1] != '#' ? strstr (entities, name) : NULL;
  char *end;

  if (found) {
    /* The first character may itself be "&". */
    found += length + 1;
    do
      put (reader, g_utf8_get_char (found));
    while (*(found = g_utf8_next_char (found)) && *found != '&');
    return length + 1;
  }
  if (!name || text[1] != '#')
    return 0;

  guint64 code = g_ascii_strtoull (text + 2 + is_hex, &end, is_hex ? 16 : 10);

  if (*end != ';' || code == 0)
    return 0;
  put (reader, code <= 0x10ffff && g_unichar_validate (code) ? code : 0xfffd);
  return length + 1;
}

/* ASS's overrides, as in {\an8\k20}. SubRip files have them too. */
static gsize
read_overrides (Reader *reader, const char *text)
{
  gsize length = 1 + strcspn (text + 1, "{}");
  gboolean is_ass = reader->syntax == GLASS_CUE_ASS;

  if (text[length] != '}' || (!is_ass && text[1] != '\\'))
    return 0;
  for (const char *c = text; (c = memchr (c + 1, '\\', text + length - c));) {
    gsize n_letters = strspn (c + 1, "abcdefghijklmnopqrstuvwxyzK");
    g_autofree char *name = g_ascii_strdown (c + 1, n_letters);
    gint64 number = MIN (g_ascii_strtoull (c + 1 + n_letters, NULL, 10), G_MAXINT);

    if (!reader->is_placed && (g_str_equal (name, "an") || g_str_equal (name, "a"))) {
      reader->cue->is_at_top = name[1] ? number >= 7 : (number & 12) == 4;
      reader->is_placed = TRUE;
    } else if (g_strv_contains ((const char *[]){"k", "kf", "ko", NULL}, name)) {
      reader->stamp = reader->sung;
      reader->sung = MIN (reader->sung + number * 10 * GST_MSECOND, G_MAXINT64 / 4);
    } else if (g_str_equal (name, "p")) {
      reader->is_drawing = number > 0;
    }
  }
  return length + 1;
}

static char *
color_span (const char *name)
{
  const char *doubt;
  guint color;

  /* In CSS and WebVTT, lime is this. Pango has no such name. */
  if (!name ||
      !glass_parse_color (g_ascii_strcasecmp (name, "lime") ? name : "#0f0", &color, &doubt))
    return g_strdup ("");
  return g_strdup_printf ("<span foreground=\"#%06x\">", color & 0xffffff);
}

static char *
find_group (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

/* Pango's opening tag for one of a cue's. `rest` is what follows its name. */
static char *
translate_tag (const char *name, const char *rest, gboolean is_pangos)
{
  g_autofree char *value = NULL;

  if (g_str_equal (name, "span")) {
    g_autofree char *trial = g_strdup_printf ("<span %s></span>", rest);

    return glass_label_is_markup (trial) ? g_strdup_printf ("<span %s>", rest) : g_strdup ("");
  }
  if (is_pangos)
    return g_strdup_printf ("<%s>", name);
  if (g_str_equal (name, "lang") && (value = find_group ("\\s([a-z0-9-]+)\\s*$", rest)))
    return g_strdup_printf ("<span lang=\"%s\">", value);
  if (g_str_equal (name, "font"))
    value = find_group ("\\bcolor\\s*=\\s*[\"']?(#?\\w+)", rest);
  else if (*rest == '.')
    value = find_group ("^\\S*\\.(white|lime|cyan|red|yellow|magenta|blue)\\b", rest);
  return color_span (value);
}

/* The tag's name between bars, in lower case. NULL if the text is no tag at all. */
static char *
tag_name (const char *text, gsize *length)
{
  const char *name = text + 1 + (text[1] == '/');
  gsize n_letters = strcspn (name, SPACES "./<>\n");

  *length = 1 + strcspn (text + 1, "<>\n");
  if (text[*length] != '>' || *length > MAX_TAG_BYTES || !g_ascii_isalpha (*name))
    return NULL;

  g_autofree char *barred = g_strdup_printf ("|%.*s|", (int) n_letters, name);

  return g_ascii_strdown (barred, -1);
}

gboolean
glass_cue_has_tag_at (const char *text)
{
  gsize length;
  g_autofree char *name = tag_name (text, &length);

  return name && strstr (PANGO_TAGS OTHER_TAGS "|", name);
}

/* Tags may close in any order, as in <b><i></b></i>. */
static void
close_tag (Reader *reader, const char *name)
{
  for (int i = reader->depth; i-- > 0;)
    if (g_str_equal (reader->open[i].name, name)) {
      g_free (reader->open[i].opening);
      memmove (&reader->open[i], &reader->open[i + 1], (--reader->depth - i) * sizeof (Tag));
      return;
    }
}

static gsize
read_tag (Reader *reader, const char *text)
{
  gsize length;
  g_autofree char *barred = tag_name (text, &length), *inside = g_strndup (text + 1, length - 1);
  GstClockTimeDiff time = text[length] == '>' && strchr (inside, ':') && strchr (inside, '.')
                              ? glass_cue_parse_time (inside)
                              : NO_TIME;

  if (time != NO_TIME)
    reader->stamp = time - reader->cue->start;
  if (!glass_cue_has_tag_at (text))
    return time != NO_TIME || (barred && reader->syntax == GLASS_CUE_WEBVTT) ? length + 1 : 0;

  Tag tag = {""};

  g_strlcpy (tag.name, barred + 1, strlen (barred) - 1);
  if (g_str_equal (tag.name, "br")) {
    put (reader, '\n');
  } else if (*inside == '/') {
    close_tag (reader, tag.name);
    if (g_str_equal (tag.name, "ruby"))
      close_tag (reader, "rt");
  } else if (reader->depth < MAX_DEPTH) {
    tag.opening =
        translate_tag (tag.name, inside + strlen (tag.name), strstr (PANGO_TAGS, barred) != NULL);
    reader->open[reader->depth++] = tag;
  }
  reader->is_restyled = TRUE;
  return length + 1;
}

static gsize
read_escape (Reader *reader, const char *text)
{
  const GString *so_far = reader->cue->text;
  const char *end = so_far->str + so_far->len;
  gboolean is_path = so_far->len >= 2 && end[-1] == ':' && g_ascii_isupper (end[-2]) &&
                     (so_far->len == 2 || !g_ascii_isalpha (end[-3])); /* C:\New */
  const char *escapes = reader->syntax == GLASS_CUE_ASS ? "Nhn{}" : is_path ? "" : "N";

  if (!text[1] || !strchr (escapes, text[1]) || reader->syntax == GLASS_CUE_WEBVTT)
    return 0;
  put (reader, text[1] == 'N' ? '\n' : g_ascii_isalpha (text[1]) ? ' ' : text[1]);
  return 2;
}

static gsize
read_special (Reader *reader, const char *text)
{
  if (reader->syntax == GLASS_CUE_PLAIN)
    return 0;
  if (*text == '{')
    return read_overrides (reader, text);
  if (*text == '\\')
    return read_escape (reader, text);
  if (reader->syntax == GLASS_CUE_ASS)
    return 0;
  return *text == '<' ? read_tag (reader, text) : *text == '&' ? read_entity (reader, text) : 0;
}

static gboolean
append_unescaped (const GMatchInfo *match, GString *result, gpointer unused)
{
  g_autofree char *tag = g_match_info_fetch (match, 1);

  if (!tag || !*tag) {
    g_string_append_c (result, '&');
    return FALSE;
  }

  g_autoptr (GString) plain = g_string_new (tag);

  g_string_replace (plain, "&quot;", "\"", 0);
  g_string_replace (plain, "&apos;", "'", 0);
  g_string_append_printf (result, "<%s>", plain->str);
  return FALSE;
}

/* Gives the file's own tags and entities back the form that they had. */
static char *
undo_escaping (const char *text)
{
  static GRegex *escaped;

  if (g_once_init_enter (&escaped))
    g_once_init_leave (&escaped, g_regex_new ("&lt;(/?(?:" OTHER_TAGS
                                              ")(?:[ ./].{0,200}?)?|[\\d:]+\\.\\d{3})&gt;|"
                                              "&amp;(?=#?\\w{1,32};)",
                                              G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL));
  return g_regex_replace_eval (escaped, text, -1, 0, 0, append_unescaped, NULL, NULL);
}

gboolean
glass_cue_needs_no_space (gunichar c)
{
  return g_unichar_break_type (c) == G_UNICODE_BREAK_COMPLEX_CONTEXT ||
         (g_unichar_iswide (c) && g_unichar_get_script (c) != G_UNICODE_SCRIPT_HANGUL);
}

static gboolean
is_only_punctuation (const char *text, gsize length)
{
  for (const char *c = text; c < text + length; c = g_utf8_next_char (c))
    if (!g_unichar_ispunct (g_utf8_get_char (c)) && *c != ' ')
      return FALSE;
  return TRUE;
}

/* Whether words may meet here with no space between them. */
static gboolean
needs_no_space_at (const char *at)
{
  return glass_cue_needs_no_space (g_utf8_get_char (at)) ||
         glass_cue_needs_no_space (g_utf8_get_char (g_utf8_prev_char (at)));
}

/* A word ends at a space. In a script without spaces it ends at a time or, with no times, where a
 * line may break. Syllables that have their own times stay one word, and so does a word with the
 * punctuation beside it. */
static void
find_words (GlassCue *cue, const GArray *stamps)
{
  const Stamp *stamp = (Stamp *) stamps->data;
  const char *text = cue->text->str;
  g_autofree guint8 *breaks = NULL;

  for (guint from = 0, n = 0; from < cue->text->len;) {
    GlassCueWord word = {from, from + strcspn (text + from, " \n"), NO_TIME};
    GlassCueWord *last =
        from > 0 ? (GlassCueWord *) glass_cue_word (cue, cue->words->len - 1) : NULL;

    for (; n < stamps->len && stamp[n].offset < word.to; n++) {
      if (stamp[n].offset == from) {
        word.start = stamp[n].time;
      } else if (needs_no_space_at (text + stamp[n].offset)) {
        word.to = stamp[n].offset;
        break;
      }
    }
    for (guint at = from, length = 0; !cue->is_timed && at < word.to;
         at += g_utf8_skip[(guchar) text[at]])
      if (length++ >= SHORTEST_UNTIMED_WORD && needs_no_space_at (text + at) &&
          (breaks = breaks ?: glass_label_find_breaks (text))[at])
        word.to = at;
    if (last && text[from - 1] != '\n' &&
        (is_only_punctuation (text + from, word.to - from) ||
         is_only_punctuation (text + last->from, last->to - last->from)))
      *last =
          (GlassCueWord){last->from, word.to, last->start == NO_TIME ? word.start : last->start};
    else
      g_array_append_val (cue->words, word);
    from = word.to + strspn (text + word.to, " \n");
  }
}

/* Words with no time share the time between their neighbours, by their lengths. */
static void
time_words (GlassCue *cue)
{
  GlassCueWord *words = (GlassCueWord *) cue->words->data;
  guint n_words = cue->words->len, first = 0, known = 0;
  GstClockTimeDiff length = cue->end == GLASS_CUE_OPEN ? (gint64) cue->text->len * BYTE_TIME
                                                       : MAX (cue->end - cue->start, 0);

  /* Automatic captions repeat the line before, which has been said already. */
  for (guint i = 1; cue->is_timed && i < n_words && words[i].start == NO_TIME; i++)
    first = cue->text->str[words[i].from - 1] == '\n' && words[0].start == NO_TIME ? i : first;
  for (; known <= first; known++)
    words[known].start = CLAMP (words[known].start, 0, length);
  known = first;
  for (guint next = known + 1; next <= n_words; next++) {
    if (next < n_words && words[next].start == NO_TIME)
      continue;

    GstClockTimeDiff start = words[known].start;
    GstClockTimeDiff end = next < n_words ? CLAMP (words[next].start, start, length) : length;
    double n_bytes = (next < n_words ? words[next].from : cue->text->len) - words[known].from;

    for (guint i = known + 1; i <= MIN (next, n_words - 1); i++)
      words[i].start = start + (end - start) * ((words[i].from - words[known].from) / n_bytes);
    known = next;
  }
}

gboolean
glass_cue_read (GlassCue *cue, const char *data, gsize size, GlassCueSyntax syntax)
{
  size = size > 0 ? strnlen (data, size) : 0;

  g_autofree char *valid = g_utf8_make_valid (size ? data : "", MIN (size, MAX_RAW_BYTES));
  g_autofree char *undone = syntax == GLASS_CUE_MARKUP ? undo_escaping (valid) : NULL;
  g_autoptr (GArray) stamps = g_array_new (FALSE, FALSE, sizeof (Stamp));
  Reader reader = {cue, syntax, .is_restyled = TRUE, .stamps = stamps, .stamp = NO_TIME};

  cue->origin = cue->start;
  cue->text = g_string_sized_new (0);
  cue->styles = g_array_new (FALSE, FALSE, sizeof (guint16));
  cue->tags = g_ptr_array_new_with_free_func (g_free);
  cue->words = g_array_new (FALSE, FALSE, sizeof (GlassCueWord));
  for (const char *c = undone ?: valid; *c && cue->text->len <= GLASS_MAX_LABEL_BYTES + 1;) {
    gsize length = read_special (&reader, c);

    if (length == 0)
      put (&reader, g_utf8_get_char (c));
    c = length > 0 ? c + length : g_utf8_next_char (c);
  }
  while (reader.depth > 0)
    g_free (reader.open[--reader.depth].opening);
  trim_end (cue, " \n");

  gboolean fits = size <= MAX_RAW_BYTES && cue->text->len <= GLASS_MAX_LABEL_BYTES;

  if (!fits)
    g_string_truncate (cue->text, 0);
  cue->is_timed = stamps->len > 0;
  find_words (cue, stamps);
  if (cue->words->len > 0)
    time_words (cue);
  return fits;
}
