/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Follows every shape from frame to frame, and keeps those that prove to be glass. Glass is often
 * clear only once it has formed; by then its earlier frames are in its track already. Nothing is
 * rendered, so our material need not be the capture's. */
#pragma once

#include "outline/track.h"

typedef struct Tracker Tracker;

Tracker *tracker_new (void);

/* Outside `changed`, the frame's pictures must be the same as those before. Outside `moved`
 * they differ so faintly that only glass which is known already is looked at again. */
void tracker_add (Tracker *tracker, const Frame *frame, Box changed, Box moved);

/* Frees the tracker, and returns an array of Track in the order in which they are first seen, and
 * then the largest first. */
GPtrArray *tracker_finish (Tracker *tracker);
