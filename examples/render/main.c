/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws the tour on a file and encodes the result, for examples/demo:
 *
 *     render TOUR OUTPUT [INPUT]
 *
 * The video is turned upright and keeps its timestamps, range and colorimetry. The sound is copied
 * if it is in the output's codec already.
 */
#include <gst/video/video.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

#include "probes.h"

#define TOUR_FPS 60 /* With no video to go by. */
#define PATIENCE (30 * GST_SECOND)

typedef struct {
  const char *video_encoder, *audio_encoder;
  const char *audio_caps; /* Of sound that is copied as it is. */
} Codecs;

static const Codecs h264_aac = {
    "x264enc pass=qual quantizer=18 bitrate=200000 speed-preset=veryfast ! h264parse",
    "avenc_aac bitrate=192000",
    "audio/mpeg,mpegversion=4,stream-format=raw",
};
static const Codecs vp9_opus = {
    "vp9enc deadline=1 cpu-used=6 min-quantizer=16 max-quantizer=24",
    "opusenc",
    "audio/x-opus",
};

static const struct {
  const char *suffix, *muxer;
  const Codecs *codecs;
} containers[] = {
    {".mp4", "mp4mux", &h264_aac},
    {".mov", "qtmux", &h264_aac},
    {".mkv", "matroskamux", &h264_aac},
    {".webm", "webmmux", &vp9_opus},
};

typedef struct {
  const char *scene;
  const Codecs *codecs;
  GstElement *pipeline, *muxer;
  gboolean is_video; /* Or else a picture, or the backdrop. */
  TourClock clock;
  gint64 mark; /* Changes with any progress. */
  GstClockTime stuck_for;
  int has_video; /* Atomic. */
} Job;

static void G_GNUC_NORETURN G_GNUC_PRINTF (1, 2) fail (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_printerr ("%s\n", g_strdup_vprintf (format, arguments));
  va_end (arguments);
  _Exit (EXIT_FAILURE);
}

static gboolean
is_kind (const GstCaps *caps, const char *prefix)
{
  return g_str_has_prefix (gst_structure_get_name (gst_caps_get_structure (caps, 0)), prefix);
}

/* Descriptions are this file's own: what the user typed is only ever set as a property. */
static GstElement *
add (Job *job, const char *description)
{
  gboolean is_chain = strchr (description, '!') != NULL;
  GError *error = NULL;
  GstElement *added = gst_parse_bin_from_description_full (
      description, is_chain, NULL,
      GST_PARSE_FLAG_FATAL_ERRORS | GST_PARSE_FLAG_NO_SINGLE_ELEMENT_BINS, &error);

  if (!added)
    fail ("GStreamer lacks a plugin: %s", error->message);
  gst_bin_add (GST_BIN (job->pipeline), added);
  return added;
}

/* Returns the branch's sink pad. */
static GstPad *
start_branch (Job *job, GstElement *branch, GstPad *track)
{
  gst_element_link_pads (branch, NULL, job->muxer, GST_PAD_NAME (track));
  gst_element_sync_state_with_parent (branch);
  return gst_element_get_static_pad (branch, "sink");
}

/* `timer` is the element that gives frames their times, if they come without. */
static char *
describe_timing (const char *timer)
{
  return g_strdup_printf ("%s num-buffers=%d ! capsfilter caps=video/x-raw,framerate=%d/1", timer,
                          TOUR_S * TOUR_FPS, TOUR_FPS);
}

static GstPad *
add_video_branch (Job *job, const char *timing)
{
  g_autofree char *description = g_strdup_printf (
      "queue ! videoconvert ! video/x-raw,format={I420,I420_10LE} ! videoflip video-direction=auto "
      "! videocrop name=crop ! %s ! glassfilter name=glass ! queue ! %s ! queue",
      timing, job->codecs->video_encoder);
  GstElement *branch = add (job, description);
  g_autoptr (GstElement) crop = gst_bin_get_by_name (GST_BIN (branch), "crop");
  g_autoptr (GstElement) glass = gst_bin_get_by_name (GST_BIN (branch), "glass");
  g_autoptr (GstPad) track = gst_element_request_pad_simple (job->muxer, "video_%u");

  g_object_set (glass, "scene-file", job->scene, NULL);
  probe_for_odd_size (crop);
  probe_for_tour_time (glass, &job->clock);
  /* A clock that counts the frames of every usual rate exactly. */
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (track), "trak-timescale"))
    g_object_set (track, "trak-timescale", 120000, NULL);
  return start_branch (job, branch, track);
}

/* The queue has no limit, since the video encoder holds back any number of seconds. */
static GstPad *
add_audio_branch (Job *job, gboolean encode)
{
  g_autofree char *description =
      g_strdup_printf ("%s%s ! queue max-size-time=0 max-size-buffers=0 max-size-bytes=0",
                       encode ? "audioconvert ! audioresample ! " : "",
                       encode ? job->codecs->audio_encoder : "identity");
  g_autoptr (GstPad) track = gst_element_request_pad_simple (job->muxer, "audio_%u");

  return start_branch (job, add (job, description), track);
}

static gboolean
needs_decoding (GstElement *decoder, GstPad *pad, GstCaps *caps, Job *job)
{
  g_autoptr (GstCaps) copied = gst_caps_from_string (job->codecs->audio_caps);

  return !gst_caps_is_subset (caps, copied);
}

static void
note_type (GstElement *finder, guint probability, GstCaps *caps, Job *job)
{
  job->is_video = !is_kind (caps, "image/") || is_kind (caps, "image/gif");
}

static void
watch_decoder (GstBin *bin, GstElement *element, Job *job)
{
  if (GST_IS_VIDEO_DECODER (element))
    probe_for_full_range (element);
}

static void
warn_of_unknown_type (GstElement *decoder, GstPad *pad, GstCaps *caps, Job *job)
{
  if (is_kind (caps, "audio/") || is_kind (caps, "video/"))
    g_printerr ("Leaving out a stream that GStreamer has no decoder for: %s\n",
                gst_structure_get_name (gst_caps_get_structure (caps, 0)));
}

/* The first video, and all of the sound. */
static void
take_stream (GstElement *decoder, GstPad *pad, Job *job)
{
  g_autoptr (GstCaps) caps = gst_pad_query_caps (pad, NULL);
  g_autofree char *freeze = describe_timing ("imagefreeze");
  g_autoptr (GstPad) branch = NULL;

  if (is_kind (caps, "video/") && g_atomic_int_compare_and_exchange (&job->has_video, FALSE, TRUE))
    branch = add_video_branch (job, job->is_video ? "identity" : freeze);
  else if (is_kind (caps, "audio/"))
    branch = add_audio_branch (job, is_kind (caps, "audio/x-raw"));
  if (branch && gst_pad_link (pad, branch) != GST_PAD_LINK_OK)
    fail ("Cannot convert a stream of %s", gst_caps_to_string (caps));
}

static void
require_video (GstElement *decoder, Job *job)
{
  if (!g_atomic_int_get (&job->has_video))
    GST_ELEMENT_ERROR (decoder, STREAM, WRONG_TYPE, ("There is no video in it."), (NULL));
}

static void
add_input (Job *job, const char *input)
{
  GstElement *source = add (job, "filesrc"), *decoder = add (job, "decodebin");
  g_autoptr (GstElement) finder = gst_bin_get_by_name (GST_BIN (decoder), "typefind");

  g_object_set (source, "location", input, NULL);
  g_signal_connect (finder, "have-type", G_CALLBACK (note_type), job);
  g_signal_connect (decoder, "autoplug-continue", G_CALLBACK (needs_decoding), job);
  g_signal_connect (decoder, "element-added", G_CALLBACK (watch_decoder), job);
  g_signal_connect (decoder, "unknown-type", G_CALLBACK (warn_of_unknown_type), job);
  g_signal_connect (decoder, "pad-added", G_CALLBACK (take_stream), job);
  g_signal_connect (decoder, "no-more-pads", G_CALLBACK (require_video), job);
  gst_element_link (source, decoder);
}

static void
add_backdrop (Job *job)
{
  g_autofree char *waves = describe_timing ("glasstestsrc pattern=waves");
  g_autoptr (GstPad) backdrop = gst_element_get_static_pad (add (job, waves), "src");
  g_autoptr (GstPad) branch = add_video_branch (job, "identity");

  gst_pad_link (backdrop, branch);
}

static void
add_output (Job *job, const char *output)
{
  g_autofree char *name = g_ascii_strdown (output, -1);

  for (guint i = 0; i < G_N_ELEMENTS (containers); i++)
    if (g_str_has_suffix (name, containers[i].suffix)) {
      job->codecs = containers[i].codecs;
      job->muxer = add (job, containers[i].muxer);
    }
  if (!job->muxer)
    fail ("The output's name must end in .mp4, .mov, .mkv or .webm");

  GstElement *sink = add (job, "filesink");

  g_object_set (sink, "location", output, NULL);
  gst_element_link (job->muxer, sink);
}

/* On a terminal, one line that is written over. */
static void
show_progress (Job *job, gboolean finished)
{
  double done_s = g_atomic_int_get (&job->clock.done_ms) / 1000.0;
  gint64 length = TOUR_S * GST_SECOND;

  if (job->is_video && !gst_element_query_duration (job->pipeline, GST_FORMAT_TIME, &length))
    length = 0;
  g_print ("Drawing: %.1f s", done_s);
  if (length > 0)
    g_print (", %.0f %%", finished ? 100 : MIN (100 * done_s * GST_SECOND / length, 99));
  g_print (isatty (STDOUT_FILENO) && !finished ? "\r" : "\n");
}

/* Some demuxers never report the end of some files. */
static void
give_up_if_stuck (Job *job, GstClockTime waited)
{
  gint64 mark = 0;

  gst_element_query_position (job->pipeline, GST_FORMAT_BYTES, &mark);
  mark += g_atomic_int_get (&job->clock.done_ms);
  job->stuck_for = mark == job->mark ? job->stuck_for + waited : 0;
  job->mark = mark;
  if (job->stuck_for >= PATIENCE)
    GST_ELEMENT_ERROR (job->pipeline, STREAM, DEMUX, ("GStreamer is stuck reading it."), (NULL));
}

static void
run (Job *job, const char *input)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (job->pipeline);
  GstClockTime interval = isatty (STDOUT_FILENO) ? GST_SECOND / 5 : 2 * GST_SECOND;
  g_autoptr (GstMessage) end = NULL;
  GError *error;

  gst_element_set_state (job->pipeline, GST_STATE_PLAYING);
  while (!(end = gst_bus_timed_pop_filtered (bus, interval, GST_MESSAGE_EOS | GST_MESSAGE_ERROR))) {
    show_progress (job, FALSE);
    give_up_if_stuck (job, interval);
  }
  if (GST_MESSAGE_TYPE (end) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (end, &error, NULL);
    fail ("Cannot draw on %s: %s", input ? input : "the backdrop", error->message);
  }
  show_progress (job, TRUE);
  gst_element_set_state (job->pipeline, GST_STATE_NULL);
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  gst_init (NULL, NULL);
  if (argc != 3 && argc != 4)
    fail ("Usage: render TOUR OUTPUT [INPUT]");

  Job job = {.scene = argv[1], .pipeline = gst_pipeline_new (NULL)};
  const char *input = argv[3];

  add_output (&job, argv[2]);
  if (input)
    add_input (&job, input);
  else
    add_backdrop (&job);
  run (&job, input);
  gst_object_unref (job.pipeline);
  return EXIT_SUCCESS;
}
