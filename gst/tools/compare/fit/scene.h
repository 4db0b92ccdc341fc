/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Writes what was fitted as a scene file. */
#pragma once

#include "fit/motion.h"

typedef struct {
  int width, height;           /* Of the backdrop, in whose px the scene is written. */
  double stretch_x, stretch_y; /* From the px in which it was fitted. */
  double scale;
  double first_s; /* Glass that is there from this time is there from the start. */
} SceneFrame;

/* The records, from an array of Track. */
char *scene_write (const GPtrArray *tracks, const SceneFrame *frame);

/* The glass as it is first seen, in the backdrop's px; or where it comes to rest, if it appears
 * in motion. */
Glass scene_seen_glass (const Track *track, const SceneFrame *frame);
char *scene_glass_name (guint index);
