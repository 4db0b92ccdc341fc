/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Each level is made for the whole frame, when it is first read. */
#include "referencebackdrop.h"

#include "model/levels.h"

struct Backdrop {
  const GlassPane *pane;
  const GlassBackdrop *settings;
  float pixel_aspect;
  const Picture *picture;
  gboolean is_extended;
  Picture *levels[GLASS_MAX_LEVELS];
  Picture *lens;
  int lens_grid;
  GlassLevel grids[GLASS_MAX_LEVELS];
};

Backdrop *
backdrop_new (const GlassPane *pane, const GlassPlan *plan, const Picture *picture)
{
  return g_memdup2 (
      &(Backdrop){pane, &pane->face.backdrop, plan->pixel_aspect, picture, plan->is_extended},
      sizeof (Backdrop));
}

void
backdrop_free (Backdrop *backdrop)
{
  for (int i = 0; i < GLASS_MAX_LEVELS; i++)
    g_free (backdrop->levels[i]);
  g_free (backdrop->lens);
  g_free (backdrop);
}

static Picture *
blur (const Backdrop *backdrop, float sigma_x_px, float sigma_y_px)
{
  return picture_blur (backdrop->picture, sigma_x_px / backdrop->pixel_aspect, sigma_y_px);
}

static Picture *
mix_gaussians (const Backdrop *backdrop)
{
  const GlassBackdrop *with = backdrop->settings;
  gboolean has_line = with->line_sigma_x_px > 0 || with->line_sigma_y_px > 0;
  Picture *mixed = blur (backdrop, with->wide_sigma_px, with->wide_sigma_px);
  g_autoptr (Picture) fine = blur (backdrop, with->fine_sigma_px, with->fine_sigma_px);
  g_autoptr (Picture) line = has_line
                                 ? blur (backdrop, with->line_sigma_x_px, with->line_sigma_y_px)
                                 : picture_copy (mixed);

  for (int i = 0; i < mixed->width * mixed->height; i++)
    for (int c = 0; c < 3; c++)
      mixed->levels[i][c] += with->detail * (fine->levels[i][c] - line->levels[i][c]);
  return mixed;
}

static Picture *
new_level (const Backdrop *backdrop, GlassLevel grid)
{
  return picture_new (((backdrop->picture->width - 1) >> grid.x.shift) + 1,
                      ((backdrop->picture->height - 1) >> grid.y.shift) + 1);
}

static void
add_pixel (float sum[3], const Picture *picture, int x, int y, float weight)
{
  for (int c = 0; c < 3; c++)
    sum[c] += weight * picture_at (picture, x, y)[c];
}

static Picture *
average_boxes (const Backdrop *backdrop, GlassLevel grid)
{
  Picture *level = new_level (backdrop, grid);

  for (int y = 0; y < level->height << grid.y.shift; y++)
    for (int x = 0; x < level->width << grid.x.shift; x++)
      add_pixel (picture_at (level, x >> grid.x.shift, y >> grid.y.shift), backdrop->picture, x, y,
                 ldexpf (1, -grid.x.shift - grid.y.shift));
  return level;
}

static Picture *
reduce (const Backdrop *backdrop, const Picture *before, GlassLevel grid)
{
  Picture *level = new_level (backdrop, grid);

  for (int y = 0; y < level->height; y++)
    for (int x = 0; x < level->width; x++)
      for (int j = 0; j < 2 * grid.y.n_pairs; j++)
        for (int i = 0; i < 2 * grid.x.n_pairs; i++)
          add_pixel (picture_at (level, x, y), before,
                     (x << grid.x.step) + glass_level_tap (&grid.x, i),
                     (y << grid.y.step) + glass_level_tap (&grid.y, j),
                     grid.x.weights[i / 2] * grid.y.weights[j / 2]);
  return level;
}

static Picture *
extend_region (const Backdrop *backdrop, const Picture *level, GlassLevel grid)
{
  GlassRect region = backdrop->settings->region;
  float width_px = ldexpf (backdrop->pixel_aspect, grid.x.shift),
        height_px = ldexpf (1, grid.y.shift);
  Picture *extended = picture_copy (level);

  for (int y = 0; y < level->height; y++)
    for (int x = 0; x < level->width; x++)
      for (int c = 0; c < 3; c++)
        picture_at (extended, x, y)[c] = picture_sample (
            level,
            CLAMP (x + 0.5f, region.x / width_px, (region.x + region.width) / width_px) - 0.5f,
            CLAMP (y + 0.5f, region.y / height_px, (region.y + region.height) / height_px) - 0.5f,
            c);
  return extended;
}

static const Picture *
level_of (Backdrop *backdrop, int index)
{
  if (backdrop->levels[index])
    return backdrop->levels[index];

  GlassLevel grid = backdrop->grids[index] =
      glass_level_grid (index, backdrop->settings->box_px, (GlassGrid){backdrop->pixel_aspect, 1});
  Picture *level = index == 0   ? mix_gaussians (backdrop)
                   : index == 1 ? average_boxes (backdrop, grid)
                                : reduce (backdrop, level_of (backdrop, index - 1), grid);

  if (index == GLASS_EXTENDED_LEVEL) {
    g_autoptr (Picture) whole = level;

    level = extend_region (backdrop, whole, grid);
  }
  for (int i = 0; i < level->width * level->height; i++)
    for (int c = 0; c < 3; c++)
      level->levels[i][c] =
          backdrop->is_extended
              ? CLAMP (level->levels[i][c], 255 * GLASS_EXTENDED_LEAST, 255 * GLASS_EXTENDED_MOST)
              : CLAMP (level->levels[i][c], 0, 255);
  return backdrop->levels[index] = level;
}

static void
add_sample (float sum[3], const Backdrop *backdrop, const Picture *image, int grid, Vector point,
            float weight)
{
  float x = crealf (point) / backdrop->pixel_aspect / (1 << backdrop->grids[grid].x.shift) - 0.5f;
  float y = cimagf (point) / (1 << backdrop->grids[grid].y.shift) - 0.5f;

  for (int c = 0; c < 3; c++)
    sum[c] += weight * picture_sample (image, x, y, c);
}

void
backdrop_read (Backdrop *backdrop, Vector point, float level, float colour[3])
{
  memset (colour, 0, sizeof (float[3]));
  for (int i = floorf (level); i <= ceilf (level); i++)
    add_sample (colour, backdrop, level_of (backdrop, i), i, point, (1 - fabsf (level - i)) / 255);
}

static void
mix_for_lens (Backdrop *backdrop)
{
  const GlassCurve *curve = &backdrop->pane->face.level;
  float least = curve->values[GLASS_CURVE_STEPS];

  for (int i = 0; i < GLASS_CURVE_STEPS && curve->extent_px > 0; i++)
    least = MIN (least, curve->values[i]);
  backdrop->lens_grid = least;
  backdrop->lens = picture_copy (level_of (backdrop, backdrop->lens_grid));

  GlassLevel grid = backdrop->grids[backdrop->lens_grid];

  for (int y = 0; y < backdrop->lens->height; y++)
    for (int x = 0; x < backdrop->lens->width; x++) {
      Vector point = ldexpf (x + 0.5f, grid.x.shift) * backdrop->pixel_aspect +
                     I * ldexpf (y + 0.5f, grid.y.shift);
      float depth = curve->extent_px > 0 ? reference_outline (backdrop->pane, point).depth : 0;

      backdrop_read (backdrop, point, glass_curve_at (curve, depth),
                     picture_at (backdrop->lens, x, y));
    }
}

void
backdrop_read_for_lens (Backdrop *backdrop, Vector point, float colour[3])
{
  if (!backdrop->lens)
    mix_for_lens (backdrop);
  memset (colour, 0, sizeof (float[3]));
  add_sample (colour, backdrop, backdrop->lens, backdrop->lens_grid, point, 1);
}
