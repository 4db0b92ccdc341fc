/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/scene.h"

#include "fit/keys.h"

/* A glass comes and goes this long before its frame, so that rounding cannot make it late. */
#define EARLY_S 0.002
#define SMALLEST_CHANGE 0.005

static double
stretch_of (const SceneFrame *frame, GlassNumber number)
{
  if (number == GLASS_X || number == GLASS_WIDTH)
    return frame->stretch_x;
  return ONLY (number) & GLASS_OUTLINE ? frame->stretch_y : 1;
}

/* The program leaves LC_NUMERIC alone, so the point is a point. */
static void
append_field (GString *text, GlassNumber number, double value)
{
  g_string_append_printf (text, ", %s=%.*f", glass_properties[glass_numbers[number].property].name,
                          number == GLASS_TINT ? 1 : 2, value);
}

char *
scene_glass_name (guint index)
{
  return g_strdup_printf ("fit%u", index);
}

static double
time_at (const Track *track, guint index)
{
  return g_array_index (track->samples, TrackSample, index).time_s;
}

static gboolean
appears (const Track *track, const SceneFrame *frame)
{
  return time_at (track, 0) > frame->first_s;
}

/* The motion that the glass is already in when it is first seen, or NULL. */
static const Motion *
opening_motion (const Track *track)
{
  const Motion *first = (const Motion *) track->motions->data;

  return track->motions->len > 0 && first->first == 0 ? first : NULL;
}

static Glass
first_glass (const Track *track, const SceneFrame *frame)
{
  const Motion *motions = (const Motion *) track->motions->data;
  Glass glass = track->look.glass;

  for (int i = 0; i < TRACK_N_NUMBERS; i++) {
    guint end = ONLY (i) & GLASS_OUTLINE && track->motions->len > 0 ? MAX (motions->first, 1)
                                                                    : track->samples->len;
    g_autoptr (GArray) keys = keys_find (track, 0, end, i);

    glass.numbers[i] = g_array_index (keys, Key, 0).value * stretch_of (frame, i);
  }
  glass.selected = g_array_index (track->samples, TrackSample, 0).selected;
  return glass;
}

static Glass
with_outline (Glass glass, Outline outline, const SceneFrame *frame)
{
  glass.capsule = FALSE;
  glass_set_outline (&glass, outline_scale (outline, frame->stretch_x, frame->stretch_y));
  /* A spring starts from the radius as it is written, though the filter draws at most a capsule. */
  glass.numbers[GLASS_RADIUS] = outline.radius * frame->stretch_y;
  return glass;
}

Glass
scene_seen_glass (const Track *track, const SceneFrame *frame)
{
  Glass glass = first_glass (track, frame);
  const Motion *opening = opening_motion (track);
  guint rest = motions_first_rest (track);

  if (!appears (track, frame) || (!opening && rest == 0))
    return glass;
  glass.numbers[GLASS_PRESENCE] = track->look.glass.numbers[GLASS_PRESENCE];
  return with_outline (glass, opening ? opening->to : track_outline (track, rest), frame);
}

static void
append_outline (GString *text, Outline outline)
{
  g_string_append_printf (text, ", rectangle=<%.2f,%.2f,%.2f,%.2f>", outline.x, outline.y,
                          outline.width, outline.height);
  append_field (text, GLASS_RADIUS, outline.radius);
}

static void
append_glass (GString *text, const char *name, const Glass *glass)
{
  g_string_append_printf (text, "glass, name=%s, role=%s", name, glass->role);
  append_outline (text, glass_outline (glass));
  g_string_append_printf (text, ", dark=%s", glass->dark ? "true" : "false");
  for (int i = GLASS_TINT; i < GLASS_N_NUMBERS; i++)
    if (i == GLASS_TINT ? glass->has_tint : glass->numbers[i] != glass_numbers[i].default_value)
      append_field (text, i, glass->numbers[i]);
  if (glass->tint_color)
    g_string_append_printf (text, ", tint-color=0x%08x", glass->tint_color);
  if (glass->n_tabs > 0) {
    g_autofree char *tabs = glass_tabs_text (glass);

    g_string_append_printf (text, ", tabs=%s, selected=%d", tabs, glass->selected);
  }
  g_string_append_c (text, '\n');
}

static void
append_animation (GString *text, const char *name, double from_s, double to_s, GlassNumber number,
                  double value)
{
  g_string_append_printf (text, "animate, glass=%s, time=%.4f, duration=%.4f, ease=%s", name,
                          MAX (from_s, 0), to_s - from_s, to_s > from_s ? "linear" : "step");
  append_field (text, number, value);
  g_string_append_c (text, '\n');
}

/* Straight stretches for some numbers, over the samples from `first` up to but without `end`. */
static void
append_keys (GString *text, const char *name, const Track *track, const SceneFrame *frame,
             GlassNumbers numbers, guint first, guint end)
{
  for (int number = 0; number < TRACK_N_NUMBERS && first < end; number++) {
    g_autoptr (GArray) keys =
        numbers & ONLY (number) ? keys_find (track, first, end, number) : NULL;

    for (guint i = 1; keys && i < keys->len; i++) {
      const Key *to = &g_array_index (keys, Key, i), *from = to - 1;

      if (fabs (to->value - from->value) >= SMALLEST_CHANGE)
        append_animation (text, name, from->time_s, to->time_s, number,
                          to->value * stretch_of (frame, number));
    }
  }
}

/* One record for each spring, and straight stretches for all that they leave. */
static void
append_course (GString *text, const char *name, const Track *track, const SceneFrame *frame)
{
  guint first = 0;

  for (guint i = 0; i < track->motions->len; i++) {
    const Motion *motion = &g_array_index (track->motions, Motion, i);
    Glass to = with_outline (track->look.glass, motion->to, frame);

    append_keys (text, name, track, frame, GLASS_OUTLINE, first, motion->first);
    g_string_append_printf (
        text, "animate, glass=%s, time=%.4f, ease=spring, stiffness=%.1f, damping=%.3f", name,
        MAX (motion->start_s, 0), motion->stiffness, motion->damping);
    if (motion->numbers == GLASS_OUTLINE)
      append_outline (text, glass_outline (&to));
    for (int number = 0; number < TRACK_N_NUMBERS && motion->numbers != GLASS_OUTLINE; number++)
      if (motion->numbers & ONLY (number))
        append_field (text, number, to.numbers[number]);
    g_string_append_c (text, '\n');
    append_keys (text, name, track, frame, GLASS_OUTLINE & ~motion->numbers,
                 MAX (motion->first, 1) - 1, motion->end);
    first = motion->end;
  }
  append_keys (text, name, track, frame, GLASS_OUTLINE, first, track->samples->len);
}

static void
append_track (GString *text, const char *name, const Track *track, const SceneFrame *frame)
{
  const TrackSample *samples = (const TrackSample *) track->samples->data;
  const Motion *opening = opening_motion (track);
  Glass glass = first_glass (track, frame);
  double found_s = time_at (track, 0) - EARLY_S, presence = glass.numbers[GLASS_PRESENCE];

  if (opening)
    glass = with_outline (glass, opening->from, frame);
  if (appears (track, frame))
    glass.numbers[GLASS_PRESENCE] = 0;
  append_glass (text, name, &glass);
  if (appears (track, frame))
    append_animation (text, name, opening ? MIN (opening->start_s, found_s) : found_s, found_s,
                      GLASS_PRESENCE, presence);
  append_course (text, name, track, frame);
  append_keys (text, name, track, frame, ~GLASS_OUTLINE, 0, track->samples->len);
  for (guint i = 1; i < track->samples->len; i++)
    if (samples[i].selected != samples[i - 1].selected)
      g_string_append_printf (text, "animate, glass=%s, time=%.4f, ease=spring, selected=%d\n",
                              name, MAX (samples[i - 1].time_s, 0), samples[i].selected);
  if (isfinite (track->lost_s))
    append_animation (text, name, track->lost_s - EARLY_S, track->lost_s - EARLY_S, GLASS_PRESENCE,
                      0);
}

char *
scene_write (const GPtrArray *tracks, const SceneFrame *frame)
{
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "scene, version=1, width=%d, height=%d, scale=%.6g\n", frame->width,
                          frame->height, frame->scale);
  for (int dimmed = TRUE; dimmed >= FALSE; dimmed--)
    for (guint i = 0; i < tracks->len; i++) {
      const Track *track = tracks->pdata[i];
      g_autofree char *name = scene_glass_name (i);

      if (track->look.glass.is_dimmed == dimmed)
        append_track (text, name, track, frame);
    }
  return g_string_free (text, FALSE);
}
