/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "drawing.h"

#include "media/messages.h"
#include "media/staging.h"
#include "pipeline.h"
#include "subtitles.h"
#include "value.h"

/* The name by which --set styles the caption. */
#define CAPTION_NAME "subtitles"

/* The size of the frame on which the options are tried. */
#define TRIAL_PX 390

struct Drawing {
  GstElement *pipeline, *filter, *overlay;
  GstAppSrc *source;
  GstAppSink *sink;
  AVRational rate;
  gboolean is_quiet;
};

static gboolean
is_for_caption (const Setting *setting, const GstElement *overlay)
{
  return overlay && g_strcmp0 (setting->glass, CAPTION_NAME) == 0;
}

static GParamSpec *
find_property (gpointer object, const char *name)
{
  GParamSpec *spec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), name);

  /* Not those of GstObject, such as the name. */
  return spec && spec->flags & G_PARAM_WRITABLE && spec->owner_type != GST_TYPE_OBJECT ? spec
                                                                                       : NULL;
}

static void G_GNUC_NORETURN
refuse_property (gpointer object, const Setting *setting)
{
  guint n_specs;
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (object), &n_specs);
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < n_specs; i++)
    if (find_property (object, specs[i]->name))
      g_string_append_printf (known, "%s%s", known->len ? ", " : "", specs[i]->name);
  fail ("--set %s: there is no property \"%s\"; expected one of %s", setting->text,
        setting->property, known->str);
}

static void
ignore_log (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
}

static void
apply (GstElement *pipeline, gpointer object, const Setting *setting)
{
  GParamSpec *spec = find_property (object, setting->property);
  g_auto (GValue) value = G_VALUE_INIT;
  g_autoptr (GError) error = NULL;

  if (!spec)
    refuse_property (object, setting);
  g_value_init (&value, spec->value_type);
  if (!value_parse (&value, spec, setting->value, &error))
    fail ("--set %s: expected %s", setting->text, error->message);

  /* An element reports a wrong value both in the log and on the bus. Only the bus's is shown. */
  GLogFunc logger = g_log_set_default_handler (ignore_log, NULL);

  g_object_set_property (object, spec->name, &value);
  g_log_set_default_handler (logger, NULL);

  g_autoptr (GstMessage) refusal =
      gst_bus_pop_filtered (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_WARNING);

  if (refusal) {
    gst_message_parse_warning (refusal, &error, NULL);
    fail ("--set %s: %s", setting->text, error->message);
  }
}

static void
apply_all (const Drawing *drawing, const Options *options)
{
  GstElement *pipeline = drawing->pipeline, *filter = drawing->filter, *overlay = drawing->overlay;
  GstChildProxy *glasses = GST_CHILD_PROXY (filter);
  g_autoptr (GObject) first_glass = gst_child_proxy_get_child_by_name (glasses, "glass0");
  gboolean has_glass = options->scene_file != NULL;

  if (options->scene_file)
    g_object_set (filter, "scene-file", options->scene_file, NULL);
  for (const Setting *setting = options->settings; setting->text; setting++) {
    if (is_for_caption (setting, overlay)) {
      apply (pipeline, overlay, setting);
    } else if (setting->glass) {
      g_autoptr (GObject) glass = gst_child_proxy_get_child_by_name (glasses, setting->glass);

      if (!glass)
        fail ("--set %s: there is no glass named \"%s\"", setting->text, setting->glass);
      apply (pipeline, glass, setting);
      has_glass = TRUE;
    } else {
      gboolean is_per_glass = find_property (first_glass, setting->property) != NULL;
      gboolean is_scene = g_str_has_prefix (setting->property, "scene");

      apply (pipeline, filter, setting);
      has_glass |= is_per_glass || is_scene;
      /* The filter's own properties, such as `profile`, apply to the subtitles too, except for the
       * scene and its time. */
      if (overlay && !is_per_glass && !is_scene && !g_str_has_prefix (setting->property, "time") &&
          find_property (overlay, setting->property))
        apply (pipeline, overlay, setting);
    }
  }
  /* Subtitles alone are drawn without the filter's default pill. */
  if (overlay && !has_glass)
    g_object_set (filter, "presence", 0.0, NULL);
}

Drawing *
drawing_new (const Options *options, AVRational rate, gint64 duration)
{
  GstElement *pipeline = gst_pipeline_new (NULL);
  GstElement *source = pipeline_add (pipeline, "appsrc format=time");
  GstElement *filter = pipeline_add (pipeline, "glassfilter qos=false");
  GstElement *overlay = options->subtitles ? pipeline_add (pipeline, "glasstextoverlay") : NULL;
  Drawing *drawing = g_new (Drawing, 1);

  *drawing = (Drawing){pipeline,
                       filter,
                       overlay,
                       GST_APP_SRC (source),
                       pipeline_add_sink (pipeline, overlay ? overlay : filter),
                       rate};
  gst_app_src_set_duration (drawing->source, duration > 0 ? duration : -1);
  apply_all (drawing, options);
  gst_element_link (source, filter);
  if (overlay) {
    gst_element_link_pads (filter, "src", overlay, "video_sink");
    gst_element_link_pads (subtitles_add (pipeline, options), "src", overlay, "text_sink");
  }
  /* A failure is on the bus, where the first frame finds it. */
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  return drawing;
}

void
drawing_free (Drawing *drawing)
{
  pipeline_free (drawing->pipeline);
  g_free (drawing);
}

AVFrame *
drawing_draw (Drawing *drawing, AVFrame *frame)
{
  g_autoptr (AVFrame) tags = av_frame_alloc ();

  av_frame_copy_props (tags, frame);
  pipeline_push (drawing->source, frame, drawing->rate);
  frame = pipeline_pull (drawing->sink, drawing->is_quiet);
  av_frame_copy_props (frame, tags);
  return frame;
}

/* The filter accepts any name, in case a later scene has it. After a frame it lists only the
 * glasses that it draws, which shows up a misspelt name. */
static void
check_glasses (const Drawing *drawing, const Options *options)
{
  GstChildProxy *filter = GST_CHILD_PROXY (drawing->filter);
  g_autoptr (GPtrArray) glasses = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GString) names = g_string_new (options->subtitles ? CAPTION_NAME ", " : "");

  for (guint i = 0; i < gst_child_proxy_get_children_count (filter); i++) {
    GObject *glass = gst_child_proxy_get_child_by_index (filter, i);
    g_autofree char *follow = NULL;

    g_object_get (glass, "follow", &follow, NULL);
    if (follow && *follow)
      fail ("%s: follow=%s would hide nothing, as glass-render runs no detector; use glassfilter "
            "after one, or give a tracker's positions as a scene",
            GST_OBJECT_NAME (glass), follow);
    g_ptr_array_add (glasses, glass);
    if (!g_regex_match_simple ("^glass\\d+$", GST_OBJECT_NAME (glass), 0, 0))
      g_string_append_printf (names, "%s, ", GST_OBJECT_NAME (glass));
  }
  for (const Setting *setting = options->settings; setting->text; setting++) {
    if (!setting->glass || is_for_caption (setting, drawing->overlay))
      continue;

    g_autoptr (GObject) glass = gst_child_proxy_get_child_by_name (filter, setting->glass);

    if (!g_ptr_array_find (glasses, glass, NULL))
      fail ("--set %s: there is no glass named \"%s\"; expected one of %sglass0, glass1 and so on",
            setting->text, setting->glass, names->str);
  }
}

/* Keeps the files that a glassfilter or a glasstextoverlay reads from being overwritten. */
static void
protect_files (GstElement *element)
{
  g_auto (GStrv) files = NULL;

  g_object_get (element, "files", &files, NULL);
  for (char **file = files; *file; file++)
    staging_protect (*file);
}

void
drawing_check (const Options *options)
{
  Drawing *drawing = drawing_new (options, (AVRational){1, 1}, 0);
  AVFrame *grey = frame_new (AV_PIX_FMT_GRAY8, TRIAL_PX, TRIAL_PX);

  memset (grey->buf[0]->data, 128, grey->buf[0]->size);
  grey->pts = 0;
  drawing->is_quiet = !options->check; /* A warning about this size may not hold for the video's. */
  frame_free (drawing_draw (drawing, grey));
  check_glasses (drawing, options);
  protect_files (drawing->filter);
  if (drawing->overlay)
    protect_files (drawing->overlay);
  drawing_free (drawing);
}
