#include "elements/flow.h"

#include "cpu/renderer.h"

enum {
  PROP_BACKEND = 1,
  PROP_ACTIVE_BACKEND,
  PROP_N_THREADS
};

typedef struct {
  /* Under the object lock. */
  GlassBackend backend, active_backend;
  guint n_threads;

  /* The streaming thread's. */
  GstVideoInfo info;
  GlassMoment moment;
  gboolean posed;
  GstClockTime started;
  GlassComposer *composer;
  GlassPlan plan;
  GlassCpuRenderer *cpu;
  GstBufferPool *copies; /* For frames that are not ours to write on. */
  GstBuffer *input;      /* Borrowed, for one frame. */
} GstGlassFlowPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (GstGlassFlow, gst_glass_flow, GST_TYPE_BASE_TRANSFORM)

#define PRIVATE(object)                                                                            \
  ((GstGlassFlowPrivate *) gst_glass_flow_get_instance_private (GST_GLASS_FLOW (object)))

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

static void
drop_pool (GstBufferPool *pool)
{
  gst_buffer_pool_set_active (pool, FALSE);
  gst_object_unref (pool);
}

static gboolean
gst_glass_flow_start (GstBaseTransform *transform)
{
  GstGlassFlowPrivate *priv = PRIVATE (transform);

  priv->composer = glass_composer_new ();
  priv->cpu = glass_cpu_renderer_new ();
  glass_plan_init (&priv->plan);
  return TRUE;
}

static gboolean
gst_glass_flow_stop (GstBaseTransform *transform)
{
  GstGlassFlowPrivate *priv = PRIVATE (transform);

  g_clear_pointer (&priv->copies, drop_pool);
  g_clear_pointer (&priv->cpu, glass_cpu_renderer_free);
  g_clear_pointer (&priv->composer, glass_composer_free);
  glass_plan_clear (&priv->plan);
  gst_video_info_init (&priv->info);
  return TRUE;
}

static GstBufferPool *
new_pool (GstCaps *caps, gsize size)
{
  GstBufferPool *pool = gst_video_buffer_pool_new ();
  GstStructure *config = gst_buffer_pool_get_config (pool);

  gst_buffer_pool_config_set_params (config, caps, size, 0, 0);
  gst_buffer_pool_config_set_allocator (config, NULL, &(GstAllocationParams){.align = 63});
  gst_buffer_pool_set_config (pool, config);
  gst_buffer_pool_set_active (pool, TRUE);
  return pool;
}

static gboolean
gst_glass_flow_set_caps (GstBaseTransform *transform, GstCaps *caps, GstCaps *same_caps)
{
  GstGlassFlowPrivate *priv = PRIVATE (transform);
  GstVideoInfo info;

  if (!gst_video_info_from_caps (&info, caps))
    return FALSE;
  if (MAX (info.width, info.height) > GLASS_MAX_FRAME_PX) {
    GST_ELEMENT_ERROR (transform, STREAM, FORMAT,
                       ("The frame is %dx%d, and the limit is %d px a side", info.width,
                        info.height, GLASS_MAX_FRAME_PX),
                       (NULL));
    return FALSE;
  }

  float white = glass_format_white (&info);

  if (white < 1 && white != priv->plan.white)
    GST_ELEMENT_WARNING (transform, STREAM, FORMAT,
                         ("Glass was measured on SDR video only: on this HDR video, its white is "
                          "the reference white, and highlights behind it are clipped to that"),
                         (NULL));
  priv->plan.white = white;
  priv->info = info;
  g_clear_pointer (&priv->copies, drop_pool);
  priv->copies = new_pool (caps, info.size);

  GST_OBJECT_LOCK (transform);
  priv->active_backend = GLASS_BACKEND_CPU;
  GST_OBJECT_UNLOCK (transform);
  return TRUE;
}

/* Glass is placed in the frame as stored, so upstream has to crop, turn and upload for itself. */
static gboolean
gst_glass_flow_propose_allocation (GstBaseTransform *transform, GstQuery *decided, GstQuery *query)
{
  const GType unwanted[] = {GST_VIDEO_CROP_META_API_TYPE,
                            GST_VIDEO_AFFINE_TRANSFORMATION_META_API_TYPE,
                            GST_VIDEO_GL_TEXTURE_UPLOAD_META_API_TYPE};
  guint index;

  if (!GST_BASE_TRANSFORM_CLASS (gst_glass_flow_parent_class)
           ->propose_allocation (transform, decided, query))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (unwanted); i++)
    while (gst_query_find_allocation_meta (query, unwanted[i], &index))
      gst_query_remove_nth_allocation_meta (query, index);
  return TRUE;
}

/* The picture keeps its geometry, so whatever describes it still holds. */
static gboolean
gst_glass_flow_transform_meta (GstBaseTransform *transform, GstBuffer *output, GstMeta *meta,
                               GstBuffer *input)
{
  return TRUE;
}

static gboolean
gst_glass_flow_sink_event (GstBaseTransform *transform, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP && PRIVATE (transform)->composer)
    glass_composer_flush (PRIVATE (transform)->composer);
  return GST_BASE_TRANSFORM_CLASS (gst_glass_flow_parent_class)->sink_event (transform, event);
}

static gboolean
shows_glass (const GlassMoment *moment)
{
  for (guint i = 0; i < moment->n_poses; i++)
    if (!glass_pose_is_hidden (&moment->poses[i], &moment->canvas))
      return TRUE;
  return FALSE;
}

static void
gst_glass_flow_before_transform (GstBaseTransform *transform, GstBuffer *buffer)
{
  GstGlassFlow *self = GST_GLASS_FLOW (transform);
  GstGlassFlowPrivate *priv = PRIVATE (self);
  const GstVideoInfo *info = &priv->info;

  priv->started = gst_util_get_timestamp ();
  priv->moment = (GlassMoment){
      .canvas = {info->width, info->height,
                 info->par_n > 0 ? (float) info->par_n / info->par_d : 1},
  };
  priv->posed =
      info->width > 0 && GST_GLASS_FLOW_GET_CLASS (self)->pose (self, buffer, &priv->moment);
  gst_base_transform_set_passthrough (transform, priv->posed && !shows_glass (&priv->moment));
}

static GstFlowReturn
gst_glass_flow_prepare_output_buffer (GstBaseTransform *transform, GstBuffer *input,
                                      GstBuffer **output)
{
  GstGlassFlowPrivate *priv = PRIVATE (transform);

  if (!priv->posed)
    return priv->info.width > 0 ? GST_FLOW_ERROR : GST_FLOW_NOT_NEGOTIATED;
  *output = priv->input = input;
  if (gst_base_transform_is_passthrough (transform) ||
      (gst_buffer_is_writable (input) && gst_buffer_is_all_memory_writable (input)))
    return GST_FLOW_OK;

  GstFlowReturn flow = gst_buffer_pool_acquire_buffer (priv->copies, output, NULL);

  if (flow == GST_FLOW_OK)
    GST_BASE_TRANSFORM_GET_CLASS (transform)->copy_metadata (transform, input, *output);
  return flow;
}

static gboolean
plan_frame (GstGlassFlow *self, GlassProbeFunc probe, gpointer probe_data)
{
  GstGlassFlowPrivate *priv = PRIVATE (self);
  g_autoptr (GError) error = NULL;

  priv->moment.probe = probe;
  priv->moment.probe_data = probe_data;
  if (glass_composer_plan (priv->composer, &priv->moment, &priv->plan, &error))
    return TRUE;
  GST_ELEMENT_ERROR (self, RESOURCE, READ, ("%s", error->message), (NULL));
  return FALSE;
}

static gboolean
map_frame (GstGlassFlow *self, GstVideoFrame *frame, GstBuffer *buffer, GstMapFlags flags)
{
  if (gst_video_frame_map (frame, &PRIVATE (self)->info, buffer,
                           flags | (GstMapFlags) GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return TRUE;
  GST_ELEMENT_ERROR (self, STREAM, FORMAT, ("A buffer does not hold the frame that its caps state"),
                     (NULL));
  return FALSE;
}

static gboolean
draw_mapped (GstGlassFlow *self, GstVideoFrame *input, GstVideoFrame *output)
{
  GstGlassFlowPrivate *priv = PRIVATE (self);

  GST_OBJECT_LOCK (self);
  guint n_threads = priv->n_threads;
  GST_OBJECT_UNLOCK (self);

  if (!plan_frame (self, glass_cpu_probe, input))
    return FALSE;
  glass_cpu_renderer_draw (priv->cpu, &priv->plan, input, output, n_threads);
  return TRUE;
}

static gboolean
draw_on_cpu (GstGlassFlow *self, GstBuffer *input, GstBuffer *output)
{
  GstVideoFrame from, to;
  gboolean drawn = FALSE;

  if (!map_frame (self, &to, output, GST_MAP_READWRITE))
    return FALSE;
  if (input == output) {
    drawn = draw_mapped (self, &to, &to);
  } else if (map_frame (self, &from, input, GST_MAP_READ)) {
    drawn = draw_mapped (self, &from, &to);
    gst_video_frame_unmap (&from);
  }
  gst_video_frame_unmap (&to);
  return drawn;
}

static GstFlowReturn
gst_glass_flow_transform_ip (GstBaseTransform *transform, GstBuffer *output)
{
  GstGlassFlow *self = GST_GLASS_FLOW (transform);
  GstGlassFlowPrivate *priv = PRIVATE (self);
  GstGlassFlowClass *klass = GST_GLASS_FLOW_GET_CLASS (self);

  if (!gst_base_transform_is_passthrough (transform) && !draw_on_cpu (self, priv->input, output))
    return GST_FLOW_ERROR;
  if (klass->drawn)
    klass->drawn (self, &priv->moment, priv->active_backend,
                  gst_util_get_timestamp () - priv->started);
  return GST_FLOW_OK;
}

static void
gst_glass_flow_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassFlowPrivate *priv = PRIVATE (object);

  GST_OBJECT_LOCK (object);
  if (id == PROP_BACKEND)
    priv->backend = g_value_get_enum (value);
  else
    priv->n_threads = g_value_get_uint (value);
  GST_OBJECT_UNLOCK (object);
}

static void
gst_glass_flow_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassFlowPrivate *priv = PRIVATE (object);

  GST_OBJECT_LOCK (object);
  if (id == PROP_N_THREADS)
    g_value_set_uint (value, priv->n_threads);
  else
    g_value_set_enum (value, id == PROP_BACKEND ? priv->backend : priv->active_backend);
  GST_OBJECT_UNLOCK (object);
}

static void
gst_glass_flow_init (GstGlassFlow *self)
{
  gst_base_transform_set_qos_enabled (GST_BASE_TRANSFORM (self), TRUE);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = gst_glass_flow_set_property;
  object_class->get_property = gst_glass_flow_get_property;
  g_object_class_install_property (object_class, PROP_BACKEND,
                                   g_param_spec_enum ("backend", "Backend", "What draws the glass",
                                                      glass_backend_get_type (), GLASS_BACKEND_AUTO,
                                                      flags | GST_PARAM_MUTABLE_READY));
  g_object_class_install_property (
      object_class, PROP_ACTIVE_BACKEND,
      g_param_spec_enum ("active-backend", "Active backend",
                         "The backend in use (auto until the caps are known)",
                         glass_backend_get_type (), GLASS_BACKEND_AUTO, flags & ~G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_N_THREADS,
      g_param_spec_uint ("n-threads", "Threads",
                         "Most threads that the CPU backend uses (0 = automatic)", 0, G_MAXUINT, 0,
                         flags | GST_PARAM_MUTABLE_PLAYING));
  gst_type_mark_as_plugin_api (glass_backend_get_type (), 0);
}

static void
gst_glass_flow_class_init (GstGlassFlowClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_caps_from_string (GST_VIDEO_CAPS_MAKE (GLASS_CPU_FORMATS));

  install_properties (G_OBJECT_CLASS (klass));
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  transform_class->start = gst_glass_flow_start;
  transform_class->stop = gst_glass_flow_stop;
  transform_class->set_caps = gst_glass_flow_set_caps;
  transform_class->propose_allocation = gst_glass_flow_propose_allocation;
  transform_class->transform_meta = gst_glass_flow_transform_meta;
  transform_class->sink_event = gst_glass_flow_sink_event;
  transform_class->before_transform = gst_glass_flow_before_transform;
  transform_class->prepare_output_buffer = gst_glass_flow_prepare_output_buffer;
  transform_class->transform_ip = gst_glass_flow_transform_ip;
}
