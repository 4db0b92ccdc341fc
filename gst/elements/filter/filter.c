/* SPDX-License-Identifier: LGPL-2.1-or-later */
/**
 * SECTION:element-glassfilter
 * @title: glassfilter
 *
 * Draws Liquid Glass over video. Each glass is a child, either `glass0` to `glass255` or one of
 * the scene's under its own name. The filter's own per-glass properties are those of `glass0`.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 videotestsrc ! glassfilter role=toolbar dark=true 'rectangle=<40,160,240,56>' \
 *     glass1::role=button 'glass1::rectangle=<20,20,48,48>' ! autovideosink
 * ]|
 * |[
 * gst-launch-1.0 videotestsrc ! glassfilter scene-file=examples/scenes/tab-bar-drag.scene \
 *     interactive=true ! autovideosink
 * ]|
 */
#include "filter/filter.h"

#include "filter/children.h"
#include "filter/sources.h"

G_DEFINE_TYPE_WITH_CODE (GstGlassFilter, gst_glass_filter, GST_TYPE_BASE_TRANSFORM,
                         G_IMPLEMENT_INTERFACE (GST_TYPE_CHILD_PROXY, glass_children_proxy_init))
GST_ELEMENT_REGISTER_DEFINE (glassfilter, "glassfilter", GST_RANK_NONE, GST_TYPE_GLASS_FILTER);

static gboolean
gst_glass_filter_touch (GstGlassFilter *self, const char *phase, double x, double y, guint finger)
{
  static const char *const phases[] = {GLASS_PHASE_NAMES};

  for (guint i = 0; i < G_N_ELEMENTS (phases); i++)
    if (g_strcmp0 (phase, phases[i]) == 0)
      return glass_engine_touch (self->engine, (GlassInput){.touch = {0, i, finger, x, y}});
  GST_ELEMENT_WARNING (self, LIBRARY, SETTINGS,
                       ("touch: the phase must be down, move, up or cancel"), (NULL));
  return FALSE;
}

GlassEngine *
gst_glass_filter_get_engine (GstGlassFilter *self)
{
  return self->engine;
}

GlassRedraw *
gst_glass_filter_get_redraw (GstGlassFilter *self)
{
  return &self->redraw;
}

void
gst_glass_filter_set_amender (GstGlassFilter *self, GlassAmendFunc amend, gpointer data)
{
  self->amend = amend;
  self->amend_data = data;
}

static gboolean
glass0_is_set (GstGlassFilter *self)
{
  return glass_engine_read (self->engine, "glass0", NULL) != 0;
}

/* A frame may come while saved values are written back, before `glass0-set=false`. So in
 * mid-stream, while glass0 has nothing set, writing the value that it already has does nothing. */
static void
set_on_glass0 (GstGlassFilter *self, GParamSpec *spec, const GValue *value)
{
  g_auto (GValue) present = G_VALUE_INIT;

  if (glass_engine_is_flowing (self->engine) && !glass0_is_set (self)) {
    g_object_get_property (self->glass0, spec->name, &present);
    if (g_param_values_cmp (spec, value, &present) == 0)
      return;
  }
  g_object_set_property (self->glass0, spec->name, value);
}

static void
gst_glass_filter_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassFilter *self = GST_GLASS_FILTER (object);
  gboolean was_interactive = FALSE;

  if (id < GLASS_PROPERTY_END) {
    set_on_glass0 (self, spec, value);
    return;
  }
  if (id == PROP_INTERACTIVE)
    g_object_get (self, "interactive", &was_interactive, NULL);
  if (id == PROP_COMMAND_FILE)
    glass_sources_set_command_file (self, value);
  else if (id == PROP_SCENE_FILE || id == PROP_SCENE)
    glass_sources_set_scene (self, id, value);
  else if (id == PROP_GLASS0_SET)
    glass_engine_mark (self->engine, "glass0", g_value_get_boolean (value));
  else
    glass_values_set (self, self->values, id, value);
  if (id == PROP_AUTO_RELOAD)
    glass_sources_watch (self);
  if (was_interactive && !g_value_get_boolean (value))
    glass_engine_touch (self->engine, (GlassInput){GLASS_INPUT_CANCEL});
  glass_redraw_request (&self->redraw, 0);
}

static void
gst_glass_filter_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassFilter *self = GST_GLASS_FILTER (object);

  if (id < GLASS_PROPERTY_END) {
    g_object_get_property (self->glass0, spec->name, value);
  } else if (id == PROP_FILES) {
    g_value_take_boxed (value, glass_sources_list_files (self));
  } else if (id == PROP_GLASS0_SET) {
    g_value_set_boolean (value, glass0_is_set (self));
  } else if (id == PROP_ACTIVE_BACKEND) {
    g_value_set_enum (value, g_atomic_int_get (&self->backend));
  } else if (id == PROP_STATS) {
    GST_OBJECT_LOCK (self);
    g_value_take_boxed (value, glass_stats_describe (&self->stats));
    GST_OBJECT_UNLOCK (self);
  } else {
    glass_values_get (self, self->values, spec, id, value);
  }
}

static void
gst_glass_filter_finalize (GObject *object)
{
  GstGlassFilter *self = GST_GLASS_FILTER (object);

  for (guint id = 0; id < PROP_END; id++)
    g_value_unset (&self->values[id]);
  gst_object_unref (self->glass0);
  g_hash_table_unref (self->children);
  g_mutex_clear (&self->children_lock);
  g_rec_mutex_clear (&self->loading);
  glass_gl_path_forget_display (&self->gl);
  glass_engine_free (self->engine);
  glass_redraw_clear (&self->redraw);
  G_OBJECT_CLASS (gst_glass_filter_parent_class)->finalize (object);
}

static void
forward_notify (GObject *filter, GParamSpec *spec)
{
  if (glass_property_find (spec->name))
    g_object_notify (filter, spec->name);
}

static void
request_redraw (gpointer filter, double delay_s)
{
  glass_redraw_request (&GST_GLASS_FILTER (filter)->redraw, delay_s);
}

static void
gst_glass_filter_init (GstGlassFilter *self)
{
  static const GlassListener listener = {glass_report_warning, glass_children_hear,
                                         glass_report_event, glass_report_settled, request_redraw};

  glass_redraw_init (&self->redraw);
  self->engine = glass_engine_new (&listener, self);
  g_rec_mutex_init (&self->loading);
  g_mutex_init (&self->children_lock);
  self->children =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) gst_object_unparent);
  self->gl = (GlassGlPath){GST_ELEMENT (self), self->engine};
  self->glass0 = gst_child_proxy_get_child_by_name (GST_CHILD_PROXY (self), "glass0");
  g_signal_connect_object (self->glass0, "notify", G_CALLBACK (forward_notify), self,
                           G_CONNECT_SWAPPED);
  gst_base_transform_set_qos_enabled (GST_BASE_TRANSFORM (self), TRUE);
}

static void
gst_glass_filter_class_init (GstGlassFilterClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gst_glass_filter_set_property;
  object_class->get_property = gst_glass_filter_get_property;
  object_class->finalize = gst_glass_filter_finalize;
  glass_filter_install_properties (object_class, PROP_END);
  gst_glass_filter_class_init_transform (klass);

  /**
   * GstGlassFilter::touch:
   * @phase: "down", "move", "up" or "cancel"
   * @x: in px of the frame as stored
   * @y: likewise
   * @finger: any number that tells this finger from the others that are down
   *
   * Touches the glass, whatever #GstGlassFilter:interactive is.
   *
   * Returns: whether a glass took the touch
   */
  g_signal_new_class_handler ("touch", G_TYPE_FROM_CLASS (klass),
                              G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,
                              G_CALLBACK (gst_glass_filter_touch), NULL, NULL, NULL, G_TYPE_BOOLEAN,
                              4, G_TYPE_STRING, G_TYPE_DOUBLE, G_TYPE_DOUBLE, G_TYPE_UINT);

  /**
   * GstGlassFilter::apply:
   * @records: lines of `glass`, `animate`, `touch` and `remove` records
   *
   * Runs scene records now. Their `time` counts from the next frame. Any thread may emit it.
   *
   * Returns: %FALSE, after a warning on the bus, if any record is wrong. Nothing has changed then.
   */
  g_signal_new_class_handler ("apply", G_TYPE_FROM_CLASS (klass),
                              G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, G_CALLBACK (glass_sources_apply),
                              NULL, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);

  gst_element_class_set_static_metadata (
      GST_ELEMENT_CLASS (klass), "Glass filter", "Filter/Effect/Video",
      "Draws Liquid Glass over video. Each glass is a child with the per-glass properties: "
      "glass0 to glass255, and those of the scene by name, as in glass1::role=button or "
      "title::label=Hello",
      "The glassfilter project");
  gst_type_mark_as_plugin_api (GST_TYPE_GLASS_CHILD, 0);
}
