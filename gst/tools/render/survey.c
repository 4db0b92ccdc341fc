/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "survey.h"

#include <gst/pbutils/pbutils.h>

#include "media/caps.h"
#include "media/file.h"
#include "media/progress.h"
#include "media/range.h"
#include "messages.h"
#include "pipeline.h"
#include "quicktime.h"

/* Some demuxers never report the end of some files. */
#define PATIENCE (10 * GST_SECOND)
/* How much earlier than its header says a whole file may end. Authored. */
#define DURATION_TOLERANCE (GST_SECOND / 2)

/* decodebin's GstAutoplugSelectResult, which is in no header. */
enum {
  AUTOPLUG_TRY,
  AUTOPLUG_EXPOSE,
};

/* The state of the pass. */
typedef struct {
  Survey *survey;
  const char *path;
  gboolean has_all_tracks;
  char *undecodable_video;     /* The name of its codec. */
  int n_reads, n_reads_before; /* The first is atomic. */
  GstClockTime stalled_for;
} Pass;

static TrackKind
kind_of (const GstCaps *caps)
{
  const char *type = caps_media_type (caps);

  if (g_regex_match_simple ("^(text|subtitle|subpicture|closedcaption)/|"
                            "^application/x-(ass|ssa|usf|subtitle|teletext)",
                            type, 0, 0))
    return TRACK_SUBTITLES;
  if (g_str_has_prefix (type, "video/") || g_str_has_prefix (type, "image/"))
    return TRACK_VIDEO;
  return g_str_has_prefix (type, "audio/") ? TRACK_AUDIO : TRACK_OTHER;
}

static char *
describe_codec (const GstCaps *caps)
{
  g_autoptr (GstCaps) fixed = gst_caps_fixate (gst_caps_copy (caps));

  gst_pb_utils_init ();
  return gst_pb_utils_get_codec_description (fixed);
}

char *
track_describe (const Track *track)
{
  static const char *const kinds[] = {"video", "sound", "subtitle", "data"};
  g_autofree char *codec = describe_codec (track->caps);

  return g_strdup_printf ("%s track %d (%s)", kinds[track->kind], track->number, codec);
}

void
track_warn_left_out (const Track *track, const char *reason)
{
  g_autofree char *name = track_describe (track);

  warn ("Leaving out %s: %s", name, reason);
}

static gboolean
goes_on_unless_subtitles (GstElement *decodebin, GstPad *pad, GstCaps *caps, gpointer unused)
{
  return kind_of (caps) != TRACK_SUBTITLES;
}

typedef struct {
  DecodeFunc decodes;
  gconstpointer data;
} Choice;

static int
select_element (GstElement *decodebin, GstPad *pad, GstCaps *caps, GstElementFactory *factory,
                const Choice *choice)
{
  gboolean is_decoder =
      gst_element_factory_list_is_type (factory, GST_ELEMENT_FACTORY_TYPE_DECODER);

  return is_decoder && !(choice->decodes && choice->decodes (pad, caps, choice->data))
             ? AUTOPLUG_EXPOSE
             : AUTOPLUG_TRY;
}

GstElement *
survey_add_reader (GstElement *pipeline, const char *path, DecodeFunc decodes, gconstpointer data)
{
  GstElement *file = file_source_new (path);
  GstElement *reader = pipeline_add (pipeline, "decodebin force-sw-decoders=true");
  Choice *choice = g_memdup2 (&(Choice){decodes, data}, sizeof (Choice));

  gst_element_set_name (file, "file");
  gst_bin_add (GST_BIN (pipeline), file);
  g_object_set_data_full (G_OBJECT (reader), "choice", choice, g_free);
  g_signal_connect (reader, "autoplug-continue", G_CALLBACK (goes_on_unless_subtitles), NULL);
  g_signal_connect (reader, "autoplug-select", G_CALLBACK (select_element), choice);
  range_take_from_streams (reader);
  file_end_for_libav (reader);
  gst_element_link (file, reader);
  return reader;
}

static void
note_buffer (Track *track, GstBuffer *buffer)
{
  /* AVI has only decoding times. */
  GstClockTime time =
      GST_BUFFER_PTS_IS_VALID (buffer) ? GST_BUFFER_PTS (buffer) : GST_BUFFER_DTS (buffer);
  GstClockTime start, end;
  GstClockTime duration = GST_BUFFER_DURATION_IS_VALID (buffer) ? GST_BUFFER_DURATION (buffer) : 0;

  track->n_buffers++;
  if (duration > 0) {
    track->shortest = track->shortest ? MIN (track->shortest, duration) : duration;
    track->longest = MAX (track->longest, duration);
  }
  if (!GST_CLOCK_TIME_IS_VALID (time) || track->segment.format != GST_FORMAT_TIME ||
      !gst_segment_clip (&track->segment, GST_FORMAT_TIME, time, time + duration, &start, &end))
    return;
  start = gst_segment_to_running_time (&track->segment, GST_FORMAT_TIME, start);
  end = gst_segment_to_running_time (&track->segment, GST_FORMAT_TIME, end);
  if (!GST_CLOCK_TIME_IS_VALID (start) || !GST_CLOCK_TIME_IS_VALID (end))
    return;
  track->start = MIN (track->start, start);
  track->end = MAX (track->end, end);
  if (track->kind == TRACK_SUBTITLES) {
    GstBuffer *cue = gst_buffer_copy_deep (buffer);

    GST_BUFFER_PTS (cue) = start;
    GST_BUFFER_DTS (cue) = GST_CLOCK_TIME_NONE;
    GST_BUFFER_DURATION (cue) = end - start;
    g_ptr_array_add (track->cues, cue);
  }
}

static void
note_sound_format (Track *track, GstEvent *event)
{
  int rate, channels;
  GstCaps *caps;

  gst_event_parse_caps (event, &caps);
  if (!gst_structure_get (gst_caps_get_structure (caps, 0), "rate", G_TYPE_INT, &rate, "channels",
                          G_TYPE_INT, &channels, NULL))
    return;
  track->changes_format |= track->rate > 0 && (rate != track->rate || channels != track->channels);
  track->rate = MAX (track->rate, rate);
  track->channels = MAX (track->channels, channels);
}

/* Each track has a thread of its own, so this writes to nothing but the track. */
static GstPadProbeReturn
note_data (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Track *track = data;
  GstTagList *tags;

  if (GST_IS_BUFFER (probe->data)) {
    note_buffer (track, probe->data);
  } else if (GST_EVENT_TYPE (probe->data) == GST_EVENT_SEGMENT) {
    gst_event_copy_segment (probe->data, &track->segment);
  } else if (GST_EVENT_TYPE (probe->data) == GST_EVENT_CAPS && track->kind == TRACK_AUDIO) {
    note_sound_format (track, probe->data);
  } else if (GST_EVENT_TYPE (probe->data) == GST_EVENT_TOC) {
    if (track->toc)
      gst_toc_unref (track->toc);
    gst_event_parse_toc (probe->data, &track->toc, NULL);
  } else if (GST_EVENT_TYPE (probe->data) == GST_EVENT_TAG) {
    gst_event_parse_tag (probe->data, &tags);
    /* The file's title is not a subtitle track's. */
    if (track->kind == TRACK_VIDEO || gst_tag_list_get_scope (tags) == GST_TAG_SCOPE_STREAM)
      gst_tag_list_insert (track->tags, tags, GST_TAG_MERGE_REPLACE);
  }
  return GST_PAD_PROBE_OK;
}

static void
track_free (Track *track)
{
  g_free (track->stream_id);
  gst_caps_unref (track->caps);
  gst_tag_list_unref (track->tags);
  if (track->toc)
    gst_toc_unref (track->toc);
  g_ptr_array_unref (track->cues);
  g_free (track);
}

/* A stream's ID starts with its source's, which may be random. */
static char *
id_in_file (GstPad *pad)
{
  g_autofree char *id = gst_pad_get_stream_id (pad);

  return g_strdup (id ? strchr (id, '/') : NULL);
}

static void
add_track (GstElement *reader, GstPad *pad, Pass *pass)
{
  GPtrArray *tracks = pass->survey->tracks;
  GstCaps *caps = gst_pad_has_current_caps (pad) ? gst_pad_get_current_caps (pad)
                                                 : gst_pad_query_caps (pad, NULL);
  Track *track = g_new (Track, 1);

  if (pass->has_all_tracks)
    fail_to_read (pass->path, "Its tracks change part of the way through. Cut it in two there");
  *track = (Track){kind_of (caps),
                   1,
                   id_in_file (pad),
                   caps,
                   gst_tag_list_new_empty (),
                   .start = GST_CLOCK_TIME_NONE,
                   .cues = buffers_new ()};
  for (guint i = 0; i < tracks->len; i++)
    track->number += ((Track *) tracks->pdata[i])->kind == track->kind;
  g_ptr_array_add (tracks, track);

  GstElement *sink = pipeline_add (GST_ELEMENT_PARENT (reader), "fakesink async=false");

  element_add_probe (sink, "sink", GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
                     note_data, track, NULL);
  gst_element_sync_state_with_parent (sink);
  gst_element_link_pads (reader, GST_PAD_NAME (pad), sink, "sink");
}

static void
note_all_tracks (GstElement *reader, Pass *pass)
{
  pass->has_all_tracks = TRUE;
}

static void
note_undecodable (GstElement *reader, GstPad *pad, GstCaps *caps, Pass *pass)
{
  g_autofree char *codec = describe_codec (caps);

  if (kind_of (caps) == TRACK_VIDEO && pass->survey->tracks->len == 0 && !pass->undecodable_video)
    pass->undecodable_video = g_strdup (codec);
  warn ("Leaving out a track that GStreamer has no decoder for: %s", codec);
}

static GstPadProbeReturn
count_read (GstPad *pad, GstPadProbeInfo *probe, gpointer pass)
{
  g_atomic_int_inc (&((Pass *) pass)->n_reads);
  return GST_PAD_PROBE_OK;
}

static void
watch_pass (GstElement *pipeline, gpointer data)
{
  Pass *pass = data;
  int n_reads = g_atomic_int_get (&pass->n_reads);
  gint64 position, duration;

  pass->stalled_for = n_reads == pass->n_reads_before ? pass->stalled_for + PIPELINE_TICK : 0;
  pass->n_reads_before = n_reads;
  if (pass->stalled_for >= PATIENCE)
    fail_to_read (pass->path, "GStreamer's demuxer for this format does not get to its end");
  if (gst_element_query_position (pipeline, GST_FORMAT_TIME, &position) &&
      gst_element_query_duration (pipeline, GST_FORMAT_TIME, &duration) && duration > 0)
    progress_show ("Reading", CLAMP ((double) position / duration, 0, 1));
}

/* Returns the length that the file claims, or 0. */
static GstClockTime
read_file (Pass *pass)
{
  GstElement *pipeline = gst_pipeline_new (NULL);
  GstElement *reader = survey_add_reader (pipeline, pass->path, NULL, NULL);
  g_autoptr (GstElement) file = gst_bin_get_by_name (GST_BIN (pipeline), "file");
  gint64 duration = 0;

  g_signal_connect (reader, "pad-added", G_CALLBACK (add_track), pass);
  g_signal_connect (reader, "no-more-pads", G_CALLBACK (note_all_tracks), pass);
  g_signal_connect (reader, "unknown-type", G_CALLBACK (note_undecodable), pass);
  element_add_probe (file, "src", GST_PAD_PROBE_TYPE_BUFFER, count_read, pass, NULL);
  pipeline_run (pipeline, &(RunSettings){pass->path, TRUE, watch_pass, pass});
  gst_element_query_duration (pipeline, GST_FORMAT_TIME, &duration);
  pipeline_free (pipeline);
  return MAX (duration, 0);
}

Survey *
survey_new (const char *path)
{
  Survey *survey = g_new (Survey, 1);
  Pass pass = {survey, path};

  *survey = (Survey){g_ptr_array_new_with_free_func ((GDestroyNotify) track_free),
                     .start = GST_CLOCK_TIME_NONE, .chapters = chapters_new ()};

  GstClockTime claimed = read_file (&pass), end = 0;

  for (guint i = 0; i < survey->tracks->len; i++) {
    const Track *track = survey->tracks->pdata[i];

    if (track->kind == TRACK_VIDEO && !survey->video && track->n_buffers > 0)
      survey->video = track;
    else if (track->kind == TRACK_VIDEO || track->kind == TRACK_OTHER)
      track_warn_left_out (track, "only the first video, sound and subtitles are kept");
    if (track == survey->video || track->kind == TRACK_AUDIO)
      survey->start = MIN (survey->start, track->start);
    end = MAX (end, track->end);
  }
  if (!survey->video)
    fail_to_read (path, pass.undecodable_video ? "It has no video that can be decoded"
                                               : "There is no video in it");
  g_free (pass.undecodable_video);

  if (!GST_CLOCK_TIME_IS_VALID (survey->video->start))
    survey->start = 0;

  /* Chapters, and some demuxers' lengths, count from stream time 0. */
  const GstSegment *segment = &survey->video->segment;
  GstClockTime origin = MAX (segment->time + survey->start, segment->base) - segment->base;

  end -= MIN (end, survey->start);
  survey->duration = survey->video->end > 0 ? survey->video->end - survey->start : claimed;
  if (survey->video->end > 0 && segment->start + origin + end + DURATION_TOLERANCE < claimed)
    warn ("%s may be cut short: it ends at %.1f s of %.1f s", path, (double) end / GST_SECOND,
          (double) claimed / GST_SECOND);
  if (gst_tag_list_get_tag_size (survey->video->tags, GST_TAG_ATTACHMENT) > 0)
    warn ("Leaving out the attached files, such as fonts");

  if (survey->video->toc)
    chapters_read_toc (survey->chapters, survey->video->toc);
  /* Matroska's chapters are timestamps, even in a file that does not start at 0. */
  if (survey->chapters->len > 0 &&
      g_array_index (survey->chapters, Chapter, 0).start >= segment->start)
    origin += segment->start;
  quicktime_read (path, survey->chapters);
  chapters_fit (survey->chapters, origin, end);
  return survey;
}

void
survey_free (Survey *survey)
{
  g_ptr_array_unref (survey->tracks);
  g_array_unref (survey->chapters);
  g_free (survey);
}

const Track *
survey_find (const Survey *survey, GstPad *pad)
{
  g_autofree char *stream_id = id_in_file (pad);

  for (guint i = 0; i < survey->tracks->len; i++)
    if (g_strcmp0 (((Track *) survey->tracks->pdata[i])->stream_id, stream_id) == 0)
      return survey->tracks->pdata[i];
  return NULL;
}
