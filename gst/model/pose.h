/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One glass at one instant. Lengths are px of the frame as stored. */
#pragma once

#include "model/geometry.h"
#include "model/plan.h"
#include "model/settings.h"

typedef struct {
  const char *name;
  GlassSettings settings; /* Its texts and images are borrowed. */

  /* glass_pose_place () fills in the rest from the settings; gestures may then change it. */
  GlassRect rect;           /* At rest: before swell and strain. */
  float radius_px;          /* In rows. May be over half the short side, which gives a capsule. */
  float swell;              /* Growth under a press, 0 to 1; a spring may overshoot. */
  float strain_x, strain_y; /* Gel, as size / unstrained size - 1. */
  GlassGlow glow; /* A finger's light, on top of the even lift that `settings.press` gives. */
  float knob_x;   /* The centre of the part that travels, if there is one. */
} GlassPose;

/* Gives a glass its role's default size and place where it has none. `parent` is the placed glass
 * that it is inside, or NULL. */
void glass_pose_place (GlassPose *pose, const GlassPose *parent, const GlassFrameParams *frame);
