/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/trail.h"

#include <math.h>

#include "motion/gel.h"
#include "motion/tween.h"

typedef struct {
  double time_s;
  double sides[4];
} Sample;

GArray *
glass_trail_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Sample));
}

static gboolean
is_same_place (const Sample *a, const Sample *b)
{
  for (int i = 0; i < 4; i++)
    if (a->sides[i] != b->sides[i] && !(isnan (a->sides[i]) && isnan (b->sides[i])))
      return FALSE;
  return TRUE;
}

void
glass_trail_extend (GArray *trail, double time_s, const GlassSettings *settings)
{
  Sample sample = {time_s, {settings->x, settings->y, settings->width, settings->height}};
  Sample *last = trail->len > 0 ? &g_array_index (trail, Sample, trail->len - 1) : NULL;

  /* While the glass stands still, the first and the latest sample are enough. */
  if (last && (last->time_s == time_s || (trail->len > 1 && is_same_place (last, &sample) &&
                                          is_same_place (last - 1, &sample))))
    *last = sample;
  else
    g_array_append_val (trail, sample);

  guint old = glass_count_until (trail, offsetof (Sample, time_s), time_s - GLASS_GEL_MEMORY_S);

  if (old > 1)
    g_array_remove_range (trail, 0, old - 1);
}

void
glass_trail_read (GArray *trail, double time_s, GlassSettings *settings)
{
  guint count = glass_count_until (trail, offsetof (Sample, time_s), time_s);
  double *sides[] = {&settings->x, &settings->y, &settings->width, &settings->height};

  if (count == trail->len)
    return;

  const Sample *after = &g_array_index (trail, Sample, count);
  const Sample *before = count > 0 ? after - 1 : after;
  double fraction = count > 0 ? (time_s - before->time_s) / (after->time_s - before->time_s) : 0;

  for (int i = 0; i < 4; i++)
    *sides[i] = before->sides[i] + (after->sides[i] - before->sides[i]) * fraction;
}
