/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/children.h"

struct GlassChildren {
  GstElement *filter;
  GlassEngine *engine;

  GMutex lock; /* Never held across a signal. */
  GHashTable *by_name;
};

GlassChildren *
glass_children_new (GstElement *filter, GlassEngine *engine)
{
  GlassChildren *children = g_new (GlassChildren, 1);

  *children =
      (GlassChildren){filter, engine,
                      .by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify) gst_object_unparent)};
  g_mutex_init (&children->lock);
  return children;
}

void
glass_children_free (GlassChildren *children)
{
  g_hash_table_unref (children->by_name);
  g_mutex_clear (&children->lock);
  g_free (children);
}

/* Returns a reference, or NULL. */
static GstGlassChild *
find (GlassChildren *children, const char *name, gboolean makes)
{
  g_mutex_lock (&children->lock);
  GstGlassChild *child = g_hash_table_lookup (children->by_name, name);
  gboolean is_new = !child && makes;

  if (is_new) {
    child = gst_glass_child_new (name, children->filter, children->engine);
    g_hash_table_insert (children->by_name, g_strdup (name), child);
  }
  if (child)
    gst_object_ref (child);
  g_mutex_unlock (&children->lock);
  if (is_new)
    gst_child_proxy_child_added (GST_CHILD_PROXY (children->filter), G_OBJECT (child), name);
  return child;
}

GstGlassChild *
glass_children_get (GlassChildren *children, const char *name)
{
  name = glass_name_canonical (name);
  return glass_engine_mention (children->engine, name, FALSE) ? find (children, name, TRUE) : NULL;
}

/* Whether the application may yet set something through it. One reference is the parent's, and one
 * the caller's. */
static gboolean
is_in_use (GstGlassChild *child)
{
  return GST_OBJECT_REFCOUNT_VALUE (child) > 2 ||
         gst_object_has_active_control_bindings (GST_OBJECT (child));
}

void
glass_children_hear (GlassChildren *children, const GlassNotice *notice)
{
  g_autoptr (GstGlassChild) child =
      find (children, notice->name, notice->kind == GLASS_NOTICE_ADDED);

  if (!child || notice->kind == GLASS_NOTICE_ADDED)
    return;
  if (notice->kind == GLASS_NOTICE_CHANGED) {
    gst_glass_child_notify (child, notice->property);
    return;
  }
  if (notice->kind == GLASS_NOTICE_DROPPED && is_in_use (child) &&
      glass_engine_mention (children->engine, notice->name, TRUE))
    return;
  g_mutex_lock (&children->lock);
  gboolean was_there = g_hash_table_remove (children->by_name, notice->name);
  g_mutex_unlock (&children->lock);

  if (was_there)
    gst_child_proxy_child_removed (GST_CHILD_PROXY (children->filter), G_OBJECT (child),
                                   notice->name);
}

static void
add_reference (gpointer name, gpointer child, gpointer array)
{
  g_ptr_array_add (array, gst_object_ref (child));
}

void
glass_children_sync (GlassChildren *children, GstClockTime stream_time)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (gst_object_unref);

  g_mutex_lock (&children->lock);
  g_hash_table_foreach (children->by_name, add_reference, all);
  g_mutex_unlock (&children->lock);
  for (guint i = 0; i < all->len; i++)
    gst_glass_child_sync (all->pdata[i], stream_time);
}
