/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/timer.h"

/* Where neither the caps nor the buffers say how long a frame lasts. */
#define DEFAULT_DURATION (GST_SECOND / 30)

void
glass_frame_timer_hear (GlassFrameTimer *timer, GstEvent *event)
{
  const GstSegment *segment;

  switch (GST_EVENT_TYPE (event)) {
  case GST_EVENT_CAPS:
    timer->counted_from = timer->stream_time;
    timer->n_counted = 0;
    break;
  case GST_EVENT_SEGMENT:
    gst_event_parse_segment (event, &segment);
    timer->follows &= gst_segment_is_equal (segment, &timer->segment);
    timer->segment = *segment;
    break;
  case GST_EVENT_FLUSH_STOP:
    timer->follows = FALSE;
    break;
  default:
    break;
  }
}

static GstClockTime
stream_time_of (GlassFrameTimer *timer, GstClockTime timestamp, const GstVideoInfo *info)
{
  gboolean is_timed = timer->segment.format == GST_FORMAT_TIME;
  GstClockTime time = timestamp;

  if (!GST_CLOCK_TIME_IS_VALID (timestamp) && timer->follows) {
    if (info->fps_n <= 0)
      return timer->stream_time + timer->duration;
    return timer->counted_from +
           gst_util_uint64_scale (++timer->n_counted, info->fps_d * GST_SECOND, info->fps_n);
  }

  if (!GST_CLOCK_TIME_IS_VALID (timestamp))
    time = is_timed && GST_CLOCK_TIME_IS_VALID (timer->segment.time) ? timer->segment.time : 0;
  else if (is_timed && gst_segment_to_stream_time_full (&timer->segment, GST_FORMAT_TIME, timestamp,
                                                        &time) <= 0)
    time = 0;
  timer->counted_from = time;
  timer->n_counted = 0;
  return time;
}

GlassFrameTime
glass_frame_timer_tick (GlassFrameTimer *timer, GstBuffer *buffer, const GstVideoInfo *info,
                        GlassTimeOrigin origin, GstClockTimeDiff offset)
{
  GstClockTime time = stream_time_of (timer, GST_BUFFER_PTS (buffer), info);
  double rate = fabs (timer->segment.rate), applied_rate = fabs (timer->segment.applied_rate);
  double step = fabs ((double) time - (double) timer->stream_time);

  timer->timestamp = GST_BUFFER_PTS (buffer);
  if (!GST_CLOCK_TIME_IS_VALID (timer->timestamp) &&
      (timer->segment.format != GST_FORMAT_TIME ||
       gst_segment_position_from_stream_time_full (&timer->segment, GST_FORMAT_TIME, time,
                                                   &timer->timestamp) <= 0))
    timer->timestamp = time;
  timer->period = info->fps_n > 0 ? gst_util_uint64_scale (GST_SECOND, info->fps_d, info->fps_n)
                                  : DEFAULT_DURATION;
  if (rate * applied_rate == 0)
    rate = applied_rate = 1;
  if (GST_BUFFER_DURATION_IS_VALID (buffer) && GST_BUFFER_DURATION (buffer) > 0)
    timer->duration = GST_BUFFER_DURATION (buffer);
  else
    timer->duration = timer->period;
  timer->budget = glass_clock_time ((double) timer->duration / GST_SECOND / rate);

  if (!timer->has_first)
    timer->first_time = time;
  timer->has_first = TRUE;

  GstClockTime zero = origin == GLASS_TIME_ORIGIN_FIRST_FRAME ? timer->first_time : 0;

  /* The live clock keeps the viewer's time, and goes on where stream time stands or leaps. */
  GlassFrameTime frame = {
      .stream_s = (double) time / GST_SECOND,
      .scene_s = ((double) GST_CLOCK_DIFF (zero, time) + (double) offset) / GST_SECOND,
      .elapsed_s =
          (timer->follows && step > 0 ? step / (rate * applied_rate) : timer->budget) / GST_SECOND,
      .follows = timer->follows,
  };

  timer->stream_time = time;
  timer->follows = TRUE;
  return frame;
}
