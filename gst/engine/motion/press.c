/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/press.h"

#include "model/material.h"
#include "model/profiles.h"

/* Apple's: the light's springs, the even lift, and the glow's size, which a drag doubles and a
 * release quadruples. A finger inside the glass pulls it a quarter as hard as one outside. */
static const GlassSpring light_in = {3950, 1}, light_out = {158, 1};
#define EVEN_LEVELS 11.0f
#define GLOW_RADIUS_PT 83.0f
#define DRAGGED_PT 50.0f
#define RELEASED_GLOW_GROWTH 4.0f
#define INSIDE_PULL 0.25f
/* Fitted to a phone's dark button, 32 at rest and 95 pressed. Apple multiplies; this adds. */
#define GLOW_LEVELS 52.0f
/* Authored. */
#define SPILL_FRACTION 0.25f
#define MAX_PULL 0.25f

static GlassPressStyle
style_of (const GlassPose *pose, const GlassFrameParams *frame)
{
  const GlassControl *control = glass_control_of (&pose->settings);

  return control->press ? control->press (pose, frame) : (GlassPressStyle){0};
}

/* Takes over from `before` once the spring's delay has passed. */
static GlassTween
continue_to (const GlassTween *before, double time_s, double to, GlassSpring spring, float speed,
             gboolean calm)
{
  GlassMotionState from = glass_tween_at (before, time_s + spring.delay_s);

  from.velocity += speed * fabs (to - from.value);
  return glass_tween_spring (time_s, from, to, spring, calm);
}

/* The tween that the swell is on at a time. */
static GlassTween
swell_at (const GlassPress *press, double time_s, const GlassPressStyle *style, gboolean calm)
{
  if (isinf (press->down_s) || time_s < press->down_s + style->grow.delay_s)
    return press->swell_before;

  GlassTween growth =
      continue_to (&press->swell_before, press->down_s, 1, style->grow, style->grow_speed, calm);

  if (time_s <= press->up_s + style->shrink.delay_s)
    return growth;
  return continue_to (&growth, press->up_s, 0, style->shrink, style->shrink_speed, calm);
}

/* From 0 to 1, along a spring that starts at `start_s`. */
static float
progress (GlassSpring spring, double start_s, double time_s)
{
  GlassTween tween = glass_tween_spring (start_s, (GlassMotionState){0}, 1, spring, FALSE);

  return glass_tween_at (&tween, time_s).value;
}

static float
light_at (const GlassPress *press, double time_s)
{
  float risen =
      glass_lerp (press->light, 1, progress (light_in, press->down_s, MIN (time_s, press->up_s)));

  return risen * (1 - progress (light_out, press->up_s, time_s));
}

static void
pull_towards (GlassTween *pull, double time_s, float inside_pt, float outside_pt, gboolean lifts,
              const GlassPressStyle *style, gboolean calm)
{
  float target = lifts || calm ? 0 : (INSIDE_PULL * inside_pt + outside_pt) / style->pull_pt;
  GlassSpring spring = lifts ? style->shrink : style->grow;

  spring.delay_s = 0;
  *pull = continue_to (pull, time_s, CLAMP (target, -MAX_PULL, MAX_PULL), spring, 0, calm);
}

void
glass_press_touch (GlassPress *press, const GlassTouch *touch, float jump_pt,
                   const GlassPose *plain, const GlassFrameParams *frame)
{
  GlassPressStyle style = style_of (plain, frame);
  GlassRect rect = plain->rect;
  double time_s = touch->time_s;
  gboolean lifts = glass_phase_lifts (touch->phase), calm = frame->reduce_motion;
  float column_pt = frame->pixel_aspect / frame->scale, row_pt = 1 / frame->scale;
  float x = touch->x - rect.x - rect.width / 2, y = touch->y - rect.y - rect.height / 2;

  if (!lifts) {
    press->x = CLAMP (x, -rect.width / 2, rect.width / 2);
    press->y = CLAMP (y, -rect.height / 2, rect.height / 2);
  }
  if (touch->phase == GLASS_PHASE_DOWN) {
    if (style.grow.stiffness > 0)
      press->swell_before = swell_at (press, time_s, &style, calm);
    press->light = light_at (press, time_s);
    press->down_s = time_s;
    press->up_s = press->dragged_s = INFINITY;
    press->min_s = style.min_s + style.min_s_per_pt * jump_pt;
    press->down_x = press->x;
    press->down_y = press->y;
  } else if (lifts && isinf (press->up_s) && press->up_s > 0) {
    press->up_s = MAX (time_s, press->down_s + press->min_s);
  }
  if (hypotf ((x - press->down_x) * column_pt, (y - press->down_y) * row_pt) > DRAGGED_PT && !lifts)
    press->dragged_s = MIN (press->dragged_s, time_s);
  if (style.pull_pt > 0) {
    pull_towards (&press->pull_x, time_s, (press->x - press->down_x) * column_pt,
                  (x - press->x) * column_pt, lifts, &style, calm);
    pull_towards (&press->pull_y, time_s, (press->y - press->down_y) * row_pt,
                  (y - press->y) * row_pt, lifts, &style, calm);
  }
}

GlassGlow
glass_press_apply (const GlassPress *press, double time_s, GlassPose *pose,
                   const GlassFrameParams *frame)
{
  GlassSettings *settings = &pose->settings;
  GlassPressStyle style = style_of (pose, frame);

  if (style.grow.stiffness == 0)
    return (GlassGlow){0};

  GlassTween tween = swell_at (press, time_s, &style, frame->reduce_motion);
  float swell = glass_tween_at (&tween, time_s).value;
  float light = style.light == GLASS_LIGHT_GLOW ? light_at (press, time_s) : 0;

  pose->swell += (1 - pose->swell) * swell;
  pose->pull_x += glass_tween_at (&press->pull_x, time_s).value;
  pose->pull_y += glass_tween_at (&press->pull_y, time_s).value;
  if (style.light == GLASS_LIGHT_EVEN)
    settings->press = MAX (settings->press, glass_saturate (swell));
  if (style.light == GLASS_LIGHT_GLOW)
    settings->press =
        MAX (settings->press, MAX (light, pose->focus) * EVEN_LEVELS / GLASS_BUTTON_PRESS_LEVELS);
  if (light == 0)
    return (GlassGlow){0};

  float spread = 1 + progress (light_out, press->dragged_s, time_s);
  float growth = glass_lerp (1, RELEASED_GLOW_GROWTH, progress (light_out, press->up_s, time_s));
  GlassGlow glow = {pose->rect.x + pose->rect.width / 2 + press->x,
                    pose->rect.y + pose->rect.height / 2 + press->y,
                    GLOW_RADIUS_PT * frame->scale * spread * growth,
                    GLOW_LEVELS / 255 * glass_profiles[frame->profile].press_glow_fraction * light /
                        spread};

  if (glow.amount > pose->glow.amount)
    pose->glow = glow;
  glow.radius_px = GLOW_RADIUS_PT * frame->scale;
  glow.amount *= SPILL_FRACTION * settings->presence;
  return glow;
}

void
glass_press_spill (GlassGlow spill, GlassPose *pose, const GlassFrameParams *frame)
{
  GlassRect rect = pose->rect;
  float beside = (fabsf (spill.x - rect.x - rect.width / 2) - rect.width / 2) * frame->pixel_aspect;
  float above = fabsf (spill.y - rect.y - rect.height / 2) - rect.height / 2;

  spill.amount *= pose->settings.presence * (1 - pose->settings.press);
  if (glass_roles[pose->settings.role].layer == GLASS_LAYER_GLASS &&
      hypotf (MAX (beside, 0), MAX (above, 0)) < spill.radius_px &&
      spill.amount > pose->glow.amount)
    pose->glow = spill;
}
