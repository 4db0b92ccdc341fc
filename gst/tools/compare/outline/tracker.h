/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Follows every shape from frame to frame, and keeps those that prove to be glass. Glass is often
 * clear only once it has formed; by then its earlier frames are in its track already. Nothing is
 * rendered, so our material need not be the capture's. */
#pragma once

#include "outline/track.h"

typedef struct {
  GArray *live, *glasses; /* Track */
  double first_s;
} Tracker;

Tracker tracker_new (void);

/* Outside `moved`, the frame's thumbnail must be as it was. */
void tracker_add (Tracker *tracker, const Frame *frame, Box moved);

/* Clears the tracker. Returns an array of Track, the largest first, since others lie on it. */
GArray *tracker_finish (Tracker *tracker);
