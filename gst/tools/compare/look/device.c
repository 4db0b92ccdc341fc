/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "look/device.h"

#include "look/search.h"

/* All authored. */
#define SMALLEST_IPAD_PX 1488
#define LONGEST_IPAD_SHAPE 1.55
#define PHONE_WIDTH_PT 402.0
#define LARGEST_SCALE 3.4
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

double
device_guess_scale (int width, int height, gboolean may_be_crop)
{
  if (device_scale (width, height) > 0)
    return device_scale (width, height);
  if (may_be_crop && width > height && width / PHONE_WIDTH_PT <= LARGEST_SCALE)
    return width / PHONE_WIDTH_PT;
  return render_scale (&(RenderSettings){0}, width, height);
}

/* A geometric mean, so that no one glass that is far off decides. */
static double
mismatch (const Subject *subject, const GArray *outlines, double rim_scale)
{
  guint n = MIN (outlines->len, MAX_JUDGED);
  double sum = 0;

  for (guint i = 0; i < n; i++)
    sum += log (0.1 +
                look_mismatch (subject,
                               glass_usual (g_array_index (outlines, Outline, i), subject->scale),
                               MAX (RIM_DEPTH_PT * rim_scale, 2)));
  return exp (sum / MAX (n, 1));
}

const char *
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
  return best->value_nick;
}

int
device_choose_scale (const Subject *subject, const GArray *outlines, const double *scales,
                     int n_scales)
{
  Subject other = *subject;
  double largest = subject->scale;
  int best = -1;

  /* All are judged on the same pixels, or a wider rim would thin its error out. */
  for (int i = 0; i < n_scales; i++)
    largest = MAX (largest, scales[i]);

  double min = n_scales > 0 ? NEARER_SCALE * mismatch (subject, outlines, largest) : 0;

  for (int i = 0; i < n_scales; i++) {
    if ((other.scale = scales[i]) == subject->scale)
      continue;

    double levels = mismatch (&other, outlines, largest);

    g_debug ("Scale %.2f is off by %.2f levels, and has to beat %.2f", other.scale, levels, min);
    if (levels < min) {
      min = levels;
      best = i;
    }
  }
  return best;
}
