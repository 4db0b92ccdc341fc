/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "look/device.h"

#include "look/search.h"
#include "outline/track.h"

/* All authored. */
#define SMALLEST_IPAD_PX 1488
#define LONGEST_IPAD_SHAPE 1.55
#define PHONE_WIDTH_PT 402.0
#define LARGEST_SCALE 3.4
#define MAX_JUDGED 6
#define RIM_DEPTH_PT 1.5
/* To be chosen, a superseded profile and an unexpected scale must cut the error to these fractions.
 */
#define CLEARLY_NEARER 0.6
#define NEARER_SCALE 0.75
/* Outlines are sought again at a scale that is this far from the one at which they were found. */
#define OTHER_SCALE_RATIO 1.3

double
device_scale (int width, int height)
{
  static const int iphones_px[] = {750, 828, 1125, 1170, 1179, 1206, 1242, 1260, 1284, 1290, 1320};
  int short_px = MIN (width, height), long_px = MAX (width, height);

  for (guint i = 0; i < G_N_ELEMENTS (iphones_px); i++)
    if (iphones_px[i] == short_px || iphones_px[i] == width)
      return iphones_px[i] < 1000 ? 2 : 3;
  return short_px >= SMALLEST_IPAD_PX && long_px <= LONGEST_IPAD_SHAPE * short_px ? 2 : 0;
}

/* A geometric mean, so that no one glass that is far off decides. */
static double
mismatch (Pair *pair, const GEnumValue *profile, double scale, double rim_scale)
{
  guint n = MIN (pair->regions->len, MAX_JUDGED);
  double sum = 0;

  pair->sketcher->frame.profile = profile->value;
  pair->scale = scale;
  for (guint i = 0; i < n; i++) {
    Glass glass = glass_usual (g_array_index (pair->regions, Region, i).outline, scale);

    sum += log (0.1 + look_mismatch (pair, glass, MAX (RIM_DEPTH_PT * rim_scale, 2))) / n;
  }
  g_debug ("Profile %s at scale %.2f is off by %.2f levels", profile->value_nick, scale, exp (sum));
  return exp (sum);
}

/* The footage's scale holds, unless the glass was clearly drawn at one of `scales`. */
static void
identify (Footage *footage, const GArray *tracks, const double *scales, int n_scales)
{
  /* These are earlier models of the release that `refined` is of. */
  static const char *const superseded[] = {"measured", "legacy", NULL};
  RenderSettings *settings = &footage->settings;
  gboolean finds_profile = footage->options->finds_profile;

  if (tracks->len == 0 || (!finds_profile && n_scales == 0))
    return;

  g_autoptr (Pair) pair = pair_at (footage, tracks, tracks_typical_time_s (tracks));
  g_autoptr (GEnumClass) profiles = g_type_class_ref (glass_profile_get_type ());
  double min = INFINITY, own = pair->scale, largest = own;

  for (const GEnumValue *profile = profiles->values; profile->value_nick && finds_profile;
       profile++) {
    double levels = mismatch (pair, profile, own, own) /
                    (g_strv_contains (superseded, profile->value_nick) ? CLEARLY_NEARER : 1);

    settings->profile = levels < min ? profile : settings->profile;
    min = MIN (min, levels);
  }
  /* All are judged on the same pixels, or a wider rim would thin its error out. */
  for (int i = 0; i < n_scales; i++)
    largest = MAX (largest, footage->zoom_y * scales[i]);
  min = n_scales ? NEARER_SCALE * mismatch (pair, settings->profile, own, largest) : 0;
  for (int i = 0; i < n_scales; i++) {
    double scale = footage->zoom_y * scales[i];
    double levels = scale == own ? min : mismatch (pair, settings->profile, scale, largest);

    settings->scale = levels < min ? scales[i] : settings->scale;
    min = MIN (min, levels);
  }
  footage->sketcher->frame.profile = settings->profile->value;
}

Recording *
device_measure (Footage *footage)
{
  RenderSettings *settings = &footage->settings;
  const Options *options = footage->options;
  int width = footage->backdrop->width, height = footage->backdrop->height;
  /* Our own render has the filter's default, and a crop has a screen's. */
  const double scales[] = {render_scale (settings->scale, width, height), 3, 2, 1};
  double guess = device_scale (width, height);
  gboolean may_be_crop = guess == 0 && (options->finds_profile || options->ignores_ink ||
                                        footage->backdrop_kind == BACKDROP_REBUILT);
  int n_scales = settings->scale > 0 || !options->fits ? 0 : may_be_crop ? 4 : 1;

  /* A wide picture is taken for a strip of a phone. */
  if (may_be_crop && width > height && width / PHONE_WIDTH_PT <= LARGEST_SCALE)
    guess = width / PHONE_WIDTH_PT;
  settings->scale = n_scales > 0 && guess > 0 ? guess : scales[0];

  Recording *capture = measure_capture (footage, settings->scale);

  /* A rim is seen only at about its own scale, which the size of a crop does not tell. */
  for (int i = 1; i < n_scales - 1 && capture->tracks->len == 0 && footage->capture->is_still;
       i++) {
    recording_free (capture);
    capture = measure_capture (footage, scales[i]);
    settings->scale = capture->tracks->len > 0 ? scales[i] : settings->scale;
  }
  guess = settings->scale;
  identify (footage, capture->tracks, scales, n_scales);
  if (fabs (log (settings->scale / guess)) > log (OTHER_SCALE_RATIO)) {
    recording_free (capture);
    capture = measure_capture (footage, settings->scale);
    identify (footage, capture->tracks, scales, 0);
  }
  return capture;
}
