#include "fit/track.h"

#include "fit/changes.h"
#include "fit/edge.h"
#include "fit/solver.h"

/* All authored. */
#define LOST_EXPLAINED 0.2
#define TRUSTED_EXPLAINED 0.85
#define FAINTEST_PRESENCE 0.02
#define FULL_PRESENCE 0.96
/* A glass whose cost has not risen is taken to be where it was, this many frames in a row. */
#define MOST_HELD 6
#define HELD_SHARE 1.02
/* A cost this far above the last means that the glass has done more than move a little. */
#define SURPRISE_SHARE 1.4
#define SURPRISE_LEVELS 0.4
/* Another look has to bring the cost down to this share. */
#define REVIEW_SHARE 0.8
#define MOST_JUMPS 6

static void
store (const Glass *glass, TrackSample *sample)
{
  for (int i = 0; i < TRACK_N_NUMBERS; i++)
    sample->numbers[i] = glass->numbers[i];
}

static void
add_sample (Track *track, const Look *look, double time_s)
{
  TrackSample sample = {time_s};

  store (&look->glass, &sample);
  g_array_append_val (track->samples, sample);
  track->look = *look;
  if (look->glass.numbers[GLASS_PRESENCE] == 1)
    track->best_explained = MAX (track->best_explained, look->explained);
}

Track *
track_new (const Look *look, double time_s)
{
  Track *track = g_new (Track, 1);

  *track = (Track){.samples = g_array_new (FALSE, FALSE, sizeof (TrackSample)),
                   .lost_s = INFINITY,
                   .next_review = 3};
  add_sample (track, look, time_s);
  return track;
}

void
track_free (Track *track)
{
  g_array_unref (track->samples);
  g_free (track);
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

  for (int i = GLASS_X; i <= GLASS_HEIGHT; i++)
    glass.numbers[i] += steps * (last->numbers[i] - before->numbers[i]);
  glass_constrain (&glass);
  return glass;
}

/* Presence and tint pull the tone the same way, so only one of them is free at a time. */
static double
settle (const Patch *patch, Glass *glass)
{
  GlassNumbers unknowns = glass_unknowns (glass);
  double *presence = &glass->numbers[GLASS_PRESENCE];

  if (glass->numbers[GLASS_FORMATION] > 0)
    unknowns |= ONLY (GLASS_FORMATION);
  if (*presence == 1)
    return solve (patch, glass, unknowns, 4);

  double cost = solve (patch, glass, (unknowns & ~ONLY (GLASS_TINT)) | ONLY (GLASS_PRESENCE), 4);

  if (*presence > FULL_PRESENCE)
    *presence = 1;
  return cost;
}

static Look
look_of (const Subject *subject, Glass glass)
{
  g_autoptr (Patch) patch = patch_new (subject, box_of (&glass), PATCH_ALL_PIXELS);
  double cost = settle (patch, &glass);

  return (Look){glass, cost, 1 - cost / MAX (patch_cost (patch, NULL, NULL), 1e-6)};
}

/* Judges both on the same pixels. */
static void
keep_better (const Subject *subject, Look *best, Look other)
{
  g_autoptr (Patch) both = patch_new (
      subject, box_union (box_of (&best->glass), box_of (&other.glass)), PATCH_ALL_PIXELS);

  if (patch_cost (both, &other.glass, NULL) < patch_cost (both, &best->glass, NULL))
    *best = other;
}

static Glass
best_share (const Subject *subject, Glass glass, GlassNumber number)
{
  g_autoptr (Patch) patch = patch_new (subject, box_of (&glass), PATCH_MEDIUM_PIXELS);
  double least = INFINITY, best = 0;

  for (int i = 0; i <= 10; i++) {
    glass.numbers[number] = i / 10.0;

    double cost = patch_cost (patch, &glass, NULL);

    if (cost < least) {
      least = cost;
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

  for (guint i = 0, n_tried = 0; i < changes.boxes->len && n_tried < MOST_JUMPS; i++) {
    Box box = g_array_index (changes.boxes, Box, i);
    Glass glass = *last;

    if (box_share_in (box, reach) == 0 || box_area (box) < box_area (box_of (last)) / 4)
      continue;
    n_tried++;
    glass.capsule = FALSE;
    glass_set_outline (&glass, edge_find (under, subject->capture, box, subject->scale));
    keep_better (subject, best, look_of (subject, glass));
  }
}

static gboolean
is_surprise (const Track *track, const Look *look)
{
  return look->cost > SURPRISE_SHARE * track->look.cost + SURPRISE_LEVELS;
}

static Look
pursue (Track *track, const Subject *subject, double time_s)
{
  Glass last = track->look.glass, ahead = predict (track, time_s);
  Box reach = box_union (box_of (&last), box_of (&ahead));
  g_autoptr (Patch) patch = patch_new (subject, reach, PATCH_ALL_PIXELS);
  double held_cost = patch_cost (patch, &last, NULL), ahead_cost = patch_cost (patch, &ahead, NULL);

  if (held_cost <= MIN (ahead_cost, HELD_SHARE * track->look.cost) && track->n_held++ < MOST_HELD)
    return track->look;
  track->n_held = 0;

  Glass start = held_cost < ahead_cost ? last : ahead;
  Look look = look_of (subject, start);

  if (is_surprise (track, &look) && !glass_reaches_everywhere (&last)) {
    g_autoptr (Patch) coarse =
        patch_new (subject, box_grow (reach, outline_short_side (glass_outline (&last)) / 2),
                   PATCH_COARSE_PIXELS);
    Glass moved = start;

    solve (coarse, &moved, GLASS_PLACE, 8);
    keep_better (subject, &look, look_of (subject, moved));
  }
  if (is_surprise (track, &look) && glass_unknowns (&last) & GLASS_PLACE)
    try_jumps (subject, &last, box_grow (reach, outline_short_side (glass_outline (&last))), &look);
  if (is_surprise (track, &look)) {
    start = look.glass;
    start.numbers[GLASS_TINT] = last.numbers[GLASS_TINT];
    keep_better (subject, &look, look_of (subject, best_share (subject, start, GLASS_PRESENCE)));
  }
  if (is_surprise (track, &look) && look.glass.capsule) {
    start = look.glass;
    start.capsule = FALSE;
    keep_better (subject, &look, look_of (subject, start));
  }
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
  gboolean is_trusted = track->best_explained >= TRUSTED_EXPLAINED;
  gboolean is_poor = look->explained < (is_trusted ? 0.9 * track->best_explained : 1);

  if (!is_surprise (track, look) && (!is_poor || track->samples->len < track->next_review))
    return TRUE;
  track->next_review = 2 * track->samples->len;

  Look fresh = glass_unknowns (&look->glass) & GLASS_PLACE
                   ? look_find (subject, glass_outline (&look->glass), NULL)
                   : look_find_backdrop (subject);

  if (1 - fresh.explained > REVIEW_SHARE * (1 - look->explained))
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

void
track_revise (Track *track, const Subject *subject, guint index)
{
  TrackSample *sample = &g_array_index (track->samples, TrackSample, index);
  const TrackSample *sound = &g_array_index (track->samples, TrackSample, track->n_stale);
  Glass glass = track->look.glass;

  glass.capsule = FALSE;
  for (int i = 0; i < TRACK_N_NUMBERS; i++)
    glass.numbers[i] = ONLY (i) & GLASS_OUTLINE ? sample->numbers[i] : sound->numbers[i];

  Look look = look_of (subject, best_share (subject, glass, GLASS_PRESENCE));

  store (&look.glass, sample);
}
