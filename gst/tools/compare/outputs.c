/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outputs.h"

#include <string.h>

#include "media/messages.h"
#include "media/staging.h"
#include "report/view.h"

#define SCENE_HEADING "# Fitted by glass-compare"

/* The images that a scene names are inputs too. */
static void
protect_scene (const Options *options)
{
  g_autoptr (Renderer) renderer =
      renderer_new ((RenderSettings){options->profile, 0, options->scene_file});
  g_autoptr (GHashTable) images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;

  glass_engine_list_files (renderer->engine, images);
  staging_protect (options->scene_file);
  g_hash_table_iter_init (&iter, images);
  for (gpointer image; g_hash_table_iter_next (&iter, &image, NULL);)
    staging_protect (image);
}

/* The name after --fit is easily taken for an input's. */
static gboolean
may_take_scene (const char *path)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  gsize length = file ? g_mapped_file_get_length (file) : 0;

  return length == 0 || av_match_ext (path, "scene") ||
         (length > strlen (SCENE_HEADING) &&
          memcmp (g_mapped_file_get_contents (file), SCENE_HEADING, strlen (SCENE_HEADING)) == 0);
}

Outputs
outputs_open (const Report *report)
{
  const Options *options = report->options;
  const Footage *footage = report->footage;

  if (options->output && footage->against &&
      !sources_are_alike (footage->capture, footage->against))
    fail ("--output needs two files of one shape; crop and turn both alike");
  if (options->scene_file)
    protect_scene (options);

  Outputs outputs = {report, options->fit ? staging_add (options->fit) : NULL};

  if (options->fit && !may_take_scene (options->fit))
    fail ("Cannot write %s: It is not a scene, and --fit would overwrite it with one",
          options->fit);
  for (int i = 0; options->reports && options->reports[i]; i++)
    outputs.report_paths[i] = staging_add (options->reports[i]);
  if (options->output)
    outputs.view_path = staging_add (options->output);
  if (options->output && av_match_ext (options->output, "mp4"))
    outputs.muxer = muxer_open (container_for (".mp4"), options->output, outputs.view_path);
  return outputs;
}

/* Takes `content`. */
static void
write_file (const char *path, const char *what, GString *content)
{
  GError *error = NULL;

  if (!g_file_set_contents_full (path, content->str, content->len, G_FILE_SET_CONTENTS_NONE, 0666,
                                 &error))
    fail ("Cannot write the %s: %s", what, error->message);
  g_string_free (content, TRUE);
}

static GString *
scene_with_heading (const Report *report)
{
  const Tally *tallies = report->comparison->tallies;
  GString *text = g_string_new (NULL);

  g_string_printf (text, SCENE_HEADING ", with profile=%s.",
                   report->footage->settings.profile->value_nick);
  if (tallies[ZONE_FRAME].n_pixels > 0 && !report->footage->against) {
    g_string_append (text, " The remaining error, in levels rms:\n#");
    for (int zone = 0; zone < ZONE_INK; zone++)
      if (tallies[zone].n_pixels > 0)
        g_string_append_printf (text, "  %s %.2f", zone_names[zone], tally_rms (&tallies[zone]));
  }
  g_string_append_printf (text, "\n%s\n", report->footage->settings.fitted_scene);
  return text;
}

static void
start_video (Outputs *outputs, const AVFrame *view)
{
  const Container *container = outputs->muxer->container;
  Format format = format_of (view);
  Choice choice = container_choose (container, NULL, &format, sampling_of (AV_PIX_FMT_YUV420P));
  /* Without a look-ahead, x264 holds few frames. */
  char *for_x264[] = {"crf=16", "preset=superfast", "tune=zerolatency", NULL};
  EncoderSettings settings = {.options =
                                  g_str_equal (choice.codec->name, "libx264") ? for_x264 : NULL};

  format = encoder_format (container, choice, format);
  format.primaries = AVCOL_PRI_BT709;
  format.transfer = AVCOL_TRC_BT709;
  /* The rate is a phone's, for the encoder's choice of a level. */
  outputs->encoder = encoder_new (outputs->muxer, choice.codec, &settings, &format, TRUE,
                                  (AVRational){60, 1}, NULL);
  muxer_start (outputs->muxer);
}

void
outputs_add_frame (const Pair *pair, double time_s, double duration_s, gpointer data)
{
  Outputs *outputs = data;
  g_autoptr (Picture) picture = view_draw (outputs->report, pair, time_s, 2);
  AVFrame *view = picture_to_frame (picture);

  if (!outputs->encoder)
    start_video (outputs, view);
  view->pts = llround (time_s * GST_SECOND);
  FRAME_DURATION (view) = llround (MAX (duration_s, 0) * GST_SECOND);
  encoder_write (outputs->encoder, view);
}

void
outputs_finish (Outputs *outputs)
{
  const Report *report = outputs->report;
  const GPtrArray *worst = report->comparison->worst;

  if (outputs->muxer) {
    encoder_finish (outputs->encoder);
    muxer_finish (outputs->muxer);
    encoder_free (outputs->encoder);
    muxer_free (outputs->muxer);
  } else if (outputs->view_path) {
    const Pair *pair = worst->len > 0 ? worst->pdata[0] : report->comparison->typical;
    g_autoptr (Picture) view = view_draw (report, pair, pair->time_s, 1);

    write_file (outputs->view_path, "picture", view_to_png (view));
  }
  if (outputs->scene_path)
    write_file (outputs->scene_path, "scene", scene_with_heading (report));
  for (int i = 0; i < MAX_REPORTS && outputs->report_paths[i]; i++)
    write_file (outputs->report_paths[i], "report",
                av_match_ext (report->options->reports[i], "html") ? report_as_html (report)
                                                                   : report_as_json (report));
  staging_commit ();
}
