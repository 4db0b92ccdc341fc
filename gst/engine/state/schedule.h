/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Commands, which are carried out at once or wait here for their time. The caller locks. */
#pragma once

#include "state/store.h"

typedef struct {
  GArray *waiting;
  GlassSceneTouch fingers[GLASS_MAX_FINGERS]; /* The last touch that each has been given. */
} GlassSchedule;

void glass_schedule_init (GlassSchedule *schedule);
void glass_schedule_clear (GlassSchedule *schedule);

/* All of the commands, or none if one is wrong. `origin` is for the error. */
gboolean glass_schedule_add (GlassSchedule *schedule, GlassStore *store, GlassScene *commands,
                             const char *origin, GError **error);

/* Before each frame: carries out the edits that are due by `live_s`, and appends the
 * GlassSceneTouches that are. Returns whether there were any. `wait_s` gets the time until the
 * next, or INFINITY. */
gboolean glass_schedule_run (GlassSchedule *schedule, GlassStore *store, double live_s,
                             GArray *touches, double *wait_s);
