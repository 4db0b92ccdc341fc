/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/backend.h"
#include "filter/buffers.h"
#include "filter/caps.h"
#include "filter/children.h"
#include "filter/debug.h"
#include "filter/fields.h"
#include "filter/filter.h"
#include "filter/navigation.h"
#include "filter/sources.h"

GST_DEBUG_CATEGORY (gst_glass_filter_debug);

static GstBaseTransformClass *parent_class;

static void
forget_caps (GstGlassFilter *self)
{
  g_clear_pointer (&self->pool, glass_pool_free);
  g_clear_pointer (&self->woven, glass_fields_free_frame);
  gst_clear_caps (&self->caps);
}

static gboolean
gst_glass_filter_stop (GstBaseTransform *transform)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);

  glass_sources_stop (self);
  forget_caps (self);
  glass_gl_path_close (&self->gl);
  return TRUE;
}

static gboolean
gst_glass_filter_start (GstBaseTransform *transform)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);

  GST_OBJECT_LOCK (self);
  self->stats = (GlassStats){0};
  GST_OBJECT_UNLOCK (self);

  self->timer = (GlassFrameTimer){0};
  self->warned_of_bad_buffer = FALSE;
  if (glass_sources_start (self) && glass_backend_start (self))
    return TRUE;
  gst_glass_filter_stop (transform);
  return FALSE;
}

static GstStateChangeReturn
gst_glass_filter_change_state (GstElement *element, GstStateChange transition)
{
  if (transition == GST_STATE_CHANGE_READY_TO_NULL)
    glass_gl_path_forget_display (&GST_GLASS_FILTER (element)->gl);
  return GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);
}

static void
gst_glass_filter_set_context (GstElement *element, GstContext *context)
{
  glass_gl_path_set_context (&GST_GLASS_FILTER (element)->gl, context);
  GST_ELEMENT_CLASS (parent_class)->set_context (element, context);
}

static gboolean
gst_glass_filter_query (GstBaseTransform *transform, GstPadDirection direction, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) == GST_QUERY_CONTEXT &&
      glass_gl_path_answer (&GST_GLASS_FILTER (transform)->gl, query))
    return TRUE;
  return parent_class->query (transform, direction, query);
}

/* Warns of a frame that is too large, since upstream would only say "not negotiated". It is no
 * error, because upstream may offer another size. */
static gboolean
gst_glass_filter_accept_caps (GstBaseTransform *transform, GstPadDirection direction, GstCaps *caps)
{
  GstVideoInfo info;

  if (gst_caps_is_fixed (caps) && gst_video_info_from_caps (&info, caps) &&
      MAX (info.width, info.height) > GLASS_MAX_FRAME_PX)
    GST_ELEMENT_WARNING (transform, STREAM, FORMAT,
                         ("The frame is %dx%d, and the limit is %d px a side", info.width,
                          info.height, GLASS_MAX_FRAME_PX),
                         (NULL));
  return parent_class->accept_caps (transform, direction, caps);
}

static gboolean
gst_glass_filter_set_caps (GstBaseTransform *transform, GstCaps *caps, GstCaps *same_caps)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);
  GstVideoInfo info;

  if (!gst_video_info_from_caps (&info, caps))
    return FALSE;

  GST_DEBUG_OBJECT (self, "New caps: %" GST_PTR_FORMAT, caps);
  forget_caps (self);
  self->caps = gst_caps_ref (caps);
  self->info = info;
  glass_colour_fill_defaults (&self->info);
  if (info.interlace_mode == GST_VIDEO_INTERLACE_MODE_ALTERNATE)
    self->woven = glass_fields_new_frame (&self->info);
  glass_backend_choose (self);
  return TRUE;
}

/* Downstream answers, so that upstream can use its pool and attach overlays for it to draw. But
 * glass is placed in the frame as stored, so upstream has to crop, rotate and upload for itself. */
static gboolean
gst_glass_filter_propose_allocation (GstBaseTransform *transform, GstQuery *decided,
                                     GstQuery *query)
{
  const GType unwanted[] = {GST_VIDEO_CROP_META_API_TYPE,
                            GST_VIDEO_AFFINE_TRANSFORMATION_META_API_TYPE,
                            GST_VIDEO_GL_TEXTURE_UPLOAD_META_API_TYPE};
  GstGlassFilter *self = GST_GLASS_FILTER (transform);
  GstCaps *caps;
  guint index;

  /* Downstream may offer the pool that we hold, and upstream cannot configure an active one. */
  g_clear_pointer (&self->pool, glass_pool_free);

  gboolean answered = parent_class->propose_allocation (transform, decided, query);

  gst_query_parse_allocation (query, &caps, NULL);
  if (caps && glass_gl_caps_are_textures (caps)) {
    glass_gl_path_propose (&self->gl, query);
    answered = TRUE;
  }
  for (guint i = 0; i < G_N_ELEMENTS (unwanted); i++)
    while (gst_query_find_allocation_meta (query, unwanted[i], &index))
      gst_query_remove_nth_allocation_meta (query, index);
  return answered;
}

/* The picture keeps its geometry, so whatever describes it still holds. A parent buffer would only
 * keep the input from going back to its decoder. */
static gboolean
gst_glass_filter_transform_meta (GstBaseTransform *transform, GstBuffer *output, GstMeta *meta,
                                 GstBuffer *input)
{
  return meta->info->api != GST_PARENT_BUFFER_META_API_TYPE && !glass_gl_meta_is_stale (meta);
}

static gboolean
gst_glass_filter_sink_event (GstBaseTransform *transform, GstEvent *event)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);

  glass_frame_timer_hear (&self->timer, event);
  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP && glass_engine_is_started (self->engine))
    glass_engine_flush (self->engine);
  if (GST_EVENT_TYPE (event) == GST_EVENT_EOS && glass_engine_is_flowing (self->engine))
    glass_engine_end_stream (self->engine);
  return parent_class->sink_event (transform, event);
}

static gboolean
gst_glass_filter_src_event (GstBaseTransform *transform, GstEvent *event)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);
  gboolean interactive = FALSE;

  if (GST_EVENT_TYPE (event) == GST_EVENT_RECONFIGURE)
    g_atomic_int_set (&self->pool_is_stale, TRUE);
  if (GST_EVENT_TYPE (event) == GST_EVENT_NAVIGATION)
    g_object_get (self, "interactive", &interactive, NULL);
  if (interactive)
    glass_navigation_drive (event, self->engine);
  return parent_class->src_event (transform, event);
}

/* This is where the base class drops a frame that QoS says would come too late. */
static GstFlowReturn
gst_glass_filter_submit_input_buffer (GstBaseTransform *transform, gboolean is_discont,
                                      GstBuffer *buffer)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);
  GstFlowReturn flow = parent_class->submit_input_buffer (transform, is_discont, buffer);

  if (flow == GST_BASE_TRANSFORM_FLOW_DROPPED) {
    GST_OBJECT_LOCK (self);
    self->stats.n_dropped++;
    GST_OBJECT_UNLOCK (self);
  }
  return flow;
}

static gboolean
plan_frame (GstGlassFilter *self, GstBuffer *buffer)
{
  const GstVideoInfo *info = &self->info;
  GlassFrameRequest request = {
      .frame = {.width = info->width,
                .height = info->height,
                .pixel_aspect = info->par_n > 0 ? (float) info->par_n / info->par_d : 1},
      .is_real_time = glass_redraw_is_served (&self->redraw)};
  GlassFrameParams *frame = &request.frame;
  g_autoptr (GArray) regions = g_array_new (FALSE, FALSE, sizeof (GlassRegion));
  g_autoptr (GError) error = NULL;
  GlassTimeOrigin origin;
  GstClockTimeDiff offset;
  double scale;

  g_object_get (self, "profile", &frame->profile, "scale", &scale, "reduce-transparency",
                &frame->reduce_transparency, "increase-contrast", &frame->increase_contrast,
                "reduce-motion", &frame->reduce_motion, "time-origin", &origin, "time-offset",
                &offset, "show-touches", &request.shows_touches, NULL);
  frame->scale = scale;
  /* A bare `glassfilter` draws one default glass, so that a first try shows something. */
  request.placeholder =
      request.shows_touches || g_atomic_pointer_get (&self->reader) ? NULL : "glass0";
  glass_buffer_list_regions (buffer, regions);
  request.regions = (GlassRegions){
      (GlassRegion *) regions->data, regions->len, {0, 0, info->width, info->height}};
  request.time = glass_frame_timer_tick (&self->timer, buffer, info, origin, offset);
  GST_OBJECT_LOCK (self);
  request.time.is_paused = request.is_real_time && GST_STATE (self) != GST_STATE_PLAYING;
  GST_OBJECT_UNLOCK (self);

  if (self->amend)
    self->amend (self->amend_data, &self->timer, &request);
  self->started = gst_util_get_timestamp ();
  glass_children_sync (self, glass_clock_time (request.time.stream_s));
  if (!glass_engine_plan (self->engine, &request, &error))
    GST_ELEMENT_ERROR (self, LIBRARY, SETTINGS, ("%s", error->message), (NULL));
  return !error;
}

static void
gst_glass_filter_before_transform (GstBaseTransform *transform, GstBuffer *buffer)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);

  self->has_frame = self->caps && glass_buffer_holds_frame (buffer, &self->info);
  self->is_planned = self->has_frame && plan_frame (self, buffer);

  gboolean passes =
      !self->has_frame || (self->is_planned && !glass_engine_shows_glass (self->engine));

  if (passes != gst_base_transform_is_passthrough (transform))
    GST_DEBUG_OBJECT (self,
                      passes ? "Nothing to draw, so passing buffers through" : "Drawing again");
  gst_base_transform_set_passthrough (transform, passes);
}

/* An empty buffer marks a gap. Any other that holds no frame is upstream's mistake. */
static GstFlowReturn
pass_on_without_frame (GstGlassFilter *self, GstBuffer *buffer)
{
  gsize size = gst_buffer_get_size (buffer);

  GST_DEBUG_OBJECT (self, "No frame in %" GST_PTR_FORMAT, buffer);
  if (size == 0 || GST_BUFFER_FLAG_IS_SET (buffer, GST_BUFFER_FLAG_GAP) ||
      self->warned_of_bad_buffer)
    return GST_FLOW_OK;

  g_autofree char *text = g_strdup_printf (
      "A buffer of %" G_GSIZE_FORMAT " bytes does not hold the %dx%d %s frame that its caps state",
      size, self->info.width, self->info.height, GST_VIDEO_INFO_NAME (&self->info));

  if (!glass_engine_is_flowing (self->engine)) {
    GST_ELEMENT_ERROR (self, STREAM, FORMAT, ("%s", text), (NULL));
    return GST_FLOW_ERROR;
  }
  GST_ELEMENT_WARNING (self, STREAM, FORMAT, ("%s, so it has no glass", text), (NULL));
  self->warned_of_bad_buffer = TRUE;
  return GST_FLOW_OK;
}

static GstFlowReturn
gst_glass_filter_prepare_output_buffer (GstBaseTransform *transform, GstBuffer *input,
                                        GstBuffer **output)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);

  *output = self->input = input;
  if (!self->caps)
    return GST_FLOW_NOT_NEGOTIATED;
  if (!self->has_frame)
    return pass_on_without_frame (self, input);
  if (!self->is_planned)
    return GST_FLOW_ERROR;

  /* Downstream is asked even if no buffer is needed yet. A query in mid-stream would wait for every
   * queue to drain. */
  if (g_atomic_int_compare_and_exchange (&self->pool_is_stale, TRUE, FALSE) || !self->pool) {
    g_clear_pointer (&self->pool, glass_pool_free);
    self->pool = glass_pool_new (transform->srcpad, self->caps, self->info.size);
    if (GST_PAD_IS_FLUSHING (transform->srcpad)) /* The query may have been cut short. */
      g_atomic_int_set (&self->pool_is_stale, TRUE);
  }
  if (gst_base_transform_is_passthrough (transform))
    return GST_FLOW_OK;

  GstFlowReturn flow = glass_backend_prepare (self, input, output);

  if (flow != GST_FLOW_OK)
    return flow;
  if (*output != input)
    GST_BASE_TRANSFORM_GET_CLASS (transform)->copy_metadata (transform, input, *output);
  /* A repeated frame is flagged as a gap, but the glass on it may have moved. */
  GST_BUFFER_FLAG_UNSET (*output, GST_BUFFER_FLAG_GAP);
  return GST_FLOW_OK;
}

static GstFlowReturn
gst_glass_filter_transform_ip (GstBaseTransform *transform, GstBuffer *output)
{
  GstGlassFilter *self = GST_GLASS_FILTER (transform);
  gboolean post_messages;

  if (!self->has_frame)
    return GST_FLOW_OK;
  if (!gst_base_transform_is_passthrough (transform) &&
      !glass_backend_draw (self, self->input, output))
    return GST_FLOW_ERROR;

  /* A frame with nothing to draw is counted and reported too. */
  GstClockTime render_time = gst_util_get_timestamp () - self->started;

  GST_OBJECT_LOCK (self);
  glass_stats_add (&self->stats, render_time, self->timer.budget);
  GST_OBJECT_UNLOCK (self);
  g_object_get (self, "post-messages", &post_messages, NULL);
  if (post_messages)
    glass_report_frame (self, self->engine, self->timer.stream_time, self->backend, render_time);
  return GST_FLOW_OK;
}

void
gst_glass_filter_class_init_transform (gpointer klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);
  g_autoptr (GstCaps) caps = glass_caps_new_template ();

  GST_DEBUG_CATEGORY_INIT (gst_glass_filter_debug, "glassfilter", 0, "Liquid Glass filter");
  parent_class = g_type_class_peek_parent (klass);
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  element_class->change_state = gst_glass_filter_change_state;
  element_class->set_context = gst_glass_filter_set_context;
  transform_class->query = gst_glass_filter_query;
  transform_class->start = gst_glass_filter_start;
  transform_class->stop = gst_glass_filter_stop;
  transform_class->accept_caps = gst_glass_filter_accept_caps;
  transform_class->set_caps = gst_glass_filter_set_caps;
  transform_class->propose_allocation = gst_glass_filter_propose_allocation;
  transform_class->transform_meta = gst_glass_filter_transform_meta;
  transform_class->sink_event = gst_glass_filter_sink_event;
  transform_class->src_event = gst_glass_filter_src_event;
  transform_class->submit_input_buffer = gst_glass_filter_submit_input_buffer;
  transform_class->before_transform = gst_glass_filter_before_transform;
  transform_class->prepare_output_buffer = gst_glass_filter_prepare_output_buffer;
  transform_class->transform_ip = gst_glass_filter_transform_ip;
}
