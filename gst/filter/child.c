/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/child.h"

struct _GstGlassChild {
  GstObject parent;

  /* Under the object lock. */
  GlassSettings settings;
  GlassSettings by_hand; /* The same, less what control bindings have set. */
  guint revision;        /* How often something has been set by hand. */
  GThread *syncing;      /* The thread that is applying the bindings, */
  guint64 bound;         /* and the properties that have one. */
};

G_DEFINE_TYPE (GstGlassChild, gst_glass_child, GST_TYPE_OBJECT)

static void
collect_bindings (GstObject *object, GlassSnapshot *snapshot)
{
  if (!object || !gst_object_has_active_control_bindings (object))
    return;
  for (GlassProperty property = GLASS_PROPERTY_ROLE; property < GLASS_PROPERTY_END; property++) {
    g_autoptr (GstControlBinding) binding =
        gst_object_get_control_binding (object, glass_property_spec (property)->name);

    if (binding && !gst_control_binding_is_disabled (binding) && !snapshot->bindings[property]) {
      snapshot->bindings[property] = g_steal_pointer (&binding);
      snapshot->bound |= GLASS_PROPERTY_BIT (property);
    }
  }
}

gboolean
gst_glass_child_capture (GstGlassChild *self, GstObject *stand_in, GstClockTime stream_time,
                         GlassSnapshot *snapshot)
{
  glass_snapshot_clear (snapshot);
  collect_bindings (GST_OBJECT (self), snapshot);
  collect_bindings (stand_in, snapshot);
  if (snapshot->bound) {
    GST_OBJECT_LOCK (self);
    self->syncing = g_thread_self ();
    self->bound = snapshot->bound;
    GST_OBJECT_UNLOCK (self);
    if (stand_in)
      gst_object_sync_values (stand_in, stream_time);
    gst_object_sync_values (GST_OBJECT (self), stream_time);
  }

  GST_OBJECT_LOCK (self);
  self->syncing = NULL;
  snapshot->name = GST_OBJECT_NAME (self);
  snapshot->revision = self->revision;
  glass_settings_copy (&snapshot->settings, &self->settings);
  /* Before a binding's first value, a frame must not depend on which frames came earlier. */
  for (guint64 left = snapshot->bound; left; left &= left - 1) {
    GlassProperty property = __builtin_ctzll (left);

    glass_property_put (property, &snapshot->settings,
                        glass_property_number (property, &self->by_hand));
  }
  GST_OBJECT_UNLOCK (self);
  return snapshot->revision > 0 || snapshot->bound;
}

static void
set_locked (GstGlassChild *self, GlassProperty property, const GValue *value, GError **error)
{
  if (!glass_property_set (property, &self->settings, value, error))
    return;
  if (self->syncing != g_thread_self () || !(self->bound & GLASS_PROPERTY_BIT (property))) {
    glass_property_set (property, &self->by_hand, value, NULL);
    self->revision++;
  }
}

void
gst_glass_child_select (GstGlassChild *self, int tab)
{
  GST_OBJECT_LOCK (self);
  self->settings.selected = self->by_hand.selected = tab;
  self->revision++;
  GST_OBJECT_UNLOCK (self);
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
  set_locked (self, id, value, &error);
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
  glass_settings_clear (&GST_GLASS_CHILD (object)->by_hand);
  G_OBJECT_CLASS (gst_glass_child_parent_class)->finalize (object);
}

static void
gst_glass_child_init (GstGlassChild *self)
{
  glass_settings_init (&self->settings);
  glass_settings_init (&self->by_hand);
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
