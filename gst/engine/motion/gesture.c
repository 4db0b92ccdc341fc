/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/gesture.h"

#include "motion/hit.h"

#define SAME_TRAVEL 1e-4

/* Authored. */
#define MIN_CHOOSABLE_TRAVEL 0.95
static const GlassSpring focus_spring = {900, 1}, scroll_spring = {600, 1};
#define GLIDING_PT_PER_S 60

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
    return time_s < gesture->drag.travel.end_s;
  return gesture->grip == GLASS_GRIP_HELD;
}

/* If the settings govern the travel again, the gesture continues from their value. */
static void
catch_up (GlassGesture *gesture, double time_s, const GlassPose *plain,
          const GlassFrameParams *frame)
{
  if (!glass_gesture_overrides (gesture, time_s, plain, frame))
    glass_drag_rest (&gesture->drag, drag_of (plain)->track (plain, frame).travel);
}

double
glass_gesture_choice (const GlassGesture *gesture, double time_s, const GlassPose *plain,
                      const GlassFrameParams *frame)
{
  return glass_gesture_overrides (gesture, time_s, plain, frame)
             ? gesture->drag.choice.to
             : drag_of (plain)->track (plain, frame).travel;
}

/* A finger that stops a gliding list counts as a drag, so it chooses no row. */
static void
scroll_with (GlassGesture *gesture, const GlassTouch *touch, const GlassPose *shown,
             const GlassFrameParams *frame)
{
  const GlassDrag *scroll = glass_control_of (&shown->settings)->scroll;
  gboolean lands = touch->phase == GLASS_PHASE_DOWN;
  gboolean stops =
      lands && gesture->has_scroll && touch->finger != GLASS_MOUSE_FINGER &&
      fabs (glass_tween_at (&gesture->scroll.travel, touch->time_s).velocity) > GLIDING_PT_PER_S;

  if (lands)
    glass_drag_rest (&gesture->scroll, shown->scroll_pt);
  glass_drag_touch (&gesture->scroll, scroll, touch, FALSE, shown, frame);
  gesture->has_scroll = TRUE;
  gesture->scroll.is_dragging |= stops;
  if (gesture->scroll.is_dragging)
    gesture->item = 0;
}

static void
press_with (GlassGesture *gesture, GlassTouch touch, gboolean was_dragging, const GlassPose *plain,
            const GlassFrameParams *frame)
{
  const GlassControl *control = glass_control_of (&plain->settings);
  const GlassDragState *state = &gesture->drag;
  double jump_pt = control->drag ? fabs (state->travel.to - state->travel.from.value) *
                                       control->drag->track (plain, frame).step_px *
                                       frame->pixel_aspect / frame->scale
                                 : 0;
  /* With `needs_knob`, a touch beside the knob shows no press until the knob moves. */
  gboolean waits = control->drag && control->press && control->press (plain, frame).needs_knob &&
                   (control->drag->taps_choose ? !state->is_dragging : gesture->down_item == 0);
  gboolean moves = state->is_dragging || state->travel.start_s >= touch.time_s;

  if (waits && moves && !was_dragging)
    glass_press_touch (
        &gesture->press,
        &(GlassTouch){touch.time_s, GLASS_PHASE_DOWN, touch.finger, touch.x, touch.y}, jump_pt,
        plain, frame);
  if (!waits || (moves && touch.phase != GLASS_PHASE_DOWN))
    glass_press_touch (&gesture->press, &touch, jump_pt, plain, frame);
}

gboolean
glass_gesture_touch (GlassGesture *gesture, const GlassTouch *touch, const GlassPose *plain,
                     const GlassFrameParams *frame)
{
  const GlassControl *control = glass_control_of (&plain->settings);
  gboolean lands = touch->phase == GLASS_PHASE_DOWN, is_contested = FALSE;
  gboolean was_dragging = gesture->drag.is_dragging && !lands;
  gboolean is_key = touch->finger == GLASS_KEYBOARD_FINGER;
  GlassPose shown = *plain;
  double choice = 0;

  glass_gesture_apply (gesture, touch->time_s, &shown, frame);

  /* A key taps the item that has the focus, even if that is still scrolling into view. */
  int hit = is_key && control->has_items ? gesture->item : glass_pose_hit (&shown, touch, frame);

  if (lands || control->has_items)
    gesture->item = MAX (hit, 0);
  if (lands) {
    gesture->scroll.is_dragging = FALSE;
    gesture->may_drag =
        control->scroll ? hit >= 0 && !is_key && control->scroll->track (plain, frame).last_stop > 0
                        : !glass_is_minimized (&plain->settings);
  }

  gboolean follows = control->drag && !control->attach && gesture->may_drag;

  if (lands)
    gesture->down_item = gesture->item;
  /* The second tap of a double tap on a menu's source must not choose a row that is not yet there.
   */
  if (lands && control->attach && shown.travel.value < MIN_CHOOSABLE_TRAVEL && !is_key)
    gesture->down_item = -1;
  if (control->scroll && gesture->may_drag)
    scroll_with (gesture, touch, &shown, frame);
  if (control->drag) {
    GlassTrack track = control->drag->track (plain, frame);

    catch_up (gesture, touch->time_s, plain, frame);
    /* If the property is set during a drag, the finger wins, and its value is reported again. */
    is_contested = !lands && control->drag->is_continuous &&
                   fabs (track.travel - gesture->setting) >= SAME_TRAVEL;
    gesture->setting = track.travel;
    choice = gesture->drag.choice.to;
    if (follows)
      glass_drag_touch (&gesture->drag, control->drag, touch, hit > 0, plain, frame);
    choice = lands ? gesture->drag.origin : choice;
  }
  press_with (gesture, *touch, was_dragging, plain, frame);
  gesture->touch = *touch;
  gesture->grip = glass_phase_lifts (touch->phase) ? GLASS_GRIP_RELEASED : GLASS_GRIP_HELD;
  if (is_contested && !gesture->drag.is_dragging)
    glass_drag_rest (&gesture->drag, choice = gesture->drag.origin = gesture->setting);
  return follows &&
         (gesture->drag.choice.to != choice || (is_contested && gesture->drag.is_dragging));
}

gboolean
glass_gesture_send (GlassGesture *gesture, double time_s, double goal, const GlassPose *plain,
                    const GlassFrameParams *frame)
{
  if (glass_gesture_choice (gesture, time_s, plain, frame) == goal)
    return FALSE;
  catch_up (gesture, time_s, plain, frame);
  glass_drag_send (&gesture->drag, time_s, goal, plain, frame);
  gesture->setting = drag_of (plain)->track (plain, frame).travel;
  gesture->touch.time_s = time_s;
  gesture->grip = GLASS_GRIP_RELEASED;
  gesture->has_scroll &= goal == 0; /* A menu opens afresh. */
  return TRUE;
}

void
glass_gesture_scroll (GlassGesture *gesture, double time_s, double by_pt, double least_pt,
                      double most_pt, const GlassPose *plain, const GlassFrameParams *frame)
{
  GlassTrack track = glass_control_of (&plain->settings)->scroll->track (plain, frame);
  GlassDragState *state = &gesture->scroll;

  if (!gesture->has_scroll)
    glass_drag_rest (state, track.travel);

  GlassMotionState now = glass_tween_at (&state->travel, time_s);
  double goal = fmin (fmax (MIN (state->travel.to, track.last_stop) + by_pt, least_pt), most_pt);

  glass_drag_rest (state, CLAMP (goal, 0, track.last_stop));
  state->travel = glass_tween_spring (time_s, now, state->travel.to, scroll_spring, TRUE);
  gesture->has_scroll = TRUE;
  gesture->touch.time_s = time_s;
}

void
glass_gesture_focus (GlassGesture *gesture, double time_s, gboolean has_focus, int item)
{
  gesture->focus = glass_tween_spring (time_s, glass_tween_at (&gesture->focus, time_s), has_focus,
                                       focus_spring, TRUE);
  gesture->item = has_focus ? item : gesture->item;
  gesture->touch.time_s = time_s;
}

gboolean
glass_gesture_return (GlassGesture *gesture, double time_s, GlassEasing easing,
                      const GlassPose *plain, const GlassPose *goal, const GlassFrameParams *frame)
{
  const GlassDrag *drag = drag_of (plain);
  GlassDragState *state = &gesture->drag;

  if (!drag || drag != drag_of (goal) || gesture->grip == GLASS_GRIP_HELD ||
      !(drag->snaps || glass_gesture_overrides (gesture, time_s, plain, frame)))
    return FALSE;
  catch_up (gesture, time_s, plain, frame);

  double to = drag->track (goal, frame).travel;

  state->travel = glass_tween_begin (time_s, glass_tween_at (&state->travel, time_s), to, easing,
                                     frame->reduce_motion);
  state->choice =
      glass_tween_begin (time_s, glass_tween_at (&state->choice, time_s), to, easing, TRUE);
  gesture->touch.time_s = time_s;
  gesture->grip = GLASS_GRIP_RETURNING;
  return TRUE;
}

GlassGlow
glass_gesture_apply (const GlassGesture *gesture, double time_s, GlassPose *pose,
                     const GlassFrameParams *frame)
{
  const GlassTween *tween = &gesture->drag.travel;
  float focus = glass_tween_at (&gesture->focus, time_s).value;

  if (glass_gesture_overrides (gesture, time_s, pose, frame))
    drag_of (pose)->move (pose,
                          &(GlassTravel){glass_tween_at (tween, time_s).value, tween->to,
                                         time_s - tween->start_s, time_s - gesture->press.up_s,
                                         glass_tween_at (&gesture->drag.choice, time_s).value},
                          frame);
  if (gesture->has_scroll && glass_control_of (&pose->settings)->scroll)
    glass_control_of (&pose->settings)
        ->scroll->move (pose,
                        &(GlassTravel){glass_tween_at (&gesture->scroll.travel, time_s).value,
                                       .choice = gesture->scroll.choice.to},
                        frame);
  pose->focus = MAX (pose->focus, focus);

  float swell = pose->swell;
  GlassGlow spill = glass_press_apply (&gesture->press, time_s, pose, frame);

  if (focus > 0 || pose->swell != swell)
    pose->item = gesture->item;
  return spill;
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

/* Sums how far the travel moved under each gesture, back from `time_s`. A jump between two gestures
 * counts as motion during a drag, but not when a property was set. */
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

      back += glass_tween_at (&gesture->drag.travel, from_s).value -
              glass_tween_at (&gesture->drag.travel, reached_s).value;
      if (from_s == gesture->touch.time_s && count > 1 && gesture[-1].grip == GLASS_GRIP_HELD)
        back += glass_tween_at (&gesture[-1].drag.travel, from_s).value -
                glass_tween_at (&gesture->drag.travel, from_s).value;
      reached_s = from_s;
      count -= from_s == gesture->touch.time_s;
    }
    path_pt[step].x += back * step_pt;
  }
}
