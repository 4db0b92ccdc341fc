#include "elements/child.h"

struct _GstGlassChild {
  GstObject parent;

  /* Under the object lock. */
  GlassSettings settings;
  gboolean was_set;
};

G_DEFINE_TYPE (GstGlassChild, gst_glass_child, GST_TYPE_OBJECT)

gboolean
gst_glass_child_copy_settings (GstGlassChild *self, GlassSettings *settings)
{
  GST_OBJECT_LOCK (self);
  gboolean was_set = self->was_set;

  glass_settings_copy (settings, &self->settings);
  GST_OBJECT_UNLOCK (self);
  return was_set;
}

/* To the log, as GObject does for a value out of range, and to the bus if there is one yet. */
static void
complain (GstGlassChild *self, const GError *error)
{
  g_autoptr (GstObject) filter = gst_object_get_parent (GST_OBJECT (self));

  g_warning ("%s: %s", GST_OBJECT_NAME (self), error->message);
  if (filter)
    GST_ELEMENT_WARNING (filter, LIBRARY, SETTINGS,
                         ("%s: %s", GST_OBJECT_NAME (self), error->message), (NULL));
}

static void
gst_glass_child_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassChild *self = GST_GLASS_CHILD (object);
  g_autoptr (GError) error = NULL;

  GST_OBJECT_LOCK (self);
  self->was_set |= glass_property_set (id, &self->settings, value, &error);
  GST_OBJECT_UNLOCK (self);
  if (error)
    complain (self, error);
}

static void
gst_glass_child_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassChild *self = GST_GLASS_CHILD (object);

  GST_OBJECT_LOCK (self);
  glass_property_get (id, &self->settings, value);
  GST_OBJECT_UNLOCK (self);
}

static void
gst_glass_child_finalize (GObject *object)
{
  glass_settings_clear (&GST_GLASS_CHILD (object)->settings);
  G_OBJECT_CLASS (gst_glass_child_parent_class)->finalize (object);
}

static void
gst_glass_child_init (GstGlassChild *self)
{
  glass_settings_init (&self->settings);
}

static void
gst_glass_child_class_init (GstGlassChildClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gst_glass_child_set_property;
  object_class->get_property = gst_glass_child_get_property;
  object_class->finalize = gst_glass_child_finalize;
  glass_properties_install (object_class);
}
