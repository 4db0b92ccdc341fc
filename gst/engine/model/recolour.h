/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A plan's colours are sRGB. This makes the plan to draw in its place on video that is HDR or has a
 * wide gamut. */
#pragma once

#include "model/colourspace.h"
#include "model/plan.h"

/* Zero-initialise it. It keeps each converted image for as long as the plans use it. */
typedef struct {
  GstVideoColorimetry colorimetry;
  GlassColourSpace space;
  GlassPlan plan;
  GHashTable *images, *old_images;
} GlassRecolourer;

void glass_recolourer_clear (GlassRecolourer *recolourer);

/* The result lasts until the next call. For ordinary SDR video it is `plan` itself. */
const GlassPlan *glass_recolour (GlassRecolourer *recolourer, const GlassPlan *plan,
                                 const GstVideoColorimetry *colorimetry);
