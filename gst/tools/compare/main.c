/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glass-compare: see docs/comparing.md. */
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "fit/scene.h"
#include "look/device.h"
#include "media/progress.h"
#include "offset.h"
#include "outputs.h"
#include "report/text.h"

#define STATUS_OVER_LIMIT 3

/* Where the limits on time are all that is asked for, two recordings are read only once. */
static gboolean
needs_look (const Options *options, const Footage *footage)
{
  gboolean has_time_limit = FALSE;

  for (int i = 0; i < N_LIMITS; i++)
    has_time_limit |= i != LIMIT_RMS && !isnan (options->limits[i]);
  return !footage->against ||
         (sources_are_alike (footage->capture, footage->against) &&
          (!has_time_limit || options->fits || options->output || options->reports));
}

static int
run (const Options *options)
{
  RenderSettings settings = {options->profile, options->scale,
                             options->fits ? NULL : options->scene_file};
  g_autoptr (Footage) footage = footage_open (options);
  g_auto (Report) report = {options, footage, &settings};
  g_auto (Outputs) outputs = outputs_open (&report);
  int width = footage->backdrop->width, height = footage->backdrop->height;

  report.offset_source = offset_settle (footage, settings);
  footage_match_matrices (footage);
  /* Ink and a rebuilt backdrop are found in pt, so they need the scene's scale. */
  if (settings.scene_path && (options->ignores_ink || footage->borrows_backdrop)) {
    g_autoptr (Renderer) renderer = renderer_new (settings);

    settings.scale = settings.scale ? settings.scale : renderer_plan (renderer, width, height, 0);
  }

  g_auto (Measurement) measurement =
      options->fits || options->finds_profile || footage->borrows_backdrop
          ? device_measure (footage, &settings)
          : measure_capture (footage, 0);

  report.capture = measurement.recording;
  report.scale = render_scale (settings.scale, width, height);
  if (options->fits) {
    /* What is compared is the scene as it is written. */
    report.fit = fit_new (footage, &measurement, settings);
    settings.scene_path = "the fitted scene";
    settings.fitted_scene = report.fitted_scene = scene_of (report.fit);
  }
  report.other = measure_other (footage, settings, report.capture);
  report.comparison = comparison_new (report.capture->timeline);
  if (needs_look (options, footage))
    compare (report.comparison,
             &(ComparisonTask){footage, settings, measurement.tracks, report.fit,
                               outputs.muxer ? outputs_add_frame : NULL, &outputs});
  report_conclude (&report);
  outputs_finish (&outputs);
  progress_end ();
  text_print (&report);
  return report.failures->len == 0 ? EXIT_SUCCESS : STATUS_OVER_LIMIT;
}

int
main (int argc, char **argv)
{
  g_auto (Options) options = {0};

#ifdef __GLIBC__
  /* Each frame frees and allocates pictures of a phone's size. Fresh pages for those take longer
   * than the work on them. */
  mallopt (M_MMAP_THRESHOLD, 32 << 20);
  mallopt (M_TRIM_THRESHOLD, 256 << 20);
#endif
  options_parse (&options, argc, argv);
  return run (&options);
}
