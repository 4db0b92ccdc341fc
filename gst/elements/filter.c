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
 */
#include "elements/filter.h"

#include "elements/stage.h"

enum {
  PROP_PROFILE = GLASS_PROPERTY_END,
  PROP_SCALE,
  PROP_REDUCE_TRANSPARENCY,
  PROP_INCREASE_CONTRAST,
  PROP_REDUCE_MOTION,
};

struct _GstGlassFilter {
  GstGlassFlow parent;

  GlassStage *stage;
  /* Under the object lock. */
  GlassCanvas switches; /* Without a size or a scale. */
  double scale;
};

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
gst_glass_filter_pose (GstGlassFlow *flow, GstBuffer *buffer, GlassMoment *moment)
{
  GstGlassFilter *self = GST_GLASS_FILTER (flow);
  const GstSegment *segment = &GST_BASE_TRANSFORM (self)->segment;
  GstClockTime stream_time =
      segment->format == GST_FORMAT_TIME
          ? gst_segment_to_stream_time (segment, GST_FORMAT_TIME, GST_BUFFER_PTS (buffer))
          : GST_CLOCK_TIME_NONE;
  GlassCanvas frame = moment->canvas;

  if (GST_CLOCK_TIME_IS_VALID (stream_time)) {
    gst_object_sync_values (GST_OBJECT (self), stream_time);
    moment->time_s = (double) stream_time / GST_SECOND;
  }

  GST_OBJECT_LOCK (self);
  moment->canvas = self->switches;
  moment->canvas.scale = self->scale > 0 ? self->scale : glass_canvas_usual_scale (&frame);
  GST_OBJECT_UNLOCK (self);
  moment->canvas.width = frame.width;
  moment->canvas.height = frame.height;
  moment->canvas.pixel_aspect = frame.pixel_aspect;
  return glass_stage_pose (self->stage, stream_time, moment);
}

static GObject *
gst_glass_filter_get_child_by_name (GstChildProxy *proxy, const char *name)
{
  guint64 number;

  if (g_str_has_prefix (name, "glass") &&
      g_ascii_string_to_unsigned (name + strlen ("glass"), 10, 0, GLASS_MAX_CHILDREN - 1, &number,
                                  NULL))
    return g_object_ref (G_OBJECT (glass_stage_child (GST_GLASS_FILTER (proxy)->stage, number)));
  return NULL;
}

static GObject *
gst_glass_filter_get_child_by_index (GstChildProxy *proxy, guint index)
{
  GstGlassChild *child = glass_stage_nth_child (GST_GLASS_FILTER (proxy)->stage, index);

  return child ? g_object_ref (G_OBJECT (child)) : NULL;
}

static guint
gst_glass_filter_get_children_count (GstChildProxy *proxy)
{
  return glass_stage_count_children (GST_GLASS_FILTER (proxy)->stage);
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
  return id == PROP_REDUCE_TRANSPARENCY ? &self->switches.reduce_transparency
         : id == PROP_INCREASE_CONTRAST ? &self->switches.increase_contrast
                                        : &self->switches.reduce_motion;
}

static void
gst_glass_filter_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassFilter *self = GST_GLASS_FILTER (object);

  if (id < GLASS_PROPERTY_END) {
    g_object_set_property (G_OBJECT (glass_stage_child (self->stage, 0)), spec->name, value);
    return;
  }
  GST_OBJECT_LOCK (self);
  if (id == PROP_PROFILE)
    self->switches.profile = g_value_get_enum (value);
  else if (id == PROP_SCALE)
    self->scale = g_value_get_double (value);
  else
    *switch_of (self, id) = g_value_get_boolean (value);
  GST_OBJECT_UNLOCK (self);
}

static void
gst_glass_filter_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassFilter *self = GST_GLASS_FILTER (object);

  if (id < GLASS_PROPERTY_END) {
    g_object_get_property (G_OBJECT (glass_stage_child (self->stage, 0)), spec->name, value);
    return;
  }
  GST_OBJECT_LOCK (self);
  if (id == PROP_PROFILE)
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
  G_OBJECT_CLASS (gst_glass_filter_parent_class)->finalize (object);
}

static void
gst_glass_filter_init (GstGlassFilter *self)
{
  self->stage = glass_stage_new (GST_ELEMENT (self));
  glass_stage_child (self->stage, 0);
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
      g_param_spec_double ("scale", "Scale", "px per pt (0 = the frame's short side / 390)", 0,
                           GLASS_MAX_SCALE, 0, live));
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
}

static void
gst_glass_filter_class_init (GstGlassFilterClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gst_glass_filter_set_property;
  object_class->get_property = gst_glass_filter_get_property;
  object_class->finalize = gst_glass_filter_finalize;
  install_properties (object_class);
  GST_GLASS_FLOW_CLASS (klass)->pose = gst_glass_filter_pose;

  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "Glass filter",
                                         "Filter/Effect/Video", "Draws Liquid Glass over video",
                                         "The glassfilter project");
  gst_type_mark_as_plugin_api (GST_TYPE_GLASS_FLOW, 0);
  gst_type_mark_as_plugin_api (GST_TYPE_GLASS_CHILD, 0);
  gst_type_mark_as_plugin_api (glass_role_get_type (), 0);
  gst_type_mark_as_plugin_api (glass_profile_get_type (), 0);
}
