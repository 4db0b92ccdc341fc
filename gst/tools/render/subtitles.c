/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "subtitles.h"

#include <math.h>

#include "engine.h"
#include "media/demuxer.h"
#include "media/messages.h"
#include "media/pipeline.h"
#include "media/staging.h"

/* A line such as "00:01:02,500 --> 00:01:04,000", and the number before it. Splitting at these
 * gives three fields for each cue: its start, its end and its text. */
#define CUE_HEAD "^(?:\\h*\\d+\\h*\\R)?\\h*(\\d\\S*?:\\S+?)\\h*-+>\\h*(\\S*).*"
#define N_CUE_FIELDS 3

static char *
read_as_utf8 (const char *path, const char *encoding)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GMappedFile) file =
      check_file (path, &error) ? g_mapped_file_new (path, FALSE, &error) : NULL;

  if (!file)
    fail ("Cannot read %s: %s", path, error->message);

  const char *bytes = g_mapped_file_get_contents (file);
  gsize size = g_mapped_file_get_length (file);
  gboolean is_utf16 =
      size >= 2 && (memcmp (bytes, "\xff\xfe", 2) == 0 || memcmp (bytes, "\xfe\xff", 2) == 0);
  char *text = g_convert (bytes, size, "UTF-8",
                          encoding   ? encoding
                          : is_utf16 ? "UTF-16"
                                     : "UTF-8",
                          NULL, &size, &error);

  if (encoding && !text)
    fail ("Cannot read %s as %s: %s", path, encoding, error->message);
  if (!text || strlen (text) < size)
    fail ("Cannot read %s: It is not text in UTF-8, or in UTF-16 with a byte-order mark. Name its "
          "encoding, as in --subtitles-encoding WINDOWS-1252 for a western language",
          path);
  return text;
}

static int
by_start (gconstpointer a, gconstpointer b)
{
  GstClockTime first = (*(GstBuffer **) a)->pts, second = (*(GstBuffer **) b)->pts;

  return (first > second) - (first < second);
}

/* In SRT, a style that is left open ends with its cue. */
static char *
close_styles (const char *words)
{
  g_autoptr (GRegex) open = g_regex_new ("(?is)<([bius])>(?!.*</\\1>)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GString *closed = g_string_new (words);

  for (g_regex_match (open, words, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *end_tag = g_match_info_expand_references (match, "</\\1>", NULL);

    g_string_insert (closed, strlen (words), end_tag);
  }
  return g_string_free (closed, FALSE);
}

/* Not through subparse, which drops a cue that ends before the one above it and any word in angle
 * brackets, and shows the next cue's times as text unless an empty line comes first. */
static GPtrArray *
read_cues (const char *path, const char *encoding)
{
  g_autofree char *text = read_as_utf8 (path, encoding);
  const char *body = g_str_has_prefix (text, "\ufeff") ? g_utf8_next_char (text) : text;
  g_auto (GStrv) fields = g_regex_split_simple (CUE_HEAD, body, G_REGEX_MULTILINE, 0);
  gboolean is_webvtt = g_str_has_prefix (body, "WEBVTT");
  guint n_fields = g_strv_length (fields);
  GPtrArray *cues = g_ptr_array_new_with_free_func ((GDestroyNotify) gst_buffer_unref);

  for (guint i = 1; i + N_CUE_FIELDS <= n_fields; i += N_CUE_FIELDS) {
    g_autofree char *times = g_strdup_printf ("%s --> %s", fields[i], fields[i + 1]);
    double start_s = glass_parse_time (g_strdelimit (fields[i], ",", '.'));
    double end_s = glass_parse_time (g_strdelimit (fields[i + 1], ",", '.'));
    /* WebVTT has names, notes and styles between its cues. */
    g_auto (GStrv) blocks = g_regex_split_simple ("\\R\\h*\\R", fields[i + 2], 0, 0);
    g_autofree char *words =
        close_styles (g_strstrip (is_webvtt && *blocks ? *blocks : fields[i + 2]));

    if (!(start_s <= end_s && end_s < G_MAXINT))
      fail ("Cannot read %s: \"%s\" is not a start and a later end", path, times);
    if (!*words || start_s == end_s)
      continue;

    GstBuffer *cue = gst_buffer_new_memdup (words, strlen (words));

    GST_BUFFER_PTS (cue) = llround (start_s * GST_SECOND);
    GST_BUFFER_DURATION (cue) = llround (end_s * GST_SECOND) - GST_BUFFER_PTS (cue);
    g_ptr_array_add (cues, cue);
  }
  if (cues->len == 0)
    fail ("Cannot read %s: It has no subtitles in SRT or WebVTT. ffmpeg converts ASS and other "
          "formats to those",
          path);
  g_ptr_array_sort (cues, by_start);
  return cues;
}

static void
push_cues (GstAppSrc *source, guint n_bytes, gpointer data)
{
  GPtrArray *cues = data;

  for (guint i = 0; i < cues->len; i++)
    gst_app_src_push_buffer (source, gst_buffer_ref (cues->pdata[i]));
  gst_app_src_end_of_stream (source);
}

GstElement *
subtitles_add (GstElement *pipeline, const Options *options)
{
  GstElement *source =
      pipeline_add (pipeline, "appsrc format=time caps=text/x-raw,format=pango-markup");

  gst_app_src_set_callbacks (GST_APP_SRC (source), &(GstAppSrcCallbacks){push_cues},
                             read_cues (options->subtitles, options->subtitles_encoding),
                             (GDestroyNotify) g_ptr_array_unref);
  staging_protect (options->subtitles);
  return source;
}
