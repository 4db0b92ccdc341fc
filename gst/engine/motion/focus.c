/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/focus.h"

#include "model/place.h"
#include "motion/hit.h"

/* Authored: in the search for the next focus, a distance to the side counts this many times. */
#define SIDEWAYS_COST 3

/* A place that can have the focus: a glass, or one of its items. */
typedef struct {
  int index, item; /* `index` is -1 for none. */
  GlassRect rect, body;
  gboolean is_checked;
} Focus;

static gboolean
is_scrolled_away (Focus place)
{
  return glass_rect_fraction_within (place.rect, place.body) < 0.5f;
}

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
  int index = glass_targets_find (targets, pointer), item = -1;

  if (index >= 0) {
    GlassTarget target = glass_targets_read (targets, index, pointer->time_s);

    if (target.control->press)
      item = glass_pose_hit (&target.shown, pointer, targets->frame);
  }
  set_focus (targets, item >= 0 ? index : -1, item, pointer->time_s);
}

/* Removes each place whose middle is covered or clipped, and each glass that another control lies
 * wholly on. */
static void
drop_covered (GlassTargets *targets, GArray *places, double time_s)
{
  for (guint i = places->len; i-- > 0;) {
    Focus place = g_array_index (places, Focus, i);
    GlassRect rect = is_scrolled_away (place) ? place.body : place.rect;
    GlassTouch touch = {time_s, .x = rect.x + rect.width / 2, .y = rect.y + rect.height / 2};
    GlassTarget target = glass_targets_read (targets, place.index, time_s);
    gboolean is_covered =
        glass_targets_find (targets, &touch) > place.index ||
        glass_pose_is_clipped_at (&target.shown, touch.x, touch.y, targets->frame);

    for (Focus *above = &g_array_index (places, Focus, places->len - 1); above->index > place.index;
         above--)
      is_covered |= glass_rect_fraction_within (above->body, place.rect) > 0.99f;
    if (is_covered)
      g_array_remove_index (places, i);
  }
}

static int
by_reading_order (gconstpointer first, gconstpointer second)
{
  GlassRect a = ((const Focus *) first)->body, b = ((const Focus *) second)->body;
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
    GlassTarget target = glass_targets_read (targets, i, time_s);
    GlassRect frame = {0, 0, targets->frame->width, targets->frame->height};
    GlassParts parts;

    glass_pose_layout (&target.shown, targets->frame, &parts);
    if (glass_pose_is_modal (&target.shown)) {
      *modal = i;
      g_array_set_size (places, 0);
    } else if (!target.control->press || !glass_pose_is_touchable (&target.shown, &parts) ||
               !(glass_rect_fraction_within (target.shown.rect, frame) > 0)) {
      continue;
    }

    guint before = places->len;

    for (const GlassPart *part = parts.parts;
         target.control->has_items && part < parts.parts + parts.n_parts; part++)
      if (part->item > 0)
        g_array_append_vals (places,
                             &(Focus){i, part->item, part->rect, target.shown.rect,
                                      part->item == target.shown.settings.checked + 1},
                             1);
    if (places->len == before)
      g_array_append_vals (places, &(Focus){i, 0, target.shown.rect, target.shown.rect}, 1);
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
  Focus start = g_array_index (places, Focus, from);
  GlassRect a = start.rect;
  int best = from;

  for (guint i = 0; i < places->len; i++) {
    Focus place = g_array_index (places, Focus, i);
    GlassRect b = place.rect;
    float dx = b.x + b.width / 2 - a.x - a.width / 2, dy = b.y + b.height / 2 - a.y - a.height / 2;
    float ahead = sign * (is_vertical ? dy : dx);
    float aside =
        is_vertical ? gap (a.x, a.width, b.x, b.width) : gap (a.y, a.height, b.y, b.height);
    float cost = ahead + SIDEWAYS_COST * aside + fabsf (is_vertical ? dx : dy) / 100;

    /* The focus goes through all of a list's rows before it leaves, and enters at one that shows.
     */
    cost += place.index == start.index ? 0
            : is_scrolled_away (place) ? INFINITY
                                       : start.body.height;
    if (ahead > 1 && (is_vertical || aside == 0) && cost < least) {
      least = cost;
      best = i;
    }
  }
  return best;
}

/* The row that has a tick, or else the first that shows. */
static int
find_first (GArray *places)
{
  int first = -1;

  for (guint i = 0; i < places->len; i++) {
    Focus place = g_array_index (places, Focus, i);

    if (place.index == g_array_index (places, Focus, 0).index &&
        (place.is_checked || (first < 0 && !is_scrolled_away (place))))
      first = i;
  }
  return MAX (first, 0);
}

/* For Home and End: the first or the last item of the focused glass, or else of all places. */
static int
find_end (GArray *places, int from, int step)
{
  const Focus *all = (Focus *) places->data;
  int end = from;

  while (end + step >= 0 && end + step < (int) places->len &&
         (from < 0 || all[from].item == 0 || all[end + step].index == all[from].index))
    end += step;
  return MAX (end, 0);
}

static int
find_next (GArray *places, int from, GlassKey key)
{
  int last = places->len - 1;

  if (key == GLASS_KEY_HOME || key == GLASS_KEY_END)
    return find_end (places, from, key == GLASS_KEY_END ? 1 : -1);
  if (key == GLASS_KEY_BACK_TAB && from <= 0)
    return last;
  if (from < 0)
    return find_first (places);
  return key == GLASS_KEY_TAB        ? (from + 1) % (last + 1)
         : key == GLASS_KEY_BACK_TAB ? from - 1
                                     : find_nearest (places, from, key);
}

/* Moves a control's travel by so many of its key steps. Returns FALSE if it takes none, or if a
 * single step finds it at its end. */
static gboolean
step_travel (GlassTargets *targets, int index, double steps, double time_s)
{
  GlassTarget target = glass_targets_read (targets, index, time_s);
  const GlassDrag *drag = target.control->drag;

  if (!drag || drag->key_step == 0 || target.gesture.grip == GLASS_GRIP_HELD ||
      glass_is_minimized (&target.plain.settings))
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
  int index = glass_targets_find (targets, pointer);

  if (index < 0)
    return;

  GlassTarget target = glass_targets_read (targets, index, pointer->time_s);

  if (target.control->scroll && target.gesture.grip != GLASS_GRIP_HELD) {
    glass_gesture_scroll (&target.gesture, pointer->time_s,
                          -notches * target.control->scroll->key_step, -INFINITY, INFINITY,
                          &target.plain, targets->frame);
    glass_gesture_focus (&target.gesture, pointer->time_s, FALSE, 0);
    targets->record (targets, index, &target.gesture, FALSE);
  } else if (target.control->drag && target.control->drag->is_continuous) {
    step_travel (targets, index, notches, pointer->time_s);
  }
}

/* Scrolls a row into view, with half of the next to show that there is one. */
static void
reveal (GlassTargets *targets, Focus row, double time_s)
{
  float scale = targets->frame->scale;
  GlassTarget target = glass_targets_read (targets, row.index, time_s);

  if (!target.control->scroll)
    return;

  float margin_px = CLAMP ((row.body.height - row.rect.height) / 2, 0, row.rect.height / 2);
  double top_pt = target.shown.scroll_pt + (row.rect.y - margin_px - row.body.y) / scale;

  glass_gesture_scroll (&target.gesture, time_s, 0,
                        top_pt - (row.body.height - row.rect.height - 2 * margin_px) / scale,
                        top_pt, &target.plain, targets->frame);
  targets->record (targets, row.index, &target.gesture, FALSE);
}

/* Taps the middle of the focused place, or the control's knob if it has one. */
static void
activate (GlassTargets *targets, Focus focus, double time_s)
{
  GlassTouch touch = {time_s, GLASS_PHASE_DOWN, GLASS_KEYBOARD_FINGER,
                      focus.rect.x + focus.rect.width / 2, focus.rect.y + focus.rect.height / 2};
  GlassTarget target = glass_targets_read (targets, focus.index, time_s);

  if (target.control->knob_gel) {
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
  GlassTarget target = glass_targets_read (targets, menu, time_s);
  const char *source = target.plain.settings.source;

  for (guint i = 0; i < targets->n_targets; i++) {
    targets->pose (targets, i, time_s, &target.plain);
    if (g_strcmp0 (target.plain.name, source) == 0)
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
  /* With only one place, no key is needed to give it the focus. */
  int current = places->len == 1 ? 0 : find_current (targets, places);

  /* Return presses an alert's default button, or the row that has a tick. */
  if (current < 0 && modal >= 0 && key == GLASS_KEY_ENTER &&
      g_array_index (places, Focus, find_first (places)).is_checked)
    current = find_first (places);

  Focus focus = current < 0 ? (Focus){-1} : g_array_index (places, Focus, current);

  if (key == GLASS_KEY_ESCAPE && modal < 0) {
    glass_focus_clear (targets, time_s);
  } else if (key == GLASS_KEY_ESCAPE) {
    GlassTarget menu = glass_targets_read (targets, modal, time_s);

    if (glass_has_text (menu.plain.settings.source))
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
    reveal (targets, focus, time_s);
  }
}
