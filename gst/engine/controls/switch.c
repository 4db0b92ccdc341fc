/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A switch. Its travel is the knob's place, from off (0) to on (1). */
#include "controls/controls.h"

/* Measured on a phone. */
#define HEIGHT_PT 28.0f
#define INSET_PT 2.0f
#define HELD_WIDTH_PT 58.0f
#define HELD_HEIGHT_PT 38.33f
/* Apple's system colours. */
#define ON_LIGHT 0xff34c759
#define ON_DARK 0xff30d158
#define OFF_LIGHT 0x4c3c3c43
#define OFF_DARK 0x4cebebf5

/* px per pt: a switch of another height keeps its proportions, as far as its knob fits. */
static float
unit_of (const GlassPose *pose, const GlassFrameParams *frame)
{
  return MIN (pose->rect.height / HEIGHT_PT,
              pose->rect.width * frame->pixel_aspect / (GLASS_KNOB_WIDTH_PT + 2 * INSET_PT));
}

static GlassTrack
track (const GlassPose *pose, const GlassFrameParams *frame)
{
  float end_px = (INSET_PT + GLASS_KNOB_WIDTH_PT / 2) * unit_of (pose, frame) / frame->pixel_aspect;
  double origin_px = pose->rect.x + end_px, step_px = MAX (pose->rect.width - 2 * end_px, 1);

  return (GlassTrack){origin_px, step_px, 1, (pose->knob_x - origin_px) / step_px};
}

static void
move (GlassPose *pose, const GlassTravel *travel, const GlassFrameParams *frame)
{
  GlassTrack line = track (pose, frame);

  pose->knob_x = line.origin_px + travel->value * line.step_px;
  pose->travel = *travel;
}

static void
place (GlassPose *pose, const GlassFrameParams *frame)
{
  double on = pose->settings.value >= 0.5;

  move (pose, &(GlassTravel){on, on, .choice = on}, frame);
}

static void
layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts)
{
  const GlassSettings *settings = &pose->settings;
  guint32 on = settings->accent_color ? settings->accent_color
               : settings->dark       ? ON_DARK
                                      : ON_LIGHT;
  guint32 color = glass_color_lerp (settings->dark ? OFF_DARK : OFF_LIGHT, on,
                                    glass_saturate (pose->travel.choice));

  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, pose->rect, GLASS_CAPSULE_PX,
                                      glass_knob_opacity (settings), .role = settings->role,
                                      .color = color});
  glass_knob_layout (pose, unit_of (pose, frame), HELD_WIDTH_PT, HELD_HEIGHT_PT, frame, parts);
}

/* Measured on a phone, but for these: `follow` is a simulator's, the slop is authored, and `settle`
 * is fitted to the knob's centre, which lags its leading edge. That edge has a stiffness of 439. */
static const GlassDrag drag = {
    .track = track,
    .move = move,
    .snaps = TRUE,
    .toggles = TRUE,
    .slop_pt = 3,
    .follow = {300, 1},
    .settle = {410, 1},
    .choice_up = {85, 1},
    .choice_down = {247, 1},
    .overrun_pt = 12,
    .overrun_slope = 0.54f,
    GLASS_VALUE_DRAG,
};

const GlassControl glass_switch_control = {.place = place,
                                           .layout = layout,
                                           .press = glass_knob_press,
                                           .drag = &drag,
                                           .knob_gel = &glass_knob_gel};
