/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Rays go out from the outline until they meet an edge. What they pass over is fitted, for each
 * channel, as a slightly curved plane plus a soft shadow. None of that depends on our material. */
#include "rebuild.h"

/* Measured on iOS 26, whose shadow is by far the broader. */
#define SHADOW_DROP_PT 8
#define SHADOW_SIGMA_PT 16

/* All authored. The margin takes in the contour, and an encoder's ringing. */
#define MARGIN_PT 2.0
#define MIN_SCALE 1.25 /* A contour is at least a pixel wide. */
#define RAY_STEP_PT 1.5
#define N_RAY_STEPS 32
#define RAYS_PER_PART 12
#define SMOOTH_LEVELS 6.5
#define MIN_AGREEMENT 0.85
#define N_ROUNDS 8
#define MAX_SHADOW 0.4

/* The terms are 1, x, y, xx, xy, yy and the shadow. */
#define N_TERMS 7
#define SHADOW_TERM 6

typedef struct {
  double values[N_TERMS + 3]; /* The terms, and then the level of each channel. */
  int step;                   /* Along its ray. */
} Sample;

typedef struct {
  Outline outline;
  double scale, reach_px;
  double factors[3][N_TERMS];
} Surface;

/* A blurred box is the product of this across and down. */
static double
shadow_along (const Outline *outline, gboolean is_down, double at, double scale)
{
  double width = G_SQRT2 * SHADOW_SIGMA_PT * scale;

  at -= is_down * SHADOW_DROP_PT * scale;
  return (erf ((at - outline_side (*outline, is_down)) / width) -
          erf ((at - outline_side (*outline, is_down + 2)) / width)) /
         2;
}

static double
offset_along (const Surface *surface, gboolean is_down, double at)
{
  double middle =
      (outline_side (surface->outline, is_down) + outline_side (surface->outline, is_down + 2)) / 2;

  return (at - middle) / surface->reach_px;
}

static double
miss_levels (const Surface *surface, const Sample *sample)
{
  double miss = 0;

  for (int c = 0; c < 3; c++) {
    double level = 0;

    for (int i = 0; i < N_TERMS; i++)
      level += surface->factors[c][i] * sample->values[i];
    miss = MAX (miss, fabs (level - sample->values[N_TERMS + c]));
  }
  return miss;
}

/* Each sample is the mean of nine pixels, which evens out dither. A ray also ends off the frame,
 * and at a glass. */
static void
cast_ray (const Surface *surface, const Picture *capture, const GArray *regions, EdgePoint from,
          GArray *samples)
{
  double scale = surface->scale;

  for (int step = 0; step < N_RAY_STEPS; step++) {
    double out_px = 1.5 + (MARGIN_PT + step * RAY_STEP_PT) * scale;
    double x = from.x + out_px * from.normal_x, y = from.y + out_px * from.normal_y;
    double u = offset_along (surface, FALSE, x), v = offset_along (surface, TRUE, y);
    Sample sample = {{1, u, v, u * u, u * v, v * v}, step};

    if (x < 1 || y < 1 || x >= capture->width - 1 || y >= capture->height - 1)
      return;
    for (EACH (Region, other, regions)) {
      if (outline_depth (&other->outline, x, y) > -MARGIN_PT * scale)
        return;
      sample.values[SHADOW_TERM] += shadow_along (&other->outline, FALSE, x, scale) *
                                    shadow_along (&other->outline, TRUE, y, scale);
    }
    for (int c = N_TERMS; c < N_TERMS + 3; c++) {
      for (int row = (int) y - 1; row <= (int) y + 1; row++)
        for (int i = -1; i <= 1; i++)
          sample.values[c] += picture_at (capture, x + i, row)[c - N_TERMS] / 9.0;
      if (step > 0 &&
          fabs (sample.values[c] - g_array_index (samples, Sample, samples->len - 1).values[c]) >
              SMOOTH_LEVELS)
        return;
    }
    g_array_append_val (samples, sample);
  }
}

/* Reweighted least squares: after the first round, a sample counts less the further off it is. So
 * do those in the faint, narrow shadow of iOS 27, which is not modelled. */
static void
fit_surface (Surface *surface, const GArray *samples, gboolean is_first_round)
{
  /* How firmly each term is held to 0. Curvature could pass for a shadow. */
  static const double ridges[N_TERMS] = {1e-9, 1e-5, 1e-5, 1e-3, 3e-4, 1e-3, 2e-5};
  double system[N_TERMS][N_TERMS + 3] = {{0}};

  for (EACH (Sample, sample, samples)) {
    double miss = is_first_round ? 0 : miss_levels (surface, sample);
    double weight = (sample->step < 4 ? 0.1 : 1) / (1 + miss * miss / 4);

    for (int i = 0; i < N_TERMS; i++) {
      system[i][i] += weight * ridges[i];
      for (int j = 0; j < N_TERMS + 3; j++)
        system[i][j] += weight * sample->values[i] * sample->values[j];
    }
  }
  /* Gauss-Jordan. The normal equations are positive definite, and so need no pivoting. */
  for (int i = 0; i < N_TERMS; i++)
    for (int row = 0; row < N_TERMS; row++) {
      double factor = row == i ? 0 : system[row][i] / system[i][i];

      for (int j = 0; j < N_TERMS + 3; j++)
        system[row][j] -= factor * system[i][j];
    }
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < N_TERMS; i++)
      surface->factors[c][i] = system[i][N_TERMS + c] / system[i][i];
}

/* Returns the fraction of the outline beside which the surface is the capture. */
static double
find_surface (Surface *surface, const Picture *capture, const GArray *regions)
{
  g_autoptr (GArray) samples = ARRAY_OF (Sample);
  int n_rays = 0, n_agreeing = 0;

  for (int i = 0; i < N_PARTS * RAYS_PER_PART; i++)
    cast_ray (surface, capture, regions, outline_point (&surface->outline, i, RAYS_PER_PART, 1),
              samples);
  for (int round = 0; round < N_ROUNDS && samples->len > 0; round++)
    fit_surface (surface, samples, round == 0);
  for (EACH (Sample, sample, samples)) {
    n_rays += sample->step == 0;
    n_agreeing += sample->step == 0 && miss_levels (surface, sample) <= SMOOTH_LEVELS;
  }
  return n_rays < 2 * RAYS_PER_PART ? 0 : (double) n_agreeing / n_rays;
}

static void
remove_shadow (Picture *picture, const Surface *surface)
{
  const double *green = surface->factors[GREEN];
  float depth = CLAMP (-green[SHADOW_TERM] / MAX (green[0], 16), 0, MAX_SHADOW);
  int reach_px = (SHADOW_DROP_PT + 3 * SHADOW_SIGMA_PT) * surface->scale;
  Box box = glass_box_intersect (box_grow (outline_box (surface->outline), reach_px),
                                 picture_box (picture));
  float *across = g_new0 (float, 4 * (gsize) picture->width);

  for (int i = 4 * box.x0; i < 4 * box.x1; i++)
    across[i] = depth * shadow_along (&surface->outline, FALSE, (i >> 2) + 0.5, surface->scale);
  for (int y = box.y0; y < box.y1; y++) {
    float down = shadow_along (&surface->outline, TRUE, y + 0.5, surface->scale);
    guint8 *restrict row = picture_at (picture, 0, y);

    /* What lies under the glass is painted over anyway. */
    Box hidden = glass_box_intersect (outline_span (&surface->outline, y, 0), box);
    const int ends[] = {box.x0, glass_box_is_empty (hidden) ? box.x1 : hidden.x0,
                        glass_box_is_empty (hidden) ? box.x1 : hidden.x1, box.x1};

    for (int part = 0; part < 4; part += 2)
      for (int i = 4 * ends[part], end = 4 * ends[part + 1]; i < end; i++)
        row[i] = MIN ((int) (row[i] / (1 - across[i] * down) + 0.5f), 255);
  }
  g_free (across);
}

static void
paint_surface (Picture *picture, const Surface *surface)
{
  float left = offset_along (surface, FALSE, 0.5), step = 1 / surface->reach_px;

  for (int y = 0; y < picture->height; y++) {
    Box span = glass_box_intersect (
        outline_span (&surface->outline, y, -MARGIN_PT * surface->scale), picture_box (picture));
    guint32 *restrict row = (guint32 *) picture_at (picture, 0, y);
    double v = offset_along (surface, TRUE, y + 0.5);

    for (int c = 0; c < 3; c++) {
      const double *by = surface->factors[c];
      float level = 0.5 + by[0] + v * (by[2] + v * by[5]), slope = by[1] + v * by[4], curve = by[3];

      for (int x = span.x0; x < span.x1; x++) {
        float u = left + x * step;
        guint32 byte = (int) CLAMP (level + u * (slope + u * curve), 0, 255);

        row[x] = (c ? row[x] : GUINT32_TO_LE (0xff000000)) | GUINT32_TO_LE (byte << 8 * c);
      }
    }
  }
}

/* The glass that this one lies on, or else this one itself. */
static const Region *
bottom_glass (const GArray *regions, const Region *region)
{
  Box box = outline_box (region->outline);

  for (EACH (Region, other, regions))
    if (glass_box_area (outline_box (other->outline)) > glass_box_area (box) &&
        box_share_in (box, box_grow (outline_box (other->outline), 1)) == 1)
      return bottom_glass (regions, other);
  return region;
}

Picture *
rebuild_backdrop (const Picture *capture, GArray *regions, double scale)
{
  Picture *backdrop = picture_copy (capture);
  g_autoptr (GArray) surfaces = ARRAY_OF (Surface);

  scale = MAX (scale, MIN_SCALE);
  for (EACH (Region, region, regions)) {
    Outline at = region->outline;
    Surface surface = {at, scale,
                       MAX (at.width, at.height) / 2 + N_RAY_STEPS * RAY_STEP_PT * scale};
    double agreement =
        bottom_glass (regions, region) == region ? find_surface (&surface, capture, regions) : NAN;

    if (agreement >= MIN_AGREEMENT)
      remove_shadow (backdrop, &surface);
    else if (agreement >= 0)
      region->flaw = FLAW_BACKDROP;
    g_array_append_vals (surfaces, &surface, agreement > 0);
  }
  for (EACH (Surface, surface, surfaces))
    paint_surface (backdrop, surface);
  for (EACH (Region, region, regions))
    region->flaw = MAX (region->flaw, bottom_glass (regions, region)->flaw);
  return backdrop;
}
