/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Outlines come first, from their edges in every frame; then the device; then each one's look; then
 * the springs. */
#include "fit/fit.h"

#include <string.h>

#include "fit/changes.h"
#include "fit/device.h"
#include "fit/edge.h"
#include "fit/fitter.h"
#include "media/failure.h"
#include "rebuild.h"

/* Authored: with more of the frame unlike the backdrop than this, the backdrop is another. Glass
 * that was found speaks for it, so more is then allowed. */
#define MAX_STRAY 0.2
#define MAX_STRAY_BESIDE_GLASS 0.55
#define MAX_RIMLESS_JUDGED 3
#define SAME_SCALE 0.1

static Outline
in_subject_px (const Fitter *fitter, Outline outline)
{
  return outline_scale (outline, 1 / fitter->frames->scene.stretch_x,
                        1 / fitter->frames->scene.stretch_y);
}

static gboolean
trace_all (Fitter *fitter, GError **error)
{
  Frames *frames = fitter->frames;
  g_autoptr (Tracer) tracer = tracer_new (frames->subject.scale);

  g_array_set_size (fitter->unexplained, 0);
  fitter->n_frames = 0;
  footage_rewind (frames->footage);
  while (frames_next (frames, "Tracing outlines", error)) {
    g_autoptr (GArray) hints = frames_start_outlines (frames);

    for (guint i = 0; i < fitter->options->hints->len; i++) {
      Outline hint = in_subject_px (fitter, g_array_index (fitter->options->hints, Outline, i));

      g_array_append_val (hints, hint);
    }
    if (fitter->n_frames++ == 0)
      frames->scene.first_s = frames->time_s;
    tracer_add_frame (tracer, frames->subject.capture, frames->subject.backdrop, hints,
                      frames->time_s);
  }
  g_clear_pointer (&fitter->traces, g_ptr_array_unref);
  fitter->traces = g_ptr_array_ref (tracer_finish (tracer));
  return !*error && (fitter->n_frames > 0 || FAIL (error, NO_COMMON_TIME));
}

/* The steadiest frame of the glass that is seen longest. */
static double
typical_time_s (const Fitter *fitter)
{
  const Trace *longest = NULL;

  for (guint i = 0; i < fitter->traces->len; i++)
    if (!longest || ((Trace *) fitter->traces->pdata[i])->samples->len > longest->samples->len)
      longest = fitter->traces->pdata[i];
  return longest ? trace_steadiest (longest)->time_s : fitter->frames->time_s;
}

static void
add_rimless_outlines (const Subject *subject, GArray *outlines)
{
  g_auto (Changes) changes = changes_find (subject->backdrop, subject->capture, subject->scale);

  for (guint i = 0; i < MIN (changes.boxes->len, MAX_RIMLESS_JUDGED); i++) {
    Outline outline = edge_find (subject->backdrop, subject->capture,
                                 g_array_index (changes.boxes, Box, i), subject->scale);

    g_array_append_val (outlines, outline);
  }
}

/* A rim is only seen at about its own scale, which the size of a crop does not tell. With no
 * backdrop there is no other way to find glass, so Apple's scales are tried in turn. */
static gboolean
trace_at_some_scale (Fitter *fitter, GError **error)
{
  Frames *frames = fitter->frames;
  gboolean may_retry = frames->subject.is_rebuilt && fitter->options->scale == 0 &&
                       device_scale (frames->scene.width, frames->scene.height) == 0;

  for (int scale = 3; trace_all (fitter, error); scale--) {
    if (fitter->traces->len > 0 || !may_retry || scale < 2)
      return TRUE;
    frames_set_scale (frames, scale);
  }
  return FALSE;
}

/* The scale that the size suggests holds, unless the glass shows that it is our own render at the
 * filter's default, or a crop of a screen. */
static gboolean
identify_device (Fitter *fitter, RenderSettings *settings, GError **error)
{
  Frames *frames = fitter->frames;
  const Options *options = fitter->options;
  const Subject *subject = &frames->subject;
  double usual_scale = render_scale (settings, frames->scene.width, frames->scene.height);
  double stretch = frames->scene.stretch_y;
  const double scales[] = {usual_scale / stretch, 1 / stretch, 2 / stretch, 3 / stretch};
  gboolean is_said_to_be_real = options->finds_profile || options->ignores_ink;
  gboolean may_be_crop = options->scale == 0 && (is_said_to_be_real || subject->is_rebuilt);

  if (!options->finds_profile && !may_be_crop && usual_scale == frames->scene.scale)
    return TRUE;

  g_autoptr (GArray) outlines = fitter_revisit (fitter, typical_time_s (fitter), error);

  if (!outlines)
    return FALSE;
  if (outlines->len == 0 && !subject->is_rebuilt)
    add_rimless_outlines (subject, outlines);
  if (options->finds_profile)
    device_choose_profile (subject, outlines);
  /* Glass with no rim does not show its scale. */
  if (fitter->traces->len == 0 && !is_said_to_be_real)
    frames_set_scale (frames, usual_scale);
  if (fitter->traces->len > 0 && options->scale == 0)
    frames_set_scale (frames,
                      stretch * device_choose_scale (subject, outlines, scales,
                                                     may_be_crop ? G_N_ELEMENTS (scales) : 1));
  settings->profile = renderer_profile (subject->renderer);
  settings->scale = frames->scene.scale;
  return TRUE;
}

/* The outlines and a rebuilt backdrop depend on the scale, so a new one is judged again on its own.
 */
static gboolean
trace_and_identify (Fitter *fitter, RenderSettings *settings, GError **error)
{
  if (!trace_at_some_scale (fitter, error))
    return FALSE;

  double traced_scale = fitter->frames->scene.scale;

  return identify_device (fitter, settings, error) &&
         (fabs (fitter->frames->scene.scale - traced_scale) < SAME_SCALE ||
          (trace_all (fitter, error) && identify_device (fitter, settings, error)));
}

static void
note_missed_hints (Fitter *fitter)
{
  for (guint i = 0; i < fitter->options->hints->len; i++) {
    Outline hint = in_subject_px (fitter, g_array_index (fitter->options->hints, Outline, i));
    gboolean is_met = FALSE;

    for (guint j = 0; j < fitter->tracks->len; j++) {
      const Track *track = fitter->tracks->pdata[j];

      for (guint k = 0; k < track->samples->len; k++)
        is_met |= box_share_in (outline_box (hint), outline_box (track_outline (track, k))) > 0.5;
    }
    if (!is_met)
      fitter_add_unexplained (fitter, UNEXPLAINED_HINT, hint);
  }
}

static gboolean
check_verdict (const Fit *fit, gboolean is_rebuilt, GError **error)
{
  if (fit->stray_fraction > (fit->glasses->len ? MAX_STRAY_BESIDE_GLASS : MAX_STRAY))
    return FAIL (
        error,
        "The backdrop is not the capture's: away from anything with an outline, %.0f %% of "
        "the frame differs. Record the same screen, at the same place, without the glass",
        100 * fit->stray_fraction);
  if (fit->glasses->len > 0)
    return TRUE;
  if (fit->unexplained->len == 0 && is_rebuilt)
    return FAIL (error,
                 "No glass was found: nothing in the capture has the rim of glass. Point to it "
                 "with --glass X,Y,W,H, or give a --backdrop");
  if (fit->unexplained->len == 0)
    return FAIL (error, fit->stray_fraction > 0
                            ? "No glass was found. The capture differs from the backdrop, but "
                              "nothing there looks like glass"
                            : "No glass was found: the capture shows the same as the backdrop");

  g_autofree char *why = unexplained_describe (&g_array_index (fit->unexplained, Unexplained, 0));

  return FAIL (error, "%s. %s", is_rebuilt ? "No glass can be compared" : "No glass was found",
               why);
}

char *
unexplained_describe (const Unexplained *unexplained)
{
  static const char *const endings[] = {
      [UNEXPLAINED_CHANGE] =
          "the capture differs from the backdrop, but nothing there looks like glass",
      [UNEXPLAINED_BACKDROP] = "there is glass, but what lies around it is neither flat nor "
                               "smooth, so its backdrop cannot be rebuilt. " WHAT_TO_RECORD,
      [UNEXPLAINED_HINT] = "there is no closed edge near the rectangle of --glass",
  };
  Outline at = unexplained->outline;

  return g_strdup_printf ("At <%.0f,%.0f,%.0f,%.0f> %s", at.x, at.y, at.width, at.height,
                          endings[unexplained->kind]);
}

static FittedGlass
describe_track (const Track *track, guint index, const SceneFrame *scene)
{
  FittedGlass glass = {scene_glass_name (index),
                       scene_seen_glass (track, scene),
                       g_array_index (track->samples, TrackSample, 0).time_s,
                       track->lost_s,
                       MAX (track->best_explained, track->look.explained),
                       g_array_new (FALSE, FALSE, sizeof (TimedOutline)),
                       g_array_copy (track->motions)};

  for (guint i = 0; i < track->samples->len; i++) {
    TimedOutline place = {
        g_array_index (track->samples, TrackSample, i).time_s,
        outline_scale (track_outline (track, i), scene->stretch_x, scene->stretch_y)};

    g_array_append_val (glass.course, place);
  }
  for (guint i = 0; i < glass.motions->len; i++) {
    Motion *motion = &g_array_index (glass.motions, Motion, i);

    motion->from = outline_scale (motion->from, scene->stretch_x, scene->stretch_y);
    motion->to = outline_scale (motion->to, scene->stretch_x, scene->stretch_y);
    motion->rms_px *= scene->stretch_y;
  }
  return glass;
}

static Fit *
conclude (Fitter *fitter)
{
  const SceneFrame *scene = &fitter->frames->scene;
  Fit *fit = g_new (Fit, 1);

  note_missed_hints (fitter);
  *fit = (Fit){NULL, g_array_new (FALSE, FALSE, sizeof (FittedGlass)),
               g_array_ref (fitter->unexplained), fitter_median_stray_fraction (fitter)};
  for (guint i = 0; i < fitter->tracks->len; i++) {
    Track *track = fitter->tracks->pdata[i];

    track->motions = motions_find (track);

    FittedGlass glass = describe_track (track, i, scene);

    g_array_append_val (fit->glasses, glass);
  }
  for (guint i = 0; i < fit->unexplained->len; i++) {
    Outline *outline = &g_array_index (fit->unexplained, Unexplained, i).outline;

    *outline = outline_scale (*outline, scene->stretch_x, scene->stretch_y);
  }
  fit->scene = scene_write (fitter->tracks, scene);
  return fit;
}

Fit *
fit_footage (Footage *footage, const Options *options, RenderSettings *settings, GError **error)
{
  g_autoptr (Frames) frames = frames_new (footage, settings, options->scene_file, error);

  if (!frames)
    return NULL;
  if (options->scale == 0 && device_scale (frames->scene.width, frames->scene.height) > 0)
    frames_set_scale (frames, device_scale (frames->scene.width, frames->scene.height));

  g_autoptr (GPtrArray) tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) track_free);
  g_autoptr (GArray) unexplained = g_array_new (FALSE, FALSE, sizeof (Unexplained));
  Fitter fitter = {frames, options, .tracks = tracks, .unexplained = unexplained};
  gboolean is_tracked =
      trace_and_identify (&fitter, settings, error) && fitter_track_all (&fitter, error);

  g_clear_pointer (&fitter.traces, g_ptr_array_unref);
  if (!is_tracked)
    return NULL;

  Fit *fit = conclude (&fitter);

  fit->is_scale_guessed =
      options->scale == 0 &&
      device_scale (frames->scene.width, frames->scene.height) != settings->scale;
  if (!check_verdict (fit, frames->subject.is_rebuilt, error))
    g_clear_pointer (&fit, fit_free);
  return fit;
}

void
fit_free (Fit *fit)
{
  for (guint i = 0; i < fit->glasses->len; i++) {
    FittedGlass *glass = &g_array_index (fit->glasses, FittedGlass, i);

    g_free (glass->name);
    g_array_unref (glass->course);
    g_array_unref (glass->motions);
  }
  g_array_unref (fit->glasses);
  g_array_unref (fit->unexplained);
  g_free (fit->scene);
  g_free (fit);
}

/* Judges the first frame in which the scene's glass is where it was in the one before, or the last.
 */
gboolean
fit_profile (Footage *footage, RenderSettings *settings, GError **error)
{
  g_autoptr (Frames) frames = frames_new (footage, settings, settings->scene_path, error);
  g_autoptr (GArray) outlines = outlines_new (), unknown = outlines_new ();
  gboolean is_at_rest = FALSE;

  if (!frames)
    return FALSE;
  footage_rewind (footage);
  while (!is_at_rest && frames_next (frames, "Finding the profile", error)) {
    g_autoptr (GArray) before = outlines;

    outlines = frames_start_outlines (frames);
    is_at_rest = outlines->len > 0 && outlines->len == before->len &&
                 memcmp (outlines->data, before->data, before->len * sizeof (Outline)) == 0;
  }
  if (*error)
    return FALSE;
  if (outlines->len > 0) {
    frames_rebuild (frames, outlines, unknown);
    device_choose_profile (&frames->subject, outlines);
    settings->profile = renderer_profile (frames->subject.renderer);
  }
  return TRUE;
}
