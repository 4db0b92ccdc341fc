/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "transcode.h"

#include <errno.h>

#include "chaptertrack.h"
#include "matroska.h"
#include "media/caps.h"
#include "media/progress.h"
#include "messages.h"
#include "pipeline.h"
#include "sound.h"
#include "text.h"
#include "video.h"

typedef struct {
  const Options *options;
  const Survey *survey; /* NULL unless the input is a video. */
  Output output;
  Video video;
  GstClockTime duration; /* 0 if unknown. */
  GPtrArray *pads;       /* The reader's. */
} Job;

static gboolean
needs_decoding (GstPad *pad, const GstCaps *caps, gconstpointer data)
{
  const Job *job = data;
  const Track *track = survey_find (job->survey, pad);

  /* A muxer takes one format for a whole track. */
  return !container_copies_audio (job->output.container, caps) || (track && track->changes_format);
}

static void
keep_pad (GstElement *reader, GstPad *pad, Job *job)
{
  g_ptr_array_add (job->pads, gst_object_ref (pad));
}

/* On finding an earlier timestamp in another track, the Matroska demuxer moves the start of all,
 * after some frames have gone. Those get the corrected segment too. */
static GstPadProbeReturn
correct_segment (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  const GstSegment *last = data, *segment;

  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_SEGMENT)
    return GST_PAD_PROBE_OK;
  gst_event_parse_segment (probe->data, &segment);
  if (segment->base == last->base && segment->time == last->time && segment->start > last->start) {
    gst_event_unref (probe->data);
    probe->data = gst_event_new_segment (last);
  }
  return GST_PAD_PROBE_OK;
}

/* Whatever is not kept is read all the same: a demuxer can stall on a track that nothing takes. */
static void
link_track (Job *job, GstPad *pad)
{
  const Track *track = survey_find (job->survey, pad);
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstElement *first = NULL;

  if (track == job->survey->video) {
    if (!caps || !g_str_equal (caps_media_type (caps), "video/x-raw"))
      fail_to_read (job->options->input, "Its video cannot be decoded");
    job->video.caps = caps;
    job->video.has_uneven_frames = track->longest > 3 * (track->shortest / 2);
    gst_video_orientation_from_tag (track->tags, &job->video.orientation);
    first = video_add (&job->video, &job->output, job->options);
  } else if (track && track->kind == TRACK_AUDIO && (!caps || track->n_buffers == 0)) {
    track_warn_left_out (track, "it is empty, or cannot be decoded");
  } else if (track && track->kind == TRACK_AUDIO) {
    first = sound_add (track, caps, &job->output);
  }
  if (!first)
    first = pipeline_add (job->output.pipeline, "fakesink async=false");

  g_autoptr (GstPad) sink = gst_element_get_static_pad (first, "sink");

  if (track)
    gst_pad_add_probe (sink, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, correct_segment,
                       (gpointer) &track->segment, NULL);
  if (gst_pad_link_full (pad, sink, GST_PAD_LINK_CHECK_NOTHING) != GST_PAD_LINK_OK)
    fail_to_read (job->options->input, "One of its tracks cannot be converted");
}

static void
start_element (const GValue *item, gpointer unused)
{
  GstElement *element = g_value_get_object (item);

  if (GST_STATE (element) == GST_STATE_NULL)
    gst_element_sync_state_with_parent (element);
}

/* The reader holds its data back until this returns. The video is its first pad. */
static void
link_tracks (GstElement *reader, Job *job)
{
  const Survey *survey = job->survey;

  for (guint i = 0; i < job->pads->len; i++)
    link_track (job, job->pads->pdata[i]);
  for (guint i = 0; i < survey->tracks->len; i++)
    if (((Track *) survey->tracks->pdata[i])->kind == TRACK_SUBTITLES)
      text_add_subtitles (survey->tracks->pdata[i], &job->output);

  /* Sinks come first in this order, so that nothing is pushed to an element that is still off. */
  g_autoptr (GstIterator) elements = gst_bin_iterate_sorted (GST_BIN (job->output.pipeline));

  while (gst_iterator_foreach (elements, start_element, NULL) == GST_ITERATOR_RESYNC)
    gst_iterator_resync (elements);
}

static void
add_video_file (Job *job)
{
  GstElement *reader =
      survey_add_reader (job->output.pipeline, job->options->input, needs_decoding, job);

  if (job->output.container->family != CONTAINER_QUICKTIME &&
      gst_tag_list_get_tag_size (job->survey->video->tags, GST_TAG_IMAGE) > 0)
    warn ("Leaving out the cover picture, which only .mp4 and .mov keep");
  job->output.start = job->survey->start;
  job->duration = job->survey->duration;
  g_signal_connect (reader, "pad-added", G_CALLBACK (keep_pad), job);
  g_signal_connect (reader, "no-more-pads", G_CALLBACK (link_tracks), job);
}

static void
add_images (Job *job, Input *input)
{
  Frames frames = input_add_frames (input, job->output.pipeline, job->options->still_duration);

  job->duration =
      input->animation ? animation_duration (input->animation) : job->options->still_duration;
  job->video = (Video){frames.caps, .is_image = TRUE, .repeater = frames.repeater};
  gst_element_link (frames.source, video_add (&job->video, &job->output, job->options));
  gst_caps_unref (frames.caps);
}

static void
show_progress (GstElement *pipeline, gpointer data)
{
  Job *job = data;
  double done = (double) g_atomic_int_get (&job->video.done_ms) * GST_MSECOND - job->output.start;

  progress_show ("Drawing", job->duration > 0 ? CLAMP (done / job->duration, 0, 0.99) : 0);
}

void
transcode (Input *input, const Options *options, const Container *container, const char *path)
{
  progress_use_stdout ();

  g_autoptr (Survey) survey = input_is_video (input) ? survey_new (input->path) : NULL;
  g_autoptr (GPtrArray) pads = g_ptr_array_new_with_free_func (gst_object_unref);
  const GArray *chapters = survey && survey->chapters->len > 0 ? survey->chapters : NULL;
  GstElement *pipeline = gst_pipeline_new (NULL);
  Job job = {options, survey, output_add (pipeline, container, path), .pads = pads};

  if (survey)
    add_video_file (&job);
  else
    add_images (&job, input);
  if (chapters && container->family != CONTAINER_QUICKTIME) {
    g_autoptr (GstToc) toc = chapters_to_toc (chapters);

    gst_toc_setter_set_toc (GST_TOC_SETTER (job.output.muxer), toc);
  }
  pipeline_run (pipeline, &(RunSettings){input->path, FALSE, show_progress, &job});
  pipeline_free (pipeline);
  if (job.video.n_frames == 0)
    fail_to_read (input->path, "None of its frames can be decoded");
  if (container->family == CONTAINER_QUICKTIME ? chapters && !chapter_track_append (path, chapters)
                                               : !matroska_unquote_tags (path))
    fail ("Cannot write %s: %s", options->output, g_strerror (errno));
  progress_finish ("Drawing");
}
