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

/* The uppermost glass under the finger. At the top of the frame a pull goes before a backdrop, and
 * of two pulls, the one whose part of the edge the finger is in. */
static int
find_under (GlassTargets *targets, const GlassTouch *touch)
{
  const GlassFrameParams *frame = targets->frame;
  int backdrop = -1, pull = -1;
  double best_start = -INFINITY;
  GlassPose pose;

  for (int i = targets->n_targets - 1; i >= 0; i--) {
    const GlassGesture *last = targets->last (targets, i);

    targets->pose (targets, i, touch->time_s, &pose);
    if (last)
      glass_gesture_apply (last, touch->time_s, &pose, frame);
    if (glass_touch_is_at_top (touch, frame) && glass_pose_awaits_pull (&pose, frame)) {
      double start = glass_control_of (&pose.settings)->drag->edge_start;

      start = touch->x > start * frame->width ? start : -start;
      pull = start >= best_start ? i : pull;
      best_start = MAX (best_start, start);
    } else if (glass_pose_is_under (&pose, touch, frame)) {
      if (glass_roles[pose.settings.role].layer != GLASS_LAYER_BACKDROP)
        return i;
      backdrop = MAX (backdrop, i);
    }
  }
  return pull >= 0 ? pull : backdrop;
}

gboolean
glass_targets_touch (GlassTargets *targets, GlassTouch touch)
{
  gboolean lands = touch.phase == GLASS_PHASE_DOWN;
  int index = lands ? find_under (targets, &touch) : find_held (targets, touch.finger);
  const GlassGesture *last = index >= 0 ? targets->last (targets, index) : NULL;
  GlassGesture gesture = last ? *last : GLASS_NO_GESTURE;
  GlassPose plain;

  /* A glass answers one finger at a time. */
  if (index < 0 || (lands && (gesture.grip == GLASS_GRIP_HELD || isnan (touch.x + touch.y))))
    return FALSE;
  if (isnan (touch.x + touch.y)) {
    touch.x = gesture.touch.x;
    touch.y = gesture.touch.y;
  }
  targets->pose (targets, index, touch.time_s, &plain);

  gboolean changed = glass_gesture_touch (&gesture, &touch, &plain, targets->frame);
  const GlassDrag *drag = glass_control_of (&plain.settings)->drag;

  if (lands)
    add_event (targets, GLASS_EVENT_PRESS, &plain, &touch, 0);
  /* What is pulled goes along with the finger, so the finger is always on it. */
  if (glass_phase_lifts (touch.phase))
    add_event (targets, GLASS_EVENT_RELEASE, &plain, &touch,
               touch.phase == GLASS_PHASE_UP &&
                   ((drag && drag->close) || glass_pose_is_under (&plain, &touch, targets->frame)));
  if (changed)
    add_event (targets, GLASS_EVENT_CHANGE, &plain, &touch, gesture.travel.to);
  targets->record (targets, index, &gesture, changed);
  return TRUE;
}
