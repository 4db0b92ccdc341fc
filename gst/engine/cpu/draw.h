/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws a pane through its edge map, and then its sprites. */
#pragma once

#include "cpu/blender.h"
#include "cpu/edgemap.h"
#include "cpu/face.h"
#include "cpu/stripcache.h"

typedef struct {
  const GlassKernels *kernels;
  GlassTaskRunner *runner;
  const GlassSurface *target;
  GlassRowBlender *blenders; /* One for each worker. */
  GlassStripCache *cache;    /* The pane's, or NULL. */
} GlassDrawContext;

/* `maker` must be set up for the part of the face that the edge map reads.
 * `beneath` may be NULL. Otherwise it holds the target's levels within the edge map's box, and the
 * overlay is added to those. */
void glass_draw_pane (const GlassDrawContext *context, const GlassEdgeMap *edge_map,
                      GlassFaceMaker *maker, const GlassFacePlanes *beneath);
/* `box` is the sprite's, on the target. */
void glass_draw_sprite (const GlassDrawContext *context, const GlassSprite *sprite, GlassBox box);
