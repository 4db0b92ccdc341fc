#include "filter/flow.h"

#include "cpu/renderer.h"

enum {
  PROP_BACKEND = 1,
  PROP_ACTIVE_BACKEND,
  PROP_N_THREADS
};

typedef struct {
  GlassGlPath *gl;

  /* Under the object lock. */
  GlassBackend backend, active_backend;
  guint n_threads;

  /* The streaming thread's. */
  GstVideoInfo info;
  GlassMoment moment;
  gboolean posed;
  GstClockTime started;
  GlassPainter *painter;
  GstBuffer *input; /* Borrowed, for one frame. */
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
set_active_backend (GstGlassFlow *self, GlassBackend backend)
{
  GstGlassFlowPrivate *priv = PRIVATE (self);

  GST_OBJECT_LOCK (self);
  gboolean changes = priv->active_backend != backend;
  priv->active_backend = backend;
  GST_OBJECT_UNLOCK (self);

  if (changes)
    g_object_notify (G_OBJECT (self), "active-backend");
}

static gboolean
gst_glass_flow_start (GstBaseTransform *transform)
{
  GstGlassFlowPrivate *priv = PRIVATE (transform);

  GST_OBJECT_LOCK (transform);
  GlassBackend wanted = priv->backend;
  GST_OBJECT_UNLOCK (transform);

  priv->painter = glass_painter_new (GST_ELEMENT (transform), priv->gl, wanted);
  return priv->painter != NULL;
}

static gboolean
gst_glass_flow_stop (GstBaseTransform *transform)
{
  GstGlassFlowPrivate *priv = PRIVATE (transform);

  g_clear_pointer (&priv->painter, glass_painter_free);
  gst_video_info_init (&priv->info);
  return TRUE;
}

static GstStateChangeReturn
gst_glass_flow_change_state (GstElement *element, GstStateChange transition)
{
  if (transition == GST_STATE_CHANGE_READY_TO_NULL)
    glass_gl_path_forget_display (PRIVATE (element)->gl);
  return GST_ELEMENT_CLASS (gst_glass_flow_parent_class)->change_state (element, transition);
}

static void
gst_glass_flow_set_context (GstElement *element, GstContext *context)
{
  glass_gl_path_set_context (PRIVATE (element)->gl, context);
  GST_ELEMENT_CLASS (gst_glass_flow_parent_class)->set_context (element, context);
}

static gboolean
gst_glass_flow_query (GstBaseTransform *transform, GstPadDirection direction, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) == GST_QUERY_CONTEXT &&
      glass_gl_path_answer (PRIVATE (transform)->gl, query))
    return TRUE;
  return GST_BASE_TRANSFORM_CLASS (gst_glass_flow_parent_class)
      ->query (transform, direction, query);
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

  glass_painter_set_caps (priv->painter, caps, &info);
  priv->info = info;
  set_active_backend (GST_GLASS_FLOW (transform), glass_painter_backend (priv->painter));
  return TRUE;
}

/* Glass is placed in the frame as stored, so upstream has to crop, turn and upload for itself. */
static gboolean
gst_glass_flow_propose_allocation (GstBaseTransform *transform, GstQuery *decided, GstQuery *query)
{
  const GType unwanted[] = {GST_VIDEO_CROP_META_API_TYPE,
                            GST_VIDEO_AFFINE_TRANSFORMATION_META_API_TYPE,
                            GST_VIDEO_GL_TEXTURE_UPLOAD_META_API_TYPE};
  gboolean answered = GST_BASE_TRANSFORM_CLASS (gst_glass_flow_parent_class)
                          ->propose_allocation (transform, decided, query);
  GstCaps *caps;
  guint index;

  gst_query_parse_allocation (query, &caps, NULL);
  if (caps && glass_gl_caps_are_textures (caps)) {
    glass_gl_path_propose (PRIVATE (transform)->gl, query);
    answered = TRUE;
  }
  for (guint i = 0; i < G_N_ELEMENTS (unwanted); i++)
    while (gst_query_find_allocation_meta (query, unwanted[i], &index))
      gst_query_remove_nth_allocation_meta (query, index);
  return answered;
}

/* The picture keeps its geometry, so whatever describes it still holds. */
static gboolean
gst_glass_flow_transform_meta (GstBaseTransform *transform, GstBuffer *output, GstMeta *meta,
                               GstBuffer *input)
{
  return !glass_gl_meta_is_stale (meta);
}

static gboolean
gst_glass_flow_sink_event (GstBaseTransform *transform, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP && PRIVATE (transform)->painter)
    glass_painter_flush (PRIVATE (transform)->painter);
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
  if (gst_base_transform_is_passthrough (transform))
    return GST_FLOW_OK;

  GstFlowReturn flow = glass_painter_prepare (priv->painter, input, output);

  if (flow == GST_FLOW_OK && *output != input)
    GST_BASE_TRANSFORM_GET_CLASS (transform)->copy_metadata (transform, input, *output);
  return flow;
}

static GstFlowReturn
gst_glass_flow_transform_ip (GstBaseTransform *transform, GstBuffer *output)
{
  GstGlassFlow *self = GST_GLASS_FLOW (transform);
  GstGlassFlowPrivate *priv = PRIVATE (self);
  GstGlassFlowClass *klass = GST_GLASS_FLOW_GET_CLASS (self);

  GST_OBJECT_LOCK (self);
  guint n_threads = priv->n_threads;
  GST_OBJECT_UNLOCK (self);

  if (!gst_base_transform_is_passthrough (transform) &&
      !glass_painter_paint (priv->painter, &priv->moment, priv->input, output, n_threads))
    return GST_FLOW_ERROR;
  set_active_backend (self, glass_painter_backend (priv->painter));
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
gst_glass_flow_finalize (GObject *object)
{
  glass_gl_path_free (PRIVATE (object)->gl);
  G_OBJECT_CLASS (gst_glass_flow_parent_class)->finalize (object);
}

static void
gst_glass_flow_init (GstGlassFlow *self)
{
  PRIVATE (self)->gl = glass_gl_path_new (GST_ELEMENT (self));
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
  glass_gl_append_caps (caps);
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  G_OBJECT_CLASS (klass)->finalize = gst_glass_flow_finalize;
  element_class->change_state = gst_glass_flow_change_state;
  element_class->set_context = gst_glass_flow_set_context;
  transform_class->query = gst_glass_flow_query;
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
