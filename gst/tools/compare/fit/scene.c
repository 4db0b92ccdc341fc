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
  g_string_append_printf (text, ", %s=%.*f", glass_numbers[number].property,
                          number == GLASS_TINT ? 1 : 2, value);
}

char *
scene_glass_name (guint index)
{
  return g_strdup_printf ("fit%u", index);
}

Glass
scene_first_glass (const Track *track, const SceneFrame *frame)
{
  Glass glass = track->look.glass;

  for (int i = 0; i < TRACK_N_NUMBERS; i++) {
    g_autoptr (GArray) keys = keys_find (track, i);

    glass.numbers[i] = g_array_index (keys, Key, 0).value * stretch_of (frame, i);
  }
  return glass;
}

static void
append_glass (GString *text, const char *name, const Glass *glass)
{
  Outline outline = glass_outline (glass);

  g_string_append_printf (text, "glass, name=%s, role=%s, rectangle=<%.2f,%.2f,%.2f,%.2f>", name,
                          glass->role, outline.x, outline.y, outline.width, outline.height);
  append_field (text, GLASS_RADIUS, outline.radius);
  g_string_append_printf (text, ", dark=%s", glass->dark ? "true" : "false");
  for (int i = GLASS_TINT; i < GLASS_N_NUMBERS; i++)
    if (i == GLASS_TINT ? glass->has_tint : glass->numbers[i] != glass_numbers[i].usual)
      append_field (text, i, glass->numbers[i]);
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

static void
append_track (GString *text, const char *name, const Track *track, const SceneFrame *frame)
{
  Glass glass = scene_first_glass (track, frame);
  double found_s = g_array_index (track->samples, TrackSample, 0).time_s;
  double presence = glass.numbers[GLASS_PRESENCE];

  if (found_s > frame->first_s)
    glass.numbers[GLASS_PRESENCE] = 0;
  append_glass (text, name, &glass);
  if (found_s > frame->first_s)
    append_animation (text, name, found_s - EARLY_S, found_s - EARLY_S, GLASS_PRESENCE, presence);

  for (int number = 0; number < TRACK_N_NUMBERS; number++) {
    g_autoptr (GArray) keys = keys_find (track, number);

    for (guint i = 1; i < keys->len; i++) {
      const Key *to = &g_array_index (keys, Key, i), *from = to - 1;

      if (fabs (to->value - from->value) >= SMALLEST_CHANGE)
        append_animation (text, name, from->time_s, to->time_s, number,
                          to->value * stretch_of (frame, number));
    }
  }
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
