/* SPDX-License-Identifier: LGPL-2.1-or-later */
/**
 * SECTION:element-glasssink
 * @title: glasssink
 *
 * A video sink with glass controls, around any other video sink. It draws the glass as each frame
 * is shown, at the window's size, and draws a paused or ended picture again while the glass moves.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 videotestsrc ! glasssink filter::role=button filter::label=Press
 * ]|
 */
#include "sink/sink.h"

#include "filter/filter.h"
#include "sink/debug.h"
#include "sink/presenter.h"

GST_DEBUG_CATEGORY (gst_glass_sink_debug);

enum {
  PROP_VIDEO_SINK = 1,
  PROP_FILTER,
  PROP_OF_PRESENTER
};

/* These of GstBaseSink are the presenter's. */
static const char *const timing_properties[] = {
    "sync",         "async",
    "qos",          "max-lateness",
    "ts-offset",    "processing-deadline",
    "render-delay", "enable-last-sample",
    "last-sample",  "stats",
};

struct _GstGlassSink {
  GstBin parent;

  GstElement *filter;
  GstGlassPresenter *presenter;
  GlassChain *chain;

  /* Under the object lock: what GstVideoOverlay was told, for a sink that is made later. */
  guintptr window_handle;
  GstVideoRectangle render_rectangle; /* With a width of 0 if it has not been set. */
  gboolean ignores_events;
};

static void gst_glass_sink_overlay_init (GstVideoOverlayInterface *iface);
static void gst_glass_sink_navigation_init (GstNavigationInterface *iface);

G_DEFINE_TYPE_WITH_CODE (GstGlassSink, gst_glass_sink, GST_TYPE_BIN,
                         G_IMPLEMENT_INTERFACE (GST_TYPE_VIDEO_OVERLAY, gst_glass_sink_overlay_init)
                             G_IMPLEMENT_INTERFACE (GST_TYPE_NAVIGATION,
                                                    gst_glass_sink_navigation_init))
GST_ELEMENT_REGISTER_DEFINE (glasssink, "glasssink", GST_RANK_NONE, GST_TYPE_GLASS_SINK);

static void
gst_glass_sink_set_window_handle (GstVideoOverlay *ours, guintptr handle)
{
  GstGlassSink *self = GST_GLASS_SINK (ours);

  GST_OBJECT_LOCK (self);
  self->window_handle = handle;
  GST_OBJECT_UNLOCK (self);

  g_autoptr (GstElement) sink = glass_chain_find (self->chain, GST_TYPE_VIDEO_OVERLAY);

  if (sink)
    gst_video_overlay_set_window_handle (GST_VIDEO_OVERLAY (sink), handle);
}

static void
gst_glass_sink_set_render_rectangle (GstVideoOverlay *ours, int x, int y, int width, int height)
{
  GstGlassSink *self = GST_GLASS_SINK (ours);

  GST_OBJECT_LOCK (self);
  self->render_rectangle = (GstVideoRectangle){x, y, width, height};
  GST_OBJECT_UNLOCK (self);

  g_autoptr (GstElement) sink = glass_chain_find (self->chain, GST_TYPE_VIDEO_OVERLAY);

  if (sink)
    gst_video_overlay_set_render_rectangle (GST_VIDEO_OVERLAY (sink), x, y, width, height);
  glass_chain_set_render_size (self->chain, (GlassExtent){width, height});
}

static void
gst_glass_sink_handle_events (GstVideoOverlay *ours, gboolean handles)
{
  GstGlassSink *self = GST_GLASS_SINK (ours);

  GST_OBJECT_LOCK (self);
  self->ignores_events = !handles;
  GST_OBJECT_UNLOCK (self);

  g_autoptr (GstElement) sink = glass_chain_find (self->chain, GST_TYPE_VIDEO_OVERLAY);

  if (sink)
    gst_video_overlay_handle_events (GST_VIDEO_OVERLAY (sink), handles);
}

static void
gst_glass_sink_expose (GstVideoOverlay *ours)
{
  gst_glass_presenter_expose (GST_GLASS_SINK (ours)->presenter);
}

static void
gst_glass_sink_overlay_init (GstVideoOverlayInterface *iface)
{
  iface->set_window_handle = gst_glass_sink_set_window_handle;
  iface->set_render_rectangle = gst_glass_sink_set_render_rectangle;
  iface->handle_events = gst_glass_sink_handle_events;
  iface->expose = gst_glass_sink_expose;
}

/* Returns whether there was a window to give. */
static gboolean
prepare_window (GstGlassSink *self, GstVideoOverlay *overlay)
{
  GST_OBJECT_LOCK (self);
  guintptr handle = self->window_handle;
  GstVideoRectangle area = self->render_rectangle;
  gboolean ignores_events = self->ignores_events;
  GST_OBJECT_UNLOCK (self);

  if (handle)
    gst_video_overlay_set_window_handle (overlay, handle);
  if (area.w > 0)
    gst_video_overlay_set_render_rectangle (overlay, area.x, area.y, area.w, area.h);
  if (ignores_events)
    gst_video_overlay_handle_events (overlay, FALSE);
  return handle != 0;
}

/* An event that is sent to the pipeline would go upstream from the presenter, and miss the glass.
 */
static gboolean
gst_glass_sink_send_event (GstElement *element, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) != GST_EVENT_NAVIGATION)
    return GST_ELEMENT_CLASS (gst_glass_sink_parent_class)->send_event (element, event);
  return gst_pad_send_event (GST_BASE_TRANSFORM_SRC_PAD (GST_GLASS_SINK (element)->filter), event);
}

/* The video sink knows where in its window the picture is. */
static void
gst_glass_sink_navigate (GstNavigation *navigation, GstEvent *event)
{
  g_autoptr (GstElement) sink =
      glass_chain_find (GST_GLASS_SINK (navigation)->chain, GST_TYPE_NAVIGATION);

  if (sink)
    gst_navigation_send_event_simple (GST_NAVIGATION (sink), event);
  else
    gst_glass_sink_send_event (GST_ELEMENT (navigation), event);
}

static void
gst_glass_sink_navigation_init (GstNavigationInterface *iface)
{
  iface->send_event_simple = gst_glass_sink_navigate;
}

static void
gst_glass_sink_handle_message (GstBin *bin, GstMessage *message)
{
  /* The pipeline's state and timing follow the presenter alone. */
  const GstMessageType of_timing = GST_MESSAGE_ASYNC_START | GST_MESSAGE_ASYNC_DONE |
                                   GST_MESSAGE_STREAM_START | GST_MESSAGE_EOS | GST_MESSAGE_LATENCY;
  GstGlassSink *self = GST_GLASS_SINK (bin);
  GstObject *source = GST_MESSAGE_SRC (message);
  gboolean is_timing =
      !GST_MESSAGE_TYPE_IS_EXTENDED (message) && GST_MESSAGE_TYPE (message) & of_timing;

  if ((is_timing && source &&
       gst_object_has_as_ancestor (source, GST_OBJECT (glass_chain_output (self->chain)))) ||
      (gst_is_video_overlay_prepare_window_handle_message (message) &&
       prepare_window (self, GST_VIDEO_OVERLAY (source))))
    gst_message_unref (message);
  else
    GST_BIN_CLASS (gst_glass_sink_parent_class)->handle_message (bin, message);
}

static gboolean
set_output_state (GstGlassSink *self, GstState state)
{
  return gst_element_set_state (glass_chain_output (self->chain), state) !=
         GST_STATE_CHANGE_FAILURE;
}

static GstStateChangeReturn
gst_glass_sink_change_state (GstElement *element, GstStateChange transition)
{
  GstGlassSink *self = GST_GLASS_SINK (element);
  g_autoptr (GstElement) sink = glass_chain_ref_sink (self->chain);
  GstStateChangeReturn result = GST_STATE_CHANGE_FAILURE;
  gboolean opens = transition == GST_STATE_CHANGE_NULL_TO_READY;
  gboolean starts = transition == GST_STATE_CHANGE_READY_TO_PAUSED;

  if (!sink && opens) {
    GST_ELEMENT_ERROR (self, CORE, MISSING_PLUGIN, ("There is no autovideosink; set video-sink"),
                       (NULL));
    return GST_STATE_CHANGE_FAILURE;
  }
  /* The sink stops first, which ends a draw that is waiting in it. After an error in preroll, a bin
   * is in READY without having come back from PAUSED. */
  if (!opens && (starts || GST_STATE_TRANSITION_NEXT (transition) <= GST_STATE_READY) &&
      GST_STATE (glass_chain_output (self->chain)) > GST_STATE_READY) {
    set_output_state (self, GST_STATE_READY);
    gst_glass_presenter_close (self->presenter);
  }
  if (starts)
    gst_glass_presenter_open (self->presenter);
  if (!(opens || starts) || set_output_state (self, opens ? GST_STATE_READY : GST_STATE_PLAYING))
    result = GST_ELEMENT_CLASS (gst_glass_sink_parent_class)->change_state (element, transition);

  if (result == GST_STATE_CHANGE_FAILURE && (opens || starts)) {
    set_output_state (self, GST_STATE_TRANSITION_CURRENT (transition));
    gst_glass_presenter_close (self->presenter);
  }
  if (transition == GST_STATE_CHANGE_READY_TO_NULL)
    set_output_state (self, GST_STATE_NULL);
  return result;
}

/* NULL stands for the default. */
static void
set_video_sink (GstGlassSink *self, GstElement *given)
{
  GstElement *made = given ? given : gst_element_factory_make ("autovideosink", NULL);
  g_autoptr (GstElement) sink = made ? gst_object_ref_sink (made) : NULL;

  GST_STATE_LOCK (self);
  if (GST_STATE (self) > GST_STATE_READY || GST_STATE_PENDING (self) > GST_STATE_READY)
    g_warning ("%s: video-sink can be set only in the NULL or READY state", GST_OBJECT_NAME (self));
  else if (sink && !glass_chain_set_sink (self->chain, sink))
    g_warning ("%s: video-sink needs a working element with a pad \"sink\", that is in no bin",
               GST_OBJECT_NAME (self));
  GST_STATE_UNLOCK (self);
}

static void
gst_glass_sink_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassSink *self = GST_GLASS_SINK (object);

  if (id == PROP_VIDEO_SINK)
    set_video_sink (self, g_value_get_object (value));
  else
    g_object_set_property (G_OBJECT (self->presenter), spec->name, value);
}

static void
gst_glass_sink_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassSink *self = GST_GLASS_SINK (object);

  if (id == PROP_VIDEO_SINK)
    g_value_take_object (value, glass_chain_ref_sink (self->chain));
  else if (id == PROP_FILTER)
    g_value_set_object (value, self->filter);
  else
    g_object_get_property (G_OBJECT (self->presenter), spec->name, value);
}

/* The bin lets go of its children one by one, and the chain has to outlast the others. */
static void
gst_glass_sink_finalize (GObject *object)
{
  gst_object_unref (GST_GLASS_SINK (object)->presenter);
  G_OBJECT_CLASS (gst_glass_sink_parent_class)->finalize (object);
}

static void
gst_glass_sink_init (GstGlassSink *self)
{
  self->filter = g_object_new (GST_TYPE_GLASS_FILTER, "name", "filter", "interactive", TRUE, NULL);
  self->presenter = gst_object_ref (gst_glass_presenter_new (
      GST_BIN (self), self->filter, gst_glass_filter_get_redraw (GST_GLASS_FILTER (self->filter))));
  self->chain = gst_glass_presenter_chain (self->presenter);
  gst_element_add_pad (
      GST_ELEMENT (self),
      gst_ghost_pad_new_from_template ("sink", GST_BASE_SINK_PAD (self->presenter),
                                       gst_element_get_pad_template (GST_ELEMENT (self), "sink")));
  set_video_sink (self, NULL);
}

static void
gst_glass_sink_class_init (GstGlassSinkClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  gpointer presenter_class = g_type_class_ref (GST_TYPE_GLASS_PRESENTER);

  GST_DEBUG_CATEGORY_INIT (gst_glass_sink_debug, "glasssink", 0, "Liquid Glass video sink");
  object_class->set_property = gst_glass_sink_set_property;
  object_class->get_property = gst_glass_sink_get_property;
  object_class->finalize = gst_glass_sink_finalize;
  element_class->change_state = gst_glass_sink_change_state;
  element_class->send_event = gst_glass_sink_send_event;
  GST_BIN_CLASS (klass)->handle_message = gst_glass_sink_handle_message;

  g_object_class_install_property (
      object_class, PROP_VIDEO_SINK,
      g_param_spec_object (
          "video-sink", "Video sink", "The sink that shows the picture (NULL = autovideosink)",
          GST_TYPE_ELEMENT, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY));
  g_object_class_install_property (
      object_class, PROP_FILTER,
      g_param_spec_object ("filter", "Filter", "The glassfilter that draws the glass",
                           GST_TYPE_ELEMENT, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  for (guint i = 0; i < G_N_ELEMENTS (timing_properties); i++)
    g_object_class_install_property (
        object_class, PROP_OF_PRESENTER + i,
        g_param_spec_override (timing_properties[i], g_object_class_find_property (
                                                         presenter_class, timing_properties[i])));

  gst_element_class_add_pad_template (element_class,
                                      gst_element_class_get_pad_template (presenter_class, "sink"));
  gst_element_class_set_static_metadata (
      element_class, "Glass sink", "Sink/Video",
      "Shows video under Liquid Glass controls that answer at once, even while paused. Its "
      "glassfilter is the child \"filter\", as in filter::scene-file=controls.scene",
      "The glassfilter project");
  g_type_class_unref (presenter_class);
}
