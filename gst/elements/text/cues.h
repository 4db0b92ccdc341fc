/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A list of timed texts, and the edits that show them. Times are ns, and may be negative. */
#pragma once

#include "engine.h"

/* The end of a cue that lasts until the next one begins. */
#define GLASS_CUE_OPEN G_MAXINT64

/* By this long after a cue has ended, its glass is at rest. */
#define GLASS_CUE_MEMORY (3 * GST_SECOND / 2)

GArray *glass_cues_new (void);

/* `markup` is valid, and may be empty. */
void glass_cues_add (GArray *cues, GstClockTimeDiff start, GstClockTimeDiff end,
                     const char *markup);
/* Forgets the cues that no frame from `now` on can show. */
void glass_cues_prune (GArray *cues, GstClockTimeDiff now);
gboolean glass_cues_cover (const GArray *cues, GstClockTimeDiff time);

/* The scene's time is this much later than the cues', because gel does not look back past a scene's
 * 0. */
#define GLASS_CUE_SCENE_OFFSET (2000 * (GstClockTimeDiff) GST_SECOND)

/* A scene whose edits make glass0 show what the cues have done lately. */
GlassScene *glass_cues_to_scene (const GArray *cues, GstClockTimeDiff now, double presence);
/* One in which glass0 has simply been there, with its own label. */
GlassScene *glass_cues_plain_scene (double presence);
