/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/fingers.h"

#include "motion/hit.h"

static void
clear_event (gpointer event)
{
  g_ref_string_release (((GlassEvent *) event)->name);
}

GArray *
glass_events_new (void)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (GlassEvent));

  g_array_set_clear_func (events, clear_event);
  return events;
}

static void
add_event (GlassTargets *targets, GlassEventKind kind, const GlassPose *pose,
           const GlassTouch *touch, double value)
{
  GlassEvent event = {kind, g_ref_string_acquire ((char *) pose->name), *touch, value,
                      glass_control_of (&pose->settings)->drag};

  g_array_append_val (targets->events, event);
}

static int
find_held (GlassTargets *targets, guint finger)
{
  for (guint i = 0; i < targets->n_targets; i++) {
    const GlassGesture *last = targets->last (targets, i);

    if (last && last->grip == GLASS_GRIP_HELD && last->touch.finger == finger)
      return i;
  }
  return -1;
}

GlassTarget
glass_targets_read (GlassTargets *targets, guint index, double time_s)
{
  const GlassGesture *last = targets->last (targets, index);
  GlassTarget target = {index, .gesture = last ? *last : GLASS_NO_GESTURE};

  targets->pose (targets, index, time_s, &target.plain);
  target.control = glass_control_of (&target.plain.settings);
  target.shown = target.plain;
  if (last)
    glass_gesture_apply (last, time_s, &target.shown, targets->frame);
  return target;
}

/* In order: an open menu or an alert; the uppermost glass under the finger; a closed sheet that is
 * pulled from the top of the frame; a backdrop. Two such sheets share that edge by `edge_start`. */
int
glass_targets_find (GlassTargets *targets, const GlassTouch *touch)
{
  const GlassFrameParams *frame = targets->frame;
  int glass = -1, backdrop = -1, pull = -1;
  double best_start = -INFINITY;

  if (isnan (touch->x + touch->y))
    return -1;
  for (int i = targets->n_targets - 1; i >= 0; i--) {
    GlassTarget target = glass_targets_read (targets, i, touch->time_s);
    const GlassPose *pose = &target.shown;

    if (glass_pose_is_modal (pose))
      return i;
    if (glass_touch_is_at_top (touch, frame) && glass_pose_awaits_pull (pose, frame)) {
      double start = target.control->drag->edge_start;

      start = touch->x > start * frame->width ? start : -start;
      pull = start >= best_start ? i : pull;
      best_start = MAX (best_start, start);
    } else if (glass < 0 && glass_pose_hit (pose, touch, frame) >= 0) {
      if (glass_roles[pose->settings.role].layer != GLASS_LAYER_BACKDROP)
        glass = i;
      backdrop = MAX (backdrop, i);
    }
  }
  return glass >= 0 ? glass : pull >= 0 ? pull : backdrop;
}

static void
record (GlassTargets *targets, GlassTarget *target, gboolean changed)
{
  if (changed)
    add_event (targets, GLASS_EVENT_CHANGE, &target->plain, &target->gesture.touch,
               target->gesture.drag.choice.to);
  targets->record (targets, target->index, &target->gesture, changed);
}

void
glass_targets_send (GlassTargets *targets, GlassTarget *target, double time_s, double goal)
{
  if (glass_gesture_send (&target->gesture, time_s, goal, &target->plain, targets->frame))
    record (targets, target, TRUE);
}

static void
open_popups_of (GlassTargets *targets, const char *source, double time_s)
{
  for (guint i = 0; i < targets->n_targets; i++) {
    GlassTarget target = glass_targets_read (targets, i, time_s);

    if (target.control->attach && g_strcmp0 (target.plain.settings.source, source) == 0)
      glass_targets_send (targets, &target, time_s, 1);
  }
}

static void
finish_touch (GlassTargets *targets, GlassTarget *target, const GlassTouch *touch, gboolean changed)
{
  const GlassControl *control = target->control;
  const GlassGesture *gesture = &target->gesture;
  /* A sheet moves with the finger, so a release always counts as on it. */
  gboolean is_click =
      touch->phase == GLASS_PHASE_UP &&
      ((control->drag && control->drag->close) || touch->finger == GLASS_KEYBOARD_FINGER ||
       glass_pose_hit (&target->shown, touch, targets->frame) >= 0);
  /* A finger may slide from one row of a menu to another. */
  gboolean chooses =
      is_click && control->has_items && gesture->item > 0 &&
      (control->attach ? gesture->down_item >= 0 : gesture->item == gesture->down_item);

  add_event (targets, GLASS_EVENT_RELEASE, &target->plain, touch, is_click);
  if (chooses)
    add_event (targets, GLASS_EVENT_ITEM, &target->plain, touch, gesture->item - 1);
  record (targets, target, changed);
  if (glass_pose_is_modal (&target->shown) && glass_has_text (target->plain.settings.source) &&
      touch->phase == GLASS_PHASE_UP &&
      (chooses || !(is_click || control->is_modal || gesture->scroll.is_dragging)))
    glass_targets_send (targets, target, touch->time_s, 0);
  if (is_click)
    open_popups_of (targets, target->plain.name, touch->time_s);
}

gboolean
glass_targets_touch_one (GlassTargets *targets, guint index, GlassTouch touch)
{
  GlassTarget target = glass_targets_read (targets, index, touch.time_s);

  /* A glass answers one finger at a time. */
  if (touch.phase == GLASS_PHASE_DOWN && target.gesture.grip == GLASS_GRIP_HELD)
    return FALSE;
  if (touch.phase != GLASS_PHASE_DOWN && !target.plain.settings.sensitive)
    touch.phase = GLASS_PHASE_CANCEL;
  if (isnan (touch.x + touch.y)) {
    touch.x = target.gesture.touch.x;
    touch.y = target.gesture.touch.y;
  }

  gboolean changed = glass_gesture_touch (&target.gesture, &touch, &target.plain, targets->frame);

  if (touch.phase == GLASS_PHASE_DOWN)
    add_event (targets, GLASS_EVENT_PRESS, &target.plain, &touch, 0);
  if (glass_phase_lifts (touch.phase))
    finish_touch (targets, &target, &touch, changed);
  else
    record (targets, &target, changed);
  return TRUE;
}

gboolean
glass_targets_touch (GlassTargets *targets, GlassTouch touch)
{
  int index = touch.phase == GLASS_PHASE_DOWN ? glass_targets_find (targets, &touch)
                                              : find_held (targets, touch.finger);

  return index >= 0 && glass_targets_touch_one (targets, index, touch);
}
