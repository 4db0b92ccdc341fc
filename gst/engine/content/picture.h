/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A decoded image file, ready to be drawn at any size. It never changes, so threads may share it.
 */
#pragma once

#include "model/plan.h"

typedef struct GlassPicture GlassPicture;

typedef struct {
  int width, height; /* Upright. An SVG's give only its proportions. */
  gboolean is_scalable;
  const char *warning; /* What is wrong with it, or NULL. Static. */
} GlassPictureInfo;

/* It keeps only the detail that an image of `max_pixels` needs. */
GlassPicture *glass_picture_new (GBytes *bytes, int max_pixels, GlassPictureInfo *info,
                                 GError **error);
void glass_picture_free (GlassPicture *picture);

/* The size must have the picture's proportions. The cost goes by this size, not by the file's. */
GlassImage *glass_picture_draw (const GlassPicture *picture, int width, int height);

/* As glass_asset_draw_covering (). */
GlassImage *glass_picture_draw_covering (const GlassPicture *picture, int width, int height,
                                         float pixel_aspect);
