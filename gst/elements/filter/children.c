/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/entries.h"

GlassChildren *
glass_children_new (GstElement *filter)
{
  GlassChildren *children = g_new0 (GlassChildren, 1);

  children->filter = filter;
  children->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  children->captured = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_mutex_init (&children->lock);
  return children;
}

void
glass_children_free (GlassChildren *children)
{
  for (guint i = 0; i < children->entries->len; i++)
    gst_object_unparent (GST_OBJECT (ENTRY (children->entries, i)->child));
  g_array_unref (children->entries);
  g_array_unref (children->captured);
  g_clear_pointer (&children->scene, glass_scene_unref);
  g_mutex_clear (&children->lock);
  g_free (children);
}

Entry *
glass_entries_find (GlassChildren *children, const char *name)
{
  for (guint i = 0; i < children->entries->len; i++)
    if (g_str_equal (GST_OBJECT_NAME (ENTRY (children->entries, i)->child), name))
      return ENTRY (children->entries, i);
  return NULL;
}

GstGlassChild *
glass_children_find (GlassChildren *children, const char *name)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&children->lock);
  Entry *entry = glass_entries_find (children, name);

  return entry ? gst_object_ref (entry->child) : NULL;
}

static int
by_rank (gconstpointer a, gconstpointer b)
{
  return ((const Entry *) a)->rank - ((const Entry *) b)->rank;
}

void
glass_entries_sort (GlassChildren *children)
{
  g_array_sort (children->entries, by_rank);
}

void
glass_entries_add (GlassChildren *children, GstGlassChild *child, int rank)
{
  gst_object_set_parent (GST_OBJECT (child), GST_OBJECT (children->filter));
  gst_glass_child_set_flowing (child, children->is_flowing);
  gst_glass_child_prepare (child, &children->frame);
  g_array_append_vals (children->entries, &(Entry){child, rank}, 1);
  if (rank < G_MAXINT)
    glass_entries_sort (children);
}

GstGlassChild *
glass_children_get (GlassChildren *children, const char *name)
{
  int number = glass_child_number (name);
  g_autofree char *numbered = number >= 0 ? g_strdup_printf ("glass%d", number) : NULL;
  GstGlassChild *child = glass_children_find (children, numbered ? numbered : name);

  if (child)
    return child;
  name = numbered ? numbered : name;
  child = gst_object_ref_sink (g_object_new (GST_TYPE_GLASS_CHILD, "name", name, NULL));

  g_mutex_lock (&children->lock);
  gboolean is_new =
      !glass_entries_find (children, name) && (numbered || children->entries->len < MAX_NAMES);

  if (is_new)
    glass_entries_add (children, child, numbered ? number : G_MAXINT);
  g_mutex_unlock (&children->lock);

  if (is_new)
    gst_child_proxy_child_added (GST_CHILD_PROXY (children->filter), G_OBJECT (child), name);
  gst_object_unref (child);
  return glass_children_find (children, name);
}

GstGlassChild *
glass_children_nth (GlassChildren *children, guint index)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&children->lock);

  if (index >= children->entries->len || ENTRY (children->entries, index)->rank == G_MAXINT)
    return NULL;
  return gst_object_ref (ENTRY (children->entries, index)->child);
}

guint
glass_children_count (GlassChildren *children)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&children->lock);
  guint count = 0;

  while (count < children->entries->len && ENTRY (children->entries, count)->rank < G_MAXINT)
    count++;
  return count;
}

void
glass_children_set_scene (GlassChildren *children, const GlassScene *scene)
{
  g_autoptr (GPtrArray) dropped =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gst_object_unparent);

  for (guint i = 0; scene && i < scene->glasses->len; i++) {
    G_GNUC_UNUSED g_autoptr (GstGlassChild) child =
        glass_children_get (children, glass_scene_glass (scene, i)->name);
  }

  g_mutex_lock (&children->lock);
  G_GNUC_UNUSED g_autoptr (GlassScene) before = children->scene;

  children->scene = scene ? glass_scene_ref ((GlassScene *) scene) : NULL;
  for (guint i = children->entries->len; i-- > 0;) {
    Entry *entry = ENTRY (children->entries, i);
    const GlassSceneGlass *glass =
        scene ? glass_scene_find (scene, GST_OBJECT_NAME (entry->child)) : NULL;
    gboolean was_in_scene = entry->rank < G_MAXINT;

    gst_glass_child_set_record (entry->child, glass ? &glass->settings : NULL);
    /* The scene is read again at each start, which brings back nothing that was removed. */
    if (glass && children->is_flowing)
      gst_glass_child_restore (entry->child, 0);
    if (entry->rank < GLASS_MAX_CHILDREN || (entry->rank == ADDED_RANK && !glass))
      continue;
    entry->rank = glass ? GLASS_MAX_CHILDREN + (int) glass->line : G_MAXINT;
    entry->has_warned |= was_in_scene; /* What was set on it waits for a scene that has it again. */
    if (!glass && was_in_scene && GST_OBJECT_REFCOUNT_VALUE (entry->child) == 1 &&
        !gst_glass_child_is_set (entry->child) &&
        !gst_object_has_active_control_bindings (GST_OBJECT (entry->child))) {
      g_ptr_array_add (dropped, entry->child);
      g_array_remove_index (children->entries, i);
    }
  }
  glass_entries_sort (children);
  g_mutex_unlock (&children->lock);

  for (guint i = 0; i < dropped->len; i++)
    gst_child_proxy_child_removed (GST_CHILD_PROXY (children->filter), dropped->pdata[i],
                                   GST_OBJECT_NAME (dropped->pdata[i]));
}

/* For work that is too slow to do under the lock. */
static GPtrArray *
ref_all (GlassChildren *children)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&children->lock);
  GPtrArray *all = g_ptr_array_new_with_free_func (gst_object_unref);

  for (guint i = 0; i < children->entries->len; i++)
    g_ptr_array_add (all, gst_object_ref (ENTRY (children->entries, i)->child));
  return all;
}

void
glass_children_load_images (GlassChildren *children)
{
  g_autoptr (GPtrArray) all = ref_all (children);

  for (guint i = 0; i < all->len; i++)
    gst_glass_child_load_images (all->pdata[i], NULL);
}

void
glass_children_prepare (GlassChildren *children, const GlassFrameParams *frame)
{
  g_mutex_lock (&children->lock);
  children->frame = *frame;
  g_mutex_unlock (&children->lock);

  g_autoptr (GPtrArray) all = ref_all (children);

  for (guint i = 0; i < all->len; i++)
    gst_glass_child_prepare (all->pdata[i], frame);
}

/* Returns whether frames were flowing before. */
static gboolean
set_flowing_locked (GlassChildren *children, gboolean is_flowing)
{
  if (children->is_flowing == is_flowing)
    return is_flowing;
  for (guint i = 0; i < children->entries->len; i++)
    gst_glass_child_set_flowing (ENTRY (children->entries, i)->child, is_flowing);
  children->is_flowing = is_flowing;
  return !is_flowing;
}

gboolean
glass_children_capture (GlassChildren *children, GstClockTime stream_time, GPtrArray *snapshots,
                        GError **error)
{
  g_mutex_lock (&children->lock);
  gboolean was_flowing = set_flowing_locked (children, TRUE), good = TRUE;

  g_array_append_vals (g_array_set_size (children->captured, 0), children->entries->data,
                       children->entries->len);
  for (guint i = 0; i < children->entries->len; i++) {
    Entry *entry = ENTRY (children->entries, i);

    gst_object_ref (entry->child);
    /* gst-launch says nothing of a mistyped name, and asks before there is a bus. */
    ENTRY (children->captured, i)->has_warned |=
        entry->rank < G_MAXINT || !gst_glass_child_is_set (entry->child);
    entry->has_warned |= !ENTRY (children->captured, i)->has_warned;
  }
  g_mutex_unlock (&children->lock);

  for (guint i = 0; i < children->captured->len; i++) {
    const Entry *entry = ENTRY (children->captured, i);
    g_autoptr (GstGlassChild) child = entry->child;

    gst_glass_child_sync (child, entry->rank == 0 ? GST_OBJECT (children->filter) : NULL,
                          stream_time);

    good = good && (was_flowing || gst_glass_child_load_images (child, error));
    if (!was_flowing)
      gst_glass_child_warn_of_doubts (child);

    if (!entry->has_warned)
      GST_ELEMENT_WARNING (children->filter, LIBRARY, SETTINGS,
                           ("There is no child \"%s\", so its properties do nothing: the children "
                            "are glass0 to glass%d, and the scene's glasses",
                            GST_OBJECT_NAME (child), GLASS_MAX_CHILDREN - 1),
                           (NULL));
  }

  /* Under the lock, so that a frame has all of a batch of commands or none. */
  g_mutex_lock (&children->lock);
  for (guint i = 0; i < children->entries->len; i++) {
    GlassSnapshot *snapshot = gst_glass_child_capture (ENTRY (children->entries, i)->child);

    if (snapshot)
      g_ptr_array_add (snapshots, snapshot);
  }
  g_mutex_unlock (&children->lock);
  return good;
}

void
glass_children_stop (GlassChildren *children)
{
  g_mutex_lock (&children->lock);
  set_flowing_locked (children, FALSE);
  g_mutex_unlock (&children->lock);
}
