/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/raster.h"

#include "content/ink.h"

/* All authored. The ink's colour is quantised, so that a change of appearance rasterises few
 * images. */
#define INK_STEPS 8
/* Larger content is sharp enough with one pixel to a px. */
#define MAX_DENSE_AREA_PX 40000
#define MAX_DENSE_SIDE_PX 2048
/* A shadow's cell is 1 pt, but small content has a shadow in proportion. */
#define MIN_HEIGHT_IN_CELLS 10

GlassRaster
glass_raster_fetch (GlassComposer *composer, GlassContentRequest request, float ink, float width,
                    float height)
{
  gboolean is_small =
      width * height <= MAX_DENSE_AREA_PX && MAX (width, height) <= MAX_DENSE_SIDE_PX;
  /* Glyphs can reach past the ends of their line. */
  float density = is_small ? 2 : fminf (1, GLASS_MAX_IMAGE_PX / (width + height));

  request.ink = roundf (ink * INK_STEPS) / INK_STEPS;
  request.shadow = roundf (request.ink * composer->shadow * INK_STEPS) / INK_STEPS;
  request.density = density;
  request.shadow_cell_px =
      MAX (lrintf (density * MIN (composer->frame->scale, height / MIN_HEIGHT_IN_CELLS)), 1);

  const GlassImage *image = glass_composer_fetch (composer, &request);
  int margin = GLASS_SHADOW_CELLS * request.shadow_cell_px;

  if (!image)
    return (GlassRaster){0};
  return (GlassRaster){image, density, (image->width - 2.0f * margin) / density,
                       (image->height - 2.0f * margin) / density};
}

GlassSprite
glass_raster_place (const GlassComposer *composer, GlassRaster raster, GlassRect rest,
                    GlassRect drawn, float x, float y, float zoom, float opacity)
{
  if (!raster.image)
    return (GlassSprite){0};

  float width = (float) raster.image->width / raster.density;
  float height = (float) raster.image->height / raster.density;
  float lead = raster.density > 1 ? 0.5f / raster.density : 0;
  float centre_x = roundf (x - raster.width / 2) + raster.width / 2 - lead;
  float centre_y = roundf (y - raster.height / 2) + raster.height / 2 - lead;

  return (GlassSprite){raster.image,
                       {drawn.x + centre_x * drawn.width / rest.width - width * zoom / 2,
                        drawn.y + centre_y * drawn.height / rest.height - height * zoom / 2,
                        width * zoom, height * zoom},
                       opacity,
                       composer->clips};
}
