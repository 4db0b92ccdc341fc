#include "filter/roster.h"

#define MOST_STRANGERS 32

struct GlassRoster {
  GstElement *filter;
  GstGlassChild *children[GLASS_MAX_CHILDREN]; /* Atomic: NULL until named, then for good. */

  GMutex lock;
  char *strangers[MOST_STRANGERS + 1];
  guint n_strangers, n_warned;
};

GlassRoster *
glass_roster_new (GstElement *filter)
{
  GlassRoster *roster = g_new0 (GlassRoster, 1);

  roster->filter = filter;
  g_mutex_init (&roster->lock);
  return roster;
}

void
glass_roster_free (GlassRoster *roster)
{
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++)
    if (roster->children[i])
      gst_object_unparent (GST_OBJECT (roster->children[i]));
  for (guint i = 0; i < roster->n_strangers; i++)
    g_free (roster->strangers[i]);
  g_mutex_clear (&roster->lock);
  g_free (roster);
}

GstGlassChild *
glass_roster_peek (GlassRoster *roster, guint number)
{
  return g_atomic_pointer_get (&roster->children[number]);
}

GstGlassChild *
glass_roster_child (GlassRoster *roster, guint number)
{
  if (!glass_roster_peek (roster, number)) {
    g_autofree char *name = g_strdup_printf ("glass%u", number);
    GstGlassChild *child = g_object_new (GST_TYPE_GLASS_CHILD, "name", name, NULL);

    gst_object_set_parent (GST_OBJECT (child), GST_OBJECT (roster->filter));
    if (g_atomic_pointer_compare_and_exchange (&roster->children[number], NULL, child))
      gst_child_proxy_child_added (GST_CHILD_PROXY (roster->filter), G_OBJECT (child), name);
    else
      gst_object_unparent (GST_OBJECT (child));
  }
  return glass_roster_peek (roster, number);
}

GstGlassChild *
glass_roster_find (GlassRoster *roster, const char *name)
{
  int number = glass_child_number (name);

  if (number >= 0)
    return glass_roster_child (roster, number);

  g_mutex_lock (&roster->lock);

  if (roster->n_strangers < MOST_STRANGERS &&
      !g_strv_contains ((const char *const *) roster->strangers, name))
    roster->strangers[roster->n_strangers++] = g_strdup (name);
  g_mutex_unlock (&roster->lock);
  return NULL;
}

GstGlassChild *
glass_roster_nth (GlassRoster *roster, guint index)
{
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++) {
    GstGlassChild *child = glass_roster_peek (roster, i);

    if (child && index-- == 0)
      return child;
  }
  return NULL;
}

guint
glass_roster_count (GlassRoster *roster)
{
  guint count = 0;

  for (int i = 0; i < GLASS_MAX_CHILDREN; i++)
    count += glass_roster_peek (roster, i) != NULL;
  return count;
}

static const char *
next_stranger (GlassRoster *roster)
{
  g_mutex_lock (&roster->lock);

  const char *name =
      roster->n_warned < roster->n_strangers ? roster->strangers[roster->n_warned++] : NULL;

  g_mutex_unlock (&roster->lock);
  return name;
}

void
glass_roster_warn_of_strangers (GlassRoster *roster)
{
  for (const char *name; (name = next_stranger (roster));)
    GST_ELEMENT_WARNING (roster->filter, LIBRARY, SETTINGS,
                         ("There is no child \"%s\", so its properties are not set: the children "
                          "are glass0 to glass%d",
                          name, GLASS_MAX_CHILDREN - 1),
                         (NULL));
}
