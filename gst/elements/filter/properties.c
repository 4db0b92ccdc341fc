/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/properties.h"

#include "filter/timer.h"

#define READ_ONLY (G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)
#define LIVE (G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING)

static GLASS_DEFINE_ENUM (glass_backend_get_type, "GstGlassBackend",
                          {GLASS_BACKEND_AUTO, "GL for GLMemory, the CPU for system memory",
                           "auto"},
                          {GLASS_BACKEND_CPU, "The CPU", "cpu"},
                          {GLASS_BACKEND_GL, "OpenGL", "gl"});
static GLASS_DEFINE_ENUM (glass_time_origin_get_type, "GstGlassTimeOrigin",
                          {GLASS_TIME_ORIGIN_STREAM, "Stream time 0", "stream"},
                          {GLASS_TIME_ORIGIN_FIRST_FRAME, "The first frame after the start",
                           "first-frame"});

void
glass_filter_install_properties (GObjectClass *object_class, GlassFilterProperty end)
{
  GParamSpec *specs[PROP_END] = {
      [PROP_PROFILE] =
          g_param_spec_enum ("profile", "Profile", "The set of numbers that the material follows",
                             glass_profile_get_type (), GLASS_PROFILE_REFINED, LIVE),
      [PROP_SCALE] = g_param_spec_double (
          "scale", "Scale", "px per pt (0 = the frame's short side / 390, or the scene file's own)",
          0, GLASS_MAX_SCALE, 0, LIVE),
      [PROP_REDUCE_TRANSPARENCY] = g_param_spec_boolean (
          "reduce-transparency", "Reduce transparency", "Make the glass frostier", FALSE, LIVE),
      [PROP_INCREASE_CONTRAST] =
          g_param_spec_boolean ("increase-contrast", "Increase contrast",
                                "Make the glass nearly black or white, with a border", FALSE, LIVE),
      [PROP_REDUCE_MOTION] = g_param_spec_boolean (
          "reduce-motion", "Reduce motion", "Move with no overshoot and no gel", FALSE, LIVE),
      [PROP_POST_MESSAGES] =
          g_param_spec_boolean ("post-messages", "Post messages",
                                "Post a glass-frame message for each frame", FALSE, LIVE),
      [PROP_STATS] =
          g_param_spec_boxed ("stats", "Statistics",
                              "Counts of frames, and render times in ns, since the element started",
                              GST_TYPE_STRUCTURE, READ_ONLY),
      [PROP_FILES] = g_param_spec_boxed (
          "files", "Files",
          "The paths of the scene, the images and the commands that it reads, once started",
          G_TYPE_STRV, READ_ONLY),
      [PROP_BACKEND] = g_param_spec_enum (
          "backend", "Backend", "What draws the glass", glass_backend_get_type (),
          GLASS_BACKEND_AUTO, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY),
      [PROP_ACTIVE_BACKEND] = g_param_spec_enum (
          "active-backend", "Active backend", "The backend in use (auto until the caps are known)",
          glass_backend_get_type (), GLASS_BACKEND_AUTO, READ_ONLY),
      [PROP_N_THREADS] = g_param_spec_uint (
          "n-threads", "Threads", "Most threads that the CPU backend uses (0 = automatic)", 0,
          G_MAXUINT, 0, LIVE),
      [PROP_ALWAYS_COPY] = g_param_spec_boolean (
          "always-copy", "Always copy",
          "Never draw in place, for a decoder that goes on reading its frames", FALSE, LIVE),
      [PROP_TIME_ORIGIN] = g_param_spec_enum (
          "time-origin", "Time origin", "Where the time of the scene or the text is 0",
          glass_time_origin_get_type (), GLASS_TIME_ORIGIN_STREAM, LIVE),
      [PROP_TIME_OFFSET] =
          g_param_spec_int64 ("time-offset", "Time offset",
                              "Nanoseconds by which the scene or the text is shown earlier",
                              G_MININT64, G_MAXINT64, 0, LIVE),
      [PROP_SCENE_FILE] = g_param_spec_string (
          "scene-file", "Scene file",
          "File of glasses, animations and touches, drawn above the children", NULL, LIVE),
      [PROP_SCENE] = g_param_spec_string ("scene", "Scene",
                                          "A scene as text, in place of scene-file", NULL, LIVE),
      [PROP_AUTO_RELOAD] =
          g_param_spec_boolean ("auto-reload", "Auto reload",
                                "Read scene-file again each time that it is saved", FALSE, LIVE),
      [PROP_COMMAND_FILE] = g_param_spec_string (
          "command-file", "Command file",
          "A named pipe or a growing file, each line of which is applied as it arrives", NULL,
          LIVE),
      [PROP_GLASS0_SET] = g_param_spec_boolean (
          "glass0-set", "glass0 is set",
          "Whether anything was set on glass0, so that saved properties restore the same picture",
          FALSE, LIVE),
      [PROP_INTERACTIVE] =
          g_param_spec_boolean ("interactive", "Interactive",
                                "Take mouse and touch input from the video sink", FALSE, LIVE),
      [PROP_SHOW_TOUCHES] = g_param_spec_boolean ("show-touches", "Show touches",
                                                  "Draw a dot under each finger", FALSE, LIVE),
  };

  glass_properties_install (object_class);
  for (GlassFilterProperty id = PROP_PROFILE; id < PROP_END; id++)
    if (id < end)
      g_object_class_install_property (object_class, id, specs[id]);
    else
      g_param_spec_unref (specs[id]);

  guint n_specs;
  g_autofree GParamSpec **all = g_object_class_list_properties (object_class, &n_specs);

  for (guint i = 0; i < n_specs; i++)
    if (G_IS_PARAM_SPEC_ENUM (all[i]))
      gst_type_mark_as_plugin_api (all[i]->value_type, 0);
}

void
glass_values_set (gpointer object, GValue *values, guint id, const GValue *value)
{
  GST_OBJECT_LOCK (object);
  g_value_unset (&values[id]);
  if (value)
    gst_value_init_and_copy (&values[id], value);
  GST_OBJECT_UNLOCK (object);
}

void
glass_values_get (gpointer object, const GValue *values, GParamSpec *spec, guint id, GValue *value)
{
  GST_OBJECT_LOCK (object);
  g_value_copy (G_IS_VALUE (&values[id]) ? &values[id] : g_param_spec_get_default_value (spec),
                value);
  GST_OBJECT_UNLOCK (object);
}
