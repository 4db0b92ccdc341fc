/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "renderer.h"

#include "media/failure.h"

#define FRAME_CAPS GST_STATIC_CAPS (GST_VIDEO_CAPS_MAKE ("BGRx"))

static GstStaticPadTemplate feed_template =
    GST_STATIC_PAD_TEMPLATE ("feed", GST_PAD_SRC, GST_PAD_ALWAYS, FRAME_CAPS);
static GstStaticPadTemplate drain_template =
    GST_STATIC_PAD_TEMPLATE ("drain", GST_PAD_SINK, GST_PAD_ALWAYS, FRAME_CAPS);

/* NAN if the text has no such field. The filter says what is wrong with a scene. */
static double
scene_field (const char *text, const char *name)
{
  g_autofree char *pattern = g_strdup_printf (
      "^[^\\w#\\r\\n]*scene\\s*,[^#\\r\\n]*\\b%s\\s*=\\s*(?:\\(\\w+\\))?\\s*([0-9.]+)", name);
  g_autoptr (GRegex) regex =
      g_regex_new (pattern, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *number =
      g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 1) : NULL;

  return number ? g_ascii_strtod (number, NULL) : NAN;
}

double
render_scene_scale (const char *path, int width, int height)
{
  g_autofree char *text = NULL;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents (path, &text, NULL, NULL))
    return 0;

  double zoom = fmin (width / scene_field (text, "width"), height / scene_field (text, "height"));
  double scale = scene_field (text, "scale") * (isnan (zoom) ? 1 : zoom);

  return scale <= RENDER_MAX_SCALE ? scale : 0;
}

static GstFlowReturn
accept_frame (GstPad *drain, GstObject *parent, GstBuffer *buffer)
{
  gst_buffer_unref (buffer);
  return GST_FLOW_OK;
}

static gboolean
accept_event (GstPad *drain, GstObject *parent, GstEvent *event)
{
  gst_event_unref (event);
  return TRUE;
}

const GEnumValue *
renderer_choices (const Renderer *renderer, const char *property)
{
  GParamSpec *spec = g_object_class_find_property (G_OBJECT_GET_CLASS (renderer->filter), property);

  return G_PARAM_SPEC_ENUM (spec)->enum_class->values;
}

const char *
renderer_profile (const Renderer *renderer)
{
  const GEnumValue *value = renderer_choices (renderer, "profile");
  int profile;

  g_object_get (renderer->filter, "profile", &profile, NULL);
  while (value->value != profile)
    value++;
  return g_intern_string (value->value_nick);
}

static gboolean
set_profile (Renderer *renderer, const char *profile, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (const GEnumValue *value = renderer_choices (renderer, "profile"); value->value_nick;
       value++) {
    if (g_ascii_strcasecmp (profile, value->value_nick) == 0) {
      g_object_set (renderer->filter, "profile", value->value, NULL);
      return TRUE;
    }
    g_string_append_printf (known, "%s%s", known->len ? ", " : "", value->value_nick);
  }
  return FAIL (error, "--profile takes one of %s or auto, not \"%s\"", known->str, profile);
}

static void
connect_pads (Renderer *renderer)
{
  g_autoptr (GstPad) sink = gst_element_get_static_pad (renderer->filter, "sink");
  g_autoptr (GstPad) source = gst_element_get_static_pad (renderer->filter, "src");

  gst_pad_set_chain_function (renderer->drain, accept_frame);
  gst_pad_set_event_function (renderer->drain, accept_event);
  gst_pad_link (renderer->feed, sink);
  gst_pad_link (source, renderer->drain);
  gst_pad_set_active (renderer->feed, TRUE);
  gst_pad_set_active (renderer->drain, TRUE);
}

static gboolean
start (Renderer *renderer, GError **error)
{
  gst_element_set_state (renderer->filter, GST_STATE_PLAYING);
  gst_pad_push_event (renderer->feed, gst_event_new_stream_start ("backdrop"));
  return check_bus (renderer->bus, 0, error);
}

Renderer *
renderer_new (const RenderSettings *settings, GError **error)
{
  GstElement *filter = gst_element_factory_make ("glassfilter", NULL);

  if (!filter) {
    g_set_error (error, FAILURE, 0,
                 "GStreamer has no glassfilter element. Install the plugin, or name its folder in "
                 "GST_PLUGIN_PATH");
    return NULL;
  }

  Renderer *renderer = g_new (Renderer, 1);

  *renderer = (Renderer){
      .filter = gst_object_ref_sink (filter),
      .glasses = g_array_new (FALSE, FALSE, sizeof (DrawnGlass)),
      .feed = gst_object_ref_sink (gst_pad_new_from_static_template (&feed_template, "feed")),
      .drain = gst_object_ref_sink (gst_pad_new_from_static_template (&drain_template, "drain")),
      .bus = gst_bus_new (),
  };
  gst_element_set_bus (filter, renderer->bus);
  connect_pads (renderer);
  g_object_set (filter, "scale", settings->scale, "post-messages", TRUE, NULL);
  if (settings->scene_path)
    g_object_set (filter, "scene-file", settings->scene_path, NULL);
  else
    g_object_set (filter, "presence", 0.0, NULL); /* Or the filter would draw its pill. */
  if ((settings->profile && !set_profile (renderer, settings->profile, error)) ||
      !start (renderer, error))
    g_clear_pointer (&renderer, renderer_free);
  return renderer;
}

void
renderer_free (Renderer *renderer)
{
  gst_element_set_state (renderer->filter, GST_STATE_NULL);
  gst_bus_set_flushing (renderer->bus, TRUE);
  gst_object_unref (renderer->filter);
  gst_object_unref (renderer->feed);
  gst_object_unref (renderer->drain);
  gst_object_unref (renderer->bus);
  g_array_unref (renderer->glasses);
  g_clear_error (&renderer->failure);
  g_free (renderer);
}

static void
announce_size (Renderer *renderer, const Picture *picture)
{
  GstVideoInfo info = picture_info (picture);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);
  GstSegment segment;

  gst_segment_init (&segment, GST_FORMAT_TIME);
  gst_pad_push_event (renderer->feed, gst_event_new_caps (caps));
  gst_pad_push_event (renderer->feed, gst_event_new_segment (&segment));
  renderer->width = picture->width;
  renderer->height = picture->height;
}

static void
read_frame_message (Renderer *renderer, const GstStructure *frame)
{
  const GValue *glasses = gst_structure_get_value (frame, "glasses");
  guint64 render_ns = 0;

  gst_structure_get_uint64 (frame, "render-time", &render_ns);
  renderer->render_ms = (double) render_ns / GST_MSECOND;
  g_array_set_size (renderer->glasses, gst_value_array_get_size (glasses));
  for (guint i = 0; i < renderer->glasses->len; i++) {
    const GstStructure *glass = gst_value_get_structure (gst_value_array_get_value (glasses, i));
    DrawnGlass *drawn = &g_array_index (renderer->glasses, DrawnGlass, i);
    Outline *outline = &drawn->outline;

    *drawn = (DrawnGlass){g_intern_string (gst_structure_get_string (glass, "name"))};
    gst_structure_get (glass, "x", G_TYPE_DOUBLE, &outline->x, "y", G_TYPE_DOUBLE, &outline->y,
                       "width", G_TYPE_DOUBLE, &outline->width, "height", G_TYPE_DOUBLE,
                       &outline->height, "presence", G_TYPE_DOUBLE, &drawn->presence, NULL);
  }
}

static void
read_bus (Renderer *renderer)
{
  GstMessage *message;

  while ((message = gst_bus_pop (renderer->bus))) {
    if (gst_message_has_name (message, "glass-frame"))
      read_frame_message (renderer, gst_message_get_structure (message));
    else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR && !renderer->failure)
      gst_message_parse_error (message, &renderer->failure, NULL);
    gst_message_unref (message);
  }
}

Picture *
renderer_draw (Renderer *renderer, const Picture *backdrop, double time_s)
{
  Picture *picture = picture_copy (backdrop);

  if (renderer->failure)
    return picture;
  if (picture->width != renderer->width || picture->height != renderer->height)
    announce_size (renderer, picture);

  /* The buffer is writable, so the filter draws straight on the picture. */
  GstFlowReturn flow = gst_pad_push (renderer->feed, picture_buffer (picture, time_s));

  read_bus (renderer);
  if (flow != GST_FLOW_OK && !renderer->failure)
    g_set_error (&renderer->failure, FAILURE, 0, "glassfilter refused a %dx%d frame: %s",
                 picture->width, picture->height, gst_flow_get_name (flow));
  return picture;
}

gboolean
renderer_check (const Renderer *renderer, GError **error)
{
  return !renderer->failure || FAIL (error, "%s", renderer->failure->message);
}
