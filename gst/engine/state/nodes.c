/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/nodes.h"

#include "model/place.h"
#include "motion/hit.h"
#include "state/links.h"
#include "state/morph.h"
#include "state/posing.h"

/* These change only how a glass looks, so setting them does not disturb the scene's touches. */
#define LOOKS                                                                                      \
  (GLASS_BIT (TINT) | GLASS_BIT (DARK) | GLASS_BIT (TINT_COLOR) | GLASS_BIT (DIM) |                \
   GLASS_BIT (LABEL_COLOR) | GLASS_BIT (ACCENT_COLOR) | GLASS_BIT (MASK) | GLASS_BIT (WALLPAPER))

/* The label and the icon also change only the look, unless the glass's size follows them. */
static GlassPropertySet
looks_of (const GlassNode *node)
{
  gboolean may_fit =
      glass_settings_fit_content (&node->base) || node->timelines[GLASS_CLOCK_SCENE].morphs;

  return may_fit ? LOOKS : LOOKS | GLASS_CONTENT_BITS;
}

/* Forgets the node's live tweens, touches and history. */
static void
forget_live_past (GlassNode *node)
{
  glass_morph_forget (node);
  glass_timeline_clear (&node->timelines[GLASS_CLOCK_LIVE]);
  g_array_set_size (node->gestures[GLASS_CLOCK_LIVE], 0);
  glass_timeline_clear (&node->past);
  g_clear_pointer (&node->tracker, g_free);
  node->taken = 0;
  node->live_origin_s[0] = node->live_origin_s[1] = NAN;
}

static void
free_node (gpointer data)
{
  GlassNode *node = data;

  forget_live_past (node);
  glass_timeline_clear (&node->timelines[GLASS_CLOCK_SCENE]);
  for (int clock = 0; clock < GLASS_N_CLOCKS; clock++)
    g_array_unref (node->gestures[clock]);
  g_clear_pointer (&node->entry, glass_entry_free);
  g_clear_pointer (&node->next, glass_entry_free);
  g_free (node);
}

void
glass_nodes_init (GlassNodeList *list)
{
  *list = (GlassNodeList){.nodes = g_ptr_array_new (),
                          .by_name =
                              g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_node)};
}

void
glass_nodes_clear (GlassNodeList *list)
{
  g_ptr_array_unref (list->nodes);
  g_hash_table_unref (list->by_name);
  g_clear_pointer (&list->scene, glass_scene_unref);
}

static GlassNode *
node_named (GlassNodeList *list, const char *name)
{
  GlassNode *node = g_hash_table_lookup (list->by_name, name);

  if (node)
    return node;
  node = g_new0 (GlassNode, 1);
  for (int clock = 0; clock < GLASS_N_CLOCKS; clock++)
    node->gestures[clock] = g_array_new (FALSE, FALSE, sizeof (GlassGesture));
  g_hash_table_insert (list->by_name, g_strdup (name), node);
  return node;
}

void
glass_nodes_collect (GlassNodeList *list, GlassStore *store, const GlassEntry *placeholder)
{
  list->next_scene = store->scene ? glass_scene_ref (store->scene) : NULL;
  if (list->version == store->version)
    return;
  list->version = store->version;
  list->stacked = g_ptr_array_new ();
  for (guint i = 0; i < store->entries->len; i++) {
    GlassEntry *entry = store->entries->pdata[i];
    gboolean is_drawn = glass_entry_exists (entry) || entry == placeholder;
    GlassNode *node = is_drawn || entry->record ? node_named (list, entry->name) : NULL;

    if (is_drawn)
      g_ptr_array_add (list->stacked, node);
    if (node && (!node->entry || node->entry->version != entry->version))
      node->next = glass_entry_copy (entry);
    entry->moved = 0;
    entry->is_restoring &= !entry->given;
  }
}

static gboolean
is_pulled_from_top (const GlassNodeList *list)
{
  for (guint i = 0; list->scene && i < list->scene->touches->len; i++) {
    GlassTouch touch = glass_nodes_touch (list, i);

    if (touch.phase == GLASS_PHASE_DOWN && glass_touch_is_at_top (&touch, &list->frame))
      return TRUE;
  }
  return FALSE;
}

/* Returns whether the stacking order has changed. */
static gboolean
restack (GlassNodeList *list)
{
  g_autoptr (GPtrArray) stacked = g_steal_pointer (&list->stacked);
  gboolean is_changed = stacked && stacked->len != list->nodes->len;

  for (guint i = 0; stacked && i < stacked->len && !is_changed; i++)
    is_changed = stacked->pdata[i] != list->nodes->pdata[i];
  if (!is_changed)
    return FALSE;
  for (guint i = 0; i < list->nodes->len; i++)
    glass_nodes_at (list, i)->is_listed = FALSE;
  g_ptr_array_unref (list->nodes);
  list->nodes = g_steal_pointer (&stacked);
  for (guint i = 0; i < list->nodes->len; i++) {
    glass_nodes_at (list, i)->is_listed = TRUE;
    glass_nodes_at (list, i)->index = i;
  }
  return TRUE;
}

static gboolean
is_unused (gpointer name, gpointer node, gpointer scene)
{
  return !((GlassNode *) node)->is_listed && !glass_scene_find (scene, name);
}

/* Adds one of the scene's edits to its glass's timeline. The properties that its tween depends on
 * go into `timeline_inputs`. */
static void
add_scene_edit (const GlassNodeList *list, GlassNode *node, const GlassEdit *edit)
{
  GlassTimeline *timeline = &node->timelines[GLASS_CLOCK_SCENE];
  GlassProperty property = edit->property;
  GlassInstant start = {{edit->time_s}};
  gboolean calm = list->frame.reduce_motion;
  GlassSettings before;

  glass_node_read (list, node, start, &before);

  double after = glass_node_map (list, node, property, edit->anchor, edit->number), goal = after;
  const GlassSegment *last = glass_timeline_find (timeline, property, INFINITY);
  GlassMotionState from = {glass_property_number (property, &before),
                           last ? glass_tween_at (&last->tween, edit->time_s).velocity : 0};
  GlassEasing easing = glass_edit_easing (edit, after < from.value);

  if (glass_settings_fit_content (&before) && GLASS_PROPERTY_BIT (property) & GLASS_MORPH_BITS)
    glass_timeline_add_morph (timeline, glass_morph_tween (edit, calm), NULL);
  if (glass_stands_for_default (property, from.value) ||
      glass_stands_for_default (property, after)) {
    node->timeline_inputs = GLASS_STORED_BITS & ~looks_of (node);
    from.value = glass_node_resolve (list, node, start, property, from.value);

    GlassInstant end = {{glass_tween_begin (edit->time_s, from, 0, easing, calm).end_s}};

    goal = glass_node_resolve (list, node, end, property, after);
  }
  glass_timeline_add (timeline,
                      &(GlassEdit){.time_s = edit->time_s,
                                   .easing = easing,
                                   .property = property,
                                   .number = after,
                                   .ref = edit->ref},
                      from, goal, calm);
  node->timeline_inputs |= GLASS_BIT (FIT_CONTENT) | GLASS_BIT (ROLE);
  if (!glass_property_is_ref (property))
    node->timeline_inputs |=
        GLASS_PROPERTY_BIT (property) | GLASS_BIT (ANCHOR) | GLASS_BIT (INSIDE);
}

static gboolean
moves_alike (const GlassFrameParams *a, const GlassFrameParams *b)
{
  return a->width == b->width && a->height == b->height && a->pixel_aspect == b->pixel_aspect &&
         a->scale == b->scale && a->reduce_motion == b->reduce_motion;
}

/* Returns the properties that have changed. */
static GlassPropertySet
update_node (GlassNodeList *list, GlassNode *node, gboolean is_new)
{
  GlassEntry *before = node->entry;
  GlassSettings base = node->base;

  node->is_stale = FALSE;
  if (!is_new && !node->next)
    return 0;
  node->entry = node->next ? g_steal_pointer (&node->next) : before;
  glass_node_set_base (list, node);

  GlassPropertySet changed = glass_settings_compare (&base, &node->base);

  node->unchecked |= changed & (GLASS_BIT (INSIDE) | GLASS_BIT (SOURCE));
  if (!before || before->birth != node->entry->birth) {
    forget_live_past (node);
    changed = GLASS_STORED_BITS;
  } else if (memcmp (&before->bindings, &node->entry->bindings, sizeof (GlassBindings)) != 0) {
    changed |= before->bindings.bound | node->entry->bindings.bound;
  }
  if (before && before != node->entry)
    glass_entry_free (before);
  node->is_stale = is_new || changed & node->timeline_inputs;
  if (node->is_stale)
    glass_timeline_clear (&node->timelines[GLASS_CLOCK_SCENE]);
  return changed;
}

GlassUpdate
glass_nodes_update (GlassNodeList *list, const GlassFrameParams *frame, GError **error)
{
  g_autoptr (GlassScene) before = list->scene;
  gboolean is_new = list->next_scene != before || !moves_alike (frame, &list->frame),
           any_stale = FALSE;
  GlassPropertySet changed = restack (list) ? GLASS_STORED_BITS : 0;
  GHashTableIter iter;
  GlassNode *node;
  char *name;

  list->frame = *frame;
  list->scene = g_steal_pointer (&list->next_scene);
  if (is_new) {
    list->mapping = glass_mapping_for (list->scene, frame);
    list->starts_closed = is_pulled_from_top (list);
  }
  g_hash_table_iter_init (&iter, list->by_name);
  while (g_hash_table_iter_next (&iter, (gpointer *) &name, (gpointer *) &node)) {
    if (is_unused (name, node, list->scene))
      continue;
    node->taken = list->scene == before ? node->taken : 0;

    GlassPropertySet own = update_node (list, node, is_new);

    changed |= own & ~looks_of (node);
    any_stale |= node->is_stale;
  }
  if (is_new || changed & (GLASS_BIT (ROLE) | GLASS_BIT (INSIDE) | GLASS_BIT (SOURCE))) {
    glass_nodes_link (list, error);
    g_hash_table_foreach_remove (list->by_name, is_unused, list->scene);
  }
  for (guint i = 0; any_stale && list->scene && i < list->scene->edits->len; i++) {
    const GlassEdit *edit = glass_edits_at (list->scene->edits, i);

    node = g_hash_table_lookup (list->by_name, edit->glass);
    if (node->is_stale)
      add_scene_edit (list, node, edit);
  }
  return is_new ? GLASS_UPDATE_ALL : changed ? GLASS_UPDATE_MOVED : GLASS_UPDATE_NONE;
}
