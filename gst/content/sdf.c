/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/sdf.h"

#include "content/smooth.h"

#define FAR_PX 1e5f
/* Authored: with more, a line of one pixel would vanish. */
#define SIGMA_PER_GRAIN 0.65f

/* From a pixel to the nearest point of the outline that is known so far. */
typedef struct {
  float x, y;
} Reach;

typedef struct {
  int width, height;
  float *ink; /* Alpha less the threshold: positive inside. */
  Reach *reach;
} Grid;

static float
squared (Reach reach)
{
  return reach.x * reach.x + reach.y * reach.y;
}

/* The threshold is half of the strongest alpha, so that a translucent logo has a shape too. */
static void
read_alpha (Grid *grid, const GlassImage *image)
{
  guint8 strongest = 1;

  for (int i = 0; i < image->width * image->height; i++)
    strongest = MAX (strongest, image->pixels[4 * i + 3]);
  for (int i = 0; i < grid->width * grid->height; i++)
    grid->ink[i] = -0.5f;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      grid->ink[(y + GLASS_SDF_MARGIN) * grid->width + x + GLASS_SDF_MARGIN] +=
          image->pixels[4 * (y * image->width + x) + 3] / (float) strongest;
}

/* Finds the outline to a fraction of a pixel, beside each pixel that it passes. */
static void
seed (Grid *grid)
{
  static const int neighbours[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  int width = grid->width;

  for (int i = 0; i < width * grid->height; i++)
    grid->reach[i] = (Reach){FAR_PX, FAR_PX};
  for (int i = width + 1; i < width * (grid->height - 1) - 1; i++) {
    const float *ink = grid->ink + i;

    for (int n = 0; n < 4; n++) {
      int dx = neighbours[n][0], dy = neighbours[n][1];
      float beside = ink[dy * width + dx];

      if ((beside > 0) == (*ink > 0))
        continue;

      /* The crossing lies towards the neighbour; the nearest point lies along the slope. */
      float crossing = *ink / (*ink - beside);
      Reach slope = {ink[1] - ink[-1], ink[width] - ink[-width]};
      float along = crossing * (dx * slope.x + dy * slope.y) / MAX (squared (slope), 1e-9f);
      Reach reach = {along * slope.x, along * slope.y};

      if (squared (reach) < squared (grid->reach[i]))
        grid->reach[i] = reach;
    }
  }
}

static void
learn_from (Grid *grid, int x, int y, int dx, int dy)
{
  if (x + dx < 0 || x + dx >= grid->width || y + dy < 0 || y + dy >= grid->height)
    return;

  Reach *own = &grid->reach[y * grid->width + x], offer = own[dy * grid->width + dx];

  offer = (Reach){offer.x + dx, offer.y + dy};
  if (squared (offer) < squared (*own))
    *own = offer;
}

/* Danielsson's vector propagation: once down the rows and once up. */
static void
propagate (Grid *grid)
{
  for (int step = 1; step >= -1; step -= 2)
    for (int y = step > 0 ? 0 : grid->height - 1; y >= 0 && y < grid->height; y += step) {
      for (int x = 0; x < grid->width; x++) {
        for (int dx = -1; dx <= 1; dx++)
          learn_from (grid, x, y, dx, -step);
        learn_from (grid, x, y, -1, 0);
      }
      for (int x = grid->width - 1; x >= 0; x--)
        learn_from (grid, x, y, 1, 0);
    }
}

/* The slope of the smoothed depth dies away along the shape's spine, where the exact one would
 * flip and tear the picture. */
static void
add_directions (GlassSdf *sdf, float *depths)
{
  int width = sdf->width, height = sdf->height;

  glass_smooth (depths, width, height, CLAMP ((int) (sdf->deepest / 6), 1, 16));
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      const float *depth = depths + y * width + x;
      struct GlassSdfPoint *point = &sdf->points[y * width + x];
      float toward_x = (depth[-(x > 0)] - depth[x < width - 1]) / 2;
      float toward_y = (depth[y > 0 ? -width : 0] - depth[y < height - 1 ? width : 0]) / 2;
      float length = MAX (hypotf (toward_x, toward_y), 1);

      point->toward_x = toward_x / length;
      point->toward_y = toward_y / length;
    }
}

GlassSdf *
glass_sdf_from_alpha (const GlassImage *image, float grain_px)
{
  int width = image->width + 2 * GLASS_SDF_MARGIN, height = image->height + 2 * GLASS_SDF_MARGIN;
  GlassSdf *sdf = glass_sdf_new (width, height);
  gsize n_points = (gsize) width * height;
  float *values = g_new0 (float, n_points);
  Reach *reach = g_new0 (Reach, n_points);
  Grid grid = {width, height, values, reach};

  read_alpha (&grid, image);
  if (SIGMA_PER_GRAIN * grain_px > 1)
    glass_smooth (values, width, height, SIGMA_PER_GRAIN * grain_px);
  seed (&grid);
  propagate (&grid);
  for (int i = 0; i < width * height; i++) {
    values[i] = sdf->points[i].depth = sqrtf (squared (reach[i])) * (values[i] > 0 ? 1 : -1);
    sdf->deepest = MAX (sdf->deepest, values[i]);
  }
  g_free (reach);
  add_directions (sdf, values);
  g_free (values);
  return sdf;
}
