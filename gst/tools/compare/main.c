/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glass-compare: see docs/comparing.md. */
#include <locale.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "fit/fit.h"
#include "media/progress.h"
#include "offset.h"
#include "outputs.h"
#include "report/limits.h"
#include "report/text.h"
#include "timing.h"

enum {
  STATUS_DONE,
  STATUS_FAILED,
  STATUS_WRONG_OPTIONS,
  STATUS_OVER_LIMIT,
};

static gboolean
settle_offset (Report *report, Footage *footage, const RenderSettings *settings, GError **error)
{
  const Options *options = report->options;
  gboolean is_given = !isnan (options->offset_ms), is_found = FALSE;
  /* An offset that is found from the scene's own motion would hide the lag that is asked about. */
  gboolean is_wanted = isnan (options->limits[LIMIT_LAG]) || !footage->backdrop->is_still;

  if (is_given)
    footage->offset_s = options->offset_ms / 1000;
  else if (is_wanted && !offset_find (footage, settings, &is_found, error))
    return FALSE;
  report->offset_source = is_given ? "given" : is_found ? "found" : "none";
  return TRUE;
}

/* Ink and a rebuilt backdrop are found in pt, so they need the scene's scale. */
static void
take_scene_scale (const Options *options, const Footage *footage, RenderSettings *settings)
{
  if (settings->scale > 0 || !settings->scene_path ||
      (!options->ignores_ink && footage->backdrop_kind != BACKDROP_REBUILT))
    return;

  g_autoptr (Renderer) renderer = renderer_new (settings, NULL);

  if (renderer)
    settings->scale =
        renderer_plan (renderer, footage->backdrop->width, footage->backdrop->height, 0);
}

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
run (const Options *options, GError **error)
{
  RenderSettings settings = {options->profile, options->scale,
                             options->fits ? NULL : options->scene_file};
  g_autoptr (Footage) footage = footage_open (options, error);
  g_autoptr (Outputs) outputs = footage ? outputs_open (options, footage, error) : NULL;
  g_auto (Measurement) measurement = {0};
  g_autoptr (Recording) other = NULL;
  g_autoptr (Fit) fit = NULL;
  g_autoptr (Comparison) comparison = NULL;
  Report report = {options, footage};

  if (!outputs || !settle_offset (&report, footage, &settings, error))
    return STATUS_FAILED;
  footage_match_matrices (footage);
  take_scene_scale (options, footage, &settings);
  measurement = options->fits || options->finds_profile || footage_borrows_backdrop (footage)
                    ? fit_measure (footage, options, &settings)
                    : measure_capture (footage, options, 0);

  Recording *capture = measurement.recording;

  report.capture = capture;
  report.profile = render_profile (&settings);
  if (options->fits) {
    /* What is compared is the scene as it was written. */
    report.fit = fit = fit_new (footage, options, &measurement, &settings, error);
    if (!fit || !outputs_write_scene (outputs, &report, error))
      return STATUS_FAILED;
    settings.scene_path = outputs->scene_path;
    settings.is_fitted = TRUE;
  }
  report.scale = render_scale (&settings, footage->backdrop->width, footage->backdrop->height);

  if (!footage->capture->is_still && footage->against && !footage->against->is_still)
    other = timing_of_against (footage, capture);
  else if (!footage->capture->is_still && !footage->against && settings.scene_path &&
           footage->backdrop->is_still &&
           !(other = timing_of_render (footage, capture, &settings, error)))
    return STATUS_FAILED;
  report.other = other;

  g_autoptr (GPtrArray) unknown = g_ptr_array_new ();

  for (guint i = 0; fit && i < fit->glasses->len; i++)
    if (isnan (g_array_index (fit->glasses, FittedGlass, i).explained))
      g_ptr_array_add (
          unknown, (char *) g_intern_string (g_array_index (fit->glasses, FittedGlass, i).name));

  ComparisonTask task = {footage,
                         capture->timeline,
                         footage_borrows_backdrop (footage) && !fit ? measurement.tracks : NULL,
                         unknown,
                         &settings,
                         options->ignores_ink};

  outputs_watch (outputs, &report, &task);
  if (needs_look (options, footage) && !(comparison = compare (&task, error)))
    return STATUS_FAILED;
  report.comparison = comparison;
  if (!outputs_finish (outputs, &report, error))
    return STATUS_FAILED;
  progress_end ();
  text_print (&report);
  return limits_are_met (&report) ? STATUS_DONE : STATUS_OVER_LIMIT;
}

int
main (int argc, char **argv)
{
  g_auto (Options) options = {0};
  g_autoptr (GError) error = NULL;

  /* For file names in messages. Numbers keep their point. */
  setlocale (LC_CTYPE, "");
  ffmpeg_capture_log ();
#ifdef __GLIBC__
  /* Each frame frees and allocates pictures of a phone's size. Fresh pages for those take longer
   * than the work on them. */
  mallopt (M_MMAP_THRESHOLD, 32 << 20);
  mallopt (M_TRIM_THRESHOLD, 256 << 20);
#endif

  int status =
      options_parse (&options, argc, argv, &error) ? run (&options, &error) : STATUS_WRONG_OPTIONS;

  progress_end ();
  if (error)
    g_printerr ("glass-compare: %s\n", error->message);
  if (status == STATUS_WRONG_OPTIONS)
    g_printerr ("Try glass-compare --help\n");
  return status;
}
