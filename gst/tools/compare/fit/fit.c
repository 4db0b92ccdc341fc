/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/fit.h"

#include "fit/scene.h"
#include "fit/survey.h"
#include "media/failure.h"
#include "media/progress.h"

/* Authored: with more of the frame astray than this, the backdrop is another. Glass that was found
 * speaks for it, so more is then allowed. */
#define MOST_STRAY 0.2
#define MOST_STRAY_BESIDE_GLASS 0.55
#define NOTICEABLE_STRAY 0.002
typedef struct {
  Footage *footage;
  Subject subject;
  Picture *backdrop, *capture; /* The subject's. */
  GPtrArray *tracks, *live;    /* Track */
  SceneFrame frame;
  guint n_frames, stray_percents[101];
} Fitter;

/* The fit works at the size of the smaller file. */
static void
take_frame (Fitter *fitter)
{
  int width = lround (fitter->frame.width / fitter->frame.stretch_x);
  int height = lround (fitter->frame.height / fitter->frame.stretch_y);

  if (!fitter->backdrop || !fitter->footage->backdrop->is_still) {
    g_clear_pointer (&fitter->backdrop, picture_unref);
    fitter->backdrop = picture_resize (source_picture (fitter->footage->backdrop), width, height);
  }
  g_clear_pointer (&fitter->capture, picture_unref);
  fitter->capture = picture_resize (source_picture (fitter->footage->capture), width, height);
  fitter->subject.backdrop = fitter->backdrop;
  fitter->subject.capture = fitter->capture;
  g_array_set_size (fitter->subject.glasses, 0);
}

static void
fit_frame (Fitter *fitter, Survey *survey, double time_s)
{
  take_frame (fitter);
  for (guint i = 0; i < fitter->live->len;) {
    Track *track = fitter->live->pdata[i];

    if (track_follow (track, &fitter->subject, time_s)) {
      g_array_append_val (fitter->subject.glasses, track->look.glass);
      i++;
    } else {
      g_ptr_array_remove_index (fitter->live, i);
    }
  }

  g_autoptr (GArray) found = survey_frame (survey, &fitter->subject, time_s);

  for (guint i = 0; i < found->len; i++) {
    Track *track = track_new (&g_array_index (found, Look, i), time_s);

    g_ptr_array_add (fitter->tracks, track);
    g_ptr_array_add (fitter->live, track);
  }
  if (fitter->n_frames++ == 0)
    fitter->frame.first_s = time_s;
  fitter->stray_percents[(int) ceil (100 * MAX (survey->stray_share - NOTICEABLE_STRAY, 0))]++;
}

static gboolean
follow_all (Fitter *fitter, GError **error)
{
  Footage *footage = fitter->footage;
  g_auto (Survey) survey;

  survey_init (&survey);
  if (!footage_rewind (footage, error))
    return FALSE;
  while (renderer_check (fitter->subject.renderer, error) && footage_next (footage, error)) {
    progress_show ("Fitting", footage_progress (footage));
    /* A scene has no time before 0. */
    if (footage_has_backdrop (footage) &&
        (footage_scene_time_s (footage) > -SAME_TIME_S || isinf (footage->capture->next_s)))
      fit_frame (fitter, &survey, footage_scene_time_s (footage));
  }
  return !*error;
}

static void
drop_glimpses (Fitter *fitter)
{
  for (guint i = fitter->tracks->len; i-- > 0;) {
    if (!track_is_glimpse (fitter->tracks->pdata[i]))
      continue;
    for (guint heir = 0; heir < fitter->tracks->len; heir++)
      if (!track_is_glimpse (fitter->tracks->pdata[heir]))
        track_inherit (fitter->tracks->pdata[heir], fitter->tracks->pdata[i]);
    g_ptr_array_remove_index (fitter->tracks, i);
  }
}

/* Reads the footage once more, as far as the last stale sample. */
static gboolean
revise_all (Fitter *fitter, GError **error)
{

  guint n_left = 0;

  for (guint i = 0; i < fitter->tracks->len; i++)
    n_left += ((Track *) fitter->tracks->pdata[i])->n_stale;
  if (n_left > 0 && !footage_rewind (fitter->footage, error))
    return FALSE;
  while (n_left > 0 && footage_next (fitter->footage, error))
    for (guint i = 0; i < fitter->tracks->len; i++) {
      Track *track = fitter->tracks->pdata[i];

      if (track->n_revised < track->n_stale &&
          g_array_index (track->samples, TrackSample, track->n_revised).time_s ==
              footage_scene_time_s (fitter->footage)) {
        take_frame (fitter);
        track_revise (track, &fitter->subject);
        n_left--;
      }
    }
  return !*error;
}

static double
median_stray_share (const Fitter *fitter)
{
  guint percent = 0;

  for (guint seen = fitter->stray_percents[0]; 2 * seen < fitter->n_frames;)
    seen += fitter->stray_percents[++percent];
  return percent / 100.0;
}

static gboolean
check_verdict (const Fitter *fitter, GError **error)
{
  double stray = median_stray_share (fitter);

  if (fitter->n_frames == 0)
    return FAIL (error, NO_COMMON_TIME);
  if (stray > (fitter->tracks->len ? MOST_STRAY_BESIDE_GLASS : MOST_STRAY))
    return FAIL (error,
                 "The backdrop is not the capture's: %.0f %% of the frame differs in a way that "
                 "glass does not explain. Record the same screen, at the same place, without it",
                 100 * stray);
  if (fitter->tracks->len == 0 && stray > 0)
    return FAIL (
        error,
        "No glass was found. The capture differs from the backdrop on about %.0f %% of the "
        "frame, but nothing there looks like glass",
        100 * stray);
  if (fitter->tracks->len == 0)
    return FAIL (error, "No glass was found: the capture shows the same as the backdrop");
  return TRUE;
}

static Fit *
conclude (const Fitter *fitter)
{
  Fit *fit = g_new (Fit, 1);

  *fit = (Fit){scene_write (fitter->tracks, &fitter->frame),
               g_array_new (FALSE, FALSE, sizeof (FittedGlass)), median_stray_share (fitter)};
  for (guint i = 0; i < fitter->tracks->len; i++) {
    const Track *track = fitter->tracks->pdata[i];
    FittedGlass glass = {scene_glass_name (i), scene_first_glass (track, &fitter->frame),
                         g_array_index (track->samples, TrackSample, 0).time_s, track->lost_s,
                         MAX (track->best_explained, track->look.explained)};

    g_array_append_val (fit->glasses, glass);
  }
  return fit;
}

Fit *
fit_footage (Footage *footage, const RenderSettings *settings, GError **error)
{
  g_autoptr (Renderer) renderer = renderer_new (settings, error);

  if (!renderer)
    return NULL;

  const Source *backdrop = footage->backdrop, *capture = footage->capture;
  const Source *smaller = capture->height < backdrop->height ? capture : backdrop;
  SceneFrame frame = {backdrop->width, backdrop->height, (double) backdrop->width / smaller->width,
                      (double) backdrop->height / smaller->height,
                      render_scale (settings, backdrop->width, backdrop->height)};
  g_autoptr (GArray) glasses = g_array_new (FALSE, FALSE, sizeof (Glass));
  g_autoptr (GPtrArray) tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) track_free);
  g_autoptr (GPtrArray) live = g_ptr_array_new ();
  Fitter fitter = {footage,
                   {renderer, .scale = frame.scale / frame.stretch_y, .glasses = glasses},
                   .tracks = tracks,
                   .live = live,
                   .frame = frame};
  gboolean followed = follow_all (&fitter, error);

  drop_glimpses (&fitter);

  Fit *fit = followed && check_verdict (&fitter, error) && revise_all (&fitter, error)
                 ? conclude (&fitter)
                 : NULL;

  g_clear_pointer (&fitter.backdrop, picture_unref);
  g_clear_pointer (&fitter.capture, picture_unref);
  return fit;
}

void
fit_free (Fit *fit)
{
  for (guint i = 0; i < fit->glasses->len; i++)
    g_free (g_array_index (fit->glasses, FittedGlass, i).name);
  g_array_unref (fit->glasses);
  g_free (fit->scene);
  g_free (fit);
}
