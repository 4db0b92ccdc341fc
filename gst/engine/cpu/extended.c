/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/extended.h"

#define LEVEL_BITS 13
#define RANGE (GLASS_EXTENDED_MOST - GLASS_EXTENDED_LEAST)

GlassSurface
glass_extended_lay_out (const GlassSurface *video, int shift)
{
  GlassSurface extended = {video->width, video->height, video->grid, 3,
                           .decoding.luma = 1 << (LEVEL_BITS + 1)};

  for (int c = 0; c < 3; c++)
    extended.channels[c] = (GlassChannel){.packing = {sizeof (guint16), 0, LEVEL_BITS},
                                          .width = (video->width + shift) >> shift,
                                          .height = (video->height + shift) >> shift,
                                          .x_sub = shift,
                                          .y_sub = shift};
  return extended;
}

void
glass_extended_fill (GlassSurface *extended, GlassScratch *memory, GlassLevelImages *levels,
                     const GlassKernels *kernels, GlassTaskRunner *runner,
                     const GlassSurface *video, GlassBox box)
{
  int shift = extended->channels->x_sub;
  GlassLevel cells = {{shift}, {shift}, glass_channel_box (extended->channels, box)};
  GlassPlanes image = glass_planes_in (memory, cells.box);

  glass_level_images_read_boxes (levels, kernels, runner, &cells, video, &image);
  for (int c = 0; c < 3; c++) {
    extended->channels[c].stride = image.stride * (gssize) sizeof (guint16);
    extended->channels[c].data =
        (guint8 *) (image.planes[c] - ((gssize) cells.box.y0 * image.stride + cells.box.x0));
  }
}

void
glass_extended_rescale (GlassSurface *image)
{
  image->decoding.luma /= RANGE;
  for (int c = 0; c < 3; c++)
    image->decoding.offset[c] = -GLASS_EXTENDED_LEAST * GLASS_WHITE / RANGE;
}
