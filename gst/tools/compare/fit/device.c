/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/device.h"

#include "fit/traced.h"

/* All authored. */
#define SMALLEST_IPAD_PX 1488
#define LONGEST_IPAD_SHAPE 1.55
#define MAX_JUDGED 6
#define RIM_DEPTH_PT 1.5
#define CLEARLY_NEARER 0.6
#define NEARER_SCALE 0.75

double
device_scale (int width, int height)
{
  static const struct {
    int width_px, scale;
  } iphones[] = {{750, 2},  {828, 2},  {1125, 3}, {1170, 3}, {1179, 3}, {1206, 3},
                 {1242, 3}, {1260, 3}, {1284, 3}, {1290, 3}, {1320, 3}};
  int short_px = MIN (width, height), long_px = MAX (width, height);

  for (guint i = 0; i < G_N_ELEMENTS (iphones); i++)
    if (iphones[i].width_px == short_px || iphones[i].width_px == width)
      return iphones[i].scale;
  return short_px >= SMALLEST_IPAD_PX && long_px <= LONGEST_IPAD_SHAPE * short_px ? 2 : 0;
}

/* A geometric mean, so that no one glass that is far off decides. */
static double
mismatch (const Subject *subject, const GArray *outlines, double rim_scale)
{
  guint n = MIN (outlines->len, MAX_JUDGED);
  double sum = 0;

  for (guint i = 0; i < n; i++)
    sum += log (0.1 + traced_mismatch (subject, g_array_index (outlines, Outline, i),
                                       MAX (RIM_DEPTH_PT * rim_scale, 2)));
  return exp (sum / MAX (n, 1));
}

void
device_choose_profile (const Subject *subject, const GArray *outlines)
{
  /* These are earlier models of the release that `refined` is of. */
  static const char *const superseded[] = {"measured", "legacy", NULL};
  const GEnumValue *profile = enum_values (glass_profile_get_type ()), *best = profile;
  double min = INFINITY;

  for (; profile->value_nick; profile++) {
    subject->renderer->frame.profile = profile->value;

    double levels = mismatch (subject, outlines, subject->scale);

    g_debug ("Profile %s is off by %.2f levels", profile->value_nick, levels);
    levels /= g_strv_contains (superseded, profile->value_nick) ? CLEARLY_NEARER : 1;
    if (levels < min) {
      min = levels;
      best = profile;
    }
  }
  subject->renderer->frame.profile = best->value;
}

double
device_choose_scale (const Subject *subject, const GArray *outlines, const double *scales,
                     guint n_scales)
{
  Subject other = *subject;
  double best = subject->scale, largest = best;

  /* All are judged on the same pixels, or a wider rim would thin its error out. */
  for (guint i = 0; i < n_scales; i++)
    largest = MAX (largest, scales[i]);

  double min = NEARER_SCALE * mismatch (subject, outlines, largest);

  for (guint i = 0; i < n_scales; i++) {
    if ((other.scale = scales[i]) == subject->scale)
      continue;

    double levels = mismatch (&other, outlines, largest);

    g_debug ("Scale %.2f is off by %.2f levels, and has to beat %.2f", other.scale, levels, min);
    if (levels < min) {
      min = levels;
      best = other.scale;
    }
  }
  return best;
}
