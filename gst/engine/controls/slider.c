/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A slider. Its travel is its `value`. */
#include "controls/controls.h"

/* Measured on a phone. Within END_ZONE of either end, the fill runs on to that end. */
#define TRACK_PT 6.0f
#define HELD_WIDTH_PT 57.35f
#define HELD_HEIGHT_PT 37.2f
#define END_ZONE 0.02f
#define TRACK_LIGHT 0x1a000000
#define TRACK_DARK 0x1affffff
/* Measured on a simulator: as the near end is stretched, the far end follows, and the track thins.
 */
#define FAR_END_FOLLOWS 0.357f
#define TRACK_THINS 0.29f

/* From 0 to 1, the finger crosses the slider's whole width. The knob travels less, since it stays
 * inside. */
static GlassTrack
track (const GlassPose *pose, const GlassFrameParams *frame)
{
  return (GlassTrack){pose->rect.x, MAX (pose->rect.width, 1), 1, pose->travel.value};
}

static void
move (GlassPose *pose, const GlassTravel *travel, const GlassFrameParams *frame)
{
  float knob_px = MIN (GLASS_KNOB_WIDTH_PT * frame->scale / frame->pixel_aspect, pose->rect.width);
  double value = CLAMP (travel->value, 0, 1);

  pose->travel = *travel;
  pose->knob_x = pose->rect.x + knob_px / 2 + value * (pose->rect.width - knob_px) +
                 (travel->value - value) * pose->rect.width;
}

static void
place (GlassPose *pose, const GlassFrameParams *frame)
{
  move (pose, &(GlassTravel){pose->settings.value}, frame);
}

static void
layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts)
{
  const GlassSettings *settings = &pose->settings;
  float value = glass_saturate (pose->travel.value), opacity = glass_knob_opacity (settings);
  float past_px = (pose->travel.value - value) * pose->rect.width;
  float height_px = MAX (
      TRACK_PT * frame->scale - TRACK_THINS * fabsf (past_px) * frame->pixel_aspect, frame->scale);
  GlassRect line = glass_rect_grow (pose->rect, 0, (height_px - pose->rect.height) / 2), fill;

  line.x += past_px > 0 ? FAR_END_FOLLOWS * past_px : past_px;
  line.width += (1 - FAR_END_FOLLOWS) * fabsf (past_px);
  fill = line;
  fill.width =
      glass_lerp (pose->knob_x - line.x, line.width, glass_saturate ((value - 1) / END_ZONE + 1)) *
      glass_saturate (value / END_ZONE);

  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, pose->rect, 0, settings->presence,
                                      .role = settings->role, .color = GLASS_TRANSPARENT});
  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, line, GLASS_CAPSULE_PX, opacity,
                                      .color = settings->dark ? TRACK_DARK : TRACK_LIGHT});
  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, fill, GLASS_CAPSULE_PX, opacity,
                                      .color = glass_accent_color (settings)});
  glass_knob_layout (pose, frame->scale, HELD_WIDTH_PT, HELD_HEIGHT_PT, frame, parts);
}

/* A tap on the track does nothing. */
static GlassPressStyle
press (const GlassPose *pose, const GlassFrameParams *frame)
{
  GlassPressStyle style = glass_knob_press (pose, frame);

  style.needs_knob = TRUE;
  return style;
}

/* The slop is measured on a phone, and the glide and the rubber band on a simulator. */
static const GlassDrag drag = {
    .track = track,
    .move = move,
    .is_continuous = TRUE,
    .mouse_is_exact = TRUE,
    .slop_pt = 11,
    .settle = {247, 1, 0.018f},
    .rebound = {99, 0.85f},
    .flick_s = 0.099,
    .min_flick_pt_per_s = 96,
    .overrun_pt = 13,
    .overrun_slope = 0.74f,
    .key_step = 0.05,
    GLASS_VALUE_DRAG,
};

const GlassControl glass_slider_control = {
    .place = place, .layout = layout, .press = press, .drag = &drag, .knob_gel = &glass_knob_gel};
