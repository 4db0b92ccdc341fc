/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the images of a backdrop need of the outline, for a row of their cells. */
#include "cpu/plain.h"
#include "cpu/tables.h"

#define CHUNK (GLASS_BLOCK * GLASS_BLOCK)
/* Authored: a level that changes no more than this over GLASS_SOFT_STEP cells is interpolated. */
#define MAX_INTERPOLATED_CHANGE 0.08f

static void
find_levels (float *levels, const GlassTraceInput *input, Points points)
{
  const Curve curve = curve_of (&input->pane->face.level);
  Outline outlines[MAX_GROUPS];

  find_outlines (outlines, input->pane, points, NULL);
  for (int i = 0; i < points.n_groups; i++)
    store_group (levels, i, curve_at (curve, outlines[i].depth));
}

/* Whether `n` cells lie along one straight side. A lone member is convex, so three points tell. */
static gboolean
is_straight (const GlassTraceInput *input, int x, int y, int n)
{
  Outline outline;

  if (input->pane->shape.n_members != 1)
    return FALSE;
  find_member_outlines (&outline, input->pane->shape.members[0], points_of (input, 3, x, n / 2, y),
                        FALSE);
  return outline.depth[0] == outline.depth[1] && outline.depth[1] == outline.depth[2];
}

void
KERNEL (trace_levels) (gint16 *wanted, const GlassTraceInput *input, int x, int y, int n)
{
  const int step =
      GLASS_SOFT_STEP * input->grid.column_px * input->level_slope < MAX_INTERPOLATED_CHANGE
          ? GLASS_SOFT_STEP
          : 1;
  float levels[CHUNK] = {0};

  for (int first = 0; first < n; first += CHUNK) {
    int count = MIN ((n - first + GLASS_BLOCK - 1) & -GLASS_BLOCK, CHUNK);
    gboolean is_level = is_straight (input, x + first, y, count);

    find_levels (levels, input,
                 points_of (input, is_level ? 1 : count / step + (step > 1), x + first, step, y));
    for (int i = 0; i < count / N_LANES; i++)
      store_words (wanted + first + i * N_LANES,
                   nearest ((1 << GLASS_LEVEL_BITS) * (is_level   ? splat (*levels)
                                                       : step > 1 ? interpolate_samples (levels, i)
                                                                  : load_group (levels, i))));
  }
}

void
KERNEL (trace_moves) (GlassShifts *shifts, const GlassTraceInput *input, const GlassMix *mix,
                      GlassGrid pixels, int x, int y, int n)
{
  const GlassBlurView view = mix->view;
  Outline outlines[GROUPS_PER_BLOCK] = {0};

  for (int first = 0; first < n; first += GLASS_BLOCK, shifts++) {
    Points points = points_of (input, GLASS_BLOCK, x + first, 1, y);

    find_outlines (outlines, input->pane, points, &(DepthRange){-INFINITY, INFINITY});
    for (int i = 0; i < GROUPS_PER_BLOCK; i++) {
      Floats outward =
          view.amount_px * circle_law (outlines[i].depth * (1 / MAX (view.band_px, 1e-6f)));
      Vectors at = lerp_vectors (group_points (points, i),
                                 (Vectors){splat (input->centre_x_px), splat (input->centre_y_px)},
                                 splat (mix->zoom_pull));
      Floats column = (at.x + outlines[i].toward.x * outward) / pixels.column_px - 0.5f;
      Floats row = (at.y + outlines[i].toward.y * outward - pixels.top_px) / pixels.row_px;

      store_ints (shifts->x + i * N_LANES,
                  subpixels ((column - to_floats (first + i * N_LANES + LANE_NUMBERS)) * SUBPIXELS,
                             MAX_SHIFT_SUBPIXELS));
      store_ints (shifts->y + i * N_LANES, subpixels (row * SUBPIXELS, MAX_SHIFT_SUBPIXELS));
    }
  }
}
