/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A button grows and lights up under a finger. A surface only stops the finger. */
#include "controls/controls.h"

/* Authored. */
#define GROWTH_PT 2.0f
static const GlassPressStyle press = {{900, 0.55f}, {700, 0.72f}, .min_s = 0.06, .glows = TRUE};

void
glass_button_layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts)
{
  float growth_px =
      glass_rect_short_side (pose->rect) > 0 ? GROWTH_PT * frame->scale * pose->swell : 0;
  GlassRect grown = glass_rect_grow (pose->rect, growth_px / frame->pixel_aspect, growth_px);

  glass_parts_add_body (parts, pose,
                        glass_rect_scale (grown, 1 + pose->strain_x, 1 + pose->strain_y));
  glass_parts_add_content (parts, pose);
}

const GlassControl glass_button_control = {.layout = glass_button_layout, .press = &press};
const GlassControl glass_surface_control = {.layout = glass_button_layout};
