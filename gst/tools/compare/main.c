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

static void
measure (Report *report)
{
  const Options *options = report->options;
  Footage *footage = report->footage;
  RenderSettings *settings = &footage->settings;

  offset_settle (footage);
  footage_match_matrices (footage);
  /* Ink and a rebuilt backdrop are found in pt, so they need the scene's scale. */
  if (settings->scene_path && !settings->scale &&
      (options->ignores_ink || footage->borrows_backdrop)) {
    g_autoptr (Renderer) renderer = renderer_new (*settings);

    settings->scale =
        renderer_plan (renderer, footage->backdrop->width, footage->backdrop->height, 0);
  }
  report->capture = options->fits || options->finds_profile || footage->borrows_backdrop
                        ? device_measure (footage)
                        : measure_capture (footage, 0);
  if (options->fits) {
    /* What is compared is the scene as it is written. */
    report->fit = fit_new (footage, report->capture);
    settings->scene_path = "the fitted scene";
    settings->fitted_scene = scene_of (report->fit);
  }
  report->other = measure_other (footage, report->capture);
  report->comparison = comparison_new (footage, report->capture, report->fit);
}

int
main (int argc, char **argv)
{
  /* What these hold is needed to the end, and is never freed. */
  static Options options;
  static Report report = {&options};

#ifdef __GLIBC__
  /* Each frame frees and allocates pictures of a phone's size. Fresh pages for those take longer
   * than the work on them. */
  mallopt (M_MMAP_THRESHOLD, 32 << 20);
  mallopt (M_TRIM_THRESHOLD, 256 << 20);
#endif
  options_parse (&options, argc, argv);
  report.footage = footage_open (&options);

  Outputs outputs = outputs_open (&report);

  measure (&report);
  if (needs_look (&options, report.footage))
    compare (report.comparison, outputs.muxer ? outputs_add_frame : NULL, &outputs);

  gboolean has_passed = report_conclude (&report);

  outputs_finish (&outputs);
  progress_end ();
  text_print (&report);
  footage_close (report.footage);
  return has_passed ? EXIT_SUCCESS : STATUS_OVER_LIMIT;
}
