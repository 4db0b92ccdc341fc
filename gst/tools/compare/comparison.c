/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "comparison.h"

#include <string.h>

#include "lag.h"
#include "media/failure.h"
#include "media/progress.h"

/* All authored. */
#define LAG_INTERVAL_S 0.09
#define LEAST_MOTION_LEVELS 1.0
/* A frame is judged by its glass, unless the rest is worse than an encoder would make it. */
#define FRAME_WEIGHT 0.4
#define WORST_APART_S 0.25
#define STILL_DURATION_S 1.0

typedef struct {
  Comparison *comparison;
  Footage *footage;
  /* The second draws out of order and over black, which `adaptive` glass would remember. */
  Renderer *renderer, *prober;
  Picture *black;
  double scale, next_lag_s, last_lag_s, duration_s;
  Film *film;
  gboolean has_scene;
} Run;

double
comparison_score (const Tally tallies[N_ZONES])
{
  return fmax (tally_rms (&tallies[ZONE_GLASS]), tally_rms (&tallies[ZONE_FRAME]));
}

static void
clear_worst (gpointer data)
{
  WorstFrame *frame = data;

  picture_unref (frame->capture);
  picture_unref (frame->render);
  g_array_unref (frame->regions);
}

/* Of frames that are near in time, only the worst is kept. */
static void
keep_if_worst (GArray *worst, WorstFrame frame)
{
  guint place = 0;

  for (guint i = worst->len; i-- > 0;) {
    const WorstFrame *kept = &g_array_index (worst, WorstFrame, i);

    if (fabs (kept->time_s - frame.time_s) >= WORST_APART_S)
      continue;
    if (kept->score >= frame.score)
      return;
    g_array_remove_index (worst, i);
  }
  while (place < worst->len && g_array_index (worst, WorstFrame, place).score >= frame.score)
    place++;
  picture_ref (frame.capture);
  picture_ref (frame.render);
  g_array_ref (frame.regions);
  g_array_insert_val (worst, place, frame);
  g_array_set_size (worst, MIN (worst->len, N_WORST));
}

static double
sample_lag (Run *run, const Picture *backdrop, const Picture *capture)
{
  const GArray *beats = run->comparison->cadence.beats;
  double time_s = footage_scene_time_s (run->footage);

  if (!run->has_scene || time_s < run->next_lag_s ||
      g_array_index (beats, Beat, beats->len - 1).change < LEAST_MOTION_LEVELS)
    return NAN;
  run->next_lag_s = time_s + LAG_INTERVAL_S;
  run->last_lag_s = lag_measure (run->prober, backdrop, capture, time_s, run->last_lag_s);
  return run->last_lag_s;
}

static gboolean
compare_frame (Run *run, FrameResult *result, GError **error)
{
  Source *source = run->footage->capture;
  const Picture *capture = source_picture (source);
  const Picture *backdrop = source_picture (run->footage->backdrop);
  double time_s = footage_scene_time_s (run->footage);
  g_autoptr (Picture) full = renderer_draw (run->renderer, backdrop, time_s);
  g_autoptr (Picture) render = picture_resize (full, capture->width, capture->height);
  g_autoptr (GArray) regions = regions_find (run->prober, run->black, time_s, run->scale, capture);
  WorstFrame frame = {source->time_s, .capture = (Picture *) capture, render, regions};

  zones_measure (frame.tallies, capture, render, regions);
  for (int zone = 0; zone < N_ZONES; zone++) {
    tally_add (&run->comparison->tallies[zone], &frame.tallies[zone]);
    result->rms[zone] = tally_rms (&frame.tallies[zone]);
  }
  result->maximum = frame.tallies[ZONE_FRAME].maximum;
  result->render_ms = run->has_scene ? run->renderer->render_ms : NAN;
  result->lag_ms = 1000 * sample_lag (run, backdrop, capture);
  frame.score = fmax (tally_rms (&frame.tallies[ZONE_GLASS]),
                      FRAME_WEIGHT * tally_rms (&frame.tallies[ZONE_FRAME]));
  keep_if_worst (run->comparison->worst, frame);
  run->comparison->n_compared++;

  if (isfinite (source->next_s))
    run->duration_s = source->next_s - source->time_s;
  return renderer_check (run->renderer, error) &&
         (!run->film ||
          film_add (run->film, capture, render, source->time_s, run->duration_s, error));
}

static gboolean
compare_frames (Run *run, GError **error)
{
  Footage *footage = run->footage;

  if (!footage_rewind (footage, error))
    return FALSE;
  while (footage_next (footage, error)) {
    FrameResult result = {{NAN, NAN, NAN, NAN, NAN, NAN}, NAN, NAN, NAN};

    progress_show ("Comparing", footage_progress (footage));
    cadence_add (&run->comparison->cadence, source_picture (footage->capture),
                 footage->capture->time_s);
    if (footage_has_backdrop (footage) && !compare_frame (run, &result, error))
      return FALSE;
    g_array_append_val (run->comparison->frames, result);
  }
  return !*error && (run->comparison->n_compared > 0 || FAIL (error, NO_COMMON_TIME));
}

static Spread
spread_of_field (const GArray *frames, gsize offset)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < frames->len; i++) {
    double value = G_STRUCT_MEMBER (float, &g_array_index (frames, FrameResult, i), offset);

    if (!isnan (value))
      g_array_append_val (values, value);
  }
  return spread_of (values);
}

Comparison *
compare (Footage *footage, const RenderSettings *settings, Film *film, GError **error)
{
  g_autoptr (Renderer) renderer = renderer_new (settings, error);
  g_autoptr (Renderer) prober = renderer ? renderer_new (settings, error) : NULL;

  if (!prober)
    return NULL;

  int width = footage->backdrop->width, height = footage->backdrop->height;
  g_autoptr (Picture) black = picture_new (width, height);
  g_autoptr (Comparison) comparison = g_new0 (Comparison, 1);
  Run run = {comparison,
             footage,
             renderer,
             prober,
             black,
             .scale = render_scale (settings, width, height),
             .last_lag_s = NAN,
             .duration_s = STILL_DURATION_S,
             .film = film,
             .has_scene = settings->scene_path != NULL};

  memset (black->pixels, 0, 4 * (gsize) width * height);
  cadence_init (&comparison->cadence);
  comparison->frames = g_array_new (FALSE, FALSE, sizeof (FrameResult));
  comparison->worst = g_array_new (FALSE, FALSE, sizeof (WorstFrame));
  g_array_set_clear_func (comparison->worst, clear_worst);
  if (!compare_frames (&run, error))
    return NULL;

  cadence_finish (&comparison->cadence);
  comparison->render_ms = spread_of_field (comparison->frames, offsetof (FrameResult, render_ms));
  comparison->lag_ms = spread_of_field (comparison->frames, offsetof (FrameResult, lag_ms));
  return g_steal_pointer (&comparison);
}

void
comparison_free (Comparison *comparison)
{
  cadence_clear (&comparison->cadence);
  g_array_unref (comparison->frames);
  g_array_unref (comparison->worst);
  g_free (comparison);
}
