/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Rays go out from the outline until they meet an edge. What they pass over is fitted, for each
 * channel, as a slightly curved plane plus a soft shadow. None of that depends on our material. */
#include "rebuild.h"

#include <string.h>

#include "linear.h"
#include "outline/luma.h"

/* Measured on iOS 26, whose shadow is by far the broader. */
#define SHADOW_DROP_PT 8
#define SHADOW_SIGMA_PT 16

/* All authored. The margin takes in the contour, and an encoder's ringing. */
#define MARGIN_PT 2.0
#define MIN_SCALE 1.25 /* A contour is at least a pixel wide. */
#define RAY_STEP_PT 1.5
#define N_RAY_STEPS 32
#define RAYS_PER_PART 12
#define EDGE_LEVELS 7
#define AGREEMENT_LEVELS 6
#define MIN_AGREEMENT 0.85
/* iOS 27 has a faint shadow close to the glass, which is not modelled. */
#define NARROW_SHADOW_PT 6
#define NARROW_SHADOW_WEIGHT 0.1f
#define N_ROUNDS 8
#define MAX_SHADOW 0.4

enum {
  TERM_CONSTANT,
  TERM_X,
  TERM_Y,
  TERM_XX,
  TERM_XY,
  TERM_YY,
  TERM_SHADOW,
  N_TERMS
};

/* Authored: how firmly each term is held to 0. Curvature could pass for a shadow. */
static const double ridges[N_TERMS] = {1e-9, 1e-5, 1e-5, 1e-3, 3e-4, 1e-3, 2e-5};

typedef struct {
  double terms[N_TERMS];
  float levels[3], weight;
} Sample;

typedef struct {
  const Picture *capture;
  const GArray *outlines;
  Outline outline;
  double scale;
  double factors[3][N_TERMS];
} Surface;

/* A blurred box is the product of two of these. */
static double
blurred_span (double at, double from, double length, double scale)
{
  double width = G_SQRT2 * SHADOW_SIGMA_PT * scale;

  return (erf ((at - from) / width) - erf ((at - from - length) / width)) / 2;
}

static double
shadow_across (const Outline *outline, double x, double scale)
{
  return blurred_span (x, outline->x, outline->width, scale);
}

static double
shadow_down (const Outline *outline, double y, double scale)
{
  return blurred_span (y, outline->y + SHADOW_DROP_PT * scale, outline->height, scale);
}

static void
fill_terms (const Surface *surface, double x, double y, double terms[N_TERMS])
{
  Outline at = surface->outline;
  double reach_px = MAX (at.width, at.height) / 2 + N_RAY_STEPS * RAY_STEP_PT * surface->scale;
  double u = (x - at.x - at.width / 2) / reach_px, v = (y - at.y - at.height / 2) / reach_px;
  const double all[N_TERMS] = {1, u, v, u * u, u * v, v * v, 0};

  memcpy (terms, all, sizeof all);
}

static double
level_of (const Surface *surface, const double terms[N_TERMS], int channel)
{
  double level = 0;

  for (int i = 0; i < N_TERMS; i++)
    level += surface->factors[channel][i] * terms[i];
  return level;
}

static double
miss_levels (const Surface *surface, const Sample *sample)
{
  double miss = 0;

  for (int c = 0; c < 3; c++)
    miss = MAX (miss, fabs (level_of (surface, sample->terms, c) - sample->levels[c]));
  return miss;
}

/* The mean of nine pixels, which evens out dither. FALSE off the frame, or at a glass. */
static gboolean
take_sample (const Surface *surface, double x, double y, Sample *sample)
{
  const Picture *capture = surface->capture;

  if (x < 1 || y < 1 || x >= capture->width - 1 || y >= capture->height - 1)
    return FALSE;
  *sample = (Sample){.weight = 1};
  fill_terms (surface, x, y, sample->terms);
  for (guint i = 0; i < surface->outlines->len; i++) {
    const Outline *other = &g_array_index (surface->outlines, Outline, i);

    if (outline_depth (other, x, y) > -MARGIN_PT * surface->scale)
      return FALSE;
    sample->terms[TERM_SHADOW] +=
        shadow_across (other, x, surface->scale) * shadow_down (other, y, surface->scale);
  }
  for (int row = (int) y - 1; row <= (int) y + 1; row++)
    for (int column = (int) x - 1; column <= (int) x + 1; column++)
      for (int c = 0; c < 3; c++)
        sample->levels[c] += picture_at (capture, column, row)[c] / 9.0f;
  return TRUE;
}

/* Appends the ray's samples to `samples`, and its first to `firsts` too. */
static void
cast_ray (const Surface *surface, EdgePoint from, GArray *samples, GArray *firsts)
{
  Sample sample, last = {0};

  for (int step = 0; step < N_RAY_STEPS; step++) {
    double out_px = 1.5 + (MARGIN_PT + step * RAY_STEP_PT) * surface->scale;

    if (!take_sample (surface, from.x + out_px * from.normal_x, from.y + out_px * from.normal_y,
                      &sample))
      return;
    for (int c = 0; c < 3 && step > 0; c++)
      if (fabsf (sample.levels[c] - last.levels[c]) > EDGE_LEVELS)
        return;
    sample.weight = step * RAY_STEP_PT < NARROW_SHADOW_PT ? NARROW_SHADOW_WEIGHT : 1;
    g_array_append_val (samples, sample);
    if (step == 0)
      g_array_append_val (firsts, sample);
    last = sample;
  }
}

/* Reweighted least squares: after the first round, a sample counts less the further off it is. */
static void
fit_surface (Surface *surface, const GArray *samples, gboolean is_first_round)
{
  LinearSystem systems[3] = {{{0}}};
  double total = 0;

  for (guint k = 0; k < samples->len; k++) {
    const Sample *sample = &g_array_index (samples, Sample, k);
    double miss = is_first_round ? 0 : miss_levels (surface, sample);
    double weight = sample->weight / (1 + miss * miss / 4);

    total += weight;
    for (int c = 0; c < 3; c++)
      for (int i = 0; i < N_TERMS; i++) {
        for (int j = 0; j < N_TERMS; j++)
          systems[c][i][j] += weight * sample->terms[i] * sample->terms[j];
        systems[c][i][LINEAR_MAX_UNKNOWNS] += weight * sample->terms[i] * sample->levels[c];
      }
  }
  for (int c = 0; c < 3; c++) {
    for (int i = 0; i < N_TERMS; i++)
      systems[c][i][i] += ridges[i] * total;
    linear_solve (systems[c], N_TERMS, surface->factors[c]);
  }
}

/* Returns the fraction of the outline beside which the surface is the capture. */
static double
find_surface (Surface *surface)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (Sample));
  g_autoptr (GArray) firsts = g_array_new (FALSE, FALSE, sizeof (Sample));
  guint n_agreeing = 0;

  for (int part = 0; part < N_PARTS; part++)
    for (int i = 0; i < RAYS_PER_PART; i++)
      cast_ray (surface,
                outline_point (&surface->outline, part, (2 * i + 1.0f) / RAYS_PER_PART - 1),
                samples, firsts);
  if (firsts->len < 2 * RAYS_PER_PART)
    return 0;
  for (int round = 0; round < N_ROUNDS; round++)
    fit_surface (surface, samples, round == 0);
  for (guint i = 0; i < firsts->len; i++)
    n_agreeing += miss_levels (surface, &g_array_index (firsts, Sample, i)) <= AGREEMENT_LEVELS;
  return (double) n_agreeing / firsts->len;
}

static void
remove_shadow (Picture *picture, const Surface *surface)
{
  const double *green = surface->factors[GREEN];
  float depth = CLAMP (-green[TERM_SHADOW] / MAX (green[TERM_CONSTANT], 16), 0, MAX_SHADOW);
  int reach_px = (SHADOW_DROP_PT + 3 * SHADOW_SIGMA_PT) * surface->scale;
  Box box =
      box_intersect (box_grow (outline_box (surface->outline), reach_px), picture_box (picture));
  float *across = g_new0 (float, picture->width);

  for (int x = box.x0; x < box.x1; x++)
    across[x] = depth * shadow_across (&surface->outline, x + 0.5, surface->scale);
  for (int y = box.y0; y < box.y1; y++) {
    float down = shadow_down (&surface->outline, y + 0.5, surface->scale);

    /* What lies under the glass is painted over anyway. */
    Box hidden = box_intersect (outline_span (&surface->outline, y, 0), box);

    for (int x = box.x0; x < box.x1; x = x + 1 == hidden.x0 ? MAX (hidden.x1, x + 1) : x + 1) {
      guint8 *pixel = picture_at (picture, x, y);
      float gain = 1 / (1 - across[x] * down);

      for (int c = 0; c < 3; c++)
        pixel[c] = MIN ((int) (pixel[c] * gain + 0.5f), 255);
    }
  }
  g_free (across);
}

/* Along a row the surface is a parabola, which three of its points give. */
static void
paint_row (Picture *picture, const Surface *surface, Box span)
{
  guint32 *restrict pixels = (guint32 *) picture_at (picture, span.x0, span.y0);
  int n = span.x1 - span.x0;
  float start[3], slope[3], curve[3];
  double terms[3][N_TERMS];

  for (int i = 0; i < 3; i++)
    fill_terms (surface, span.x0 + 0.5 + i, span.y0 + 0.5, terms[i]);
  for (int c = 0; c < 3; c++) {
    double levels[3] = {level_of (surface, terms[0], c), level_of (surface, terms[1], c),
                        level_of (surface, terms[2], c)};

    start[c] = levels[0] + 0.5;
    curve[c] = (levels[2] - 2 * levels[1] + levels[0]) / 2;
    slope[c] = levels[1] - levels[0] - curve[c];
  }
  for (int x = 0; x < n; x++) {
    guint32 pixel = 0xff000000;

    for (int c = 0; c < 3; c++) {
      float level = start[c] + x * (slope[c] + x * curve[c]);

      pixel |= (int) CLAMP (level, 0, 255) << 8 * c;
    }
    pixels[x] = GUINT32_TO_LE (pixel);
  }
}

static void
paint_surface (Picture *picture, const Surface *surface)
{
  for (int y = 0; y < picture->height; y++) {
    Box span = box_intersect (outline_span (&surface->outline, y, -MARGIN_PT * surface->scale),
                              picture_box (picture));

    if (box_area (span) > 0)
      paint_row (picture, surface, span);
  }
}

/* The glass that the one at `index` lies on, or else that one itself. */
static guint
bottom_glass (const GArray *outlines, guint index)
{
  Box box = outline_box (g_array_index (outlines, Outline, index));

  for (guint i = 0; i < outlines->len; i++) {
    Box other = outline_box (g_array_index (outlines, Outline, i));

    if (box_area (other) > box_area (box) && box_share_in (box, box_grow (other, 1)) == 1)
      return bottom_glass (outlines, i);
  }
  return index;
}

Picture *
rebuild_backdrop (const Picture *capture, const GArray *outlines, double scale, gboolean *is_smooth)
{
  Picture *backdrop = picture_copy (capture);
  Surface *surfaces = g_new0 (Surface, outlines->len + 1);
  double *agreements = g_new0 (double, outlines->len + 1);

  for (guint i = 0; i < outlines->len; i++) {
    surfaces[i] =
        (Surface){capture, outlines, g_array_index (outlines, Outline, i), MAX (scale, MIN_SCALE)};
    if (bottom_glass (outlines, i) == i)
      agreements[i] = find_surface (&surfaces[i]);
    if (agreements[i] >= MIN_AGREEMENT)
      remove_shadow (backdrop, &surfaces[i]);
  }
  for (guint i = 0; i < outlines->len; i++) {
    if (agreements[i] > 0)
      paint_surface (backdrop, &surfaces[i]);
    if (is_smooth)
      is_smooth[i] = agreements[bottom_glass (outlines, i)] >= MIN_AGREEMENT;
    g_debug ("Around <%.0f,%.0f>, %.0f %% is smooth, at a level of %.1f with a shadow of %.1f",
             surfaces[i].outline.x, surfaces[i].outline.y, 100 * agreements[i],
             surfaces[i].factors[GREEN][TERM_CONSTANT], -surfaces[i].factors[GREEN][TERM_SHADOW]);
  }
  g_free (surfaces);
  g_free (agreements);
  return backdrop;
}
