#include "scene/director.h"

#include "scene/script.h"

#define BEFORE_ALL_S (-1.0)

struct GlassDirector {
  GlassCast cast;
  GlassScript script;
  GArray *poses;

  GlassActor *children[GLASS_MAX_CHILDREN]; /* Made when first seen. */
  GPtrArray *scene_actors;

  GlassInstant now;
  gboolean is_posed;
  guint64 revisions;   /* Changes with the children. */
  gboolean is_patched; /* The script has met children that have changed since. */
};

static GPtrArray *
new_actors (const GlassScene *scene)
{
  GPtrArray *actors = g_ptr_array_new_with_free_func ((GDestroyNotify) glass_actor_free);

  for (guint i = 0; scene && i < scene->glasses->len; i++) {
    GlassActor *actor = glass_actor_new ();

    actor->name = glass_scene_glass (scene, i)->name;
    actor->index = i;
    g_ptr_array_add (actors, actor);
  }
  return actors;
}

GlassDirector *
glass_director_new (void)
{
  GlassDirector *director = g_new0 (GlassDirector, 1);

  director->cast.actors = g_ptr_array_new ();
  glass_script_init (&director->script);
  director->poses = g_array_new (FALSE, FALSE, sizeof (GlassPose));
  director->scene_actors = new_actors (NULL);
  director->now.n_layers = GLASS_N_TOUCH_LAYERS;
  return director;
}

void
glass_director_free (GlassDirector *director)
{
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++)
    g_clear_pointer (&director->children[i], glass_actor_free);
  g_ptr_array_unref (director->scene_actors);
  g_ptr_array_unref (director->cast.actors);
  g_clear_pointer (&director->cast.timeline, glass_timeline_free);
  glass_script_clear (&director->script);
  g_array_unref (director->poses);
  g_free (director);
}

/* A live finger keeps its hold on a glass that the new scene has too. */
static void
change_scene (GlassDirector *director, const GlassScene *scene)
{
  g_autoptr (GPtrArray) old_actors = director->scene_actors;

  glass_script_rewind (&director->script, &director->cast, BEFORE_ALL_S);
  g_clear_pointer (&director->cast.timeline, glass_timeline_free);
  director->cast.scene = scene;
  director->scene_actors = new_actors (scene);
  for (guint i = 0; i < old_actors->len; i++) {
    const GlassActor *old = old_actors->pdata[i];
    const GArray *live = old->gestures[GLASS_TOUCHES_LIVE];

    for (guint j = 0; live->len > 0 && j < director->scene_actors->len; j++) {
      GlassActor *actor = director->scene_actors->pdata[j];

      if (!g_str_equal (actor->name, old->name))
        continue;
      g_array_append_vals (actor->gestures[GLASS_TOUCHES_LIVE], live->data, live->len);
      actor->finger_x = old->finger_x;
      actor->finger_y = old->finger_y;
    }
  }
}

/* Returns a number that changes whenever the children do. */
static guint64
gather_actors (GlassDirector *director, GlassPuppet *const *puppets, gboolean follows)
{
  guint64 revisions = 0;

  g_ptr_array_set_size (director->cast.actors, 0);
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++) {
    GlassActor **actor = &director->children[i];

    if (!puppets[i]) {
      /* The script's contacts may point to it, so it is emptied and not freed. */
      for (int layer = 0; *actor && layer < GLASS_N_TOUCH_LAYERS; layer++)
        g_array_set_size ((*actor)->gestures[layer], 0);
      continue;
    }
    if (!*actor)
      *actor = glass_actor_new ();
    (*actor)->name = puppets[i]->name;
    (*actor)->puppet = puppets[i];
    (*actor)->index = i;
    if (!follows)
      g_array_set_size ((*actor)->trail, 0);
    glass_trail_extend ((*actor)->trail, director->now.time_s[GLASS_TOUCHES_LIVE],
                        &puppets[i]->settings);
    g_ptr_array_add (director->cast.actors, *actor);
    revisions = 31 * revisions + 1 + puppets[i]->revision + puppets[i]->bound;
  }
  g_ptr_array_extend (director->cast.actors, director->scene_actors, NULL, NULL);
  return revisions;
}

static gboolean
moves_alike (const GlassCanvas *a, const GlassCanvas *b)
{
  return a->width == b->width && a->height == b->height && a->pixel_aspect == b->pixel_aspect &&
         a->scale == b->scale && a->reduce_motion == b->reduce_motion;
}

/* The whole script is played when the scene starts. A child that changes in mid-stream leaves the
 * past as it was seen, and costs only the future; the next seek plays it all afresh. */
static void
update_script (GlassDirector *director, gboolean is_new, gboolean children_changed,
               GlassFrameTime time, double last_s)
{
  gboolean goes_on = time.follows && time.stream_s >= last_s;

  if (!director->cast.scene)
    return;
  director->is_patched |= children_changed && director->cast.scene->touches->len > 0;
  if (is_new || (director->is_patched && !goes_on)) {
    glass_script_rewind (&director->script, &director->cast, BEFORE_ALL_S);
    glass_script_advance (&director->script, &director->cast, INFINITY);
    director->is_patched = FALSE;
  } else if (director->is_patched) {
    if (children_changed)
      glass_script_rewind (&director->script, &director->cast, last_s);
    glass_script_advance (&director->script, &director->cast, time.stream_s);
  }
}

/* Keeps what gel still needs of a glass's live gestures, and lets go for good of a travel that the
 * settings have moved. */
static void
tidy_live (GlassDirector *director, GlassActor *actor)
{
  double live_s = director->now.time_s[GLASS_TOUCHES_LIVE];
  GArray *gestures = actor->gestures[GLASS_TOUCHES_LIVE];
  guint old =
      glass_count_until (gestures, offsetof (GlassGesture, time_s), live_s - GLASS_GEL_MEMORY_S);

  if (old > 1)
    g_array_remove_range (gestures, 0, old - 1);

  GlassGesture *last = glass_actor_last_gesture (actor, GLASS_TOUCHES_LIVE);
  GlassPose plain;

  if (!last || last->grip != GLASS_GRIP_LEFT)
    return;
  glass_cast_pose (&director->cast, actor, director->now, GLASS_TOUCHES_LIVE, &plain);
  if (!glass_gesture_rules (last, live_s, &plain, &director->cast.canvas))
    last->grip = GLASS_GRIP_NONE;
}

GArray *
glass_director_pose (GlassDirector *director, GlassPuppet *const *puppets, const GlassScene *scene,
                     GlassCanvas *canvas, GlassFrameTime time, GPtrArray *messages, GError **error)
{
  GlassCast *cast = &director->cast;
  double last_s = director->now.time_s[GLASS_TOUCHES_SCRIPTED];

  if (scene != cast->scene)
    change_scene (director, scene);
  if (canvas->scale == 0 && cast->scene)
    canvas->scale = glass_scene_scale (cast->scene, canvas);
  if (canvas->scale == 0)
    canvas->scale = glass_canvas_usual_scale (canvas);

  gboolean is_new = !director->is_posed || !cast->timeline || !moves_alike (canvas, &cast->canvas);

  cast->canvas = *canvas;
  if (is_new && cast->scene) {
    g_clear_pointer (&cast->timeline, glass_timeline_free);
    cast->timeline = glass_timeline_new (cast->scene, canvas);
  }
  director->now.time_s[GLASS_TOUCHES_SCRIPTED] = time.stream_s;
  director->now.time_s[GLASS_TOUCHES_LIVE] += time.elapsed_s;

  guint64 revisions = gather_actors (director, puppets, time.follows);

  director->is_posed = glass_cast_link (cast, error);
  if (!director->is_posed)
    return NULL;
  update_script (director, is_new, revisions != director->revisions, time, last_s);
  director->revisions = revisions;
  glass_script_describe (&director->script,
                         time.follows ? last_s : nextafter (time.stream_s, BEFORE_ALL_S),
                         time.stream_s, messages);

  for (guint i = 0; i < cast->actors->len; i++)
    tidy_live (director, glass_cast_actor (cast, i));
  g_array_set_size (director->poses, cast->actors->len);
  glass_cast_pose_all (cast, director->now, (GlassPose *) director->poses->data);
  return director->poses;
}

static gboolean
take_touch (GlassDirector *director, GlassTouch touch, GPtrArray *messages, GlassContact *contact)
{
  const GlassActor *held = glass_cast_find_held (&director->cast, GLASS_TOUCHES_LIVE, touch.finger);

  if (isnan (touch.x + touch.y)) {
    if (!held)
      return FALSE;
    touch.x = held->finger_x;
    touch.y = held->finger_y;
  }
  touch.time_s = director->now.time_s[GLASS_TOUCHES_LIVE];
  if (!glass_cast_touch (&director->cast, director->now, &touch, contact))
    return FALSE;
  contact->actor->finger_x = touch.x;
  contact->actor->finger_y = touch.y;
  glass_contact_describe (contact, GLASS_TOUCHES_LIVE, director->now.time_s[GLASS_TOUCHES_SCRIPTED],
                          messages);
  return TRUE;
}

static void
cancel (GlassDirector *director, guint finger, GPtrArray *messages)
{
  GlassContact contact;

  take_touch (director, (GlassTouch){0, GLASS_PHASE_CANCEL, finger, NAN, NAN}, messages, &contact);
}

gboolean
glass_director_touch (GlassDirector *director, GlassTouch touch, GPtrArray *messages,
                      GlassSelection *selection)
{
  GlassContact contact;

  selection->child = -1;
  if (!director->is_posed)
    return FALSE;
  /* A window may lose a release. */
  if (touch.phase == GLASS_PHASE_DOWN)
    cancel (director, touch.finger, messages);
  if (!take_touch (director, touch, messages, &contact))
    return FALSE;

  const GlassPuppet *puppet = contact.actor->puppet;

  if (contact.outcome.changed && contact.role == GLASS_ROLE_TAB_BAR && puppet &&
      !puppet->bindings[GLASS_PROPERTY_SELECTED]) {
    *selection = (GlassSelection){contact.actor->index, contact.outcome.choice};
    glass_actor_last_gesture (contact.actor, GLASS_TOUCHES_LIVE)->setting = selection->selected;
  }
  return TRUE;
}

void
glass_director_cancel_touches (GlassDirector *director, GPtrArray *messages)
{
  for (guint i = 0; director->is_posed && i < director->cast.actors->len; i++) {
    const GlassGesture *last =
        glass_actor_last_gesture (glass_cast_actor (&director->cast, i), GLASS_TOUCHES_LIVE);

    if (last && last->grip == GLASS_GRIP_HELD)
      cancel (director, last->finger, messages);
  }
}
