/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "sink/chain.h"

#include <gst/base/gstbasesink.h>
#include <gst/base/gstbasetransform.h>

#include "sink/debug.h"

#define GL_MEMORY "memory:GLMemory"
#define OVERLAYS GST_CAPS_FEATURE_META_GST_VIDEO_OVERLAY_COMPOSITION

struct GlassChain {
  GstBin *bin;
  GstElement *filter, *output;
  GstPad *source, *upstream, *filter_in, *output_in;

  /* Under the bin's object lock. */
  GstElement *sink;
  GlassExtent window;
  GlassExtent render_size, reshaped_size; /* From the application and from the sink, or 0. */
  GlassGeometry geometry;

  /* The drawing thread's. */
  GstElement *scaler;
  gboolean uses_gl;
  GstCaps *caps; /* Of the last frame. */
  GstVideoInfo info, shown_info;
  GstSegment segment;
  GstVideoOverlayComposition *overlays; /* Of the frame on its way. */
};

static void
set_reshaped_size (GlassChain *chain, GlassExtent size)
{
  GST_OBJECT_LOCK (chain->bin);
  chain->reshaped_size = size;
  GST_OBJECT_UNLOCK (chain->bin);
}

/* A marshaller, so that it leaves the result of the application's own handler alone. The sink
 * stores the size only after this, so a query could still give the old one. */
static void
hear_of_resize (GClosure *closure, GValue *result, guint n_values, const GValue *values,
                gpointer hint, gpointer data)
{
  GlassChain *chain = closure->data;

  set_reshaped_size (chain,
                     (GlassExtent){g_value_get_uint (&values[2]), g_value_get_uint (&values[3])});
  gst_pad_send_event (chain->source, gst_event_new_reconfigure ());
}

static void
take_over_sink (GstBin *output, GstBin *parent, GstElement *element, GlassChain *chain)
{
  if (!GST_IS_BASE_SINK (element))
    return;
  set_reshaped_size (chain, (GlassExtent){0});
  /* The presenter has waited for the frame's time, and answers for preroll and QoS. */
  g_object_set (element, "sync", FALSE, "async", FALSE, "qos", FALSE, NULL);
  /* glimagesink asks for new caps only with its next frame, and not for its window's first size. */
  if (g_signal_lookup ("client-reshape", G_OBJECT_TYPE (element))) {
    GClosure *closure = g_closure_new_simple (sizeof (GClosure), chain);

    g_closure_set_marshal (closure, hear_of_resize);
    g_signal_connect_closure (element, "client-reshape", closure, TRUE);
  }
}

/* Navigation has reached the glass in the px that are shown, and goes on in those that are stored.
 * It goes round the scaler, of whose elements only some would convert it. */
static GstPadProbeReturn
divert_navigation (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GlassChain *chain = data;

  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_NAVIGATION)
    return GST_PAD_PROBE_OK;
  GST_OBJECT_LOCK (chain->bin);
  GlassGeometry geometry = chain->geometry;
  GST_OBJECT_UNLOCK (chain->bin);

  gboolean is_handled =
      gst_pad_push_event (chain->upstream, glass_geometry_map_navigation (&geometry, probe->data));

  /* A sink posts the events that nothing has handled, and applications listen for those. */
  GST_PAD_PROBE_INFO_FLOW_RETURN (probe) = is_handled ? GST_FLOW_OK : GST_FLOW_ERROR;
  return GST_PAD_PROBE_HANDLED;
}

/* Subtitles lie above the glass. A GL sink draws them itself. */
static GstBuffer *
add_overlays (GlassChain *chain, GstBuffer *buffer)
{
  GstVideoOverlayComposition *mapped =
      glass_geometry_map_overlays (&chain->geometry, chain->overlays);
  GstVideoFrame frame;

  buffer = gst_buffer_make_writable (buffer);
  if (chain->uses_gl) {
    gst_buffer_add_video_overlay_composition_meta (buffer, mapped);
  } else if (gst_video_frame_map (&frame, &chain->shown_info, buffer, GST_MAP_READWRITE)) {
    gst_video_overlay_composition_blend (mapped, &frame);
    gst_video_frame_unmap (&frame);
  }
  gst_video_overlay_composition_unref (mapped);
  return buffer;
}

static GstPadProbeReturn
watch_drawn (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GlassChain *chain = data;
  GstCaps *caps;

  if (GST_IS_BUFFER (probe->data) && chain->overlays)
    probe->data = add_overlays (chain, probe->data);
  if (GST_IS_EVENT (probe->data) && GST_EVENT_TYPE (probe->data) == GST_EVENT_CAPS) {
    gst_event_parse_caps (probe->data, &caps);
    gst_video_info_from_caps (&chain->shown_info, caps);
    GST_OBJECT_LOCK (chain->bin);
    chain->geometry.shown = (GlassExtent){chain->shown_info.width, chain->shown_info.height};
    GST_OBJECT_UNLOCK (chain->bin);
  }
  return GST_PAD_PROBE_OK;
}

static void
link_pads (GstPad *from, GstPad *to)
{
  gst_pad_link_full (from, to, GST_PAD_LINK_CHECK_NOTHING);
}

GlassChain *
glass_chain_new (GstBin *bin, GstElement *filter, GstPad *source, GstPad *upstream)
{
  GlassChain *chain = g_new (GlassChain, 1);
  GstElement *converter = gst_element_factory_make ("videoconvert", "converter");
  g_autoptr (GstPad) drawn = gst_element_get_static_pad (filter, "src");

  *chain = (GlassChain){bin,
                        filter,
                        gst_bin_new ("output"),
                        source,
                        upstream,
                        gst_element_get_static_pad (filter, "sink"),
                        gst_ghost_pad_new_no_target ("sink", GST_PAD_SINK)};
  gst_element_add_pad (chain->output, chain->output_in);
  gst_element_set_locked_state (chain->output, TRUE);
  gst_bin_set_suppressed_flags (GST_BIN (chain->output), GST_ELEMENT_FLAG_SINK);
  g_signal_connect (chain->output, "deep-element-added", G_CALLBACK (take_over_sink), chain);
  gst_bin_add_many (bin, filter, chain->output, converter, NULL);

  /* No pad is ever left unlinked, or gst_parse_bin_from_description () would expose it. */
  link_pads (source, chain->filter_in);
  if (converter)
    gst_element_link_pads_full (filter, "src", converter, "sink", GST_PAD_LINK_CHECK_NOTHING);
  gst_element_link_pads_full (converter ? converter : filter, "src", chain->output, "sink",
                              GST_PAD_LINK_CHECK_NOTHING);
  gst_pad_add_probe (chain->filter_in, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, divert_navigation, chain,
                     NULL);
  gst_pad_add_probe (drawn, GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
                     watch_drawn, chain, NULL);
  return chain;
}

void
glass_chain_free (GlassChain *chain)
{
  gst_object_unref (chain->filter_in);
  g_free (chain);
}

GstElement *
glass_chain_output (GlassChain *chain)
{
  return chain->output;
}

gboolean
glass_chain_set_sink (GlassChain *chain, GstElement *sink)
{
  g_autoptr (GstElement) before = glass_chain_ref_sink (chain);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (sink, "sink");

  if (sink == before)
    return TRUE;
  if (!pad || GST_OBJECT_PARENT (sink))
    return FALSE;
  if (before) {
    gst_element_set_state (before, GST_STATE_NULL);
    gst_bin_remove (GST_BIN (chain->output), before);
  }
  /* A bin such as autovideosink hands its own `sync` to the sink that it makes. */
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (sink), "sync"))
    g_object_set (sink, "sync", FALSE, NULL);
  gst_bin_add (GST_BIN (chain->output), sink);
  gst_ghost_pad_set_target (GST_GHOST_PAD (chain->output_in), pad);
  GST_OBJECT_LOCK (chain->bin);
  chain->sink = sink;
  GST_OBJECT_UNLOCK (chain->bin);
  return gst_element_sync_state_with_parent (sink);
}

GstElement *
glass_chain_ref_sink (GlassChain *chain)
{
  GST_OBJECT_LOCK (chain->bin);
  GstElement *sink = chain->sink ? gst_object_ref (chain->sink) : NULL;
  GST_OBJECT_UNLOCK (chain->bin);
  return sink;
}

/* What both the filter and the sink take, as textures or in system memory. */
static GstCaps *
drawable_caps (GlassChain *chain, GstCaps *sink_caps, gboolean as_textures)
{
  g_autoptr (GstCaps) ours = gst_pad_get_pad_template_caps (chain->filter_in);
  g_autoptr (GstCaps) kind = gst_caps_from_string (
      as_textures ? "video/x-raw(" GL_MEMORY "), format=RGBA" : "video/x-raw");
  g_autoptr (GstCaps) of_kind = gst_caps_intersect (ours, kind);

  return gst_caps_intersect_full (sink_caps, of_kind, GST_CAPS_INTERSECT_FIRST);
}

static gboolean
can_use_gl (GlassChain *chain, GstCaps *sink_caps)
{
  g_autoptr (GstCaps) caps = drawable_caps (chain, sink_caps, TRUE);

  return !gst_caps_is_empty (caps);
}

/* A sink that takes any memory, such as fakevideosink, is no reason to start GL. */
static gboolean
prefers_gl (GlassChain *chain, GstCaps *sink_caps)
{
  for (guint i = 0; i < gst_caps_get_size (sink_caps); i++)
    if (!gst_caps_features_is_any (gst_caps_get_features (sink_caps, i)) &&
        gst_caps_features_contains (gst_caps_get_features (sink_caps, i), GL_MEMORY))
      return can_use_gl (chain, sink_caps);
  return FALSE;
}

/* What can be uploaded for a sink that prefers GL. NULL for any other. */
static GstCaps *
uploadable_caps (GlassChain *chain, GstCaps *sink_caps)
{
  if (!prefers_gl (chain, sink_caps))
    return NULL;

  g_autoptr (GstElement) upload = gst_element_factory_make ("glupload", NULL);

  return upload ? gst_pad_get_pad_template_caps (
                      GST_BASE_TRANSFORM_SINK_PAD (gst_object_ref_sink (upload)))
                : NULL;
}

GstCaps *
glass_chain_query_caps (GlassChain *chain)
{
  g_autoptr (GstCaps) sink_caps = gst_pad_query_caps (chain->output_in, NULL);
  g_autoptr (GstCaps) uploadable = uploadable_caps (chain, sink_caps);
  /* A source that has the choice is asked first for what is cheap to convert. */
  GstCaps *caps = gst_caps_from_string (
      "video/x-raw, format={BGRx, RGBx, NV12, I420}; video/x-raw; "
      "video/x-raw(memory:SystemMemory, " OVERLAYS "); video/x-raw(" OVERLAYS ")");

  if (!can_use_gl (chain, sink_caps))
    return caps;

  GstCaps *gl =
      gst_caps_from_string ("video/x-raw(" GL_MEMORY "); video/x-raw(" GL_MEMORY ", " OVERLAYS ")");

  if (!uploadable)
    return gst_caps_merge (caps, gl);
  caps = gst_caps_merge (gl, caps);
  gst_caps_take (&caps, gst_caps_intersect_full (caps, uploadable, GST_CAPS_INTERSECT_FIRST));
  return caps;
}

GlassExtent
glass_chain_window (GlassChain *chain)
{
  GST_OBJECT_LOCK (chain->bin);
  GlassExtent window = chain->window;
  GST_OBJECT_UNLOCK (chain->bin);
  return window;
}

void
glass_chain_set_render_size (GlassChain *chain, GlassExtent size)
{
  GST_OBJECT_LOCK (chain->bin);
  chain->render_size = size;
  GST_OBJECT_UNLOCK (chain->bin);
  gst_pad_send_event (chain->source, gst_event_new_reconfigure ());
}

/* A sink that scales tells its size to those who draw overlays. One that does not, such as
 * ximagesink, lists it first in its caps. */
static GlassExtent
ask_for_window (GlassChain *chain, GstCaps *sink_caps)
{
  g_autoptr (GstCaps) current = gst_pad_get_current_caps (chain->output_in);
  g_autoptr (GstQuery) query = current ? gst_query_new_allocation (current, FALSE) : NULL;
  const GstStructure *fields = NULL;
  guint index, width, height;
  GlassExtent size;

  if (query && gst_pad_query (chain->output_in, query) &&
      gst_query_find_allocation_meta (query, GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE, &index))
    gst_query_parse_nth_allocation_meta (query, index, &fields);
  if (fields && gst_structure_get_uint (fields, "width", &width) &&
      gst_structure_get_uint (fields, "height", &height) && width > 0 && height > 0)
    return (GlassExtent){width, height};

  fields = gst_caps_get_size (sink_caps) > 0 ? gst_caps_get_structure (sink_caps, 0) : NULL;
  if (fields && gst_structure_get_int (fields, "width", &size.width) &&
      gst_structure_get_int (fields, "height", &size.height))
    return size;
  return (GlassExtent){0};
}

static void
update_window (GlassChain *chain, GstCaps *sink_caps)
{
  GlassExtent window = ask_for_window (chain, sink_caps);

  GST_OBJECT_LOCK (chain->bin);
  if (chain->render_size.width > 0 && chain->render_size.height > 0)
    window = chain->render_size;
  else if (chain->reshaped_size.width > 0 && chain->reshaped_size.height > 0)
    window = chain->reshaped_size;

  gboolean is_new = window.width != chain->window.width || window.height != chain->window.height;

  chain->window = window;
  GST_OBJECT_UNLOCK (chain->bin);
  if (is_new) {
    GST_INFO_OBJECT (chain->bin, "The window is %dx%d", window.width, window.height);
    gst_pad_push_event (chain->upstream, gst_event_new_reconfigure ()); /* For sharp subtitles. */
  }
}

/* The scaler converts to the sink's format as well, so that the large picture needs no second pass.
 */
static void
update_size (GlassChain *chain, GstCaps *sink_caps)
{
  g_autoptr (GstElement) size = gst_bin_get_by_name (GST_BIN (chain->scaler), "size");
  g_autoptr (GstCaps) wanted = drawable_caps (chain, sink_caps, chain->uses_gl);
  g_autoptr (GstCaps) before = NULL;
  GlassExtent window = glass_chain_window (chain);

  if (gst_caps_is_empty (wanted))
    gst_caps_take (&wanted, gst_caps_new_empty_simple ("video/x-raw"));
  if (window.width > 0) {
    GlassExtent fit = glass_geometry_fit (&chain->info, chain->geometry.orientation, window);
    g_autoptr (GstCaps) fitted =
        gst_caps_new_simple ("video/x-raw", "width", G_TYPE_INT, fit.width, "height", G_TYPE_INT,
                             fit.height, "pixel-aspect-ratio", GST_TYPE_FRACTION, 1, 1, NULL);

    gst_caps_set_features_simple (fitted,
                                  gst_caps_features_copy (gst_caps_get_features (wanted, 0)));
    if (gst_caps_can_intersect (wanted, fitted))
      gst_caps_take (&wanted, gst_caps_intersect_full (wanted, fitted, GST_CAPS_INTERSECT_FIRST));
  }
  g_object_get (size, "caps", &before, NULL);
  if (gst_caps_is_equal (before, wanted))
    return;

  g_autoptr (GstElement) scale = gst_bin_get_by_name (GST_BIN (chain->scaler), "scale");

  /* While it passes frames through, glcolorscale offers no other size. */
  if (chain->uses_gl)
    gst_base_transform_set_passthrough (GST_BASE_TRANSFORM (scale), FALSE);
  g_object_set (size, "caps", wanted, NULL);
}

static void
remove_scaler (GlassChain *chain)
{
  if (!chain->scaler)
    return;
  gst_element_set_state (chain->scaler, GST_STATE_NULL);
  gst_bin_remove (chain->bin, g_steal_pointer (&chain->scaler));
  link_pads (chain->source, chain->filter_in);
}

static char *
describe_flip (gboolean uses_gl, GstVideoOrientationMethod orientation)
{
  g_autoptr (GstElementFactory) gl_flip = gst_element_factory_find ("glvideoflip");

  if (orientation == GST_VIDEO_ORIENTATION_IDENTITY)
    return g_strdup ("");
  /* A GStreamer that is built without graphene has no glvideoflip. */
  return g_strdup_printf (
      !uses_gl  ? "videoconvert ! videoflip video-direction=%d ! "
      : gl_flip ? "glvideoflip video-direction=%d ! "
                : "gldownload ! videoflip video-direction=%d ! glupload ! glcolorconvert ! ",
      orientation);
}

static gboolean
build_scaler (GlassChain *chain, GstVideoOrientationMethod orientation)
{
  g_autofree char *flip = describe_flip (chain->uses_gl, orientation);
  g_autofree char *description = g_strdup_printf (
      chain->uses_gl
          ? "glupload ! glcolorconvert ! %sglcolorscale name=scale ! capsfilter name=size"
          : "%svideoconvertscale name=scale ! capsfilter name=size",
      flip);
  g_autoptr (GError) error = NULL;

  GST_INFO_OBJECT (chain->bin, "Preparing frames with %s", description);
  remove_scaler (chain);
  chain->scaler = gst_parse_bin_from_description_full (description, TRUE, NULL,
                                                       GST_PARSE_FLAG_FATAL_ERRORS, &error);
  if (!chain->scaler) {
    GST_ELEMENT_ERROR (chain->bin, CORE, MISSING_PLUGIN, ("%s", error->message), (NULL));
    return FALSE;
  }

  g_autoptr (GstPad) in = gst_element_get_static_pad (chain->scaler, "sink");
  g_autoptr (GstPad) out = gst_element_get_static_pad (chain->scaler, "src");

  /* Its state is ours to set, since the bin's may be changing on another thread. */
  gst_element_set_locked_state (chain->scaler, TRUE);
  gst_bin_add (chain->bin, chain->scaler);
  gst_pad_unlink (chain->source, chain->filter_in);
  link_pads (chain->source, in);
  link_pads (out, chain->filter_in);
  return gst_element_set_state (chain->scaler, GST_STATE_PAUSED) != GST_STATE_CHANGE_FAILURE;
}

static void
push_caps (GlassChain *chain)
{
  g_autoptr (GstCaps) plain = gst_caps_copy (chain->caps);
  g_autoptr (GstEvent) start = gst_pad_get_sticky_event (chain->source, GST_EVENT_STREAM_START, 0);

  if (!start)
    gst_pad_push_event (chain->source, gst_event_new_stream_start ("glasssink"));
  if (gst_caps_features_contains (gst_caps_get_features (plain, 0), OVERLAYS))
    gst_caps_features_remove (gst_caps_get_features (plain, 0), OVERLAYS);
  gst_pad_push_event (chain->source, gst_event_new_caps (plain));
}

GstFlowReturn
glass_chain_configure (GlassChain *chain, GstSample *frame, GstVideoOrientationMethod orientation)
{
  GstCaps *caps = gst_sample_get_caps (frame);
  gboolean turns = orientation != chain->geometry.orientation;
  gboolean is_new = turns || !chain->caps || !gst_caps_is_equal (caps, chain->caps);

  if (!gst_pad_check_reconfigure (chain->source) && !is_new)
    return GST_FLOW_OK;
  if (!gst_video_info_from_caps (&chain->info, caps))
    return GST_FLOW_NOT_NEGOTIATED;

  g_autoptr (GstCaps) sink_caps = gst_pad_query_caps (chain->output_in, NULL);
  /* A GL sink would upload the frame anyway, and it is smallest before it is scaled. */
  gboolean uses_gl = gst_caps_features_contains (gst_caps_get_features (caps, 0), GL_MEMORY) ||
                     prefers_gl (chain, sink_caps);

  GST_OBJECT_LOCK (chain->bin);
  chain->geometry.stored = (GlassExtent){chain->info.width, chain->info.height};
  chain->geometry.orientation = orientation;
  GST_OBJECT_UNLOCK (chain->bin);
  if (is_new && (!chain->scaler || turns || uses_gl != chain->uses_gl)) {
    chain->uses_gl = uses_gl;
    gst_clear_caps (&chain->caps);
    if (!build_scaler (chain, orientation))
      return GST_FLOW_ERROR;
  }
  update_window (chain, sink_caps);
  update_size (chain, sink_caps);
  if (is_new) {
    gst_caps_replace (&chain->caps, caps);
    push_caps (chain);
  }
  return GST_FLOW_OK;
}

GstFlowReturn
glass_chain_push (GlassChain *chain, GstSample *frame)
{
  GstBuffer *buffer = gst_buffer_ref (gst_sample_get_buffer (frame));
  GstVideoOverlayCompositionMeta *meta = gst_buffer_get_video_overlay_composition_meta (buffer);

  if (!gst_segment_is_equal (&chain->segment, gst_sample_get_segment (frame))) {
    chain->segment = *gst_sample_get_segment (frame);
    gst_pad_push_event (chain->source, gst_event_new_segment (&chain->segment));
  }
  /* They would be copied along at the wrong size. Each overlay element adds a meta of its own. */
  for (; meta; meta = gst_buffer_get_video_overlay_composition_meta (buffer)) {
    buffer = gst_buffer_make_writable (buffer);
    meta = gst_buffer_get_video_overlay_composition_meta (buffer);
    if (!chain->overlays)
      chain->overlays = gst_video_overlay_composition_new (NULL);
    for (guint i = 0; i < gst_video_overlay_composition_n_rectangles (meta->overlay); i++)
      gst_video_overlay_composition_add_rectangle (
          chain->overlays, gst_video_overlay_composition_get_rectangle (meta->overlay, i));
    gst_buffer_remove_video_overlay_composition_meta (buffer, meta);
  }

  GST_LOG_OBJECT (chain->bin, "Showing the frame of %" GST_TIME_FORMAT ", at rate %g",
                  GST_TIME_ARGS (GST_BUFFER_PTS (buffer)), chain->segment.rate);

  GstFlowReturn flow = gst_pad_push (chain->source, buffer);

  g_clear_pointer (&chain->overlays, gst_video_overlay_composition_unref);
  return flow;
}

void
glass_chain_reset (GlassChain *chain)
{
  remove_scaler (chain);
  gst_clear_caps (&chain->caps);
  chain->segment = (GstSegment){0};
}
