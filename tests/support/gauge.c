/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gauge.h"

#include <complex.h>

#include "scenes.h"

#define PLAIN_GLASSES 3
#define CIRCLE_RADIUS_PX 96

/* Odd, so that no two phases round alike. A thin strip can afford more of them. */
#define WAVE_PHASES 7
#define STRIP_PHASES 15
/* Dim enough that no rim clips. */
#define WAVE_MEAN 85
#define WAVE_AMPLITUDE 75
/* Past the frame's edge there is no wave, so the wide blur must not reach it. */
#define LENS_MARGIN_PX 140
#define LENS_REACH_PX 200

static void
reset (Rig *rig)
{
  rig_set (rig, "scale=3 reduce-transparency=false increase-contrast=false");
  for (int i = 0; i < PLAIN_GLASSES; i++) {
    static const char *const plain[] = {"role=pill",
                                        "rectangle=<-2000,-2000,5000,5000>",
                                        "tint=50",
                                        "dark=false",
                                        "radius=-1",
                                        "formation=0",
                                        "press=0",
                                        "tint-color=0",
                                        "dim=-1",
                                        "adaptive=false",
                                        "lens-amount=-1",
                                        "lens-height=-1",
                                        "lens-roundness=-1",
                                        "blur=-1",
                                        "zoom=1",
                                        "anchor=center",
                                        "source=",
                                        "group=",
                                        "spacing=0",
                                        "inside=",
                                        "label=",
                                        "font-desc=",
                                        "icon=",
                                        "mask=",
                                        "wallpaper=",
                                        "tabs=<>",
                                        "selected=0"};

    for (guint j = 0; j < G_N_ELEMENTS (plain); j++)
      rig_set (rig, "glass%d::%s", i, plain[j]);
    rig_set (rig, "glass%d::presence=%d", i, i == 0);
  }
}

/* Declares `text`, from the variable arguments. */
#define FORMAT_AS_TEXT(format)                                                                     \
  va_list arguments;                                                                               \
  va_start (arguments, format);                                                                    \
  g_autofree char *text = g_strdup_vprintf (format, arguments);                                    \
  va_end (arguments)

Picture *
gauge_draw (Rig *rig, const Picture *backdrop, const char *properties, ...)
{
  FORMAT_AS_TEXT (properties);

  reset (rig);
  rig_set (rig, "%s", text);
  return rig_draw (rig, backdrop, 0);
}

double
gauge_level (Rig *rig, double grey, const char *properties, ...)
{
  FORMAT_AS_TEXT (properties);
  g_autoptr (Picture) flat = backdrop_flat (4, 4, grey, grey, grey);
  g_autoptr (Picture) drawn = gauge_draw (rig, flat, "%s", text);

  return drawn->levels[0][1];
}

double
gauge_on_circle (Rig *rig, double grey, double degrees, double depth_px, const char *properties)
{
  double angle = degrees * G_PI / 180, reach_px = CIRCLE_RADIUS_PX - depth_px;

  return gauge_level (rig, grey, "rectangle=<%f,%f,%d,%d> radius=%d %s",
                      0.5 - reach_px * sin (angle) - CIRCLE_RADIUS_PX,
                      0.5 + reach_px * cos (angle) - CIRCLE_RADIUS_PX, 2 * CIRCLE_RADIUS_PX,
                      2 * CIRCLE_RADIUS_PX, CIRCLE_RADIUS_PX, properties);
}

double
gauge_sigma (Rig *rig, double most_px, const char *properties, ...)
{
  FORMAT_AS_TEXT (properties);
  int half = 4 * most_px + 4;
  g_autoptr (Picture) step = picture_new (2 * half, 4);

  /* Short of white, which some tones clip. */
  for (int i = 0; i < step->width * step->height; i++)
    for (int c = 0; c < 3; c++)
      step->levels[i][c] = i % step->width < half ? 0 : 220;

  g_autoptr (Picture) drawn = gauge_draw (rig, step, "%s", text);
  double low = drawn->levels[0][1], high = drawn->levels[2 * half - 1][1], variance = 0;

  for (int x = 0; x < 2 * half; x++)
    variance += fabs ((2 * (x - half) + 1) * (drawn->levels[x][1] - (x < half ? low : high)));
  return sqrt (variance / (high - low));
}

static Picture *
map_lens (Rig *rig, int width, int height, GaugeAxis axis, int period_px, const char *properties)
{
  int length = axis == GAUGE_X ? width : height;
  int n_phases = MIN (width, height) > 2 ? WAVE_PHASES : STRIP_PHASES;
  g_autofree float complex *sums = g_new0 (float complex, 3 * (gsize) width * height);
  g_autofree float complex *wave = g_new0 (float complex, length);
  Picture *picture = picture_new (width, height);

  reset (rig);
  /* In-app glass would mix in a blur that its lens does not bend. */
  rig_set (rig, "%s blur=0 glass1::blur=0", properties);
  for (int step = 0; step < n_phases; step++) {
    for (int i = 0; i < length; i++)
      wave[i] = cexp (-2 * I * G_PI * ((double) i / period_px + (double) step / n_phases));
    for (int i = 0; i < width * height; i++)
      for (int c = 0; c < 3; c++)
        picture->levels[i][c] =
            WAVE_MEAN + WAVE_AMPLITUDE * crealf (wave[axis == GAUGE_X ? i % width : i / width]);

    g_autoptr (Picture) drawn = rig_draw (rig, picture, 0);

    for (int i = 0; i < width * height; i++)
      for (int c = 0; c < 3; c++)
        sums[3 * i + c] += drawn->levels[i][c] * wave[axis == GAUGE_X ? i % width : i / width];
  }
  for (int i = 0; i < width * height; i++)
    for (int c = 0; c < 3; c++)
      picture->levels[i][c] = cargf (sums[3 * i + c]) / (2 * G_PI) * period_px;
  return picture;
}

Picture *
gauge_lens_map (Rig *rig, int width, int height, GaugeAxis axis, const char *properties)
{
  return map_lens (rig, width, height, axis, 2 * GAUGE_RANGE_PX, properties);
}

/* The frame is a thin strip across the edge. */
Picture *
gauge_lens_within (int range_px, Rig *rig, GaugeSide side, int width, int height,
                   const char *properties, ...)
{
  FORMAT_AS_TEXT (properties);
  gboolean across = side == GAUGE_LEFT || side == GAUGE_RIGHT;
  gboolean far = side == GAUGE_BOTTOM || side == GAUGE_RIGHT;
  int length = 2 * LENS_MARGIN_PX + LENS_REACH_PX;
  int start = far ? length - LENS_MARGIN_PX - (across ? width : height) : LENS_MARGIN_PX;
  g_autofree char *placed =
      g_strdup_printf ("rectangle=<%d,%d,%d,%d> %s", across ? start : 1 - width / 2,
                       across ? 1 - height / 2 : start, width, height, text);
  g_autoptr (Picture) map = map_lens (rig, across ? length : 2, across ? 2 : length,
                                      across ? GAUGE_X : GAUGE_Y, 2 * range_px, placed);
  Picture *lens = picture_new (LENS_REACH_PX, 1);

  for (int depth = 0; depth < LENS_REACH_PX; depth++) {
    int at = far ? length - 1 - LENS_MARGIN_PX - depth : LENS_MARGIN_PX + depth;

    for (int c = 0; c < 3; c++)
      lens->levels[depth][c] =
          (far ? -1 : 1) * picture_sample (map, across ? at : 0.5f, across ? 0.5f : at, c);
  }
  return lens;
}

Picture *
gauge_target (GlassBox box)
{
  GstHarness *harness = gst_harness_new_parse ("glasstestsrc num-buffers=1");
  Picture *picture = picture_new (box.x1 - box.x0, box.y1 - box.y0);
  GstMapInfo map;

  gst_harness_set_sink_caps_str (harness, "video/x-raw,format=RGBA,width=1170,height=2532");
  gst_harness_play (harness);

  g_autoptr (GstBuffer) frame = gst_harness_pull (harness);

  g_assert_true (gst_buffer_map (frame, &map, GST_MAP_READ));
  for (int y = box.y0; y < box.y1; y++)
    for (int x = box.x0; x < box.x1; x++)
      for (int c = 0; c < 3; c++)
        picture_at (picture, x - box.x0, y - box.y0)[c] = map.data[4 * (y * 1170 + x) + c];
  gst_buffer_unmap (frame, &map);
  gst_harness_teardown (harness);
  return picture;
}

double
gauge_mean (const Picture *picture, GlassBox box)
{
  double sum = 0;

  for (int y = box.y0; y < box.y1; y++)
    for (int x = box.x0; x < box.x1; x++)
      sum += picture_at (picture, x, y)[1];
  return sum / ((box.x1 - box.x0) * (box.y1 - box.y0));
}
