/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A plan's colours are sRGB. This makes the plans to draw in its place on video that is HDR or has
 * a wide gamut, so that the drawing itself is the same for all video. */
#pragma once

#include "model/colourspace.h"
#include "model/plan.h"

typedef enum {
  /* For SDR video, or the base band of HDR: images and tints keep their own colours there. */
  GLASS_RECOLOUR_PICTURE,
  /* For the other two bands: the glass passes some of the light behind it, and adds none. */
  GLASS_RECOLOUR_EXCESS,
  /* Drawn on white, it leaves the fraction of each pixel that the plan does not cover or darken. */
  GLASS_RECOLOUR_KEEP,
  GLASS_N_RECOLOURINGS
} GlassRecolouring;

/* Zero-initialise it. It keeps each converted image for as long as the plans use it. */
typedef struct {
  GstVideoColorimetry colorimetry;
  GlassColourSpace space;
  struct GlassRecoloured {
    GlassPlan plan;
    GHashTable *images, *old_images;
  } results[GLASS_N_RECOLOURINGS];
} GlassRecolourer;

void glass_recolourer_clear (GlassRecolourer *recolourer);

/* The result lasts until the next call with the same `recolouring`. For ordinary SDR video it is
 * `plan` itself. */
const GlassPlan *glass_recolour (GlassRecolourer *recolourer, const GlassPlan *plan,
                                 const GstVideoColorimetry *colorimetry,
                                 GlassRecolouring recolouring);
