/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/levels.h"

#include <string.h>

/* Apple's parameters. Its 13 taps from one level to the next have this sigma, in cells. */
#define STEP_SIGMA 1.96f
#define CELLS_PER_RADIUS 1.6f
/* Authored: the filter ends this many sigmas out. */
#define REACH_SIGMAS 2.5f
/* A box has at most 1 << this many pixels to a side. */
#define MAX_BOX_SHIFT 5
/* Authored: a moved image has cells no larger than this level's, so that it follows the outline. */
#define MOVED_GRID 4

/* Each level doubles the radius, except that it grows linearly from 0 between levels 1 and 2. */
static float
level_of_cells (float cells)
{
  return 1 + log2f (cells < 2 ? 1 + cells / 2 : cells);
}

float
glass_level_of_radius (float radius_px, float box_px)
{
  return MIN (level_of_cells (CELLS_PER_RADIUS * radius_px / box_px), GLASS_MAX_LEVELS - 1);
}

float
glass_level_scale (float level, float factor)
{
  float cells = level < 2 ? exp2f (level) - 2 : exp2f (level - 1);

  return level <= 1 ? level : level_of_cells (factor * cells);
}

/* `box_pixels` is the side of level 1's box, before it is rounded to a power of two. The filters
 * make up for that rounding, so that a blur is as wide in pt at any scale and on either axis. */
static GlassLevelAxis
axis_of (int level, float box_pixels)
{
  int first = MIN ((int) lrintf (log2f (box_pixels)), MAX_BOX_SHIFT);
  int before = MAX (first + level - 2, 0);
  GlassLevelAxis axis = {level > 0 ? MAX (first + level - 1, 0) : 0};
  float sigma = STEP_SIGMA * ldexpf (box_pixels, level - 2 - before), total = 0;

  if (level < 2)
    return axis;
  axis.step = axis.shift - before;
  axis.n_pairs =
      CLAMP ((int) (REACH_SIGMAS * sigma + 1 - axis.step / 2.0f), 2, GLASS_MAX_LEVEL_PAIRS);
  for (int j = 0; j < axis.n_pairs; j++) {
    float distance = (j + axis.step / 2.0f) / sigma;

    /* With no step, the first pair is one cell twice. */
    axis.weights[j] = expf (-distance * distance / 2) / (j + axis.step > 0 ? 1 : 2);
    total += 2 * axis.weights[j];
  }
  for (int j = 0; j < axis.n_pairs; j++)
    axis.weights[j] /= total;
  return axis;
}

GlassLevel
glass_level_grid (int level, float box_px, GlassGrid grid)
{
  box_px = MAX (box_px, 1e-3f);
  return (GlassLevel){axis_of (level, box_px / grid.column_px),
                      axis_of (level, box_px / grid.row_px)};
}

GlassBox
glass_level_cells (const GlassLevel *level, GlassBox pixels)
{
  int x = level->x.shift, y = level->y.shift, half_x = 1 << x >> 1, half_y = 1 << y >> 1;

  return (GlassBox){(pixels.x0 - half_x) >> x, (pixels.y0 - half_y) >> y,
                    ((pixels.x1 - 1 + half_x) >> x) + 1, ((pixels.y1 - 1 + half_y) >> y) + 1};
}

/* The pixels that some cells cover. */
static GlassBox
pixels_of (const GlassLevel *level, GlassBox cells)
{
  int width = 1 << level->x.shift, height = 1 << level->y.shift;

  return (GlassBox){cells.x0 * width, cells.y0 * height, cells.x1 * width, cells.y1 * height};
}

/* What all of a pane's images are planned from. */
typedef struct {
  GlassPyramid *pyramid;
  GlassGrid grid;
  float box_px;
  GlassRect bounds;
} Planning;

static void
add_levels (const Planning *planning, int last)
{
  GlassPyramid *pyramid = planning->pyramid;

  for (int *n = &pyramid->n_levels; *n <= last; ++*n)
    pyramid->levels[*n] = glass_level_grid (*n, planning->box_px, planning->grid);
}

static GlassBox
grow_by_px (GlassBox box, float by_px, GlassGrid grid)
{
  return glass_box_grow (box, ceilf (by_px / grid.column_px), ceilf (by_px / grid.row_px));
}

/* `pixels` are those at which the image is read. */
static GlassMix
plan_mix (const Planning *planning, GlassMix mix, GlassBox pixels)
{
  const GlassLevel *levels = planning->pyramid->levels;
  GlassRect bounds = planning->bounds;
  int centre_x = (bounds.x + bounds.width / 2) / planning->grid.column_px;
  int centre_y = (bounds.y + bounds.height / 2) / planning->grid.row_px;

  add_levels (planning, mix.last);
  mix.grid = glass_mix_is_moved (&mix) ? MIN (mix.first, MOVED_GRID) : mix.first;
  mix.box = glass_level_cells (&levels[mix.grid], pixels);
  mix.shown = mix.read = pixels;
  if (glass_mix_is_moved (&mix))
    mix.read =
        grow_by_px (pixels_of (&levels[mix.grid], mix.box), mix.view.amount_px, planning->grid);
  if (mix.zoom_pull > 0)
    mix.read = glass_box_union (mix.read,
                                (GlassBox){centre_x - 1, centre_y - 1, centre_x + 2, centre_y + 2});
  return mix;
}

static GlassMix
mix_of (GlassBlurView view, float zoom_pull)
{
  return (GlassMix){floorf (view.level), ceilf (view.level), view, zoom_pull};
}

static GlassMix
lens_mix (const GlassCurve *level)
{
  float least = level->values[GLASS_CURVE_STEPS], most = least;

  for (int i = 0; i < GLASS_CURVE_STEPS && level->extent_px > 0; i++) {
    least = MIN (least, level->values[i]);
    most = MAX (most, level->values[i]);
  }
  return (GlassMix){floorf (least), ceilf (most), {least == most ? least : -1}};
}

static GlassBox
rows_on (GlassBox box, GlassGrid grid, GlassBox picture)
{
  int n_fields = grid.row_px;

  box.y0 /= n_fields;
  box.y1 = (box.y1 + n_fields - 1) / n_fields;
  return glass_box_hold_within (box, picture);
}

static void
plan_mixes (const Planning *planning, const GlassPane *pane, const GlassPlan *plan,
            GlassBox picture, GlassBox seen)
{
  const GlassFace *face = &pane->face;
  const GlassEdge *edge = &pane->edge;
  GlassMix *mixes = planning->pyramid->mixes;
  GlassGrid grid = planning->grid;
  GlassBox body = rows_on (glass_pane_body_box (pane, plan), grid, picture);

  if (edge->cast.level > 0)
    mixes[GLASS_MIX_CAST] = plan_mix (planning, mix_of (edge->cast, 0),
                                      rows_on (glass_pane_box (pane, plan), grid, picture));
  if (glass_box_is_empty (seen))
    return;
  mixes[GLASS_MIX_LENS] = plan_mix (planning, lens_mix (&face->level), seen);
  if (glass_face_has_wide (face))
    mixes[GLASS_MIX_WIDE] =
        plan_mix (planning, mix_of ((GlassBlurView){face->wide_level}, edge->zoom_pull), body);
  /* It is too steep to be moved on a coarse grid, so the renderer moves each pixel. */
  if (edge->outer_weight.value > 0)
    mixes[GLASS_MIX_OUTER] = plan_mix (planning, mix_of ((GlassBlurView){edge->outer.level}, 0),
                                       grow_by_px (body, edge->outer.amount_px + 1, grid));
  if (glass_face_has_bleed (face))
    mixes[GLASS_MIX_BLEED] = plan_mix (planning, mix_of (face->bleed, 0), body);
}

static GlassBox
picture_cells (const GlassLevel *level, GlassBox picture)
{
  return (GlassBox){0, 0, ((picture.x1 - 1) >> level->x.shift) + 1,
                    ((picture.y1 - 1) >> level->y.shift) + 1};
}

/* The cells that the extended level has: those around the region. */
static GlassBox
find_extension (GlassPyramid *pyramid, GlassRect region, GlassGrid grid, GlassBox picture)
{
  const GlassLevel *level = &pyramid->levels[GLASS_EXTENDED_LEVEL];
  GlassBox all = picture_cells (level, picture);
  float width_px = ldexpf (grid.column_px, level->x.shift);
  float height_px = ldexpf (grid.row_px, level->y.shift);

  pyramid->least_x = CLAMP (region.x / width_px - 0.5f, 0, all.x1 - 1);
  pyramid->least_y = CLAMP (region.y / height_px - 0.5f, 0, all.y1 - 1);
  pyramid->most_x = CLAMP ((region.x + region.width) / width_px - 0.5f, 0, all.x1 - 1);
  pyramid->most_y = CLAMP ((region.y + region.height) / height_px - 0.5f, 0, all.y1 - 1);
  return (GlassBox){pyramid->least_x, pyramid->least_y, (int) ceilf (pyramid->most_x) + 1,
                    (int) ceilf (pyramid->most_y) + 1};
}

/* The cells of the level before that some cells are made from. */
static GlassBox
cells_before (const GlassLevel *level, GlassBox box)
{
  GlassBox covered = {box.x0 * (1 << level->x.step), box.y0 * (1 << level->y.step),
                      box.x1 * (1 << level->x.step), box.y1 * (1 << level->y.step)};

  return glass_box_grow (covered, level->x.n_pairs - 1, level->y.n_pairs - 1);
}

/* The cells that differ from their neighbours, given those of the level before. */
static GlassBox
cells_after (const GlassLevel *level, GlassBox box)
{
  box = glass_box_grow (box, level->x.n_pairs, level->y.n_pairs);
  return (GlassBox){box.x0 >> level->x.step, box.y0 >> level->y.step,
                    (box.x1 + level->x.step) >> level->x.step,
                    (box.y1 + level->y.step) >> level->y.step};
}

/* What a mix reads of a level. They are all interpolated at the cells of the first. */
static GlassBox
cells_mixed (const GlassPyramid *pyramid, const GlassMix *mix, int index)
{
  const GlassLevel *first = &pyramid->levels[mix->first];

  if (glass_box_is_empty (mix->read) || index < mix->first || index > mix->last)
    return (GlassBox){0};

  GlassBox cells = glass_level_cells (first, mix->read);

  return index > mix->first ? glass_level_cells (&pyramid->levels[index], pixels_of (first, cells))
                            : cells;
}

void
glass_pyramid_plan (GlassPyramid *pyramid, const GlassPane *pane, const GlassPlan *plan,
                    GlassGrid grid, GlassBox picture, GlassBox seen)
{
  const GlassBackdrop *backdrop = &pane->face.backdrop;
  GlassLevel *levels = pyramid->levels;
  GlassBox limits[GLASS_MAX_LEVELS];

  pyramid->n_levels = 0;
  memset (pyramid->mixes, 0, sizeof pyramid->mixes);
  plan_mixes (&(Planning){pyramid, grid, backdrop->box_px, glass_shape_bounds (&pane->shape, plan)},
              pane, plan, picture, seen);

  for (int i = 0; i < pyramid->n_levels; i++) {
    limits[i] = picture_cells (&levels[i], picture);
    if (i == GLASS_EXTENDED_LEVEL)
      limits[i] = find_extension (pyramid, backdrop->region, grid, picture);
    else if (i > GLASS_EXTENDED_LEVEL)
      limits[i] = glass_box_hold_within (cells_after (&levels[i], limits[i - 1]), limits[i]);
  }
  for (int i = pyramid->n_levels - 1; i >= 0; i--) {
    GlassBox box = {0};

    if (i > 0 && i + 1 < pyramid->n_levels)
      box = cells_before (&levels[i + 1], levels[i + 1].box);
    for (int kind = 0; kind < GLASS_N_MIXES; kind++)
      box = glass_box_union (box, cells_mixed (pyramid, &pyramid->mixes[kind], i));
    /* The extended level's outermost cells are interpolated from their neighbours too. */
    if (i == GLASS_EXTENDED_LEVEL)
      box = glass_box_grow (glass_box_hold_within (box, limits[i]), 1, 1);
    levels[i].box = glass_box_is_empty (box) ? box : glass_box_hold_within (box, limits[i]);
  }
}

GlassBox
glass_pyramid_reach (const GlassPyramid *pyramid, GlassBox picture)
{
  const GlassLevel *level = &pyramid->levels[1];

  if (pyramid->n_levels < 2)
    return (GlassBox){0};
  return glass_box_intersect (pixels_of (level, level->box), picture);
}
