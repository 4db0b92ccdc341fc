/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "sink/presenter.h"

#include "engine.h"
#include "sink/debug.h"

/* The one that is shown, and the one that waits for its time. */
#define FRAMES_HELD 2
/* Authored: a pause between slow redraws, in which a waiting frame can take the lock. */
#define MIN_PAUSE_US 1000

struct _GstGlassPresenter {
  GstVideoSink parent;

  GstPad *source;
  GlassChain *chain;
  GlassRedraw *redraw;
  GThread *thread;
  gboolean needs_expose; /* Atomic. */

  /* The streaming thread's. */
  GstCaps *caps;
  GstVideoOrientationMethod tagged[GST_TAG_SCOPE_GLOBAL + 1];

  /* Held while a frame is drawn. Nothing that asks for a redraw waits for it. */
  GMutex drawing;
  gboolean is_open;
  GstSample *frame;
  GstVideoOrientationMethod orientation;
  gint64 next_frame_us; /* When the next frame is expected, on the monotonic clock. */
};

G_DEFINE_TYPE (GstGlassPresenter, gst_glass_presenter, GST_TYPE_VIDEO_SINK)

/* A redraw must not make the video late, so it leaves room for a frame that is about to come. */
static void
hold_redraws (GstGlassPresenter *self, gint64 began_us)
{
  gint64 period_us = GLASS_REDRAW_PERIOD_S * G_USEC_PER_SEC;
  gint64 cost_us = g_get_monotonic_time () - began_us;
  gint64 until_us = began_us + MAX (period_us, cost_us + MIN_PAUSE_US);

  if (self->next_frame_us > began_us &&
      self->next_frame_us < until_us + MAX (cost_us, period_us / 2))
    until_us = MAX (until_us, self->next_frame_us + period_us / 2);
  glass_redraw_hold (self->redraw, until_us);
}

/* With `drawing` held: glimagesink crashes if it repaints between new caps and their frame. */
static void
expose_if_needed (GstGlassPresenter *self)
{
  if (!g_atomic_int_compare_and_exchange (&self->needs_expose, TRUE, FALSE))
    return;

  g_autoptr (GstElement) sink = glass_chain_find (self->chain, GST_TYPE_VIDEO_OVERLAY);

  if (sink)
    gst_video_overlay_expose (GST_VIDEO_OVERLAY (sink));
}

void
gst_glass_presenter_expose (GstGlassPresenter *self)
{
  g_atomic_int_set (&self->needs_expose, TRUE);
  if (!g_mutex_trylock (&self->drawing)) {
    glass_redraw_request (self->redraw, 0);
    return;
  }
  expose_if_needed (self);
  g_mutex_unlock (&self->drawing);
}

/* With `drawing` held. */
static GstFlowReturn
draw (GstGlassPresenter *self)
{
  gint64 began_us = g_get_monotonic_time ();
  GstFlowReturn flow = self->frame
                           ? glass_chain_configure (self->chain, self->frame, self->orientation)
                           : GST_FLOW_FLUSHING;

  glass_redraw_begin (self->redraw);
  /* The window may have changed again meanwhile. */
  if (flow == GST_FLOW_OK && gst_pad_needs_reconfigure (self->source))
    flow = glass_chain_configure (self->chain, self->frame, self->orientation);
  if (flow == GST_FLOW_OK)
    flow = glass_chain_push (self->chain, self->frame);
  if (flow != GST_FLOW_OK)
    g_clear_pointer (&self->frame, gst_sample_unref);
  expose_if_needed (self);
  hold_redraws (self, began_us);
  return flow;
}

static gpointer
serve_redraws (gpointer data)
{
  GstGlassPresenter *self = data;

  while (glass_redraw_wait (self->redraw)) {
    G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->drawing);

    if (glass_redraw_is_due (self->redraw))
      draw (self);
  }
  return NULL;
}

static GstFlowReturn
gst_glass_presenter_show_frame (GstVideoSink *sink, GstBuffer *buffer)
{
  GstGlassPresenter *self = GST_GLASS_PRESENTER (sink);
  const GstSegment *segment = &GST_BASE_SINK (sink)->segment;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->drawing);

  if (!self->is_open)
    return GST_FLOW_FLUSHING;
  if (gst_buffer_get_size (buffer) == 0) /* A gap: the picture stays. */
    return GST_FLOW_OK;
  g_clear_pointer (&self->frame, gst_sample_unref);
  self->frame = gst_sample_new (buffer, self->caps, segment, NULL);
  self->orientation = self->tagged[GST_TAG_SCOPE_STREAM] ? self->tagged[GST_TAG_SCOPE_STREAM]
                                                         : self->tagged[GST_TAG_SCOPE_GLOBAL];
  self->next_frame_us = g_get_monotonic_time ();
  if (GST_BUFFER_DURATION_IS_VALID (buffer))
    self->next_frame_us +=
        (double) GST_BUFFER_DURATION (buffer) / GST_USECOND / ABS (segment->rate);
  return draw (self);
}

static GstCaps *
gst_glass_presenter_get_caps (GstBaseSink *sink, GstCaps *filter)
{
  g_autoptr (GstCaps) caps = glass_chain_query_caps (GST_GLASS_PRESENTER (sink)->chain);

  return filter ? gst_caps_intersect_full (filter, caps, GST_CAPS_INTERSECT_FIRST)
                : gst_caps_ref (caps);
}

static gboolean
gst_glass_presenter_set_info (GstVideoSink *sink, GstCaps *caps, const GstVideoInfo *info)
{
  gst_caps_replace (&GST_GLASS_PRESENTER (sink)->caps, caps);
  return TRUE;
}

static gboolean
gst_glass_presenter_propose_allocation (GstBaseSink *sink, GstQuery *query)
{
  GlassExtent window = glass_chain_window (GST_GLASS_PRESENTER (sink)->chain);
  g_autoptr (GstStructure) size =
      gst_structure_new ("GstVideoOverlayCompositionMeta", "width", G_TYPE_UINT, window.width,
                         "height", G_TYPE_UINT, window.height, NULL);
  GType gl_sync = g_type_from_name ("GstGLSyncMetaAPI");
  GstVideoInfo info;
  GstCaps *caps;

  gst_query_parse_allocation (query, &caps, NULL);
  if (!caps || !gst_video_info_from_caps (&info, caps))
    return FALSE;
  gst_query_add_allocation_pool (query, NULL, info.size, FRAMES_HELD, 0);
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  gst_query_add_allocation_meta (query, GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE,
                                 window.width > 0 ? size : NULL);
  if (gl_sync)
    gst_query_add_allocation_meta (query, gl_sync, NULL);
  return TRUE;
}

/* A decoder that drains wants its buffers back. A copy of a DMABuf would not be one. */
static void
give_back_frame (GstGlassPresenter *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->drawing);

  if (self->frame &&
      gst_caps_features_contains (gst_caps_get_features (gst_sample_get_caps (self->frame), 0),
                                  GLASS_DMABUF))
    g_clear_pointer (&self->frame, gst_sample_unref);

  g_autoptr (GstBuffer) copy =
      self->frame ? gst_buffer_copy_deep (gst_sample_get_buffer (self->frame)) : NULL;

  if (copy)
    gst_sample_set_buffer (self->frame, copy);
}

static gboolean
gst_glass_presenter_query (GstBaseSink *sink, GstQuery *query)
{
  GstGlassPresenter *self = GST_GLASS_PRESENTER (sink);

  if (GST_QUERY_TYPE (query) == GST_QUERY_CONTEXT)
    return gst_pad_peer_query (self->source, query);
  if (GST_QUERY_TYPE (query) == GST_QUERY_DRAIN)
    give_back_frame (self);
  return GST_BASE_SINK_CLASS (gst_glass_presenter_parent_class)->query (sink, query);
}

static gboolean
gst_glass_presenter_event (GstBaseSink *sink, GstEvent *event)
{
  GstGlassPresenter *self = GST_GLASS_PRESENTER (sink);
  GstTagList *tags;

  if (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START)
    memset (self->tagged, 0, sizeof self->tagged);
  if (GST_EVENT_TYPE (event) == GST_EVENT_TAG) {
    gst_event_parse_tag (event, &tags);
    gst_video_orientation_from_tag (tags, &self->tagged[gst_tag_list_get_scope (tags)]);
  }
  return GST_BASE_SINK_CLASS (gst_glass_presenter_parent_class)->event (sink, event);
}

/* A sink asks for new caps when its window changes. */
static gboolean
handle_source_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstGlassPresenter *self = GST_GLASS_PRESENTER (parent);

  if (GST_EVENT_TYPE (event) != GST_EVENT_RECONFIGURE)
    return gst_pad_push_event (GST_BASE_SINK_PAD (self), event);
  glass_redraw_request (self->redraw, 0);
  gst_event_unref (event);
  return TRUE;
}

static gboolean
handle_source_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) == GST_QUERY_CONTEXT)
    return gst_pad_peer_query (GST_BASE_SINK_PAD (parent), query);
  return gst_pad_query_default (pad, parent, query);
}

void
gst_glass_presenter_open (GstGlassPresenter *self)
{
  g_mutex_lock (&self->drawing);
  self->is_open = TRUE;
  g_mutex_unlock (&self->drawing);
  glass_redraw_set_served (self->redraw, TRUE);
  self->thread = g_thread_new ("glass-redraw", serve_redraws, self);
}

void
gst_glass_presenter_close (GstGlassPresenter *self)
{
  glass_redraw_set_served (self->redraw, FALSE);
  if (self->thread)
    g_thread_join (g_steal_pointer (&self->thread));
  g_mutex_lock (&self->drawing);
  self->is_open = FALSE;
  g_clear_pointer (&self->frame, gst_sample_unref);
  glass_chain_reset (self->chain);
  g_mutex_unlock (&self->drawing);
}

GstGlassPresenter *
gst_glass_presenter_new (GstBin *bin, GstElement *filter, GlassRedraw *redraw)
{
  GstGlassPresenter *self = g_object_new (GST_TYPE_GLASS_PRESENTER, "name", "presenter", NULL);

  gst_bin_add (bin, GST_ELEMENT (self));
  self->redraw = redraw;
  self->chain = glass_chain_new (bin, filter, self->source, GST_BASE_SINK_PAD (self));
  return self;
}

GlassChain *
gst_glass_presenter_chain (GstGlassPresenter *self)
{
  return self->chain;
}

static void
gst_glass_presenter_finalize (GObject *object)
{
  GstGlassPresenter *self = GST_GLASS_PRESENTER (object);

  glass_chain_free (self->chain);
  gst_clear_caps (&self->caps);
  g_mutex_clear (&self->drawing);
  G_OBJECT_CLASS (gst_glass_presenter_parent_class)->finalize (object);
}

static void
gst_glass_presenter_init (GstGlassPresenter *self)
{
  g_mutex_init (&self->drawing);
  self->source = gst_pad_new ("src", GST_PAD_SRC);
  gst_pad_set_event_function (self->source, handle_source_event);
  gst_pad_set_query_function (self->source, handle_source_query);
  gst_element_add_pad (GST_ELEMENT (self), self->source);
}

static void
gst_glass_presenter_class_init (GstGlassPresenterClass *klass)
{
  static GstStaticPadTemplate sink_template = GST_STATIC_PAD_TEMPLATE (
      "sink", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS ("video/x-raw(ANY)"));
  GstBaseSinkClass *sink_class = GST_BASE_SINK_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gst_glass_presenter_finalize;
  gst_element_class_add_static_pad_template (GST_ELEMENT_CLASS (klass), &sink_template);
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "Glass presenter", "Sink/Video",
                                         "Times the frames of a glasssink",
                                         "The glassfilter project");
  sink_class->get_caps = gst_glass_presenter_get_caps;
  sink_class->propose_allocation = gst_glass_presenter_propose_allocation;
  sink_class->query = gst_glass_presenter_query;
  sink_class->event = gst_glass_presenter_event;
  GST_VIDEO_SINK_CLASS (klass)->set_info = gst_glass_presenter_set_info;
  GST_VIDEO_SINK_CLASS (klass)->show_frame = gst_glass_presenter_show_frame;
}
