/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/children.h"

#define MAX_STRANGERS 32

struct GlassChildren {
  GstElement *filter;
  GstGlassChild *children[GLASS_MAX_CHILDREN]; /* Atomic: NULL until named, then for good. */

  GMutex lock;
  char *strangers[MAX_STRANGERS + 1];
  guint n_strangers, n_warned;
};

GlassChildren *
glass_children_new (GstElement *filter)
{
  GlassChildren *children = g_new0 (GlassChildren, 1);

  children->filter = filter;
  g_mutex_init (&children->lock);
  return children;
}

void
glass_children_free (GlassChildren *children)
{
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++)
    if (children->children[i])
      gst_object_unparent (GST_OBJECT (children->children[i]));
  for (guint i = 0; i < children->n_strangers; i++)
    g_free (children->strangers[i]);
  g_mutex_clear (&children->lock);
  g_free (children);
}

GstGlassChild *
glass_children_peek (GlassChildren *children, guint number)
{
  return g_atomic_pointer_get (&children->children[number]);
}

GstGlassChild *
glass_children_child (GlassChildren *children, guint number)
{
  if (!glass_children_peek (children, number)) {
    g_autofree char *name = g_strdup_printf ("glass%u", number);
    GstGlassChild *child = g_object_new (GST_TYPE_GLASS_CHILD, "name", name, NULL);

    gst_object_set_parent (GST_OBJECT (child), GST_OBJECT (children->filter));
    if (g_atomic_pointer_compare_and_exchange (&children->children[number], NULL, child))
      gst_child_proxy_child_added (GST_CHILD_PROXY (children->filter), G_OBJECT (child), name);
    else
      gst_object_unparent (GST_OBJECT (child));
  }
  return glass_children_peek (children, number);
}

GstGlassChild *
glass_children_find (GlassChildren *children, const char *name)
{
  int number = glass_child_number (name);

  if (number >= 0)
    return glass_children_child (children, number);

  g_mutex_lock (&children->lock);

  if (children->n_strangers < MAX_STRANGERS &&
      !g_strv_contains ((const char *const *) children->strangers, name))
    children->strangers[children->n_strangers++] = g_strdup (name);
  g_mutex_unlock (&children->lock);
  return NULL;
}

GstGlassChild *
glass_children_nth (GlassChildren *children, guint index)
{
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++) {
    GstGlassChild *child = glass_children_peek (children, i);

    if (child && index-- == 0)
      return child;
  }
  return NULL;
}

guint
glass_children_count (GlassChildren *children)
{
  guint count = 0;

  for (int i = 0; i < GLASS_MAX_CHILDREN; i++)
    count += glass_children_peek (children, i) != NULL;
  return count;
}

static const char *
next_stranger (GlassChildren *children)
{
  g_mutex_lock (&children->lock);

  const char *name =
      children->n_warned < children->n_strangers ? children->strangers[children->n_warned++] : NULL;

  g_mutex_unlock (&children->lock);
  return name;
}

void
glass_children_warn_of_strangers (GlassChildren *children)
{
  for (const char *name; (name = next_stranger (children));)
    GST_ELEMENT_WARNING (children->filter, LIBRARY, SETTINGS,
                         ("There is no child \"%s\", so its properties are not set: the children "
                          "are glass0 to glass%d",
                          name, GLASS_MAX_CHILDREN - 1),
                         (NULL));
}
