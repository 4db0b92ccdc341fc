/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/tracker.h"

/* All authored. */
#define FAINT_REACH_PT 20
#define MIN_LIKENESS 0.25
#define MIN_OVERLAP 0.15
#define FAIR_OVERLAP 0.4
#define FAINT_OVERLAP 0.5
#define STEADY_OVERLAP 0.85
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
#define STILL_LIFTED 0.93 /* Of the height that a lens had. */
#define LONGEST_LENS_REST_S 2.0

Tracker
tracker_new (void)
{
  return (Tracker){ARRAY_OWNING (Track, track_clear), ARRAY_OWNING (Track, track_clear), NAN};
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

/* An outline that jumps away for one frame is a part of the glass, mistaken for the whole. */
static void
drop_leaps (Track *track)
{
  for (guint i = track->sightings->len - 1; i-- > 1;) {
    const Sighting *at = track_at (track, i);

    if (outline_overlap (at[-1].outline, at[1].outline) > STEADY_OVERLAP &&
        outline_overlap (at->outline, at[1].outline) < 1 - MIN_LIKENESS)
      g_array_remove_index (track->sightings, i);
  }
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

static gboolean
is_faint (const Sighting *sighting)
{
  return sighting->evidence == EVIDENCE_NONE && sighting->support < CLEAR_SUPPORT;
}

static gboolean
shows_lens (const Sighting *sighting)
{
  return sighting->evidence == EVIDENCE_RAISED || sighting->evidence == EVIDENCE_LIFTED;
}

/* A knob is a lens for as long as it keeps showing as one. It has to come, to move, and to go. */
static void
keep_lenses (Tracker *tracker, const Track *track)
{
  guint n = track->sightings->len;
  gboolean is_often_raised = votes (track, (Span){0, n}, EVIDENCE_RAISED) >= MIN_VOTES;

  for (Span run = {0, 0}; (run.first = run.end++) < n;) {
    if (!shows_lens (track_at (track, run.first)))
      continue;

    /* A lens may hide its control, and so lose its evidence. It stays a lens until it shrinks. */
    double lifted_px = INFINITY;

    for (guint i = run.first;
         i < n && track_duration_s (track, (Span){run.end - 1, i}) <= PATIENCE_S; i++) {
      const Sighting *at = track_at (track, i);

      lifted_px = at->evidence == EVIDENCE_LIFTED ? at->outline.height : lifted_px;
      if (shows_lens (at) || (!is_faint (at) && at->outline.height >= STILL_LIFTED * lifted_px))
        run.end = i + 1;
    }

    g_auto (Track) lens = track_copy (track, run);
    int n_raised = 0, n_lifted = 0;

    lens.is_lens = TRUE;
    /* A faint outline around a lens is a band of its shadow. */
    for (guint i = lens.sightings->len; i-- > 0;)
      if (is_faint (track_at (&lens, i)))
        g_array_remove_index (lens.sightings, i);

    Span rest = track_next_rest (&lens, 0);

    for (EACH (Sighting, sighting, lens.sightings)) {
      n_raised += sighting->evidence >= EVIDENCE_RAISED;
      n_lifted += sighting->evidence == EVIDENCE_LIFTED;
      sighting->evidence = shows_lens (sighting) ? sighting->evidence : EVIDENCE_NONE;
    }
    if ((n_lifted > 0 || (is_often_raised && n_raised >= MIN_SIGHTINGS &&
                          rest.end - rest.first < lens.sightings->len)) &&
        isfinite (lens.lost_s) && track_at (&lens, 0)->time_s > tracker->first_s)
      APPEND (tracker->glasses, track_copy (&lens, track_span (&lens)));
  }
}

/* A few frames of evidence are not enough, unless the recording ends with them. */
static void
keep_if_glass (Tracker *tracker, const Track *track, Span span)
{
  if (span.first == span.end)
    return;

  g_auto (Track) piece = track_copy (track, span);
  double duration_s = track_duration_s (track, span);
  int n_sure = 0;

  for (EACH (Sighting, sighting, piece.sightings))
    n_sure += sighting->evidence >= EVIDENCE_CHANGED;
  if (votes (track, span, EVIDENCE_CHANGED) >=
          (duration_s < BRIEF_S ? MIN_BRIEF_VOTES : MIN_VOTES) &&
      (n_sure >= MIN_SIGHTINGS || isinf (piece.lost_s) || duration_s >= PLAIN_REST_S))
    APPEND (tracker->glasses, track_copy (track, span));
  else
    keep_lenses (tracker, &piece);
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
judge (Tracker *tracker, const Track *track)
{
  g_autoptr (GArray) places = ARRAY_OF (Outline);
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
}

static gboolean
seems_glass (const Track *track, Evidence least)
{
  for (guint i = MAX (track->sightings->len, RECENT_SIGHTINGS) - RECENT_SIGHTINGS;
       i < track->sightings->len; i++)
    if (track_at (track, i)->evidence >= least)
      return TRUE;
  return FALSE;
}

/* A knob at rest can hide the end of its control, so that control is sought once the knob moves. */
static gboolean
is_knob_in_motion (const Track *track)
{
  const Sighting *last = track_last (track);

  return track->sightings->len > 1 && !seems_glass (track, EVIDENCE_RAISED) &&
         last->outline.width > 1.2 * last->outline.height &&
         outline_distance (last->outline, last[-1].outline) >= SHORTEST_MOVE_PX;
}

static double
likeness (const Track *track, const Sighting *sighting)
{
  const Sighting *last = track_last (track), *before = last - (track->sightings->len > 1);
  double steps = (sighting->time_s - last->time_s) / MAX (last->time_s - before->time_s, 1e-3);
  /* Where it would be by now, at the speed that it had. */
  Outline predicted = outline_between (before->outline, last->outline, 1 + MIN (steps, 3));
  double shared = fmax (outline_overlap (last->outline, sighting->outline),
                        outline_overlap (predicted, sighting->outline));
  gboolean was_glass = seems_glass (track, EVIDENCE_RIM),
           is_glass = sighting->evidence >= EVIDENCE_RIM;

  /* A tab bar closes around its indicator, and opens from it. Neither ever becomes the other. */
  if ((was_glass && sighting->is_indicator) || (last->is_indicator && is_glass))
    return 0;
  if (was_glass)
    shared = fmax (shared, fmax (outline_overlap (last->outline, sighting->indicator),
                                 is_glass * outline_overlap (last->indicator, sighting->outline)));
  /* A faint outline is believed only where one was expected. */
  if (shared < (is_faint (last) || is_faint (sighting) ? FAINT_OVERLAP : MIN_OVERLAP))
    return 0;
  return shared +
         (shared >= FAIR_OVERLAP && seems_glass (track, EVIDENCE_RAISED) &&
                  sighting->evidence != EVIDENCE_NONE
              ? GLASS_BONUS
              : 0) -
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
  sighting.missed_s = MAX (sighting.time_s - track->lost_s, 0);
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

/* What lies beyond the frame does not count. */
static gboolean
lies_in (const Frame *frame, Box box, Outline outline)
{
  return box_share_in (glass_box_intersect (outline_box (outline), picture_box (frame->capture)),
                       box_grow (box, ceil (2 * frame->scale))) == 1;
}

/* Searches `box`, which has grown to take in the shapes that reach into it. */
static void
search (Tracker *tracker, const Frame *frame, Box box)
{
  g_autoptr (GPtrArray) sought = g_ptr_array_new ();
  g_autoptr (GArray) known = ARRAY_OF (Outline);

  for (EACH (Track, track, tracker->live)) {
    if (!lies_in (frame, box, track_last (track)->outline))
      continue;
    g_ptr_array_add (sought, track);
    if (seems_glass (track, EVIDENCE_RAISED))
      g_array_append_val (known, track_last (track)->outline);
    track->lost_s = MIN (track->lost_s, frame->time_s);
  }

  g_autoptr (GArray) sightings = sightings_find (frame, box, known);

  for (guint i = sightings->len; i-- > 0;)
    if (!lies_in (frame, box, g_array_index (sightings, Sighting, i).outline))
      g_array_remove_index (sightings, i);
  link_up (sought, sightings);
  for (EACH (Sighting, sighting, sightings))
    APPEND (tracker->live, track_new (sighting, frame->scale));
}

void
tracker_add (Tracker *tracker, const Frame *frame, Box moved)
{
  Box whole = picture_box (frame->capture);
  Box changed = isnan (tracker->first_s) ? whole : box_grow (moved, FAINT_REACH_PT * frame->scale);

  tracker->first_s = fmin (tracker->first_s, frame->time_s);

  /* Glass whose edge may have changed is sought whole, and so is what may be a control. */
  Box box = changed;

  for (guint i = tracker->live->len; i-- > 0;) {
    const Track *track = &g_array_index (tracker->live, Track, i);
    Outline outline = track_last (track)->outline;
    gboolean is_capsule = 2 * outline.radius >= outline.height;
    Box own = outline_box (outline), face = box_grow (own, -outline.radius / 3 - 4 * frame->scale);

    if (frame->time_s - track->lost_s > PATIENCE_S) {
      judge (tracker, track);
      g_array_remove_index (tracker->live, i);
    } else if (box_share_in (own, changed) > 0 &&
               (seems_glass (track, EVIDENCE_RAISED)
                    ? is_capsule || box_share_in (changed, face) < 1
                    : is_capsule))
      box = glass_box_union (
          box, is_capsule && is_knob_in_motion (track) ? (Box){0, own.y0, whole.x1, own.y1} : own);
  }
  /* A backdrop's changes are found over the whole frame. */
  if (!glass_box_is_empty (changed))
    search (tracker, frame, frame->backdrop ? whole : box_grow (box, 2 * frame->scale));
  for (EACH (Track, track, tracker->live)) {
    Sighting held = *track_last (track);

    held.time_s = frame->time_s;
    if (isinf (track->lost_s) && track_last (track)->time_s < frame->time_s)
      extend (track, held);
  }
}

/* The larger of two is the lower, unless it is seen to cover the other. */
static void
stack (GArray *glasses)
{
  for (EACH (Track, track, glasses))
    track->rank = glass_box_area (outline_box (track_steadiest (track)->outline));
  for (EACH (Track, track, glasses)) {
    const Sighting *key = track_steadiest (track);

    for (EACH (Track, larger, glasses)) {
      const Sighting *other = larger != track ? track_find (larger, key->time_s) : NULL;

      if (key->is_under && other && outline_overlap (other->outline, key->outline) > 0)
        track->rank = MAX (track->rank, larger->rank + 0.5);
    }
  }
  sort_by_falling (glasses, offsetof (Track, rank));
}

/* A glass that was hidden for a moment is still the same one. */
static gboolean
rejoin (Track *earlier, const Track *later)
{
  const Sighting *first = track_at (later, 0);

  if (first->time_s <= track_last (earlier)->time_s ||
      first->time_s > earlier->lost_s + (earlier->is_lens ? PATIENCE_S : REJOIN_S) ||
      outline_overlap (track_last (earlier)->outline, first->outline) < 1 - MIN_LIKENESS)
    return FALSE;
  g_array_append_vals (earlier->sightings, first, later->sightings->len);
  earlier->lost_s = later->lost_s;
  return TRUE;
}

GArray *
tracker_finish (Tracker *tracker)
{
  GArray *glasses = tracker->glasses;

  for (EACH (Track, track, tracker->live))
    judge (tracker, track);
  for (EACH (Track, track, glasses))
    track->rank = -track_at (track, 0)->time_s;
  sort_by_falling (glasses, offsetof (Track, rank));
  for (EACH (Track, track, glasses)) {
    for (guint i = track - (Track *) glasses->data + 1; i < glasses->len; i++)
      if (rejoin (track, &g_array_index (glasses, Track, i)))
        g_array_remove_index (glasses, i--);
    drop_leaps (track);
    settle (track);
  }
  stack (glasses);
  g_array_unref (tracker->live);
  return glasses;
}
