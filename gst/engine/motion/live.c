/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/live.h"

static void
clear_target (gpointer data)
{
  GlassLiveTarget *target = data;

  g_ref_string_release ((char *) target->plain.name);
  glass_settings_clear (&target->plain.settings);
}

static void
clear_gesture (gpointer gesture)
{
  g_ref_string_release (((GlassLiveGesture *) gesture)->name);
}

GArray *
glass_live_targets_new (void)
{
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (GlassLiveTarget));

  g_array_set_clear_func (targets, clear_target);
  return targets;
}

static GlassLiveTarget *
target_at (GlassTargets *targets, guint index)
{
  return &g_array_index (((GlassLive *) targets)->glasses, GlassLiveTarget, index);
}

static void
pose (GlassTargets *targets, guint index, double time_s, GlassPose *plain)
{
  *plain = target_at (targets, index)->plain;
}

static const GlassGesture *
last (GlassTargets *targets, guint index)
{
  return &target_at (targets, index)->gesture;
}

static void
record (GlassTargets *targets, guint index, GlassGesture *gesture, gboolean changed)
{
  GlassLiveTarget *target = target_at (targets, index);
  const GlassDrag *drag = glass_control_of (&target->plain.settings)->drag;
  GArray *pending = ((GlassLive *) targets)->pending;

  /* The caller will write the choice to the property. Apply it here too, so that the write is not
   * taken for the application overriding the finger. */
  if (changed && drag->writes && !target->is_driven) {
    double choice = gesture->setting = gesture->drag.choice.to;

    drag->move (&target->plain, &(GlassTravel){choice, choice, INFINITY, INFINITY, choice},
                targets->frame);
  }
  target->gesture = *gesture;
  /* Touches between two frames share a time, so only the last for each glass is kept. */
  for (guint i = 0; i < pending->len; i++)
    if (g_str_equal (g_array_index (pending, GlassLiveGesture, i).name, target->plain.name) &&
        g_array_index (pending, GlassLiveGesture, i).gesture.touch.time_s == gesture->touch.time_s)
      g_array_remove_index (pending, i--);
  g_array_append_vals (
      pending, &(GlassLiveGesture){g_ref_string_acquire ((char *) target->plain.name), *gesture},
      1);
}

void
glass_live_init (GlassLive *live)
{
  *live = (GlassLive){{&live->frame, 0, pose, last, record},
                      .glasses = glass_live_targets_new (),
                      .pending = g_array_new (FALSE, FALSE, sizeof (GlassLiveGesture))};
  g_array_set_clear_func (live->pending, clear_gesture);
}

void
glass_live_clear (GlassLive *live)
{
  g_array_unref (live->glasses);
  g_array_unref (live->pending);
}

void
glass_live_publish (GlassLive *live, GArray **glasses, const GlassFrameParams *frame, double time_s)
{
  GArray *before = live->glasses;

  live->glasses = *glasses;
  *glasses = before;
  live->targets.n_targets = live->glasses->len;
  live->frame = *frame;
  live->time_s = time_s;
  /* The frame knows nothing of the touches that came while it was being posed. */
  for (guint p = 0; p < live->pending->len; p++)
    for (guint i = 0; i < live->glasses->len; i++)
      if (g_str_equal (target_at (&live->targets, i)->plain.name,
                       g_array_index (live->pending, GlassLiveGesture, p).name))
        target_at (&live->targets, i)->gesture =
            g_array_index (live->pending, GlassLiveGesture, p).gesture;
}

static void
cancel (GlassLive *live, guint finger)
{
  glass_targets_touch (&live->targets,
                       (GlassTouch){live->time_s, GLASS_PHASE_CANCEL, finger, NAN, NAN});
}

static gboolean
take_touch (GlassLive *live, GlassTouch touch)
{
  touch.x = CLAMP (touch.x, -GLASS_MAX_COORDINATE_PX, GLASS_MAX_COORDINATE_PX);
  touch.y = CLAMP (touch.y, -GLASS_MAX_COORDINATE_PX, GLASS_MAX_COORDINATE_PX);
  glass_dots_hear (&live->dots, touch);
  /* A window may lose a release, so a finger that comes down again cancels its last touch. */
  if (touch.phase == GLASS_PHASE_DOWN && !isnan (touch.x + touch.y))
    cancel (live, touch.finger);

  gboolean is_taken = glass_targets_touch (&live->targets, touch);

  if (touch.finger == GLASS_MOUSE_FINGER &&
      (touch.phase == GLASS_PHASE_UP || (touch.phase == GLASS_PHASE_MOVE && !is_taken)))
    glass_focus_hover (&live->targets, &touch);
  return is_taken;
}

gboolean
glass_live_take (GlassLive *live, GlassInput input, GArray *events)
{
  live->targets.events = events;
  input.touch.time_s = live->time_s;
  if (input.kind == GLASS_INPUT_KEY) {
    glass_focus_press_key (&live->targets, input.key, live->time_s);
  } else if (input.kind == GLASS_INPUT_WHEEL) {
    glass_focus_turn_wheel (&live->targets, &input.touch, input.notches);
  } else if (input.kind == GLASS_INPUT_CANCEL) {
    for (guint i = 0; i < live->glasses->len; i++)
      cancel (live, last (&live->targets, i)->touch.finger);
    glass_focus_clear (&live->targets, live->time_s);
    live->dots.n_fingers = 0;
  }
  return input.kind == GLASS_INPUT_TOUCH && take_touch (live, input.touch);
}
