/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/focus.h"

#include "model/place.h"
#include "motion/hit.h"

/* Authored: in the search for the next focus, a distance to the side counts this many times. */
#define SIDEWAYS_COST 3

typedef struct {
  int index, item; /* `index` is -1 for none. */
  GlassRect rect;
} Focus;

static void
set_focus (GlassTargets *targets, int index, int item, double time_s)
{
  for (int i = 0; i < (int) targets->n_targets; i++) {
    const GlassGesture *last = targets->last (targets, i);
    GlassGesture gesture = last ? *last : GLASS_NO_GESTURE;

    if (i == index ? gesture.focus.to == 1 && gesture.item == item : gesture.focus.to == 0)
      continue;
    glass_gesture_focus (&gesture, time_s, i == index, item);
    targets->record (targets, i, &gesture, FALSE);
  }
}

void
glass_focus_clear (GlassTargets *targets, double time_s)
{
  set_focus (targets, -1, 0, time_s);
}

void
glass_focus_hover (GlassTargets *targets, const GlassTouch *pointer)
{
  int index = isnan (pointer->x + pointer->y) ? -1 : glass_targets_find (targets, pointer),
      item = -1;
  GlassTarget target;

  if (index >= 0) {
    glass_targets_read (targets, index, pointer->time_s, &target);
    if (glass_control_of (&target.shown.settings)->press)
      item = glass_pose_hit (&target.shown, pointer, targets->frame);
  }
  set_focus (targets, item >= 0 ? index : -1, item, pointer->time_s);
}

/* Leaves out a place whose middle a finger could not reach, and a glass that is only the ground for
 * other controls. */
static void
drop_covered (GlassTargets *targets, GArray *places, double time_s)
{
  for (guint i = places->len; i-- > 0;) {
    Focus place = g_array_index (places, Focus, i);
    GlassTouch touch = {time_s, .x = place.rect.x + place.rect.width / 2,
                        .y = place.rect.y + place.rect.height / 2};
    GlassTarget target;

    glass_targets_read (targets, place.index, time_s, &target);

    gboolean is_covered =
        glass_targets_find (targets, &touch) > place.index ||
        glass_pose_is_clipped_at (&target.shown, touch.x, touch.y, targets->frame);

    for (guint above = i + 1; above < places->len; above++)
      is_covered |= glass_rect_fraction_within (g_array_index (places, Focus, above).rect,
                                                place.rect) > 0.99f;
    if (is_covered)
      g_array_remove_index (places, i);
  }
}

static int
by_reading_order (gconstpointer first, gconstpointer second)
{
  GlassRect a = ((const Focus *) first)->rect, b = ((const Focus *) second)->rect;
  float below = a.y + a.height / 2 - b.y - b.height / 2;
  float after = fabsf (below) < MAX (a.height, b.height) / 2 ? a.x - b.x : below;

  return (after > 0) - (after < 0);
}

/* The places that the keyboard can go to, in reading order. While a menu is open, those are its
 * rows. */
static GArray *
list_places (GlassTargets *targets, double time_s, int *modal)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (Focus));

  for (int i = 0; i < (int) targets->n_targets && *modal < 0; i++) {
    GlassTarget target;
    GlassParts parts;

    glass_targets_read (targets, i, time_s, &target);
    glass_pose_layout (&target.shown, targets->frame, &parts);

    const GlassControl *control = glass_control_of (&target.shown.settings);
    GlassRect frame = {0, 0, targets->frame->width, targets->frame->height};

    if (glass_pose_is_modal (&target.shown)) {
      *modal = i;
      g_array_set_size (places, 0);
    } else if (!control->press || !glass_pose_is_touchable (&target.shown, &parts) ||
               !(glass_rect_fraction_within (target.shown.rect, frame) > 0)) {
      continue;
    }

    guint before = places->len;

    for (const GlassPart *part = parts.parts;
         control->has_items && part < parts.parts + parts.n_parts; part++)
      if (part->item > 0)
        g_array_append_vals (places, &(Focus){i, part->item, part->rect}, 1);
    if (places->len == before)
      g_array_append_vals (places, &(Focus){i, 0, target.shown.rect}, 1);
  }
  if (*modal < 0)
    drop_covered (targets, places, time_s);
  g_array_sort (places, by_reading_order);
  return places;
}

/* Which of the places has the focus, or -1. */
static int
find_current (GlassTargets *targets, GArray *places)
{
  for (guint i = 0; i < places->len; i++) {
    Focus place = g_array_index (places, Focus, i);
    const GlassGesture *last = targets->last (targets, place.index);

    if (last && last->focus.to == 1 && (place.item == 0 || place.item == last->item))
      return i;
  }
  return -1;
}

/* The gap between two ranges; 0 where they overlap. */
static float
gap (float a, float a_length, float b, float b_length)
{
  return MAX (MAX (a - b - b_length, b - a - a_length), 0);
}

/* The nearest place in an arrow key's direction. Left and Right keep to the row. */
static int
find_nearest (GArray *places, int from, GlassKey key)
{
  gboolean is_vertical = key == GLASS_KEY_UP || key == GLASS_KEY_DOWN;
  float sign = key == GLASS_KEY_LEFT || key == GLASS_KEY_UP ? -1 : 1, least = INFINITY;
  GlassRect a = g_array_index (places, Focus, from).rect;
  int best = from;

  for (guint i = 0; i < places->len; i++) {
    GlassRect b = g_array_index (places, Focus, i).rect;
    float dx = b.x + b.width / 2 - a.x - a.width / 2, dy = b.y + b.height / 2 - a.y - a.height / 2;
    float ahead = sign * (is_vertical ? dy : dx);
    float aside =
        is_vertical ? gap (a.x, a.width, b.x, b.width) : gap (a.y, a.height, b.y, b.height);
    float cost = ahead + SIDEWAYS_COST * aside + fabsf (is_vertical ? dx : dy) / 100;

    if (ahead > 1 && (is_vertical || aside == 0) && cost < least) {
      least = cost;
      best = i;
    }
  }
  return best;
}

static int
find_next (GArray *places, int from, GlassKey key)
{
  int last = places->len - 1;

  if (key == GLASS_KEY_END || (key == GLASS_KEY_BACK_TAB && from <= 0))
    return last;
  if (key == GLASS_KEY_HOME || from < 0 || (key == GLASS_KEY_TAB && from == last))
    return 0;
  return key == GLASS_KEY_TAB        ? from + 1
         : key == GLASS_KEY_BACK_TAB ? from - 1
                                     : find_nearest (places, from, key);
}

/* Moves a control's travel by so many of its key steps. Returns FALSE if it takes none, or if a
 * single step finds it at its end. */
static gboolean
step_travel (GlassTargets *targets, int index, double steps, double time_s)
{
  GlassTarget target;

  glass_targets_read (targets, index, time_s, &target);

  const GlassDrag *drag = glass_control_of (&target.plain.settings)->drag;

  if (!drag || drag->key_step == 0 || target.gesture.grip == GLASS_GRIP_HELD)
    return FALSE;

  double choice = glass_gesture_choice (&target.gesture, time_s, &target.plain, targets->frame);
  double goal = choice + steps * drag->key_step;

  goal = CLAMP (drag->is_continuous ? round (goal * 1e4) / 1e4 : round (goal), 0,
                drag->track (&target.plain, targets->frame).last_stop);
  if (fabs (goal - choice) < 1e-4)
    return isinf (steps);
  glass_targets_send (targets, &target, time_s, goal);
  return TRUE;
}

void
glass_focus_turn_wheel (GlassTargets *targets, const GlassTouch *pointer, double notches)
{
  int index = isnan (pointer->x + pointer->y) ? -1 : glass_targets_find (targets, pointer);
  GlassTarget target;

  if (index < 0)
    return;
  glass_targets_read (targets, index, pointer->time_s, &target);

  const GlassDrag *drag = glass_control_of (&target.plain.settings)->drag;

  if (drag && drag->is_continuous)
    step_travel (targets, index, notches, pointer->time_s);
}

/* A tap on the focus; for a control with a knob, on that. */
static void
activate (GlassTargets *targets, Focus focus, double time_s)
{
  GlassTouch touch = {time_s, GLASS_PHASE_DOWN, GLASS_KEYBOARD_FINGER,
                      focus.rect.x + focus.rect.width / 2, focus.rect.y + focus.rect.height / 2};
  GlassTarget target;

  glass_targets_read (targets, focus.index, time_s, &target);

  const GlassControl *control = glass_control_of (&target.plain.settings);

  if (control->knob_gel) {
    GlassTrack track = glass_drag_knob_track (&target.plain, targets->frame);

    touch.x =
        track.origin_px + track.step_px * glass_gesture_choice (&target.gesture, time_s,
                                                                &target.plain, targets->frame);
  }
  if (glass_targets_touch_one (targets, focus.index, touch)) {
    touch.phase = GLASS_PHASE_UP;
    glass_targets_touch_one (targets, focus.index, touch);
  }
}

/* When a menu closes, the focus goes back to its source. */
static void
focus_source (GlassTargets *targets, int menu, double time_s)
{
  GlassTarget target;

  glass_targets_read (targets, menu, time_s, &target);

  const char *source = target.plain.settings.source;

  for (guint i = 0; i < targets->n_targets; i++) {
    targets->pose (targets, i, time_s, &target.plain);
    if (g_str_equal (target.plain.name, source))
      set_focus (targets, i, 0, time_s);
  }
}

void
glass_focus_press_key (GlassTargets *targets, GlassKey key, double time_s)
{
  static const double steps[GLASS_KEY_ESCAPE + 1] = {[GLASS_KEY_LEFT] = -1,
                                                     [GLASS_KEY_RIGHT] = 1,
                                                     [GLASS_KEY_HOME] = -INFINITY,
                                                     [GLASS_KEY_END] = INFINITY};
  int modal = -1;
  g_autoptr (GArray) places = list_places (targets, time_s, &modal);
  /* With only one place to be, the first key acts at once. */
  int current = places->len == 1 ? 0 : find_current (targets, places);
  Focus focus = current < 0 ? (Focus){-1} : g_array_index (places, Focus, current);

  if (key == GLASS_KEY_ESCAPE && modal < 0) {
    glass_focus_clear (targets, time_s);
  } else if (key == GLASS_KEY_ESCAPE) {
    GlassTarget menu;

    glass_targets_read (targets, modal, time_s, &menu);
    glass_targets_send (targets, &menu, time_s, 0);
    focus_source (targets, modal, time_s);
  } else if (key == GLASS_KEY_ENTER && focus.index >= 0) {
    set_focus (targets, focus.index, focus.item, time_s);
    activate (targets, focus, time_s);
    if (modal >= 0)
      focus_source (targets, modal, time_s);
  } else if (places->len > 0) {
    if (current < 0 || steps[key] == 0 || !step_travel (targets, focus.index, steps[key], time_s))
      focus = g_array_index (places, Focus, find_next (places, current, key));
    set_focus (targets, focus.index, focus.item, time_s);
  }
}
