/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "rig.h"

#include <math.h>

static void
set_properties (Rig *rig, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  g_auto (GStrv) words = NULL;

  if (*g_strstrip (text) == '\0')
    return;
  g_assert_true (g_shell_parse_argv (text, NULL, &words, NULL));
  for (char **word = words; *word; word++) {
    g_auto (GStrv) parts = g_strsplit (*word, "=", 2);
    g_autoptr (GObject) owner = NULL;
    GParamSpec *spec;

    if (!gst_child_proxy_lookup (GST_CHILD_PROXY (rig->filter), parts[0], &owner, &spec))
      g_error ("glassfilter has no property %s", parts[0]);
    if (spec->value_type == G_TYPE_STRING)
      g_object_set (owner, spec->name, parts[1], NULL);
    else
      gst_util_set_object_arg (owner, spec->name, parts[1]);
  }
}

static Rig *
new_rig (const char *format, va_list arguments)
{
  Rig *rig = g_new0 (Rig, 1);

  rig->filter = gst_object_ref_sink (gst_element_factory_make ("glassfilter", NULL));
  rig->bus = gst_bus_new ();
  gst_video_info_init (&rig->info);
  gst_element_set_bus (rig->filter, rig->bus);
  if (backend_is_gl ()) {
    backend_share_context (rig->filter);
    gst_util_set_object_arg (G_OBJECT (rig->filter), "backend", "gl");
  }
  set_properties (rig, format, arguments);
  return rig;
}

Rig *
rig_new (const char *properties, ...)
{
  va_list arguments;

  va_start (arguments, properties);
  Rig *rig = new_rig (properties, arguments);
  va_end (arguments);
  return rig;
}

void
rig_set (Rig *rig, const char *properties, ...)
{
  va_list arguments;

  va_start (arguments, properties);
  set_properties (rig, properties, arguments);
  va_end (arguments);
}

void
rig_free (Rig *rig)
{
  g_clear_pointer (&rig->harness, gst_harness_teardown);
  gst_bus_set_flushing (rig->bus, TRUE);
  gst_object_unref (rig->bus);
  gst_object_unref (rig->filter);
  g_free (rig);
}

/* A frame with a layout or metas of its own is there to test those, and stays in system memory. */
static gboolean
goes_as_texture (GstBuffer *frame, const GstVideoInfo *info)
{
  return backend_is_gl () && GST_VIDEO_INFO_FORMAT (info) == GST_VIDEO_FORMAT_RGBA &&
         gst_buffer_get_size (frame) == info->size &&
         !gst_buffer_iterate_meta (frame, &(gpointer){NULL});
}

GstHarness *
rig_harness (Rig *rig)
{
  if (!rig->harness)
    rig->harness = gst_harness_new_with_element (rig->filter, "sink", "src");
  return rig->harness;
}

static GstBuffer *
push (Rig *rig, GstBuffer *frame, const GstVideoInfo *info, double time_s, gboolean textures)
{
  GstBuffer *copy = textures ? backend_upload (frame, info) : gst_buffer_copy (frame);

  rig_harness (rig);
  if (!gst_video_info_is_equal (info, &rig->info) || textures != rig->textures) {
    rig->info = *info;
    rig->textures = textures;
    gst_harness_set_src_caps (rig->harness, textures ? backend_texture_caps (info)
                                                     : gst_video_info_to_caps (info));
  }
  GST_BUFFER_PTS (copy) = llround (time_s * GST_SECOND);
  if (gst_harness_push (rig->harness, copy) != GST_FLOW_OK)
    return NULL;
  return gst_harness_try_pull (rig->harness);
}

GstBuffer *
rig_push (Rig *rig, GstBuffer *frame, const GstVideoInfo *info, double time_s)
{
  return push (rig, frame, info, time_s, goes_as_texture (frame, info));
}

GstBuffer *
rig_push_texture (Rig *rig, GstBuffer *frame, const GstVideoInfo *info, double time_s)
{
  return push (rig, frame, info, time_s, TRUE);
}

Picture *
rig_draw (Rig *rig, const Picture *backdrop, double time_s)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, backdrop->width, backdrop->height);
  g_autoptr (GstBuffer) input = frame_from_picture (backdrop, &info);
  g_autoptr (GstBuffer) output = rig_push (rig, input, &info, time_s);

  if (!output)
    g_error ("No frame came out: %s", rig_pop_complaint (rig, GST_MESSAGE_ERROR));
  return frame_to_picture (output, &info);
}

Picture *
rig_draw_once (const Picture *backdrop, const char *properties, ...)
{
  va_list arguments;

  va_start (arguments, properties);
  g_autoptr (Rig) rig = new_rig (properties, arguments);
  va_end (arguments);
  return rig_draw (rig, backdrop, 0);
}

char *
rig_pop_complaint (Rig *rig, GstMessageType type)
{
  g_autoptr (GstMessage) message = gst_bus_pop_filtered (rig->bus, type);
  g_autoptr (GError) error = NULL;

  if (!message)
    return NULL;
  if (type == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, &error, NULL);
  else
    gst_message_parse_warning (message, &error, NULL);
  return g_strdup (error->message);
}
