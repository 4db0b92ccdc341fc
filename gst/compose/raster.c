/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/raster.h"

/* Sizes and inks come in steps, so that an animation rasterises only a few of each. */
#define SIZE_STEPS_PER_OCTAVE 12
#define INK_STEPS 8
/* Larger content is sharp enough with one pixel to a px. */
#define LARGEST_DENSE_PX 2048
/* However large its glass, content takes no more memory than this allows. */
#define LARGEST_LABEL_AREA_PX 16e6f

int
glass_raster_size (float length_px, float anchor_px)
{
  float steps = floorf (log2f (MAX (length_px, 1) / anchor_px) * SIZE_STEPS_PER_OCTAVE);

  return CLAMP (lrintf (anchor_px * exp2f (steps / SIZE_STEPS_PER_OCTAVE)), 1, GLASS_MAX_IMAGE_PX);
}

GlassRaster
glass_raster_fetch (GlassPlanBuilder *builder, GlassContentRequest request, float ink, float width,
                    float height)
{
  request.scale = builder->frame->scale;
  request.ink = roundf (ink * INK_STEPS) / INK_STEPS;
  request.dense = MAX (width, 4 * height) <= LARGEST_DENSE_PX;

  const GlassImage *image = glass_builder_content (builder, &request);
  int margin = glass_content_margin (&request), density = glass_content_density (&request);

  if (!image)
    return (GlassRaster){0};
  return (GlassRaster){image, density, (image->width - 2.0f * margin) / density,
                       (image->height - 2.0f * margin) / density};
}

GlassRaster
glass_raster_fetch_label (GlassPlanBuilder *builder, GlassContentRequest request, float ink,
                          float width, float height)
{
  request.kind = GLASS_CONTENT_LABEL_SIZE;
  request.scale = builder->frame->scale;

  const GlassRect *size = glass_builder_content (builder, &request);

  request.kind = GLASS_CONTENT_LABEL;
  if (!size)
    return (GlassRaster){0};
  width = MIN (width, GLASS_MAX_IMAGE_PX);
  height = MIN (MIN (height, GLASS_MAX_IMAGE_PX),
                LARGEST_LABEL_AREA_PX / MAX (MIN (size->width, width), 1));
  if (size->width <= width && size->height <= height)
    return glass_raster_fetch (builder, request, ink, size->width, size->height);
  request.width = glass_raster_size (width, 1);
  request.height = glass_raster_size (height, 1);
  return glass_raster_fetch (builder, request, ink, request.width, request.height);
}

void
glass_builder_add_sprite (GlassPlanBuilder *builder, const GlassImage *image, GlassRect rect,
                          float opacity)
{
  g_array_append_vals (builder->plan->sprites, &(GlassSprite){image, rect, opacity}, 1);
  glass_builder_last_pane (builder)->n_sprites++;
}

void
glass_raster_place (GlassPlanBuilder *builder, GlassRaster raster, GlassRect rest, GlassRect drawn,
                    float x, float y, float zoom, float opacity)
{
  if (!raster.image)
    return;

  float width = (float) raster.image->width / raster.density;
  float height = (float) raster.image->height / raster.density;
  float lead = raster.density > 1 ? 0.5f / raster.density : 0;
  float centre_x = roundf (x - raster.width / 2) + raster.width / 2 - lead;
  float centre_y = roundf (y - raster.height / 2) + raster.height / 2 - lead;

  glass_builder_add_sprite (
      builder, raster.image,
      (GlassRect){drawn.x + centre_x * drawn.width / rest.width - width * zoom / 2,
                  drawn.y + centre_y * drawn.height / rest.height - height * zoom / 2, width * zoom,
                  height * zoom},
      opacity);
}
