/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/scene.h"

/* All authored. A glass comes and goes a little before its frame, so that rounding cannot make it
 * late. */
#define EARLY_S 0.002
#define TOLERANCE_PX 0.5
#define LONGEST_FORMING_S 0.5
#define PASSING_S 0.15

typedef struct {
  GString *text;
  const FittedGlass *fitted;
  const Track *track;
} Writer;

/* The program leaves LC_NUMERIC alone, so the point is a point. */
static void
append_field (GString *text, GlassNumber number, double value)
{
  g_string_append_printf (text, ", %s=%.*f", glass_properties[glass_numbers[number].property].name,
                          number == GLASS_TINT ? 1 : 2, value);
}

/* The radius goes with the y axis. */
static void
append_outline (GString *text, Outline outline, Axes axes)
{
  if (axes == BOTH_AXES) {
    g_string_append_printf (text, ", rectangle=<%.2f,%.2f,%.2f,%.2f>", outline.x, outline.y,
                            outline.width, outline.height);
  } else {
    append_field (text, axes == AXIS_X ? GLASS_X : GLASS_Y, axes == AXIS_X ? outline.x : outline.y);
    append_field (text, axes == AXIS_X ? GLASS_WIDTH : GLASS_HEIGHT,
                  axes == AXIS_X ? outline.width : outline.height);
  }
  if (axes & AXIS_Y)
    append_field (text, GLASS_RADIUS, outline.radius);
}

static void
append_glass (GString *text, const char *name, const Glass *glass)
{
  g_string_append_printf (text, "\nglass, name=%s, role=%s", name, glass->role);
  append_outline (text, glass_outline (glass), BOTH_AXES);
  g_string_append_printf (text, ", dark=%s", glass->dark ? "true" : "false");
  for (int i = GLASS_TINT; i < GLASS_N_NUMBERS; i++)
    if (i == GLASS_TINT ? glass->has_tint : glass->numbers[i] != glass_numbers[i].default_value)
      append_field (text, i, glass->numbers[i]);
  if (glass->tint_color)
    g_string_append_printf (text, ", tint-color=0x%08x", glass->tint_color);
  /* The labels are blank: ours would not be the app's. */
  for (int i = 0; i < glass->n_tabs; i++)
    g_string_append (text, i ? ",\" \"" : ", tabs=<\" \"");
  if (glass->n_tabs > 0)
    g_string_append_printf (text, ">, selected=%d", glass->selected);
}

static void
begin_ramp (const Writer *writer, double from_s, double to_s)
{
  from_s = MAX (from_s, 0);
  g_string_append_printf (writer->text, "\nanimate, glass=%s, time=%.4f, duration=%.4f, ease=%s",
                          writer->fitted->name, from_s, MAX (to_s - from_s, 0),
                          to_s > from_s ? "linear" : "step");
}

static double
distance_on (Outline a, Outline b, Axes axes)
{
  double furthest = axes & AXIS_Y ? fabs (a.radius - b.radius) * (G_SQRT2 - 1) : 0;

  for (int side = 0; side < 4; side++)
    if (axes & (side % 2 ? AXIS_Y : AXIS_X))
      furthest = MAX (furthest, fabs (outline_side (a, side) - outline_side (b, side)));
  return furthest;
}

/* As few straight stretches as pass near every sighting from `first` to `last`: a stretch is split
 * at the sighting that is furthest from it. */
static void
append_ramps (const Writer *writer, Axes axes, guint first, guint last)
{
  while (axes && first < last) {
    const Sighting *from = track_at (writer->track, first), *to;
    guint end = last;

    for (guint split = end; split > first;) {
      double furthest = TOLERANCE_PX;

      to = track_at (writer->track, end = split);
      split = first;
      for (const Sighting *at = from + 1; at < to; at++) {
        double along = (at->time_s - from->time_s) / (to->time_s - from->time_s);
        double px =
            distance_on (outline_between (from->outline, to->outline, along), at->outline, axes);

        if (px > furthest) {
          furthest = px;
          split = first + (at - from);
        }
      }
    }
    to = track_at (writer->track, end);
    if (distance_on (from->outline, to->outline, axes) > 0) {
      begin_ramp (writer, from->time_s, to->time_s);
      append_outline (writer->text, to->outline, axes);
    }
    first = end;
  }
}

/* One record for each spring, and straight stretches for all that they leave. */
static void
append_course (const Writer *writer)
{
  const GArray *springs = writer->fitted->springs;
  guint done = 0;

  for (guint i = 0; i < springs->len; i++) {
    const Spring *spring = &g_array_index (springs, Spring, i);
    guint before = MAX (MAX (spring->span.first, 1) - 1, done);

    append_ramps (writer, BOTH_AXES, done, before);
    g_string_append_printf (
        writer->text, "\nanimate, glass=%s, time=%.4f, ease=spring, stiffness=%.1f, damping=%.3f",
        writer->fitted->name, MAX (spring->start_s, 0), spring->stiffness, spring->damping);
    append_outline (writer->text, spring->to, spring->axes);
    done = spring->span.end - 1;
    append_ramps (writer, BOTH_AXES & ~spring->axes, before, done);
  }
  append_ramps (writer, BOTH_AXES, done, writer->track->sightings->len - 1);
}

/* From the sighting at one end, the nearest at which the glass has formed; or that end itself. */
static guint
find_formed (const Writer *writer, guint end, int step)
{
  const Track *track = writer->track;

  for (guint i = end;
       i < track->sightings->len &&
       fabs (track_at (track, i)->time_s - track_at (track, end)->time_s) < LONGEST_FORMING_S;
       i += step)
    if (fitted_presence (writer->fitted, track_at (track, i)) ==
        writer->fitted->glass.numbers[GLASS_PRESENCE])
      return i;
  return end;
}

static void
append_presence (const Writer *writer, double from_s, double to_s, double presence)
{
  begin_ramp (writer, from_s, to_s);
  append_field (writer->text, GLASS_PRESENCE, presence);
}

/* `start_s` is when the glass begins to appear, and is no later than its first sighting. */
static void
append_coming_and_going (const Writer *writer, double start_s)
{
  const Track *track = writer->track;
  guint last = track->sightings->len - 1, formed = 0;
  double full = writer->fitted->glass.numbers[GLASS_PRESENCE];

  if (writer->fitted->appears)
    formed = find_formed (writer, 0, 1);
  for (guint i = 0; i <= formed && writer->fitted->appears; i++)
    append_presence (writer, i ? track_at (track, i - 1)->time_s : start_s,
                     track_at (track, i)->time_s - (i ? 0 : EARLY_S),
                     i < formed ? fitted_presence (writer->fitted, track_at (track, i)) : full);
  if (isinf (track->lost_s))
    return;
  for (guint i = MAX (find_formed (writer, last, -1), formed) + 1; i <= last; i++)
    append_presence (writer, track_at (track, i - 1)->time_s, track_at (track, i)->time_s,
                     fitted_presence (writer->fitted, track_at (track, i)));
  append_presence (writer, track->lost_s - EARLY_S, track->lost_s - EARLY_S, 0);
}

/* A tab counts as selected from when the indicator was last seen at the one before, unless the
 * indicator only passes it. */
static void
append_selections (const Writer *writer)
{
  const Glass *bar = &writer->fitted->glass;
  const Sighting *last = track_last (writer->track);
  int selected = bar->selected;
  double left_s = 0;

  for (const Sighting *at = track_at (writer->track, 0); at <= last && bar->n_tabs > 0; at++) {
    const Sighting *later = at;

    if (at->tabs.count != bar->n_tabs)
      continue;
    for (const Sighting *next = at; next <= last && later->time_s < at->time_s + PASSING_S; next++)
      later = next->tabs.count == bar->n_tabs ? next : later;
    if (at->tabs.selected != selected && later->tabs.selected != at->tabs.selected)
      continue;
    if (at->tabs.selected != selected)
      g_string_append_printf (writer->text,
                              "\nanimate, glass=%s, time=%.4f, ease=spring, selected=%d",
                              writer->fitted->name, MAX (left_s, 0), selected = at->tabs.selected);
    left_s = at->time_s;
  }
}

static void
append_fitted (GString *text, const FittedGlass *fitted)
{
  Writer writer = {text, fitted, fitted->track};
  const Spring *opening = (const Spring *) fitted->springs->data;
  Glass glass = fitted->glass;
  double start_s = fitted_from_s (fitted) - EARLY_S;

  glass_set_outline (&glass, track_at (fitted->track, 0)->outline);
  /* It is already on its way when it is first seen. */
  if (fitted->springs->len > 0 && opening->span.first == 0) {
    glass_set_outline (&glass, opening->from);
    glass.numbers[GLASS_RADIUS] = opening->from.radius;
    start_s = MIN (start_s, opening->start_s);
  }
  if (fitted->appears)
    glass.numbers[GLASS_PRESENCE] = 0;
  append_glass (text, fitted->name, &glass);
  append_coming_and_going (&writer, start_s);
  append_course (&writer);
  append_selections (&writer);
}

char *
scene_write (const Fit *fit)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "scene, version=1, width=%d, height=%d, scale=%.6g", fit->width,
                   fit->height, fit->scale);
  for (guint i = 0; i < fit->glasses->len; i++)
    append_fitted (text, &g_array_index (fit->glasses, FittedGlass, i));
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}
