/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/snapshot.h"

#include <math.h>

#include "motion/gel.h"
#include "motion/tween.h"

typedef struct {
  double time_s;
  double sides[4];
} Footprint;

void
glass_snapshot_clear (GlassSnapshot *snapshot)
{
  glass_settings_clear (&snapshot->settings);
  for (guint64 left = snapshot->bound; left; left &= left - 1)
    gst_clear_object (&snapshot->bindings[__builtin_ctzll (left)]);
  snapshot->bound = 0;
}

void
glass_snapshot_follow_bindings (const GlassSnapshot *snapshot, double time_s,
                                GlassSettings *settings)
{
  GstClockTime stream_time = glass_clock_time (time_s);

  for (guint64 left = snapshot->bound; left; left &= left - 1) {
    GlassProperty property = __builtin_ctzll (left);
    GValue *value = gst_control_binding_get_value (snapshot->bindings[property], stream_time);

    if (!value)
      continue;
    g_param_value_validate (glass_property_spec (property), value);
    glass_property_set (property, settings, value, NULL);
    g_value_unset (value);
    g_free (value);
  }
}

GArray *
glass_trail_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Footprint));
}

static gboolean
is_same_place (const Footprint *a, const Footprint *b)
{
  for (int i = 0; i < 4; i++)
    if (a->sides[i] != b->sides[i] && !(isnan (a->sides[i]) && isnan (b->sides[i])))
      return FALSE;
  return TRUE;
}

void
glass_trail_extend (GArray *trail, double time_s, const GlassSettings *settings)
{
  Footprint print = {time_s, {settings->x, settings->y, settings->width, settings->height}};
  Footprint *last = trail->len > 0 ? &g_array_index (trail, Footprint, trail->len - 1) : NULL;

  /* A rest needs only its two ends. */
  if (last && (last->time_s == time_s || (trail->len > 1 && is_same_place (last, &print) &&
                                          is_same_place (last - 1, &print))))
    *last = print;
  else
    g_array_append_val (trail, print);

  guint old = glass_count_until (trail, offsetof (Footprint, time_s), time_s - GLASS_GEL_MEMORY_S);

  if (old > 1)
    g_array_remove_range (trail, 0, old - 1);
}

void
glass_trail_read (GArray *trail, double time_s, GlassSettings *settings)
{
  guint count = glass_count_until (trail, offsetof (Footprint, time_s), time_s);
  double *sides[] = {&settings->x, &settings->y, &settings->width, &settings->height};

  if (count == trail->len)
    return;

  const Footprint *after = &g_array_index (trail, Footprint, count);
  const Footprint *before = count > 0 ? after - 1 : after;
  double fraction = count > 0 ? (time_s - before->time_s) / (after->time_s - before->time_s) : 0;

  for (int i = 0; i < 4; i++)
    *sides[i] = before->sides[i] + (after->sides[i] - before->sides[i]) * fraction;
}
