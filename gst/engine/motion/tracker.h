/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Follows a detector's regions from frame to frame, and says what has to be covered. People hide
 * faces with this, so whatever is in doubt is settled by covering more. */
#pragma once

#include "model/bounds.h"
#include "model/geometry.h"

/* Lengths are px of the frame as stored. */
typedef struct {
  GQuark type;
  int id; /* The detector's. Many give 0, or a new one on each frame, so it is only a hint. */
  GlassRect rect;
} GlassRegion;

/* Those of one frame. */
typedef struct {
  const GlassRegion *regions;
  guint n_regions;
  GlassRect picture; /* Where the video is in the frame: all of it, unless it has a letterbox. */
} GlassRegions;

typedef struct {
  float scale;        /* 1, falling to 0 once it has been held for long enough. 0 is a free slot. */
  GlassRect cover;    /* It holds the region, and where that has lately been or may be now. */
  GlassRegion region; /* As it was last seen, */
  float unseen_s;     /* this long ago. */
  float speed_x, speed_y;
  gboolean has_leapt; /* It was far from where it was expected, so its speed is a guess. */
} GlassTracked;

/* Zeroed, it knows of no region. A region keeps its slot for as long as it is followed. */
typedef struct {
  GlassRect picture;
  gboolean has_found; /* Any region, ever. */
  GQuark last_type;   /* Of any region, followed or not. */
  GlassTracked slots[GLASS_MAX_REGIONS];
} GlassTracker;

/* Takes a frame's regions of one type, or of all for "*". `elapsed_s` is the stream time since the
 * frame before: 0 for the same frame again, and INFINITY if this one has nothing to do with it. */
void glass_tracker_step (GlassTracker *tracker, const GlassRegions *regions, const char *type,
                         double elapsed_s);
