/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the demo changes in the stream as it goes by. */
#pragma once

#include <gst/gst.h>

#define TOUR_S 20

typedef struct {
  GstClockTime claimed, timestamp; /* Of the latest frame: as it came, and as it leaves. */
  int done_ms;                     /* Atomic. */
} TourClock;

/* H.264 has no odd sizes in 4:2:0, which is all that most players take. */
void probe_for_odd_size (GstElement *videocrop);

/* Phones write full-range H.264 and H.265 into containers that call it limited. With the
 * container's word withdrawn, the decoder takes the range from the video itself. */
void probe_for_full_range (GstElement *decoder);

/* Repeats the tour for as long as the video lasts. Frames leave with their own timestamps. */
void probe_for_tour_time (GstElement *glassfilter, TourClock *clock);
