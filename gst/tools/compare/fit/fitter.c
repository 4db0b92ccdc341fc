/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/fitter.h"

#include "fit/survey.h"
#include "media/progress.h"

/* Authored. */
#define NOTICEABLE_STRAY 0.002

static GArray *
traced_at (const Fitter *fitter, double time_s, gboolean only_sure)
{
  GArray *outlines = outlines_new ();

  for (guint i = 0; i < fitter->traces->len; i++) {
    const TraceSample *sample = trace_sample_at (fitter->traces->pdata[i], time_s);

    if (sample && (sample->is_sure || !only_sure))
      g_array_append_val (outlines, sample->outline);
  }
  return outlines;
}

void
fitter_add_unexplained (Fitter *fitter, UnexplainedKind kind, Outline outline)
{
  Unexplained unexplained = {kind, outline};

  for (guint i = 0; i < fitter->unexplained->len; i++)
    if (box_share_in (outline_box (outline),
                      outline_box (g_array_index (fitter->unexplained, Unexplained, i).outline)) >
        0.5)
      return;
  g_array_append_val (fitter->unexplained, unexplained);
}

GArray *
fitter_revisit (Fitter *fitter, double time_s, GError **error)
{
  g_autoptr (GArray) outlines = traced_at (fitter, time_s, FALSE), unknown = outlines_new ();

  if (!frames_go_to (fitter->frames, time_s, error))
    return NULL;
  frames_rebuild (fitter->frames, outlines, unknown);
  for (guint i = 0; i < unknown->len; i++)
    fitter_add_unexplained (fitter, UNEXPLAINED_BACKDROP, g_array_index (unknown, Outline, i));
  return g_steal_pointer (&outlines);
}

static void
count_stray (Fitter *fitter, const Survey *survey)
{
  fitter->stray_percents[(int) ceil (100 * MAX (survey->stray_fraction - NOTICEABLE_STRAY, 0))]++;
  fitter->n_surveys++;
}

static void
note_changes (Fitter *fitter, const Survey *survey)
{
  for (guint i = 0; i < survey->unexplained->len; i++) {
    Box box = g_array_index (survey->unexplained, Box, i);

    fitter_add_unexplained (fitter, UNEXPLAINED_CHANGE,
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
      g_autoptr (GArray) outlines = fitter_revisit (fitter, key->time_s, error);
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
  if (n_left > 0)
    footage_rewind (frames->footage);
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
  g_autoptr (GArray) times_s = g_array_new (FALSE, FALSE, sizeof (double));
  g_auto (Survey) survey;

  survey_init (&survey);
  g_ptr_array_set_size (fitter->tracks, 0);
  g_array_set_size (fitter->unexplained, 0);
  footage_rewind (fitter->frames->footage);
  while (frames_next (fitter->frames, "Fitting", error)) {
    g_array_append_val (times_s, fitter->frames->time_s);
    follow_frame (fitter, live, &survey);
  }
  note_changes (fitter, &survey);
  drop_glimpses (fitter->tracks);
  for (guint i = 0; i < fitter->tracks->len; i++)
    track_reach_back (fitter->tracks->pdata[i], times_s);
  if (*error || !revise_all (fitter, error))
    return FALSE;
  for (guint i = 0; i < fitter->tracks->len; i++)
    track_trim (fitter->tracks->pdata[i]);
  return TRUE;
}

gboolean
fitter_track_all (Fitter *fitter, GError **error)
{
  const Options *options = fitter->options;
  gboolean is_real = FALSE;

  /* A backdrop that moves under the glass has edges that lead a trace astray, and rendering follows
   * better. That fails with ink on the glass, so the traces stay where the options speak of any. */
  if (!fitter->frames->footage->backdrop->is_still && !options->ignores_ink &&
      options->hints->len == 0)
    g_ptr_array_set_size (fitter->traces, 0);

  /* For one frame with a backdrop, the survey of the second way does all that the first would. */
  if ((fitter->n_frames > 1 || fitter->frames->subject.is_rebuilt) &&
      !track_by_edges (fitter, &is_real, error))
    return FALSE;
  return is_real || track_by_rendering (fitter, error);
}

double
fitter_median_stray_fraction (const Fitter *fitter)
{
  guint percent = 0;

  for (guint seen = fitter->stray_percents[0]; 2 * seen < fitter->n_surveys;)
    seen += fitter->stray_percents[++percent];
  return percent / 100.0;
}
