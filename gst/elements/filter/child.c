/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/child.h"

#include "content/asset.h"
#include "filter/filter.h"

struct _GstGlassChild {
  GstObject parent;

  /* Under the object lock. */
  GlassSettings settings; /* What the properties read as. */
  GlassSettings by_hand;
  GlassPropertySet given;  /* What counts of `by_hand`. */
  GlassPropertySet read;   /* Read since it was last set, so that writing it back is no change. */
  GlassSnapshot *snapshot; /* The last one, */
  gboolean is_changed;     /* and whether it is out of date. */
  GThread *syncing;        /* The thread that is applying the snapshot's bindings, */
  GlassPropertySet bound;  /* and their properties. */
  gboolean is_flowing;
  GlassFrameParams frame; /* Wallpapers are drawn for its size as they are set. */

  /* As in the snapshot. */
  gboolean is_added, is_removed;
  guint64 birth;
  GlassPropertySet commanded, interrupted;
  GlassChange changes[GLASS_PROPERTY_END];

  GstControlBinding *bindings[GLASS_PROPERTY_END]; /* The streaming thread's. */
};

G_DEFINE_TYPE (GstGlassChild, gst_glass_child, GST_TYPE_OBJECT)

static void
collect_bindings (GstObject *object, GstControlBinding **bindings, GlassPropertySet *bound)
{
  if (!object || !gst_object_has_active_control_bindings (object))
    return;
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS & ~*bound) {
    g_autoptr (GstControlBinding) binding =
        gst_object_get_control_binding (object, glass_properties[property].name);

    if (binding && !gst_control_binding_is_disabled (binding)) {
      bindings[property] = g_steal_pointer (&binding);
      *bound |= GLASS_PROPERTY_BIT (property);
    }
  }
}

static void
release_bindings (GstControlBinding **bindings, GlassPropertySet bound)
{
  GLASS_FOREACH_PROPERTY (property, bound)
    gst_clear_object (&bindings[property]);
}

void
gst_glass_child_sync (GstGlassChild *self, GstObject *stand_in, GstClockTime stream_time)
{
  GlassPropertySet bound = 0;

  release_bindings (self->bindings, self->bound);
  collect_bindings (GST_OBJECT (self), self->bindings, &bound);
  collect_bindings (stand_in, self->bindings, &bound);
  if (!bound && !self->bound)
    return;

  GST_OBJECT_LOCK (self);
  self->syncing = g_thread_self ();
  self->bound = bound;
  GST_OBJECT_UNLOCK (self);
  if (stand_in)
    gst_object_sync_values (stand_in, stream_time);
  gst_object_sync_values (GST_OBJECT (self), stream_time);
  GST_OBJECT_LOCK (self);
  self->syncing = NULL;
  GST_OBJECT_UNLOCK (self);
}

/* With the object lock held. */
static GlassSnapshot *
take_snapshot (GstGlassChild *self)
{
  GlassSnapshot *snapshot = glass_snapshot_new (GST_OBJECT_NAME (self));

  glass_settings_copy (&snapshot->settings, &self->by_hand);
  snapshot->given = self->given;
  snapshot->bound = self->bound;
  GLASS_FOREACH_PROPERTY (property, self->bound)
    snapshot->bindings[property] = gst_object_ref (self->bindings[property]);
  snapshot->is_added = self->is_added;
  snapshot->is_removed = self->is_removed;
  snapshot->birth = self->birth;
  snapshot->commanded = self->commanded;
  snapshot->interrupted = self->interrupted;
  GLASS_FOREACH_PROPERTY (property, self->commanded)
    snapshot->changes[property] = self->changes[property];

  /* Only one frame may see a command, or it would start again with the next stream. */
  self->is_changed = self->commanded != 0;
  self->commanded = self->interrupted = 0;
  return snapshot;
}

GlassSnapshot *
gst_glass_child_capture (GstGlassChild *self)
{
  GlassSnapshot *outdated = NULL, *snapshot = NULL;

  GST_OBJECT_LOCK (self);
  if (!self->snapshot || self->is_changed ||
      memcmp (self->snapshot->bindings, self->bindings, sizeof self->bindings) != 0) {
    outdated = self->snapshot;
    self->snapshot = take_snapshot (self);
  }
  if (self->given || self->bound || self->is_added || self->is_removed)
    snapshot = g_atomic_rc_box_acquire (self->snapshot);
  GST_OBJECT_UNLOCK (self);
  g_clear_pointer (&outdated, glass_snapshot_release);
  return snapshot;
}

void
gst_glass_child_set_record (GstGlassChild *self, const GlassSettings *record)
{
  GlassSettings defaults;

  glass_settings_init (&defaults);
  GST_OBJECT_LOCK (self);
  glass_settings_assign (&self->settings, record ? record : &defaults,
                         GLASS_STORED_BITS & ~self->given);
  self->is_changed |= record && self->is_added;
  self->is_added &= !record;
  GST_OBJECT_UNLOCK (self);
}

void
gst_glass_child_set_flowing (GstGlassChild *self, gboolean is_flowing)
{
  g_atomic_int_set (&self->is_flowing, is_flowing);
}

static void
post_warning (GstGlassChild *self, const char *text)
{
  g_autoptr (GstObject) filter = gst_object_get_parent (GST_OBJECT (self));

  if (filter)
    GST_ELEMENT_WARNING (filter, LIBRARY, SETTINGS, ("%s: %s", GST_OBJECT_NAME (self), text),
                         (NULL));
}

/* Of values that are taken, but may not show as they were meant to. */
static void
warn_of_doubts (GstGlassChild *self, const GlassSettings *settings, GlassPropertySet properties)
{
  GLASS_FOREACH_PROPERTY (property, properties & GLASS_STORED_BITS) {
    const GlassPropertyRow *row = &glass_properties[property];
    gpointer *refs = glass_property_refs (property, settings);
    guint color = row->kind == GLASS_KIND_COLOR ? glass_property_number (property, settings) : 0;

    if (color != 0 && color >> 24 == 0) {
      g_autofree char *text =
          g_strdup_printf ("%s=0x%06x has no alpha, so it does not show; expected 0xAARRGGBB, such "
                           "as 0xff%06x",
                           row->name, color, color);

      post_warning (self, text);
    }
    for (int i = 0;
         row->kind == GLASS_KIND_IMAGE && i < glass_property_count_refs (property) && refs[i];
         i++) {
      g_autofree char *text = glass_asset_take_warning (refs[i]);

      if (text)
        post_warning (self, text);
    }
  }
}

static void
copy_by_hand (GstGlassChild *self, GlassSettings *settings)
{
  GST_OBJECT_LOCK (self);
  glass_settings_copy (settings, &self->by_hand);
  GST_OBJECT_UNLOCK (self);
}

gboolean
gst_glass_child_load_images (GstGlassChild *self, GError **error)
{
  GlassSettings settings;

  copy_by_hand (self, &settings);

  gboolean loaded = glass_settings_load_images (&settings, error);

  glass_settings_clear (&settings);
  return loaded;
}

void
gst_glass_child_warn_of_doubts (GstGlassChild *self)
{
  GlassSettings settings;

  copy_by_hand (self, &settings);
  warn_of_doubts (self, &settings, GLASS_STORED_BITS);
  glass_settings_clear (&settings);
}

void
gst_glass_child_prepare (GstGlassChild *self, const GlassFrameParams *frame)
{
  GlassSettings settings;

  GST_OBJECT_LOCK (self);
  self->frame = *frame;
  GST_OBJECT_UNLOCK (self);
  copy_by_hand (self, &settings);
  glass_wallpaper_prepare (settings.wallpaper, frame);
  glass_settings_clear (&settings);
}

gboolean
gst_glass_child_is_set (GstGlassChild *self)
{
  GST_OBJECT_LOCK (self);
  gboolean is_set = self->given != 0;
  GST_OBJECT_UNLOCK (self);
  return is_set;
}

void
gst_glass_child_mark_set (GstGlassChild *self, gboolean is_set)
{
  GlassSettings defaults;

  glass_settings_init (&defaults);
  GST_OBJECT_LOCK (self);
  if (!is_set) {
    self->given &= glass_settings_compare (&self->by_hand, &defaults);
    self->read = G_MAXUINT64;
  } else if (!self->given) {
    glass_settings_assign (&self->by_hand, &self->settings, self->given = GLASS_BIT (ROLE));
  }
  self->is_changed = TRUE;
  GST_OBJECT_UNLOCK (self);
}

static void
request_redraw (GstGlassChild *self)
{
  g_autoptr (GstObject) filter = gst_object_get_parent (GST_OBJECT (self));

  if (filter)
    glass_redraw_request (gst_glass_filter_get_redraw (GST_GLASS_FILTER (filter)), 0);
}

/* Returns the properties whose value has changed. */
static GlassPropertySet
store (GstGlassChild *self, GlassProperty property, const GlassSettings *from)
{
  GlassPropertySet bits = glass_property_bits (property), own = GLASS_PROPERTY_BIT (property);

  GST_OBJECT_LOCK (self);
  GlassPropertySet changed = glass_settings_compare (&self->settings, from) & bits;
  gboolean is_binding = self->syncing == g_thread_self () && self->bound & own;
  gboolean shows = FALSE;

  glass_settings_assign (&self->settings, from, bits);
  if (!is_binding && (changed || !(self->read & own))) {
    shows = changed || bits & ~self->given;
    self->is_removed = self->is_removed && glass_child_number (GST_OBJECT_NAME (self)) < 0;
    self->commanded &= ~bits;
    self->interrupted |= bits;
    glass_settings_assign (&self->by_hand, from, bits);
    self->given |= bits;
    self->is_changed = TRUE;
  }
  self->read &= ~own;
  GST_OBJECT_UNLOCK (self);
  if (shows)
    request_redraw (self);
  return changed;
}

void
gst_glass_child_put (GstGlassChild *self, GlassProperty property, double number)
{
  GlassSettings settings = {0};

  glass_property_put (property, &settings, number);
  store (self, property, &settings);
}

/* Whether the last change of a property is one that no frame has seen, and is over by `late_s` ago.
 */
static gboolean
has_unseen_value (const GstGlassChild *self, GlassProperty property, double late_s)
{
  const GlassChange *last = &self->changes[property];

  if (!(self->commanded & GLASS_PROPERTY_BIT (property)))
    return (self->interrupted & GLASS_PROPERTY_BIT (property)) != 0;
  return last->easing.ease == GLASS_EASE_STEP ||
         (last->easing.ease != GLASS_EASE_SPRING && last->easing.duration_s >= 0 &&
          last->easing.duration_s <= last->late_s - late_s);
}

void
gst_glass_child_animate (GstGlassChild *self, const GlassKeyframe *keyframe, double late_s)
{
  GlassProperty property = keyframe->property;
  GlassPropertySet bit = GLASS_PROPERTY_BIT (property);
  GlassChange *change = &self->changes[property];
  GlassSettings value;

  if (keyframe->refs)
    memcpy (glass_property_refs (property, &value), keyframe->refs,
            glass_property_count_refs (property) * sizeof (gpointer));
  else
    glass_property_put (property, &value, keyframe->number);

  GST_OBJECT_LOCK (self);
  gboolean jumps = has_unseen_value (self, property, late_s);

  if (jumps || !(self->commanded & bit))
    *change =
        (GlassChange){.before = glass_property_number (property, &self->settings), .jumps = jumps};
  change->easing = keyframe->refs ? (GlassEasing){GLASS_EASE_STEP} : keyframe->easing;
  change->late_s = late_s;
  glass_settings_assign (&self->settings, &value, bit);
  glass_settings_assign (&self->by_hand, &value, bit);
  self->given |= bit;
  self->commanded |= bit;
  self->read &= ~bit;
  self->is_changed = TRUE;
  GST_OBJECT_UNLOCK (self);
}

void
gst_glass_child_remove (GstGlassChild *self, guint64 birth)
{
  GST_OBJECT_LOCK (self);
  glass_settings_clear (&self->by_hand);
  glass_settings_init (&self->by_hand);
  self->given = self->read = self->commanded = self->interrupted = 0;
  self->is_added = FALSE;
  self->is_removed = self->is_changed = TRUE;
  self->birth = birth;
  GST_OBJECT_UNLOCK (self);
}

void
gst_glass_child_restore (GstGlassChild *self, guint64 birth)
{
  GST_OBJECT_LOCK (self);
  self->is_changed |= self->is_removed || birth != 0;
  self->is_removed = FALSE;
  self->is_added |= birth != 0;
  self->birth = MAX (self->birth, birth);
  GST_OBJECT_UNLOCK (self);
}

gboolean
gst_glass_child_is_removed (GstGlassChild *self)
{
  GST_OBJECT_LOCK (self);
  gboolean is_removed = self->is_removed;
  GST_OBJECT_UNLOCK (self);
  return is_removed;
}

char *
gst_glass_child_dup_inside (GstGlassChild *self)
{
  GST_OBJECT_LOCK (self);
  char *inside = self->settings.inside ? g_ref_string_acquire (self->settings.inside) : NULL;
  GST_OBJECT_UNLOCK (self);
  return inside;
}

/* To the bus, and to the log until frames flow, since there may be no bus yet. */
static void
refuse (GstGlassChild *self, const GError *error)
{
  if (!g_atomic_int_get (&self->is_flowing))
    g_warning ("%s: %s", GST_OBJECT_NAME (self), error->message);
  post_warning (self, error->message);
}

/* While frames flow, does on the caller's thread what the first frame does for earlier values. */
static void
take_live (GstGlassChild *self, GlassProperty property, const GlassSettings *settings)
{
  GST_OBJECT_LOCK (self);
  GlassFrameParams frame = self->frame;
  /* A colour that a binding or the application fades out loses its alpha on purpose. */
  gboolean is_fade = self->syncing == g_thread_self () ||
                     (glass_properties[property].kind == GLASS_KIND_COLOR &&
                      (((guint) glass_property_number (property, settings) ^
                        (guint) glass_property_number (property, &self->settings)) &
                       0xffffff) == 0);
  GST_OBJECT_UNLOCK (self);

  glass_wallpaper_prepare (settings->wallpaper, &frame);
  if (!is_fade)
    warn_of_doubts (self, settings, GLASS_PROPERTY_BIT (property));
}

static void
gst_glass_child_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassChild *self = GST_GLASS_CHILD (object);
  gboolean is_flowing = g_atomic_int_get (&self->is_flowing);
  g_autoptr (GError) error = NULL;
  GlassSettings settings = {0};

  if (glass_property_set (id, &settings, value, &error))
    glass_settings_load_images (&settings, is_flowing ? &error : NULL);
  if (is_flowing && !error)
    take_live (self, id, &settings);

  GlassPropertySet sides = error ? 0 : store (self, id, &settings) & GLASS_RECTANGLE_BITS;

  glass_settings_clear (&settings);
  if (error)
    refuse (self, error);
  GLASS_FOREACH_PROPERTY (property, sides ? sides | GLASS_BIT (RECTANGLE) : 0)
    g_object_notify (object, glass_properties[property].name);
}

static void
gst_glass_child_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassChild *self = GST_GLASS_CHILD (object);

  GST_OBJECT_LOCK (self);
  glass_property_get (id, &self->settings, value);
  self->read |= GLASS_PROPERTY_BIT (id);
  GST_OBJECT_UNLOCK (self);
}

static void
gst_glass_child_finalize (GObject *object)
{
  GstGlassChild *self = GST_GLASS_CHILD (object);

  glass_settings_clear (&self->settings);
  glass_settings_clear (&self->by_hand);
  g_clear_pointer (&self->snapshot, glass_snapshot_release);
  release_bindings (self->bindings, self->bound);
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

void
gst_glass_child_list_files (GstGlassChild *self, GHashTable *paths)
{
  GST_OBJECT_LOCK (self);
  glass_settings_list_files (&self->settings, paths);
  GST_OBJECT_UNLOCK (self);
}
