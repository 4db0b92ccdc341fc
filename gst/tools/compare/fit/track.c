/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/track.h"

#include "fit/changes.h"
#include "fit/edge.h"
#include "fit/solver.h"
#include "fit/traced.h"

/* All authored. */
#define LOST_EXPLAINED 0.2
#define TRUSTED_EXPLAINED 0.85
#define FAINTEST_PRESENCE 0.02
#define FULL_PRESENCE 0.96
/* While its cost does not rise, a glass is assumed not to move, for up to this many frames. */
#define MAX_HELD 4

/* A cost this far above the usual means that the glass has done more than move a little. */
#define SURPRISE_FRACTION 1.08
#define SURPRISE_LEVELS 0.2
#define JUMP_SIDES 3
/* A change must gain as much as moving a short side by a pixel would, at this contrast. */
#define EDGE_LEVEL_PX 4
/* And this far above, that it may be of another material now. */
#define SHOCK_FRACTION 2
#define SHOCK_LEVELS 1
/* Another look has to bring the cost down to this fraction. */
#define REVIEW_FRACTION 0.8
#define MAX_JUMPS 6
#define FLASH_S 0.04
#define GLIMPSE_S 0.25
#define HEIR_S 0.05
#define REACH_BACK_S 0.1
/* A traced glass is still forming, or fading, while its line is fainter than this part of its own.
 */
#define FORMED_LINE 0.7
#define AT_TAB_WIDTHS 0.02

static gboolean
is_surprise (const Track *track, const Look *look)
{
  return look->cost > SURPRISE_FRACTION * track->usual_cost + SURPRISE_LEVELS;
}

gboolean
track_is_trusted (const Track *track)
{
  return track->best_explained >= TRUSTED_EXPLAINED;
}

static void
store (const Glass *glass, TrackSample *sample)
{
  for (int i = 0; i < TRACK_N_NUMBERS; i++)
    sample->numbers[i] = glass->numbers[i];
  sample->selected = glass->selected;
}

static void
add_sample (Track *track, const Look *look, double time_s)
{
  TrackSample sample = {time_s};

  store (&look->glass, &sample);
  g_array_append_val (track->samples, sample);
  track->look = *look;
  if (!is_surprise (track, look) && look->glass.numbers[GLASS_PRESENCE] == 1)
    track->full_tint = look->glass.numbers[GLASS_TINT];
  if (is_surprise (track, look) || look->cost < track->usual_cost)
    track->usual_cost = look->cost;
  if (look->glass.numbers[GLASS_PRESENCE] < 1)
    return;
  if (!track_is_trusted (track) && look->explained >= TRUSTED_EXPLAINED)
    track->n_stale = track->samples->len - 1;
  track->best_explained = MAX (track->best_explained, look->explained);
}

Track *
track_new (const Look *look, double time_s)
{
  Track *track = g_new (Track, 1);

  *track = (Track){.samples = g_array_new (FALSE, FALSE, sizeof (TrackSample)),
                   .lost_s = INFINITY,
                   .first_box = outline_box (glass_outline (&look->glass)),
                   .usual_cost = look->cost,
                   .full_tint = look->glass.numbers[GLASS_TINT],
                   .next_review = 3};
  add_sample (track, look, time_s);
  return track;
}

/* A tab counts as selected from when the indicator leaves the one before. */
static void
mark_selections (Track *track, const Trace *trace, const Subject *subject)
{
  const Glass *bar = &track->look.glass;
  double *places = g_new (double, bar->n_tabs + 1);
  guint n_marked = 0;
  int selected = bar->selected;

  for (int tab = 0; tab < bar->n_tabs; tab++)
    places[tab] = traced_tab_place (subject, *bar, tab);
  for (guint i = 0; i < trace->samples->len; i++) {
    gboolean is_at_tab = i + 1 == trace->samples->len;

    for (int tab = 0; tab < bar->n_tabs; tab++)
      if (fabs (g_array_index (trace->samples, TraceSample, i).indicator_x - places[tab]) <
          AT_TAB_WIDTHS) {
        selected = tab;
        is_at_tab = TRUE;
      }
    while (is_at_tab && n_marked <= i)
      g_array_index (track->samples, TrackSample, n_marked++).selected = selected;
  }
  g_free (places);
}

/* From one end inwards, for as long as the line is faint: `presence` raises the rim with the rest.
 */
static void
mark_forming (Track *track, const Trace *trace, const TraceSample *key, int index, int step)
{
  const TraceSample *seen = (const TraceSample *) trace->samples->data;
  int formed = index;

  while (seen + formed != key && seen[formed].line_levels < FORMED_LINE * key->line_levels)
    formed += step;

  double faintest = MAX (seen[index].line_levels, 0) / MAX (key->line_levels, 1);

  for (int i = index; i != formed; i += step) {
    double along = fabs (seen[i].time_s - seen[index].time_s) /
                   MAX (fabs (seen[formed].time_s - seen[index].time_s), 1e-3);

    g_array_index (track->samples, TrackSample, i).numbers[GLASS_PRESENCE] *=
        faintest + along * (1 - faintest);
  }
}

Track *
track_new_traced (const Look *look, const Trace *trace, const TraceSample *key,
                  const Subject *subject, double first_s)
{
  Track *track = track_new (look, key->time_s);

  g_array_set_size (track->samples, trace->samples->len);
  for (guint i = 0; i < trace->samples->len; i++) {
    const TraceSample *seen = &g_array_index (trace->samples, TraceSample, i);
    TrackSample *sample = &g_array_index (track->samples, TrackSample, i);
    Glass glass = look->glass;

    glass.capsule = FALSE;
    glass_set_outline (&glass, seen->outline);
    sample->time_s = seen->time_s;
    store (&glass, sample);
  }
  track->lost_s = trace->lost_s;
  mark_selections (track, trace, subject);
  if (g_array_index (trace->samples, TraceSample, 0).time_s > first_s)
    mark_forming (track, trace, key, 0, 1);
  if (isfinite (trace->lost_s))
    mark_forming (track, trace, key, trace->samples->len - 1, -1);
  return track;
}

void
track_free (Track *track)
{
  g_array_unref (track->samples);
  g_clear_pointer (&track->motions, g_array_unref);
  g_free (track);
}

Outline
track_outline (const Track *track, guint sample)
{
  const float *numbers = g_array_index (track->samples, TrackSample, sample).numbers;

  return (Outline){numbers[GLASS_X], numbers[GLASS_Y], numbers[GLASS_WIDTH], numbers[GLASS_HEIGHT],
                   numbers[GLASS_RADIUS]};
}

static Box
box_of (const Glass *glass)
{
  return outline_box (glass_outline (glass));
}

/* Where the glass would be at the speed that it had. */
static Glass
predict (const Track *track, double time_s)
{
  Glass glass = track->look.glass;

  if (track->samples->len < 2)
    return glass;

  const TrackSample *last = &g_array_index (track->samples, TrackSample, track->samples->len - 1);
  const TrackSample *before = last - 1;
  double steps = MIN ((time_s - last->time_s) / MAX (last->time_s - before->time_s, 1e-3), 8);

  for (int i = GLASS_X; i <= GLASS_Y; i++)
    glass.numbers[i] += steps * (last->numbers[i] - before->numbers[i]);
  if (glass.numbers[GLASS_PRESENCE] < 1)
    glass.numbers[GLASS_PRESENCE] +=
        steps * (last->numbers[GLASS_PRESENCE] - before->numbers[GLASS_PRESENCE]);
  glass_constrain (&glass);
  return glass;
}

/* Glass mostly keeps its size, and an edge that cannot be seen would otherwise wander. */
static gboolean
is_worth_changing (const Glass *glass, double new_cost, double cost)
{
  Outline outline = glass_outline (glass);

  return (cost - new_cost) * MAX (outline.width, outline.height) > EDGE_LEVEL_PX;
}

/* Presence and tint pull the tone the same way, so only one of them is free at a time. */
static double
settle (const Patch *patch, Glass *glass)
{
  GlassNumbers unknowns = glass_unknowns (glass) & ~ONLY (GLASS_TINT);
  double *presence = &glass->numbers[GLASS_PRESENCE];

  if (glass->numbers[GLASS_FORMATION] > 0)
    unknowns |= ONLY (GLASS_FORMATION);
  if (*presence < 1)
    unknowns |= ONLY (GLASS_PRESENCE);

  double cost = solve (patch, glass, unknowns & ~GLASS_SIZE, 4);
  Glass resized = *glass;

  if (is_worth_changing (glass, solve (patch, &resized, unknowns, 3), cost))
    *glass = resized;
  if (*presence > FULL_PRESENCE)
    *presence = 1;
  if (*presence == 1 && glass->has_tint) {
    g_autoptr (Patch) pooled = patch_new (patch->subject, box_of (glass), PATCH_POOLED);

    solve (pooled, glass, ONLY (GLASS_TINT), 2);
  }
  return patch_cost (patch, glass, NULL);
}

static Look
look_of (const Subject *subject, Glass glass)
{
  g_autoptr (Patch) patch = patch_new (subject, box_of (&glass), PATCH_FULL);
  double cost = settle (patch, &glass);

  return (Look){glass, cost, 1 - cost / MAX (patch_cost (patch, NULL, NULL), 1e-6)};
}

/* Judges both on the same pixels. */
static void
keep_better (const Subject *subject, Look *best, Look other)
{
  g_autoptr (Patch) both =
      patch_new (subject, box_union (box_of (&best->glass), box_of (&other.glass)), PATCH_FULL);

  if (is_worth_changing (&best->glass, patch_cost (both, &other.glass, NULL),
                         patch_cost (both, &best->glass, NULL)))
    *best = other;
}

/* `glass`, with the size of `sized` about its own centre. */
static Glass
with_size_of (Glass glass, const Glass *sized)
{
  Outline at = glass_outline (&glass), size = glass_outline (sized);

  size.x = at.x + (at.width - size.width) / 2;
  size.y = at.y + (at.height - size.height) / 2;
  glass.capsule = sized->capsule;
  glass_set_outline (&glass, size);
  return glass;
}

static Glass
best_fraction (const Subject *subject, Glass glass, GlassNumber number)
{
  g_autoptr (Patch) patch = patch_new (subject, box_of (&glass), PATCH_MEDIUM);
  double min = INFINITY, best = 0;

  for (int i = 0; i <= 10; i++) {
    glass.numbers[number] = i / 10.0;

    double cost = patch_cost (patch, &glass, NULL);

    if (cost < min) {
      min = cost;
      best = glass.numbers[number];
    }
  }
  glass.numbers[number] = best;
  return glass;
}

/* Looks at the changes that touch where the glass was, or would be. */
static void
try_jumps (const Subject *subject, const Glass *last, Box reach, Look *best)
{
  g_autoptr (Picture) under = subject_draw (subject, NULL, subject->backdrop, 0, 0, 1);
  g_auto (Changes) changes = changes_find (under, subject->capture, subject->scale);

  for (guint i = 0, n_tried = 0; i < changes.boxes->len && n_tried < MAX_JUMPS; i++) {
    Box box = g_array_index (changes.boxes, Box, i);
    Glass glass = *last;

    if (box_share_in (box, reach) == 0 || box_area (box) < box_area (box_of (last)) / 4)
      continue;
    n_tried++;
    glass.capsule = FALSE;
    glass_set_outline (&glass, edge_find (under, subject->capture, box, subject->scale));
    keep_better (subject, best, look_of (subject, with_size_of (glass, last)));
    keep_better (subject, best, look_of (subject, glass));
  }
}

/* Ever slower ways of finding the glass, for as long as the cost stays high. */
static void
recover (const Track *track, const Subject *subject, Box reach, Look *look)
{
  const Glass *last = &track->look.glass;
  gboolean can_move = (glass_unknowns (last) & GLASS_PLACE) != 0;
  int side_px = outline_short_side (glass_outline (last));

  if (is_surprise (track, look)) {
    g_autoptr (Patch) rough = patch_new (subject, box_grow (reach, side_px / 2), PATCH_ROUGH);
    Glass moved = look->glass;

    moved.numbers[GLASS_TINT] = last->numbers[GLASS_TINT];
    solve (rough, &moved, glass_unknowns (last) & GLASS_PLACE, 8);
    keep_better (subject, look, look_of (subject, moved));
    solve (rough, &moved, glass_unknowns (last) & GLASS_OUTLINE, 8);
    keep_better (subject, look, look_of (subject, moved));
  }
  if (is_surprise (track, look) && can_move)
    try_jumps (subject, last, box_grow (reach, JUMP_SIDES * side_px), look);
  if (is_surprise (track, look)) {
    Glass faded = look->glass;

    faded.numbers[GLASS_TINT] = track->full_tint;
    keep_better (subject, look, look_of (subject, best_fraction (subject, faded, GLASS_PRESENCE)));
  }
  if (is_surprise (track, look) && can_move)
    keep_better (subject, look, look_of (subject, look_refine (subject, look->glass).glass));
}

static Look
pursue (Track *track, const Subject *subject, double time_s)
{
  Glass last = track->look.glass, ahead = predict (track, time_s);
  Box reach = box_union (box_of (&last), box_of (&ahead));
  g_autoptr (Patch) patch = patch_new (subject, reach, PATCH_FULL);
  double held_cost = patch_cost (patch, &last, NULL), ahead_cost = patch_cost (patch, &ahead, NULL);

  gboolean is_held =
      held_cost <= ahead_cost && !is_worth_changing (&last, track->look.cost, held_cost);

  if (is_held && ++track->n_held % MAX_HELD != 0)
    return track->look;
  if (!is_held)
    track->n_held = 0;

  Look look = look_of (subject, held_cost < ahead_cost ? last : ahead);

  recover (track, subject, reach, &look);
  /* What has come to rest will be seen for long, and deserves a closer look. */
  if (track->n_held == MAX_HELD && glass_unknowns (&last) & GLASS_PLACE)
    keep_better (subject, &look, look_refine (subject, look.glass));
  g_debug ("At %.3f s the %s is off by %.2f levels, where %.2f is usual", time_s, last.role,
           look.cost, track->usual_cost);
  return look;
}

static gboolean
is_same_material (const Glass *a, const Glass *b)
{
  return g_str_equal (a->role, b->role) && a->dark == b->dark;
}

/* A glass that is first seen while it forms, or as it comes over the edge, is easily mistaken. So
 * its look is found afresh, at doubling intervals, until it is trusted. FALSE if it is another. */
static gboolean
review (Track *track, const Subject *subject, Look *look)
{
  gboolean is_trusted = track_is_trusted (track);
  gboolean is_poor = look->explained < (is_trusted ? 0.9 * track->best_explained : 1);

  gboolean is_shock = look->cost > SHOCK_FRACTION * track->usual_cost + SHOCK_LEVELS;

  if (!is_shock && (!is_poor || track->samples->len < track->next_review))
    return TRUE;
  track->next_review = 2 * track->samples->len;

  Look fresh = glass_unknowns (&look->glass) & GLASS_PLACE
                   ? look_find (subject, glass_outline (&look->glass), NULL, LOOK_DOUBTFUL)
                   : look_find_backdrop (subject);

  if (1 - fresh.explained > REVIEW_FRACTION * (1 - look->explained))
    return TRUE;
  if (is_trusted && !is_same_material (&fresh.glass, &look->glass))
    return fresh.explained < TRUSTED_EXPLAINED;
  if (!is_trusted)
    track->n_stale = track->samples->len;
  *look = fresh;
  return TRUE;
}

gboolean
track_follow (Track *track, const Subject *subject, double time_s)
{
  Look look = pursue (track, subject, time_s);

  if (look.explained < LOST_EXPLAINED || look.glass.numbers[GLASS_PRESENCE] < FAINTEST_PRESENCE ||
      !review (track, subject, &look)) {
    track->lost_s = time_s;
    return FALSE;
  }
  add_sample (track, &look, time_s);
  return TRUE;
}

static double
first_time_s (const Track *track)
{
  return g_array_index (track->samples, TrackSample, 0).time_s;
}

gboolean
track_is_glimpse (const Track *track)
{
  return track->lost_s - first_time_s (track) < (track_is_trusted (track) ? FLASH_S : GLIMPSE_S);
}

void
track_inherit (Track *heir, const Track *glimpse)
{
  double first_s = first_time_s (heir);
  guint n = 0;

  if (first_s > glimpse->lost_s + HEIR_S ||
      box_share_in (box_of (&glimpse->look.glass),
                    box_grow (heir->first_box, JUMP_SIDES * box_short_side (heir->first_box))) == 0)
    return;
  while (n < glimpse->samples->len &&
         g_array_index (glimpse->samples, TrackSample, n).time_s < first_s)
    n++;
  g_array_prepend_vals (heir->samples, glimpse->samples->data, n);
  heir->n_stale += n;
}

void
track_reach_back (Track *track, const GArray *times_s)
{
  TrackSample sample = g_array_index (track->samples, TrackSample, 0);
  double seen_s = sample.time_s;

  for (guint i = times_s->len;
       i-- > 0 && g_array_index (times_s, double, i) > seen_s - REACH_BACK_S;) {
    sample.time_s = g_array_index (times_s, double, i);
    if (sample.time_s < seen_s) {
      g_array_prepend_val (track->samples, sample);
      track->n_reached++;
      track->n_stale++;
    }
  }
}

void
track_trim (Track *track)
{
  guint n = track->n_reached;

  while (n > 0 && g_array_index (track->samples, TrackSample, n - 1).numbers[GLASS_PRESENCE] >=
                      FAINTEST_PRESENCE)
    n--;
  g_array_remove_range (track->samples, 0, n);
}

void
track_revise (Track *track, const Subject *subject)
{
  guint index = track->n_revised++;
  TrackSample *sample = &g_array_index (track->samples, TrackSample, index);
  const TrackSample *sound = &g_array_index (track->samples, TrackSample, track->n_stale);
  Glass glass = track->look.glass;

  for (int i = 0; i < TRACK_N_NUMBERS; i++)
    glass.numbers[i] = sound->numbers[i];

  Glass seen = glass;

  seen.capsule = FALSE;
  for (int i = GLASS_X; i <= GLASS_RADIUS; i++)
    seen.numbers[i] = sample->numbers[i];

  /* It may be where it was later seen, or first seen, at either size, or just before. */
  Glass starts[] = {glass, with_size_of (seen, &glass), seen, glass};

  for (int i = GLASS_X; i <= GLASS_RADIUS && index > 0; i++)
    starts[3].numbers[i] = sample[-1].numbers[i];

  /* Before it was seen, it can only be where it was seen first. */
  if (index < track->n_reached)
    starts[0] = starts[1];

  Look look = look_of (subject, best_fraction (subject, starts[0], GLASS_PRESENCE));

  for (guint i = 1; i < G_N_ELEMENTS (starts) && index >= track->n_reached; i++)
    keep_better (subject, &look,
                 look_of (subject, best_fraction (subject, starts[i], GLASS_PRESENCE)));
  if (index < track->n_reached) {
    look.glass.numbers[GLASS_PRESENCE] *= look.explained >= LOST_EXPLAINED;
    store (&look.glass, sample);
    return;
  }
  glass.numbers[GLASS_PRESENCE] = MAX (look.glass.numbers[GLASS_PRESENCE], 0.5);
  if (look.explained < TRUSTED_EXPLAINED)
    try_jumps (subject, &glass, box_union (box_of (&glass), box_of (&seen)), &look);
  store (&look.glass, sample);
}
