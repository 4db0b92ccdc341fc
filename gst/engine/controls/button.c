/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A button grows, glows and leans towards a finger. A surface takes the touch, but does not
 * react. */
#include "controls/controls.h"

/* Measured on an iPhone 16 Pro. The long side grows by LIFT_PT. From LARGE_PT long, a button grows
 * less and is pulled less as its short side goes from SMALL_PT to HUGE_PT, and its springs change
 * as its long side does. */
#define SMALL_PT 44.0f
#define LARGE_PT 120.0f
#define HUGE_PT 160.0f
#define LIFT_PT 16.0f
#define HUGE_LIFT_PT 4.0f
#define SMALL_PULL_PT 2000.0f
#define LARGE_PULL_PT 6000.0f
#define HUGE_PULL_PT 24000.0f
static const GlassSpring small_grow = {575, 0.625f}, huge_grow = {400, 0.625f};
static const GlassSpring small_shrink = {247, 0.375f}, huge_shrink = {305, 0.6f};
/* Fitted: the growth starts this much later after a touch than the shrinking does after a lift. */
#define GROW_DELAY_S 0.014f
/* Authored. Anything smaller grows by the same factor as this size. */
#define TINY_PT 24.0f
#define FOCUS_SWELL 0.25f
#define MIN_PRESS_S 0.06

static void
measure_sides (const GlassPose *pose, const GlassFrameParams *frame, float *long_pt,
               float *short_pt)
{
  float width_px = pose->rect.width * frame->pixel_aspect;

  *long_pt = MAX (MAX (width_px, pose->rect.height) / frame->scale, TINY_PT);
  *short_pt = MIN (width_px, pose->rect.height) / frame->scale;
}

static float
towards_huge (float side_pt)
{
  return glass_saturate ((side_pt - SMALL_PT) / (HUGE_PT - SMALL_PT));
}

/* Interpolates the period, not the stiffness. */
static GlassSpring
spring_between (GlassSpring from, GlassSpring to, float fraction)
{
  float period = glass_lerp (1 / sqrtf (from.stiffness), 1 / sqrtf (to.stiffness), fraction);

  return (GlassSpring){1 / (period * period), glass_lerp (from.damping, to.damping, fraction)};
}

GlassPressStyle
glass_button_press (const GlassPose *pose, const GlassFrameParams *frame)
{
  GlassPressStyle style = {small_grow, small_shrink, .min_s = MIN_PRESS_S, .pull_pt = SMALL_PULL_PT,
                           .light = GLASS_LIGHT_GLOW};
  float long_pt, short_pt;

  measure_sides (pose, frame, &long_pt, &short_pt);
  if (long_pt >= LARGE_PT) {
    style.grow = spring_between (small_grow, huge_grow, towards_huge (long_pt));
    style.shrink = spring_between (small_shrink, huge_shrink, towards_huge (long_pt));
    style.pull_pt = glass_lerp (LARGE_PULL_PT, HUGE_PULL_PT, towards_huge (short_pt));
  }
  style.grow.delay_s = GROW_DELAY_S;
  return style;
}

GlassRect
glass_button_outline (const GlassPose *pose, const GlassFrameParams *frame)
{
  float long_pt, short_pt;

  measure_sides (pose, frame, &long_pt, &short_pt);

  float lift_pt =
      long_pt < LARGE_PT ? LIFT_PT : glass_lerp (LIFT_PT, HUGE_LIFT_PT, towards_huge (short_pt));
  float swell = pose->swell + (1 - pose->swell) * FOCUS_SWELL * pose->focus;
  float zoom = pose->zoom * (1 + swell * lift_pt / long_pt),
        stretch = fabsf (pose->pull_x) - fabsf (pose->pull_y);
  GlassRect rect = glass_rect_scale (pose->rect, zoom, zoom);

  rect.x += pose->pull_x * rect.width;
  rect.y += pose->pull_y * rect.height;
  return glass_rect_scale (rect, (1 + pose->strain_x) * (1 + stretch),
                           (1 + pose->strain_y) * (1 - stretch));
}

void
glass_button_layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts)
{
  glass_parts_add_body (parts, pose, glass_button_outline (pose, frame));
  glass_parts_add_content (parts, pose);
}

const GlassControl glass_button_control = {.layout = glass_button_layout,
                                           .press = glass_button_press};
const GlassControl glass_surface_control = {.layout = glass_button_layout};
