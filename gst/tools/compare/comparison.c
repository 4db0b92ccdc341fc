/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "comparison.h"

#include <string.h>

#include "ink.h"
#include "media/messages.h"
#include "media/progress.h"
#include "rebuild.h"

/* All authored. A frame is judged by its glass, unless the rest is worse than an encoder would
 * make it. */
#define FRAME_WEIGHT 0.4
#define N_WORST 3
#define WORST_APART_S 0.25
#define NEARLY_FULLEST 0.9
#define SAME_PLACE_PT 2
#define MOSTLY_INK 0.66
/* Rebuilding a backdrop is slow, and shows little, so it is done for this many px a second. */
#define REBUILT_PX_PER_S 5e7

typedef struct {
  const ComparisonTask *task;
  Comparison *comparison;
  Renderer *renderer;
  double scale;        /* px of the capture per pt. */
  TimedPair last;      /* Its pair is NULL until a frame is measured. */
  double measured_s;   /* When that pair was measured. */
  guint end_change;    /* That of the last frame that it stands for. */
  Picture *other;      /* The backdrop or the other file, as it was then. */
  double fullest_area; /* Of the glass in the comparison's `fullest`; below 0 at first. */
} Run;

static void
clear_pair (FramePair *pair)
{
  g_clear_pointer (&pair->capture, picture_unref);
  g_clear_pointer (&pair->render, picture_unref);
  g_clear_pointer (&pair->backdrop, picture_unref);
  g_array_unref (pair->regions);
  g_free (pair->ink);
}

static void
release (TimedPair *frame)
{
  if (frame->pair)
    g_rc_box_release_full (g_steal_pointer (&frame->pair), (GDestroyNotify) clear_pair);
}

Comparison *
comparison_new (const Timeline *timeline)
{
  Comparison comparison = {timeline, g_new (FrameResult, timeline->moments->len),
                           .glasses = ARRAY_OF (GlassResult), .worst = ARRAY_OF (TimedPair)};

  for (guint i = 0; i < timeline->moments->len; i++)
    comparison.frames[i] = (FrameResult){{NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}, NAN, NAN};
  g_array_set_clear_func (comparison.worst, (GDestroyNotify) release);
  return g_memdup2 (&comparison, sizeof comparison);
}

void
comparison_free (Comparison *comparison)
{
  g_free (comparison->frames);
  g_array_unref (comparison->worst);
  g_array_unref (comparison->glasses);
  release (&comparison->fullest);
  g_free (comparison);
}

double
comparison_score (const Comparison *comparison)
{
  return fmax (tally_rms (&comparison->tallies[ZONE_GLASS]),
               tally_rms (&comparison->tallies[ZONE_FRAME]));
}

const GlassResult *
comparison_glass (const Comparison *comparison, const char *name)
{
  static const GlassResult none;

  for (EACH (GlassResult, glass, comparison->glasses))
    if (g_str_equal (glass->name, name))
      return glass;
  return &none;
}

const char *
comparison_flaw (const GlassResult *glass)
{
  Flaw most = FLAW_BACKDROP;

  for (Flaw flaw = most; flaw < N_FLAWS; flaw++)
    most = glass->n_frames[flaw] > glass->n_frames[most] ? flaw : most;
  return glass->name && glass->n_frames[FLAW_NONE] == 0 ? flaw_reasons[most] : NULL;
}

/* Of frames that are near in time, only the worst is kept. */
static void
keep_if_worst (GArray *worst, TimedPair frame)
{
  guint place = 0;

  for (guint i = worst->len; i-- > 0;) {
    TimedPair kept = g_array_index (worst, TimedPair, i);

    if (fabs (kept.time_s - frame.time_s) >= WORST_APART_S)
      continue;
    if (kept.pair->score >= frame.pair->score)
      return;
    g_array_remove_index (worst, i);
  }
  for (EACH (TimedPair, kept, worst))
    place += kept->pair->score >= frame.pair->score;
  g_rc_box_acquire (frame.pair);
  g_array_insert_val (worst, place, frame);
  g_array_set_size (worst, MIN (worst->len, N_WORST));
}

/* The frame is `run->last`. If that was not measured, only its time is kept. */
static void
keep_if_fullest (Run *run, const GArray *regions, const Moment *moment)
{
  double area = 0;

  for (EACH (Region, region, regions))
    area += box_area (outline_box (region->outline));
  if (run->fullest_area >= 0 && (moment->is_moving || NEARLY_FULLEST * area <= run->fullest_area))
    return;
  run->fullest_area = area;
  release (&run->comparison->fullest);
  run->comparison->fullest =
      (TimedPair){moment->time_s, run->last.pair ? g_rc_box_acquire (run->last.pair) : NULL};
}

static void
add_regions (Comparison *comparison, const GArray *regions)
{
  for (EACH (Region, region, regions)) {
    if (!comparison_glass (comparison, region->name)->name)
      g_array_append_vals (comparison->glasses, &(GlassResult){region->name}, 1);

    GlassResult *glass = (GlassResult *) comparison_glass (comparison, region->name);

    glass->n_frames[region->flaw]++;
    glass->lacking += region->is_lacking ? 1 : -1;
    for (int zone = 0; zone < N_ZONES; zone++)
      tally_add (&glass->tallies[zone], &region->tallies[zone]);
  }
}

/* Over a rebuilt backdrop: marks the glass for which the fit found none, or without a fit, adds the
 * capture's glass that the scene lacks. */
static void
use_outlines (const Run *run, GArray *regions, double time_s)
{
  const ComparisonTask *task = run->task;

  if (task->fit) {
    for (EACH (FittedGlass, fitted, task->fit->glasses))
      for (EACH (Region, region, regions))
        if (isnan (fitted->explained) && region->name == fitted->name)
          region->flaw = fitted->track->is_lens ? FLAW_LENS : FLAW_BACKDROP;
    return;
  }

  g_autoptr (GArray) found = regions_of_tracks (task->tracks, time_s, run->scale);

  for (EACH (Region, theirs, found)) {
    theirs->is_lacking = TRUE;
    for (EACH (Region, ours, regions))
      theirs->is_lacking &= ours->is_lacking || outline_distance (ours->outline, theirs->outline) >
                                                    SAME_PLACE_PT * run->scale;
    if (theirs->is_lacking)
      g_array_prepend_vals (regions, theirs, 1);
  }
}

static GArray *
regions_at (const Run *run, double time_s)
{
  GArray *regions = regions_find (run->renderer, run->task->footage, time_s, run->scale);

  if (run->task->footage->borrows_backdrop)
    use_outlines (run, regions, time_s);
  return regions;
}

/* The sources are at the frame's time. Takes `regions`. */
static FramePair *
measure_pair (const Run *run, GArray *regions)
{
  const Footage *footage = run->task->footage;
  FramePair *pair = g_rc_box_new0 (FramePair);
  const Picture *capture = pair->capture = picture_ref (source_picture (footage->capture));
  g_autoptr (Picture) backdrop =
      run->other ? picture_ref (run->other) : rebuild_backdrop (capture, regions, run->scale);
  g_autoptr (Picture) render =
      footage->against ? picture_ref (backdrop)
                       : renderer_draw (run->renderer, backdrop,
                                        footage_scene_time_s (footage, footage->capture->time_s));

  pair->regions = regions;
  pair->render = picture_resize (render, capture->width, capture->height);
  if (footage->options->ignores_ink || !run->other)
    pair->backdrop = picture_resize (backdrop, capture->width, capture->height);
  if (footage->options->ignores_ink) {
    InkFrame frame = {capture, pair->render, pair->backdrop, run->scale};

    pair->ink = g_malloc0 (box_area (picture_box (capture)));
    for (EACH (Region, region, regions))
      if (ink_mark_glass (pair->ink, &frame, region->outline) > MOSTLY_INK && !region->flaw)
        region->flaw = FLAW_INK;
    if (run->other)
      ink_mark_touches (pair->ink, &frame);
  }
  zones_measure (pair->tallies, capture, pair->render, regions, pair->ink, run->scale);
  if (!run->other && pair->tallies[ZONE_GLASS].n_pixels == 0)
    memset (pair->tallies, 0, sizeof pair->tallies);
  pair->score = fmax (tally_rms (&pair->tallies[ZONE_GLASS]),
                      FRAME_WEIGHT * tally_rms (&pair->tallies[ZONE_FRAME]));
  return pair;
}

/* Brings the sources to a time. Returns whether they show what they did in the last pair. */
static gboolean
read_sources (Run *run, double time_s)
{
  Footage *footage = run->task->footage;
  g_autoptr (Picture) before = run->other;

  footage_go_to (footage, time_s);
  if (footage->against)
    source_seek (footage->against, time_s - footage_against_offset_s (footage) + SAME_TIME_S);
  if (!footage->borrows_backdrop)
    run->other =
        picture_ref (source_picture (footage->against ? footage->against : footage->backdrop));
  return run->last.pair && run->last.pair->capture == source_picture (footage->capture) &&
         run->other == before;
}

/* Leaves the frame in `run->last`, or returns FALSE. Over a rebuilt backdrop that nobody watches,
 * a frame is not even decoded if it has nothing to measure, or if no cell of it has changed. */
static gboolean
update_pair (Run *run, const Moment *moment)
{
  g_autoptr (GArray) regions = regions_at (run, moment->time_s);
  gboolean is_rough = run->task->footage->borrows_backdrop && !run->task->show, is_idle = is_rough;

  for (EACH (Region, region, regions))
    is_idle &= region->flaw != FLAW_NONE;
  if (is_idle) {
    add_regions (run->comparison, regions);
    release (&run->last);
    keep_if_fullest (run, regions, moment);
    return FALSE;
  }

  gboolean is_same_glass =
      run->last.pair && !run->renderer->has_changed && regions->len == run->last.pair->regions->len;
  gboolean is_still = is_same_glass && is_rough && moment->end_change == run->end_change;

  if (!is_still && !(read_sources (run, moment->time_s) && is_same_glass)) {
    release (&run->last);
    run->last.pair = measure_pair (run, g_steal_pointer (&regions));
    run->measured_s = moment->time_s;
  }
  run->last.time_s = moment->time_s;
  run->end_change = moment->end_change;
  return TRUE;
}

static void
add_frame (Run *run, const Moment *moment, FrameResult *result)
{
  Comparison *comparison = run->comparison;
  const FramePair *pair = run->last.pair;

  add_regions (comparison, pair->regions);
  for (int zone = 0; zone < N_ZONES; zone++) {
    tally_add (&comparison->tallies[zone], &pair->tallies[zone]);
    result->rms[zone] = tally_rms (&pair->tallies[zone]);
  }
  if (!isnan (pair->score)) {
    result->maximum = pair->tallies[ZONE_FRAME].maximum;
    keep_if_worst (comparison->worst, run->last);
  }
  if (run->task->settings.scene_path && !run->task->footage->against)
    result->render_ms = run->renderer->render_ms;
  keep_if_fullest (run, pair->regions, moment);
}

void
compare (Comparison *comparison, const ComparisonTask *task)
{
  Footage *footage = task->footage;
  const Source *backdrop = footage->backdrop;
  g_autoptr (Renderer) renderer = renderer_new (task->settings);
  Run run = {task, comparison, renderer,
             footage->zoom_y *
                 render_scale (task->settings.scale, backdrop->width, backdrop->height),
             .fullest_area = -1};
  guint n = comparison->timeline->moments->len;

  for (guint i = 0; i < n; i++) {
    const Moment *moment = timeline_at (comparison->timeline, i), *next = moment + (i + 1 < n);
    double duration_s = n > 1 ? next->time_s - next[-1].time_s : 1;

    progress_show ("Comparing", (double) i / n);
    if (footage->borrows_backdrop && !task->show && run.last.pair && next > moment &&
        frame_is_fleeting (run.measured_s, moment->time_s, next->time_s,
                           backdrop->width * (backdrop->height / REBUILT_PX_PER_S)))
      continue;
    if (!backdrop->is_still)
      footage_go_to (footage, moment->time_s);
    if (!footage_has_backdrop (footage)) {
      comparison->n_without_backdrop++;
    } else if (update_pair (&run, moment)) {
      add_frame (&run, moment, &comparison->frames[i]);
      if (task->show)
        task->show (run.last, duration_s, task->data);
    }
  }
  if (comparison->n_without_backdrop == n)
    fail ("At this offset, the capture and the backdrop have no time in common");
  if (!comparison->fullest.pair) {
    read_sources (&run, comparison->fullest.time_s);
    comparison->fullest.pair = measure_pair (&run, regions_at (&run, comparison->fullest.time_s));
  }
  release (&run.last);
  g_clear_pointer (&run.other, picture_unref);
}
