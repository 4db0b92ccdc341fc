/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/ink.h"

#include "content/excerpt.h"
#include "content/smooth.h"

/* Authored. */
#define DARK_INK 0.07f
#define SHADOW_OPACITY 0.55f
#define STENCIL_TOLERANCE 24

guint32
glass_ink_color (float ink, guint32 color)
{
  return color ? color : 0xff000000 | 0x010101 * lrintf (255 * glass_lerp (DARK_INK, 1, ink));
}

float
glass_ink_of_color (guint32 color)
{
  float luma = 0;

  for (int c = 0; c < 3; c++)
    luma += glass_luma_weights[c] * (color >> (16 - 8 * c) & 255) / 255;
  return glass_smoothstep (0.3f, 0.7f, luma);
}

static gboolean
is_one_grey (const GlassImage *image)
{
  int lowest = 255, highest = 0;

  for (int i = 0; i < image->width * image->height; i++) {
    const guint8 *pixel = image->pixels + 4 * i;

    if (i > 0 && memcmp (pixel, pixel - 4, 4) == 0)
      continue;
    /* Faint pixels have lost too much of their colour to premultiplication. */
    for (int c = 0; c < 3 && pixel[3] >= 64; c++) {
      lowest = MIN (lowest, pixel[c] * 255 / pixel[3]);
      highest = MAX (highest, pixel[c] * 255 / pixel[3]);
    }
  }
  return highest - lowest <= STENCIL_TOLERANCE;
}

void
glass_ink_stencil (GlassImage *image, guint32 color)
{
  guint32 *pixels = (guint32 *) image->pixels, inks[256];

  if (!is_one_grey (image))
    return;
  for (guint alpha = 0; alpha < 256; alpha++) {
    guint8 ink[4] = {[3] = alpha};

    for (int c = 0; c < 3; c++)
      ink[c] = (alpha * (color >> (16 - 8 * c) & 255) + 127) / 255;
    memcpy (&inks[alpha], ink, sizeof ink);
  }
  for (int i = 0, n = image->width * image->height; i < n; i++)
    pixels[i] = inks[image->pixels[4 * i + 3]];
}

/* The image's alpha, as a mean for each cell of a grid that has the margin around it. */
static void
average_cells (float *cells, int n_columns, const GlassImage *image, int cell_px)
{
  float weight = 1.0f / (255 * cell_px * cell_px);

  for (int y = 0; y < image->height; y++) {
    const guint8 *alpha = image->pixels + 4 * (gsize) y * image->width + 3;
    float *cell =
        cells + (gsize) (y / cell_px + GLASS_SHADOW_CELLS) * n_columns + GLASS_SHADOW_CELLS;

    for (int x = 0; x < image->width; cell++) {
      int sum = 0;

      for (int end = MIN (x + cell_px, image->width); x < end; x++)
        sum += alpha[4 * (gsize) x];
      *cell += sum * weight;
    }
  }
}

/* Puts black under a row of pixels, with an opacity that is linear between the cells' centres. */
static void
shade_row (guint8 *pixels, int width, const float *above, const float *below, float down,
           int cell_px, float opacity)
{
  float left = 0;

  for (int cell = 0, x = 0; x < width; cell++) {
    float right = opacity * glass_lerp (above[cell], below[cell], down);
    float centre_px = (cell + 0.5f) * cell_px, slope = (right - left) / cell_px;

    for (; x < width && x + 0.5f <= centre_px; x++) {
      guint8 *alpha = pixels + 4 * (gsize) x + 3;

      *alpha += (int) ((255 - *alpha) * (right - slope * (centre_px - x - 0.5f)) + 0.5f);
    }
    left = right;
  }
}

GlassImage *
glass_ink_add_shadow (const GlassImage *image, float strength, int cell_px)
{
  int margin = GLASS_SHADOW_CELLS * cell_px;
  GlassImage *shaded = glass_image_crop (
      image, glass_box_grow ((GlassBox){0, 0, image->width, image->height}, margin, margin));
  int width = shaded->width, height = shaded->height;

  if (strength == 0)
    return shaded;

  int n_columns = width / cell_px + 2, n_rows = height / cell_px + 2;
  g_autofree float *cells = g_new0 (float, (gsize) n_columns *n_rows);

  average_cells (cells, n_columns, image, cell_px);
  glass_smooth (cells, n_columns, n_rows, 1);
  for (int y = 0; y < height; y++) {
    float row = MAX ((y + 0.5f) / cell_px - 0.5f, 0);
    const float *above = cells + (gsize) row * n_columns;

    shade_row (shaded->pixels + 4 * (gsize) y * width, width, above, above + n_columns,
               row - floorf (row), cell_px, SHADOW_OPACITY * strength);
  }
  return shaded;
}
