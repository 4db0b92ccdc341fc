/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/child.h"

struct _GstGlassChild {
  GstObject parent;

  GlassEngine *engine; /* It is good only while the child has a parent. */

  /* Under the object lock. */
  gboolean has_bindings;
  GlassPropertySet sampled; /* The properties to which a binding gave a value on the last frame, */
  GlassSettings samples;    /* and those values. They are all numbers. */
};

G_DEFINE_TYPE (GstGlassChild, gst_glass_child, GST_TYPE_OBJECT)

GstGlassChild *
gst_glass_child_new (const char *name, GstElement *filter, GlassEngine *engine)
{
  GstGlassChild *self = g_object_new (GST_TYPE_GLASS_CHILD, "name", name, NULL);

  self->engine = engine;
  gst_object_set_parent (GST_OBJECT (self), GST_OBJECT (filter));
  return self;
}

void
gst_glass_child_notify (GstGlassChild *self, GlassProperty property)
{
  g_object_notify (G_OBJECT (self), glass_properties[property].name);
  if (GLASS_PROPERTY_BIT (property) & GLASS_RECTANGLE_BITS)
    g_object_notify (G_OBJECT (self), glass_properties[GLASS_PROPERTY_RECTANGLE].name);
}

static void
keep_samples (GstGlassChild *self, const GlassBindings *bindings, GstClockTime stream_time)
{
  GlassSettings samples = {0};
  GlassPropertySet sampled =
      glass_bindings_sample (bindings, (double) stream_time / GST_SECOND, &samples);

  GST_OBJECT_LOCK (self);
  GlassPropertySet changed =
      sampled & (~self->sampled | glass_settings_compare (&self->samples, &samples));

  self->sampled = sampled;
  self->samples = samples;
  GST_OBJECT_UNLOCK (self);
  GLASS_FOREACH_PROPERTY (property, changed)
    gst_glass_child_notify (self, property);
}

/* The filter's own per-glass properties are glass0's, and so are their bindings. */
static GlassBindings
collect_bindings (GstGlassChild *self)
{
  g_autoptr (GstObject) filter = g_str_equal (GST_OBJECT_NAME (self), "glass0")
                                     ? gst_object_get_parent (GST_OBJECT (self))
                                     : NULL;
  GlassBindings bindings = {0};

  glass_bindings_collect (&bindings, GST_OBJECT (self));
  if (filter)
    glass_bindings_collect (&bindings, filter);
  return bindings;
}

void
gst_glass_child_sync (GstGlassChild *self, GstClockTime stream_time)
{
  GlassBindings bindings = collect_bindings (self);

  GST_OBJECT_LOCK (self);
  gboolean has_news =
      GST_OBJECT_PARENT (self) && (self->has_bindings || self->sampled || bindings.bound);

  self->has_bindings = bindings.bound != 0;
  GST_OBJECT_UNLOCK (self);
  if (has_news)
    glass_engine_bind (self->engine, GST_OBJECT_NAME (self), &bindings);
  if (has_news && GST_CLOCK_TIME_IS_VALID (stream_time))
    keep_samples (self, &bindings, stream_time);
  glass_bindings_clear (&bindings);
}

static void
gst_glass_child_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassChild *self = GST_GLASS_CHILD (object);
  g_autoptr (GstObject) filter = gst_object_get_parent (GST_OBJECT (self));
  g_autoptr (GError) error = NULL;

  if (!filter || glass_engine_set (self->engine, GST_OBJECT_NAME (self), id, value, &error))
    return;
  /* Before frames flow, there may be no bus. */
  if (!glass_engine_is_flowing (self->engine))
    g_warning ("%s: %s", GST_OBJECT_NAME (self), error->message);
  GST_ELEMENT_WARNING (filter, LIBRARY, SETTINGS,
                       ("%s: %s", GST_OBJECT_NAME (self), error->message), (NULL));
}

static void
gst_glass_child_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassChild *self = GST_GLASS_CHILD (object);
  g_autoptr (GstObject) filter = gst_object_get_parent (GST_OBJECT (self));
  GlassBindings bindings = collect_bindings (self);
  GlassSettings settings;

  if (filter)
    glass_engine_read (self->engine, GST_OBJECT_NAME (self), &settings);
  else
    glass_settings_init (&settings);
  GST_OBJECT_LOCK (self);
  glass_settings_assign (&settings, &self->samples, self->sampled & bindings.bound);
  GST_OBJECT_UNLOCK (self);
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
}
