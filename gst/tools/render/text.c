/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "text.h"

#include <pango/pango.h>

#include "media/caps.h"
#include "messages.h"
#include "pipeline.h"

#define PLAIN_CAPS "text/x-raw,format=utf8"
#define HTML_TAG "(?i)</?([bius]|font|span|c|v|lang|ruby|rt)([ .][^<>]*)?>"
#define ASS_OVERRIDE "\\{[^}]*\\}"
#define ASS_N_FIELDS 9    /* In Matroska. The last is the text. */
#define WEBVTT_N_FIELDS 3 /* In WebM, a line each: a name, settings, and the text. */

void
cues_add (GPtrArray *cues, const char *text, GstClockTime start, GstClockTime end)
{
  if (end <= start)
    return;

  GstBuffer *cue = gst_buffer_new_memdup (text, MAX (strlen (text), 1)); /* Empty ones are lost. */

  GST_BUFFER_PTS (cue) = start;
  GST_BUFFER_DURATION (cue) = end - start;
  g_ptr_array_add (cues, cue);
}

static GstClockTime
cue_end (const GstBuffer *cue)
{
  return GST_BUFFER_PTS (cue) + GST_BUFFER_DURATION (cue);
}

static char *
cue_text (GstBuffer *cue)
{
  gsize size = gst_buffer_get_size (cue);
  char *text = g_malloc0 (size + 1);

  gst_buffer_extract (cue, 0, text, size);
  return text;
}

/* Takes `text`. */
static char *
replace (char *text, const char *pattern, const char *with)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  char *result = g_regex_replace_literal (regex, text, -1, 0, with, 0, NULL);

  g_free (text);
  return result;
}

static char *
last_field (const char *text, const char *separator, guint n_fields)
{
  g_auto (GStrv) fields = g_strsplit (text, separator, n_fields);

  return g_strv_length (fields) == n_fields ? g_strdup (fields[n_fields - 1]) : NULL;
}

/* The words of a cue, with the tags of SRT, or NULL if it is not text. */
static char *
words_of (GstBuffer *cue, const GstCaps *caps)
{
  const char *type = caps_media_type (caps);
  g_autofree char *text = cue_text (cue);
  char *words = NULL;

  if (!g_utf8_validate (text, -1, NULL))
    return NULL;
  if (g_str_equal (type, "application/x-ass") || g_str_equal (type, "application/x-ssa")) {
    words = last_field (text, ",", ASS_N_FIELDS);
    return words ? replace (replace (replace (words, ASS_OVERRIDE, ""), "\\\\[Nn]", "\n"), "\\\\h",
                            " ")
                 : NULL;
  }
  /* GStreamer has no name for WebVTT in Matroska. */
  if (g_str_equal (type, "application/x-subtitle-unknown"))
    return last_field (text, "\n", WEBVTT_N_FIELDS);
  if (!g_str_equal (type, "text/x-raw"))
    return NULL;
  /* The Matroska demuxer escapes a cue, unless it has tags. */
  if (g_strcmp0 (gst_structure_get_string (gst_caps_get_structure (caps, 0), "format"), "utf8") !=
          0 &&
      !strchr (text, '<') && pango_parse_markup (text, -1, 0, NULL, &words, NULL, NULL))
    return words;
  return g_steal_pointer (&text);
}

/* NULL if the track is not text. */
static GPtrArray *
to_text (const Track *track, gboolean keeps_tags)
{
  g_autoptr (GPtrArray) cues = buffers_new ();

  for (guint i = 0; i < track->cues->len; i++) {
    GstBuffer *cue = track->cues->pdata[i];
    g_autofree char *words = words_of (cue, track->caps);

    if (!words)
      return NULL;
    if (!keeps_tags)
      words = replace (words, HTML_TAG, "");
    if (*words)
      cues_add (cues, words, GST_BUFFER_PTS (cue), cue_end (cue));
  }
  return g_steal_pointer (&cues);
}

/* MP4 shows one cue at a time, so each stretch in which several overlap becomes one cue. */
static GPtrArray *
without_overlaps (const GPtrArray *cues, GstClockTime start)
{
  GPtrArray *result = buffers_new ();
  g_autoptr (GPtrArray) showing = g_ptr_array_new ();
  GstClockTime now = start;

  for (guint next = 0; next < cues->len || showing->len > 0;) {
    g_autoptr (GString) text = g_string_new (NULL);

    while (next < cues->len && GST_BUFFER_PTS (cues->pdata[next]) <= now)
      g_ptr_array_add (showing, cues->pdata[next++]);

    GstClockTime until =
        next < cues->len ? GST_BUFFER_PTS (cues->pdata[next]) : GST_CLOCK_TIME_NONE;

    for (guint i = 0; i < showing->len;) {
      if (cue_end (showing->pdata[i]) <= now) {
        g_ptr_array_remove_index (showing, i);
        continue;
      }

      g_autofree char *words = cue_text (showing->pdata[i]);

      g_string_append_printf (text, "%s%s", text->len ? "\n" : "", words);
      until = MIN (until, cue_end (showing->pdata[i]));
      i++;
    }
    /* Some readers cut the last cue short unless the track starts with the file. */
    if (text->len > 0 || (now == start && GST_CLOCK_TIME_IS_VALID (until)))
      cues_add (result, text->str, now, until);
    now = until;
  }
  return result;
}

static GstPadProbeReturn
send_tags (GstPad *pad, GstPadProbeInfo *probe, gpointer tags)
{
  gst_pad_push_event (pad, gst_event_new_tag (gst_tag_list_copy (tags)));
  return GST_PAD_PROBE_REMOVE;
}

void
text_add_subtitles (const Track *track, const Output *output)
{
  ContainerFamily family = output->container->family;
  const char *type = caps_media_type (track->caps);
  gboolean is_styled = g_regex_match_simple ("^application/x-(ass|ssa|usf)$", type, 0, 0);
  gboolean is_copied =
      family == CONTAINER_MATROSKA && (is_styled || g_str_equal (type, "subpicture/x-dvd"));
  g_autoptr (GPtrArray) cues =
      is_copied ? g_ptr_array_ref (track->cues) : to_text (track, family == CONTAINER_MATROSKA);
  const char *obstacle = !cues            ? "it cannot be written to this kind of file"
                         : cues->len == 0 ? "it is empty"
                         : family == CONTAINER_WEBM
                             ? "subtitles are kept only in .mkv, .mp4 and .mov"
                             : NULL;

  if (obstacle) {
    track_warn_left_out (track, obstacle);
    return;
  }
  if (is_styled && !is_copied) {
    g_autofree char *name = track_describe (track);

    warn ("For %s, %s loses its styles; .mkv keeps them", output->container->suffix, name);
  }

  g_autoptr (GPtrArray) written = family == CONTAINER_QUICKTIME
                                      ? without_overlaps (cues, output->start)
                                      : g_ptr_array_ref (cues);
  g_autoptr (GstCaps) caps =
      is_copied ? gst_caps_ref (track->caps) : gst_caps_from_string (PLAIN_CAPS);
  GstElement *source = pipeline_add_buffers (output->pipeline, caps, written);

  element_add_probe (source, "src", GST_PAD_PROBE_TYPE_BUFFER, send_tags, track->tags, NULL);
  output_add_track (output, source, "subtitle");
}
