/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "input.h"

#include <gst/app/app.h>

#include "content/truncation.h"
#include "media/decoder.h"
#include "media/source.h"
#include "media/staging.h"
#include "media/still.h"
#include "messages.h"
#include "pipeline.h"

#define PATTERN_PREFIX "pattern:"
#define STILL_FPS 60
#define PATTERN_FILTER                                                                             \
  "capsfilter caps=video/x-raw,format=I420,colorimetry=bt709,framerate=" G_STRINGIFY (             \
      STILL_FPS) "/1"
/* Containers round their times, Matroska to a millisecond. */
#define TIME_TOLERANCE GST_MSECOND

/* For what gdk-pixbuf passes over in silence. */
static void
check_image (const char *path)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  g_autoptr (GBytes) bytes = file ? g_mapped_file_get_bytes (file) : NULL;

  if (bytes && glass_image_is_truncated (bytes))
    fail_to_read (path, "It is cut short");
  if (bytes && glass_image_is_cmyk_jpeg (bytes))
    warn ("The picture is CMYK, so its colours are approximate; save it as RGB");
  if (still_has_transparency (path))
    warn ("The picture's transparency is dropped");
}

Input
input_open (const char *path)
{
  g_autoptr (GError) error = NULL;
  Input input = {path};

  if (g_str_has_prefix (path, PATTERN_PREFIX) && !g_file_test (path, G_FILE_TEST_EXISTS)) {
    input.pattern = path + strlen (PATTERN_PREFIX);
    if (!g_strv_contains ((const char *[]){"waves", "target", NULL}, input.pattern))
      fail_to_read (path, "The patterns are waves and target");
    return input;
  }
  if (!source_check_file (path, &error))
    fail_to_read (path, error->message);
  staging_protect (path);
  input.animation = animation_open (path);
  if (!input.animation && still_recognises (path) && !(input.still = still_load (path, &error)))
    fail_to_read (path, error->message);
  if (!input_is_video (&input))
    check_image (path);
  return input;
}

void
input_clear (Input *input)
{
  g_clear_pointer (&input->still, picture_unref);
  g_clear_pointer (&input->animation, animation_free);
}

static void
push_next_frame (GstAppSrc *source, guint n_bytes, gpointer animation)
{
  g_autoptr (GstSample) frame = animation_pull (animation);

  if (frame)
    gst_app_src_push_sample (source, frame);
  else
    gst_app_src_end_of_stream (source);
}

Frames
input_add_frames (Input *input, GstElement *pipeline, GstClockTime still_duration)
{
  int n_frames = gst_util_uint64_scale_ceil (still_duration, STILL_FPS, GST_SECOND);
  g_autoptr (GstSample) first = input_frame_at (input, 0);
  Frames frames = {.caps = gst_caps_ref (gst_sample_get_caps (first))};

  if (input->animation) {
    frames.source = pipeline_add (pipeline, "appsrc format=time");
    gst_app_src_set_callbacks (GST_APP_SRC (frames.source), &(GstAppSrcCallbacks){push_next_frame},
                               input->animation, NULL);
  } else if (input->pattern) {
    frames.source =
        pipeline_add (pipeline, "glasstestsrc pattern=%s num-buffers=%d ! " PATTERN_FILTER,
                      input->pattern, n_frames);
  } else {
    g_autoptr (GPtrArray) buffers = buffers_new ();

    g_ptr_array_add (buffers, gst_buffer_ref (gst_sample_get_buffer (first)));
    frames.source = pipeline_add_buffers (pipeline, frames.caps, buffers);
    frames.repeater = pipeline_add (
        pipeline, "imagefreeze num-buffers=%d ! capsfilter caps=video/x-raw,framerate=%d/1",
        n_frames, STILL_FPS);
  }
  return frames;
}

static GstSample *
pattern_frame_at (const char *pattern, GstClockTime time)
{
  GstElement *pipeline = gst_pipeline_new (NULL);
  GstElement *sink = pipeline_add (pipeline, "appsink");

  gst_element_link (pipeline_add (pipeline, "glasstestsrc pattern=%s ! " PATTERN_FILTER, pattern),
                    sink);
  gst_element_set_state (pipeline, GST_STATE_PAUSED);
  gst_element_get_state (pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);
  gst_element_seek_simple (pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, time);

  GstSample *frame = gst_app_sink_pull_preroll (GST_APP_SINK (sink));

  pipeline_free (pipeline);
  return frame;
}

/* A decoder, and the frame that it gave last. */
typedef struct {
  const char *path;
  Decoder *decoder;
  GstSample *frame; /* NULL at the end. */
  GstClockTime time, end;
} Reader;

static GstClockTime
stream_time_of (GstSample *frame)
{
  return gst_segment_to_stream_time (gst_sample_get_segment (frame), GST_FORMAT_TIME,
                                     GST_BUFFER_PTS (gst_sample_get_buffer (frame)));
}

static void
read_frame (Reader *reader)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&reader->frame, gst_sample_unref);
  reader->frame = decoder_pull (reader->decoder, &error);
  if (error)
    fail_to_read (reader->path, error->message);
  if (!reader->frame)
    return;

  GstClockTime time = stream_time_of (reader->frame);
  GstClockTime duration = GST_BUFFER_DURATION (gst_sample_get_buffer (reader->frame));

  /* As element_repair_times () has it. */
  reader->time = GST_CLOCK_TIME_IS_VALID (time) && time > reader->time ? time : reader->end;
  reader->end =
      reader->time + (GST_CLOCK_TIME_IS_VALID (duration) ? duration : DEFAULT_FRAME_DURATION);
}

static void
read_first_frame (Reader *reader)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&reader->decoder, decoder_free);
  reader->decoder = decoder_open (reader->path, &error);
  if (!reader->decoder)
    fail_to_read (reader->path, error->message);
  reader->time = reader->end = 0;
  read_frame (reader);
  if (!reader->frame)
    fail_to_read (reader->path, "It has no frame");
}

/* From the first frame to one at or before `target`. Without an index, as in MPEG-TS, a seek can
 * land too late, so each try aims earlier. */
static void
skip_towards (Reader *reader, GstClockTime target)
{
  GstClockTime start = reader->time;
  gboolean has_moved = FALSE;

  for (GstClockTime back = 0; start + back + GST_SECOND < target; back = 3 * back + GST_SECOND) {
    if (!decoder_seek (reader->decoder, (double) (target - back) / GST_SECOND))
      break;
    has_moved = TRUE;
    reader->time = reader->end = 0;
    read_frame (reader);
    if (reader->frame && stream_time_of (reader->frame) <= target)
      return;
  }
  if (has_moved)
    read_first_frame (reader);
}

GstSample *
input_frame_at (Input *input, GstClockTime time)
{
  if (input->still)
    return picture_sample (input->still, 0, GST_CLOCK_TIME_NONE);
  if (input->pattern)
    return pattern_frame_at (input->pattern, time);

  Reader reader = {input->path};

  read_first_frame (&reader);

  GstClockTime start = reader.time, target = start + time;
  GstSample *found = NULL;

  skip_towards (&reader, target);
  for (; reader.frame && reader.time <= target + TIME_TOLERANCE; read_frame (&reader))
    gst_mini_object_replace ((GstMiniObject **) &found, GST_MINI_OBJECT (reader.frame));
  if (!reader.frame && target > reader.end + TIME_TOLERANCE)
    fail ("--at is past the end: %s lasts %.3f s", input->path,
          (double) (reader.end - start) / GST_SECOND);
  g_clear_pointer (&reader.frame, gst_sample_unref);
  decoder_free (reader.decoder);
  return found;
}
