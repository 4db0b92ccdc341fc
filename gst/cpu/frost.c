#include "cpu/frost.h"

#define STRIP_ROWS 64

typedef struct {
  GlassBlur *blur;
  const GlassSurface *target;
  guint16 gain, offsets[3];
} Frost;

gboolean
glass_frost_suits (const GlassPane *pane, const GlassPlan *plan)
{
  const GlassTone *tone = &pane->face.tone;
  gboolean suits = pane->shape.n_members == 0 && !pane->shape.field && !pane->wallpaper &&
                   pane->glow.amount == 0 && pane->edge.under == 0 && pane->face.detail == 0 &&
                   pane->face.contrast == 0 && plan->white == 1 && tone->offset[0] >= 0 &&
                   tone->gain[0] >= 0 && tone->offset[0] + tone->gain[0] <= 1;

  for (int c = 0; c < 3; c++)
    suits &= tone->offset[c] == tone->offset[0] && tone->gain[c] == tone->gain[0] &&
             tone->chroma[c] == tone->gain[0] && tone->bend[c] == 0 && tone->chroma_slope[c] == 0;
  return suits;
}

static void
draw_strip (gpointer data, int strip, int worker)
{
  const Frost *frost = data;
  const GlassSurface *target = frost->target;
  GlassBox box = {0, strip * STRIP_ROWS, target->width,
                  MIN ((strip + 1) * STRIP_ROWS, target->height)};

  for (int c = 0; c < target->n_channels; c++) {
    GlassBox own = glass_channel_box (&target->channels[c], box);

    glass_blur_open (frost->blur, c, worker, (GlassSpan){own.y0, own.y1});
  }
  for (int y = box.y0; y < box.y1; y++)
    for (int c = 0; c < target->n_channels; c++) {
      const GlassChannel *channel = &target->channels[c];
      int row = y >> channel->y_sub;

      if (row << channel->y_sub == y && row < channel->height)
        frost->blur->kernels->store (glass_channel_at (channel, 0, row),
                                     glass_blur_read (frost->blur, c, worker, row), frost->gain,
                                     frost->offsets[c], channel->width, channel->packing);
    }
}

void
glass_frost_draw (GlassBlur *blur, const GlassKernels *kernels, GlassCrew *crew,
                  const GlassFace *face, const GlassSurface *source, const GlassSurface *target)
{
  const GlassEncoding *encoding = &target->encoding;
  float gain = face->tone.gain[0], white = encoding->gains[0][0];
  Frost frost = {blur, target, lrintf (gain * GLASS_ONE)};

  if (encoding->has_matrix)
    white += encoding->gains[0][1] + encoding->gains[0][2];
  white *= 4 * GLASS_WHITE / 65536.0f;
  for (int c = 0; c < 3; c++)
    frost.offsets[c] = lrintf ((1 - gain) * encoding->black[c] +
                               (c > 0 && encoding->has_matrix ? 0 : face->tone.offset[0] * white));

  glass_blur_set (blur, kernels, source, face->wide_sigma_px, face->wide_sigma_px,
                  glass_surface_box (source), GLASS_BLUR_TO_SAMPLES);
  glass_blur_prepare (blur, crew);
  glass_crew_run (crew, (target->height + STRIP_ROWS - 1) / STRIP_ROWS, draw_strip, &frost);
}
