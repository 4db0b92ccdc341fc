/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/frost.h"

#define STRIP_ROWS 64

typedef struct {
  GlassBlur *blur;
  const GlassSurface *source, *target;
} Frost;

gboolean
glass_frost_applies (const GlassPane *pane, const GlassPlan *plan)
{
  const GlassFace *face = &pane->face;
  const GlassTone *tone = &face->tone;
  gboolean is_one_blur = face->backdrop.detail == 0 && face->level.extent_px == 0 &&
                         face->level.values[GLASS_CURVE_STEPS] == 0 &&
                         !glass_face_has_wide (face) && !glass_face_has_bleed (face) &&
                         pane->edge.zoom_pull == 0;
  gboolean is_grey_veil = !glass_face_has_tint (face) && tone->offset[1] == tone->offset[0] &&
                          tone->offset[2] == tone->offset[0] && tone->chroma == tone->gain &&
                          tone->bend == 0 && tone->chroma_slope == 0 && tone->chroma_bend == 0;

  return pane->shape.n_members == 0 && !pane->shape.sdf && !pane->wallpaper &&
         pane->glow.amount == 0 && pane->edge.under == 0 && is_one_blur && is_grey_veil &&
         tone->offset[0] >= 0 && tone->gain >= 0 && tone->offset[0] + tone->gain <= 1;
}

static void
draw_unit (const Frost *frost, const GlassUnit *unit, int first_channel, int worker, int y)
{
  const GlassChannel *channel = &frost->target->channels[first_channel];
  /* Packed chroma goes into the row that luma has just been written to. */
  gboolean row_is_new = first_channel == 0 || channel->plane != channel[-1].plane;
  const GlassChannel *old = row_is_new ? &frost->source->channels[first_channel] : channel;
  int row = y >> channel->y_sub;
  GlassRowMix samples[3];

  if (row << channel->y_sub != y || row >= channel->height)
    return;
  for (int c = 0; c < unit->n_channels; c++)
    samples[c] = glass_blur_read (frost->blur, first_channel + c, worker, row);
  frost->blur->kernels->store (glass_channel_at (channel, 0, row), glass_channel_at (old, 0, row),
                               samples, channel->width, unit);
}

static void
draw_strip (gpointer data, int strip, int worker)
{
  const Frost *frost = data;
  const GlassSurface *target = frost->target;
  GlassBox box = {0, strip * STRIP_ROWS, target->width,
                  MIN ((strip + 1) * STRIP_ROWS, target->height)};

  for (int c = 0; c < target->n_channels; c++)
    glass_blur_open (frost->blur, c, worker, glass_channel_box (&target->channels[c], box));
  for (int y = box.y0; y < box.y1; y++)
    for (int i = 0, c = 0; i < target->n_units; c += target->units[i++].n_channels)
      draw_unit (frost, &target->units[i], c, worker, y);
}

void
glass_frost_draw (GlassBlur *blur, const GlassKernels *kernels, GlassTaskRunner *runner,
                  const GlassFace *face, const GlassSurface *source, const GlassSurface *target)
{
  const GlassEncoding *encoding = &target->encoding;
  const guint16 *luma = encoding->gains[0];
  float gain = face->tone.gain;
  float lift = face->tone.offset[0] * 4 * GLASS_WHITE / 65536 * (luma[0] + luma[1] + luma[2]);

  glass_blur_set (blur, kernels, source, face->backdrop.wide_sigma_px, face->backdrop.wide_sigma_px,
                  glass_surface_box (source), GLASS_BLUR_TO_SAMPLES);
  for (int c = 0; c < source->n_channels; c++)
    glass_blur_fade (blur, c, gain,
                     (1 - gain) * encoding->black[c] + (c > 0 && encoding->has_matrix ? 0 : lift));
  glass_blur_prepare (blur, runner);
  glass_task_runner_run (runner, (target->height + STRIP_ROWS - 1) / STRIP_ROWS, draw_strip,
                         &(Frost){blur, source, target});
}
