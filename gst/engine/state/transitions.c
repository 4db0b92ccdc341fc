/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/transitions.h"

#include "model/place.h"
#include "state/posing.h"

/* A speed is taken over this time. */
#define SPEED_STEP_S 1e-5

static GlassInstant
shifted (GlassInstant instant, double by_s)
{
  for (int clock = 0; clock < GLASS_N_CLOCKS; clock++)
    instant.time_s[clock] += by_s;
  return instant;
}

static double
shown_number (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
              GlassProperty property)
{
  GlassSettings settings;

  glass_node_read (list, node, instant, &settings);
  return glass_node_resolve (list, node, instant, property,
                             glass_property_number (property, &settings));
}

static guint
count_moves (const GlassEntry *entry)
{
  return entry && entry->moves ? entry->moves->len : 0;
}

void
glass_transitions_depart (const GlassNodeList *list, GlassInstant now)
{
  for (guint n = 0; n < list->nodes->len; n++) {
    GlassNode *node = glass_nodes_at (list, n);
    GlassPropertySet edited = 0;

    for (guint i = 0; i < count_moves (node->next); i++) {
      GlassMove *move = &g_array_index (node->next->moves, GlassMove, i);
      GlassInstant start = shifted (now, move->edit.time_s);

      edited |= GLASS_PROPERTY_BIT (move->edit.property);
      if (!move->is_from_screen || move->edit.easing.ease == GLASS_EASE_STEP)
        continue;

      double value = shown_number (list, node, start, move->edit.property);
      double next = shown_number (list, node, shifted (start, SPEED_STEP_S), move->edit.property);

      move->from = (GlassMotionState){value, (next - value) / SPEED_STEP_S};
    }
    glass_timeline_remove (&node->timelines[GLASS_CLOCK_LIVE], edited);
  }
}

/* Moves a control's knob or lens for a command, from wherever a finger has left it. A property such
 * as `selected` has only whole values, so the lens is eased between their places. */
static void
return_travel (const GlassNodeList *list, GlassNode *node, GlassProperty property, double from,
               GlassEasing easing, GlassInstant start)
{
  const GlassDrag *drag = glass_control_of (&node->base)->drag;

  if (!drag || !(drag->properties & GLASS_PROPERTY_BIT (property)))
    return;

  const GlassGesture *latest = glass_history_find (node->gestures[GLASS_CLOCK_LIVE], INFINITY);
  GlassGesture gesture = latest ? *latest : GLASS_NO_GESTURE;
  GlassInstant end = start;
  GlassPose before, goal;

  end.time_s[GLASS_CLOCK_LIVE] += GLASS_MAX_SCENE_S;
  glass_node_pose (list, node, start, GLASS_CLOCK_LIVE, &before);
  glass_node_pose (list, node, end, GLASS_CLOCK_LIVE, &goal);
  if (drag->snaps) {
    glass_property_put (property, &before.settings, from);
    glass_pose_place (&before, NULL, &list->frame);
  }
  if (glass_gesture_return (&gesture, MAX (start.time_s[GLASS_CLOCK_LIVE], gesture.touch.time_s),
                            easing, &before, &goal, &list->frame))
    glass_history_add (node->gestures[GLASS_CLOCK_LIVE], &gesture);
}

static void
begin (const GlassNodeList *list, GlassNode *node, const GlassMove *move, GlassInstant now)
{
  GlassProperty property = move->edit.property;
  GlassInstant start = shifted (now, move->edit.time_s);
  GlassMotionState from = move->from;
  double after = glass_property_number (property, &node->base);

  if (move->edit.source == GLASS_SOURCE_COMMAND)
    glass_node_take_over (node, property, start.time_s[GLASS_CLOCK_LIVE]);
  if (GLASS_PROPERTY_BIT (property) & GLASS_LIFETIME_BITS) {
    int index = property == GLASS_PROPERTY_FINISH;

    node->has_live_time[index] = move->edit.source == GLASS_SOURCE_COMMAND;
    node->live_origin_s[index] = start.time_s[GLASS_CLOCK_LIVE] - move->edit.number;
  }
  if (glass_edit_easing (&move->edit, FALSE).ease == GLASS_EASE_STEP)
    return;
  if (!move->is_from_screen)
    from.value = glass_node_resolve (list, node, start, property,
                                     glass_node_map_live (list, node, property, from.value));

  GlassEasing easing = glass_edit_easing (&move->edit, after < from.value);
  double goal = glass_node_resolve (list, node, start, property, after);

  glass_timeline_remove (&node->timelines[GLASS_CLOCK_LIVE], GLASS_PROPERTY_BIT (property));
  glass_timeline_add (&node->timelines[GLASS_CLOCK_LIVE], property, start.time_s[GLASS_CLOCK_LIVE],
                      NULL, from, after, goal, easing, list->frame.reduce_motion);
  return_travel (list, node, property, from.value, easing, start);
}

/* A tween's goal can change on the way: with the frame's size or, if it is "not set", with the
 * content. This also drops the tweens that have ended. */
static void
follow_goals (const GlassNodeList *list, GlassNode *node, GlassInstant now)
{
  GlassTimeline *live = &node->timelines[GLASS_CLOCK_LIVE];

  GLASS_FOREACH_PROPERTY (property, live->animated) {
    double after = glass_property_number (property, &node->base);
    double end_s = glass_timeline_redirect (live, property, after,
                                            glass_node_resolve (list, node, now, property, after));

    if (end_s <= now.time_s[GLASS_CLOCK_LIVE])
      glass_timeline_remove (live, GLASS_PROPERTY_BIT (property));
  }
}

void
glass_transitions_update (GlassNodeList *list, double last_s, GlassInstant now)
{
  for (guint i = 0; i < list->nodes->len; i++) {
    glass_node_give_back (glass_nodes_at (list, i), last_s, now.time_s[GLASS_CLOCK_SCENE]);
    follow_goals (list, glass_nodes_at (list, i), now);
  }
  for (guint n = list->nodes->len; n-- > 0;) {
    GlassNode *node = glass_nodes_at (list, n);

    for (guint i = 0; i < count_moves (node->entry); i++)
      begin (list, node, &g_array_index (node->entry->moves, GlassMove, i), now);
    g_clear_pointer (&node->entry->moves, g_array_unref);
  }
}
