/**
 * SECTION:element-glassfilter
 * @title: glassfilter
 *
 * Draws Liquid Glass over video. Each glass is a child, `glass0` to `glass255`, made when it is
 * first named; the filter's own per-glass properties are those of `glass0`.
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

#include "filter/clock.h"
#include "filter/navigation.h"
#include "filter/report.h"
#include "filter/stage.h"

enum {
  PROP_PROFILE = GLASS_PROPERTY_END,
  PROP_SCALE,
  PROP_REDUCE_TRANSPARENCY,
  PROP_INCREASE_CONTRAST,
  PROP_REDUCE_MOTION,
  PROP_SCENE_FILE,
  PROP_INTERACTIVE,
  PROP_POST_MESSAGES,
  PROP_STATS,
};

struct _GstGlassFilter {
  GstGlassFlow parent;

  GlassRoster *roster;
  GlassStage *stage;
  GlassClock clock; /* The streaming thread's. */

  /* Under the object lock. */
  GlassCanvas switches; /* Without a size or a scale. */
  double scale;
  gboolean interactive, post_messages;
  GlassStats stats;
};

#define PARENT_TRANSFORM GST_BASE_TRANSFORM_CLASS (gst_glass_filter_parent_class)

static void gst_glass_filter_child_proxy_init (GstChildProxyInterface *iface);

G_DEFINE_TYPE_WITH_CODE (GstGlassFilter, gst_glass_filter, GST_TYPE_GLASS_FLOW,
                         G_IMPLEMENT_INTERFACE (GST_TYPE_CHILD_PROXY,
                                                gst_glass_filter_child_proxy_init))
GST_ELEMENT_REGISTER_DEFINE (glassfilter, "glassfilter", GST_RANK_NONE, GST_TYPE_GLASS_FILTER);

static GType
glass_profile_get_type (void)
{
  static const GEnumValue values[] = {
      {GLASS_PROFILE_REFINED, "The best fit to all the device evidence", "refined"},
      {GLASS_PROFILE_MEASURED, "The calibration study's equations as published", "measured"},
      {GLASS_PROFILE_LEGACY, "The analytic model that came before the study", "legacy"},
      {0},
  };
  static gsize type;

  if (g_once_init_enter (&type))
    g_once_init_leave (&type, g_enum_register_static ("GstGlassProfile", values));
  return type;
}

static gboolean
gst_glass_filter_start (GstBaseTransform *transform)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);

  self->clock = (GlassClock){0};
  GST_OBJECT_LOCK (self);
  self->stats = (GlassStats){0};
  GST_OBJECT_UNLOCK (self);
  if (!glass_stage_start (self->stage))
    return FALSE;
  if (PARENT_TRANSFORM->start (transform))
    return TRUE;
  glass_stage_stop (self->stage);
  return FALSE;
}

static gboolean
gst_glass_filter_stop (GstBaseTransform *transform)
{
  glass_stage_stop (GST_GLASS_FILTER (transform)->stage);
  return PARENT_TRANSFORM->stop (transform);
}

static gboolean
gst_glass_filter_sink_event (GstBaseTransform *transform, GstEvent *event)
{
  glass_clock_hear (&GST_GLASS_FILTER (transform)->clock, event);
  return PARENT_TRANSFORM->sink_event (transform, event);
}

static gboolean
gst_glass_filter_src_event (GstBaseTransform *transform, GstEvent *event)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);

  GST_OBJECT_LOCK (self);
  gboolean interactive = self->interactive;
  GST_OBJECT_UNLOCK (self);

  if (interactive && GST_EVENT_TYPE (event) == GST_EVENT_NAVIGATION)
    glass_navigation_drive (event, self->stage);
  return PARENT_TRANSFORM->src_event (transform, event);
}

static gboolean
gst_glass_filter_touch (GstGlassFilter *self, const char *phase, double x, double y, guint finger)
{
  static const char *const phases[] = {GLASS_PHASE_NAMES};

  for (guint i = 0; i < G_N_ELEMENTS (phases); i++)
    if (g_strcmp0 (phase, phases[i]) == 0)
      return glass_stage_touch (self->stage, (GlassTouch){0, i, finger, x, y});
  GST_ELEMENT_WARNING (self, LIBRARY, SETTINGS,
                       ("touch: the phase must be down, move, up or cancel"), (NULL));
  return FALSE;
}

/* This is where the base class drops a frame that QoS says would come too late. */
static GstFlowReturn
gst_glass_filter_submit_input_buffer (GstBaseTransform *transform, gboolean is_discont,
                                      GstBuffer *buffer)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);
  GstFlowReturn flow = PARENT_TRANSFORM->submit_input_buffer (transform, is_discont, buffer);

  if (flow == GST_BASE_TRANSFORM_FLOW_DROPPED) {
    GST_OBJECT_LOCK (self);
    self->stats.n_dropped++;
    GST_OBJECT_UNLOCK (self);
  }
  return flow;
}

static gboolean
gst_glass_filter_pose (GstGlassFlow *flow, GstBuffer *buffer, GlassMoment *moment)
{
  GstGlassFilter *self = GST_GLASS_FILTER (flow);
  GlassFrameTime time = glass_clock_tick (&self->clock, buffer);
  GlassCanvas frame = moment->canvas;

  GST_OBJECT_LOCK (self);
  moment->canvas = self->switches;
  moment->canvas.scale = self->scale;
  GST_OBJECT_UNLOCK (self);
  moment->canvas.width = frame.width;
  moment->canvas.height = frame.height;
  moment->canvas.pixel_aspect = frame.pixel_aspect;
  moment->time_s = time.stream_s;
  glass_roster_warn_of_strangers (self->roster);
  return glass_stage_pose (self->stage, time, moment);
}

static void
gst_glass_filter_drawn (GstGlassFlow *flow, const GlassMoment *moment, GlassBackend backend,
                        GstClockTime render_time)
{
  GstGlassFilter *self = GST_GLASS_FILTER (flow);

  GST_OBJECT_LOCK (self);
  gboolean post_messages = self->post_messages;

  glass_stats_add (&self->stats, render_time, self->clock.budget);
  GST_OBJECT_UNLOCK (self);

  if (post_messages) {
    GstStructure *frame =
        glass_report_frame (moment, self->clock.stream_time, backend, render_time);

    gst_element_post_message (GST_ELEMENT (self),
                              gst_message_new_element (GST_OBJECT (self), frame));
  }
}

static GObject *
gst_glass_filter_get_child_by_name (GstChildProxy *proxy, const char *name)
{
  GstGlassChild *child = glass_roster_find (GST_GLASS_FILTER (proxy)->roster, name);

  return child ? g_object_ref (G_OBJECT (child)) : NULL;
}

static GObject *
gst_glass_filter_get_child_by_index (GstChildProxy *proxy, guint index)
{
  GstGlassChild *child = glass_roster_nth (GST_GLASS_FILTER (proxy)->roster, index);

  return child ? g_object_ref (G_OBJECT (child)) : NULL;
}

static guint
gst_glass_filter_get_children_count (GstChildProxy *proxy)
{
  return glass_roster_count (GST_GLASS_FILTER (proxy)->roster);
}

static void
gst_glass_filter_child_proxy_init (GstChildProxyInterface *iface)
{
  iface->get_child_by_name = gst_glass_filter_get_child_by_name;
  iface->get_child_by_index = gst_glass_filter_get_child_by_index;
  iface->get_children_count = gst_glass_filter_get_children_count;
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
  default:
    return &self->post_messages;
  }
}

static void
gst_glass_filter_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassFilter *self = GST_GLASS_FILTER (object);

  if (id < GLASS_PROPERTY_END) {
    g_object_set_property (G_OBJECT (glass_roster_child (self->roster, 0)), spec->name, value);
    return;
  }
  if (id == PROP_SCENE_FILE) {
    glass_stage_set_scene_file (self->stage, g_value_get_string (value));
    return;
  }
  GST_OBJECT_LOCK (self);
  gboolean lets_go = id == PROP_INTERACTIVE && self->interactive && !g_value_get_boolean (value);

  if (id == PROP_PROFILE)
    self->switches.profile = g_value_get_enum (value);
  else if (id == PROP_SCALE)
    self->scale = g_value_get_double (value);
  else
    *switch_of (self, id) = g_value_get_boolean (value);
  GST_OBJECT_UNLOCK (self);
  if (lets_go)
    glass_stage_cancel_touches (self->stage);
}

static void
gst_glass_filter_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassFilter *self = GST_GLASS_FILTER (object);

  if (id < GLASS_PROPERTY_END) {
    g_object_get_property (G_OBJECT (glass_roster_child (self->roster, 0)), spec->name, value);
    return;
  }
  if (id == PROP_SCENE_FILE) {
    g_value_take_string (value, glass_stage_dup_scene_file (self->stage));
    return;
  }
  GST_OBJECT_LOCK (self);
  if (id == PROP_STATS)
    g_value_take_boxed (value, glass_stats_describe (&self->stats));
  else if (id == PROP_PROFILE)
    g_value_set_enum (value, self->switches.profile);
  else if (id == PROP_SCALE)
    g_value_set_double (value, self->scale);
  else
    g_value_set_boolean (value, *switch_of (self, id));
  GST_OBJECT_UNLOCK (self);
}

static void
gst_glass_filter_finalize (GObject *object)
{
  glass_stage_free (GST_GLASS_FILTER (object)->stage);
  glass_roster_free (GST_GLASS_FILTER (object)->roster);
  G_OBJECT_CLASS (gst_glass_filter_parent_class)->finalize (object);
}

static void
gst_glass_filter_init (GstGlassFilter *self)
{
  self->roster = glass_roster_new (GST_ELEMENT (self));
  self->stage = glass_stage_new (GST_ELEMENT (self), self->roster);
  glass_roster_child (self->roster, 0);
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
}

static void
gst_glass_filter_class_init (GstGlassFilterClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);

  object_class->set_property = gst_glass_filter_set_property;
  object_class->get_property = gst_glass_filter_get_property;
  object_class->finalize = gst_glass_filter_finalize;
  install_properties (object_class);
  transform_class->start = gst_glass_filter_start;
  transform_class->stop = gst_glass_filter_stop;
  transform_class->sink_event = gst_glass_filter_sink_event;
  transform_class->src_event = gst_glass_filter_src_event;
  transform_class->submit_input_buffer = gst_glass_filter_submit_input_buffer;
  GST_GLASS_FLOW_CLASS (klass)->pose = gst_glass_filter_pose;
  GST_GLASS_FLOW_CLASS (klass)->drawn = gst_glass_filter_drawn;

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

  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "Glass filter",
                                         "Filter/Effect/Video", "Draws Liquid Glass over video",
                                         "The glassfilter project");
  gst_type_mark_as_plugin_api (GST_TYPE_GLASS_FLOW, 0);
  gst_type_mark_as_plugin_api (GST_TYPE_GLASS_CHILD, 0);
  gst_type_mark_as_plugin_api (glass_role_get_type (), 0);
  gst_type_mark_as_plugin_api (glass_profile_get_type (), 0);
}
