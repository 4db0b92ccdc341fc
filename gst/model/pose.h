/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Where each glass is at one instant. Lengths are px of the frame as stored. */
#pragma once

#include "model/geometry.h"
#include "model/plan.h"
#include "model/settings.h"

/* One glass at one instant: what motion hands to the composer. */
typedef struct {
  const char *name;
  GlassSettings settings; /* Its strings are borrowed. */

  /* glass_pose_place () fills in the rest from the settings; gestures may then change it. */
  GlassRect rect;  /* At rest: before swell and strain. */
  float radius_px; /* In rows. May be over half the short side, which gives a capsule. */
  float swell;     /* Growth under a press, 0 to 1; a spring may overshoot. */
  /* Gel, as size / unstrained size - 1. It strains a tab bar's lens, and any other glass itself. */
  float strain_x, strain_y;
  GlassGlow glow;  /* A finger's light, on top of the even lift that `settings.press` gives. */
  float lens_x;    /* A tab bar's lens: its centre, */
  float lens_rise; /* and its growth from the indicator (0) to the raised lens (1). */
} GlassPose;

/* Gives a glass its role's usual size and place where it has none. `parent` is the placed glass
 * that it is inside, or NULL. */
void glass_pose_place (GlassPose *pose, const GlassPose *parent, const GlassFrameParams *frame);

/* The glass as it is drawn. */
GlassRect glass_pose_outline (const GlassPose *pose, const GlassFrameParams *frame);

/* A tab bar's lens as it is drawn; at rest, the indicator. */
GlassRect glass_pose_lens (const GlassPose *pose, const GlassFrameParams *frame);

/* A tab bar without labels still has places for its lens to rest. */
int glass_pose_count_tabs (const GlassPose *pose);

/* The indicator at rest on a tab. A fractional `tab` lies between two. */
GlassRect glass_pose_tab (const GlassPose *pose, const GlassFrameParams *frame, float tab);
