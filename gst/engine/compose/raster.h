/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Fetches labels and icons from the cache, and places them as sprites. */
#pragma once

#include "compose/private.h"

typedef struct {
  const GlassImage *image;
  float density;
  float width, height; /* Of the content, without its margin, in px. */
} GlassRaster;

/* `width` and `height` estimate its size, to choose a density. Its image is NULL on failure. */
GlassRaster glass_raster_fetch (GlassComposer *composer, GlassContentRequest request, float ink,
                                float width, float height);

/* Centres it at (x, y) within `rest`, and maps that onto `drawn`. Its edges lie on whole pixels
 * whenever the glass's do. */
GlassSprite glass_raster_place (const GlassComposer *composer, GlassRaster raster, GlassRect rest,
                                GlassRect drawn, float x, float y, float zoom, float opacity);
