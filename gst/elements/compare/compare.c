/* SPDX-License-Identifier: LGPL-2.1-or-later */
/**
 * SECTION:element-glasscompare
 * @title: glasscompare
 *
 * Shows a capture of Apple's glass with a render of ours, and measures how far apart they are.
 * Each frame of the capture gives one frame out, at its own time, so a variable rate is kept. Its
 * partner is the frame of the render that is showing then.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 -m glasscompare name=compare mode=wipe ! videoconvert ! autovideosink \
 *     filesrc location=capture.mp4 ! decodebin ! compare.capture \
 *     filesrc location=backdrop.mp4 ! decodebin ! glassfilter ! compare.render
 * ]|
 */
#include "compare/compare.h"

#include "compare/comparepad.h"
#include "engine.h"

GST_DEBUG_CATEGORY (gst_glass_compare_debug);
#define GST_CAT_DEFAULT gst_glass_compare_debug

/* Containers round timestamps, to 1/600 s in QuickTime: frames this close count as simultaneous. */
#define SAME_TIME (2 * GST_MSECOND)
#define NOMINAL_FPS 30
/* How long a live pipeline waits before it looks again for a capture that has stalled. */
#define STALL_STEP (GST_SECOND / NOMINAL_FPS)

#define SIZE_RANGE "[1," G_STRINGIFY (GLASS_MAX_FRAME_PX) "]"
#define SINK_CAPS                                                                                  \
  "video/x-raw, format=(string)" GST_VIDEO_FORMATS_ALL ", width=(int)" SIZE_RANGE                  \
  ", height=(int)" SIZE_RANGE ", framerate=" GST_VIDEO_FPS_RANGE

static GstStaticPadTemplate capture_template =
    GST_STATIC_PAD_TEMPLATE ("capture", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS (SINK_CAPS));
static GstStaticPadTemplate render_template =
    GST_STATIC_PAD_TEMPLATE ("render", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS (SINK_CAPS));
static GstStaticPadTemplate src_template = GST_STATIC_PAD_TEMPLATE (
    "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS (GST_VIDEO_CAPS_MAKE ("BGRx")));

enum {
  PROP_MODE = 1,
  PROP_WIPE_POSITION,
  PROP_BLINK_INTERVAL,
  PROP_GAIN,
  PROP_REGIONS,
  PROP_POST_MESSAGES,
  N_PROPERTIES
};

struct _GstGlassCompare {
  GstVideoAggregator parent;
  GstGlassComparePad *capture, *render;
  GValue properties[N_PROPERTIES]; /* Under the object lock. */
};

G_DEFINE_TYPE (GstGlassCompare, gst_glass_compare, GST_TYPE_VIDEO_AGGREGATOR)
GST_ELEMENT_REGISTER_DEFINE (glasscompare, "glasscompare", GST_RANK_NONE,
                             gst_glass_compare_get_type ());

static GLASS_DEFINE_ENUM (
    mode_get_type, "GstGlassCompareMode",
    {GLASS_VIEW_SIDE_BY_SIDE, "The capture, and the render to its right", "side-by-side"},
    {GLASS_VIEW_WIPE, "The capture left of wipe-position, the render right of it", "wipe"},
    {GLASS_VIEW_BLINK, "The capture and the render in turn", "blink"},
    {GLASS_VIEW_DIFFERENCE, "The absolute difference, times gain", "difference"});

static gboolean
read_region (const GValue *value, GlassBox *box)
{
  double numbers[4];

  if (gst_value_array_get_size (value) != 4)
    return FALSE;
  for (int i = 0; i < 4; i++) {
    numbers[i] = g_value_get_double (gst_value_array_get_value (value, i));
    if (!(fabs (numbers[i]) <= GLASS_MAX_COORDINATE_PX) || (i >= 2 && numbers[i] < 0))
      return FALSE;
  }
  *box = (GlassBox){lround (numbers[0]), lround (numbers[1]), lround (numbers[0] + numbers[2]),
                    lround (numbers[1] + numbers[3])};
  return TRUE;
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassCompare *self = GST_GLASS_COMPARE (object);

  for (guint i = 0; id == PROP_REGIONS && i < gst_value_array_get_size (value); i++)
    if (!read_region (gst_value_array_get_value (value, i), &(GlassBox){0})) {
      g_warning ("%s: \"regions\" takes <<x,y,width,height>,...>, with no negative size and "
                 "nothing past %.0f px. It is left as it was",
                 GST_OBJECT_NAME (self), GLASS_MAX_COORDINATE_PX);
      return;
    }
  GST_OBJECT_LOCK (self);
  g_value_unset (&self->properties[id]);
  gst_value_init_and_copy (&self->properties[id], value);
  GST_OBJECT_UNLOCK (self);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GST_OBJECT_LOCK (object);
  g_value_copy (&GST_GLASS_COMPARE (object)->properties[id], value);
  GST_OBJECT_UNLOCK (object);
}

static GlassView
current_view (GstGlassCompare *self)
{
  GlassView view;

  g_object_get (self, "mode", &view.mode, "wipe-position", &view.wipe_position, "gain", &view.gain,
                "blink-interval", &view.blink_interval_ns, NULL);
  return view;
}

static int
output_width (const GlassView *view, const GstVideoInfo *capture)
{
  return capture->width * (view->mode == GLASS_VIEW_SIDE_BY_SIDE ? 2 : 1);
}

static GstFlowReturn
update_src_caps (GstAggregator *aggregator, GstCaps *downstream, GstCaps **caps)
{
  GstGlassCompare *self = GST_GLASS_COMPARE (aggregator);
  const GstVideoInfo *capture = &self->capture->next_info;
  GlassView view = current_view (self);

  if (!capture->finfo)
    return gst_aggregator_pad_is_eos (GST_AGGREGATOR_PAD (self->capture))
               ? GST_FLOW_EOS
               : GST_AGGREGATOR_FLOW_NEED_DATA;
  *caps = gst_caps_new_simple ("video/x-raw", "format", G_TYPE_STRING, "BGRx", "width", G_TYPE_INT,
                               output_width (&view, capture), "height", G_TYPE_INT, capture->height,
                               "framerate", GST_TYPE_FRACTION, capture->fps_n, capture->fps_d,
                               "pixel-aspect-ratio", GST_TYPE_FRACTION, capture->par_n,
                               capture->par_d, NULL);
  GST_DEBUG_OBJECT (self, "The capture and the mode ask for %" GST_PTR_FORMAT, *caps);
  if (gst_caps_can_intersect (*caps, downstream))
    return GST_FLOW_OK;

  /* Sources post this error, but one that has already sent its last frame would not. */
  GST_ELEMENT_ERROR (self, CORE, NEGOTIATION,
                     ("The next element does not take BGRx at the capture's size and rate"),
                     (NULL));
  gst_clear_caps (caps);
  return GST_FLOW_NOT_NEGOTIATED;
}

static GstCaps *
fixate_src_caps (GstAggregator *aggregator, GstCaps *caps)
{
  return gst_caps_fixate (caps);
}

/* The base class divides by the rate, so it is told a nominal one where the rate is variable. */
static gboolean
negotiated_src_caps (GstAggregator *aggregator, GstCaps *caps)
{
  GstVideoInfo info;

  if (!gst_video_info_from_caps (&info, caps))
    return FALSE;
  if (info.fps_n == 0) {
    GST_DEBUG_OBJECT (aggregator,
                      "The rate is variable, so the latency is that of %d frames a second",
                      NOMINAL_FPS);
    info.fps_n = NOMINAL_FPS;
    info.fps_d = 1;
  }
  GST_OBJECT_LOCK (aggregator);
  GST_VIDEO_AGGREGATOR (aggregator)->info = info;
  GST_OBJECT_UNLOCK (aggregator);

  GstClockTime frame = gst_util_uint64_scale_int (GST_SECOND, info.fps_d, info.fps_n);

  gst_aggregator_set_latency (aggregator, frame, frame);
  return TRUE;
}

/* The inputs are converted, so neither the output nor the other input limits them. */
static gboolean
sink_query (GstAggregator *aggregator, GstAggregatorPad *pad, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) == GST_QUERY_CAPS || GST_QUERY_TYPE (query) == GST_QUERY_ACCEPT_CAPS)
    return gst_pad_query_default (GST_PAD (pad), GST_OBJECT (aggregator), query);
  return GST_AGGREGATOR_CLASS (gst_glass_compare_parent_class)->sink_query (aggregator, pad, query);
}

static gboolean
sink_event (GstAggregator *aggregator, GstAggregatorPad *pad, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) != GST_EVENT_CAPS)
    return GST_AGGREGATOR_CLASS (gst_glass_compare_parent_class)
        ->sink_event (aggregator, pad, event);

  g_autoptr (GstEvent) owned = event;
  GstCaps *caps;

  gst_event_parse_caps (owned, &caps);
  gst_pad_mark_reconfigure (aggregator->srcpad);
  return gst_video_info_from_caps (&GST_GLASS_COMPARE_PAD (pad)->next_info, caps);
}

static void
post_difference (GstGlassCompare *self, const GlassRaster *capture, const GlassRaster *render,
                 GstClockTime stream_time)
{
  g_auto (GValue) regions = G_VALUE_INIT;
  gboolean posts;

  g_object_get (self, "post-messages", &posts, NULL);
  if (!posts)
    return;
  g_object_get_property (G_OBJECT (self), "regions", &regions);

  guint n_regions = gst_value_array_get_size (&regions);
  GstStructure *message = gst_structure_new (
      "glass-compare", "stream-time", G_TYPE_UINT64, stream_time, "running-time", G_TYPE_UINT64,
      self->capture->time, "render-running-time", G_TYPE_UINT64, self->render->time, NULL);
  GlassDifference all = {0};
  GValue list = G_VALUE_INIT;

  gst_value_array_init (&list, n_regions);
  for (guint i = 0; i < n_regions; i++) {
    GstStructure *region = gst_structure_new_empty ("region");
    GlassDifference one = {0};
    GValue item = G_VALUE_INIT;
    GlassBox box = {0};

    read_region (gst_value_array_get_value (&regions, i), &box);
    glass_difference_add (&one, capture, render, box);
    glass_difference_describe (&one, region);
    g_value_take_boxed (g_value_init (&item, GST_TYPE_STRUCTURE), region);
    gst_value_array_append_and_take_value (&list, &item);
    all = (GlassDifference){all.sum_of_squares + one.sum_of_squares, all.n_pixels + one.n_pixels,
                            MAX (all.maximum, one.maximum)};
  }
  if (n_regions == 0)
    glass_difference_add (&all, capture, render, (GlassBox){0, 0, capture->width, capture->height});
  glass_difference_describe (&all, message);
  gst_structure_take_value (message, "regions", &list);
  gst_element_post_message (GST_ELEMENT (self),
                            gst_message_new_element (GST_OBJECT (self), message));
}

/* Advances the render to the frame that shows at `time`. FALSE if that may not have arrived yet. */
static gboolean
catch_up (GstGlassComparePad *render, GstClockTime time)
{
  for (;;) {
    GstClockTime next = gst_glass_compare_pad_peek_time (render);

    if (!GST_CLOCK_TIME_IS_VALID (next))
      return (render->buffer && render->time + SAME_TIME >= time) ||
             gst_aggregator_pad_is_eos (GST_AGGREGATOR_PAD (render));
    if (render->buffer && next > time + SAME_TIME)
      return TRUE;
    gst_glass_compare_pad_advance (render);
  }
}

static GstFlowReturn
draw_pair (GstGlassCompare *self, const GlassView *view, GstClockTime pts, GstClockTime stream_time)
{
  GstVideoAggregator *base = GST_VIDEO_AGGREGATOR (self);
  const GstVideoInfo *size = &self->capture->next_info;
  const GlassRaster *capture =
      gst_glass_compare_pad_get_raster (self->capture, size->width, size->height);
  const GlassRaster *render =
      gst_glass_compare_pad_get_raster (self->render, size->width, size->height);
  g_autoptr (GstBuffer) buffer = NULL;
  GstFlowReturn flow = GST_VIDEO_AGGREGATOR_GET_CLASS (self)->create_output_buffer (base, &buffer);
  GstVideoFrame out;

  if (flow != GST_FLOW_OK)
    return flow;
  GST_LOG_OBJECT (
      self, "Pairing the capture at %" GST_TIME_FORMAT " with the render at %" GST_TIME_FORMAT,
      GST_TIME_ARGS (self->capture->time), GST_TIME_ARGS (self->render->time));
  GST_BUFFER_PTS (buffer) = pts;
  GST_BUFFER_DURATION (buffer) = GST_BUFFER_DURATION (self->capture->buffer);
  if (!capture || !render || !gst_video_frame_map (&out, &base->info, buffer, GST_MAP_WRITE)) {
    GST_ELEMENT_ERROR (self, STREAM, FORMAT, ("A frame does not match its caps"), (NULL));
    return GST_FLOW_ERROR;
  }
  glass_view_draw (view, self->capture->time, capture, render,
                   &(GlassRaster){GST_VIDEO_FRAME_PLANE_DATA (&out, 0),
                                  GST_VIDEO_FRAME_PLANE_STRIDE (&out, 0), out.info.width,
                                  out.info.height});
  gst_video_frame_unmap (&out);
  post_difference (self, capture, render, stream_time);
  return gst_aggregator_finish_buffer (GST_AGGREGATOR (self), g_steal_pointer (&buffer));
}

static GstFlowReturn
aggregate (GstAggregator *aggregator, gboolean timeout)
{
  GstGlassCompare *self = GST_GLASS_COMPARE (aggregator);
  GstSegment *segment = &GST_AGGREGATOR_PAD (aggregator->srcpad)->segment;
  GstClockTime time = gst_glass_compare_pad_peek_time (self->capture);

  if (!GST_CLOCK_TIME_IS_VALID (time)) {
    if (gst_aggregator_pad_is_eos (GST_AGGREGATOR_PAD (self->capture)))
      return GST_FLOW_EOS;
    GST_OBJECT_LOCK (self);
    if (timeout)
      segment->position =
          STALL_STEP +
          (GST_CLOCK_TIME_IS_VALID (segment->position) ? segment->position : segment->start);
    GST_OBJECT_UNLOCK (self);
    return GST_AGGREGATOR_FLOW_NEED_DATA;
  }
  if (!catch_up (self->render, time)) {
    GST_LOG_OBJECT (self, "The render has not reached %" GST_TIME_FORMAT ": %s",
                    GST_TIME_ARGS (time),
                    timeout ? "the time is up, so its last frame stands in" : "waiting");
    if (!timeout)
      return GST_AGGREGATOR_FLOW_NEED_DATA;
  }

  GST_OBJECT_LOCK (self);
  GstClockTime pts = gst_segment_position_from_running_time (segment, GST_FORMAT_TIME, time);
  GstClockTime stream_time = gst_segment_to_stream_time (segment, GST_FORMAT_TIME, pts);

  segment->position = pts;
  GST_OBJECT_UNLOCK (self);
  if (!GST_CLOCK_TIME_IS_VALID (pts))
    return GST_FLOW_EOS;
  if (GST_CLOCK_TIME_IS_VALID (stream_time))
    gst_object_sync_values (GST_OBJECT (self), stream_time);

  GlassView view = current_view (self);
  const GstVideoInfo *capture = &self->capture->next_info;
  const GstVideoInfo *out = &GST_VIDEO_AGGREGATOR (self)->info;

  /* Another thread may change the mode during negotiation, so repeat until the caps suit it. */
  while (out->width != output_width (&view, capture) || out->height != capture->height) {
    if (!gst_aggregator_negotiate (aggregator))
      return GST_PAD_IS_FLUSHING (aggregator->srcpad) ? GST_FLOW_FLUSHING : GST_FLOW_NOT_NEGOTIATED;
    view = current_view (self);
  }

  gst_glass_compare_pad_advance (self->capture);
  if (!self->capture->buffer)
    return GST_FLOW_FLUSHING;
  if (self->render->buffer)
    return draw_pair (self, &view, pts, stream_time);
  if (timeout) {
    GST_DEBUG_OBJECT (self, "Dropping a frame of the capture: the render has sent none yet");
    return GST_FLOW_OK;
  }
  GST_ELEMENT_ERROR (self, STREAM, FAILED, ("The render ended without a frame"), (NULL));
  return GST_FLOW_ERROR;
}

static gboolean
stop (GstAggregator *aggregator)
{
  GstGlassCompare *self = GST_GLASS_COMPARE (aggregator);

  gst_glass_compare_pad_forget (self->capture);
  gst_glass_compare_pad_forget (self->render);
  return GST_AGGREGATOR_CLASS (gst_glass_compare_parent_class)->stop (aggregator);
}

static void
finalize (GObject *object)
{
  g_value_unset (&GST_GLASS_COMPARE (object)->properties[PROP_REGIONS]);
  G_OBJECT_CLASS (gst_glass_compare_parent_class)->finalize (object);
}

static void
install_properties (GObjectClass *klass)
{
  GParamFlags plain = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GParamFlags live = plain | G_PARAM_CONSTRUCT | GST_PARAM_MUTABLE_PLAYING;
  GParamSpec *number =
      g_param_spec_double ("number", "Number", "px", -G_MAXDOUBLE, G_MAXDOUBLE, 0, plain);
  GParamSpec *region =
      gst_param_spec_array ("region", "Region", "<x,y,width,height>", number, plain);

  g_object_class_install_property (klass, PROP_MODE,
                                   g_param_spec_enum ("mode", "Mode", "How the two are shown",
                                                      mode_get_type (), GLASS_VIEW_SIDE_BY_SIDE,
                                                      live));
  g_object_class_install_property (
      klass, PROP_WIPE_POSITION,
      g_param_spec_double ("wipe-position", "Wipe position",
                           "Fraction of the width, from the left, that shows the capture in a wipe",
                           0, 1, 0.5, live | GST_PARAM_CONTROLLABLE));
  g_object_class_install_property (
      klass, PROP_BLINK_INTERVAL,
      g_param_spec_uint64 ("blink-interval", "Blink interval",
                           "How long each of the two is shown in a blink, in ns", 1, G_MAXUINT64,
                           GST_SECOND / 2, live));
  g_object_class_install_property (klass, PROP_GAIN,
                                   g_param_spec_double ("gain", "Gain",
                                                        "How many times a difference is amplified",
                                                        0, 255, 8, live | GST_PARAM_CONTROLLABLE));
  g_object_class_install_property (
      klass, PROP_REGIONS,
      gst_param_spec_array ("regions", "Regions",
                            "Where the error is measured, as <<x,y,width,height>,...> in px of "
                            "the capture; none is the whole frame",
                            region, plain | GST_PARAM_MUTABLE_PLAYING));
  g_object_class_install_property (
      klass, PROP_POST_MESSAGES,
      g_param_spec_boolean ("post-messages", "Post messages",
                            "Post a glass-compare message with the error of each frame, in levels",
                            TRUE, live));
}

static void
gst_glass_compare_class_init (GstGlassCompareClass *klass)
{
  GObjectClass *object = G_OBJECT_CLASS (klass);
  GstElementClass *element = GST_ELEMENT_CLASS (klass);
  GstAggregatorClass *aggregator = GST_AGGREGATOR_CLASS (klass);

  GST_DEBUG_CATEGORY_INIT (gst_glass_compare_debug, "glasscompare", 0, "Liquid Glass comparison");
  object->set_property = set_property;
  object->get_property = get_property;
  object->finalize = finalize;
  install_properties (object);

  gst_element_class_set_static_metadata (
      element, "Glass comparison", "Filter/Analyzer/Video",
      "Shows a capture beside a render, and measures the error between them",
      "The glassfilter project");
  gst_element_class_add_static_pad_template_with_gtype (element, &capture_template,
                                                        gst_glass_compare_pad_get_type ());
  gst_element_class_add_static_pad_template_with_gtype (element, &render_template,
                                                        gst_glass_compare_pad_get_type ());
  gst_element_class_add_static_pad_template_with_gtype (element, &src_template,
                                                        GST_TYPE_AGGREGATOR_PAD);

  aggregator->update_src_caps = update_src_caps;
  aggregator->fixate_src_caps = fixate_src_caps;
  aggregator->negotiated_src_caps = negotiated_src_caps;
  aggregator->sink_query = sink_query;
  aggregator->sink_event = sink_event;
  aggregator->aggregate = aggregate;
  aggregator->stop = stop;
  gst_type_mark_as_plugin_api (mode_get_type (), 0);
}

static GstGlassComparePad *
add_pad (GstGlassCompare *self, const char *name)
{
  GstPad *pad = gst_pad_new_from_template (
      gst_element_class_get_pad_template (GST_ELEMENT_GET_CLASS (self), name), name);

  gst_element_add_pad (GST_ELEMENT (self), pad);
  return GST_GLASS_COMPARE_PAD (pad);
}

static void
gst_glass_compare_init (GstGlassCompare *self)
{
  g_value_init (&self->properties[PROP_REGIONS], GST_TYPE_ARRAY);
  self->capture = add_pad (self, "capture");
  self->render = add_pad (self, "render");
}
