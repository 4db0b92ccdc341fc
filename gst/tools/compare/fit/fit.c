/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Outlines come first, from their edges in every frame; then each one's look, in the frame where it
 * is steadiest. That is all for real glass. Glass that proves to be our own render, or that has no
 * rim, is instead followed by rendering it, which also tells how its look changes. */
#include "fit/fit.h"

#include <string.h>

#include "fit/changes.h"
#include "fit/device.h"
#include "fit/edge.h"
#include "fit/frames.h"
#include "fit/survey.h"
#include "media/failure.h"
#include "media/progress.h"
#include "rebuild.h"

/* Authored: with more of the frame astray than this, the backdrop is another. Glass that was found
 * speaks for it, so more is then allowed. */
#define MAX_STRAY 0.2
#define MAX_STRAY_BESIDE_GLASS 0.55
#define NOTICEABLE_STRAY 0.002
#define MAX_RIMLESS_JUDGED 3

typedef struct {
  Frames *frames;
  const Options *options;
  GPtrArray *traces;   /* Trace; the tracer's. */
  GPtrArray *tracks;   /* Track */
  GArray *unexplained; /* Unexplained, in px of the subject. */
  guint n_frames, n_surveys, stray_percents[101];
} Fitter;

static GArray *
new_outlines (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Outline));
}

static Outline
in_subject_px (const Fitter *fitter, Outline outline)
{
  return outline_scale (outline, 1 / fitter->frames->scene.stretch_x,
                        1 / fitter->frames->scene.stretch_y);
}

static gboolean
trace_all (Fitter *fitter, Tracer *tracer, GError **error)
{
  Frames *frames = fitter->frames;

  if (!footage_rewind (frames->footage, error))
    return FALSE;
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
  fitter->traces = tracer_finish (tracer);
  return !*error && (fitter->n_frames > 0 || FAIL (error, NO_COMMON_TIME));
}

static GArray *
traced_at (const Fitter *fitter, double time_s, gboolean only_sure)
{
  GArray *outlines = new_outlines ();

  for (guint i = 0; i < fitter->traces->len; i++) {
    const TraceSample *sample = trace_sample_at (fitter->traces->pdata[i], time_s);

    if (sample && (sample->is_sure || !only_sure))
      g_array_append_val (outlines, sample->outline);
  }
  return outlines;
}

static void
add_unexplained (Fitter *fitter, UnexplainedKind kind, Outline outline)
{
  Unexplained unexplained = {kind, outline};

  for (guint i = 0; i < fitter->unexplained->len; i++)
    if (box_share_in (outline_box (outline),
                      outline_box (g_array_index (fitter->unexplained, Unexplained, i).outline)) >
        0.5)
      return;
  g_array_append_val (fitter->unexplained, unexplained);
}

/* Goes to a frame that was traced, and returns the outlines in it that have a backdrop. */
static GArray *
revisit (Fitter *fitter, double time_s, GError **error)
{
  g_autoptr (GArray) outlines = traced_at (fitter, time_s, FALSE), unknown = new_outlines ();

  if (!frames_go_to (fitter->frames, time_s, error))
    return NULL;
  frames_rebuild (fitter->frames, outlines, unknown);
  for (guint i = 0; i < unknown->len; i++)
    add_unexplained (fitter, UNEXPLAINED_BACKDROP, g_array_index (unknown, Outline, i));
  return g_steal_pointer (&outlines);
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

/* A screen of one of Apple's sizes has that device's scale, unless the glass shows that it is our
 * own render at the filter's default. */
static gboolean
identify_device (Fitter *fitter, RenderSettings *settings, GError **error)
{
  Frames *frames = fitter->frames;
  double usual_scale = render_scale (settings, frames->scene.width, frames->scene.height);

  if (!fitter->options->finds_profile && usual_scale == frames->scene.scale)
    return TRUE;

  g_autoptr (GArray) outlines = revisit (fitter, typical_time_s (fitter), error);

  if (!outlines)
    return FALSE;
  if (outlines->len == 0 && !frames->subject.is_rebuilt)
    add_rimless_outlines (&frames->subject, outlines);
  if (fitter->options->finds_profile)
    device_choose_profile (&frames->subject, outlines);
  if (usual_scale != frames->scene.scale &&
      (fitter->traces->len == 0 ||
       device_has_scale (&frames->subject, outlines, usual_scale / frames->scene.stretch_y)))
    frames_set_scale (frames, usual_scale);
  settings->profile = renderer_profile (frames->subject.renderer);
  settings->scale = frames->scene.scale;
  return TRUE;
}

static void
count_stray (Fitter *fitter, const Survey *survey)
{
  fitter->stray_percents[(int) ceil (100 * MAX (survey->stray_share - NOTICEABLE_STRAY, 0))]++;
  fitter->n_surveys++;
}

static void
note_changes (Fitter *fitter, const Survey *survey)
{
  for (guint i = 0; i < survey->unexplained->len; i++) {
    Box box = g_array_index (survey->unexplained, Box, i);

    add_unexplained (fitter, UNEXPLAINED_CHANGE,
                     (Outline){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0});
  }
}

static const Look *
look_at (const GArray *looks, Outline outline)
{
  for (guint i = 0; i < looks->len; i++)
    if (box_is_like (outline_box (glass_outline (&g_array_index (looks, Look, i).glass)),
                     outline_box (outline)))
      return &g_array_index (looks, Look, i);
  return NULL;
}

/* Gives each trace its look, and clears `is_real` if rendering would follow the glass better. One
 * survey serves all the traces that rest in its frame. */
static gboolean
track_by_edges (Fitter *fitter, gboolean *is_real, GError **error)
{
  g_autoptr (GArray) looks = g_array_new (FALSE, FALSE, sizeof (Look));
  const Subject *subject = &fitter->frames->subject;
  gboolean covers_frame = FALSE;

  *is_real = subject->is_rebuilt;
  for (guint i = 0; i < fitter->traces->len; i++) {
    const Trace *trace = fitter->traces->pdata[i];
    const TraceSample *key = trace_steadiest (trace),
                      *here = trace_sample_at (trace, fitter->frames->time_s);

    progress_show ("Fitting looks", (double) i / fitter->traces->len);
    if (i == 0 || !here || outline_distance (here->outline, key->outline) > subject->scale) {
      g_autoptr (GArray) outlines = revisit (fitter, key->time_s, error);
      g_auto (Survey) survey;

      survey_init (&survey);
      if (!outlines)
        return FALSE;
      g_array_unref (looks);
      looks = survey_frame (&survey, subject, outlines, FALSE, key->time_s);
      count_stray (fitter, &survey);
      note_changes (fitter, &survey);
    }

    const Look *look = look_at (looks, key->outline);

    if (look)
      g_ptr_array_add (fitter->tracks,
                       track_new_traced (look, trace, key, subject, fitter->frames->scene.first_s));
    *is_real |= look && look->glass.is_traced;
    for (guint j = 0; j < looks->len; j++)
      covers_frame |= glass_reaches_everywhere (&g_array_index (looks, Look, j).glass);
  }
  *is_real &= subject->is_rebuilt || !covers_frame;
  return renderer_check (subject->renderer, error);
}

static void
follow_frame (Fitter *fitter, GPtrArray *live, Survey *survey)
{
  Frames *frames = fitter->frames;

  for (guint i = 0; i < live->len;) {
    Track *track = live->pdata[i];

    if (track_follow (track, &frames->subject, frames->time_s)) {
      g_array_append_val (frames->subject.glasses, track->look.glass);
      i++;
    } else {
      g_ptr_array_remove_index (live, i);
    }
  }

  g_autoptr (GArray) traced = traced_at (fitter, frames->time_s, TRUE);
  g_autoptr (GArray) found = survey_frame (survey, &frames->subject, traced, TRUE, frames->time_s);

  for (guint i = 0; i < found->len; i++) {
    Track *track = track_new (&g_array_index (found, Look, i), frames->time_s);

    g_ptr_array_add (fitter->tracks, track);
    g_ptr_array_add (live, track);
  }
  count_stray (fitter, survey);
}

static void
drop_glimpses (GPtrArray *tracks)
{
  for (guint i = tracks->len; i-- > 0;) {
    if (!track_is_glimpse (tracks->pdata[i]))
      continue;
    for (guint heir = 0; heir < tracks->len; heir++)
      if (!track_is_glimpse (tracks->pdata[heir]))
        track_inherit (tracks->pdata[heir], tracks->pdata[i]);
    g_ptr_array_remove_index (tracks, i);
  }
}

/* Reads the footage once more, as far as the last stale sample. */
static gboolean
revise_all (Fitter *fitter, GError **error)
{
  Frames *frames = fitter->frames;
  guint n_left = 0;

  for (guint i = 0; i < fitter->tracks->len; i++)
    n_left += ((Track *) fitter->tracks->pdata[i])->n_stale;
  if (n_left > 0 && !footage_rewind (frames->footage, error))
    return FALSE;
  while (n_left > 0 && frames_next (frames, "Fitting again", error))
    for (guint i = 0; i < fitter->tracks->len; i++) {
      Track *track = fitter->tracks->pdata[i];

      if (track->n_revised < track->n_stale &&
          g_array_index (track->samples, TrackSample, track->n_revised).time_s == frames->time_s) {
        track_revise (track, &frames->subject);
        n_left--;
      }
    }
  return !*error;
}

static gboolean
track_by_rendering (Fitter *fitter, GError **error)
{
  g_autoptr (GPtrArray) live = g_ptr_array_new ();
  g_auto (Survey) survey;

  survey_init (&survey);
  g_ptr_array_set_size (fitter->tracks, 0);
  g_array_set_size (fitter->unexplained, 0);
  if (!footage_rewind (fitter->frames->footage, error))
    return FALSE;
  while (frames_next (fitter->frames, "Fitting", error))
    follow_frame (fitter, live, &survey);
  note_changes (fitter, &survey);
  drop_glimpses (fitter->tracks);
  return !*error && revise_all (fitter, error);
}

static gboolean
track_all (Fitter *fitter, GError **error)
{
  gboolean is_real = FALSE;

  /* For one frame with a backdrop, the survey of the second way does all that the first would. */
  if ((fitter->n_frames > 1 || fitter->frames->subject.is_rebuilt) &&
      !track_by_edges (fitter, &is_real, error))
    return FALSE;
  return is_real || track_by_rendering (fitter, error);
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
      add_unexplained (fitter, UNEXPLAINED_HINT, hint);
  }
}

static double
median_stray_share (const Fitter *fitter)
{
  guint percent = 0;

  for (guint seen = fitter->stray_percents[0]; 2 * seen < fitter->n_surveys;)
    seen += fitter->stray_percents[++percent];
  return percent / 100.0;
}

static gboolean
check_verdict (const Fit *fit, gboolean is_rebuilt, GError **error)
{
  if (fit->stray_share > (fit->glasses->len ? MAX_STRAY_BESIDE_GLASS : MAX_STRAY))
    return FAIL (
        error,
        "The backdrop is not the capture's: away from anything with an outline, %.0f %% of "
        "the frame differs. Record the same screen, at the same place, without the glass",
        100 * fit->stray_share);
  if (fit->glasses->len > 0)
    return TRUE;
  if (fit->unexplained->len == 0 && is_rebuilt)
    return FAIL (error,
                 "No glass was found: nothing in the capture has the rim of glass. Point to it "
                 "with --glass X,Y,W,H, or give a --backdrop");
  if (fit->unexplained->len == 0)
    return FAIL (error, fit->stray_share > 0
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
               g_array_ref (fitter->unexplained), median_stray_share (fitter)};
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

  g_autoptr (Tracer) tracer = tracer_new (frames->subject.scale);
  g_autoptr (GPtrArray) tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) track_free);
  g_autoptr (GArray) unexplained = g_array_new (FALSE, FALSE, sizeof (Unexplained));
  Fitter fitter = {frames, options, .tracks = tracks, .unexplained = unexplained};

  if (!trace_all (&fitter, tracer, error) || !identify_device (&fitter, settings, error) ||
      !track_all (&fitter, error))
    return NULL;

  g_autoptr (Fit) fit = conclude (&fitter);

  return check_verdict (fit, frames->subject.is_rebuilt, error) ? g_steal_pointer (&fit) : NULL;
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
  g_autoptr (GArray) outlines = new_outlines (), unknown = new_outlines ();
  gboolean is_at_rest = FALSE;

  if (!frames || !footage_rewind (footage, error))
    return FALSE;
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
