/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "input.h"

#include "media/messages.h"

#define PATTERN_PREFIX "pattern:"
#define STILL_FPS 60

/* For a picture or a pattern: the one of their frames that is showing at `time`. */
static void
set_still_time (Input *input, gint64 time)
{
  gint64 index = av_rescale_rnd (time + TIME_TOLERANCE, STILL_FPS, GST_SECOND, AV_ROUND_DOWN);

  input->frame->pts = av_rescale (index, GST_SECOND, STILL_FPS);
  FRAME_DURATION (input->frame) = av_rescale (index + 1, GST_SECOND, STILL_FPS) - input->frame->pts;
}

static AVFrame *
read_file (Input *input)
{
  AVFrame *frame = reader_take (input->reader);

  if (frame)
    frame->pts -= input->reader->first_time;
  return frame;
}

static void
open_pattern (Input *input, const char *name, gint64 from)
{
  input->pattern = gst_pipeline_new (NULL);

  GstElement *source = pipeline_add (input->pattern, "glasstestsrc pattern=%s", name);
  GstElement *filter = pipeline_add (
      input->pattern, "capsfilter caps=video/x-raw,format=I420,colorimetry=bt709,framerate=%d/1",
      STILL_FPS);

  gst_element_link (source, filter);
  input->sink = pipeline_add_sink (input->pattern, filter);
  gst_element_seek_simple (source, GST_FORMAT_TIME, 0, from + TIME_TOLERANCE);
  gst_element_set_state (input->pattern, GST_STATE_PLAYING);
  input->frame = pipeline_pull (input->sink, FALSE);
}

static void
open_file (Input *input, const Options *options, gboolean keeps_packets)
{
  g_autoptr (GError) error = NULL;
  Reader *reader = input->reader = reader_open (options->input, keeps_packets, &error);

  if (!reader)
    fail ("Cannot draw on %s: %s", options->input, error->message);
  input->is_picture = reader->demuxer->is_picture;
  input->is_still = reader->is_still;
  if (!input->is_still) {
    input->rate = reader->rate;
    input->duration = reader->duration;
  }
  if (reader->demuxer->video->codecpar->codec_id == AV_CODEC_ID_MJPEG &&
      pixels_have_alpha (reader->frame->format))
    warn ("The picture is CMYK, so its colours are approximate; save it as RGB");
  if (options->from > 0 && !input->is_still)
    reader_seek (reader, reader->first_time + options->from + TIME_TOLERANCE);
  input->frame = read_file (input);
}

Input
input_open (const Options *options)
{
  const char *path = options->input;
  Input input = {.rate = {STILL_FPS, 1}, .duration = options->still_duration};

  if (!g_str_has_prefix (path, PATTERN_PREFIX) || g_file_test (path, G_FILE_TEST_EXISTS))
    open_file (&input, options, !options->has_one_frame);
  else if (av_match_name (path + strlen (PATTERN_PREFIX), "waves,target") && !strchr (path, ','))
    open_pattern (&input, path + strlen (PATTERN_PREFIX), options->from);
  else
    fail ("Cannot draw on %s: The patterns are waves and target", path);

  gboolean is_made = input.is_still || input.pattern;

  if (is_made)
    set_still_time (&input, options->from);

  gint64 end = is_made ? input.duration : input.frame->pts + FRAME_DURATION (input.frame);

  /* The last frame is still showing at its end, but no video can start there. */
  if (options->has_one_frame ? options->from - TIME_TOLERANCE > end
                             : options->from > 0 && options->from + TIME_TOLERANCE >= end)
    fail ("%s is past the end: %s lasts %.3f s", options->has_one_frame ? "--at" : "--from", path,
          SECONDS (end));
  return input;
}

void
input_clear (Input *input)
{
  av_frame_free (&input->frame);
  g_clear_pointer (&input->reader, reader_free);
  g_clear_pointer (&input->pattern, pipeline_free);
}

AVFrame *
input_take (Input *input)
{
  AVFrame *taken = g_steal_pointer (&input->frame);
  gint64 next = taken->pts + FRAME_DURATION (taken);

  if (!input->is_still && !input->pattern) {
    input->frame = read_file (input);
  } else if (next + TIME_TOLERANCE < input->duration) {
    input->frame = input->pattern ? pipeline_pull (input->sink, FALSE) : av_frame_clone (taken);
    set_still_time (input, next);
  }
  return taken;
}
