/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "text/track.h"

#include "text/cues.h"
#include "text/debug.h"
#include "text/markup.h"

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
  gboolean is_markup, has_warned_of_length;

  GMutex lock;
  GCond changed;
  GArray *cues;
  GstClockTimeDiff position; /* No more cues begin before this. */
  GstClockTimeDiff shown;    /* The time of the last frame. */
  gint64 arrival_us;
  gboolean is_running, is_flushing, has_ended, video_is_flushing, video_has_ended,
      video_is_reversed;
  gboolean is_interleaved; /* The text is a demuxer's track. */
  gboolean knows_liveness, video_waits;

  /* Since the video's last segment. A seek may reach the source by way of the sound, so it is known
   * by its flush where it has one. */
  gboolean video_has_flushed, text_has_flushed, has_seek_without_flush;
  /* After a seek that the text was sent apart from the video, their running times differ. */
  gboolean uses_stream_time;
};

static GstClockTimeDiff
time_locked (const GlassTextTrack *track, const GstSegment *segment, GstClockTime timestamp)
{
  guint64 time = timestamp;
  int sign = 1;

  if (segment->format == GST_FORMAT_TIME)
    sign = (track->uses_stream_time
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

static void
add_cue_locked (GlassTextTrack *track, GstBuffer *buffer, const char *markup)
{
  GstClockTime from = GST_BUFFER_PTS (buffer), duration = GST_BUFFER_DURATION (buffer);
  gboolean has_end = GST_CLOCK_TIME_IS_VALID (duration) && duration > 0;
  GstClockTimeDiff start = MAX (track->shown, 0);
  GstClockTimeDiff end =
      has_end ? start + (GstClockTimeDiff) MIN (duration, G_MAXINT64 / 4) : GLASS_CUE_OPEN;

  if (GST_CLOCK_TIME_IS_VALID (from)) {
    GstClockTime to = has_end ? from + duration : GST_CLOCK_TIME_NONE;

    if (track->segment.format == GST_FORMAT_TIME &&
        !gst_segment_clip (&track->segment, GST_FORMAT_TIME, from, to, NULL, has_end ? &to : NULL))
      return;

    GstClockTimeDiff first = time_locked (track, &track->segment, from);
    GstClockTimeDiff last = has_end ? time_locked (track, &track->segment, to) : GLASS_CUE_OPEN;

    start = MIN (first, last); /* They are swapped in reverse playback. */
    end = MAX (first, last);
  }
  GST_DEBUG_OBJECT (track->pad, "Cue from %" GST_STIME_FORMAT " to %" GST_STIME_FORMAT "%s: %s",
                    GST_STIME_ARGS (start), GST_STIME_ARGS (end),
                    end <= track->shown ? ", too late to be shown" : "", markup);
  advance_locked (track, start);
  /* One that is late forms now. One that the stream begins with is there from the first frame. */
  if (track->shown != NEVER && !track->video_is_reversed)
    start = MAX (start, track->shown);
  else if (start <= 0)
    start -= GLASS_CUE_MEMORY;
  if (start < end)
    glass_cues_add (track->cues, start, end, markup);
}

static char *
read_markup (GlassTextTrack *track, GstBuffer *buffer)
{
  char text[GLASS_MAX_LABEL_BYTES + 1];
  gsize size = gst_buffer_extract (buffer, 0, text, sizeof text);
  char *markup = glass_markup_from_payload (text, size, track->is_markup);

  if (strnlen (text, size) <= GLASS_MAX_LABEL_BYTES && strlen (markup) <= GLASS_MAX_LABEL_BYTES)
    return markup;
  if (!track->has_warned_of_length)
    GST_ELEMENT_WARNING (GST_PAD_PARENT (track->pad), STREAM, FORMAT,
                         ("The text at %" GST_TIME_FORMAT
                          " is longer than the limit of %d bytes, so it is not shown",
                          GST_TIME_ARGS (GST_BUFFER_PTS (buffer)), GLASS_MAX_LABEL_BYTES),
                         (NULL));
  track->has_warned_of_length = TRUE;
  *markup = '\0';
  return markup;
}

static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *taken)
{
  GlassTextTrack *track = gst_pad_get_element_private (pad);
  g_autoptr (GstBuffer) buffer = taken;
  g_autofree char *markup = read_markup (track, buffer);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&track->lock);

  while (track->is_running && !track->is_flushing && track->cues->len >= MAX_CUES) {
    if (track->video_has_ended)
      return GST_FLOW_EOS;
    g_cond_wait (&track->changed, &track->lock);
  }
  if (!track->is_running || track->is_flushing)
    return GST_FLOW_FLUSHING;
  add_cue_locked (track, buffer, markup);
  return GST_FLOW_OK;
}

static void
forget_text_locked (GlassTextTrack *track)
{
  g_array_set_size (track->cues, 0);
  track->position = NEVER;
  track->has_ended = track->is_flushing = track->knows_liveness = FALSE;
}

static gboolean
text_event (GstPad *pad, GstObject *parent, GstEvent *taken)
{
  GlassTextTrack *track = gst_pad_get_element_private (pad);
  g_autoptr (GstEvent) event = taken;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&track->lock);
  GstClockTime timestamp, duration;
  GstStreamFlags flags;
  GstCaps *caps;

  switch (GST_EVENT_TYPE (event)) {
  case GST_EVENT_STREAM_START:
    gst_event_parse_stream_flags (event, &flags);
    track->is_interleaved = (flags & GST_STREAM_FLAG_SPARSE) != 0;
    track->has_ended = FALSE;
    break;
  case GST_EVENT_CAPS:
    gst_event_parse_caps (event, &caps);
    track->is_markup =
        g_strcmp0 (gst_structure_get_string (gst_caps_get_structure (caps, 0), "format"),
                   "pango-markup") == 0;
    break;
  case GST_EVENT_SEGMENT:
    gst_event_copy_segment (event, &track->segment);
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

  *track = (GlassTextTrack){pad, .cues = glass_cues_new ()};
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
  g_array_unref (track->cues);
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
  }
  g_cond_broadcast (&track->changed);
}

/* The text is sent after the video only now, because a seek to a key frame lands before the time
 * that it asks for. A subtitle file is read from its start in any case, and the cues before that
 * time say how far the glass has formed. Returns the seek, or NULL. */
static GstEvent *
follow_seek_locked (GlassTextTrack *track, const GstSegment *video)
{
  gboolean follows =
      video->format == GST_FORMAT_TIME &&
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
    gboolean is_covered = glass_cues_cover (track->cues, now);
    gint64 until_us = is_covered
                          ? track->arrival_us + (track->is_interleaved ? 0 : OVERLAP_PATIENCE_US)
                          : MAX (began_us, track->arrival_us) +
                                (track->is_interleaved ? DEMUXER_PATIENCE_US : PATIENCE_US);

    if (g_get_monotonic_time () >= until_us)
      return is_covered;
    if (!track->video_is_reversed)
      glass_cues_prune (track->cues, now);
    g_cond_broadcast (&track->changed);
    g_cond_wait_until (&track->changed, &track->lock, until_us);
  }
  return TRUE;
}

GlassScene *
glass_text_track_scene (GlassTextTrack *track, GstPad *video_pad, GstClockTimeDiff now,
                        double presence)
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
  if (!track->video_is_reversed)
    glass_cues_prune (track->cues, now);

  GlassScene *scene = glass_cues_to_scene (track->cues, now, presence);

  g_cond_broadcast (&track->changed);
  g_mutex_unlock (&track->lock);
  if (gives_up)
    GST_INFO_OBJECT (track->pad, "The text is silent, so the video no longer waits for it");
  if (warns)
    GST_ELEMENT_WARNING (GST_PAD_PARENT (track->pad), STREAM, FAILED,
                         ("No text has come for %d s, so the video no longer waits for it",
                          (int) (PATIENCE_US / G_TIME_SPAN_SECOND)),
                         (NULL));
  return scene;
}
