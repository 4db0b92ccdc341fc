/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "sink/chain.h"

#include <gst/base/gstbasesink.h>

#include "filter/buffers.h"
#include "filter/filter.h"
#include "sink/debug.h"
#include "sink/subtitles.h"
#include "sink/window.h"

#define GL_MEMORY "memory:GLMemory"
#define OVERLAYS GST_CAPS_FEATURE_META_GST_VIDEO_OVERLAY_COMPOSITION

struct GlassChain {
  GstBin *bin;
  GstElement *filter, *output;
  GstPad *source, *upstream, *filter_in, *output_in;

  /* Under the bin's object lock. */
  GlassExtent window;
  GlassExtent render_size, reshaped_size; /* From the application and from the sink, or 0. */
  GlassGeometry geometry;

  /* The drawing thread's. */
  GstElement *scaler;
  gboolean uses_gl;
  GstCaps *caps; /* Of the last frame. */
  GstVideoInfo info, shown_info;
  GstSegment segment;
  GstVideoOrientationMethod orientation;
  GlassSubtitles subtitles;
  GArray *regions; /* GlassRegion: those of the frame on its way. */
};

/* Until it has had a frame, a widget does not know what size to ask for. */
static void
hear_of_resize (gpointer data, GlassExtent size)
{
  GlassChain *chain = data;

  GST_OBJECT_LOCK (chain->bin);
  gboolean is_new =
      chain->geometry.shown.width > 0 && memcmp (&size, &chain->reshaped_size, sizeof size) != 0;

  if (is_new)
    chain->reshaped_size = size;
  GST_OBJECT_UNLOCK (chain->bin);
  if (is_new)
    gst_pad_send_event (chain->source, gst_event_new_reconfigure ());
}

static void
take_over_sink (GstBin *output, GstBin *parent, GstElement *element, GlassChain *chain)
{
  if (!GST_IS_BASE_SINK (element))
    return;
  GST_OBJECT_LOCK (chain->bin);
  chain->reshaped_size = (GlassExtent){0};
  GST_OBJECT_UNLOCK (chain->bin);
  /* The presenter has waited for the frame's time, and handles preroll and QoS. */
  g_object_set (element, "sync", FALSE, "async", FALSE, "qos", FALSE, NULL);
  glass_window_watch (element, G_OBJECT (chain->bin), hear_of_resize, chain);
}

/* The filter has had the navigation event in window px. This converts it to the stored frame's px,
 * and sends it upstream past the scaler, since only some scalers would convert it. */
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

/* For new caps on either side of the scaler, before it draws the frame that has them. */
static void
update_geometry (GlassChain *chain)
{
  GlassGeometry geometry =
      glass_geometry_new (&chain->info, &chain->shown_info, chain->orientation);
  g_autoptr (GstElement) scale = gst_bin_get_by_name (GST_BIN (chain->scaler), "scale");

  GST_OBJECT_LOCK (chain->bin);
  chain->geometry = geometry;
  GST_OBJECT_UNLOCK (chain->bin);
  if (chain->uses_gl)
    glass_geometry_set_shader (&geometry, scale);
}

static GstPadProbeReturn
watch_scaled_caps (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GlassChain *chain = data;
  GstCaps *caps;

  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_CAPS) {
    gst_event_parse_caps (probe->data, &caps);
    gst_video_info_from_caps (&chain->shown_info, caps);
    update_geometry (chain);
  }
  return GST_PAD_PROBE_OK;
}

/* The scaler would drop regions of interest, or not rotate them, so they bypass it. */
static void
add_regions (gpointer data, const GlassFrameTimer *timer, GlassFrameRequest *request)
{
  GlassChain *chain = data;
  GlassRegion *regions = (GlassRegion *) chain->regions->data;

  for (guint i = 0; i < chain->regions->len; i++)
    regions[i].rect = glass_geometry_map_region (&chain->geometry, regions[i].rect);
  request->regions = (GlassRegions){regions, chain->regions->len, chain->geometry.picture};
}

static GstPadProbeReturn
before_glass (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GlassChain *chain = data;

  if (chain->subtitles.lie_under)
    probe->data =
        glass_subtitles_draw (&chain->subtitles, &chain->geometry, probe->data, &chain->shown_info);
  return GST_PAD_PROBE_OK;
}

/* Subtitles under the glass are placed by where it was on the last frame. If it has moved since,
 * the frame is drawn again. */
static GstPadProbeReturn
after_glass (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GlassChain *chain = data;
  GstGlassFilter *filter = GST_GLASS_FILTER (chain->filter);
  GlassSubtitles *subtitles = &chain->subtitles;
  gboolean are_drawn = subtitles->lie_under;

  if (glass_subtitles_look (subtitles, gst_glass_filter_get_engine (filter)) &&
      subtitles->overlays && (are_drawn || subtitles->lie_under))
    glass_redraw_request (gst_glass_filter_get_redraw (filter), 0);
  if (!are_drawn)
    probe->data = glass_subtitles_draw (subtitles, &chain->geometry, probe->data,
                                        chain->uses_gl ? NULL : &chain->shown_info);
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
  gst_pad_add_probe (chain->filter_in, GST_PAD_PROBE_TYPE_BUFFER, before_glass, chain, NULL);
  gst_pad_add_probe (drawn, GST_PAD_PROBE_TYPE_BUFFER, after_glass, chain, NULL);
  gst_glass_filter_set_amender (GST_GLASS_FILTER (filter), add_regions, chain);
  chain->regions = g_array_new (FALSE, FALSE, sizeof (GlassRegion));
  glass_subtitles_init (&chain->subtitles);
  return chain;
}

void
glass_chain_free (GlassChain *chain)
{
  gst_object_unref (chain->filter_in);
  g_array_unref (chain->regions);
  glass_subtitles_clear (&chain->subtitles);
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
  return gst_element_sync_state_with_parent (sink);
}

GstElement *
glass_chain_ref_sink (GlassChain *chain)
{
  g_autoptr (GstPad) pad = gst_ghost_pad_get_target (GST_GHOST_PAD (chain->output_in));

  return pad ? gst_pad_get_parent_element (pad) : NULL;
}

GstElement *
glass_chain_find (GlassChain *chain, GType interface)
{
  return gst_bin_get_by_interface (GST_BIN (chain->output), interface);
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

/* A GL sink offers DMABuf only in the formats that its context can import, and we share that. */
static GstCaps *
importable_caps (GstCaps *sink_caps)
{
  g_autoptr (GstCaps) kind = gst_caps_from_string (
      "video/x-raw(" GLASS_DMABUF "); video/x-raw(" GLASS_DMABUF ", " OVERLAYS ")");

  return gst_caps_intersect_full (sink_caps, kind, GST_CAPS_INTERSECT_FIRST);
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
  caps = gst_caps_merge (gst_caps_merge (gl, importable_caps (sink_caps)), caps);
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

static void
update_window (GlassChain *chain, GstCaps *sink_caps)
{
  GlassExtent window = glass_window_ask (chain->output_in, sink_caps);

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
  /* glshader's caps do not follow the rotation, so the upright size has to be given. */
  if (window.width == 0 && chain->uses_gl)
    window = glass_geometry_natural_size (&chain->info, chain->orientation);
  if (window.width > 0) {
    g_autoptr (GstCaps) fitted =
        gst_caps_new_simple ("video/x-raw", "width", G_TYPE_INT, window.width, "height", G_TYPE_INT,
                             window.height, "pixel-aspect-ratio", GST_TYPE_FRACTION, 1, 1, NULL);

    gst_caps_set_features_simple (fitted,
                                  gst_caps_features_copy (gst_caps_get_features (wanted, 0)));
    if (gst_caps_can_intersect (wanted, fitted))
      gst_caps_take (&wanted, gst_caps_intersect_full (wanted, fitted, GST_CAPS_INTERSECT_FIRST));
  }
  g_object_get (size, "caps", &before, NULL);
  if (!gst_caps_is_equal (before, wanted))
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

static gboolean
build_scaler (GlassChain *chain)
{
  g_autofree char *flip =
      g_strdup_printf ("videoconvert ! videoflip video-direction=%d ! ", chain->orientation);
  g_autofree char *description = g_strconcat (
      chain->uses_gl || chain->orientation == GST_VIDEO_ORIENTATION_IDENTITY ? "" : flip,
      chain->uses_gl ? "glupload ! glcolorconvert ! glshader" : "videoconvertscale",
      " name=scale ! capsfilter name=size", NULL);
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
  g_autoptr (GstElement) scale = gst_bin_get_by_name (GST_BIN (chain->scaler), "scale");

  gst_pad_add_probe (GST_BASE_TRANSFORM_SRC_PAD (scale), GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
                     watch_scaled_caps, chain, NULL);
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
  gboolean turns = orientation != chain->orientation;
  gboolean is_new = turns || !chain->caps || !gst_caps_is_equal (caps, chain->caps);

  if (!gst_pad_check_reconfigure (chain->source) && !is_new)
    return GST_FLOW_OK;
  if (!gst_video_info_from_caps (&chain->info, caps))
    return GST_FLOW_NOT_NEGOTIATED;

  g_autoptr (GstCaps) sink_caps = gst_pad_query_caps (chain->output_in, NULL);
  /* A GL sink would upload the frame anyway, and it is smallest before it is scaled. */
  gboolean uses_gl = gst_caps_features_contains (gst_caps_get_features (caps, 0), GL_MEMORY) ||
                     prefers_gl (chain, sink_caps);

  chain->orientation = orientation;
  if (is_new && (!chain->scaler || turns || uses_gl != chain->uses_gl)) {
    chain->uses_gl = uses_gl;
    gst_clear_caps (&chain->caps);
    if (!build_scaler (chain))
      return GST_FLOW_ERROR;
  }
  update_window (chain, sink_caps);
  update_size (chain, sink_caps);
  if (is_new) {
    gst_caps_replace (&chain->caps, caps);
    if (chain->shown_info.width > 0)
      update_geometry (chain);
    push_caps (chain);
  }
  return GST_FLOW_OK;
}

GstFlowReturn
glass_chain_push (GlassChain *chain, GstSample *frame)
{
  /* The overlays would be copied along at the wrong size. */
  GstBuffer *buffer =
      glass_subtitles_take (&chain->subtitles, gst_buffer_ref (gst_sample_get_buffer (frame)));

  glass_buffer_list_regions (buffer, chain->regions);
  if (!gst_segment_is_equal (&chain->segment, gst_sample_get_segment (frame))) {
    chain->segment = *gst_sample_get_segment (frame);
    gst_pad_push_event (chain->source, gst_event_new_segment (&chain->segment));
  }
  GST_LOG_OBJECT (chain->bin, "Showing the frame of %" GST_TIME_FORMAT ", at rate %g",
                  GST_TIME_ARGS (GST_BUFFER_PTS (buffer)), chain->segment.rate);
  return gst_pad_push (chain->source, buffer);
}

void
glass_chain_reset (GlassChain *chain)
{
  remove_scaler (chain);
  gst_clear_caps (&chain->caps);
  chain->segment = (GstSegment){0};
}
