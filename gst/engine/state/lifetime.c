/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/lifetime.h"

#include "model/place.h"
#include "motion/tween.h"

/* Apple's views form from this size, and their content from a blur of 10, taken as its radius. */
#define FORMING_ZOOM 1.2f
#define FORMING_SIGMA_PT 5.0f
/* Authored. A drop appears and then opens to its size. To leave, it closes and then fades. */
#define FORM_S 0.4
#define LEAVE_S 0.3
#define DROP_PT 54.0f
#define DROP_S 0.24
#define CLOSE_S 0.3
#define UNSEEN_PX 0.05f
#define OPEN_SPRING ((GlassSpring){160, 0.8f})
/* Frame times are rounded, and a frame at `start` or at `end` must count as there. */
#define SLACK_S 1e-6

/* How long after `start` or `end` the instant is, or `fallback` where that is not set. */
static double
time_since (GlassInstant instant, double live_origin_s, double time_s, double fallback)
{
  gboolean is_live = !isnan (live_origin_s);

  if (time_s < 0 || (is_live && instant.n_clocks <= GLASS_CLOCK_LIVE))
    return fallback;
  return (is_live ? instant.time_s[GLASS_CLOCK_LIVE] - live_origin_s
                  : instant.time_s[GLASS_CLOCK_SCENE]) -
         time_s + SLACK_S;
}

gboolean
glass_lifetime_is_pending (const GlassNode *node, double live_s)
{
  return live_s < node->live_origin_s[0] + node->base.start + FORM_S ||
         live_s < node->live_origin_s[1] + node->base.end;
}

/* Scales about a point, given as fractions of the rectangle. */
static void
scale_about (GlassEntrance *entrance, GlassRect rect, GlassAnchorPoint point, float zoom_x,
             float zoom_y)
{
  entrance->x += entrance->zoom_x * (1 - zoom_x) * (rect.x + point.x * rect.width);
  entrance->y += entrance->zoom_y * (1 - zoom_y) * (rect.y + point.y * rect.height);
  entrance->zoom_x *= zoom_x;
  entrance->zoom_y *= zoom_y;
}

static float
form (GlassPose *pose, double age_s, double left_s, const GlassFrameParams *frame)
{
  float formed = MIN (glass_smoothstep (0, FORM_S, age_s), glass_smoothstep (0, LEAVE_S, left_s));
  float zoom = frame->reduce_motion ? 1 : glass_lerp (FORMING_ZOOM, 1, formed);

  scale_about (&pose->entrance, pose->rect, (GlassAnchorPoint){0.5f, 0.5f}, zoom, zoom);
  pose->entrance.sigma_px =
      MAX (pose->entrance.sigma_px, (1 - formed) * FORMING_SIGMA_PT * frame->scale);
  return formed;
}

static float
drop (GlassPose *pose, double age_s, double left_s, const GlassFrameParams *frame)
{
  GlassTween opening =
      glass_tween_spring (DROP_S, (GlassMotionState){0}, 1, OPEN_SPRING, frame->reduce_motion);
  float open = glass_tween_at (&opening, age_s).value *
               glass_smoothstep (DROP_S * 0.75, DROP_S * 0.75 + CLOSE_S, left_s);
  float width = MAX (pose->rect.width * frame->pixel_aspect, 1),
        height = MAX (pose->rect.height, 1);
  float side = MIN (MIN (width, height), DROP_PT * frame->scale);

  if (fabsf (open - 1) * width > UNSEEN_PX) {
    scale_about (&pose->entrance, pose->rect, glass_anchor_point (pose->settings.anchor),
                 glass_lerp (side / width, 1, open), glass_lerp (side / height, 1, open));
    pose->entrance.roundness = glass_saturate (1 - open);
    pose->entrance.content *= glass_smoothstep (0.5f, 0.95f, open);
  }
  return glass_smoothstep (0, DROP_S, MIN (age_s, left_s));
}

void
glass_lifetime_apply (const GlassNode *node, const GlassPose *parent, GlassInstant instant,
                      const GlassFrameParams *frame, GlassPose *pose)
{
  GlassSettings *settings = &pose->settings;
  double age_s = time_since (instant, node->live_origin_s[0], settings->start, GLASS_MAX_SCENE_S);
  double left_s = -time_since (instant, node->live_origin_s[1], settings->end, -GLASS_MAX_SCENE_S);
  /* A glass with a shorter life than this moves faster, so that it still appears fully. */
  double needed_s =
      settings->transition == GLASS_TRANSITION_DROP ? 3 * DROP_S + 2 * CLOSE_S : FORM_S + LEAVE_S;
  double pace = MAX (needed_s / MAX (age_s + left_s, SLACK_S), 1);

  if (parent) {
    pose->entrance = parent->entrance;
    pose->entrance.roundness = 0;
    pose->entrance.content = 1;
  }
  /* A template's badge that has been given nothing to show is left out. */
  if (age_s < 0 || left_s <= 0 ||
      (parent && settings->fit_content && glass_settings_fit_content (settings) &&
       !settings->icon && !glass_has_text (settings->label) &&
       !glass_has_text (settings->sublabel)))
    settings->presence = 0;
  else if (settings->transition != GLASS_TRANSITION_CUT)
    settings->presence *= (settings->transition == GLASS_TRANSITION_DROP ? drop : form) (
        pose, age_s * pace, left_s * pace, frame);
  if (parent)
    settings->presence =
        MIN (settings->presence, parent->settings.presence * parent->entrance.content);
}
