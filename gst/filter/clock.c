#include "filter/clock.h"

/* Where neither the caps nor the buffers say how long a frame lasts. */
#define USUAL_DURATION (GST_SECOND / 30)

void
glass_clock_hear (GlassClock *clock, GstEvent *event)
{
  const GstSegment *segment;
  GstCaps *caps;

  switch (GST_EVENT_TYPE (event)) {
  case GST_EVENT_CAPS:
    gst_event_parse_caps (event, &caps);
    if (!gst_structure_get_fraction (gst_caps_get_structure (caps, 0), "framerate", &clock->fps_n,
                                     &clock->fps_d))
      clock->fps_n = 0;
    clock->counted_from = clock->stream_time;
    clock->n_counted = 0;
    break;
  case GST_EVENT_SEGMENT:
    gst_event_parse_segment (event, &segment);
    clock->follows &= gst_segment_is_equal (segment, &clock->segment);
    clock->segment = *segment;
    break;
  case GST_EVENT_FLUSH_STOP:
    clock->follows = FALSE;
    break;
  default:
    break;
  }
}

static GstClockTime
stream_time_of (GlassClock *clock, GstClockTime timestamp)
{
  gboolean is_timed = clock->segment.format == GST_FORMAT_TIME;
  GstClockTime time = timestamp;

  if (!GST_CLOCK_TIME_IS_VALID (timestamp) && clock->follows) {
    if (clock->fps_n <= 0)
      return clock->stream_time + clock->duration;
    return clock->counted_from +
           gst_util_uint64_scale (++clock->n_counted, clock->fps_d * GST_SECOND, clock->fps_n);
  }

  if (!GST_CLOCK_TIME_IS_VALID (timestamp))
    time = is_timed && GST_CLOCK_TIME_IS_VALID (clock->segment.time) ? clock->segment.time : 0;
  else if (is_timed && gst_segment_to_stream_time_full (&clock->segment, GST_FORMAT_TIME, timestamp,
                                                        &time) <= 0)
    time = 0;
  clock->counted_from = time;
  clock->n_counted = 0;
  return time;
}

GlassFrameTime
glass_clock_tick (GlassClock *clock, GstBuffer *buffer)
{
  GstClockTime time = stream_time_of (clock, GST_BUFFER_PTS (buffer));
  double rate = fabs (clock->segment.rate), applied_rate = fabs (clock->segment.applied_rate);
  double step = fabs ((double) time - (double) clock->stream_time);

  if (rate * applied_rate == 0)
    rate = applied_rate = 1;
  if (GST_BUFFER_DURATION_IS_VALID (buffer) && GST_BUFFER_DURATION (buffer) > 0)
    clock->duration = GST_BUFFER_DURATION (buffer);
  else if (clock->fps_n > 0)
    clock->duration = gst_util_uint64_scale (GST_SECOND, clock->fps_d, clock->fps_n);
  else
    clock->duration = USUAL_DURATION;
  clock->budget = glass_clock_time ((double) clock->duration / GST_SECOND / rate);

  /* The live clock keeps the viewer's time, and goes on where stream time stands or leaps. */
  GlassFrameTime frame = {
      .stream_s = (double) time / GST_SECOND,
      .elapsed_s =
          (clock->follows && step > 0 ? step / (rate * applied_rate) : clock->budget) / GST_SECOND,
      .follows = clock->follows,
  };

  clock->stream_time = time;
  clock->follows = TRUE;
  return frame;
}
