/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "text/track.h"

#include "text/debug.h"
#include "text/input.h"

/* All authored. How long the video waits for a text stream that is silent, before it stops waiting
 * for good. A demuxer's track is silent when the demuxer itself waits for the video. */
#define PATIENCE_US (3 * G_TIME_SPAN_SECOND)
#define DEMUXER_PATIENCE_US (G_TIME_SPAN_SECOND / 2)
/* How long after a cue another that overlaps it may take to arrive. */
#define OVERLAP_PATIENCE_US (G_TIME_SPAN_SECOND / 4)
/* With this many cues in hand, the text waits for the video. */
#define MAX_CUES 4096

#define NEVER G_MININT64

struct GlassTextTrack {
  GstPad *pad;

  /* The text thread's. */
  GstSegment segment;
  GlassCueSyntax syntax;
  GlassCues header;
  GByteArray *file; /* The stream so far, if it is one of bytes. */
  gboolean has_warned_of_length;

  GMutex lock;
  GCond changed;
  GlassCues cues;
  gboolean is_file; /* All of the cues are in hand, for any time. */
  GstClockTimeDiff first_start;
  gboolean has_warned_of_crowd, has_checked_end;
  GstClockTimeDiff position; /* No more cues begin before this. */
  GstClockTimeDiff shown;    /* The time of the last frame. */
  gint64 arrival_us;
  gboolean is_running, is_flushing, has_ended, video_is_flushing, video_has_ended,
      video_is_reversed;
  gboolean is_interleaved; /* The text is a demuxer's track. */
  gboolean knows_liveness, video_waits;

  /* What has happened since the video's last segment. A seek may travel upstream along the audio
   * and never pass this element, so a flushing one is recognised by its flush. */
  gboolean video_has_flushed, text_has_flushed, has_seek_without_flush;
  /* Once the text has had a seek of its own, its running time differs from the video's. */
  gboolean uses_stream_time;
};

static GstClockTimeDiff
time_locked (const GlassTextTrack *track, const GstSegment *segment, GstClockTime timestamp)
{
  guint64 time = timestamp;
  int sign = 1;

  if (segment->format == GST_FORMAT_TIME)
    sign = (track->uses_stream_time || track->is_file
                ? gst_segment_to_stream_time_full
                : gst_segment_to_running_time_full) (segment, GST_FORMAT_TIME, timestamp, &time);
  return sign * (GstClockTimeDiff) MIN (time, G_MAXINT64 / 4);
}

GstClockTimeDiff
glass_text_track_time (GlassTextTrack *track, const GstSegment *segment, GstClockTime timestamp)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&track->lock);

  return time_locked (track, segment, timestamp);
}

static void
advance_locked (GlassTextTrack *track, GstClockTimeDiff position)
{
  track->position = MAX (track->position, position);
  track->arrival_us = g_get_monotonic_time ();
  g_cond_broadcast (&track->changed);
}

/* Takes over a cue whose times are the stream's timestamps. With none, it is for now. */
static void
add_cue_locked (GlassTextTrack *track, GlassCue cue, gboolean has_time)
{
  gboolean has_end = cue.end != GLASS_CUE_OPEN;
  GstClockTime from = MAX (cue.start, 0),
               to = has_end ? (GstClockTime) cue.end : GST_CLOCK_TIME_NONE;

  if (!has_time) {
    cue.start = MAX (track->shown, 0);
    cue.end += has_end ? cue.start : 0;
  } else if (track->segment.format == GST_FORMAT_TIME &&
             !gst_segment_clip (&track->segment, GST_FORMAT_TIME, from, to, NULL,
                                has_end ? &to : NULL)) {
    glass_cue_clear (&cue);
    return;
  } else {
    GstClockTimeDiff first = time_locked (track, &track->segment, from);
    GstClockTimeDiff last = has_end ? time_locked (track, &track->segment, to) : GLASS_CUE_OPEN;

    cue.start = MIN (first, last); /* They are swapped in reverse playback. */
    cue.end = MAX (first, last);
  }
  cue.origin = cue.start;
  for (guint i = 0; !track->uses_stream_time && i < cue.words->len; i++)
    g_array_index (cue.words, GlassCueWord, i).start /= MAX (fabs (track->segment.rate), 1e-3);
  GST_DEBUG_OBJECT (track->pad, "Cue from %" GST_STIME_FORMAT " to %" GST_STIME_FORMAT "%s: %s",
                    GST_STIME_ARGS (cue.start), GST_STIME_ARGS (cue.end),
                    cue.end <= track->shown ? ", too late to be shown" : "", cue.text->str);
  advance_locked (track, cue.start);
  track->first_start = MIN (track->first_start, cue.start);
  /* A late cue starts now. One at time 0 is moved earlier, so it is fully formed on the first
   * frame. */
  if (track->shown != NEVER && !track->video_is_reversed)
    cue.start = MAX (cue.start, track->shown);
  else if (cue.start <= 0)
    cue.start -= GLASS_CUE_MEMORY;
  glass_cues_add (&track->cues, &cue);
}

static void
set_language_locked (GlassTextTrack *track, char *taken)
{
  if (taken) {
    g_free (track->cues.language);
    track->cues.language = taken;
  }
}

static GstFlowReturn
add_cues (GlassTextTrack *track, GlassCues *found, gboolean has_time)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&track->lock);
  gsize n_cues;

  while (track->is_running && !track->is_flushing && track->cues.array->len >= MAX_CUES) {
    if (track->video_has_ended)
      return GST_FLOW_EOS;
    g_cond_wait (&track->changed, &track->lock);
  }
  if (!track->is_running || track->is_flushing)
    return GST_FLOW_FLUSHING;

  g_autofree GlassCue *cues = g_array_steal (found->array, &n_cues);

  for (gsize i = 0; i < n_cues; i++)
    add_cue_locked (track, cues[i], has_time);
  set_language_locked (track, g_steal_pointer (&found->language));
  return GST_FLOW_OK;
}

static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *taken)
{
  GlassTextTrack *track = gst_pad_get_element_private (pad);
  g_autoptr (GstBuffer) buffer = taken;
  g_auto (GlassCues) found;

  glass_cues_init (&found);
  if (track->file) {
    guint before = track->file->len,
          size = MIN (gst_buffer_get_size (buffer), GLASS_MAX_SUBTITLE_BYTES + 1);

    g_byte_array_set_size (track->file, before + size);
    gst_buffer_extract (buffer, 0, track->file->data + before, size);
    return track->file->len > GLASS_MAX_SUBTITLE_BYTES ? GST_FLOW_EOS : GST_FLOW_OK;
  }
  if (!glass_text_read_buffer (pad, buffer, track->syntax, &track->header, &found) &&
      !track->has_warned_of_length) {
    GST_ELEMENT_WARNING (parent, STREAM, FORMAT,
                         ("The text at %" GST_TIME_FORMAT
                          " is longer than the limit of %d bytes, so it is not shown",
                          GST_TIME_ARGS (GST_BUFFER_PTS (buffer)), GLASS_MAX_LABEL_BYTES),
                         (NULL));
    track->has_warned_of_length = TRUE;
  }
  return add_cues (track, &found, GST_BUFFER_PTS_IS_VALID (buffer) || found.n_given > 0);
}

/* With the lock held, which it lets go of while it reads. */
static void
finish_file_locked (GlassTextTrack *track)
{
  g_autoptr (GByteArray) file = g_steal_pointer (&track->file);
  GlassCues cues;

  g_mutex_unlock (&track->lock);
  glass_cues_init (&cues);
  glass_text_read_file (track->pad, file, &cues);
  g_mutex_lock (&track->lock);
  glass_cues_clear (&track->cues);
  track->cues = cues;
  if (cues.array->len > 0)
    track->first_start = glass_cues_at (&cues, 0)->start;
  /* A cue at time 0 is moved earlier, so it is fully formed on the first frame. */
  for (guint i = 0; i < cues.array->len && glass_cues_at (&cues, i)->start <= 0; i++)
    glass_cues_at (&cues, i)->start -= GLASS_CUE_MEMORY;
}

static void
forget_text_locked (GlassTextTrack *track)
{
  g_array_set_size (track->cues.array, 0);
  track->position = NEVER;
  track->has_ended = track->is_flushing = track->knows_liveness = FALSE;
}

/* Forgets the cues that no frame from `now` on can show. */
static void
prune_locked (GlassTextTrack *track, GstClockTimeDiff now)
{
  GlassCues *cues = &track->cues;

  if (track->video_is_reversed || track->is_file)
    return;
  for (guint i = 0; i < cues->array->len && glass_cues_at (cues, i)->start < now;)
    if (glass_cues_at (cues, i)->end < now - GLASS_CUE_MEMORY)
      g_array_remove_index (cues->array, i);
    else
      i++;
}

static gboolean
has_cue_at (const GlassCues *cues, GstClockTimeDiff time)
{
  for (guint i = 0; i < cues->array->len && glass_cues_at (cues, i)->start <= time; i++)
    if (time < glass_cues_at (cues, i)->end)
      return TRUE;
  return FALSE;
}

static gboolean
has_raw_caps (GstPad *pad)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);

  return caps && gst_structure_has_name (gst_caps_get_structure (caps, 0), "text/x-raw");
}

static gboolean
text_event (GstPad *pad, GstObject *parent, GstEvent *taken)
{
  GlassTextTrack *track = gst_pad_get_element_private (pad);
  g_autoptr (GstEvent) event = taken;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&track->lock);
  GstClockTime timestamp, duration;
  GstStreamFlags flags;
  GstTagList *tags;
  GstCaps *caps;
  char *language = NULL;

  switch (GST_EVENT_TYPE (event)) {
  case GST_EVENT_STREAM_START:
    gst_event_parse_stream_flags (event, &flags);
    track->is_interleaved = (flags & GST_STREAM_FLAG_SPARSE) != 0;
    track->has_ended = FALSE;
    break;
  case GST_EVENT_CAPS:
    gst_event_parse_caps (event, &caps);
    g_mutex_unlock (&track->lock); /* It may post a warning. */
    track->syntax = glass_text_read_caps (pad, caps, &track->header);
    g_mutex_lock (&track->lock);
    break;
  case GST_EVENT_TAG:
    gst_event_parse_tag (event, &tags);
    gst_tag_list_get_string (tags, GST_TAG_LANGUAGE_CODE, &language);
    set_language_locked (track, language);
    break;
  case GST_EVENT_SEGMENT:
    gst_event_copy_segment (event, &track->segment);
    track->is_file = track->segment.format == GST_FORMAT_BYTES && !has_raw_caps (pad);
    g_clear_pointer (&track->file, g_byte_array_unref);
    track->file = track->is_file ? g_byte_array_new () : NULL;
    break;
  case GST_EVENT_GAP:
    gst_event_parse_gap (event, &timestamp, &duration);
    if (GST_CLOCK_TIME_IS_VALID (duration) && track->segment.rate > 0)
      timestamp += duration;
    advance_locked (track, time_locked (track, &track->segment, timestamp));
    break;
  case GST_EVENT_FLUSH_START:
    track->is_flushing = TRUE;
    break;
  case GST_EVENT_FLUSH_STOP:
    forget_text_locked (track);
    track->text_has_flushed = TRUE;
    break;
  case GST_EVENT_EOS:
  case GST_EVENT_STREAM_GROUP_DONE:
    if (track->file)
      finish_file_locked (track);
    track->has_ended = TRUE;
    break;
  default:
    break;
  }
  g_cond_broadcast (&track->changed);
  return TRUE;
}

/* Nothing of the text stream goes on downstream. */
static GstIterator *
no_links (GstPad *pad, GstObject *parent)
{
  return gst_iterator_new_single (GST_TYPE_PAD, NULL);
}

GlassTextTrack *
glass_text_track_new (GstPad *pad)
{
  GlassTextTrack *track = g_new (GlassTextTrack, 1);

  *track = (GlassTextTrack){pad};
  glass_cues_init (&track->cues);
  glass_cues_init (&track->header);
  g_mutex_init (&track->lock);
  g_cond_init (&track->changed);
  gst_pad_set_element_private (pad, track);
  gst_pad_set_chain_function (pad, chain);
  gst_pad_set_event_function (pad, text_event);
  gst_pad_set_iterate_internal_links_function (pad, no_links);
  return track;
}

void
glass_text_track_free (GlassTextTrack *track)
{
  glass_cues_clear (&track->cues);
  glass_cues_clear (&track->header);
  g_clear_pointer (&track->file, g_byte_array_unref);
  g_mutex_clear (&track->lock);
  g_cond_clear (&track->changed);
  g_free (track);
}

void
glass_text_track_set_running (GlassTextTrack *track, gboolean is_running)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&track->lock);

  forget_text_locked (track);
  track->is_running = is_running;
  track->shown = NEVER;
  track->video_has_flushed = track->text_has_flushed = track->has_seek_without_flush = FALSE;
  track->video_is_flushing = track->video_has_ended = track->uses_stream_time = FALSE;
  if (is_running) {
    gst_segment_init (&track->segment, GST_FORMAT_TIME);
    track->is_interleaved = track->has_warned_of_length = FALSE;
    track->is_file = track->has_warned_of_crowd = track->has_checked_end = FALSE;
    track->first_start = GLASS_CUE_OPEN;
    glass_cues_clear (&track->cues);
    glass_cues_init (&track->cues);
  }
  g_cond_broadcast (&track->changed);
}

/* Returns the seek that takes the text to the video's new segment, or NULL. It waits for that
 * segment, because a seek to a key frame lands before the time that it asks for. A separate file is
 * sent to its start, since the earlier cues say how far the glass has formed. */
static GstEvent *
follow_seek_locked (GlassTextTrack *track, const GstSegment *video)
{
  gboolean follows =
      video->format == GST_FORMAT_TIME && !track->is_file &&
      (track->video_has_flushed ? !track->text_has_flushed
                                : track->has_seek_without_flush && !track->is_interleaved);

  track->video_has_flushed = track->text_has_flushed = track->has_seek_without_flush = FALSE;
  if (!follows)
    return NULL;
  track->uses_stream_time = TRUE;
  track->shown = NEVER;
  return gst_event_new_seek (1, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, GST_SEEK_TYPE_SET,
                             track->is_interleaved ? video->time : 0, GST_SEEK_TYPE_NONE, -1);
}

void
glass_text_track_hear_video (GlassTextTrack *track, GstEvent *event)
{
  const GstSegment *segment;
  GstEvent *seek = NULL;
  GstSeekFlags flags;

  g_mutex_lock (&track->lock);
  switch (GST_EVENT_TYPE (event)) {
  case GST_EVENT_SEEK:
    gst_event_parse_seek (event, NULL, NULL, &flags, NULL, NULL, NULL, NULL);
    track->has_seek_without_flush =
        !(flags & (GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_INSTANT_RATE_CHANGE));
    break;
  case GST_EVENT_SEGMENT:
    gst_event_parse_segment (event, &segment);
    seek = follow_seek_locked (track, segment);
    track->video_is_reversed = track->uses_stream_time && segment->rate * segment->applied_rate < 0;
    track->video_has_ended = FALSE;
    break;
  case GST_EVENT_FLUSH_START:
    track->video_is_flushing = TRUE;
    break;
  case GST_EVENT_FLUSH_STOP:
    track->video_is_flushing = track->video_has_ended = FALSE;
    track->video_has_flushed = TRUE;
    track->shown = NEVER;
    break;
  case GST_EVENT_EOS:
    track->video_has_ended = TRUE;
    break;
  default:
    break;
  }
  g_cond_broadcast (&track->changed);
  g_mutex_unlock (&track->lock);
  if (!seek)
    return;
  if (!gst_pad_push_event (track->pad, seek))
    GST_INFO_OBJECT (track->pad, "The text cannot follow the video's seek");
  g_mutex_lock (&track->lock);
  track->text_has_flushed = FALSE;
  g_mutex_unlock (&track->lock);
}

static gboolean
is_live (GstPad *pad)
{
  g_autoptr (GstQuery) query = gst_query_new_latency ();
  gboolean live = FALSE;

  if (gst_pad_peer_query (pad, query))
    gst_query_parse_latency (query, &live, NULL, NULL);
  return live;
}

/* Returns FALSE if the text is silent for too long. */
static gboolean
wait_locked (GlassTextTrack *track, GstClockTimeDiff now)
{
  gint64 began_us = g_get_monotonic_time ();

  while (track->video_waits && track->is_running && !track->video_is_flushing &&
         !track->has_ended && track->position <= now) {
    /* A frame that has its cue need not wait for one that may never come. */
    gboolean is_covered = has_cue_at (&track->cues, now);
    gint64 until_us = is_covered
                          ? track->arrival_us + (track->is_interleaved ? 0 : OVERLAP_PATIENCE_US)
                          : MAX (began_us, track->arrival_us) +
                                (track->is_interleaved ? DEMUXER_PATIENCE_US : PATIENCE_US);

    if (track->is_file && !track->file) /* It has all come, and is being read. */
      until_us = g_get_monotonic_time () + PATIENCE_US;
    if (g_get_monotonic_time () >= until_us)
      return is_covered;
    prune_locked (track, now);
    g_cond_broadcast (&track->changed);
    g_cond_wait_until (&track->changed, &track->lock, until_us);
  }
  return TRUE;
}

GlassScene *
glass_text_track_scene (GlassTextTrack *track, GstPad *video_pad, GstClockTimeDiff now,
                        const GlassCaptionStyle *style)
{
  g_mutex_lock (&track->lock);
  if (!track->knows_liveness) {
    track->knows_liveness = TRUE;
    g_mutex_unlock (&track->lock);

    gboolean waits = !is_live (video_pad) && !is_live (track->pad);

    GST_INFO_OBJECT (track->pad, waits
                                     ? "The video waits for the text"
                                     : "A stream is live, so the video does not wait for the text");
    g_mutex_lock (&track->lock);
    track->video_waits = waits;
  }

  gboolean gives_up = !wait_locked (track, now), warns = gives_up && !track->is_interleaved;

  track->video_waits &= !gives_up;
  track->shown = now;
  prune_locked (track, now);

  gboolean was_crowded = track->has_warned_of_crowd;
  GlassScene *scene = glass_captions_at (&track->cues, now, style, &track->has_warned_of_crowd);

  g_cond_broadcast (&track->changed);
  g_mutex_unlock (&track->lock);
  if (gives_up)
    GST_INFO_OBJECT (track->pad, "The text is silent, so the video no longer waits for it");
  if (warns)
    GST_ELEMENT_WARNING (GST_PAD_PARENT (track->pad), STREAM, FAILED,
                         ("No text has come for %d s, so the video no longer waits for it",
                          (int) (PATIENCE_US / G_TIME_SPAN_SECOND)),
                         (NULL));
  if (track->has_warned_of_crowd && !was_crowded)
    GST_ELEMENT_WARNING (
        GST_PAD_PARENT (track->pad), STREAM, FORMAT,
        ("More than the limit of %d cues overlap at %.2f s, so only the latest are shown",
         GLASS_MAX_CUES_SHOWN, (double) now / GST_SECOND),
        (NULL));
  return scene;
}

void
glass_text_track_check_end (GlassTextTrack *track, GstClockTimeDiff end)
{
  g_mutex_lock (&track->lock);

  GstClockTimeDiff start = track->first_start;
  gboolean warns = !track->has_checked_end && start != GLASS_CUE_OPEN && start >= end;

  track->has_checked_end |= start != GLASS_CUE_OPEN;
  g_mutex_unlock (&track->lock);
  if (warns)
    GST_ELEMENT_WARNING (
        GST_PAD_PARENT (track->pad), STREAM, FORMAT,
        ("No subtitle is shown: the first begins at %.2f s, and the video ends at %.2f s",
         (double) start / GST_SECOND, (double) end / GST_SECOND),
        (NULL));
}
