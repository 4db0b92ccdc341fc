/* Paints a pane through its stencil, and the sprites that ride on it. */
#pragma once

#include "cpu/brush.h"
#include "cpu/face.h"
#include "cpu/stencil.h"

typedef struct {
  const GlassKernels *kernels;
  GlassCrew *crew;
  const GlassSurface *target;
  GlassBrush *brushes; /* One for each worker. */
} GlassEasel;

/* The maker is set for what the stencil shows.
 * `beneath` may be NULL. Otherwise it holds the target's levels within the stencil's box, and the
 * paint is added to those. */
void glass_easel_draw_pane (const GlassEasel *easel, const GlassStencil *stencil,
                            GlassFaceMaker *maker, const GlassFacePlanes *beneath);
/* `box` is the sprite's, on the target. */
void glass_easel_draw_sprite (const GlassEasel *easel, const GlassSprite *sprite, GlassBox box);
