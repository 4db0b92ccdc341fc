/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/press.h"

#include "model/material.h"
#include "model/profiles.h"

/* Measured on an iPhone 13: the light's rise and fall. That they are straight is authored. */
#define LIGHT_IN_S 0.170
#define LIGHT_OUT_S 0.200
/* Authored. */
#define FIRST_GLOW_PT 20.0f
#define SPILL_PT 72.0f
#define SPILL_FRACTION 0.35f

static GlassMotionState
swell_at (const GlassPress *press, double time_s, const GlassPressStyle *style, gboolean calm)
{
  if (!style || isinf (press->down_s))
    return (GlassMotionState){0};

  GlassTween tween = glass_tween_spring (press->down_s, press->swell, 1, style->grow, calm);
  double out_s = press->up_s + style->shrink_delay_s;

  if (time_s > out_s)
    tween = glass_tween_spring (out_s, glass_tween_at (&tween, out_s), 0, style->shrink, calm);
  return glass_tween_at (&tween, time_s);
}

static float
light_at (const GlassPress *press, double time_s)
{
  if (isinf (press->down_s))
    return 0;

  float risen =
      glass_saturate (press->light + (MIN (time_s, press->up_s) - press->down_s) / LIGHT_IN_S);

  return risen * (1 - glass_saturate ((time_s - press->up_s) / LIGHT_OUT_S));
}

/* From all of the light being under the finger (0) to its lying evenly on the glass (1). */
static float
spread_at (const GlassPress *press, double time_s)
{
  return glass_saturate (press->spread + (time_s - press->down_s) / LIGHT_IN_S);
}

void
glass_press_touch (GlassPress *press, const GlassTouch *touch, gboolean changed,
                   const GlassPose *plain, const GlassFrameParams *frame)
{
  const GlassPressStyle *style = glass_control_of (&plain->settings)->press;
  double time_s = touch->time_s, min_s = !style    ? 0
                                         : changed ? style->min_changing_s
                                                   : style->min_s;
  float light = light_at (press, time_s);
  GlassRect rect = plain->rect;

  if (touch->phase == GLASS_PHASE_DOWN)
    *press = (GlassPress){time_s, INFINITY, .light = light,
                          .spread = light > 0 ? spread_at (press, time_s) : 0,
                          .swell = swell_at (press, time_s, style, frame->reduce_motion)};
  if (glass_phase_lifts (touch->phase)) {
    press->up_s = MAX (time_s, press->down_s + min_s);
  } else {
    press->x = CLAMP (touch->x - rect.x, 0, rect.width) - rect.width / 2;
    press->y = CLAMP (touch->y - rect.y, 0, rect.height) - rect.height / 2;
  }
}

GlassGlow
glass_press_apply (const GlassPress *press, double time_s, GlassPose *pose,
                   const GlassFrameParams *frame)
{
  GlassSettings *settings = &pose->settings;
  const GlassPressStyle *style = glass_control_of (settings)->press;
  float swell = swell_at (press, time_s, style, frame->reduce_motion).value;
  float light = light_at (press, time_s), spread = spread_at (press, time_s);

  pose->swell += (1 - pose->swell) * swell;
  if (!style || !style->glows) {
    settings->press = MAX (settings->press, glass_saturate (swell));
    return (GlassGlow){0};
  }
  if (light == 0)
    return (GlassGlow){0};

  GlassRect rect = pose->rect;
  float full = GLASS_BUTTON_PRESS_LEVELS / 255 * glass_profiles[frame->profile].press_glow_fraction;
  float reach_px = 2 * hypotf (rect.width * frame->pixel_aspect, rect.height);
  GlassGlow glow = {rect.x + rect.width / 2 + press->x, rect.y + rect.height / 2 + press->y,
                    glass_lerp (FIRST_GLOW_PT * frame->scale, reach_px, spread * spread)};

  /* Under the finger, the glow and the even lift add up to `light`. */
  settings->press = MAX (settings->press, light * spread);
  glow.amount = full * MAX (light - settings->press, 0);
  if (glow.amount > pose->glow.amount)
    pose->glow = glow;

  glow.radius_px = glass_lerp (FIRST_GLOW_PT, SPILL_PT, spread) * frame->scale;
  glow.amount = full * SPILL_FRACTION * light * settings->presence;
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
