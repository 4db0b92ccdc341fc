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

GlassPicture *glass_picture_new (GBytes *bytes, GlassPictureInfo *info, GError **error);
void glass_picture_free (GlassPicture *picture);

/* Frees the detail that a size of `n_pixels` does not need. Call it before the picture is shared.
 */
void glass_picture_shrink (GlassPicture *picture, int n_pixels);

/* The size must have the picture's proportions. The cost goes by this size, not by the file's. */
GlassImage *glass_picture_draw (const GlassPicture *picture, int width, int height);

/* As glass_asset_draw_covering (). */
GlassImage *glass_picture_draw_covering (const GlassPicture *picture, int width, int height,
                                         float pixel_aspect);
