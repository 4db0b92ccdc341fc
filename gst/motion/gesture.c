/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/gesture.h"

#include "motion/hit.h"

#define SAME_TRAVEL 1e-3

static const GlassDrag *
drag_of (const GlassPose *pose)
{
  return glass_control_of (&pose->settings)->drag;
}

gboolean
glass_gesture_overrides (const GlassGesture *gesture, double time_s, const GlassPose *plain,
                         const GlassFrameParams *frame)
{
  if (!drag_of (plain))
    return FALSE;
  if (gesture->grip == GLASS_GRIP_RELEASED)
    return fabs (drag_of (plain)->track (plain, frame).travel - gesture->setting) < SAME_TRAVEL;
  if (gesture->grip == GLASS_GRIP_RETURNING)
    return time_s < gesture->travel.end_s;
  return gesture->grip == GLASS_GRIP_HELD;
}

static int
nearest_stop (GlassTrack track, double travel)
{
  return lrint (CLAMP (travel, 0, track.last_stop));
}

static double
rubber_band (double travel, GlassTrack track, double overrun_px)
{
  double slack = overrun_px / track.step_px;
  double free = CLAMP (travel, -slack, track.last_stop + slack);

  return slack > 0 ? free + slack * tanh ((travel - free) / (4 * slack)) : free;
}

static gboolean
follow_finger (GlassGesture *gesture, const GlassTouch *touch, const GlassPose *plain,
               const GlassFrameParams *frame)
{
  const GlassDrag *drag = drag_of (plain);
  GlassTrack track = drag->track (plain, frame);
  gboolean overrides = glass_gesture_overrides (gesture, touch->time_s, plain, frame);
  gboolean lifts = glass_phase_lifts (touch->phase);
  GlassMotionState now = overrides ? glass_tween_at (&gesture->travel, touch->time_s)
                                   : (GlassMotionState){track.travel};
  double finger = ((drag->is_vertical ? touch->y : touch->x) - track.origin_px) / track.step_px;

  if (touch->phase == GLASS_PHASE_DOWN) {
    /* What is pulled from the top comes to the finger only while it is still closed. */
    gboolean jumps =
        drag->jumps && (!drag->close || (now.value < 0.5 && glass_touch_is_at_top (touch, frame)));

    gesture->origin = nearest_stop (track, overrides ? gesture->travel.to : now.value);
    gesture->grab = jumps ? 0 : now.value - finger;
  }

  double goal = rubber_band (finger + gesture->grab, track,
                             drag->overrun_pt * frame->scale / frame->pixel_aspect);

  if (lifts) {
    goal = nearest_stop (track, touch->phase == GLASS_PHASE_CANCEL
                                    ? gesture->origin
                                    : goal + now.velocity * drag->flick_s);
    gesture->setting = track.travel;
  }
  gesture->travel = glass_tween_spring (touch->time_s, now, goal,
                                        lifts ? drag->settle : drag->follow, frame->reduce_motion);
  return lifts && goal != gesture->origin;
}

gboolean
glass_gesture_touch (GlassGesture *gesture, const GlassTouch *touch, const GlassPose *plain,
                     const GlassFrameParams *frame)
{
  gboolean changed = drag_of (plain) && follow_finger (gesture, touch, plain, frame);

  glass_press_touch (&gesture->press, touch, changed, plain, frame);
  gesture->touch = *touch;
  gesture->grip = glass_phase_lifts (touch->phase) ? GLASS_GRIP_RELEASED : GLASS_GRIP_HELD;
  return changed;
}

gboolean
glass_gesture_return (GlassGesture *gesture, double time_s, GlassEasing easing,
                      const GlassPose *plain, const GlassPose *goal, const GlassFrameParams *frame)
{
  const GlassDrag *drag = drag_of (plain);
  gboolean overrides = glass_gesture_overrides (gesture, time_s, plain, frame);

  if (!drag || drag != drag_of (goal) || gesture->grip == GLASS_GRIP_HELD ||
      !(drag->snaps || overrides))
    return FALSE;

  GlassMotionState now = overrides ? glass_tween_at (&gesture->travel, time_s)
                                   : (GlassMotionState){drag->track (plain, frame).travel};

  gesture->travel = glass_tween_begin (time_s, now, drag->track (goal, frame).travel, easing,
                                       frame->reduce_motion);
  gesture->touch.time_s = time_s;
  gesture->grip = GLASS_GRIP_RETURNING;
  return TRUE;
}

GlassGlow
glass_gesture_apply (const GlassGesture *gesture, double time_s, GlassPose *pose,
                     const GlassFrameParams *frame)
{
  if (glass_gesture_overrides (gesture, time_s, pose, frame))
    drag_of (pose)->move (pose, glass_tween_at (&gesture->travel, time_s).value,
                          time_s - gesture->press.up_s, frame);
  return glass_press_apply (&gesture->press, time_s, pose, frame);
}

guint
glass_history_count (GArray *history, double until_s)
{
  return glass_count_until (history, offsetof (GlassGesture, touch.time_s), until_s);
}

GlassGesture *
glass_history_find (GArray *history, double time_s)
{
  guint count = glass_history_count (history, time_s);

  return count > 0 ? &g_array_index (history, GlassGesture, count - 1) : NULL;
}

void
glass_history_add (GArray *history, const GlassGesture *gesture)
{
  g_array_set_size (history,
                    glass_history_count (history, nextafter (gesture->touch.time_s, -INFINITY)));
  g_array_append_vals (history, gesture, 1);
}

/* Each gesture adds the way that it went while it was the latest. A jump from one to the next, as
 * when a property is set, is no motion. */
void
glass_history_add_path (GArray *history, double time_s, double step_pt, GlassPoint *path_pt)
{
  guint count = glass_history_count (history, time_s);
  double reached_s = time_s, back = 0;

  for (int step = 1; step <= GLASS_GEL_STEPS; step++) {
    double then_s = time_s - step / GLASS_GEL_STEPS_PER_S;

    while (count > 0 && reached_s > then_s) {
      const GlassGesture *gesture = &g_array_index (history, GlassGesture, count - 1);
      double from_s = MAX (then_s, gesture->touch.time_s);

      back += glass_tween_at (&gesture->travel, from_s).value -
              glass_tween_at (&gesture->travel, reached_s).value;
      reached_s = from_s;
      count -= from_s == gesture->touch.time_s;
    }
    path_pt[step].x += back * step_pt;
  }
}
