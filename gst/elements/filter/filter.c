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

#include "filter/debug.h"
#include "filter/private.h"

enum {
  PROP_PROFILE = GLASS_PROPERTY_END,
  PROP_SCALE,
  PROP_REDUCE_TRANSPARENCY,
  PROP_INCREASE_CONTRAST,
  PROP_REDUCE_MOTION,
  PROP_SCENE_FILE,
  PROP_SCENE,
  PROP_TIME_ORIGIN,
  PROP_TIME_OFFSET,
  PROP_GLASS0_SET,
  PROP_INTERACTIVE,
  PROP_POST_MESSAGES,
  PROP_STATS,
  PROP_BACKEND,
  PROP_ACTIVE_BACKEND,
  PROP_N_THREADS,
  PROP_ALWAYS_COPY,
  PROP_COMMAND_FILE,
  PROP_FILES,
};

static void gst_glass_filter_child_proxy_init (GstChildProxyInterface *iface);

G_DEFINE_TYPE_WITH_CODE (GstGlassFilter, gst_glass_filter, GST_TYPE_BASE_TRANSFORM,
                         G_IMPLEMENT_INTERFACE (GST_TYPE_CHILD_PROXY,
                                                gst_glass_filter_child_proxy_init))
GST_ELEMENT_REGISTER_DEFINE (glassfilter, "glassfilter", GST_RANK_NONE, GST_TYPE_GLASS_FILTER);

static GType
glass_backend_get_type (void)
{
  static const GEnumValue values[] = {
      {GLASS_BACKEND_AUTO, "GL for GLMemory, the CPU for system memory", "auto"},
      {GLASS_BACKEND_CPU, "The CPU", "cpu"},
      {GLASS_BACKEND_GL, "OpenGL", "gl"},
      {0},
  };
  static gsize type;

  if (g_once_init_enter (&type))
    g_once_init_leave (&type, g_enum_register_static ("GstGlassBackend", values));
  return type;
}

static gboolean
gst_glass_filter_touch (GstGlassFilter *self, const char *phase, double x, double y, guint finger)
{
  static const char *const phases[] = {GLASS_PHASE_NAMES};

  for (guint i = 0; i < G_N_ELEMENTS (phases); i++)
    if (g_strcmp0 (phase, phases[i]) == 0)
      return glass_engine_touch (self->engine, (GlassTouch){0, i, finger, x, y});
  GST_ELEMENT_WARNING (self, LIBRARY, SETTINGS,
                       ("touch: the phase must be down, move, up or cancel"), (NULL));
  return FALSE;
}

static gboolean
gst_glass_filter_apply (GstGlassFilter *self, const char *records)
{
  glass_children_sync (self->children, GST_CLOCK_TIME_NONE);
  return glass_sources_apply (self->sources, records);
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

static GObject *
gst_glass_filter_get_child_by_name (GstChildProxy *proxy, const char *name)
{
  return (GObject *) glass_children_get (GST_GLASS_FILTER (proxy)->children, name);
}

static GObject *
gst_glass_filter_get_child_by_index (GstChildProxy *proxy, guint index)
{
  g_autofree char *name = glass_engine_dup_name (GST_GLASS_FILTER (proxy)->engine, index);

  return name ? gst_glass_filter_get_child_by_name (proxy, name) : NULL;
}

static guint
gst_glass_filter_get_children_count (GstChildProxy *proxy)
{
  return glass_engine_count_names (GST_GLASS_FILTER (proxy)->engine);
}

static void
gst_glass_filter_child_proxy_init (GstChildProxyInterface *iface)
{
  iface->get_child_by_name = gst_glass_filter_get_child_by_name;
  iface->get_child_by_index = gst_glass_filter_get_child_by_index;
  iface->get_children_count = gst_glass_filter_get_children_count;
}

static gboolean
glass0_is_set (GstGlassFilter *self)
{
  GlassSettings settings;
  GlassPropertySet given = glass_engine_read (self->engine, "glass0", &settings);

  glass_settings_clear (&settings);
  return given != 0;
}

/* An editor saves every property and writes each back, in any order. Setting anything makes glass0
 * a glass, so `glass0-set` records whether it was one. */
static void
mark_glass0 (GstGlassFilter *self, gboolean is_set)
{
  g_auto (GValue) role = G_VALUE_INIT;

  g_atomic_int_set (&self->is_restoring, !is_set);
  if (!is_set) {
    glass_engine_forget_defaults (self->engine, "glass0");
  } else if (!glass0_is_set (self)) {
    g_object_get_property (G_OBJECT (self->glass0), "role", &role);
    g_object_set_property (G_OBJECT (self->glass0), "role", &role);
  }
}

/* For the same editor. From `glass0-set=false` to the next frame, default values do not count as
 * set. And in mid-stream, a frame must not show glass0 for values that are written before that. */
static void
set_on_glass0 (GstGlassFilter *self, GParamSpec *spec, const GValue *value)
{
  g_auto (GValue) present = G_VALUE_INIT;

  if (glass_engine_is_flowing (self->engine) && !glass0_is_set (self)) {
    g_object_get_property (G_OBJECT (self->glass0), spec->name, &present);
    if (g_param_values_cmp (spec, value, &present) == 0)
      return;
  }
  g_object_set_property (G_OBJECT (self->glass0), spec->name, value);
  if (g_atomic_int_get (&self->is_restoring))
    glass_engine_forget_defaults (self->engine, "glass0");
}

static gboolean *
switch_of (GstGlassFilter *self, guint id)
{
  switch (id) {
  case PROP_REDUCE_TRANSPARENCY:
    return &self->switches.reduce_transparency;
  case PROP_INCREASE_CONTRAST:
    return &self->switches.increase_contrast;
  case PROP_REDUCE_MOTION:
    return &self->switches.reduce_motion;
  case PROP_INTERACTIVE:
    return &self->interactive;
  case PROP_ALWAYS_COPY:
    return &self->always_copy;
  default:
    return &self->post_messages;
  }
}

static void
set_own_property (GstGlassFilter *self, guint id, const GValue *value)
{
  if (id == PROP_COMMAND_FILE) {
    glass_sources_set_command_file (self->sources, g_value_get_string (value));
    return;
  }
  if (id == PROP_GLASS0_SET) {
    mark_glass0 (self, g_value_get_boolean (value));
    return;
  }
  if (id == PROP_SCENE_FILE || id == PROP_SCENE) {
    glass_sources_set_scene (self->sources, id == PROP_SCENE_FILE, g_value_get_string (value));
    return;
  }
  GST_OBJECT_LOCK (self);
  gboolean lets_go = id == PROP_INTERACTIVE && self->interactive && !g_value_get_boolean (value);

  if (id == PROP_PROFILE)
    self->switches.profile = g_value_get_enum (value);
  else if (id == PROP_TIME_ORIGIN)
    self->time_origin = g_value_get_enum (value);
  else if (id == PROP_TIME_OFFSET)
    self->time_offset = g_value_get_int64 (value);
  else if (id == PROP_SCALE)
    self->scale = g_value_get_double (value);
  else if (id == PROP_BACKEND)
    self->wanted_backend = g_value_get_enum (value);
  else if (id == PROP_N_THREADS)
    self->n_threads = g_value_get_uint (value);
  else
    *switch_of (self, id) = g_value_get_boolean (value);
  GST_OBJECT_UNLOCK (self);
  if (lets_go)
    glass_engine_cancel_touches (self->engine);
}

static void
gst_glass_filter_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassFilter *self = GST_GLASS_FILTER (object);

  if (id < GLASS_PROPERTY_END) {
    set_on_glass0 (self, spec, value);
    return;
  }
  set_own_property (self, id, value);
  glass_redraw_request (&self->redraw, 0);
}

static void
gst_glass_filter_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassFilter *self = GST_GLASS_FILTER (object);

  if (id < GLASS_PROPERTY_END) {
    g_object_get_property (G_OBJECT (self->glass0), spec->name, value);
    return;
  }
  if (id == PROP_COMMAND_FILE) {
    g_value_take_string (value, glass_sources_dup_command_file (self->sources));
    return;
  }
  if (id == PROP_FILES) {
    g_value_take_boxed (value, glass_sources_list_files (self->sources));
    return;
  }
  if (id == PROP_GLASS0_SET) {
    g_value_set_boolean (value, glass0_is_set (self));
    return;
  }
  if (id == PROP_SCENE_FILE || id == PROP_SCENE) {
    g_value_take_string (value, glass_sources_dup_scene (self->sources, id == PROP_SCENE_FILE));
    return;
  }
  GST_OBJECT_LOCK (self);
  if (id == PROP_STATS)
    g_value_take_boxed (value, glass_stats_describe (&self->stats));
  else if (id == PROP_PROFILE)
    g_value_set_enum (value, self->switches.profile);
  else if (id == PROP_TIME_ORIGIN)
    g_value_set_enum (value, self->time_origin);
  else if (id == PROP_TIME_OFFSET)
    g_value_set_int64 (value, self->time_offset);
  else if (id == PROP_SCALE)
    g_value_set_double (value, self->scale);
  else if (id == PROP_BACKEND || id == PROP_ACTIVE_BACKEND)
    g_value_set_enum (value, id == PROP_BACKEND ? self->wanted_backend : self->active_backend);
  else if (id == PROP_N_THREADS)
    g_value_set_uint (value, self->n_threads);
  else
    g_value_set_boolean (value, *switch_of (self, id));
  GST_OBJECT_UNLOCK (self);
}

static void
gst_glass_filter_finalize (GObject *object)
{
  GstGlassFilter *self = GST_GLASS_FILTER (object);

  glass_sources_free (self->sources);
  gst_object_unref (self->glass0);
  glass_children_free (self->children);
  glass_gl_path_free (self->gl);
  glass_engine_free (self->engine);
  glass_redraw_clear (&self->redraw);
  G_OBJECT_CLASS (gst_glass_filter_parent_class)->finalize (object);
}

static void
forward_notify (GObject *filter, GParamSpec *spec)
{
  if (spec->owner_type == GST_TYPE_GLASS_CHILD)
    g_object_notify (filter, spec->name);
}

static void
post_warning (gpointer filter, const GError *warning)
{
  gst_element_message_full (filter, GST_MESSAGE_WARNING, warning->domain, warning->code,
                            g_strdup (warning->message), NULL, __FILE__, GST_FUNCTION, __LINE__);
}

static void
tell_children (gpointer filter, const GlassNotice *notice)
{
  glass_children_hear (GST_GLASS_FILTER (filter)->children, notice);
}

static void
post_event (gpointer filter, const GlassEvent *event, gboolean is_live)
{
  GstStructure *message = glass_report_event (event, is_live);

  if (!message)
    return;
  GST_DEBUG_OBJECT (filter, "%" GST_PTR_FORMAT, message);
  gst_element_post_message (filter, gst_message_new_element (filter, message));
}

static void
post_settled (gpointer filter, double stream_s)
{
  gst_element_post_message (filter,
                            gst_message_new_element (filter, glass_report_settled (stream_s)));
}

static void
request_redraw (gpointer filter, double delay_s)
{
  glass_redraw_request (&GST_GLASS_FILTER (filter)->redraw, delay_s);
}

static void
gst_glass_filter_init (GstGlassFilter *self)
{
  static const GlassListener listener = {post_warning, tell_children, post_event, post_settled,
                                         request_redraw};

  glass_redraw_init (&self->redraw);
  self->engine = glass_engine_new (&listener, self);
  self->children = glass_children_new (GST_ELEMENT (self), self->engine);
  self->sources = glass_sources_new (GST_ELEMENT (self), self->engine);
  self->gl = glass_gl_path_new (GST_ELEMENT (self), self->engine);
  self->glass0 = glass_children_get (self->children, "glass0");
  g_signal_connect_object (self->glass0, "notify", G_CALLBACK (forward_notify), self,
                           G_CONNECT_SWAPPED);
  gst_base_transform_set_qos_enabled (GST_BASE_TRANSFORM (self), TRUE);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags live = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;

  glass_properties_install (object_class);
  g_object_class_install_property (
      object_class, PROP_PROFILE,
      g_param_spec_enum ("profile", "Profile", "The set of numbers that the material follows",
                         glass_profile_get_type (), GLASS_PROFILE_REFINED, live));
  g_object_class_install_property (
      object_class, PROP_SCALE,
      g_param_spec_double ("scale", "Scale",
                           "px per pt (0 = the frame's short side / 390, or the scene file's own)",
                           0, GLASS_MAX_SCALE, 0, live));
  g_object_class_install_property (object_class, PROP_REDUCE_TRANSPARENCY,
                                   g_param_spec_boolean ("reduce-transparency",
                                                         "Reduce transparency",
                                                         "Make the glass frostier", FALSE, live));
  g_object_class_install_property (
      object_class, PROP_INCREASE_CONTRAST,
      g_param_spec_boolean ("increase-contrast", "Increase contrast",
                            "Make the glass nearly black or white, with a border", FALSE, live));
  g_object_class_install_property (object_class, PROP_REDUCE_MOTION,
                                   g_param_spec_boolean ("reduce-motion", "Reduce motion",
                                                         "Move with no overshoot and no gel", FALSE,
                                                         live));
  g_object_class_install_property (
      object_class, PROP_SCENE_FILE,
      g_param_spec_string ("scene-file", "Scene file",
                           "File of glasses, animations and touches, drawn above the children",
                           NULL, live));
  g_object_class_install_property (object_class, PROP_SCENE,
                                   g_param_spec_string ("scene", "Scene",
                                                        "A scene as text, in place of scene-file",
                                                        NULL, live));
  g_object_class_install_property (
      object_class, PROP_COMMAND_FILE,
      g_param_spec_string (
          "command-file", "Command file",
          "A named pipe or a growing file, each line of which is applied as it arrives", NULL,
          live));
  g_object_class_install_property (
      object_class, PROP_FILES,
      g_param_spec_boxed (
          "files", "Files",
          "The paths of the scene, the images and the commands that it reads, once started",
          G_TYPE_STRV, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
      object_class, PROP_TIME_ORIGIN,
      g_param_spec_enum ("time-origin", "Time origin", "Where the scene's time is 0",
                         glass_time_origin_get_type (), GLASS_TIME_ORIGIN_STREAM, live));
  g_object_class_install_property (object_class, PROP_TIME_OFFSET,
                                   g_param_spec_int64 ("time-offset", "Time offset",
                                                       "Nanoseconds added to the scene's time",
                                                       G_MININT64, G_MAXINT64, 0, live));
  g_object_class_install_property (
      object_class, PROP_GLASS0_SET,
      g_param_spec_boolean (
          "glass0-set", "glass0 is set",
          "Whether anything was set on glass0, so that saved properties restore the same picture",
          FALSE, live));
  g_object_class_install_property (
      object_class, PROP_INTERACTIVE,
      g_param_spec_boolean ("interactive", "Interactive",
                            "Take mouse and touch input from the video sink", FALSE, live));
  g_object_class_install_property (
      object_class, PROP_POST_MESSAGES,
      g_param_spec_boolean ("post-messages", "Post messages",
                            "Post a glass-frame message for each frame", FALSE, live));
  g_object_class_install_property (
      object_class, PROP_STATS,
      g_param_spec_boxed ("stats", "Statistics",
                          "Counts of frames, and render times in ns, since the element started",
                          GST_TYPE_STRUCTURE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
      object_class, PROP_BACKEND,
      g_param_spec_enum ("backend", "Backend", "What draws the glass", glass_backend_get_type (),
                         GLASS_BACKEND_AUTO,
                         G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY));
  g_object_class_install_property (
      object_class, PROP_ACTIVE_BACKEND,
      g_param_spec_enum ("active-backend", "Active backend",
                         "The backend in use (auto until the caps are known)",
                         glass_backend_get_type (), GLASS_BACKEND_AUTO,
                         G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
      object_class, PROP_N_THREADS,
      g_param_spec_uint ("n-threads", "Threads",
                         "Most threads that the CPU backend uses (0 = automatic)", 0, G_MAXUINT, 0,
                         live));
  g_object_class_install_property (
      object_class, PROP_ALWAYS_COPY,
      g_param_spec_boolean ("always-copy", "Always copy",
                            "Never draw in place, for a decoder that goes on reading its frames",
                            FALSE, live));
}

static void
gst_glass_filter_class_init (GstGlassFilterClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gst_glass_filter_set_property;
  object_class->get_property = gst_glass_filter_get_property;
  object_class->finalize = gst_glass_filter_finalize;
  install_properties (object_class);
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
  g_signal_new_class_handler (
      "apply", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,
      G_CALLBACK (gst_glass_filter_apply), NULL, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);

  gst_element_class_set_static_metadata (
      GST_ELEMENT_CLASS (klass), "Glass filter", "Filter/Effect/Video",
      "Draws Liquid Glass over video. Each glass is a child with the per-glass properties: "
      "glass0 to glass255, and those of the scene by name, as in glass1::role=button or "
      "title::label=Hello",
      "The glassfilter project");
  gst_type_mark_as_plugin_api (glass_backend_get_type (), 0);
  gst_type_mark_as_plugin_api (GST_TYPE_GLASS_CHILD, 0);
  gst_type_mark_as_plugin_api (glass_role_get_type (), 0);
  gst_type_mark_as_plugin_api (glass_align_get_type (), 0);
  gst_type_mark_as_plugin_api (glass_anchor_get_type (), 0);
  gst_type_mark_as_plugin_api (glass_time_origin_get_type (), 0);
  gst_type_mark_as_plugin_api (glass_profile_get_type (), 0);
}
