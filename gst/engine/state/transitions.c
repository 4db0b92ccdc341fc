/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/transitions.h"

/* A speed is taken over this time. */
#define SPEED_STEP_S 1e-5

typedef struct {
  const GlassSnapshot *snapshot;
  GlassProperty property;
  gboolean was_shown; /* Otherwise it starts from the value that was set before. */
  GlassMotionState from;
} Departure;

GArray *
glass_departures_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Departure));
}

static GlassInstant
shifted (GlassInstant instant, double by_s)
{
  for (int clock = 0; clock < GLASS_N_CLOCKS; clock++)
    instant.time_s[clock] += by_s;
  return instant;
}

static double
resolved (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
          GlassProperty property, double number)
{
  return glass_stands_for_default (property, number)
             ? glass_node_default (list, node, instant, property)
             : number;
}

static double
shown_number (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
              GlassProperty property)
{
  GlassSettings settings;

  glass_node_read (list, node, instant, &settings);
  return resolved (list, node, instant, property, glass_property_number (property, &settings));
}

void
glass_transitions_depart (const GlassNodeList *list, GPtrArray *snapshots, GlassInstant now,
                          GArray *departures)
{
  for (guint i = 0; i < snapshots->len; i++) {
    const GlassSnapshot *snapshot = snapshots->pdata[i];

    if (!snapshot->commanded && !snapshot->interrupted)
      continue;

    GlassNode *node = g_hash_table_lookup (list->by_name, snapshot->name);

    if (node && node->snapshot == snapshot)
      continue;
    GLASS_FOREACH_PROPERTY (property, snapshot->commanded) {
      const GlassChange *change = &snapshot->changes[property];
      GlassInstant start = shifted (now, -change->late_s);
      Departure departure = {snapshot, property,
                             node && !node->is_removed && node->birth == snapshot->birth &&
                                 !change->jumps && change->easing.ease != GLASS_EASE_STEP};

      if (departure.was_shown) {
        double value = shown_number (list, node, start, property);
        double next = shown_number (list, node, shifted (start, SPEED_STEP_S), property);

        departure.from = (GlassMotionState){value, (next - value) / SPEED_STEP_S};
      }
      g_array_append_val (departures, departure);
    }
    if (node)
      glass_timeline_remove (&node->transitions, snapshot->commanded | snapshot->interrupted);
  }
}

/* What the scene's touches move, if it has any on this glass. */
static GlassPropertySet
dragged_by_scene (const GlassNode *node)
{
  const GlassDrag *drag = glass_control_of (&node->base)->drag;

  return drag && node->gestures[GLASS_CLOCK_SCENE]->len > 0 ? drag->properties : 0;
}

/* A control that fingers also move goes on from where they left it, and one whose property can
 * only name a stop is eased between them. */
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
begin (const GlassNodeList *list, GlassNode *node, const Departure *departure, GlassInstant now)
{
  GlassProperty property = departure->property;
  const GlassChange *change = &departure->snapshot->changes[property];
  GlassInstant start = shifted (now, -change->late_s);
  GlassMotionState from = departure->from;
  double after = glass_property_number (property, &node->base);

  if ((node->timeline.animated | dragged_by_scene (node)) & ~node->overridden &
      GLASS_PROPERTY_BIT (property)) {
    node->overridden |= GLASS_PROPERTY_BIT (property);
    node->overridden_s[property] = start.time_s[GLASS_CLOCK_LIVE];
  }
  if (change->easing.ease == GLASS_EASE_STEP)
    return;
  if (!departure->was_shown)
    from.value =
        resolved (list, node, start, property,
                  glass_node_is_fitted (node)
                      ? glass_node_fit (list, node, property, GLASS_OWN_ANCHOR, change->before)
                      : change->before);

  GlassEasing easing = glass_keyframe_easing (
      &(GlassKeyframe){.property = property, .easing = change->easing}, after < from.value);

  glass_timeline_replace (&node->transitions, property, start.time_s[GLASS_CLOCK_LIVE], from, after,
                          resolved (list, node, start, property, after), easing,
                          list->frame.reduce_motion);
  return_travel (list, node, property, from.value, easing, start);
}

static void
refresh (const GlassNodeList *list, GlassNode *node, double last_s, GlassInstant now)
{
  guint n_touches = glass_history_count (node->gestures[GLASS_CLOCK_SCENE], last_s);
  GlassPropertySet touched = n_touches != node->n_scene_touches ? dragged_by_scene (node) : 0;

  node->n_scene_touches = n_touches;
  /* The scene takes a property back with its next keyframe or touch for it. */
  GLASS_FOREACH_PROPERTY (property, node->overridden)
    if (touched & GLASS_PROPERTY_BIT (property) ||
        glass_timeline_count (&node->timeline, property, last_s) !=
            glass_timeline_count (&node->timeline, property, now.time_s[GLASS_CLOCK_SCENE])) {
      node->overridden &= ~GLASS_PROPERTY_BIT (property);
      glass_timeline_remove (&node->transitions, GLASS_PROPERTY_BIT (property));
    }
  /* A goal moves with the frame's size, and one that is not set with the content. */
  GLASS_FOREACH_PROPERTY (property, node->transitions.animated) {
    double after = glass_property_number (property, &node->base);

    if (glass_timeline_redirect (&node->transitions, property, after,
                                 resolved (list, node, now, property, after)) <=
        now.time_s[GLASS_CLOCK_LIVE])
      glass_timeline_remove (&node->transitions, GLASS_PROPERTY_BIT (property));
  }
}

void
glass_transitions_update (GlassNodeList *list, GArray *departures, double last_s, GlassInstant now)
{
  for (guint i = 0; i < list->nodes->len; i++)
    refresh (list, glass_nodes_at (list, i), last_s, now);
  /* Backwards, so that a radius or a place can go by the size that the same record gives. */
  for (guint i = departures->len; i-- > 0;) {
    const Departure *departure = &g_array_index (departures, Departure, i);
    GlassNode *node = g_hash_table_lookup (list->by_name, departure->snapshot->name);

    if (node && !node->is_removed)
      begin (list, node, departure, now);
  }
  g_array_set_size (departures, 0);
}
