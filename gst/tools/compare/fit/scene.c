/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/scene.h"

/* All authored. A glass comes and goes a little before its frame, so that rounding cannot make it
 * late. */
#define EARLY_S 0.002
#define TOLERANCE_PX 0.5
#define LONGEST_FORMING_S 0.5
#define PASSING_S 0.15
#define NARROWEST_TAB_HEIGHTS 0.75

static GString *
begin_record (GString *text, const FittedGlass *fitted, double time_s)
{
  g_string_append_printf (text, "\nanimate, glass=%s, time=%.4f", fitted->name, MAX (time_s, 0));
  return text;
}

static GString *
begin_ramp (GString *text, const FittedGlass *fitted, double from_s, double to_s)
{
  double duration_s = MAX (to_s - MAX (from_s, 0), 0);

  g_string_append_printf (begin_record (text, fitted, from_s), ", duration=%.4f, ease=%s",
                          duration_s, duration_s > 0 ? "linear" : "step");
  return text;
}

static double
distance_on (Outline a, Outline b, Axes axes)
{
  return fmax (axes_distance (axes, a, b),
               axes & AXIS_Y ? fabs (a.radius - b.radius) * (G_SQRT2 - 1) : 0);
}

/* As few straight stretches as pass near every sighting from `from` to `to`: a stretch is split at
 * the sighting that is furthest from it. */
static void
append_ramps (GString *text, const FittedGlass *fitted, Axes axes, const Sighting *from,
              const Sighting *to)
{
  const Sighting *split = NULL;
  double furthest = TOLERANCE_PX;

  for (const Sighting *at = from + 1; at < to; at++) {
    double along = (at->time_s - from->time_s) / (to->time_s - from->time_s);
    double px =
        distance_on (outline_between (from->outline, to->outline, along), at->outline, axes);

    split = px > furthest ? at : split;
    furthest = MAX (furthest, px);
  }
  if (split) {
    append_ramps (text, fitted, axes, from, split);
    append_ramps (text, fitted, axes, split, to);
  } else if (from < to && distance_on (from->outline, to->outline, axes) > 0) {
    glass_append_outline (to->outline, axes, begin_ramp (text, fitted, from->time_s, to->time_s));
  }
}

/* One record for each spring, and straight stretches for all that they leave. */
static void
append_course (GString *text, const FittedGlass *fitted)
{
  const Sighting *done = track_at (&fitted->track, 0);

  for (EACH (Spring, spring, fitted->springs)) {
    const Sighting *before = MAX (track_at (&fitted->track, MAX (spring->span.first, 1) - 1), done);

    append_ramps (text, fitted, BOTH_AXES, done, before);
    g_string_append_printf (begin_record (text, fitted, spring->start_s),
                            ", ease=spring, stiffness=%.1f, damping=%.3f", spring->stiffness,
                            spring->damping);
    glass_append_outline (spring->to, spring->axes, text);
    done = track_at (&fitted->track, spring->span.end - 1);
    append_ramps (text, fitted, BOTH_AXES & ~spring->axes, before, done);
  }
  append_ramps (text, fitted, BOTH_AXES, done, track_last (&fitted->track));
}

/* From the sighting at one end, the nearest at which the glass has formed; or that end itself. */
static const Sighting *
find_formed (const FittedGlass *fitted, const Sighting *end, const Sighting *other_end)
{
  for (const Sighting *at = end; fabs (at->time_s - end->time_s) < LONGEST_FORMING_S;
       at += end < other_end ? 1 : -1)
    if (fitted_presence (fitted, at) == fitted->glass.numbers[GLASS_PRESENCE])
      return at;
    else if (at == other_end)
      break;
  return end;
}

/* `start_s` is when the glass begins to appear, and is no later than its first sighting. */
static void
append_coming_and_going (GString *text, const FittedGlass *fitted, double start_s)
{
  const Sighting *first = track_at (&fitted->track, 0), *last = track_last (&fitted->track);
  const Sighting *formed = fitted->appears ? find_formed (fitted, first, last) : first;
  double lost_s = fitted->track.lost_s - EARLY_S;
  const Sighting *fading = isinf (lost_s) ? last : find_formed (fitted, last, first);

  for (const Sighting *at = first + !fitted->appears; at <= last; at++)
    if (at <= formed || at > fading)
      g_string_append_printf (at > first ? begin_ramp (text, fitted, at[-1].time_s, at->time_s)
                                         : begin_ramp (text, fitted, start_s, at->time_s - EARLY_S),
                              ", presence=%.2f",
                              at == formed ? fitted->glass.numbers[GLASS_PRESENCE]
                                           : fitted_presence (fitted, at));
  if (isfinite (lost_s))
    g_string_append (begin_ramp (text, fitted, lost_s, lost_s), ", presence=0");
}

/* A bar that has closed too far to hold its tabs has none, and so no indicator.
 * A tab counts as selected from when the indicator was last seen at the one before, unless the
 * indicator only passes it. */
static void
append_selections (GString *text, const FittedGlass *fitted)
{
  const Sighting *last = track_last (&fitted->track);
  int n_tabs = fitted->glass.n_tabs, selected = fitted->glass.selected, n_shown = n_tabs;
  double left_s = 0;

  for (EACH (Sighting, at, fitted->track.sightings)) {
    const Sighting *later = at;
    int n_held =
        at->outline.width < NARROWEST_TAB_HEIGHTS * n_tabs * at->outline.height ? 0 : n_tabs;

    if (n_held != n_shown)
      glass_append_tabs (n_shown = n_held, begin_ramp (text, fitted, at->time_s - EARLY_S, 0));
    if (n_tabs == 0 || at->tabs.count != n_tabs)
      continue;
    for (const Sighting *next = at; next <= last && later->time_s < at->time_s + PASSING_S; next++)
      later = next->tabs.count == n_tabs ? next : later;
    if (at->tabs.selected != selected && later->tabs.selected == at->tabs.selected)
      g_string_append_printf (begin_record (text, fitted, left_s), ", ease=spring, selected=%d",
                              selected = at->tabs.selected);
    left_s = at->tabs.selected == selected ? at->time_s : left_s;
  }
}

static void
append_fitted (GString *text, const FittedGlass *fitted)
{
  const Spring *opening = (const Spring *) fitted->springs->data;
  const Sighting *first = track_at (&fitted->track, 0);
  /* It may be on its way already when it is first seen. */
  gboolean is_on_way = fitted->springs->len > 0 && opening->span.first == 0;
  Glass glass = fitted->appears ? glass_with (fitted->glass, GLASS_PRESENCE, 0) : fitted->glass;

  glass.outline = is_on_way ? opening->from : first->outline;
  glass_append_record (&glass, fitted->name, text);
  append_coming_and_going (text, fitted,
                           MIN (first->time_s - EARLY_S, is_on_way ? opening->start_s : INFINITY));
  append_course (text, fitted);
  append_selections (text, fitted);
}

char *
scene_of (const Fit *fit)
{
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "scene, version=1, width=%d, height=%d, scale=%.6g",
                          fit->footage->backdrop->width, fit->footage->backdrop->height,
                          fit->footage->settings.scale);
  for (EACH (FittedGlass, fitted, fit->glasses))
    append_fitted (text, fitted);
  return g_string_free (text, FALSE);
}
