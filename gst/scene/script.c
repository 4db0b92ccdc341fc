/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/script.h"

void
glass_script_init (GlassScript *script)
{
  *script = (GlassScript){.contacts = g_array_new (FALSE, FALSE, sizeof (GlassContact))};
}

void
glass_script_clear (GlassScript *script)
{
  g_clear_pointer (&script->contacts, g_array_unref);
}

static GlassInstant
scripted (double time_s)
{
  return (GlassInstant){{time_s}, .n_layers = 1};
}

static void
play_touch (GlassScript *script, GlassNodeList *list)
{
  GlassTouch touch = glass_timeline_touch (list->timeline, script->next_touch++);
  GlassContact contact;

  if (glass_nodes_touch (list, scripted (touch.time_s), &touch, &contact) &&
      touch.phase != GLASS_PHASE_MOVE)
    g_array_append_val (script->contacts, contact);
}

/* A cue for something that fingers also move takes it on from where they left it. */
static void
play_keyframe (GlassScript *script, GlassNodeList *list)
{
  const GlassScene *scene = list->scene;
  const GlassKeyframe *keyframe =
      &g_array_index (scene->keyframes, GlassKeyframe, script->next_keyframe++);
  GlassRole role = glass_scene_glass (scene, keyframe->glass)->settings.role;

  if (!(glass_gesture_properties (role) & GLASS_PROPERTY_BIT (keyframe->property)))
    return;

  GlassNode *node =
      glass_nodes_node (list, list->nodes->len - scene->glasses->len + keyframe->glass);
  const GlassGesture *last = glass_node_last_gesture (node, GLASS_TOUCHES_SCRIPTED);
  GlassGesture gesture = last ? *last : GLASS_NO_GESTURE;
  GlassEasing easing = glass_keyframe_easing (keyframe, keyframe->number == 0);
  GlassPose before, goal;

  glass_nodes_pose (list, node, scripted (nextafter (keyframe->time_s, -INFINITY)), 0, &before);
  glass_nodes_pose (
      list, node,
      scripted (
          glass_tween_begin (keyframe->time_s, (GlassMotionState){0}, 0, easing, FALSE).end_s),
      0, &goal);
  /* Another cue may have changed `selected` by then. */
  if (keyframe->property == GLASS_PROPERTY_SELECTED) {
    goal.settings.selected = keyframe->number;
    glass_pose_place (&goal, NULL, &list->frame);
  }
  if (glass_gesture_return (&gesture, keyframe->time_s, easing, &before, &goal, &list->frame))
    glass_node_add_gesture (node, GLASS_TOUCHES_SCRIPTED, &gesture);
}

static guint
count_touches (const GlassScene *scene, double time_s)
{
  return glass_count_until (scene->touches, offsetof (GlassSceneTouch, touch.time_s), time_s);
}

static guint
count_keyframes (const GlassScene *scene, double time_s)
{
  return glass_count_until (scene->keyframes, offsetof (GlassKeyframe, time_s), time_s);
}

static guint
count_contacts (const GlassScript *script, double time_s)
{
  return glass_count_until (script->contacts, offsetof (GlassContact, touch.time_s), time_s);
}

void
glass_script_advance (GlassScript *script, GlassNodeList *list, double time_s)
{
  const GlassScene *scene = list->scene;

  if (!scene)
    return;
  for (guint end = count_touches (scene, time_s); script->next_touch < end;) {
    double touch_s =
        g_array_index (scene->touches, GlassSceneTouch, script->next_touch).touch.time_s;

    for (guint n_keyframes = count_keyframes (scene, touch_s); script->next_keyframe < n_keyframes;)
      play_keyframe (script, list);
    play_touch (script, list);
  }
  for (guint n_keyframes = count_keyframes (scene, time_s); script->next_keyframe < n_keyframes;)
    play_keyframe (script, list);
}

void
glass_script_rewind (GlassScript *script, GlassNodeList *list, double time_s)
{
  guint n_touches = list->scene ? count_touches (list->scene, time_s) : 0;
  guint n_keyframes = list->scene ? count_keyframes (list->scene, time_s) : 0;

  script->next_touch = MIN (script->next_touch, n_touches);
  script->next_keyframe = MIN (script->next_keyframe, n_keyframes);
  g_array_set_size (script->contacts, count_contacts (script, time_s));
  for (guint i = 0; i < list->nodes->len; i++) {
    GArray *gestures = glass_nodes_node (list, i)->gestures[GLASS_TOUCHES_SCRIPTED];

    g_array_set_size (gestures,
                      glass_count_until (gestures, offsetof (GlassGesture, time_s), time_s));
  }
}

void
glass_script_describe (const GlassScript *script, double from_s, double to_s, GPtrArray *messages)
{
  for (guint i = count_contacts (script, from_s), end = count_contacts (script, to_s); i < end;
       i++) {
    const GlassContact *contact = &g_array_index (script->contacts, GlassContact, i);

    glass_contact_describe (contact, GLASS_TOUCHES_SCRIPTED, contact->touch.time_s, messages);
  }
}
