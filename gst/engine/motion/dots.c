/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/dots.h"

/* Authored: a light disc on a slightly larger dark one shows on any picture. It spreads as it
 * fades, so that a tap is seen however short it is. */
static const struct {
  float radius_pt;
  guint32 color;
} discs[] = {{18, 0x59000000}, {16.5f, 0x8cffffff}};
#define FADE_S 0.3
#define SPREAD 0.35f

void
glass_dots_hear (GlassDots *dots, GlassTouch touch)
{
  GlassTouch *own = NULL, *spare = NULL;

  for (GlassTouch *last = dots->last; last < dots->last + dots->n_fingers; last++)
    if (!glass_phase_lifts (last->phase))
      own = last->finger == touch.finger ? last : own;
    else if (!spare || last->time_s < spare->time_s)
      spare = last;
  if (!own && touch.phase == GLASS_PHASE_DOWN && !isnan (touch.x + touch.y))
    own = dots->n_fingers < GLASS_MAX_FINGERS ? &dots->last[dots->n_fingers++] : spare;
  if (!own)
    return;
  if (isnan (touch.x + touch.y)) {
    touch.x = own->x;
    touch.y = own->y;
  }
  *own = touch;
}

gboolean
glass_dots_lay_out (const GlassDots *dots, double time_s, const GlassFrameParams *frame,
                    GArray *fills)
{
  gboolean is_fading = FALSE;

  for (const GlassTouch *last = dots->last; last < dots->last + dots->n_fingers; last++) {
    float gone =
        glass_phase_lifts (last->phase) ? glass_smoothstep (0, FADE_S, time_s - last->time_s) : 0;

    is_fading |= glass_phase_lifts (last->phase) && gone < 1;
    for (guint i = 0; i < G_N_ELEMENTS (discs) && gone < 1; i++) {
      float radius_px =
          discs[i].radius_pt * frame->scale * (frame->reduce_motion ? 1 : 1 + SPREAD * gone);
      GlassRect rect = glass_rect_grow ((GlassRect){last->x, last->y},
                                        radius_px / frame->pixel_aspect, radius_px);
      GlassPart fill = {GLASS_PART_FILL, rect, radius_px, 1 - gone, .color = discs[i].color};

      g_array_append_val (fills, fill);
    }
  }
  return is_fading;
}
