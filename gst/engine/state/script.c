/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/script.h"
#include "model/place.h"

static GlassNode *
node_at (GlassTargets *targets, guint index)
{
  return glass_nodes_at (((GlassScript *) targets)->list, index);
}

static GlassInstant
scripted (double time_s)
{
  return (GlassInstant){{time_s}, .n_clocks = 1};
}

static void
pose (GlassTargets *targets, guint index, double time_s, GlassPose *plain)
{
  glass_node_pose (((GlassScript *) targets)->list, node_at (targets, index), scripted (time_s), 0,
                   plain);
}

static const GlassGesture *
last (GlassTargets *targets, guint index)
{
  return glass_history_find (node_at (targets, index)->gestures[GLASS_CLOCK_SCENE], INFINITY);
}

static void
record (GlassTargets *targets, guint index, GlassGesture *gesture, gboolean changed)
{
  glass_history_add (node_at (targets, index)->gestures[GLASS_CLOCK_SCENE], gesture);
}

void
glass_script_init (GlassScript *script, GlassNodeList *list)
{
  *script = (GlassScript){{&list->frame, 0, pose, last, record, glass_events_new ()}, list};
}

void
glass_script_clear (GlassScript *script)
{
  g_array_unref (script->targets.events);
}

/* An edit of a control's property animates it from where the scene's fingers left it. */
static void
play_edit (GlassNodeList *list, const GlassEdit *edit)
{
  GlassNode *node = g_hash_table_lookup (list->by_name, edit->glass);
  const GlassDrag *drag = glass_control_of (&node->base)->drag;

  if (!drag || !(drag->properties & GLASS_PROPERTY_BIT (edit->property)))
    return;

  const GlassGesture *latest = glass_history_find (node->gestures[GLASS_CLOCK_SCENE], INFINITY);
  GlassGesture gesture = latest ? *latest : GLASS_NO_GESTURE;
  GlassEasing easing = glass_edit_easing (edit, edit->number == 0);
  double end_s = glass_tween_begin (edit->time_s, (GlassMotionState){0}, 0, easing, FALSE).end_s;
  GlassPose before, goal;

  glass_node_pose (list, node, scripted (nextafter (edit->time_s, -INFINITY)), 0, &before);
  glass_node_pose (list, node, scripted (end_s), 0, &goal);
  /* The goal is this edit's tab, even if a later edit has chosen another by then. */
  if (drag->snaps) {
    glass_property_put (edit->property, &goal.settings, edit->number);
    glass_pose_place (&goal, NULL, &list->frame);
  }
  if (glass_gesture_return (&gesture, edit->time_s, easing, &before, &goal, &list->frame))
    glass_history_add (node->gestures[GLASS_CLOCK_SCENE], &gesture);
}

static guint
count_touches (const GlassScene *scene, double time_s)
{
  return scene
             ? glass_count_until (scene->touches, offsetof (GlassSceneTouch, touch.time_s), time_s)
             : 0;
}

static guint
count_edits (const GlassScene *scene, double time_s)
{
  return scene ? glass_count_until (scene->edits, offsetof (GlassEdit, time_s), time_s) : 0;
}

static guint
count_events (const GlassScript *script, double time_s)
{
  return glass_count_until (script->targets.events, offsetof (GlassEvent, touch.time_s), time_s);
}

static void
play_edits (GlassScript *script, double time_s)
{
  const GlassScene *scene = script->list->scene;

  for (guint end = count_edits (scene, time_s); script->next_edit < end;)
    play_edit (script->list, glass_edits_at (scene->edits, script->next_edit++));
}

void
glass_script_advance (GlassScript *script, double time_s)
{
  const GlassNodeList *list = script->list;

  script->targets.n_targets = list->nodes->len;
  for (guint end = count_touches (list->scene, time_s); script->next_touch < end;) {
    GlassTouch touch = glass_nodes_touch (list, script->next_touch++);

    play_edits (script, touch.time_s);
    glass_targets_touch (&script->targets, touch);
  }
  play_edits (script, time_s);
}

void
glass_script_rewind (GlassScript *script, double time_s)
{
  const GlassNodeList *list = script->list;

  script->n_dotted = script->dots.n_fingers = 0;
  script->next_touch = MIN (script->next_touch, count_touches (list->scene, time_s));
  script->next_edit = MIN (script->next_edit, count_edits (list->scene, time_s));
  g_array_set_size (script->targets.events, count_events (script, time_s));
  for (guint i = 0; i < list->nodes->len; i++) {
    GArray *history = glass_nodes_at (list, i)->gestures[GLASS_CLOCK_SCENE];

    g_array_set_size (history, glass_history_count (history, time_s));
  }
}

const GlassDots *
glass_script_dots (GlassScript *script, double time_s)
{
  const GlassNodeList *list = script->list;
  guint end = count_touches (list->scene, time_s);

  if (end < script->n_dotted)
    script->n_dotted = script->dots.n_fingers = 0;
  for (; script->n_dotted < end; script->n_dotted++)
    glass_dots_hear (&script->dots, glass_nodes_touch (list, script->n_dotted));
  return &script->dots;
}

void
glass_script_copy_events (const GlassScript *script, double from_s, double to_s,
                          double stream_offset_s, GArray *events)
{
  for (guint i = count_events (script, from_s), end = count_events (script, to_s); i < end; i++) {
    GlassEvent event = g_array_index (script->targets.events, GlassEvent, i);

    g_ref_string_acquire (event.name);
    event.touch.time_s += stream_offset_s;
    g_array_append_val (events, event);
  }
}
