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
play_touch (GlassScript *script, GlassCast *cast)
{
  GlassTouch touch = glass_timeline_touch (cast->timeline, script->next_touch++);
  GlassContact contact;

  if (glass_cast_touch (cast, scripted (touch.time_s), &touch, &contact) &&
      touch.phase != GLASS_PHASE_MOVE)
    g_array_append_val (script->contacts, contact);
}

/* A cue for something that fingers also move takes it on from where they left it. */
static void
play_cue (GlassScript *script, GlassCast *cast)
{
  const GlassScene *scene = cast->scene;
  const GlassCue *cue = &g_array_index (scene->cues, GlassCue, script->next_cue++);
  GlassRole role = glass_scene_glass (scene, cue->glass)->settings.role;

  if (!(glass_gesture_properties (role) & GLASS_PROPERTY_BIT (cue->property)))
    return;

  GlassActor *actor = glass_cast_actor (cast, cast->actors->len - scene->glasses->len + cue->glass);
  const GlassGesture *last = glass_actor_last_gesture (actor, GLASS_TOUCHES_SCRIPTED);
  GlassGesture gesture = last ? *last : GLASS_NO_GESTURE;
  GlassPace pace = glass_cue_pace (cue, cue->number == 0);
  GlassPose before, goal;

  glass_cast_pose (cast, actor, scripted (nextafter (cue->time_s, -INFINITY)), 0, &before);
  glass_cast_pose (
      cast, actor,
      scripted (glass_move_begin (cue->time_s, (GlassMotionState){0}, 0, pace, FALSE).end_s), 0,
      &goal);
  /* Another cue may have changed `selected` by then. */
  if (cue->property == GLASS_PROPERTY_SELECTED) {
    goal.settings.selected = cue->number;
    glass_pose_place (&goal, NULL, &cast->canvas);
  }
  if (glass_gesture_return (&gesture, cue->time_s, pace, &before, &goal, &cast->canvas))
    glass_actor_add_gesture (actor, GLASS_TOUCHES_SCRIPTED, &gesture);
}

static guint
count_touches (const GlassScene *scene, double time_s)
{
  return glass_count_until (scene->touches, offsetof (GlassSceneTouch, touch.time_s), time_s);
}

static guint
count_cues (const GlassScene *scene, double time_s)
{
  return glass_count_until (scene->cues, offsetof (GlassCue, time_s), time_s);
}

static guint
count_contacts (const GlassScript *script, double time_s)
{
  return glass_count_until (script->contacts, offsetof (GlassContact, touch.time_s), time_s);
}

void
glass_script_advance (GlassScript *script, GlassCast *cast, double time_s)
{
  const GlassScene *scene = cast->scene;

  if (!scene)
    return;
  for (guint end = count_touches (scene, time_s); script->next_touch < end;) {
    double touch_s =
        g_array_index (scene->touches, GlassSceneTouch, script->next_touch).touch.time_s;

    for (guint n_cues = count_cues (scene, touch_s); script->next_cue < n_cues;)
      play_cue (script, cast);
    play_touch (script, cast);
  }
  for (guint n_cues = count_cues (scene, time_s); script->next_cue < n_cues;)
    play_cue (script, cast);
}

void
glass_script_rewind (GlassScript *script, GlassCast *cast, double time_s)
{
  guint n_touches = cast->scene ? count_touches (cast->scene, time_s) : 0;
  guint n_cues = cast->scene ? count_cues (cast->scene, time_s) : 0;

  script->next_touch = MIN (script->next_touch, n_touches);
  script->next_cue = MIN (script->next_cue, n_cues);
  g_array_set_size (script->contacts, count_contacts (script, time_s));
  for (guint i = 0; i < cast->actors->len; i++) {
    GArray *gestures = glass_cast_actor (cast, i)->gestures[GLASS_TOUCHES_SCRIPTED];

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
