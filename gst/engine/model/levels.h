/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The pyramid of a pane's backdrop: the grid of each level, and which parts of them a pane needs.
 * Every grid starts at the picture's corner, so that a moving glass does not shimmer. */
#pragma once

#include "model/plan.h"

#define GLASS_MAX_LEVELS 14
/* Pairs of taps, at most, in the filter from one level to the next. */
#define GLASS_MAX_LEVEL_PAIRS 7

/* The pixels of a frame or of one field, in the plan's px. */
typedef struct {
  float column_px, row_px;
  float top_px; /* The centre of row 0. */
} GlassGrid;

/* One axis of a level. */
typedef struct {
  int shift; /* A cell is 1 << shift pixels. */
  /* From level 2 on, cell i is the sum over j of weights[j] times two cells of the level before:
   * (i << step) - j and (i << step) + step + j. `step` is 0 or 1. */
  int step, n_pairs;
  float weights[GLASS_MAX_LEVEL_PAIRS];
} GlassLevelAxis;

typedef struct {
  GlassLevelAxis x, y;
  /* The cells that are needed. Any beyond them that are read are the same as the nearest one. */
  GlassBox box;
} GlassLevel;

/* What the steps of a pane read. */
typedef enum {
  GLASS_MIX_LENS,
  GLASS_MIX_WIDE,
  GLASS_MIX_OUTER,
  GLASS_MIX_BLEED,
  GLASS_MIX_CAST,
  GLASS_N_MIXES
} GlassMixKind;

/* The image that one of those steps reads: a mix of levels. Where a displacement is smooth, it is
 * applied to the image, and not for each pixel. */
typedef struct {
  int first, last;    /* The levels. */
  GlassBlurView view; /* Its `level` is negative where the face's curve gives it. */
  float zoom_pull;    /* With the `amount_px` of the view, how the image is moved. */
  GlassBox shown;     /* The pixels at which it is read. Empty if there is no such image. */
  GlassBox read;      /* The pixels at which the levels are read. */
  int grid;           /* The level whose cells the image has, */
  GlassBox box;       /* and those that are needed. */
} GlassMix;

typedef struct {
  int n_levels;
  GlassLevel levels[GLASS_MAX_LEVELS];
  /* Level GLASS_EXTENDED_LEVEL repeats its edge beyond these limits. They are in cells, from the
   * centre of cell 0. They are fractional, so that the blur changes smoothly as the glass moves. */
  float least_x, least_y, most_x, most_y;
  GlassMix mixes[GLASS_N_MIXES];
} GlassPyramid;

/* `picture` is the box of all pixels on `grid`, and `seen` that of those which the lens reads. */
void glass_pyramid_plan (GlassPyramid *pyramid, const GlassPane *pane, const GlassPlan *plan,
                         GlassGrid grid, GlassBox picture, GlassBox seen);

/* The pixels that level 1 is made from. */
GlassBox glass_pyramid_reach (const GlassPyramid *pyramid, GlassBox picture);

/* A level with no `box`. */
GlassLevel glass_level_grid (int level, float box_px, GlassGrid grid);
/* The cells between whose centres some pixels lie. */
GlassBox glass_level_cells (const GlassLevel *level, GlassBox pixels);

/* Where a tap lies, from cell i << step. Taps 2 j and 2 j + 1 are pair j. */
static inline int
glass_level_tap (const GlassLevelAxis *axis, int tap)
{
  return tap % 2 ? axis->step + tap / 2 : -(tap / 2);
}

static inline gboolean
glass_mix_is_moved (const GlassMix *mix)
{
  return mix->view.amount_px != 0 || mix->zoom_pull != 0;
}

/* Apple's radius for a blur that is near a Gaussian of sigma 1. */
#define GLASS_RADIUS_PER_SIGMA 0.467f

/* The level for a blur of Apple's radius, with boxes of `box_px`. */
float glass_level_of_radius (float radius_px, float box_px);
/* The level for `factor` times the radius of `level`. */
float glass_level_scale (float level, float factor);
