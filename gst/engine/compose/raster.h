/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Fetches labels and icons from the cache, and adds them to the last pane as sprites. */
#pragma once

#include "compose/builder.h"

typedef struct {
  const GlassImage *image;
  int density;
  float width, height; /* Of the content, without its margin, in px. */
} GlassRaster;

/* `width` and `height` are about what it will take. Its image is NULL if it cannot be made. */
GlassRaster glass_raster_fetch (GlassPlanBuilder *builder, GlassContentRequest request, float ink,
                                float width, float height);
/* At its natural size where that fits, so that it does not depend on the glass's. */
GlassRaster glass_raster_fetch_label (GlassPlanBuilder *builder, GlassContentRequest request,
                                      float ink, float width, float height);

void glass_builder_add_sprite (GlassPlanBuilder *builder, const GlassImage *image, GlassRect rect,
                               float opacity);
/* Puts its centre at (x, y) of `rest`, and carries it to where `rest` is drawn. Its own edges lie
 * on whole pixels whenever the glass's do. */
void glass_raster_place (GlassPlanBuilder *builder, GlassRaster raster, GlassRect rest,
                         GlassRect drawn, float x, float y, float zoom, float opacity);
