/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compare/compareview.h"

#include <stdlib.h>
#include <string.h>

static guint8 *
pixel_at (const GlassRaster *raster, int x, int y)
{
  return raster->pixels + (gsize) y * raster->stride + 4 * x;
}

static inline guint8
to_level (float value)
{
  return CLAMP (value + 0.5f, 0, 255);
}

void
glass_raster_from_ayuv (GlassRaster *raster, const GstVideoColorimetry *colorimetry)
{
  int offsets[GST_VIDEO_MAX_COMPONENTS], spans[GST_VIDEO_MAX_COMPONENTS];
  double kr, kb;

  if (!gst_video_color_matrix_get_Kr_Kb (colorimetry->matrix, &kr, &kb))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT709, &kr, &kb);
  gst_video_color_range_offsets (colorimetry->range,
                                 gst_video_format_get_info (GST_VIDEO_FORMAT_AYUV), offsets, spans);

  float to_luma = 255.0 / spans[0], to_blue = 510 * (1 - kb) / spans[1];
  float to_red = 510 * (1 - kr) / spans[2];
  float red_in_green = kr / (1 - kr - kb), blue_in_green = kb / (1 - kr - kb);

  for (int y = 0; y < raster->height; y++)
    for (guint8 *p = pixel_at (raster, 0, y), *end = p + 4 * raster->width; p < end; p += 4) {
      float luma = (p[1] - offsets[0]) * to_luma;
      float blue = (p[2] - offsets[1]) * to_blue, red = (p[3] - offsets[2]) * to_red;

      p[0] = to_level (luma + blue);
      p[1] = to_level (luma - red * red_in_green - blue * blue_in_green);
      p[2] = to_level (luma + red);
      p[3] = 255;
    }
}

static void
copy_columns (const GlassRaster *from, int x0, int x1, GlassRaster *to, int to_x)
{
  for (int y = 0; y < from->height; y++)
    memcpy (pixel_at (to, to_x, y), pixel_at (from, x0, y), 4 * (gsize) (x1 - x0));
}

static void
draw_difference (double gain, const GlassRaster *capture, const GlassRaster *render,
                 GlassRaster *out)
{
  guint8 amplified[256];

  for (int i = 0; i < 256; i++)
    amplified[i] = to_level (i * gain);
  for (int y = 0; y < out->height; y++) {
    const guint8 *a = pixel_at (capture, 0, y), *b = pixel_at (render, 0, y);
    guint8 *row = pixel_at (out, 0, y);

    for (int i = 0; i < 4 * out->width; i++)
      row[i] = i % 4 == 3 ? 255 : amplified[abs (a[i] - b[i])];
  }
}

void
glass_view_draw (const GlassView *view, GstClockTime time, const GlassRaster *capture,
                 const GlassRaster *render, GlassRaster *out)
{
  int width = capture->width, split = lround (view->wipe_position * width);

  switch (view->mode) {
  case GLASS_VIEW_SIDE_BY_SIDE:
    copy_columns (capture, 0, width, out, 0);
    copy_columns (render, 0, width, out, width);
    break;
  case GLASS_VIEW_WIPE:
    copy_columns (capture, 0, split, out, 0);
    copy_columns (render, split, width, out, split);
    break;
  case GLASS_VIEW_BLINK:
    copy_columns (time / view->blink_interval_ns % 2 ? render : capture, 0, width, out, 0);
    break;
  case GLASS_VIEW_DIFFERENCE:
    draw_difference (view->gain, capture, render, out);
    break;
  }
}

void
glass_difference_add (GlassDifference *difference, const GlassRaster *capture,
                      const GlassRaster *render, GlassBox box)
{
  box = glass_box_intersect (box, (GlassBox){0, 0, capture->width, capture->height});
  if (glass_box_is_empty (box))
    return;

  for (int y = box.y0; y < box.y1; y++) {
    const guint8 *a = pixel_at (capture, box.x0, y), *b = pixel_at (render, box.x0, y);
    guint32 squares = 0; /* A row of GLASS_MAX_FRAME_PX fits. */
    int maximum = difference->maximum;

    for (int x = 0; x < box.x1 - box.x0; x++)
      for (int c = 0; c < 3; c++) {
        int apart = abs (a[4 * x + c] - b[4 * x + c]);

        squares += apart * apart;
        maximum = MAX (maximum, apart);
      }
    difference->sum_of_squares += squares;
    difference->maximum = maximum;
    difference->n_pixels += box.x1 - box.x0;
  }
}

void
glass_difference_describe (const GlassDifference *difference, GstStructure *structure)
{
  double rms = sqrt (difference->sum_of_squares / (3.0 * MAX (difference->n_pixels, 1)));

  gst_structure_set (structure, "rms", G_TYPE_DOUBLE, rms, "maximum", G_TYPE_DOUBLE,
                     (double) difference->maximum, "psnr", G_TYPE_DOUBLE,
                     rms > 0 ? 20 * log10 (255 / rms) : INFINITY, "pixels", G_TYPE_UINT64,
                     difference->n_pixels, NULL);
}
