/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "comparison.h"

#include <string.h>

#include "ink.h"
#include "media/messages.h"
#include "media/progress.h"

/* All authored. A frame is judged by its glass, unless the rest is worse than an encoder would
 * make it. */
#define FRAME_WEIGHT 0.4
#define N_WORST 3
#define WORST_APART_S 0.25
#define SAME_PLACE_PT 2
#define MOSTLY_INK 0.66
/* Rebuilding a backdrop is slow, so it is done for this many px a second. */
#define REBUILT_PX_PER_S 5e7

typedef struct {
  Renderer *renderer;
  Pair *last;       /* NULL until a frame is measured. */
  guint end_change; /* That of the last frame that the pair stands for. */
  Picture *other;   /* The backdrop or the other file, as it is in that pair. */
} Run;

Comparison *
comparison_new (Footage *footage, const Recording *capture, const Fit *fit)
{
  Comparison comparison = {footage,
                           capture,
                           fit,
                           g_new (FrameResult, capture->moments->len),
                           .glasses = ARRAY_OF (GlassResult),
                           .worst = g_ptr_array_new_with_free_func ((GDestroyNotify) pair_unref)};

  for (guint i = 0; i < capture->moments->len; i++)
    comparison.frames[i] = (FrameResult){{NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}, NAN, NAN};
  return g_memdup2 (&comparison, sizeof comparison);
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
keep_if_worst (GPtrArray *worst, Pair *pair)
{
  guint place = 0;

  for (guint i = worst->len; i-- > 0;) {
    const Pair *kept = worst->pdata[i];
    gboolean is_near = fabs (kept->time_s - pair->time_s) < WORST_APART_S;

    if (is_near && kept->score >= pair->score)
      return;
    place += kept->score >= pair->score;
    if (is_near)
      g_ptr_array_remove_index (worst, i);
  }
  g_ptr_array_insert (worst, place, g_rc_box_acquire (pair));
  g_ptr_array_set_size (worst, MIN (worst->len, N_WORST));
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
use_outlines (const Comparison *comparison, GArray *regions, double time_s)
{
  double scale = footage_scale (comparison->footage);

  if (comparison->fit) {
    for (EACH (FittedGlass, fitted, comparison->fit->glasses))
      for (EACH (Region, region, regions))
        if (isnan (fitted->explained) && region->name == fitted->name)
          region->flaw = fitted->track.is_lens ? FLAW_LENS : FLAW_BACKDROP;
    return;
  }

  g_autoptr (GArray) found = regions_of_tracks (comparison->capture->tracks, time_s, scale);

  for (EACH (Region, theirs, found)) {
    theirs->is_lacking = TRUE;
    for (EACH (Region, ours, regions))
      theirs->is_lacking &= ours->is_lacking || outline_distance (ours->outline, theirs->outline) >
                                                    SAME_PLACE_PT * scale;
    if (theirs->is_lacking)
      g_array_prepend_vals (regions, theirs, 1);
  }
}

/* The sources are at the frame's time. Takes `regions`. */
static Pair *
measure_pair (const Run *run, const Footage *footage, GArray *regions)
{
  Pair *pair = pair_new (footage, regions, run->other);
  g_autoptr (Picture) render =
      footage->against
          ? picture_ref (pair->backdrop)
          : renderer_draw (run->renderer, picture_copy (run->other ? run->other : pair->backdrop),
                           footage_scene_time_s (footage, pair->time_s));

  pair->render = picture_resize (render, pair->capture->width, pair->capture->height);
  if (footage->options->ignores_ink) {
    pair->ink = g_malloc0 (glass_box_area (picture_box (pair->capture)));
    for (EACH (Region, region, regions))
      if (ink_mark_glass (pair, region->outline) > MOSTLY_INK && !region->flaw)
        region->flaw = FLAW_INK;
    if (run->other)
      ink_mark_touches (pair);
  }
  pair_measure (pair);
  if (!run->other && pair->tallies[ZONE_GLASS].n_pixels == 0)
    memset (pair->tallies, 0, sizeof pair->tallies);
  pair->score = fmax (tally_rms (&pair->tallies[ZONE_GLASS]),
                      FRAME_WEIGHT * tally_rms (&pair->tallies[ZONE_FRAME]));
  return pair;
}

/* Brings the sources to a time. Returns whether they show what they did in the last pair. */
static gboolean
read_sources (Run *run, Footage *footage, double time_s)
{
  g_autoptr (Picture) before = run->other;

  footage_go_to (footage, time_s);
  if (footage->against)
    source_seek (footage->against, time_s - footage_against_offset_s (footage) + SAME_TIME_S);
  if (!footage->borrows_backdrop)
    run->other =
        picture_ref (source_picture (footage->against ? footage->against : footage->backdrop));
  return run->last && run->last->capture == source_picture (footage->capture) &&
         run->other == before;
}

/* Leaves the frame in `run->last`, or returns FALSE. A frame that `may_be_skipped` is not even
 * decoded if it has nothing to measure, or if no cell of it has changed. */
static gboolean
update_pair (Comparison *comparison, Run *run, const Moment *moment, gboolean may_be_skipped)
{
  Footage *footage = comparison->footage;
  g_autoptr (GArray) regions = regions_find (run->renderer, footage, moment->time_s);
  gboolean is_idle = may_be_skipped;

  if (footage->borrows_backdrop)
    use_outlines (comparison, regions, moment->time_s);
  for (EACH (Region, region, regions))
    is_idle &= region->flaw != FLAW_NONE;
  if (is_idle) {
    add_regions (comparison, regions);
    g_clear_pointer (&run->last, pair_unref);
    return FALSE;
  }

  gboolean is_same_glass =
      run->last && !run->renderer->has_changed && regions->len == run->last->regions->len;
  gboolean is_still = is_same_glass && may_be_skipped && moment->end_change == run->end_change;

  if (!is_still && !(read_sources (run, footage, moment->time_s) && is_same_glass)) {
    g_clear_pointer (&run->last, pair_unref);
    run->last = measure_pair (run, footage, g_steal_pointer (&regions));
    if (!isnan (run->last->score))
      keep_if_worst (comparison->worst, run->last);
  }
  run->end_change = moment->end_change;
  return TRUE;
}

static void
add_frame (Comparison *comparison, const Run *run, FrameResult *result)
{
  const Pair *pair = run->last;

  add_regions (comparison, pair->regions);
  for (int zone = 0; zone < N_ZONES; zone++) {
    tally_add (&comparison->tallies[zone], &pair->tallies[zone]);
    result->rms[zone] = tally_rms (&pair->tallies[zone]);
  }
  if (!isnan (pair->score))
    result->maximum = pair->tallies[ZONE_FRAME].maximum;
  if (comparison->footage->settings.scene_path && !comparison->footage->against)
    result->render_ms = run->renderer->render_ms;
}

void
compare (Comparison *comparison, ShowFunc show, gpointer data)
{
  Footage *footage = comparison->footage;
  const Source *backdrop = footage->backdrop;
  g_autoptr (Renderer) renderer = renderer_new (footage->settings);
  Run run = {renderer};
  guint n = comparison->capture->moments->len;
  double typical_s = tracks_typical_time_s (comparison->capture->tracks);

  for (guint i = 0; i < n; i++) {
    const Moment *moment = recording_at (comparison->capture, i), *next = moment + (i + 1 < n);
    gboolean is_typical = moment->time_s == typical_s || (next == moment && !comparison->typical);
    /* A rebuilt backdrop shows little, so frames are skipped unless somebody watches them. */
    gboolean may_be_skipped = footage->borrows_backdrop && !show && !is_typical;

    progress_show ("Comparing", (double) i / n);
    if (may_be_skipped && run.last && next > moment &&
        frame_is_fleeting (run.last->time_s, moment->time_s, next->time_s,
                           backdrop->width * (backdrop->height / REBUILT_PX_PER_S)))
      continue;
    if (!backdrop->is_still)
      footage_go_to (footage, moment->time_s);
    if (!footage_has_backdrop (footage)) {
      comparison->n_without_backdrop++;
    } else if (update_pair (comparison, &run, moment, may_be_skipped)) {
      add_frame (comparison, &run, &comparison->frames[i]);
      if (moment->time_s <= typical_s || !comparison->typical) {
        g_clear_pointer (&comparison->typical, pair_unref);
        comparison->typical = g_rc_box_acquire (run.last);
      }
      if (show)
        show (run.last, moment->time_s, n > 1 ? next->time_s - next[-1].time_s : 1, data);
    }
  }
  if (comparison->n_without_backdrop == n)
    fail ("At this offset, the capture and the backdrop have no time in common");
  g_clear_pointer (&run.last, pair_unref);
  g_clear_pointer (&run.other, picture_unref);
}
