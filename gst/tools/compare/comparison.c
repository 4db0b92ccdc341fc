/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "comparison.h"

#include <string.h>

#include "ink.h"
#include "lag.h"
#include "media/failure.h"
#include "media/progress.h"
#include "rebuild.h"

/* All authored. */
#define LAG_INTERVAL_S 0.09
#define MIN_MOTION_LEVELS 1.0
/* A frame is judged by its glass, unless the rest is worse than an encoder would make it. */
#define FRAME_WEIGHT 0.4
#define WORST_APART_S 0.25
#define NEARLY_FULLEST 0.9
#define STILL_DURATION_S 1.0

typedef struct {
  Comparison *comparison;
  Footage *footage;
  /* The second draws out of order, which `adaptive` glass would remember. */
  Renderer *renderer, *prober;
  double scale, next_lag_s, last_lag_s, duration_s;
  VideoWriter *writer;
  gboolean has_scene, ignores_ink;
} Run;

double
comparison_score (const Tally tallies[N_ZONES])
{
  return fmax (tally_rms (&tallies[ZONE_GLASS]), tally_rms (&tallies[ZONE_FRAME]));
}

static void
clear_worst (gpointer data)
{
  KeptFrame *frame = data;

  picture_unref (frame->capture);
  picture_unref (frame->render);
  picture_unref (frame->backdrop);
  g_array_unref (frame->regions);
  g_clear_pointer (&frame->ink, g_bytes_unref);
}

/* Of frames that are near in time, only the worst is kept. */
static void
keep_if_worst (GArray *worst, KeptFrame frame)
{
  guint place = 0;

  for (guint i = worst->len; i-- > 0;) {
    const KeptFrame *kept = &g_array_index (worst, KeptFrame, i);

    if (fabs (kept->time_s - frame.time_s) >= WORST_APART_S)
      continue;
    if (kept->score >= frame.score)
      return;
    g_array_remove_index (worst, i);
  }
  while (place < worst->len && g_array_index (worst, KeptFrame, place).score >= frame.score)
    place++;
  picture_ref (frame.capture);
  picture_ref (frame.render);
  picture_ref (frame.backdrop);
  g_array_ref (frame.regions);
  if (frame.ink)
    g_bytes_ref (frame.ink);
  g_array_insert_val (worst, place, frame);
  g_array_set_size (worst, MIN (worst->len, N_WORST));
}

static void
keep_if_fullest (KeptFrame *fullest, const KeptFrame *frame)
{
  double n_pixels = frame->tallies[ZONE_GLASS].n_pixels + frame->tallies[ZONE_INK].n_pixels;

  if (n_pixels < NEARLY_FULLEST * fullest->score)
    return;
  g_clear_pointer (&fullest->capture, picture_unref);
  g_clear_pointer (&fullest->regions, g_array_unref);
  *fullest =
      (KeptFrame){frame->time_s, MAX (n_pixels, fullest->score),
                  .capture = picture_ref (frame->capture), .regions = g_array_ref (frame->regions)};
}

static double
sample_lag (Run *run, const Picture *backdrop, const Picture *capture)
{
  const GArray *timings = run->comparison->cadence.timings;
  double time_s = footage_scene_time_s (run->footage);

  if (!run->has_scene || time_s < run->next_lag_s ||
      g_array_index (timings, FrameTiming, timings->len - 1).change < MIN_MOTION_LEVELS)
    return NAN;
  run->next_lag_s = time_s + LAG_INTERVAL_S;
  run->last_lag_s = lag_measure (run->prober, backdrop, capture, time_s, run->last_lag_s);
  return run->last_lag_s;
}

const GlassResult *
comparison_glass (const Comparison *comparison, const char *name)
{
  for (guint i = 0; i < comparison->glasses->len; i++)
    if (g_str_equal (g_array_index (comparison->glasses, GlassResult, i).name, name))
      return &g_array_index (comparison->glasses, GlassResult, i);
  return NULL;
}

static void
clear_glass (gpointer data)
{
  g_array_unref (((GlassResult *) data)->course);
}

static void
add_region (Comparison *comparison, const Region *region, double time_s, gboolean has_backdrop)
{
  if (!comparison_glass (comparison, region->name)) {
    GlassResult first = {region->name, .course = g_array_new (FALSE, FALSE, sizeof (TimedOutline))};

    g_array_append_val (comparison->glasses, first);
  }

  GlassResult *glass = (GlassResult *) comparison_glass (comparison, region->name);
  TimedOutline place = {time_s, region->outline};

  g_array_append_val (glass->course, place);
  glass->n_unknown += !has_backdrop;
  for (int zone = 0; zone < N_ZONES; zone++)
    tally_add (&glass->tallies[zone], &region->tallies[zone]);
}

static Picture *
find_backdrop (const Run *run, const GArray *regions, gboolean *is_known)
{
  for (guint i = 0; i < regions->len; i++)
    is_known[i] = TRUE;
  if (run->footage->backdrop_kind != BACKDROP_REBUILT)
    return picture_ref (source_picture (run->footage->backdrop));

  g_autoptr (GArray) outlines = regions_outlines (regions);

  return rebuild_backdrop (source_picture (run->footage->capture), outlines, run->scale, is_known);
}

static GBytes *
find_ink (const InkFrame *frame, const GArray *regions)
{
  guint8 *mask = ink_mask_new (frame->capture);

  for (guint i = 0; i < regions->len; i++)
    ink_mark_glass (mask, frame, g_array_index (regions, Region, i).outline);
  ink_mark_touches (mask, frame);
  return g_bytes_new_take (mask, (gsize) frame->capture->width * frame->capture->height);
}

static gboolean
compare_frame (Run *run, FrameResult *result, GError **error)
{
  Source *source = run->footage->capture;
  const Source *backdrop_file = run->footage->backdrop;
  const Picture *capture = source_picture (source);
  double time_s = footage_scene_time_s (run->footage);
  double scale = run->scale * capture->height / backdrop_file->height;
  g_autoptr (GArray) regions = regions_find (run->prober, backdrop_file->width,
                                             backdrop_file->height, time_s, run->scale, capture);
  gboolean *has_backdrop = g_new0 (gboolean, regions->len + 1);
  g_autoptr (Picture) backdrop = find_backdrop (run, regions, has_backdrop);
  g_autoptr (Picture) full = renderer_draw (run->renderer, backdrop, time_s);
  g_autoptr (Picture) render = picture_resize (full, capture->width, capture->height);
  g_autoptr (Picture) bare =
      run->ignores_ink ? picture_resize (backdrop, capture->width, capture->height) : NULL;
  g_autoptr (GBytes) ink =
      bare ? find_ink (&(InkFrame){capture, render, bare, scale}, regions) : NULL;
  KeptFrame frame = {
      source->time_s, .capture = (Picture *) capture, render, backdrop, regions, ink};

  zones_measure (frame.tallies, capture, render, regions, ink ? g_bytes_get_data (ink, NULL) : NULL,
                 scale);
  for (guint i = 0; i < regions->len; i++)
    add_region (run->comparison, &g_array_index (regions, Region, i), time_s, has_backdrop[i]);
  g_free (has_backdrop);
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
  keep_if_fullest (&run->comparison->fullest, &frame);
  run->comparison->n_compared++;

  if (isfinite (source->next_s))
    run->duration_s = source->next_s - source->time_s;
  if (run->writer)
    writer_add (run->writer, capture, render, source->time_s, run->duration_s);
  return renderer_check (run->renderer, error);
}

static gboolean
compare_frames (Run *run, GError **error)
{
  Footage *footage = run->footage;

  footage_rewind (footage);
  while (footage_next (footage)) {
    FrameResult result = {{NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}, NAN, NAN, NAN};

    progress_show ("Comparing", footage_progress (footage));
    cadence_add (&run->comparison->cadence, source_picture (footage->capture),
                 footage->capture->time_s);
    if (footage_has_backdrop (footage) && !compare_frame (run, &result, error))
      return FALSE;
    g_array_append_val (run->comparison->frames, result);
  }
  return run->comparison->n_compared > 0 || FAIL (error, NO_COMMON_TIME);
}

static gboolean
check_backdrop (const Comparison *comparison, GError **error)
{
  for (guint i = 0; i < comparison->glasses->len; i++) {
    const GlassResult *glass = &g_array_index (comparison->glasses, GlassResult, i);

    if (glass->n_unknown < glass->course->len)
      return TRUE;
  }
  return comparison->glasses->len == 0 ||
         FAIL (error, "What lies around the glass is neither flat nor smooth, so its backdrop "
                      "cannot be rebuilt. " WHAT_TO_RECORD);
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
compare (Footage *footage, const RenderSettings *settings, gboolean ignores_ink,
         VideoWriter *writer, GError **error)
{
  g_autoptr (Renderer) renderer = renderer_new (settings, error);
  g_autoptr (Renderer) prober = renderer ? renderer_new (settings, error) : NULL;

  if (!prober)
    return NULL;

  int width = footage->backdrop->width, height = footage->backdrop->height;
  g_autoptr (Comparison) comparison = g_new0 (Comparison, 1);
  Run run = {comparison,
             footage,
             renderer,
             prober,
             .scale = render_scale (settings, width, height),
             .last_lag_s = NAN,
             .duration_s = STILL_DURATION_S,
             .writer = writer,
             .ignores_ink = ignores_ink,
             .has_scene = settings->scene_path != NULL};

  cadence_init (&comparison->cadence);
  comparison->frames = g_array_new (FALSE, FALSE, sizeof (FrameResult));
  comparison->worst = g_array_new (FALSE, FALSE, sizeof (KeptFrame));
  g_array_set_clear_func (comparison->worst, clear_worst);
  comparison->glasses = g_array_new (FALSE, FALSE, sizeof (GlassResult));
  g_array_set_clear_func (comparison->glasses, clear_glass);
  comparison->profile = renderer_profile (renderer);
  if (!compare_frames (&run, error) || !check_backdrop (comparison, error))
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
  g_array_unref (comparison->glasses);
  g_clear_pointer (&comparison->fullest.capture, picture_unref);
  g_clear_pointer (&comparison->fullest.regions, g_array_unref);
  g_free (comparison);
}
