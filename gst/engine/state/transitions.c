/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/transitions.h"

#include "model/place.h"
#include "state/posing.h"

/* The step of the finite difference that gives a property's speed. */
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

void
glass_transitions_depart (const GlassNodeList *list, GlassInstant now)
{
  for (guint n = 0; n < list->nodes->len; n++) {
    GlassNode *node = glass_nodes_at (list, n);

    if (!node->next || node->next->birth != node->entry->birth)
      continue;
    GLASS_FOREACH_PROPERTY (property, node->next->moved) {
      GlassMove *move = &node->next->moves[property];
      GlassInstant start = shifted (now, move->edit.time_s);

      if (move->follows_unseen || move->edit.easing.ease == GLASS_EASE_STEP)
        continue;

      double value = shown_number (list, node, start, property);
      double next = shown_number (list, node, shifted (start, SPEED_STEP_S), property);

      move->from = (GlassMotionState){value, (next - value) / SPEED_STEP_S};
      move->is_from_screen = TRUE;
    }
    glass_timeline_remove (&node->timelines[GLASS_CLOCK_LIVE], node->next->moved);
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
  if (GLASS_PROPERTY_BIT (property) & GLASS_LIFETIME_BITS)
    node->live_origin_s[property == GLASS_PROPERTY_FINISH] =
        move->edit.source == GLASS_SOURCE_COMMAND ? start.time_s[GLASS_CLOCK_LIVE] - move->waited_s
                                                  : NAN;
  if (glass_edit_easing (&move->edit, FALSE).ease == GLASS_EASE_STEP)
    return;
  if (!move->is_from_screen)
    from.value = glass_node_resolve (list, node, start, property,
                                     glass_node_map_live (list, node, property, from.value));

  GlassEasing easing = glass_edit_easing (&move->edit, after < from.value);
  double goal = glass_node_resolve (list, node, start, property, after);

  glass_timeline_remove (&node->timelines[GLASS_CLOCK_LIVE], GLASS_PROPERTY_BIT (property));
  glass_timeline_add (&node->timelines[GLASS_CLOCK_LIVE],
                      &(GlassEdit){.time_s = start.time_s[GLASS_CLOCK_LIVE],
                                   .easing = easing,
                                   .property = property,
                                   .number = after},
                      from, goal, list->frame.reduce_motion);
  return_travel (list, node, property, from.value, easing, start);
}

/* A tween's goal can change on the way: with the frame's size or, if it is "not set", with the
 * content. This also drops the tweens that have ended. */
static void
follow_goals (const GlassNodeList *list, GlassNode *node, GlassInstant now)
{
  GlassTimeline *live = &node->timelines[GLASS_CLOCK_LIVE];

  GLASS_FOREACH_PROPERTY (property, live->animated) {
    GlassSegment *segment = glass_timeline_find (live, property, INFINITY);
    double after = glass_property_number (property, &node->base);
    double goal = glass_node_resolve (list, node, now, property, after);

    segment->after = after;
    if (glass_properties[property].kind == GLASS_KIND_NUMBER && !isnan (goal))
      segment->tween.to = goal;
    if (segment->tween.end_s <= now.time_s[GLASS_CLOCK_LIVE])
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

    /* Later properties come first, so that a size is known before the radius that depends on it. */
    for (int property = GLASS_PROPERTY_END; node->entry->moved && property-- > 0;)
      if (node->entry->moved & GLASS_PROPERTY_BIT (property))
        begin (list, node, &node->entry->moves[property], now);
    node->entry->moved = 0;
  }
}
