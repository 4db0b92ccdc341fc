/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/tracker.h"

#include <stdlib.h>
#include <string.h>

#include "spread.h"

/* All authored. */
#define CHANGE_LEVELS 4
#define CHANGED_PIXELS_PER_ROW 3
#define FAINT_REACH_PT 20
#define MIN_LIKENESS 0.25
#define MIN_OVERLAP 0.15
#define GLASS_BONUS 0.3 /* For a track and a sighting that both seem to be glass. */
#define RECENT_SIGHTINGS 5
#define UNLIKE_LEVELS 200.0
#define PATIENCE_S 0.25 /* A shape that is missed for longer has gone. */
#define REJOIN_S 0.5
#define PLAIN_REST_S 0.3
#define MIN_VOTES 0.25 /* Of the time. */
#define BRIEF_S 1.0
#define MIN_BRIEF_VOTES 0.5
#define MIN_SIGHTINGS 3
#define LONGEST_LENS_REST_S 2.0

struct Tracker {
  GPtrArray *live, *glasses; /* Track */
  guint8 *seen;              /* The green of each pixel, as it was when last searched. */
  double first_s;
};

Tracker *
tracker_new (void)
{
  Tracker tracker = {g_ptr_array_new (),
                     g_ptr_array_new_with_free_func ((GDestroyNotify) track_free)};

  return g_memdup2 (&tracker, sizeof tracker);
}

/* The share of the time in which there is at least this much evidence. */
static double
votes (const Track *track, Span span, Evidence least)
{
  double for_s = 0, all_s = 0;

  for (guint i = span.first; i < span.end; i++) {
    double duration_s = MAX (track_duration_s (track, (Span){i, i + 1}), 1e-3);

    for_s += duration_s * (track_at (track, i)->evidence >= least);
    all_s += duration_s;
  }
  return for_s / MAX (all_s, 1e-3);
}

/* Gives all the sightings of each rest their typical outline. */
static void
settle (Track *track)
{
  for (Span rest = track_next_rest (track, 0); rest.first < rest.end;
       rest = track_next_rest (track, rest.end))
    for (gsize field = 0; field < sizeof (Outline); field += sizeof (double)) {
      g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));

      for (guint i = (rest.first + rest.end) / 2; i < rest.end; i++)
        g_array_append_val (values, G_STRUCT_MEMBER (double, &track_at (track, i)->outline, field));

      double median = spread_of (values).median;

      for (guint i = rest.first; i < rest.end; i++)
        G_STRUCT_MEMBER (double, &track_at (track, i)->outline, field) = median;
    }
}

/* A glimpse is not enough, unless it lasts to the end. A lens has to move, and to go again. */
static void
keep_if_glass (Tracker *tracker, const Track *track, Span span)
{
  double lost_s =
      span.end < track->sightings->len ? track_at (track, span.end)->time_s : track->lost_s;
  int n_sure = 0, n_raised = 0;

  for (guint i = span.first; i < span.end; i++) {
    n_sure += track_at (track, i)->evidence >= EVIDENCE_CHANGED;
    n_raised += track_at (track, i)->evidence >= EVIDENCE_RAISED;
  }
  if (n_raised == 0)
    return;

  Track *piece =
      track_new (track_at (track, span.first), span.end - span.first, lost_s, track->scale);
  Span all = {0, span.end - span.first}, rest = track_next_rest (piece, 0);
  double least = track_duration_s (piece, all) < BRIEF_S ? MIN_BRIEF_VOTES : MIN_VOTES;
  gboolean is_sure =
      votes (piece, all, EVIDENCE_CHANGED) >= least &&
      (n_sure >= MIN_SIGHTINGS || isinf (lost_s) || track_duration_s (piece, all) >= PLAIN_REST_S);
  gboolean is_lens =
      votes (piece, all, EVIDENCE_RAISED) >= (rest.first < rest.end ? least : MIN_VOTES) &&
      n_raised >= MIN_SIGHTINGS && rest.end - rest.first < all.end && isfinite (lost_s) &&
      track_at (piece, 0)->time_s > tracker->first_s;

  if (is_sure || is_lens)
    g_ptr_array_add (tracker->glasses, piece);
  else
    track_free (piece);
}

static gboolean
is_plain (const Track *track, Span rest)
{
  double duration_s = track_duration_s (track, rest);

  return (duration_s >= PLAIN_REST_S || rest.first == 0) &&
         votes (track, rest,
                duration_s > LONGEST_LENS_REST_S ? EVIDENCE_CHANGED : EVIDENCE_RAISED) < MIN_VOTES;
}

/* A shape may be glass for only a part of its life, as a switch's knob is while it is held. So the
 * track is cut wherever it rests as something plain, unless it has rested there as glass too. */
static void
judge (Tracker *tracker, Track *track)
{
  g_autoptr (GArray) places = outlines_new ();
  guint n = track->sightings->len, first = 0;

  for (Span rest = track_next_rest (track, 0); rest.first < n;
       rest = track_next_rest (track, rest.end))
    if (votes (track, rest, EVIDENCE_RIM) >= MIN_VOTES &&
        track_duration_s (track, rest) >= PLAIN_REST_S)
      g_array_append_val (places, track_at (track, rest.first)->outline);
  for (Span rest = track_next_rest (track, 0); rest.first < n;
       rest = track_next_rest (track, rest.end)) {
    gboolean is_cut = is_plain (track, rest) && votes (track, (Span){0, n}, EVIDENCE_HINT) == 0;

    for (guint i = 0; i < places->len && is_cut; i++)
      is_cut = outline_distance (g_array_index (places, Outline, i),
                                 track_at (track, rest.first)->outline) > 4 * track_rest_px (track);
    if (is_cut) {
      keep_if_glass (tracker, track, (Span){first, rest.first});
      first = rest.end;
    }
  }
  keep_if_glass (tracker, track, (Span){first, n});
  track_free (track);
}

/* Narrows `within` to what has changed by more than an encoder's noise. */
static Box
find_changed (Tracker *tracker, const Picture *capture, Box within)
{
  Box box = {capture->width, capture->height, 0, 0};

  for (int y = within.y0; y < within.y1; y++) {
    const guint8 *restrict now = picture_at (capture, 0, y) + GREEN;
    const guint8 *restrict before = tracker->seen + (gsize) y * capture->width;
    int n_changed = 0, x0 = within.x0, x1 = within.x1 - 1;

    for (int x = within.x0; x < within.x1; x++)
      n_changed += abs (now[4 * x] - before[x]) >= CHANGE_LEVELS;
    if (n_changed < CHANGED_PIXELS_PER_ROW)
      continue;
    while (abs (now[4 * x0] - before[x0]) < CHANGE_LEVELS)
      x0++;
    while (abs (now[4 * x1] - before[x1]) < CHANGE_LEVELS)
      x1--;
    box = box_union (box, (Box){x0, y, x1 + 1, y + 1});
  }
  return box;
}

static void
remember (Tracker *tracker, const Picture *capture, Box box)
{
  for (int y = box.y0; y < box.y1; y++) {
    const guint8 *restrict now = picture_at (capture, 0, y) + GREEN;
    guint8 *restrict seen = tracker->seen + (gsize) y * capture->width;

    for (int x = box.x0; x < box.x1; x++)
      seen[x] = now[4 * x];
  }
}

/* Where the shape would be at the speed that it had. */
static Outline
predict (const Track *track, double time_s)
{
  const Sighting *last = track_last (track), *before = last - (track->sightings->len > 1);
  double steps = (time_s - last->time_s) / MAX (last->time_s - before->time_s, 1e-3);

  return outline_between (before->outline, last->outline, 1 + MIN (steps, 2));
}

static gboolean
seems_glass (const Track *track)
{
  for (guint i = MAX (track->sightings->len, RECENT_SIGHTINGS) - RECENT_SIGHTINGS;
       i < track->sightings->len; i++)
    if (track_at (track, i)->evidence != EVIDENCE_NONE)
      return TRUE;
  return FALSE;
}

static double
likeness (const Track *track, const Sighting *sighting)
{
  const Sighting *last = track_last (track);
  double shared = MAX (outline_overlap (last->outline, sighting->outline),
                       outline_overlap (predict (track, sighting->time_s), sighting->outline));

  if (shared < MIN_OVERLAP)
    return 0;
  return shared + (seems_glass (track) && sighting->evidence != EVIDENCE_NONE ? GLASS_BONUS : 0) -
         (last->face && sighting->face ? fabsf (last->face - sighting->face) / UNLIKE_LEVELS : 0);
}

static void
extend (Track *track, Sighting sighting)
{
  Sighting *last = track_last (track);
  gboolean is_held = track->sightings->len > 1;

  for (const Sighting *old = last - is_held; old <= last; old++)
    is_held &= outline_distance (old->outline, sighting.outline) == 0 &&
               old->evidence == sighting.evidence && old->contrast == sighting.contrast &&
               old->tabs.count == sighting.tabs.count &&
               old->tabs.selected == sighting.tabs.selected;
  if (is_held)
    last->time_s = sighting.time_s;
  else
    g_array_append_val (track->sightings, sighting);
  track->lost_s = INFINITY;
}

/* Joins the likest track and sighting, again and again. It takes both out of their lists. */
static void
link_up (GPtrArray *tracks, GArray *sightings)
{
  for (;;) {
    double max = MIN_LIKENESS;
    guint best_track = G_MAXUINT, best_sighting = 0;

    for (guint i = 0; i < tracks->len; i++)
      for (guint j = 0; j < sightings->len; j++) {
        double like = likeness (tracks->pdata[i], &g_array_index (sightings, Sighting, j));

        if (like > max) {
          max = like;
          best_track = i;
          best_sighting = j;
        }
      }
    if (best_track == G_MAXUINT)
      return;
    extend (g_ptr_array_steal_index (tracks, best_track),
            g_array_index (sightings, Sighting, best_sighting));
    g_array_remove_index (sightings, best_sighting);
  }
}

/* Searches `box`, which has grown to take in the shapes that reach into it. */
static void
search (Tracker *tracker, const Frame *frame, Box box)
{
  g_autoptr (GPtrArray) sought = g_ptr_array_new ();
  g_autoptr (GArray) known = outlines_new ();
  Box roomy = box_grow (box, ceil (2 * frame->scale)), whole = picture_box (frame->capture);

  for (guint i = 0; i < tracker->live->len; i++) {
    Track *track = tracker->live->pdata[i];

    if (box_share_in (box_intersect (outline_box (track_last (track)->outline), whole), roomy) < 1)
      continue;
    g_ptr_array_add (sought, track);
    if (seems_glass (track))
      g_array_append_val (known, track_last (track)->outline);
    track->lost_s = MIN (track->lost_s, frame->time_s);
  }

  g_autoptr (GArray) sightings = sightings_find (frame, box, known);

  for (guint i = sightings->len; i-- > 0;)
    if (box_share_in (
            box_intersect (outline_box (g_array_index (sightings, Sighting, i).outline), whole),
            roomy) < 1)
      g_array_remove_index (sightings, i);
  link_up (sought, sightings);
  for (guint i = 0; i < sightings->len; i++)
    g_ptr_array_add (tracker->live, track_new (&g_array_index (sightings, Sighting, i), 1, INFINITY,
                                               frame->scale));
}

void
tracker_add (Tracker *tracker, const Frame *frame, Box changed, Box moved)
{
  Box whole = picture_box (frame->capture);

  if (tracker->seen) {
    for (guint i = 0; i < tracker->live->len; i++)
      if (seems_glass (tracker->live->pdata[i]))
        moved = box_union (moved, outline_box (track_last (tracker->live->pdata[i])->outline));
    changed =
        find_changed (tracker, frame->capture,
                      box_intersect (changed, box_area (moved) > 0
                                                  ? box_grow (moved, FAINT_REACH_PT * frame->scale)
                                                  : moved));
  } else {
    tracker->seen = g_malloc (box_area (whole));
    tracker->first_s = frame->time_s;
    changed = whole;
  }

  Box box = changed;

  for (guint i = tracker->live->len; i-- > 0;) {
    Track *track = tracker->live->pdata[i];
    Outline outline = track_last (track)->outline;
    Box own = outline_box (outline), face = box_grow (own, -outline.radius / 3 - 4 * frame->scale);

    if (frame->time_s - track->lost_s > PATIENCE_S)
      judge (tracker, g_ptr_array_steal_index (tracker->live, i));
    else if (box_share_in (own, changed) > 0 &&
             (box_share_in (changed, face) < 1 ||
              (seems_glass (track) && 2 * outline.radius >= outline.height)))
      box = box_union (box, own);
  }
  if (box_area (changed) > 0) {
    remember (tracker, frame->capture, changed);
    /* A backdrop's changes are found over the whole frame. */
    search (tracker, frame, frame->backdrop ? whole : box_grow (box, 2 * frame->scale));
  }
  for (guint i = 0; i < tracker->live->len; i++) {
    Track *track = tracker->live->pdata[i];
    Sighting held = *track_last (track);

    held.time_s = frame->time_s;
    if (isinf (track->lost_s) && track_last (track)->time_s < frame->time_s)
      extend (track, held);
  }
}

static int
by_first_sighting (gconstpointer a, gconstpointer b)
{
  const Sighting *first = track_at (*(Track *const *) a, 0),
                 *second = track_at (*(Track *const *) b, 0);
  double later = first->time_s != second->time_s ? first->time_s - second->time_s
                                                 : box_area (outline_box (second->outline)) -
                                                       box_area (outline_box (first->outline));

  return (later > 0) - (later < 0);
}

/* A glass that was hidden for a moment is still the same one. */
static gboolean
rejoin (Track *earlier, const Track *later)
{
  const Sighting *first = track_at (later, 0);

  if (first->time_s <= track_last (earlier)->time_s || first->time_s > earlier->lost_s + REJOIN_S ||
      outline_overlap (track_last (earlier)->outline, first->outline) < 1 - MIN_LIKENESS)
    return FALSE;
  g_array_append_vals (earlier->sightings, first, later->sightings->len);
  earlier->lost_s = later->lost_s;
  return TRUE;
}

GPtrArray *
tracker_finish (Tracker *tracker)
{
  GPtrArray *glasses = tracker->glasses;

  for (guint i = 0; i < tracker->live->len; i++)
    judge (tracker, tracker->live->pdata[i]);
  g_ptr_array_sort (glasses, by_first_sighting);
  for (guint i = 0; i < glasses->len; i++) {
    for (guint j = i + 1; j < glasses->len; j++)
      if (rejoin (glasses->pdata[i], glasses->pdata[j]))
        g_ptr_array_remove_index (glasses, j--);
    settle (glasses->pdata[i]);
  }
  g_ptr_array_unref (tracker->live);
  g_free (tracker->seen);
  g_free (tracker);
  return glasses;
}
