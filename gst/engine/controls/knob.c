/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The knob of a switch or a slider: a white capsule that turns into a lens while it is held. */
#include "controls/controls.h"

/* From one of the projects that docs/controls.md cites: the knob's shadow at rest, and the opacity
 * of a control that is not sensitive. */
#define SHADOW_COLOR 0x1a000000
#define SHADOW_WIDTH_PT 4.0f
#define SHADOW_DROP_PT 0.5f
#define INSENSITIVE_OPACITY 0.5f
/* Apple's smallest touch target. */
#define TOUCH_PT 44.0f
/* Authored. */
#define FOCUS_SWELL 0.2f

/* The spring and the gain are Apple's. The smoothing is fitted to a simulator's traces. */
const GlassGel glass_knob_gel = {0.058, 5e-5, 0, -1, 0.25, -0.25, 0.25, {200, 0.56f}};

/* The springs and the shortest lift are Apple's. The speeds and the delay are fitted. */
GlassPressStyle
glass_knob_press (const GlassPose *pose, const GlassFrameParams *frame)
{
  return (GlassPressStyle){{542, 0.625f, 0.025f}, {158, 0.7f}, 18, -2.7f, .min_s = 0.245};
}

float
glass_knob_opacity (const GlassSettings *settings)
{
  return settings->presence * (settings->sensitive ? 1 : INSENSITIVE_OPACITY);
}

void
glass_knob_layout (const GlassPose *pose, float unit_px, float held_width_pt, float held_height_pt,
                   const GlassFrameParams *frame, GlassParts *parts)
{
  float swell = pose->swell + (1 - pose->swell) * FOCUS_SWELL * pose->focus;
  float lifted = glass_saturate (pose->swell), opacity = glass_knob_opacity (&pose->settings);
  float width_px =
      glass_lerp (GLASS_KNOB_WIDTH_PT, held_width_pt, swell) * unit_px / frame->pixel_aspect;
  float height_px = glass_lerp (GLASS_KNOB_HEIGHT_PT, held_height_pt, swell) * unit_px;
  GlassRect centre = {pose->knob_x, pose->rect.y + pose->rect.height / 2};
  GlassRect knob = glass_rect_grow (centre, width_px * (1 + pose->strain_x) / 2,
                                    height_px * (1 + pose->strain_y) / 2);
  GlassRect shadow = knob;

  shadow.y += SHADOW_DROP_PT * unit_px;
  glass_parts_add (
      parts, (GlassPart){GLASS_PART_AREA,
                         glass_rect_grow (centre, TOUCH_PT * unit_px / frame->pixel_aspect / 2,
                                          TOUCH_PT * unit_px / 2),
                         .item = 1});
  glass_parts_add (parts,
                   (GlassPart){GLASS_PART_FILL, shadow, GLASS_CAPSULE_PX, opacity * (1 - lifted),
                               .color = SHADOW_COLOR, .softness_px = SHADOW_WIDTH_PT * unit_px});
  glass_parts_add (parts, (GlassPart){GLASS_PART_GLASS, knob, GLASS_CAPSULE_PX, opacity * lifted,
                                      "knob", GLASS_ROLE_LENS});
  /* It stays opaque where the control is not sensitive, or the track would show through it. */
  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, knob, GLASS_CAPSULE_PX,
                                      pose->settings.presence * (1 - lifted),
                                      .color = pose->settings.sensitive || !pose->settings.dark
                                                   ? 0xffffffff
                                                   : 0xff909090});
}
