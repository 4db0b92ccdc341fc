/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/press.h"

#include "model/material.h"

/* Measured on an iPhone 13: the light's rise and fall. That they are straight is authored. */
#define LIGHT_IN_S 0.170
#define LIGHT_OUT_S 0.200
/* Authored. */
#define FIRST_GLOW_PT 20.0f
#define SPILL_PT 72.0f
#define SPILL_FRACTION 0.35f
#define LEGACY_GLOW_FRACTION 0.2f

typedef struct {
  GlassSpring in, out;
  double out_delay_s;
} Growth;

/* Fitted to a simulator's tab bar. */
static const Growth lens_growth = {{640, 1}, {780, 1}, 0.013};
/* Authored. */
static const Growth button_growth = {{900, 0.55f}, {700, 0.72f}};

static GlassMotionState
swell_at (const GlassPress *press, double time_s, GlassRole role, gboolean calm)
{
  const Growth *growth = role == GLASS_ROLE_TAB_BAR ? &lens_growth : &button_growth;
  double out_s = press->up_s + growth->out_delay_s;

  if (isinf (press->down_s))
    return (GlassMotionState){0};

  GlassTween move = glass_tween_begin (press->down_s, press->swell, 1,
                                       (GlassEasing){GLASS_EASE_SPRING, growth->in}, calm);

  if (time_s > out_s)
    move = glass_tween_begin (out_s, glass_tween_at (&move, out_s), 0,
                              (GlassEasing){GLASS_EASE_SPRING, growth->out}, calm);
  return glass_tween_at (&move, time_s);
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
glass_press_begin (GlassPress *press, double time_s, GlassRole role, gboolean calm)
{
  float light = light_at (press, time_s);

  *press = (GlassPress){time_s, INFINITY, .light = light,
                        .spread = light > 0 ? spread_at (press, time_s) : 0,
                        .swell = swell_at (press, time_s, role, calm)};
}

void
glass_press_end (GlassPress *press, double time_s, double shortest_s)
{
  press->up_s = MAX (time_s, press->down_s + shortest_s);
}

GlassGlow
glass_press_apply (const GlassPress *press, double time_s, GlassPose *pose,
                   const GlassFrameParams *frame)
{
  GlassSettings *settings = &pose->settings;
  float swell = swell_at (press, time_s, settings->role, frame->reduce_motion).value;
  float light = light_at (press, time_s), spread = spread_at (press, time_s);

  pose->swell += (1 - pose->swell) * swell;
  if (settings->role == GLASS_ROLE_TAB_BAR) {
    pose->lens_rise = pose->swell;
    settings->press = MAX (settings->press, glass_saturate (swell));
    return (GlassGlow){0};
  }
  if (light == 0)
    return (GlassGlow){0};

  GlassRect rect = pose->rect;
  float full = GLASS_BUTTON_PRESS_LEVELS / 255 *
               (frame->profile == GLASS_PROFILE_LEGACY ? LEGACY_GLOW_FRACTION : 1);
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
