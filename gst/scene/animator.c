/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/animator.h"

#include "scene/script.h"

#define BEFORE_ALL_S (-1.0)

struct GlassAnimator {
  GlassNodeList list;
  GlassScript script;
  GArray *poses;

  GlassNode *children[GLASS_MAX_CHILDREN]; /* Made when first seen. */
  GPtrArray *scene_nodes;

  GlassInstant now;
  gboolean is_posed;
  guint64 revisions;   /* Changes with the children. */
  gboolean is_patched; /* The script has met children that have changed since. */
};

static GPtrArray *
new_nodes (const GlassScene *scene)
{
  GPtrArray *nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) glass_node_free);

  for (guint i = 0; scene && i < scene->glasses->len; i++) {
    GlassNode *node = glass_node_new ();

    node->name = glass_scene_glass (scene, i)->name;
    node->index = i;
    g_ptr_array_add (nodes, node);
  }
  return nodes;
}

GlassAnimator *
glass_animator_new (void)
{
  GlassAnimator *animator = g_new0 (GlassAnimator, 1);

  animator->list.nodes = g_ptr_array_new ();
  glass_script_init (&animator->script);
  animator->poses = g_array_new (FALSE, FALSE, sizeof (GlassPose));
  animator->scene_nodes = new_nodes (NULL);
  animator->now.n_layers = GLASS_N_TOUCH_LAYERS;
  return animator;
}

void
glass_animator_free (GlassAnimator *animator)
{
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++)
    g_clear_pointer (&animator->children[i], glass_node_free);
  g_ptr_array_unref (animator->scene_nodes);
  g_ptr_array_unref (animator->list.nodes);
  g_clear_pointer (&animator->list.timeline, glass_timeline_free);
  glass_script_clear (&animator->script);
  g_array_unref (animator->poses);
  g_free (animator);
}

/* A live finger keeps its hold on a glass that the new scene has too. */
static void
change_scene (GlassAnimator *animator, const GlassScene *scene)
{
  g_autoptr (GPtrArray) old_nodes = animator->scene_nodes;

  glass_script_rewind (&animator->script, &animator->list, BEFORE_ALL_S);
  g_clear_pointer (&animator->list.timeline, glass_timeline_free);
  animator->list.scene = scene;
  animator->scene_nodes = new_nodes (scene);
  for (guint i = 0; i < old_nodes->len; i++) {
    const GlassNode *old = old_nodes->pdata[i];
    const GArray *live = old->gestures[GLASS_TOUCHES_LIVE];

    for (guint j = 0; live->len > 0 && j < animator->scene_nodes->len; j++) {
      GlassNode *node = animator->scene_nodes->pdata[j];

      if (!g_str_equal (node->name, old->name))
        continue;
      g_array_append_vals (node->gestures[GLASS_TOUCHES_LIVE], live->data, live->len);
      node->finger_x = old->finger_x;
      node->finger_y = old->finger_y;
    }
  }
}

/* Returns a number that changes whenever the children do. */
static guint64
gather_nodes (GlassAnimator *animator, GlassSnapshot *const *snapshots, gboolean follows)
{
  guint64 revisions = 0;

  g_ptr_array_set_size (animator->list.nodes, 0);
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++) {
    GlassNode **node = &animator->children[i];

    if (!snapshots[i]) {
      /* The script's contacts may point to it, so it is emptied and not freed. */
      for (int layer = 0; *node && layer < GLASS_N_TOUCH_LAYERS; layer++)
        g_array_set_size ((*node)->gestures[layer], 0);
      continue;
    }
    if (!*node)
      *node = glass_node_new ();
    (*node)->name = snapshots[i]->name;
    (*node)->snapshot = snapshots[i];
    (*node)->index = i;
    if (!follows)
      g_array_set_size ((*node)->trail, 0);
    glass_trail_extend ((*node)->trail, animator->now.time_s[GLASS_TOUCHES_LIVE],
                        &snapshots[i]->settings);
    g_ptr_array_add (animator->list.nodes, *node);
    revisions = 31 * revisions + 1 + snapshots[i]->revision + snapshots[i]->bound;
  }
  g_ptr_array_extend (animator->list.nodes, animator->scene_nodes, NULL, NULL);
  return revisions;
}

static gboolean
moves_alike (const GlassFrameParams *a, const GlassFrameParams *b)
{
  return a->width == b->width && a->height == b->height && a->pixel_aspect == b->pixel_aspect &&
         a->scale == b->scale && a->reduce_motion == b->reduce_motion;
}

/* The whole script is played when the scene starts. A child that changes in mid-stream leaves the
 * past as it was seen, and costs only the future; the next seek plays it all afresh. */
static void
update_script (GlassAnimator *animator, gboolean is_new, gboolean children_changed,
               GlassFrameTime time, double last_s)
{
  gboolean goes_on = time.follows && time.stream_s >= last_s;

  if (!animator->list.scene)
    return;
  animator->is_patched |= children_changed && animator->list.scene->touches->len > 0;
  if (is_new || (animator->is_patched && !goes_on)) {
    glass_script_rewind (&animator->script, &animator->list, BEFORE_ALL_S);
    glass_script_advance (&animator->script, &animator->list, INFINITY);
    animator->is_patched = FALSE;
  } else if (animator->is_patched) {
    if (children_changed)
      glass_script_rewind (&animator->script, &animator->list, last_s);
    glass_script_advance (&animator->script, &animator->list, time.stream_s);
  }
}

/* Keeps what gel still needs of a glass's live gestures, and lets go for good of a travel that the
 * settings have moved. */
static void
tidy_live (GlassAnimator *animator, GlassNode *node)
{
  double live_s = animator->now.time_s[GLASS_TOUCHES_LIVE];
  GArray *gestures = node->gestures[GLASS_TOUCHES_LIVE];
  guint old =
      glass_count_until (gestures, offsetof (GlassGesture, time_s), live_s - GLASS_GEL_MEMORY_S);

  if (old > 1)
    g_array_remove_range (gestures, 0, old - 1);

  GlassGesture *last = glass_node_last_gesture (node, GLASS_TOUCHES_LIVE);
  GlassPose plain;

  if (!last || last->grip != GLASS_GRIP_LEFT)
    return;
  glass_nodes_pose (&animator->list, node, animator->now, GLASS_TOUCHES_LIVE, &plain);
  if (!glass_gesture_rules (last, live_s, &plain, &animator->list.frame))
    last->grip = GLASS_GRIP_NONE;
}

GArray *
glass_animator_pose (GlassAnimator *animator, GlassSnapshot *const *snapshots,
                     const GlassScene *scene, GlassFrameParams *frame, GlassFrameTime time,
                     GPtrArray *messages, GError **error)
{
  GlassNodeList *list = &animator->list;
  double last_s = animator->now.time_s[GLASS_TOUCHES_SCRIPTED];

  if (scene != list->scene)
    change_scene (animator, scene);
  if (frame->scale == 0 && list->scene)
    frame->scale = glass_scene_scale (list->scene, frame);
  if (frame->scale == 0)
    frame->scale = glass_frame_default_scale (frame);

  gboolean is_new = !animator->is_posed || !list->timeline || !moves_alike (frame, &list->frame);

  list->frame = *frame;
  if (is_new && list->scene) {
    g_clear_pointer (&list->timeline, glass_timeline_free);
    list->timeline = glass_timeline_new (list->scene, frame);
  }
  animator->now.time_s[GLASS_TOUCHES_SCRIPTED] = time.stream_s;
  animator->now.time_s[GLASS_TOUCHES_LIVE] += time.elapsed_s;

  guint64 revisions = gather_nodes (animator, snapshots, time.follows);

  animator->is_posed = glass_nodes_link (list, error);
  if (!animator->is_posed)
    return NULL;
  update_script (animator, is_new, revisions != animator->revisions, time, last_s);
  animator->revisions = revisions;
  glass_script_describe (&animator->script,
                         time.follows ? last_s : nextafter (time.stream_s, BEFORE_ALL_S),
                         time.stream_s, messages);

  for (guint i = 0; i < list->nodes->len; i++)
    tidy_live (animator, glass_nodes_node (list, i));
  g_array_set_size (animator->poses, list->nodes->len);
  glass_nodes_pose_all (list, animator->now, (GlassPose *) animator->poses->data);
  return animator->poses;
}

static gboolean
take_touch (GlassAnimator *animator, GlassTouch touch, GPtrArray *messages, GlassContact *contact)
{
  const GlassNode *held = glass_nodes_find_held (&animator->list, GLASS_TOUCHES_LIVE, touch.finger);

  if (isnan (touch.x + touch.y)) {
    if (!held)
      return FALSE;
    touch.x = held->finger_x;
    touch.y = held->finger_y;
  }
  touch.time_s = animator->now.time_s[GLASS_TOUCHES_LIVE];
  if (!glass_nodes_touch (&animator->list, animator->now, &touch, contact))
    return FALSE;
  contact->node->finger_x = touch.x;
  contact->node->finger_y = touch.y;
  glass_contact_describe (contact, GLASS_TOUCHES_LIVE, animator->now.time_s[GLASS_TOUCHES_SCRIPTED],
                          messages);
  return TRUE;
}

static void
cancel (GlassAnimator *animator, guint finger, GPtrArray *messages)
{
  GlassContact contact;

  take_touch (animator, (GlassTouch){0, GLASS_PHASE_CANCEL, finger, NAN, NAN}, messages, &contact);
}

gboolean
glass_animator_touch (GlassAnimator *animator, GlassTouch touch, GPtrArray *messages,
                      GlassSelection *selection)
{
  GlassContact contact;

  selection->child = -1;
  if (!animator->is_posed)
    return FALSE;
  /* A window may lose a release. */
  if (touch.phase == GLASS_PHASE_DOWN)
    cancel (animator, touch.finger, messages);
  if (!take_touch (animator, touch, messages, &contact))
    return FALSE;

  const GlassSnapshot *snapshot = contact.node->snapshot;

  if (contact.outcome.changed && contact.role == GLASS_ROLE_TAB_BAR && snapshot &&
      !snapshot->bindings[GLASS_PROPERTY_SELECTED]) {
    *selection = (GlassSelection){contact.node->index, contact.outcome.choice};
    glass_node_last_gesture (contact.node, GLASS_TOUCHES_LIVE)->setting = selection->selected;
  }
  return TRUE;
}

void
glass_animator_cancel_touches (GlassAnimator *animator, GPtrArray *messages)
{
  for (guint i = 0; animator->is_posed && i < animator->list.nodes->len; i++) {
    const GlassGesture *last =
        glass_node_last_gesture (glass_nodes_node (&animator->list, i), GLASS_TOUCHES_LIVE);

    if (last && last->grip == GLASS_GRIP_HELD)
      cancel (animator, last->finger, messages);
  }
}
