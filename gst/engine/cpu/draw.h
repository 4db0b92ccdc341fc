/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws a pane through its edge map, and then its sprites. */
#pragma once

#include "cpu/backdrop.h"
#include "cpu/blender.h"
#include "cpu/edgemap.h"
#include "cpu/stripcache.h"

typedef struct {
  const GlassKernels *kernels;
  GlassTaskRunner *runner;
  const GlassSurface *target;
  GlassRowBlender *blenders; /* One for each worker. */
  GlassStripCache *cache;    /* The pane's, or NULL. */
} GlassDrawContext;

/* `backdrop` must be set for the pane. */
void glass_draw_pane (const GlassDrawContext *context, const GlassPane *pane,
                      const GlassEdgeMap *edge_map, GlassBackdropImages *backdrop);
/* `box` is the sprite's, on the target. */
void glass_draw_sprite (const GlassDrawContext *context, const GlassSprite *sprite, GlassBox box);
