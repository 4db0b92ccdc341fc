/* SPDX-License-Identifier: LGPL-2.1-or-later */
/**
 * SECTION:element-glasstextoverlay
 * @title: glasstextoverlay
 *
 * Puts each line of a text stream on a glass that hugs it. It is a bin around a glassfilter, whose
 * engine it gives the latest lines as edits.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 videotestsrc ! glasstextoverlay name=o ! autovideosink \
 *     filesrc location=a.srt ! o.text_sink
 * ]|
 */
#include "text/overlay.h"

#include "filter/filter.h"
#include "filter/properties.h"
#include "text/debug.h"
#include "text/input.h"
#include "text/track.h"

GST_DEBUG_CATEGORY (gst_glass_text_overlay_debug);

enum {
  PROP_QOS = PROP_END,
  PROP_HIGHLIGHT,
  PROP_MAX_WORDS,
  N_PROPERTIES
};

static GLASS_DEFINE_ENUM (glass_highlight_get_type, "GstGlassHighlight",
                          {GLASS_HIGHLIGHT_NONE, "All words look alike", "none"},
                          {GLASS_HIGHLIGHT_COLOR, "The spoken word takes the accent colour",
                           "color"},
                          {GLASS_HIGHLIGHT_LENS, "A lens also slides from word to word", "lens"});

struct _GstGlassTextOverlay {
  GstBin parent;

  GstElement *filter;
  GstPad *text_pad;
  GlassTextTrack *track;

  GValue values[N_PROPERTIES]; /* Of those for which is_own () holds. The filter has the others. */

  /* The video thread's. */
  GstClockTimeDiff end; /* Of the latest frame, on the time line of the cues. */
  GstSegment first_segment;
  GstClockTime first_timestamp;
  GlassScene *scene; /* The last that the engine was given. NULL before the first frame. */
};

G_DEFINE_TYPE (GstGlassTextOverlay, gst_glass_text_overlay, GST_TYPE_BIN)
GST_ELEMENT_REGISTER_DEFINE (glasstextoverlay, "glasstextoverlay", GST_RANK_NONE,
                             GST_TYPE_GLASS_TEXT_OVERLAY);

/* Authored: the defaults of a caption that is legible over any picture. */
#define CAPTION_ANCHOR GLASS_ANCHOR_BOTTOM
#define CAPTION_MARGIN_PT 24.0

/* The caller clears its `glass`. */
static GlassCaptionStyle
read_style (GstGlassTextOverlay *self, GlassFrameParams frame)
{
  GlassCaptionStyle style = {.frame = frame};

  glass_engine_read (gst_glass_filter_get_engine (GST_GLASS_FILTER (self->filter)), "glass0",
                     &style.glass);
  g_object_get (self, "presence", &style.glass.presence, "highlight", &style.highlight, "max-words",
                &style.max_words, NULL);
  style.frame.scale = frame.scale ?: glass_scene_scale (NULL, &frame);
  if (style.glass.margin < 0 && style.glass.anchor != GLASS_ANCHOR_CENTER)
    style.glass.margin = GLASS_DEFAULT_MARGIN_PT;
  return style;
}

/* Gives the engine the scene for a frame, and the request the cues' time. */
static void
prepare_frame (gpointer data, const GlassFrameTimer *timer, GlassFrameRequest *request)
{
  GstGlassTextOverlay *self = data;
  GstPad *pad = GST_BASE_TRANSFORM_SINK_PAD (self->filter);
  gboolean is_first = !self->scene;
  GlassTimeOrigin origin;
  GstClockTimeDiff offset;
  gint64 duration;

  if (is_first) {
    self->first_segment = timer->segment;
    self->first_timestamp = timer->timestamp;
  }
  gst_object_sync_values (GST_OBJECT (self), timer->stream_time);
  g_object_get (self, "time-origin", &origin, "time-offset", &offset, NULL);

  GstClockTimeDiff now = glass_text_track_time (self->track, &timer->segment, timer->timestamp) +
                         CLAMP (offset, G_MININT64 / 4, G_MAXINT64 / 4);

  if (origin == GLASS_TIME_ORIGIN_FIRST_FRAME)
    now -= glass_text_track_time (self->track, &self->first_segment, self->first_timestamp);

  GlassCaptionStyle style = read_style (self, request->frame);
  g_autoptr (GlassScene) scene = gst_pad_is_linked (self->text_pad)
                                     ? glass_text_track_scene (self->track, pad, now, &style)
                                     : glass_captions_plain (&style.glass);

  glass_settings_clear (&style.glass);
  self->end = now + (GstClockTimeDiff) timer->period;
  if (is_first && gst_pad_peer_query_duration (pad, GST_FORMAT_TIME, &duration) && duration > 0)
    glass_text_track_check_end (self->track,
                                now - (GstClockTimeDiff) timer->stream_time + duration);
  if (is_first || !glass_captions_equal (scene, self->scene)) {
    glass_engine_set_scene (gst_glass_filter_get_engine (GST_GLASS_FILTER (self->filter)), scene);
    g_clear_pointer (&self->scene, glass_scene_unref);
    self->scene = g_steal_pointer (&scene);
  }
  /* A frame is drawn as of its end, so that the first frame of a cue shows it. */
  request->time.scene_s = (double) (self->end + GLASS_CUE_SCENE_OFFSET) / GST_SECOND;
}

static GstPadProbeReturn
watch_video (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  GstGlassTextOverlay *self = data;

  if (GST_EVENT_TYPE (info->data) == GST_EVENT_EOS && self->scene)
    glass_text_track_check_end (self->track, self->end);
  glass_text_track_hear_video (self->track, info->data);
  return GST_PAD_PROBE_OK;
}

static GstStateChangeReturn
gst_glass_text_overlay_change_state (GstElement *element, GstStateChange transition)
{
  GstGlassTextOverlay *self = GST_GLASS_TEXT_OVERLAY (element);

  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED) {
    g_clear_pointer (&self->scene, glass_scene_unref);
    glass_text_track_set_running (self->track, TRUE);
  } else if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    glass_text_track_set_running (self->track, FALSE);
  }
  return GST_ELEMENT_CLASS (gst_glass_text_overlay_parent_class)
      ->change_state (element, transition);
}

/* The cues decide the filter's presence, and it has none of the others. */
static gboolean
is_own (guint id)
{
  return id == GLASS_PROPERTY_PRESENCE || id > PROP_QOS;
}

static void
gst_glass_text_overlay_set_property (GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec)
{
  GstGlassTextOverlay *self = GST_GLASS_TEXT_OVERLAY (object);

  if (is_own (id))
    glass_values_set (self, self->values, id, value);
  else
    g_object_set_property (G_OBJECT (self->filter), spec->name, value);
}

static void
gst_glass_text_overlay_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassTextOverlay *self = GST_GLASS_TEXT_OVERLAY (object);

  if (is_own (id))
    glass_values_get (self, self->values, spec, id, value);
  else
    g_object_get_property (G_OBJECT (self->filter), spec->name, value);
}

static void
gst_glass_text_overlay_finalize (GObject *object)
{
  GstGlassTextOverlay *self = GST_GLASS_TEXT_OVERLAY (object);

  glass_text_track_free (self->track);
  gst_object_unref (self->filter);
  g_clear_pointer (&self->scene, glass_scene_unref);
  G_OBJECT_CLASS (gst_glass_text_overlay_parent_class)->finalize (object);
}

static void
add_ghost_pad (GstElement *element, const char *name, GstPad *target)
{
  gst_element_add_pad (element, gst_ghost_pad_new_from_template (
                                    name, target, gst_element_get_pad_template (element, name)));
}

static void
gst_glass_text_overlay_init (GstGlassTextOverlay *self)
{
  GstElement *element = GST_ELEMENT (self);

  self->filter = gst_object_ref_sink (
      g_object_new (GST_TYPE_GLASS_FILTER, "name", "filter", "presence", 0.0, "fit-content", TRUE,
                    "dark", TRUE, "anchor", CAPTION_ANCHOR, "margin", CAPTION_MARGIN_PT, NULL));
  gst_bin_add (GST_BIN (self), self->filter);
  add_ghost_pad (element, "video_sink", GST_BASE_TRANSFORM_SINK_PAD (self->filter));
  add_ghost_pad (element, "src", GST_BASE_TRANSFORM_SRC_PAD (self->filter));
  gst_glass_filter_set_amender (GST_GLASS_FILTER (self->filter), prepare_frame, self);
  gst_pad_add_probe (GST_BASE_TRANSFORM_SINK_PAD (self->filter),
                     GST_PAD_PROBE_TYPE_EVENT_BOTH | GST_PAD_PROBE_TYPE_EVENT_FLUSH, watch_video,
                     self, NULL);

  self->text_pad =
      gst_pad_new_from_template (gst_element_get_pad_template (element, "text_sink"), "text_sink");
  self->track = glass_text_track_new (self->text_pad);
  gst_element_add_pad (element, self->text_pad);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags live = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;

  glass_filter_install_properties (object_class, PROP_SCENE_FILE);
#define SPEC(type, name) G_PARAM_SPEC_##type (g_object_class_find_property (object_class, name))
  SPEC (BOOLEAN, "fit-content")->default_value = SPEC (BOOLEAN, "dark")->default_value = TRUE;
  SPEC (ENUM, "anchor")->default_value = CAPTION_ANCHOR;
  SPEC (DOUBLE, "margin")->default_value = CAPTION_MARGIN_PT;
  g_object_class_install_property (
      object_class, PROP_QOS,
      g_param_spec_boolean ("qos", "QoS", "Handle Quality-of-Service events", TRUE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
      object_class, PROP_HIGHLIGHT,
      g_param_spec_enum ("highlight", "Highlight",
                         "How the spoken word is marked, where words have times",
                         glass_highlight_get_type (), GLASS_HIGHLIGHT_NONE, live));
  g_object_class_install_property (
      object_class, PROP_MAX_WORDS,
      g_param_spec_int ("max-words", "Maximum words",
                        "The most words of a cue that are shown at once (0 = all)", 0, G_MAXINT, 0,
                        live));
  gst_type_mark_as_plugin_api (glass_highlight_get_type (), 0);
}

static void
gst_glass_text_overlay_class_init (GstGlassTextOverlayClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  g_autoptr (GTypeClass) filter_class = g_type_class_ref (GST_TYPE_GLASS_FILTER);
  g_autoptr (GstCaps) text = gst_caps_from_string (GLASS_TEXT_CAPS);
  GstCaps *video =
      gst_element_class_get_pad_template (GST_ELEMENT_CLASS (filter_class), "sink")->caps;

  GST_DEBUG_CATEGORY_INIT (gst_glass_text_overlay_debug, "glasstextoverlay", 0,
                           "Text on Liquid Glass");
  object_class->set_property = gst_glass_text_overlay_set_property;
  object_class->get_property = gst_glass_text_overlay_get_property;
  object_class->finalize = gst_glass_text_overlay_finalize;
  element_class->change_state = gst_glass_text_overlay_change_state;
  install_properties (object_class);

  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("video_sink", GST_PAD_SINK, GST_PAD_ALWAYS, video));
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("text_sink", GST_PAD_SINK, GST_PAD_ALWAYS, text));
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, video));
  gst_element_class_set_static_metadata (element_class, "Glass text overlay", "Filter/Editor/Video",
                                         "Shows subtitles and captions on Liquid Glass",
                                         "The glassfilter project");
}
