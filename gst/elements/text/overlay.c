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
 *     filesrc location=a.srt ! subparse ! o.text_sink
 * ]|
 */
#include "text/overlay.h"

#include <gst/video/video.h>

#include "filter/filter.h"
#include "filter/timer.h"
#include "text/cues.h"
#include "text/debug.h"
#include "text/track.h"

#define DEFAULT_FRAME_DURATION (GST_SECOND / 30)

GST_DEBUG_CATEGORY (gst_glass_text_overlay_debug);

struct _GstGlassTextOverlay {
  GstBin parent;

  GstElement *filter;
  GstPad *text_pad;
  GlassTextTrack *track;

  /* Under the object lock. The filter has every other property. */
  double presence;
  GlassTimeOrigin time_origin;
  GstClockTimeDiff time_offset;

  /* The video thread's. */
  GstSegment segment, first_segment;
  GstClockTime frame_duration, first_timestamp, last_timestamp;
  GlassScene *scene; /* The last that the engine was given. */
};

G_DEFINE_TYPE (GstGlassTextOverlay, gst_glass_text_overlay, GST_TYPE_BIN)
GST_ELEMENT_REGISTER_DEFINE (glasstextoverlay, "glasstextoverlay", GST_RANK_NONE,
                             GST_TYPE_GLASS_TEXT_OVERLAY);

enum {
  PROP_TIME_ORIGIN = GLASS_PROPERTY_END,
  PROP_TIME_OFFSET,
  PROP_FRAME_WIDE, /* The first of `frame_wide`. */
};

static const char *const frame_wide[] = {
    "profile",
    "scale",
    "reduce-transparency",
    "increase-contrast",
    "reduce-motion",
    "post-messages",
    "stats",
    "files",
    "backend",
    "active-backend",
    "n-threads",
    "always-copy",
    "qos",
};

/* Authored: a caption that is legible over any picture. */
static const struct {
  GlassProperty property;
  double value;
} caption_style[] = {
    {GLASS_PROPERTY_FIT_CONTENT, TRUE}, {GLASS_PROPERTY_ANCHOR, GLASS_ANCHOR_BOTTOM},
    {GLASS_PROPERTY_MARGIN, 24},        {GLASS_PROPERTY_DARK, TRUE},
    {GLASS_PROPERTY_DIM, 0.5},
};

/* With no text stream, the glass shows the element's own label. */
static GlassScene *
scene_without_text (GstGlassTextOverlay *self, double presence)
{
  g_autofree char *label = NULL, *sublabel = NULL;

  g_object_get (self->filter, "label", &label, "sublabel", &sublabel, NULL);
  return glass_cues_plain_scene (glass_has_text (label) || glass_has_text (sublabel) ? presence
                                                                                     : 0);
}

/* Gives the filter the scene and the scene's time for a frame. */
static void
prepare_frame (GstGlassTextOverlay *self, GstPad *pad, GstBuffer *buffer)
{
  gboolean is_first = !GST_CLOCK_TIME_IS_VALID (self->first_timestamp);

  /* The filter counts frames that have no timestamp in the same way. */
  if (GST_BUFFER_PTS_IS_VALID (buffer))
    self->last_timestamp = GST_BUFFER_PTS (buffer);
  else
    self->last_timestamp = is_first ? 0 : self->last_timestamp + self->frame_duration;

  if (is_first) {
    self->first_segment = self->segment;
    self->first_timestamp = self->last_timestamp;
  }

  GstClockTimeDiff first =
      glass_text_track_time (self->track, &self->first_segment, self->first_timestamp);
  GstClockTimeDiff now = glass_text_track_time (self->track, &self->segment, self->last_timestamp);
  guint64 stream_time = self->last_timestamp;

  if (self->segment.format == GST_FORMAT_TIME &&
      gst_segment_to_stream_time_full (&self->segment, GST_FORMAT_TIME, stream_time,
                                       &stream_time) <= 0)
    stream_time = 0;
  gst_object_sync_values (GST_OBJECT (self), stream_time);

  GST_OBJECT_LOCK (self);
  double presence = self->presence;

  now += CLAMP (self->time_offset, G_MININT64 / 4, G_MAXINT64 / 4) -
         (self->time_origin == GLASS_TIME_ORIGIN_FIRST_FRAME ? first : 0);
  GST_OBJECT_UNLOCK (self);

  g_autoptr (GlassScene) scene = gst_pad_is_linked (self->text_pad)
                                     ? glass_text_track_scene (self->track, pad, now, presence)
                                     : scene_without_text (self, presence);

  if (!self->scene || !glass_edits_equal (scene->edits, self->scene->edits)) {
    glass_engine_set_scene (gst_glass_filter_get_engine (GST_GLASS_FILTER (self->filter)), scene);
    g_clear_pointer (&self->scene, glass_scene_unref);
    self->scene = g_steal_pointer (&scene);
  }
  /* A frame is drawn as of its end, so that the first frame of a cue shows it. */
  g_object_set (self->filter, "time-offset",
                (gint64) (now + GLASS_CUE_SCENE_OFFSET + self->frame_duration - stream_time), NULL);
}

static GstPadProbeReturn
watch_video (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  GstGlassTextOverlay *self = data;
  GstEvent *event = info->data;
  GstVideoInfo video;
  GstCaps *caps;

  if (info->type & GST_PAD_PROBE_TYPE_BUFFER) {
    prepare_frame (self, pad, info->data);
    return GST_PAD_PROBE_OK;
  }
  if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT)
    gst_event_copy_segment (event, &self->segment);
  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS) {
    gst_event_parse_caps (event, &caps);
    self->frame_duration = gst_video_info_from_caps (&video, caps) && video.fps_n > 0
                               ? gst_util_uint64_scale (GST_SECOND, video.fps_d, video.fps_n)
                               : DEFAULT_FRAME_DURATION;
  }
  glass_text_track_hear_video (self->track, event);
  return GST_PAD_PROBE_OK;
}

static GstStateChangeReturn
gst_glass_text_overlay_change_state (GstElement *element, GstStateChange transition)
{
  GstGlassTextOverlay *self = GST_GLASS_TEXT_OVERLAY (element);

  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED) {
    gst_segment_init (&self->segment, GST_FORMAT_TIME);
    self->first_timestamp = GST_CLOCK_TIME_NONE;
    g_clear_pointer (&self->scene, glass_scene_unref);
    glass_text_track_set_running (self->track, TRUE);
  } else if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    glass_text_track_set_running (self->track, FALSE);
  }
  return GST_ELEMENT_CLASS (gst_glass_text_overlay_parent_class)
      ->change_state (element, transition);
}

static void
gst_glass_text_overlay_set_property (GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec)
{
  GstGlassTextOverlay *self = GST_GLASS_TEXT_OVERLAY (object);

  if (id != GLASS_PROPERTY_PRESENCE && id != PROP_TIME_ORIGIN && id != PROP_TIME_OFFSET) {
    g_object_set_property (G_OBJECT (self->filter), spec->name, value);
    return;
  }
  GST_OBJECT_LOCK (self);
  if (id == PROP_TIME_ORIGIN)
    self->time_origin = g_value_get_enum (value);
  else if (id == PROP_TIME_OFFSET)
    self->time_offset = g_value_get_int64 (value);
  else
    self->presence = g_value_get_double (value);
  GST_OBJECT_UNLOCK (self);
}

static void
gst_glass_text_overlay_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassTextOverlay *self = GST_GLASS_TEXT_OVERLAY (object);

  if (id != GLASS_PROPERTY_PRESENCE && id != PROP_TIME_ORIGIN && id != PROP_TIME_OFFSET) {
    g_object_get_property (G_OBJECT (self->filter), spec->name, value);
    return;
  }
  GST_OBJECT_LOCK (self);
  if (id == PROP_TIME_ORIGIN)
    g_value_set_enum (value, self->time_origin);
  else if (id == PROP_TIME_OFFSET)
    g_value_set_int64 (value, self->time_offset);
  else
    g_value_set_double (value, self->presence);
  GST_OBJECT_UNLOCK (self);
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

  self->presence = 1;
  self->filter = gst_object_ref_sink (
      g_object_new (GST_TYPE_GLASS_FILTER, "name", "filter", "presence", 0.0, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (caption_style); i++) {
    const char *name = glass_properties[caption_style[i].property].name;

    g_object_set_property (G_OBJECT (self->filter), name,
                           g_param_spec_get_default_value (
                               g_object_class_find_property (G_OBJECT_GET_CLASS (self), name)));
  }
  gst_bin_add (GST_BIN (self), self->filter);
  add_ghost_pad (element, "video_sink", GST_BASE_TRANSFORM_SINK_PAD (self->filter));
  add_ghost_pad (element, "src", GST_BASE_TRANSFORM_SRC_PAD (self->filter));
  gst_pad_add_probe (GST_BASE_TRANSFORM_SINK_PAD (self->filter),
                     GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_BOTH |
                         GST_PAD_PROBE_TYPE_EVENT_FLUSH,
                     watch_video, self, NULL);

  self->text_pad =
      gst_pad_new_from_template (gst_element_get_pad_template (element, "text_sink"), "text_sink");
  self->track = glass_text_track_new (self->text_pad);
  gst_element_add_pad (element, self->text_pad);
}

/* GLib's own overrides would be left out of gst-inspect-1.0's list. */
static GParamSpec *
copy_spec (GParamSpec *spec)
{
  const char *name = spec->name, *nick = g_param_spec_get_nick (spec);
  const char *blurb = g_param_spec_get_blurb (spec);
  const GValue *initial = g_param_spec_get_default_value (spec);

  switch (G_TYPE_FUNDAMENTAL (spec->value_type)) {
  case G_TYPE_BOOLEAN:
    return g_param_spec_boolean (name, nick, blurb, g_value_get_boolean (initial), spec->flags);
  case G_TYPE_ENUM:
    return g_param_spec_enum (name, nick, blurb, spec->value_type, g_value_get_enum (initial),
                              spec->flags);
  case G_TYPE_DOUBLE:
    return g_param_spec_double (name, nick, blurb, G_PARAM_SPEC_DOUBLE (spec)->minimum,
                                G_PARAM_SPEC_DOUBLE (spec)->maximum, g_value_get_double (initial),
                                spec->flags);
  case G_TYPE_UINT:
    return g_param_spec_uint (name, nick, blurb, G_PARAM_SPEC_UINT (spec)->minimum,
                              G_PARAM_SPEC_UINT (spec)->maximum, g_value_get_uint (initial),
                              spec->flags);
  default:
    return g_param_spec_boxed (name, nick, blurb, spec->value_type, spec->flags);
  }
}

static void
set_default (GParamSpec *spec, double value)
{
  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    G_PARAM_SPEC_DOUBLE (spec)->default_value = value;
  else if (G_IS_PARAM_SPEC_ENUM (spec))
    G_PARAM_SPEC_ENUM (spec)->default_value = value;
  else
    G_PARAM_SPEC_BOOLEAN (spec)->default_value = value != 0;
}

static void
install_properties (GObjectClass *object_class, GObjectClass *filter_class)
{
  const GParamFlags live = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;

  glass_properties_install (object_class);
  for (guint i = 0; i < G_N_ELEMENTS (caption_style); i++)
    set_default (g_object_class_find_property (object_class,
                                               glass_properties[caption_style[i].property].name),
                 caption_style[i].value);
  g_object_class_install_property (
      object_class, PROP_TIME_ORIGIN,
      g_param_spec_enum ("time-origin", "Time origin", "Where the text's time is 0",
                         glass_time_origin_get_type (), GLASS_TIME_ORIGIN_STREAM, live));
  g_object_class_install_property (
      object_class, PROP_TIME_OFFSET,
      g_param_spec_int64 ("time-offset", "Time offset",
                          "Nanoseconds by which the text is shown earlier", G_MININT64, G_MAXINT64,
                          0, live));
  for (guint i = 0; i < G_N_ELEMENTS (frame_wide); i++)
    g_object_class_install_property (
        object_class, PROP_FRAME_WIDE + i,
        copy_spec (g_object_class_find_property (filter_class, frame_wide[i])));
  set_default (g_object_class_find_property (object_class, "qos"), TRUE);
}

static void
gst_glass_text_overlay_class_init (GstGlassTextOverlayClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  g_autoptr (GTypeClass) filter_class = g_type_class_ref (GST_TYPE_GLASS_FILTER);
  g_autoptr (GstCaps) text = gst_caps_from_string ("text/x-raw, format = { pango-markup, utf8 }");
  GstCaps *video =
      gst_element_class_get_pad_template (GST_ELEMENT_CLASS (filter_class), "sink")->caps;

  GST_DEBUG_CATEGORY_INIT (gst_glass_text_overlay_debug, "glasstextoverlay", 0,
                           "Text on Liquid Glass");
  object_class->set_property = gst_glass_text_overlay_set_property;
  object_class->get_property = gst_glass_text_overlay_get_property;
  object_class->finalize = gst_glass_text_overlay_finalize;
  element_class->change_state = gst_glass_text_overlay_change_state;
  install_properties (object_class, G_OBJECT_CLASS (filter_class));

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
