/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "timing.h"

#include <string.h>

#include "media/progress.h"
#include "spread.h"

/* Authored: the scene shares the capture's clock, so a move that is further off is another one. */
#define RENDER_REACH_S 0.5
#define N_SAMPLES 64

Grid
timing_grid (const Footage *footage)
{
  const Source *capture = footage->capture, *against = footage->against;
  const Source *smaller =
      against && sources_are_alike (capture, against) && against->width < capture->width ? against
                                                                                         : capture;

  return timeline_grid (smaller->width, smaller->height);
}

Recording *
timing_of_against (Footage *footage, Recording *capture)
{
  Source *source = footage->against;
  Timeline *timeline = timeline_new (sources_are_alike (footage->capture, source)
                                         ? timing_grid (footage)
                                         : timeline_grid (source->width, source->height));
  double offset_s = footage_against_offset_s (footage);

  for (source_seek (source, footage->from_s > 0 ? footage->from_s - offset_s : 0);;
       source_advance (source)) {
    const Picture *picture = source_picture (source);

    progress_show ("Measuring the other", MIN (source->time_s / MAX (source->duration_s, 1), 1));
    timeline_add (timeline, picture, source->changed, source->time_s + offset_s);
    if (isinf (source->next_s) || source->next_s + offset_s > footage->to_s + SAME_TIME_S)
      break;
  }

  Recording *recording = recording_new (timeline, capture->cadence.nominal_ms);

  recordings_pair (capture, recording, INFINITY);
  return recording;
}

/* None of the capture's own motion may be on our side, so the backdrop has to stand still. */
static Picture *
still_backdrop (Footage *footage, int reduction)
{
  Source *backdrop = footage->backdrop;

  if (footage->backdrop_kind != BACKDROP_REBUILT)
    return picture_crop (source_picture (backdrop), (Box){0, 0, backdrop->width, backdrop->height},
                         reduction);

  Picture *plain = picture_new (backdrop->width / reduction, backdrop->height / reduction);
  const Picture *first = source_picture (backdrop);
  float levels[N_SAMPLES];

  /* Glass is faint or clear by its page's level. The golden ratio spreads the samples out. */
  for (int i = 0; i < N_SAMPLES; i++)
    levels[i] = picture_at (first, first->width * fmod (i * 0.6180339887, 1),
                            first->height * ((double) i / N_SAMPLES))[GREEN];
  memset (plain->pixels, midmean (levels, N_SAMPLES), 4 * (gsize) plain->width * plain->height);
  return plain;
}

Recording *
timing_of_render (Footage *footage, Recording *capture, const RenderSettings *settings,
                  GError **error)
{
  const Timeline *theirs = capture->timeline;
  /* Only a scene that has a size can be drawn smaller, which is quicker. */
  int reduction = settings->is_fitted ? MAX ((int) settings->scale, 1) : 1;
  g_autoptr (Renderer) renderer =
      renderer_new (&(RenderSettings){settings->profile, settings->scale / reduction,
                                      settings->scene_path, settings->is_fitted},
                    error);

  if (!renderer)
    return NULL;

  g_autoptr (Picture) backdrop = still_backdrop (footage, reduction), render = NULL;
  g_autoptr (Timeline) timeline = timeline_new (theirs->grid);
  double first_s = timeline_at (theirs, 0)->time_s;
  double last_s = MAX (timeline_at (theirs, theirs->moments->len - 1)->time_s,
                       MIN (footage->capture->duration_s, footage->to_s) - REST_S);
  double step_s = CLAMP (capture->cadence.nominal_ms / 1000, 1 / 240.0, REST_S);

  for (int i = 0; first_s + (i - 0.5) * step_s <= last_s; i++) {
    double time_s = first_s + i * step_s;
    Box changed = {0};

    progress_show ("Measuring our render", (time_s - first_s) / (last_s - first_s + step_s));
    renderer_plan (renderer, backdrop->width, backdrop->height, time_s - footage->offset_s);
    if (!render || renderer->has_changed) {
      g_clear_pointer (&render, picture_unref);
      render = renderer_draw (renderer, backdrop, time_s - footage->offset_s);
      changed = picture_box (render);
    }
    timeline_add (timeline, render, changed, time_s);
  }
  if (!renderer_check (renderer, error))
    return NULL;
  timeline->width = theirs->width;
  timeline->height = theirs->height;

  Recording *recording = recording_new (g_steal_pointer (&timeline), NAN);

  recordings_pair (capture, recording, RENDER_REACH_S);
  return recording;
}
