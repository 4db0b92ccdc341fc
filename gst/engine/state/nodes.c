/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/nodes.h"

#include "motion/hit.h"
#include "state/morph.h"
#include "state/trail.h"

/* These change only how a glass looks, so setting them does not disturb the scene's touches. */
#define LOOKS                                                                                      \
  (GLASS_BIT (TINT) | GLASS_BIT (DARK) | GLASS_BIT (TINT_COLOR) | GLASS_BIT (DIM) |                \
   GLASS_BIT (LABEL_COLOR) | GLASS_BIT (ACCENT_COLOR) | GLASS_BIT (MASK) | GLASS_BIT (WALLPAPER))

/* Content moves only a glass that fits it. */
static GlassPropertySet
looks_of (const GlassNode *node)
{
  gboolean may_fit = glass_settings_fit_content (&node->base) || node->timeline.morphs;

  return may_fit ? LOOKS : LOOKS | GLASS_CONTENT_BITS;
}

static void
free_node (gpointer data)
{
  GlassNode *node = data;

  for (int clock = 0; clock < GLASS_N_CLOCKS; clock++)
    g_array_unref (node->gestures[clock]);
  g_array_unref (node->trail);
  glass_morph_forget (node);
  glass_timeline_clear (&node->timeline);
  glass_timeline_clear (&node->transitions);
  g_clear_pointer (&node->snapshot, glass_snapshot_release);
  g_ref_string_release (node->name);
  g_free (node);
}

void
glass_nodes_init (GlassNodeList *list)
{
  *list =
      (GlassNodeList){.nodes = g_ptr_array_new (),
                      .of_scene = g_ptr_array_new (),
                      .by_name = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_node)};
}

void
glass_nodes_clear (GlassNodeList *list)
{
  g_ptr_array_unref (list->nodes);
  g_ptr_array_unref (list->of_scene);
  g_hash_table_unref (list->by_name);
  g_clear_pointer (&list->scene, glass_scene_unref);
}

static GlassNode *
node_named (GlassNodeList *list, const char *name)
{
  GlassNode *node = g_hash_table_lookup (list->by_name, name);

  if (node)
    return node;
  node = g_new (GlassNode, 1);
  *node = (GlassNode){g_ref_string_new (name), .trail = glass_trail_new ()};
  for (int clock = 0; clock < GLASS_N_CLOCKS; clock++)
    node->gestures[clock] = g_array_new (FALSE, FALSE, sizeof (GlassGesture));
  g_hash_table_insert (list->by_name, node->name, node);
  return node;
}

static void
take_scene (GlassNodeList *list, GlassScene *scene, gboolean is_other,
            const GlassFrameParams *frame)
{
  GHashTableIter iter;
  GlassNode *known;

  list->fit = glass_fit_scene (scene, frame);
  list->starts_closed = FALSE;
  g_ptr_array_set_size (list->of_scene, 0);
  g_hash_table_iter_init (&iter, list->by_name);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &known)) {
    known->record = NULL;
    known->overridden = is_other ? 0 : known->overridden;
  }
  for (guint i = 0; scene && i < scene->glasses->len; i++) {
    GlassNode *node = node_named (list, glass_scene_glass (scene, i)->name);

    node->record = glass_scene_glass (scene, i);
    g_ptr_array_add (list->of_scene, node);
  }
  for (guint i = 0; scene && i < scene->touches->len && !list->starts_closed; i++) {
    GlassTouch touch =
        glass_fit_touch (&list->fit, &g_array_index (scene->touches, GlassSceneTouch, i));

    list->starts_closed = touch.phase == GLASS_PHASE_DOWN && glass_touch_is_at_top (&touch, frame);
  }
}

/* Returns the properties that have changed. */
static GlassPropertySet
merge_base (const GlassNodeList *list, GlassNode *node, const GlassSnapshot *snapshot)
{
  GlassSettings before = node->base, *base = &node->base;
  GlassPropertySet given = snapshot ? snapshot->given | snapshot->bound : 0;

  if (node->record)
    *base = node->record->settings;
  else
    glass_settings_init (base);
  if (snapshot)
    glass_settings_borrow (base, &snapshot->settings, snapshot->given);
  if (!glass_node_is_fitted (node))
    return glass_settings_compare (&before, base);

  const GlassDrag *drag = glass_control_of (base)->drag;

  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS)
    if (glass_properties[property].unit != GLASS_UNIT_NONE)
      G_STRUCT_MEMBER (double, base, glass_properties[property].offset) = glass_node_fit (
          list, node, property, GLASS_OWN_ANCHOR, glass_property_number (property, base));
  if (node->record && list->starts_closed && drag && drag->close &&
      !((given | node->record->given) & drag->properties))
    drag->close (base, &list->frame);
  return glass_settings_compare (&before, base);
}

/* Numbered children without a `glass` record stack by number, below the records in their order.
 * What commands have added is above those. */
static gint64
stacking_rank (const GlassNode *node)
{
  if (node->is_added)
    return G_MAXINT + (gint64) node->birth;
  return node->record && node->record->line ? GLASS_MAX_CHILDREN + (int) node->record->line
                                            : glass_child_number (node->name);
}

static int
by_stacking (gconstpointer a, gconstpointer b)
{
  gint64 gap = stacking_rank (*(GlassNode *const *) a) - stacking_rank (*(GlassNode *const *) b);

  return (gap > 0) - (gap < 0);
}

static gboolean
is_unused (gpointer name, gpointer data, gpointer unused)
{
  const GlassNode *node = data;

  return !node->record && !node->is_added &&
         (!node->snapshot || node->is_removed || glass_child_number (name) < 0);
}

/* A scene's glass keeps its node when a command removes it, since the scene still names it. */
static gboolean
is_listed (const GlassNode *node)
{
  return !node->is_removed && !is_unused (node->name, (gpointer) node, NULL);
}

static GlassNode *
find_listed (const GlassNodeList *list, const char *name)
{
  GlassNode *node = name ? g_hash_table_lookup (list->by_name, name) : NULL;

  return node && is_listed (node) ? node : NULL;
}

static void
restack (GlassNodeList *list)
{
  GHashTableIter iter;
  GlassNode *node;

  g_ptr_array_set_size (list->nodes, 0);
  g_hash_table_iter_init (&iter, list->by_name);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &node)) {
    /* A name that has lost its glass is checked as a new one is. */
    if (node->parent && !is_listed (node->parent)) {
      node->parent = NULL;
      node->has_new_inside = TRUE;
    }
    if (node->source && !is_listed (node->source)) {
      node->source = NULL;
      node->has_new_source = TRUE;
    }
    if (is_listed (node))
      g_ptr_array_add (list->nodes, node);
  }
  g_hash_table_foreach_remove (list->by_name, is_unused, NULL);
  g_ptr_array_sort (list->nodes, by_stacking);
  for (guint i = 0; i < list->nodes->len; i++)
    glass_nodes_at (list, i)->index = i;
}

/* Whether no glass is then inside itself, or too deep. */
static gboolean
try_parent (GlassNodeList *list, GlassNode *node, GlassNode *parent)
{
  GlassNode *before = node->parent;

  node->parent = parent;
  for (guint i = 0; i < list->nodes->len; i++) {
    int depth = 0;

    for (const GlassNode *around = glass_nodes_at (list, i)->parent; around;
         around = around->parent)
      if (++depth > GLASS_MAX_NESTING) {
        node->parent = before;
        return FALSE;
      }
  }
  return TRUE;
}

/* A source may not itself depend on a source, so that placing never goes round in a circle. */
static gboolean
can_be_source (const GlassNode *source)
{
  for (const GlassNode *around = source; around; around = around->parent)
    if (glass_has_text (around->base.source))
      return FALSE;
  return source != NULL;
}

static void
link_source (GlassNodeList *list, GlassNode *node, GError **error)
{
  const char *name = node->base.source;
  const GlassNode *source = find_listed (list, name);

  if (can_be_source (source) || !glass_has_text (name))
    node->source = source;
  else if (node->has_new_source && !*error)
    g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
                 "%s: source=%s must name another glass, which has no source itself", node->name,
                 name);
  if (!can_be_source (node->source))
    node->source = NULL;
  node->has_new_source = FALSE;
}

static void
link_nodes (GlassNodeList *list, GError **error)
{
  const GlassNode *host_below = NULL;

  /* Glasses leave their parents first, so that two can change places. */
  for (guint i = 0; i < list->nodes->len; i++) {
    GlassNode *node = glass_nodes_at (list, i);

    if (!glass_has_text (node->base.inside))
      node->parent = NULL;
  }
  for (guint i = 0; i < list->nodes->len; i++) {
    GlassNode *node = glass_nodes_at (list, i);
    GlassNode *parent = find_listed (list, node->base.inside);
    gboolean linked = parent ? parent == node->parent || try_parent (list, node, parent)
                             : !glass_has_text (node->base.inside);

    if (!linked && node->has_new_inside && !*error)
      g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
                   "%s: inside=%s must name another glass, which is not inside this one, nor "
                   "inside %d others",
                   node->name, node->base.inside, GLASS_MAX_NESTING);
    node->has_new_inside = FALSE;
  }
  for (guint i = 0; i < list->nodes->len; i++) {
    GlassNode *node = glass_nodes_at (list, i);

    link_source (list, node, error);
    node->host = glass_roles[node->base.role].needs_host ? host_below : NULL;
    for (const GlassNode *around = node->parent; around; around = around->parent)
      node->host = glass_roles[around->base.role].is_host ? around : node->host;
    host_below = glass_roles[node->base.role].is_host ? node : host_below;
  }
}

typedef struct {
  const GlassNodeList *list;
  GlassNode *node;
} Resolver;

static double
resolve_default (gpointer data, GlassProperty property, double time_s)
{
  Resolver *resolver = data;

  resolver->node->timeline_inputs = GLASS_STORED_BITS & ~looks_of (resolver->node);
  return glass_node_default (resolver->list, resolver->node, (GlassInstant){{time_s}}, property);
}

static void
build_stale_timelines (GlassNodeList *list)
{
  for (guint i = 0; list->scene && i < list->scene->keyframes->len; i++) {
    const GlassKeyframe *keyframe = &g_array_index (list->scene->keyframes, GlassKeyframe, i);
    GlassNode *node = list->of_scene->pdata[keyframe->glass];
    GlassSettings before;

    if (!node->is_stale)
      continue;
    glass_node_read (list, node, (GlassInstant){{keyframe->time_s}}, &before);
    glass_timeline_add (
        &node->timeline, keyframe, &before,
        glass_node_fit (list, node, keyframe->property, keyframe->anchor, keyframe->number),
        list->frame.reduce_motion, resolve_default, &(Resolver){list, node});
    node->timeline_inputs |= GLASS_BIT (FIT_CONTENT) | GLASS_BIT (ROLE);
    if (!keyframe->refs)
      node->timeline_inputs |=
          GLASS_PROPERTY_BIT (keyframe->property) | GLASS_BIT (ANCHOR) | GLASS_BIT (INSIDE);
  }
}

static gboolean
moves_alike (const GlassFrameParams *a, const GlassFrameParams *b)
{
  return a->width == b->width && a->height == b->height && a->pixel_aspect == b->pixel_aspect &&
         a->scale == b->scale && a->reduce_motion == b->reduce_motion;
}

/* A glass that a command has removed, or removed and added again, keeps nothing of its past.
 * Returns whether it has come or gone. */
static gboolean
follow_commands (GlassNode *node, const GlassSnapshot *snapshot)
{
  static const GlassSnapshot plain;
  const GlassSnapshot *now = snapshot ? snapshot : &plain;
  gboolean is_other = node->birth != now->birth;
  gboolean changes =
      is_other || node->is_added != now->is_added || node->is_removed != now->is_removed;

  node->birth = now->birth;
  node->is_added = now->is_added;
  node->is_removed = now->is_removed;
  if (is_other) {
    g_array_set_size (node->gestures[GLASS_CLOCK_LIVE], 0);
    g_array_set_size (node->trail, 0);
    glass_timeline_clear (&node->transitions);
    glass_morph_forget (node);
    node->overridden = 0;
  }
  return changes;
}

/* Returns the properties that have changed. */
static GlassPropertySet
update_node (GlassNodeList *list, GlassNode *node, gboolean is_new)
{
  GlassSnapshot *snapshot = g_steal_pointer (&node->next_snapshot);

  node->is_stale = FALSE;
  if (!is_new && snapshot == node->snapshot)
    return 0;

  gboolean has_come_or_gone = follow_commands (node, snapshot);
  GlassPropertySet changed = merge_base (list, node, snapshot);

  node->has_new_inside |= (changed & GLASS_BIT (INSIDE)) != 0;
  node->has_new_source |= (changed & GLASS_BIT (SOURCE)) != 0;
  if (!snapshot || !node->snapshot || has_come_or_gone)
    changed = GLASS_STORED_BITS;
  else if (memcmp (snapshot->bindings, node->snapshot->bindings, sizeof snapshot->bindings) != 0)
    changed |= snapshot->bound | node->snapshot->bound;
  g_clear_pointer (&node->snapshot, glass_snapshot_release);
  node->snapshot = snapshot ? g_atomic_rc_box_acquire (snapshot) : NULL;
  node->is_stale = is_new || changed & node->timeline_inputs;
  if (node->is_stale)
    glass_timeline_clear (&node->timeline);
  return changed;
}

GlassUpdate
glass_nodes_update (GlassNodeList *list, GlassScene *scene, GPtrArray *snapshots,
                    const GlassFrameParams *frame, GError **error)
{
  gboolean is_new = scene != list->scene || !moves_alike (frame, &list->frame), any_stale = FALSE;
  g_autoptr (GlassScene) before = list->scene;
  GlassPropertySet changed = 0;
  GHashTableIter iter;
  GlassNode *node;

  list->frame = *frame;
  list->scene = scene ? glass_scene_ref (scene) : NULL;
  if (is_new)
    take_scene (list, scene, scene != before, frame);
  for (guint i = 0; i < snapshots->len; i++) {
    GlassSnapshot *snapshot = snapshots->pdata[i];

    if (snapshot->is_added || glass_child_number (snapshot->name) >= 0 ||
        g_hash_table_contains (list->by_name, snapshot->name))
      node_named (list, snapshot->name)->next_snapshot = snapshot;
  }
  g_hash_table_iter_init (&iter, list->by_name);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &node)) {
    GlassPropertySet own = update_node (list, node, is_new);

    changed |= own & ~looks_of (node);
    any_stale |= node->is_stale;
  }
  if (is_new || changed & (GLASS_BIT (ROLE) | GLASS_BIT (INSIDE) | GLASS_BIT (SOURCE))) {
    restack (list);
    link_nodes (list, error);
  }
  if (any_stale)
    build_stale_timelines (list);
  return is_new ? GLASS_UPDATE_ALL : changed ? GLASS_UPDATE_MOVED : GLASS_UPDATE_NONE;
}
