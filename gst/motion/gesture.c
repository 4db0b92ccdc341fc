/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/gesture.h"

#include "model/knots.h"
#include "model/properties.h"
#include "model/roles.h"

/* Fitted to drags on a simulator's tab bar. Pulls follow the finger in the same way. */
static const GlassEasing following = {GLASS_EASE_SPRING, {640, 0.86f}};
/* Measured on an iPhone 13: the pull over which the sheet's fold forms. */
#define FOLD_BEGINS_PT (350 / GLASS_PHONE_PX_PER_PT)
#define FOLD_FORMED_PT (500 / GLASS_PHONE_PX_PER_PT)

/* Authored. */
static const GlassEasing committing = {GLASS_EASE_SPRING, {200, 1}};
#define FOLD_RELAXES_S 0.05
#define FLICK_S 0.2 /* A pull commits to where its speed would take it in this time. */
#define TOP_EDGE_PT 44.0f
#define CONTROL_CENTER_PULL_PT 160.0f
/* The lens passes the last tab by this, and by as much grudgingly. */
#define FREE_OVERRUN_PT 10.0f
#define SHORTEST_PRESS_S 0.06
#define SHORTEST_HOP_S 0.16 /* After a tap on another tab, the lens stays up to get there. */
#define FAINTEST_TOUCHABLE 0.5
#define SAME_TRAVEL 1e-3

guint64
glass_gesture_properties (GlassRole role)
{
  switch (role) {
  case GLASS_ROLE_TAB_BAR:
    return GLASS_PROPERTY_BIT (GLASS_PROPERTY_SELECTED);
  case GLASS_ROLE_COVER_SHEET:
    return GLASS_PROPERTY_BIT (GLASS_PROPERTY_Y) | GLASS_PROPERTY_BIT (GLASS_PROPERTY_HEIGHT);
  case GLASS_ROLE_CONTROL_CENTER:
    return GLASS_PROPERTY_BIT (GLASS_PROPERTY_PRESENCE);
  default:
    return 0;
  }
}

static gboolean
is_pulled (const GlassPose *pose)
{
  return pose->settings.role == GLASS_ROLE_COVER_SHEET ||
         pose->settings.role == GLASS_ROLE_CONTROL_CENTER;
}

/* Surfaces that only carry controls stop a finger, but do not answer it. */
static gboolean
shows_press (GlassRole role)
{
  return glass_roles[role].layer != GLASS_LAYER_BACKDROP && role != GLASS_ROLE_DOCK &&
         role != GLASS_ROLE_MENU && role != GLASS_ROLE_PANEL;
}

/* The line along which a glass travels: px = origin + travel x step. */
typedef struct {
  double origin_px, step_px;
} Rail;

static Rail
rail_of (const GlassPose *pose, const GlassFrameParams *frame)
{
  if (pose->settings.role == GLASS_ROLE_COVER_SHEET)
    return (Rail){0, frame->height};
  if (pose->settings.role == GLASS_ROLE_CONTROL_CENTER)
    return (Rail){0, MIN (CONTROL_CENTER_PULL_PT * frame->scale, frame->height / 2.0)};

  GlassRect first = glass_pose_tab (pose, frame, 0);

  return (Rail){first.x + first.width / 2,
                MAX (glass_pose_tab (pose, frame, 1).x - first.x, SAME_TRAVEL)};
}

static double
travel_of (const GlassPose *pose, const GlassFrameParams *frame)
{
  if (pose->settings.role == GLASS_ROLE_CONTROL_CENTER)
    return pose->settings.presence;

  Rail rail = rail_of (pose, frame);
  float place_px = is_pulled (pose) ? pose->rect.y + pose->rect.height : pose->lens_x;

  return (place_px - rail.origin_px) / rail.step_px;
}

static int
last_stop (const GlassPose *pose)
{
  return is_pulled (pose) ? 1 : glass_pose_count_tabs (pose) - 1;
}

static int
nearest_stop (const GlassPose *pose, double travel)
{
  return lrint (CLAMP (travel, 0, last_stop (pose)));
}

gboolean
glass_touch_is_at_top (const GlassTouch *touch, const GlassFrameParams *frame)
{
  return touch->y < TOP_EDGE_PT * frame->scale;
}

gboolean
glass_pose_awaits_pull (const GlassPose *pose, const GlassFrameParams *frame)
{
  if (pose->settings.role == GLASS_ROLE_COVER_SHEET)
    return pose->settings.presence > 0 && travel_of (pose, frame) < 0.5;
  return is_pulled (pose) && travel_of (pose, frame) < 0.5;
}

gboolean
glass_pose_is_under (const GlassPose *pose, const GlassTouch *touch, const GlassFrameParams *frame)
{
  GlassRect rect = pose->rect;
  float half_width = rect.width * frame->pixel_aspect / 2, half_height = rect.height / 2;
  float radius_px = MIN (pose->radius_px, MIN (half_width, half_height));
  float beside = fabs (touch->x - rect.x - rect.width / 2) * frame->pixel_aspect - half_width;
  float above = fabs (touch->y - rect.y - half_height) - half_height;

  return pose->settings.presence >= FAINTEST_TOUCHABLE && half_width > 0 && half_height > 0 &&
         hypotf (MAX (beside + radius_px, 0), MAX (above + radius_px, 0)) <= radius_px;
}

gboolean
glass_gesture_rules (const GlassGesture *gesture, double time_s, const GlassPose *plain,
                     const GlassFrameParams *frame)
{
  if (!glass_gesture_properties (plain->settings.role))
    return FALSE;
  if (gesture->grip == GLASS_GRIP_LEFT)
    return fabs (travel_of (plain, frame) - gesture->setting) < SAME_TRAVEL;
  if (gesture->grip == GLASS_GRIP_RETURNING)
    return time_s < gesture->travel.end_s;
  return gesture->grip == GLASS_GRIP_HELD;
}

static GlassMotionState
travel_at (const GlassGesture *gesture, double time_s, const GlassPose *plain,
           const GlassFrameParams *frame)
{
  if (glass_gesture_rules (gesture, time_s, plain, frame))
    return glass_tween_at (&gesture->travel, time_s);
  return (GlassMotionState){travel_of (plain, frame)};
}

static double
finger_travel (const GlassTouch *touch, const GlassPose *pose, const GlassFrameParams *frame)
{
  Rail rail = rail_of (pose, frame);

  return ((is_pulled (pose) ? touch->y : touch->x) - rail.origin_px) / rail.step_px;
}

static double
held_within_reach (double travel, const GlassPose *pose, const GlassFrameParams *frame)
{
  if (is_pulled (pose))
    return CLAMP (travel, 0, 1);

  double slack =
      FREE_OVERRUN_PT * frame->scale / frame->pixel_aspect / rail_of (pose, frame).step_px;
  double free = CLAMP (travel, -slack, last_stop (pose) + slack);

  return free + slack * tanh ((travel - free) / (4 * slack));
}

static void
take_hold (GlassGesture *gesture, const GlassTouch *touch, double travel, const GlassPose *plain,
           const GlassFrameParams *frame)
{
  gboolean is_ruling = glass_gesture_rules (gesture, touch->time_s, plain, frame);
  /* The lens comes to the finger, and so does the edge of a sheet that is pulled from the top. */
  gboolean comes_to_finger = plain->settings.role == GLASS_ROLE_TAB_BAR ||
                             (plain->settings.role == GLASS_ROLE_COVER_SHEET && travel < 0.5 &&
                              glass_touch_is_at_top (touch, frame));

  gesture->origin = nearest_stop (plain, is_ruling ? gesture->travel.to : travel);
  gesture->grab = comes_to_finger ? 0 : travel - finger_travel (touch, plain, frame);
}

static GlassOutcome
carry (GlassGesture *gesture, const GlassTouch *touch, const GlassPose *plain,
       const GlassFrameParams *frame)
{
  GlassMotionState now = travel_at (gesture, touch->time_s, plain, frame);
  GlassOutcome outcome = {0};
  GlassEasing easing = following;

  if (touch->phase == GLASS_PHASE_DOWN)
    take_hold (gesture, touch, now.value, plain, frame);

  double goal =
      held_within_reach (finger_travel (touch, plain, frame) + gesture->grab, plain, frame);

  if (glass_phase_lifts (touch->phase)) {
    if (is_pulled (plain)) {
      goal += now.velocity * FLICK_S;
      easing = committing;
    }
    goal = touch->phase == GLASS_PHASE_CANCEL ? gesture->origin : goal;
    outcome.choice = nearest_stop (plain, goal);
    outcome.changed = outcome.choice != gesture->origin;
    goal = outcome.choice;
    gesture->setting = travel_of (plain, frame);
  }
  gesture->travel = glass_tween_begin (touch->time_s, now, goal, easing, frame->reduce_motion);
  return outcome;
}

GlassOutcome
glass_gesture_touch (GlassGesture *gesture, const GlassTouch *touch, const GlassPose *plain,
                     const GlassFrameParams *frame)
{
  GlassRole role = plain->settings.role;
  GlassOutcome outcome = {0};

  if (glass_gesture_properties (role))
    outcome = carry (gesture, touch, plain, frame);
  if (touch->phase == GLASS_PHASE_DOWN)
    glass_press_begin (&gesture->press, touch->time_s, role, frame->reduce_motion);
  gesture->time_s = touch->time_s;
  gesture->finger = touch->finger;
  gesture->grip = glass_phase_lifts (touch->phase) ? GLASS_GRIP_LEFT : GLASS_GRIP_HELD;

  if (gesture->grip == GLASS_GRIP_HELD) {
    GlassRect rect = plain->rect;

    gesture->press.x = CLAMP (touch->x - rect.x, 0, rect.width) - rect.width / 2;
    gesture->press.y = CLAMP (touch->y - rect.y, 0, rect.height) - rect.height / 2;
  } else {
    glass_press_end (&gesture->press, touch->time_s,
                     is_pulled (plain) ? 0
                     : outcome.changed ? SHORTEST_HOP_S
                                       : SHORTEST_PRESS_S);
    /* What is pulled goes along with the finger. */
    outcome.is_inside = touch->phase == GLASS_PHASE_UP &&
                        (is_pulled (plain) || glass_pose_is_under (plain, touch, frame));
  }
  return outcome;
}

gboolean
glass_gesture_return (GlassGesture *gesture, double time_s, GlassEasing easing,
                      const GlassPose *plain, const GlassPose *goal, const GlassFrameParams *frame)
{
  /* A pull's settings move smoothly by themselves, but `selected` is a whole number. */
  if (gesture->grip == GLASS_GRIP_HELD ||
      (is_pulled (plain) && !glass_gesture_rules (gesture, time_s, plain, frame)))
    return FALSE;
  gesture->travel = glass_tween_begin (time_s, travel_at (gesture, time_s, plain, frame),
                                       travel_of (goal, frame), easing, frame->reduce_motion);
  gesture->time_s = time_s;
  gesture->grip = GLASS_GRIP_RETURNING;
  return TRUE;
}

static void
pull_sheet (const GlassGesture *gesture, double time_s, float pull_px, GlassPose *sheet,
            const GlassFrameParams *frame)
{
  float tracked = 1 - glass_saturate ((time_s - gesture->press.up_s) / FOLD_RELAXES_S);
  float formed = glass_smoothstep (FOLD_BEGINS_PT, FOLD_FORMED_PT, pull_px / frame->scale);

  /* It slides, and grows where sliding would take its top from where it hangs. */
  sheet->rect.height = MAX (sheet->rect.height, pull_px - MAX (sheet->rect.y, 0));
  sheet->rect.y = pull_px - sheet->rect.height;
  sheet->settings.formation = MAX (sheet->settings.formation, tracked * formed);
}

GlassGlow
glass_gesture_apply (const GlassGesture *gesture, double time_s, GlassPose *pose,
                     const GlassFrameParams *frame)
{
  if (glass_gesture_rules (gesture, time_s, pose, frame)) {
    double travel = glass_tween_at (&gesture->travel, time_s).value;
    Rail rail = rail_of (pose, frame);

    if (pose->settings.role == GLASS_ROLE_CONTROL_CENTER)
      pose->settings.presence = CLAMP (travel, 0, 1);
    else if (pose->settings.role == GLASS_ROLE_COVER_SHEET)
      pull_sheet (gesture, time_s, MIN (travel, 1) * rail.step_px, pose, frame);
    else
      pose->lens_x = rail.origin_px + travel * rail.step_px;
  }
  if (!shows_press (pose->settings.role))
    return (GlassGlow){0};
  return glass_press_apply (&gesture->press, time_s, pose, frame);
}

const GlassGesture *
glass_gestures_find (GArray *history, double time_s)
{
  guint count = glass_count_until (history, offsetof (GlassGesture, time_s), time_s);

  return count > 0 ? &g_array_index (history, GlassGesture, count - 1) : NULL;
}

/* Each gesture adds the way that it went while it was the latest. A jump from one to the next, as
 * when `selected` is set, is no motion. */
void
glass_gestures_add_path (GArray *history, double time_s, double tab_pt, GlassPoint *path_pt)
{
  guint count = glass_count_until (history, offsetof (GlassGesture, time_s), time_s);
  double reached_s = time_s, back = 0;

  for (int step = 1; step <= GLASS_GEL_STEPS; step++) {
    double then_s = time_s - step / GLASS_GEL_STEPS_PER_S;

    while (count > 0 && reached_s > then_s) {
      const GlassGesture *gesture = &g_array_index (history, GlassGesture, count - 1);
      double from_s = MAX (then_s, gesture->time_s);

      back += glass_tween_at (&gesture->travel, from_s).value -
              glass_tween_at (&gesture->travel, reached_s).value;
      reached_s = from_s;
      count -= from_s == gesture->time_s;
    }
    path_pt[step].x += back * tab_pt;
  }
}
