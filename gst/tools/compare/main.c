/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glass-compare: see docs/comparing.md. */
#include <locale.h>

#include "media/failure.h"
#include "media/progress.h"
#include "offset.h"
#include "outputs.h"

enum {
  STATUS_DONE,
  STATUS_FAILED,
  STATUS_WRONG_OPTIONS,
  STATUS_OVER_LIMIT,
};

static gboolean
settle_offset (Report *report, Footage *footage, const RenderSettings *settings, GError **error)
{
  gboolean is_given = !isnan (report->options->offset_ms), is_found = FALSE;

  if (is_given)
    footage->offset_s = report->options->offset_ms / 1000;
  else if (!offset_find (footage, settings, &is_found, error))
    return FALSE;
  report->offset_source = is_given ? "given" : is_found ? "found" : "none";
  return TRUE;
}

static int
run (const Options *options, GError **error)
{
  RenderSettings settings = {options->profile, options->scale,
                             options->fits ? NULL : options->scene_file};
  g_autoptr (Footage) footage = footage_open (options, error);
  g_autoptr (Outputs) outputs = footage ? outputs_open (options, error) : NULL;
  g_autoptr (Fit) fit = NULL;
  g_autoptr (Comparison) comparison = NULL;
  Report report = {options, footage};

  if (!outputs || !settle_offset (&report, footage, &settings, error))
    return STATUS_FAILED;
  footage_match_matrices (footage);
  /* Ink and a rebuilt backdrop are found in pt, so they need the scene's scale. */
  if (settings.scale == 0 && settings.scene_path &&
      (options->ignores_ink || footage->backdrop_kind == BACKDROP_REBUILT)) {
    g_autoptr (Renderer) renderer = renderer_new (&settings, NULL);

    settings.scale =
        renderer ? renderer_plan (renderer, footage->backdrop->width, footage->backdrop->height, 0)
                 : 0;
  }
  if (options->fits) {
    /* What is compared is the scene as it was written. */
    report.fit = fit = fit_footage (footage, options, &settings, error);
    if (!fit || !outputs_write_scene (outputs, fit, NULL, error))
      return STATUS_FAILED;
    settings.scene_path = outputs->scene_path;
  } else if (options->finds_profile && !fit_profile (footage, &settings, error)) {
    return STATUS_FAILED;
  }

  report.scale = render_scale (&settings, footage->backdrop->width, footage->backdrop->height);
  report.comparison = comparison =
      compare (footage, &settings, options->ignores_ink, outputs->writer, error);
  if (!comparison || !outputs_finish (outputs, &report, error))
    return STATUS_FAILED;
  progress_end ();
  report_print (&report);
  if (report_passes (&report))
    return STATUS_DONE;
  g_set_error (error, FAILURE, 0, "The error of %.2f levels rms is over --max-rms %g",
               comparison_score (comparison->tallies), options->max_rms);
  return STATUS_OVER_LIMIT;
}

int
main (int argc, char **argv)
{
  g_auto (Options) options = {0};
  g_autoptr (GError) error = NULL;

  /* For file names in messages. Numbers keep their point. */
  setlocale (LC_CTYPE, "");
  ffmpeg_capture_log ();

  int status =
      options_parse (&options, argc, argv, &error) ? run (&options, &error) : STATUS_WRONG_OPTIONS;

  progress_end ();
  if (error)
    g_printerr ("glass-compare: %s\n", error->message);
  if (status == STATUS_WRONG_OPTIONS)
    g_printerr ("Try glass-compare --help\n");
  return status;
}
