/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Whisper's JSON. Each segment becomes a cue, with its words' times written as WebVTT has them. */
#include "config.h"

#include "cues/reading.h"
#include "scene/notation.h"

#ifdef HAVE_JSON
#include <json-glib/json-glib.h>
#include <math.h>

/* The parser calls itself for each level, and a transcript has five. */
#define MAX_NESTING 64
/* Authored: words in no segment are cut into cues at a pause this long, or at this many. */
#define PAUSE_S 0.7
#define MAX_LOOSE_WORDS 14

/* NULL unless the node is an object with such a member. */
static JsonNode *
member_of (JsonNode *node, const char *name, JsonNodeType type)
{
  JsonNode *member = node && JSON_NODE_HOLDS_OBJECT (node)
                         ? json_object_get_member (json_node_get_object (node), name)
                         : NULL;

  return member && JSON_NODE_TYPE (member) == type ? member : NULL;
}

static const char *
text_of (JsonNode *node, const char *name)
{
  JsonNode *member = member_of (node, name, JSON_NODE_VALUE);

  return member ? json_node_get_string (member) : NULL;
}

static const char *
word_of (JsonNode *node)
{
  return text_of (node, "word") ?: text_of (node, "text") ?: "";
}

/* In seconds, or NAN. */
static double
time_of (JsonNode *node, const char *name)
{
  JsonNode *member = member_of (node, name, JSON_NODE_VALUE);
  const char *text = text_of (node, name);
  double time_s = text ? glass_parse_time (text) : member ? json_node_get_double (member) : NAN;

  /* whisper.cpp's form. */
  if (!member && (node = member_of (node, "timestamps", JSON_NODE_OBJECT))) {
    GstClockTimeDiff time =
        glass_cue_parse_time (text_of (node, g_str_equal (name, "start") ? "from" : "to") ?: "");

    time_s = GST_CLOCK_STIME_IS_VALID (time) ? (double) time / GST_SECOND : NAN;
  }
  return fabs (time_s) <= GLASS_MAX_SCENE_S ? time_s : NAN;
}

static guint
count (JsonNode *array)
{
  return array ? json_array_get_length (json_node_get_array (array)) : 0;
}

static JsonNode *
element_of (JsonNode *array, guint index)
{
  return index < count (array) ? json_array_get_element (json_node_get_array (array), index) : NULL;
}

static void
append_text (GString *cue, const char *text, gsize length)
{
  for (; length-- > 0; text++)
    if (strchr ("&<{", *text))
      g_string_append_printf (cue, "&#%d;", *text);
    else
      g_string_append_c (cue, *text);
}

static gboolean
has_letters (const char *text, const char *end)
{
  for (; text < end; text = g_utf8_find_next_char (text, NULL))
    if (g_unichar_isalnum (g_utf8_get_char_validated (text, end - text)))
      return TRUE;
  return FALSE;
}

/* Some programs leave the spaces and the punctuation out of the words, so those come from the
 * segment's `text`. With none, the words are joined. NULL if the two differ in more than that. */
static GString *
write_words (JsonNode *words, guint first, guint end, const char *text)
{
  g_autoptr (GString) cue = g_string_new (NULL);
  gboolean has_spaces = FALSE;

  for (guint i = first; i < end; i++)
    has_spaces |= g_str_has_prefix (text_of (element_of (words, i), "word") ?: "", " ");
  for (guint i = first; i < end; i++) {
    JsonNode *node = element_of (words, i);
    const char *given = word_of (node);
    g_autofree char *word = g_strstrip (g_utf8_make_valid (given, -1));
    const char *found = text ? strstr (text, word) : NULL;
    double start_s = time_of (node, "start");

    if (text && (!found || has_letters (text, found)))
      return NULL;
    if (text) {
      /* An opening quote goes with the word. */
      const char *space = g_strrstr_len (text, found - text, " ");

      append_text (cue, text, space ? space - text : found - text);
      text = space ?: found;
    } else if (has_spaces ? *given == ' ' : !glass_cue_needs_no_space (g_utf8_get_char (word))) {
      g_string_append_c (cue, ' ');
    }
    if (start_s >= 0)
      g_string_append_printf (cue, "<%" GST_TIME_FORMAT ">",
                              GST_TIME_ARGS (llround (start_s * GST_SECOND)));
    append_text (cue, text ?: word, strlen (word) + (text ? found - text : 0));
    text = text ? found + strlen (word) : NULL;
  }
  if (text && first < end && has_letters (text, text + strlen (text)))
    return NULL;
  append_text (cue, text, text ? strlen (text) : 0);
  return g_steal_pointer (&cue);
}

static void
add_segment (GlassCueReading *reading, guint number, JsonNode *segment, const char *written,
             JsonNode *words, guint first, guint end)
{
  double start_s = fmin (time_of (segment, "start"),
                         first < end ? time_of (element_of (words, first), "start") : NAN);
  double end_s = fmax (time_of (segment, "end"),
                       first < end ? time_of (element_of (words, end - 1), "end") : NAN);
  g_autoptr (GString) text = write_words (words, first, end, written);

  if (!text) {
    glass_mistakes_add (reading->warnings, number,
                        "this segment's \"text\" and \"words\" differ, and the words are shown");
    text = write_words (words, first, end, NULL);
  }
  if (isnan (start_s + end_s))
    glass_mistakes_add (reading->warnings, number,
                        "this segment has no \"start\" and \"end\" in seconds, so it is left out");
  else
    glass_reading_add (reading, number,
                       (GlassCue){llround (start_s * GST_SECOND), llround (end_s * GST_SECOND)},
                       text->str, GLASS_CUE_WEBVTT);
}

/* OpenAI's service gives no segments if only words are asked for. `text` has their punctuation. */
static void
add_loose_words (GlassCueReading *reading, JsonNode *words, const char *text)
{
  const char *rest = text;

  for (guint i = 0, first = 0; i < count (words) && reading->found->len <= GLASS_MAX_CUES; i++) {
    g_autofree char *word = g_strstrip (g_strdup (word_of (element_of (words, i))));
    const char *found = rest ? strstr (rest, word) : NULL;
    gboolean ends = FALSE; /* A sentence. */

    rest = found ? found + strlen (word) : NULL;
    for (gunichar c; rest && g_unichar_ispunct (c = g_utf8_get_char_validated (rest, -1)) &&
                     !g_ascii_isalnum (rest[1]);
         rest = g_utf8_next_char (rest))
      ends |= g_utf8_strchr (GLASS_CUE_STOPS, -1, c) != NULL;

    double pause_s =
        time_of (element_of (words, i + 1), "start") - time_of (element_of (words, i), "end");

    if (i + 1 == count (words) || i + 1 - first == MAX_LOOSE_WORDS || pause_s > PAUSE_S || ends) {
      g_autofree char *written = rest ? g_strndup (text, rest - text) : NULL;

      add_segment (reading, first + 1, NULL, written, words, first, i + 1);
      first = i + 1;
      text = rest;
    }
  }
}

/* In place. Python writes NaN and Infinity, which JSON does not have; they become empty lists. */
static gboolean
prepare (char *text, GError **error)
{
  int depth = 0;

  for (gboolean is_quoted = FALSE; *text; text++) {
    gsize odd = is_quoted                              ? 0
                : g_str_has_prefix (text, "NaN")       ? 3
                : g_str_has_prefix (text, "Infinity")  ? 8
                : g_str_has_prefix (text, "-Infinity") ? 9
                                                       : 0;

    memcpy (text, "[]       ", odd);
    is_quoted ^= *text == '"';
    if (is_quoted)
      text += *text == '\\' && text[1];
    else
      depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
    if (depth > MAX_NESTING)
      return glass_scene_fail (error, "Its JSON has more than %d levels", MAX_NESTING);
    /* The parser would keep only one of them. */
    if (depth == 0)
      return !text[1 + strspn (text + 1, " \t\r\n")] ||
             glass_scene_fail (error, "It has several JSON values; put the segments in one list");
  }
  return TRUE;
}

gboolean
glass_reading_add_json (GlassCueReading *reading, char *text, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();

  if (!prepare (text, error))
    return FALSE;
  if (!json_parser_load_from_data (parser, text, -1, error)) {
    g_prefix_error (error, "It is not whole JSON: ");
    return FALSE;
  }

  JsonNode *root = json_parser_get_root (parser);
  JsonNode *segments = JSON_NODE_HOLDS_ARRAY (root)
                           ? root
                           : member_of (root, "segments", JSON_NODE_ARRAY)
                                 ?: member_of (root, "transcription", JSON_NODE_ARRAY);
  /* OpenAI's service lists all of the words beside the segments, and names the language in full. */
  JsonNode *all = member_of (root, "words", JSON_NODE_ARRAY);
  const char *language = text_of (root, "language");

  if (!segments && !all)
    return glass_scene_fail (error, "It is JSON, but has no list of \"segments\" as Whisper's has");
  if (!reading->cues->language && language && strcspn (language, "-_") <= 3)
    reading->cues->language = g_strdup (language);
  if (count (segments) == 0)
    add_loose_words (reading, all, text_of (root, "text"));
  for (guint i = 0, next = 0; i < MIN (count (segments), GLASS_MAX_CUES + 1); i++) {
    JsonNode *segment = element_of (segments, i);
    JsonNode *own = member_of (segment, "words", JSON_NODE_ARRAY);
    double limit_s = time_of (element_of (segments, i + 1), "start");
    guint first = next;

    while (next < count (all) && !(time_of (element_of (all, next), "start") >= limit_s))
      next++;
    add_segment (reading, i + 1, segment, text_of (segment, "text"), own ?: all, own ? 0 : first,
                 own ? count (own) : next);
  }
  return TRUE;
}
#else
gboolean
glass_reading_add_json (GlassCueReading *reading, char *text, GError **error)
{
  return glass_scene_fail (error, "It is JSON, and this build has no json-glib");
}
#endif
