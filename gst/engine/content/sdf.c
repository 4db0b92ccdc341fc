/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Danielsson's vector propagation, from an outline that is found to a fraction of a pixel. Each
 * sweep handles a whole row at a time, so that the compiler vectorises it; the sweeps to the left
 * and right run on a transposed copy. */
#include "content/sdf.h"

#include "content/smooth.h"
#include "content/transpose.h"

#define FAR_PX 1e5f
#define SEED_RUN 20 /* Pixels that are passed over at once where there is no outline. */
/* Authored: the blur of an enlarged image, in the file's pixels. With more, a line of one pixel
 * would vanish. */
#define STEP_SIGMA 0.65f
/* Authored: the blur of the depth that gives the directions, by the shape's greatest depth. */
#define DIRECTION_BLUR_FRACTION (1.0f / 6)
#define MAX_DIRECTION_BLUR_PX 16

/* For each pixel, the vector to the nearest point of the outline that is known so far. */
typedef struct {
  int width, height;
  float *x, *y;
} Vectors;

/* `levels` gets the alpha less a threshold, so it is positive inside. The threshold is half of the
 * strongest alpha, so that a translucent logo has a shape too. */
static void
read_alpha (float *restrict levels, const GlassSdf *sdf, const GlassImage *image)
{
  gsize n_pixels = (gsize) image->width * image->height;
  guint8 strongest = 1;

  for (gsize i = 0; i < n_pixels && strongest < 255; i++)
    strongest = MAX (strongest, image->pixels[4 * i + 3]);
  for (gsize i = 0; i < (gsize) sdf->width * sdf->height; i++)
    levels[i] = -0.5f;
  for (gsize y = 0; y < (gsize) image->height; y++) {
    const guint8 *restrict pixels = image->pixels + 4 * y * image->width;
    float *row = levels + (y + GLASS_SDF_MARGIN) * sdf->width + GLASS_SDF_MARGIN;

    for (gsize x = 0; x < (gsize) image->width; x++)
      row[x] = pixels[4 * x + 3] * (1.0f / strongest) - 0.5f;
  }
}

/* The outline passes between pixel `i` and its neighbour at (dx, dy). The crossing lies towards
 * that neighbour, and the outline's nearest point lies along the gradient. */
static void
seed_pixel (Vectors vectors, const float *levels, int i, int dx, int dy)
{
  const float *level = levels + i;
  float crossing = *level / (*level - level[dy * vectors.width + dx]);
  float gradient_x = level[1] - level[-1],
        gradient_y = level[vectors.width] - level[-vectors.width];
  float along = crossing * (dx * gradient_x + dy * gradient_y) /
                MAX (gradient_x * gradient_x + gradient_y * gradient_y, 1e-9f);
  float x = along * gradient_x, y = along * gradient_y;

  if (x * x + y * y < vectors.x[i] * vectors.x[i] + vectors.y[i] * vectors.y[i]) {
    vectors.x[i] = x;
    vectors.y[i] = y;
  }
}

/* Whether the outline passes to the right of, or below, any of SEED_RUN pixels. */
static gboolean
run_has_outline (const float *levels, int width)
{
  int crossings = 0;

  for (int i = 0; i < SEED_RUN; i++)
    crossings |=
        ((levels[i] > 0) ^ (levels[i + 1] > 0)) | ((levels[i] > 0) ^ (levels[i + width] > 0));
  return crossings;
}

static void
seed (Vectors vectors, const float *levels)
{
  int width = vectors.width, n_points = width * vectors.height;

  for (int i = 0; i < n_points; i++)
    vectors.x[i] = vectors.y[i] = FAR_PX;
  /* What this leaves out at both ends is in the margin. */
  for (int run = width + 1; run + SEED_RUN < n_points - 2 * width; run += SEED_RUN) {
    if (!run_has_outline (levels + run, width))
      continue;
    for (int i = run; i < run + SEED_RUN; i++) {
      if ((levels[i] > 0) != (levels[i + 1] > 0)) {
        seed_pixel (vectors, levels, i, 1, 0);
        seed_pixel (vectors, levels, i + 1, -1, 0);
      }
      if ((levels[i] > 0) != (levels[i + width] > 0)) {
        seed_pixel (vectors, levels, i, 0, 1);
        seed_pixel (vectors, levels, i + width, 0, -1);
      }
    }
  }
}

typedef struct {
  float x, y, squared;
} Vector;

static inline Vector
shorter (Vector best, float x, float y)
{
  float squared = x * x + y * y;
  gboolean is_shorter = squared < best.squared;

  return (Vector){is_shorter ? x : best.x, is_shorter ? y : best.y,
                  is_shorter ? squared : best.squared};
}

/* Each pixel of a row takes the best that its three neighbours in the row `dy` away offer. The
 * first and last columns are in the margin, and the sweeps across reach them. */
static void
sweep_row (float *restrict x, float *restrict y, const float *restrict from_x,
           const float *restrict from_y, int width, float dy)
{
  for (int i = 1; i < width - 1; i++) {
    Vector best = {x[i], y[i], x[i] * x[i] + y[i] * y[i]};

    best = shorter (best, from_x[i - 1] - 1, from_y[i - 1] + dy);
    best = shorter (best, from_x[i], from_y[i] + dy);
    best = shorter (best, from_x[i + 1] + 1, from_y[i + 1] + dy);
    x[i] = best.x;
    y[i] = best.y;
  }
}

static void
sweep_down_and_up (Vectors vectors)
{
  gssize width = vectors.width;

  for (int dy = -1; dy <= 1; dy += 2)
    for (int n = 1; n < vectors.height; n++) {
      gssize row = dy < 0 ? n : vectors.height - 1 - n;
      float *x = vectors.x + row * width, *y = vectors.y + row * width;

      sweep_row (x, y, x + dy * width, y + dy * width, width, dy);
      /* The ends have no neighbour on their outer side, so they go by the pixel beside them. */
      x[0] = x[1] + 1;
      y[0] = y[1];
      x[width - 1] = x[width - 2] - 1;
      y[width - 1] = y[width - 2];
    }
}

/* Turns `levels` into depths. `scratch` holds two more planes. The SDF's points are not written
 * yet, so they serve for the transposed copy. */
static void
find_depths (GlassSdf *sdf, float *restrict levels, float *scratch)
{
  gsize n_points = (gsize) sdf->width * sdf->height;
  Vectors upright = {sdf->width, sdf->height, scratch, scratch + n_points};
  Vectors turned = {sdf->height, sdf->width, (float *) sdf->points,
                    (float *) sdf->points + n_points};

  seed (upright, levels);
  sweep_down_and_up (upright);
  glass_transpose (turned.x, upright.y, upright.width, upright.height);
  glass_transpose (turned.y, upright.x, upright.width, upright.height);
  sweep_down_and_up (turned);
  for (gsize i = 0; i < n_points; i++)
    turned.x[i] = sqrtf (turned.x[i] * turned.x[i] + turned.y[i] * turned.y[i]);
  glass_transpose (scratch, turned.x, turned.width, turned.height);

  /* Floats that are not negative are ordered as their bits are, and that maximum vectorises. */
  gint32 deepest_bits = 0;

  for (gsize i = 0; i < n_points; i++) {
    gint32 bits;

    levels[i] = levels[i] > 0 ? scratch[i] : -scratch[i];
    memcpy (&bits, &levels[i], sizeof bits);
    deepest_bits = MAX (deepest_bits, bits);
  }
  memcpy (&sdf->deepest, &deepest_bits, sizeof deepest_bits);
}

/* The gradient of the smoothed depth dies away along the shape's medial axis, where the exact one
 * would flip and tear the picture. */
static void
write_points (GlassSdf *sdf, const float *restrict depths, float *scratch)
{
  float *smoothed = scratch;
  gssize width = sdf->width, height = sdf->height, last = width - 1;
  float *restrict across = smoothed + width * height, *restrict down = across + width;

  memcpy (smoothed, depths, sizeof (float) * width * height);
  glass_smooth (smoothed, width, height,
                CLAMP ((int) (sdf->deepest * DIRECTION_BLUR_FRACTION), 1, MAX_DIRECTION_BLUR_PX));
  for (gssize y = 0; y < height; y++, depths += width) {
    const float *row = smoothed + y * width;
    const float *above = y > 0 ? row - width : row, *below = y < height - 1 ? row + width : row;
    struct GlassSdfPoint *restrict points = sdf->points + y * width;

    across[0] = row[0] - row[1];
    across[last] = row[last - 1] - row[last];
    for (gssize x = 1; x < last; x++)
      across[x] = row[x - 1] - row[x + 1];
    /* Each difference spans two pixels. A direction is never longer than 1. */
    for (gssize x = 0; x < width; x++) {
      float dx = across[x], dy = above[x] - below[x];
      float weight = dx * dx + dy * dy;

      weight = 1 / sqrtf (weight > 4 ? weight : 4);
      across[x] = dx * weight;
      down[x] = dy * weight;
    }
    for (gssize x = 0; x < width; x++)
      points[x] = (struct GlassSdfPoint){depths[x], across[x], down[x]};
  }
}

GlassSdf *
glass_sdf_from_alpha (const GlassImage *image, float enlargement)
{
  int width = image->width + 2 * GLASS_SDF_MARGIN, height = image->height + 2 * GLASS_SDF_MARGIN;
  GlassSdf *sdf = glass_sdf_new (width, height);
  gsize n_points = (gsize) width * height;
  float *levels = g_new (float, 3 * n_points);

  read_alpha (levels, sdf, image);
  if (STEP_SIGMA * enlargement > 1)
    glass_smooth (levels, width, height, STEP_SIGMA * enlargement);
  find_depths (sdf, levels, levels + n_points);
  write_points (sdf, levels, levels + n_points);
  g_free (levels);
  return sdf;
}
