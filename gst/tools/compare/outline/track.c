/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/track.h"

/* All authored. */
#define SHORTEST_REST_S 0.1
#define TABS_FRACTION 0.1

Track
track_new (const Sighting *first, double scale)
{
  return (Track){g_array_append_vals (ARRAY_OF (Sighting), first, 1), INFINITY, scale};
}

Track
track_copy (const Track *track, Span span)
{
  Track copy = *track;

  copy.sightings = g_array_append_vals (ARRAY_OF (Sighting), track_at (track, span.first),
                                        span.end - span.first);
  if (span.end < track->sightings->len)
    copy.lost_s = track_at (track, span.end)->time_s - track_at (track, span.end)->missed_s;
  return copy;
}

void
track_clear (Track *track)
{
  g_array_unref (track->sightings);
}

const Sighting *
track_find (const Track *track, double time_s)
{
  guint n = glass_count_until (track->sightings, offsetof (Sighting, time_s), time_s);

  return n > 0 && time_s < track->lost_s ? track_at (track, n - 1) : NULL;
}

double
track_duration_s (const Track *track, Span span)
{
  double end_s = span.end < track->sightings->len ? track_at (track, span.end)->time_s
                 : isfinite (track->lost_s)       ? track->lost_s
                                                  : track_last (track)->time_s;

  return end_s - track_at (track, span.first)->time_s;
}

Span
track_next_rest (const Track *track, guint from)
{
  guint n = track->sightings->len;

  for (guint first = from; first < n; first++) {
    Span span = {first, first + 1};

    while (span.end < n &&
           outline_distance (track_at (track, first)->outline,
                             track_at (track, span.end)->outline) <= track_rest_px (track))
      span.end++;

    /* A rest that the recording's start or end cuts short counts sooner. */
    gboolean is_cut = first == 0 || (span.end == n && isinf (track->lost_s));

    if (n == 1 ? isinf (track->lost_s)
               : span.end > first + 1 &&
                     track_duration_s (track, span) >= SHORTEST_REST_S * (is_cut ? 0.3 : 1))
      return span;
  }
  return (Span){n, n};
}

Span
track_whole_rest (const Track *track, guint from)
{
  Span rest = track_next_rest (track, from);

  for (Span next = rest; next.first < next.end; next = track_next_rest (track, rest.end)) {
    for (guint i = rest.end; i < next.end; i++)
      if (outline_distance (track_at (track, rest.first)->outline, track_at (track, i)->outline) >=
          SHORTEST_MOVE_PX)
        return rest;
    rest.end = next.end;
  }
  return rest;
}

Tabs
track_tabs (const Track *track)
{
  double seconds[GLASS_MAX_TABS + 1] = {0};
  int selections[GLASS_MAX_TABS + 1] = {0}, best = 0;

  for (guint i = track->sightings->len; i-- > 0;) {
    Tabs tabs = track_at (track, i)->tabs;

    seconds[tabs.count] +=
        (tabs.count ? 1 : TABS_FRACTION) * MAX (track_duration_s (track, (Span){i, i + 1}), 1e-3);
    selections[tabs.count] = tabs.selected;
    best = seconds[tabs.count] > seconds[best] ? tabs.count : best;
  }
  return (Tabs){best, selections[best]};
}

const Sighting *
track_steadiest (const Track *track)
{
  Span longest = track_span (track);
  double longest_s = 0;

  for (Span rest = track_next_rest (track, 0); rest.first < rest.end;
       rest = track_next_rest (track, rest.end)) {
    double seen_s = 0;

    for (guint i = rest.first; i < rest.end; i++)
      seen_s += track_at (track, i)->evidence ? track_duration_s (track, (Span){i, i + 1}) : 0;
    if (seen_s > longest_s) {
      longest_s = seen_s;
      longest = rest;
    }
  }

  const Sighting *best = track_at (track, (longest.first + 3 * (longest.end - 1)) / 4);

  for (guint i = longest.first; i < longest.end; i++)
    if (track_at (track, i)->evidence > best->evidence ||
        (longest_s == 0 && track_at (track, i)->evidence == best->evidence &&
         track_at (track, i)->support > best->support))
      best = track_at (track, i);
  return best;
}

double
tracks_typical_time_s (const GArray *tracks)
{
  double time_s = INFINITY, longest_s = -1;

  for (EACH (Track, track, tracks)) {
    double duration_s = track->is_lens ? 0 : track_duration_s (track, track_span (track));

    time_s = duration_s > longest_s ? track_steadiest (track)->time_s : time_s;
    longest_s = MAX (longest_s, duration_s);
  }
  return time_s;
}
