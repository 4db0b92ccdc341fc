/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The time of each frame, with or without a timestamp. Zeroed, it is ready for a stream. */
#pragma once

#include "engine.h"

typedef enum {
  GLASS_TIME_ORIGIN_STREAM,
  GLASS_TIME_ORIGIN_FIRST_FRAME,
} GlassTimeOrigin;

typedef struct {
  /* Of the latest frame. */
  GstClockTime timestamp; /* The buffer's, or else the one that its stream time stands for. */
  GstClockTime stream_time;
  GstClockTime budget; /* How long it is shown, at the playback rate. */
  GstSegment segment;
  GstClockTime period; /* Of a frame, by the caps' rate or else a default. */

  gboolean follows;
  GstClockTime duration;
  /* Frames without a timestamp are counted from the last that had one, so that nothing drifts. */
  GstClockTime counted_from;
  guint64 n_counted;
  gboolean has_first;
  GstClockTime first_time; /* The stream time of the first frame since the start. */
} GlassFrameTimer;

/* Takes every event that comes downstream. */
void glass_frame_timer_hear (GlassFrameTimer *timer, GstEvent *event);
GlassFrameTime glass_frame_timer_tick (GlassFrameTimer *timer, GstBuffer *buffer,
                                       const GstVideoInfo *info, GlassTimeOrigin origin,
                                       GstClockTimeDiff offset);

/* Changes the request for a frame that has been timed, on the streaming thread. It may wait. */
typedef void (*GlassAmendFunc) (gpointer data, const GlassFrameTimer *timer,
                                GlassFrameRequest *request);
