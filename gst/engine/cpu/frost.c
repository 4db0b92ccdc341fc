/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/frost.h"

#include "cpu/shademath.h"

#define STRIP_ROWS 128

typedef struct {
  const GlassDrawContext *context;
  const GlassSurface *input;
  GlassPlanes cells;
  GlassShadeMath math;
} Frost;

gboolean
glass_frost_applies (const GlassPane *pane, GlassGrid grid)
{
  const GlassFace *face = &pane->face;
  gboolean is_one_blur = glass_base_level_has_cells (face, grid) && !glass_face_has_wide (face) &&
                         !glass_face_has_bleed (face) && pane->edge.zoom_pull == 0;

  return pane->shape.n_members == 0 && !pane->shape.sdf && !pane->wallpaper &&
         pane->clips.count == 0 && pane->glow.amount == 0 && pane->edge.under == 0 && is_one_blur;
}

/* In place, from levels to the target's samples. */
static void
shade_cells (gpointer data, int strip, int worker)
{
  static const GlassWeights unlit;
  const Frost *frost = data;
  const GlassKernels *kernels = frost->context->kernels;
  const GlassSurface *target = frost->context->target;
  const GlassPlanes *cells = &frost->cells;
  int n = cells->box.x1;
  guint16 *keep = glass_scratch_reserve (&frost->context->blenders[worker].texels,
                                         sizeof *keep * glass_row_stride (n));

  for (int y = strip * GLASS_STRIP_ROWS; y < MIN ((strip + 1) * GLASS_STRIP_ROWS, cells->box.y1);
       y++) {
    GlassOverlayRow row = {{glass_planes_row (cells, 0, y), glass_planes_row (cells, 1, y),
                            glass_planes_row (cells, 2, y)},
                           keep};

    kernels->shade (
        &row, &frost->math,
        &(GlassShadeRows){glass_planes_row_between (cells, y << GLASS_SUBPIXEL_BITS, 0)},
        (const guint8 *) &unlit, GLASS_BLOCK_FACE | GLASS_BLOCK_FLAT, 0, n);
    if (target->hdr)
      kernels->recode (row, GLASS_WHITE, NULL, target->hdr, n);
    if (target->needs_encoding)
      kernels->encode (row, &target->encoding, n);
  }
}

static void
draw_unit (const Frost *frost, const GlassUnit *unit, int first_channel, int worker, GlassBox strip)
{
  const GlassKernels *kernels = frost->context->kernels;
  GlassRowBlender *blender = &frost->context->blenders[worker];
  const GlassChannel *channel = &frost->context->target->channels[first_channel];
  /* Packed chroma goes into the rows that luma has just been written to. */
  gboolean rows_are_new = first_channel == 0 || channel->plane != channel[-1].plane;
  const GlassChannel *old = rows_are_new ? &frost->input->channels[first_channel] : channel;
  GlassBox box = glass_channel_box (channel, strip);
  int y_shift = frost->cells.y_shift - channel->y_sub;
  GlassPlanes cells = glass_planes_crop (
      frost->cells, (GlassBox){0, (box.y0 >> y_shift) - 1, G_MAXINT, (box.y1 >> y_shift) + 2});
  GlassRowMix samples[3];

  cells.planes[0] = cells.planes[first_channel];
  cells.planes[1] = cells.planes[MIN (first_channel + 1, 2)];
  cells = glass_planes_widen (&cells, unit->n_channels, kernels, &blender->texels,
                              &blender->sources, channel->x_sub, 0, channel->width);
  for (int y = box.y0; y < box.y1; y++) {
    GlassLevelRow row = glass_planes_row_between (&cells, y << GLASS_SUBPIXEL_BITS, y_shift);

    for (int c = 0; c < unit->n_channels; c++)
      samples[c] = glass_level_row_mix (&row, c, 0);
    kernels->store (glass_channel_at (channel, 0, y), glass_channel_at (old, 0, y), samples,
                    channel->width, unit);
  }
}

static void
draw_strip (gpointer data, int strip, int worker)
{
  const Frost *frost = data;
  const GlassSurface *target = frost->context->target;
  GlassBox box = {0, strip * STRIP_ROWS, target->width,
                  MIN ((strip + 1) * STRIP_ROWS, target->height)};

  for (int i = 0, c = 0; i < target->n_units; c += target->units[i++].n_channels)
    draw_unit (frost, &target->units[i], c, worker, box);
}

void
glass_frost_draw (const GlassDrawContext *context, const GlassPane *pane,
                  GlassBackdropImages *backdrop, const GlassSurface *input)
{
  Frost frost = {context, input, glass_backdrop_make_cells (backdrop, context->runner)};

  glass_shade_math_set (&frost.math, pane, backdrop->pyramid, context->target->hdr != NULL);
  glass_task_runner_run (context->runner,
                         (frost.cells.box.y1 + GLASS_STRIP_ROWS - 1) / GLASS_STRIP_ROWS,
                         shade_cells, &frost);
  glass_task_runner_run (context->runner, (context->target->height + STRIP_ROWS - 1) / STRIP_ROWS,
                         draw_strip, &frost);
}
