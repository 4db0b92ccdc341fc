/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/children.h"

#define PROP_IS_SET GLASS_PROPERTY_END

struct _GstGlassChild {
  GstObject parent;

  gboolean is_bound; /* Atomic. The engine has been given bindings for it. */

  /* Under the object lock. */
  GlassPropertySet sampled; /* The properties to which a binding gave a value on the last frame, */
  GlassSettings samples;    /* and those values. They are all numbers. */
};

G_DEFINE_TYPE (GstGlassChild, gst_glass_child, GST_TYPE_OBJECT)

/* The filter's own per-glass properties are glass0's, and so are their bindings. */
static GlassBindings
collect_bindings (GstGlassFilter *filter, GstGlassChild *child)
{
  GlassBindings bindings = {0};

  glass_bindings_collect (&bindings, GST_OBJECT (child));
  if (filter && filter->glass0 == G_OBJECT (child))
    glass_bindings_collect (&bindings, GST_OBJECT (filter));
  return bindings;
}

static void
gst_glass_child_set_property (GObject *child, guint id, const GValue *value, GParamSpec *spec)
{
  g_autoptr (GstObject) parent = gst_object_get_parent (GST_OBJECT (child));
  GstGlassFilter *filter = (GstGlassFilter *) parent;
  const char *name = GST_OBJECT_NAME (child);
  g_autoptr (GError) error = NULL;

  if (filter && id == PROP_IS_SET)
    glass_engine_mark (filter->engine, name, g_value_get_boolean (value));
  if (!filter || id == PROP_IS_SET || glass_engine_set (filter->engine, name, id, value, &error))
    return;
  /* Before frames flow, there may be no bus. */
  if (!glass_engine_is_flowing (filter->engine))
    g_warning ("%s: %s", name, error->message);
  GST_ELEMENT_WARNING (filter, LIBRARY, SETTINGS, ("%s: %s", name, error->message), (NULL));
}

static void
gst_glass_child_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassChild *self = GST_GLASS_CHILD (object);
  g_autoptr (GstObject) parent = gst_object_get_parent (GST_OBJECT (self));
  GstGlassFilter *filter = (GstGlassFilter *) parent;
  GlassBindings bindings = collect_bindings (filter, self);
  GlassPropertySet given = 0;
  GlassSettings settings;

  if (filter)
    given = glass_engine_read (filter->engine, GST_OBJECT_NAME (self), &settings);
  else
    glass_settings_init (&settings);
  GST_OBJECT_LOCK (self);
  glass_settings_assign (&settings, &self->samples, self->sampled & bindings.bound);
  GST_OBJECT_UNLOCK (self);
  if (id == PROP_IS_SET)
    g_value_set_boolean (value, given != 0);
  else
    glass_property_get (id, &settings, value);
  glass_settings_clear (&settings);
  glass_bindings_clear (&bindings);
}

static void
gst_glass_child_init (GstGlassChild *self)
{
}

static void
gst_glass_child_class_init (GstGlassChildClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gst_glass_child_set_property;
  object_class->get_property = gst_glass_child_get_property;
  glass_properties_install (object_class);
  g_object_class_install_property (
      object_class, PROP_IS_SET,
      g_param_spec_boolean (
          "is-set", "Is set",
          "Whether anything was set on it, so that saved properties restore the same picture",
          FALSE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING));
}

static void
notify (GObject *child, GlassProperty property)
{
  g_object_notify (child, glass_properties[property].name);
  if (GLASS_PROPERTY_BIT (property) & GLASS_RECTANGLE_BITS)
    g_object_notify (child, glass_properties[GLASS_PROPERTY_RECTANGLE].name);
}

static void
keep_samples (GstGlassChild *child, const GlassBindings *bindings, GstClockTime stream_time)
{
  GlassSettings samples = {0};
  GlassPropertySet sampled =
      glass_bindings_sample (bindings, (double) stream_time / GST_SECOND, &samples);

  GST_OBJECT_LOCK (child);
  GlassPropertySet changed =
      sampled & (~child->sampled | glass_settings_compare (&child->samples, &samples));

  child->sampled = sampled;
  child->samples = samples;
  GST_OBJECT_UNLOCK (child);
  GLASS_FOREACH_PROPERTY (property, changed)
    notify (G_OBJECT (child), property);
}

/* GstObject has no signal for a new binding, so each child has to be asked. */
void
glass_children_sync (GstGlassFilter *filter, GstClockTime stream_time)
{
  gboolean filter_is_bound = gst_object_has_active_control_bindings (GST_OBJECT (filter));
  g_autoslist (GstGlassChild) bound = NULL;
  GHashTableIter iter;
  GstGlassChild *child;

  g_mutex_lock (&filter->children_lock);
  g_hash_table_iter_init (&iter, filter->children);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &child))
    if (g_atomic_int_get (&child->is_bound) ||
        (filter_is_bound && filter->glass0 == (GObject *) child) ||
        gst_object_has_active_control_bindings ((GstObject *) child))
      bound = g_slist_prepend (bound, gst_object_ref (child));
  g_mutex_unlock (&filter->children_lock);

  for (GSList *link = bound; link; link = link->next) {
    child = link->data;

    GlassBindings bindings = collect_bindings (filter, child);

    g_atomic_int_set (&child->is_bound, bindings.bound != 0);
    if (gst_object_has_as_parent (GST_OBJECT (child), GST_OBJECT (filter)))
      glass_engine_bind (filter->engine, GST_OBJECT_NAME (child), &bindings);
    if (GST_CLOCK_TIME_IS_VALID (stream_time) || !bindings.bound)
      keep_samples (child, &bindings, stream_time);
    glass_bindings_clear (&bindings);
  }
}

/* Returns a reference, or NULL. */
static GObject *
find (GstGlassFilter *filter, const char *name, gboolean makes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&filter->children_lock);
  GstObject *child = g_hash_table_lookup (filter->children, name);

  if (!child && makes) {
    child = g_object_new (GST_TYPE_GLASS_CHILD, "name", name, NULL);
    gst_object_set_parent (child, GST_OBJECT (filter));
    g_hash_table_insert (filter->children, g_strdup (name), child);
  }
  return child ? gst_object_ref (child) : NULL;
}

/* Whether to keep a child that the new scene lacks, for a later scene: it has values, or the
 * application may yet give it some. One reference is the parent's, and one the caller's. */
static gboolean
is_kept (GstGlassFilter *filter, GstObject *child)
{
  return (GST_OBJECT_REFCOUNT_VALUE (child) > 2 || gst_object_has_active_control_bindings (child) ||
          glass_engine_read (filter->engine, GST_OBJECT_NAME (child), NULL)) &&
         glass_engine_mention (filter->engine, GST_OBJECT_NAME (child), TRUE);
}

void
glass_children_hear (gpointer data, const GlassNotice *notice)
{
  GstGlassFilter *filter = data;
  g_autoptr (GObject) child = find (filter, notice->name, notice->kind == GLASS_NOTICE_ADDED);

  if (!child)
    return;
  if (notice->kind == GLASS_NOTICE_CHANGED) {
    notify (child, notice->property);
  } else if (notice->kind == GLASS_NOTICE_ADDED) {
    gst_child_proxy_child_added (data, child, notice->name);
  } else {
    if (notice->kind == GLASS_NOTICE_REMOVED || !is_kept (filter, GST_OBJECT (child))) {
      g_mutex_lock (&filter->children_lock);
      g_hash_table_remove (filter->children, notice->name);
      g_mutex_unlock (&filter->children_lock);
    }
    gst_child_proxy_child_removed (data, child, notice->name);
  }
}

/* Any name has a child, up to the engine's limit, since its scene may be set later. */
static GObject *
get_child_by_name (GstChildProxy *proxy, const char *name)
{
  GstGlassFilter *filter = (GstGlassFilter *) proxy;

  name = glass_name_canonical (name);
  return glass_engine_mention (filter->engine, name, FALSE) ? find (filter, name, TRUE) : NULL;
}

static GObject *
get_child_by_index (GstChildProxy *proxy, guint index)
{
  g_autofree char *name = glass_engine_dup_name (((GstGlassFilter *) proxy)->engine, index);

  return name ? get_child_by_name (proxy, name) : NULL;
}

static guint
get_children_count (GstChildProxy *proxy)
{
  return glass_engine_count_names (((GstGlassFilter *) proxy)->engine);
}

void
glass_children_proxy_init (GstChildProxyInterface *iface)
{
  iface->get_child_by_name = get_child_by_name;
  iface->get_child_by_index = get_child_by_index;
  iface->get_children_count = get_children_count;
}
