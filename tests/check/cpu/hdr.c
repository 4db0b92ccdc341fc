/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Glass on video that is HDR or has a wide gamut. */
#include <glib/gstdio.h>

#include "light.h"
#include "rig.h"
#include "scenes.h"

#define WIDTH 120
#define HEIGHT 72
#define GLASS "scale=1 rectangle=<10,10,100,52>"

#define SDR "bt709"
#define DISPLAY_P3 "2:3:7:11"

static const char *const curves[] = {"bt2100-pq", "bt2100-hlg"};

static GstVideoInfo
video_info (GstVideoFormat format, const char *colorimetry, int width, int height)
{
  GstVideoInfo info = frame_info (format, width, height);

  ck_assert (gst_video_colorimetry_from_string (&info.colorimetry, colorimetry));
  if (GST_VIDEO_INFO_IS_RGB (&info)) {
    info.colorimetry.matrix = GST_VIDEO_COLOR_MATRIX_RGB;
    info.colorimetry.range = GST_VIDEO_COLOR_RANGE_0_255;
  }
  return info;
}

static GstVideoInfo
p010_info (const char *colorimetry)
{
  return video_info (GST_VIDEO_FORMAT_P010_10LE, colorimetry, WIDTH, HEIGHT);
}

static Picture *
draw (Rig *rig, const Picture *video, const GstVideoInfo *info)
{
  g_autoptr (GstBuffer) input = frame_from_picture (video, info);
  g_autoptr (GstBuffer) output = rig_push (rig, input, info, 0);
  g_autofree char *warning = rig_pop_complaint (rig, GST_MESSAGE_WARNING);

  ck_assert_msg (output, "%s", rig_pop_complaint (rig, GST_MESSAGE_ERROR));
  ck_assert_msg (!warning, "%s", warning);
  return frame_to_picture (output, info);
}

/* The light that comes out over a flat backdrop. */
static Picture *
draw_on_light (Rig *rig, const GstVideoInfo *info, float red, float green, float blue)
{
  g_autoptr (Picture) light = backdrop_flat (info->width, info->height, red, green, blue);
  g_autoptr (Picture) video = light_to_video (light, &info->colorimetry);
  g_autoptr (Picture) drawn = draw (rig, video, info);

  return light_from_video (drawn, &info->colorimetry);
}

/* In the middle of the glass, over a flat grey. */
static double
nits_through (Rig *rig, const char *colorimetry, float nits)
{
  GstVideoInfo info = p010_info (colorimetry);
  float grey = nits / LIGHT_WHITE_NITS;
  g_autoptr (Picture) light = draw_on_light (rig, &info, grey, grey, grey);

  return picture_at (light, WIDTH / 2, HEIGHT / 2)[1] * LIGHT_WHITE_NITS;
}

GST_START_TEST (light_glass_over_black_is_42_nits)
{
  g_autoptr (Rig) rig = rig_new (GLASS);

  for (guint i = 0; i < G_N_ELEMENTS (curves); i++)
    assert_near (nits_through (rig, curves[i], 0), 42, 1);
}
GST_END_TEST

GST_START_TEST (glass_that_is_barely_there_leaves_a_highlight)
{
  g_autoptr (Rig) rig = rig_new (GLASS " presence=0.01");

  /* One code of 10-bit PQ is 1 % of the light, and one of 8 bits is 4 %. */
  for (guint i = 0; i < G_N_ELEMENTS (curves); i++)
    assert_near (nits_through (rig, curves[i], 1000), 1000, backend_is_deep () ? 25 : 50);
}
GST_END_TEST

GST_START_TEST (clear_glass_keeps_a_highlight_and_a_wide_colour)
{
  g_autoptr (Rig) rig = rig_new (GLASS " role=clear");
  GstVideoInfo info = p010_info (curves[0]);
  /* Half of BT.2020's green. */
  g_autoptr (Picture) green = draw_on_light (rig, &info, -0.29f, 0.566f, -0.05f);

  for (guint i = 0; i < G_N_ELEMENTS (curves); i++)
    ck_assert_int_gt (nits_through (rig, curves[i], 1000), 850);
  ck_assert_int_gt (nits_through (rig, curves[0], 4000), 3300);
  assert_near (picture_at (green, WIDTH / 2, HEIGHT / 2)[0], -0.25, 0.03);
}
GST_END_TEST

GST_START_TEST (highlights_roll_off_through_frosted_glass)
{
  static const float nits[] = {100, 203, 1000, 4000, 10000};
  g_autoptr (Rig) rig = rig_new (GLASS " dark=%d", __i__);
  double last = 0, last_ratio = INFINITY;

  for (guint i = 0; i < G_N_ELEMENTS (nits); i++) {
    double through = nits_through (rig, curves[0], nits[i]);

    ck_assert_msg (through > last && through / nits[i] < last_ratio, "%g cd/m2 of %g", through,
                   nits[i]);
    last = through;
    last_ratio = through / nits[i];
  }
}
GST_END_TEST

/* The colour is far outside BT.709, and five times as bright as white in red. */
GST_START_TEST (a_shadow_keeps_the_hue_of_a_bright_wide_colour)
{
  GstVideoInfo info = video_info (GST_VIDEO_FORMAT_Y444_12LE, curves[0], 200, 200);
  g_autoptr (Rig) rig = rig_new ("scale=2 role=button rectangle=<20,20,160,100>");
  g_autoptr (Picture) video = picture_new (200, 200);

  for (int i = 0; i < 200 * 200; i++)
    memcpy (video->levels[i], (float[]){191, 26, 26}, sizeof (float[3]));

  g_autoptr (Picture) drawn = draw (rig, video, &info);

  ck_assert (picture_at (drawn, 100, 123)[0] < 190.5);
  for (int y = 123; y < 200; y++)
    assert_near (picture_at (drawn, 100, y)[1], 26, 3);
}
GST_END_TEST

/* PQ gives tens of codes to the light of a rounding error. */
GST_START_TEST (a_shadow_leaves_a_channel_at_0)
{
  GstVideoInfo info = video_info (GST_VIDEO_FORMAT_GBR_12LE, curves[__i__], 200, 200);
  g_autoptr (Rig) rig = rig_new ("scale=2 role=button rectangle=<20,20,160,100>");

  for (int colour = 1; colour < 7; colour++) {
    g_autoptr (Picture) video =
        backdrop_flat (200, 200, colour & 1 ? 170 : 0, colour & 2 ? 170 : 0, colour & 4 ? 170 : 0);
    g_autoptr (Picture) drawn = draw (rig, video, &info);

    ck_assert (picture_rms (drawn, video, 90, 123, 110, 125) > 0.1);
    for (int i = 0; i < 3 * (200 - 123); i++)
      if (!(colour >> i % 3 & 1))
        assert_near (picture_at (drawn, 100, 123 + i / 3)[i % 3], 0, 0.1);
  }
}
GST_END_TEST

/* A phone's is 1.30 of white at the top, and 1.04 at the side. */
GST_START_TEST (the_highlight_rises_above_white)
{
  GstVideoInfo info = video_info (GST_VIDEO_FORMAT_Y444_12LE, curves[__i__], 200, 200);
  g_autoptr (Rig) rig = rig_new ("scale=3 rectangle=<28,28,144,144>");
  g_autoptr (Picture) light = draw_on_light (rig, &info, 1, 1, 1);

  GST_INFO ("top %.2f, side %.2f", picture_at (light, 100, 28)[1], picture_at (light, 28, 100)[1]);
  assert_near (picture_at (light, 100, 28)[1], 1.3, 0.08);
  ck_assert (picture_at (light, 28, 100)[1] < 1.04);
  assert_near (picture_at (light, 100, 100)[1], 1, 0.05);
}
GST_END_TEST

static char *
write_icon (void)
{
  char *path = NULL;

  g_close (g_file_open_tmp ("glass-XXXXXX.svg", &path, NULL), NULL);
  ck_assert (g_file_set_contents (path,
                                  "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>"
                                  "<rect width='9' height='9' fill='rgb(200,140,110)'/></svg>",
                                  -1, NULL));
  return path;
}

/* Over the brightest backdrop too: none of it may show through the icon. */
GST_START_TEST (an_icon_has_its_own_colour)
{
  static const char *const colorimetries[] = {"bt2100-pq", "bt2100-hlg", DISPLAY_P3, "2:6:7:7"};
  static const float colour[3] = {200, 140, 110};
  g_autofree char *path = write_icon ();
  g_autoptr (Rig) rig = rig_new (GLASS " icon=%s", path);
  GstVideoColorimetry srgb;

  gst_video_colorimetry_from_string (&srgb, "sRGB");
  for (guint i = 0; i < 2 * G_N_ELEMENTS (colorimetries); i++) {
    GstVideoInfo info = p010_info (colorimetries[i / 2]);
    float grey = i % 2 ? 50 : 0;
    g_autoptr (Picture) light = draw_on_light (rig, &info, grey, grey, grey);
    g_autoptr (Picture) shown = light_to_video (light, &srgb);

    for (int c = 0; c < 3; c++)
      assert_near (picture_at (shown, WIDTH / 2, HEIGHT / 2)[c], colour[c],
                   backend_is_deep () ? 1.5 : 4);
  }
  g_remove (path);
}
GST_END_TEST

/* The rms difference, in SDR levels, between glass on SDR video and on its twin. */
static double
gap_between (Rig *rig, const Picture *backdrop, const Picture *twin, GstVideoFormat format,
             const char *sdr, const char *colorimetry)
{
  int width = backdrop->width, height = backdrop->height;
  GstVideoInfo sdr_info = video_info (format, sdr, width, height);
  GstVideoInfo info = video_info (format, colorimetry, width, height);
  g_autoptr (Picture) expected = draw (rig, backdrop, &sdr_info), drawn = draw (rig, twin, &info);
  g_autoptr (Picture) shown = light_convert (drawn, colorimetry, sdr);

  ck_assert (picture_rms (expected, backdrop, 20, 20, 100, 52) > 4);
  return picture_rms (shown, expected, 20, 20, 100, 52);
}

static double
gap_to_twin (Rig *rig, const Picture *backdrop, GstVideoFormat format, const char *sdr,
             const char *colorimetry)
{
  g_autoptr (Picture) twin = light_convert (backdrop, sdr, colorimetry);

  return gap_between (rig, backdrop, twin, format, sdr, colorimetry);
}

/* Labels are left out: they are sRGB, which SDR video shows with a slightly different curve. */
GST_START_TEST (glass_is_the_sdr_glass_in_the_same_light)
{
  static const char *const glasses[] = {
      "dark=false",    "dark=true",  "tint-color=0xc0ff3060", "role=menu", "role=today",
      "adaptive=true", "role=clear",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  g_autoptr (Picture) backdrop = backdrop_random (random, WIDTH, HEIGHT);
  g_autoptr (Rig) rig = rig_new (GLASS " %s", glasses[__i__]);

  /* As in a photograph, no channel is near 0 beside a bright one: the next test has those. */
  for (int i = 0; i < WIDTH * HEIGHT; i++) {
    float *rgb = backdrop->levels[i], peak = fmaxf (rgb[0], fmaxf (rgb[1], rgb[2]));

    for (int c = 0; c < 3; c++)
      rgb[c] = glass_lerp (rgb[c], peak, 0.25f);
  }
  for (guint i = 0; i < G_N_ELEMENTS (curves); i++) {
    double gap = gap_to_twin (rig, backdrop, GST_VIDEO_FORMAT_Y444_10LE, SDR, curves[i]);

    GST_INFO ("%.2f rms: %s, %s", gap, curves[i], glasses[__i__]);
    ck_assert_msg (gap < (backend_is_deep () ? 1 : 2), "%.2f levels rms on %s", gap, curves[i]);
  }
}
GST_END_TEST

/* Such a backdrop is converted at half size, and toned on its blur's coarse grid. */
GST_START_TEST (a_whole_frame_blur_is_the_sdr_blur)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (Picture) sharp = backdrop_random (random, 250, 150),
                      backdrop = picture_blur (sharp, 2, 2);
  g_autoptr (Rig) rig = rig_new ("scale=1 role=control-center");

  assert_near (gap_to_twin (rig, backdrop, GST_VIDEO_FORMAT_Y444_10LE, SDR, curves[__i__]), 0,
               backend_is_deep () ? 1 : 2);
}
GST_END_TEST

/* A channel at 0 comes back from 10 bits as a little light, which is many levels of SDR. The
 * output has 12 bits, since a saturated face would lose as much again in 10. */
GST_START_TEST (glass_over_colour_bars_is_the_sdr_glass)
{
  g_autoptr (Rig) rig = rig_new (GLASS);

  for (int bar = 1; bar < 7; bar++) {
    g_autoptr (Picture) backdrop =
        backdrop_flat (WIDTH, HEIGHT, bar & 1 ? 191 : 0, bar & 2 ? 191 : 0, bar & 4 ? 191 : 0);
    g_autoptr (Picture) twin = light_convert (backdrop, SDR, curves[__i__]);
    GstVideoInfo coded = p010_info (curves[__i__]);
    g_autoptr (GstBuffer) frame = frame_from_picture (twin, &coded);
    g_autoptr (Picture) rounded = frame_to_picture (frame, &coded);
    double gap =
        gap_between (rig, backdrop, rounded, GST_VIDEO_FORMAT_I420_12LE, SDR, curves[__i__]);

    GST_INFO ("%.2f rms: bar %d", gap, bar);
    ck_assert_msg (gap < 1.5, "%.2f levels rms over bar %d", gap, bar);
  }
}
GST_END_TEST

GST_START_TEST (on_wide_sdr_video_only_colours_change)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Picture) backdrop = backdrop_random (random, WIDTH, HEIGHT);
  g_autoptr (Picture) grey = backdrop_flat (WIDTH, HEIGHT, 90, 90, 90);
  g_autoptr (Rig) rig = rig_new (GLASS " label=Hi");
  GstVideoInfo plain = video_info (GST_VIDEO_FORMAT_RGBA, "sRGB", WIDTH, HEIGHT);
  GstVideoInfo wide = video_info (GST_VIDEO_FORMAT_RGBA, DISPLAY_P3, WIDTH, HEIGHT);
  g_autoptr (Picture) on_plain = draw (rig, backdrop, &plain),
                      on_wide = draw (rig, backdrop, &wide);

  ck_assert (picture_rms (on_plain, on_wide, 0, 0, WIDTH, HEIGHT) == 0);
  rig_set (rig, "tint-color=0xffff3060");
  assert_near (gap_to_twin (rig, grey, GST_VIDEO_FORMAT_RGBA, "sRGB", DISPLAY_P3), 0, 1.5);
}
GST_END_TEST

/* A backdrop whose left half has highlights, and whose lower half has colours beyond BT.709. */
static Picture *
hdr_backdrop (GRand *random, const GstVideoInfo *info)
{
  g_autoptr (Picture) sharp = backdrop_random (random, info->width, info->height);
  g_autoptr (Picture) light = picture_blur (sharp, 2, 2);

  for (int i = 0; i < info->width * info->height; i++) {
    float *rgb = light->levels[i], gain = 4.0f - 3.5f * (i % info->width) / info->width;

    for (int c = 0; c < 3; c++)
      rgb[c] = gain * (0.02f + powf (rgb[c] / 255, 2.4f));
    if (i / info->width > info->height / 2)
      rgb[0] -= 0.2f * rgb[1];
  }
  return light_to_video (light, &info->colorimetry);
}

/* RGBA reaches GL as a texture. */
static const GstVideoFormat formats[] = {GST_VIDEO_FORMAT_P010_10LE, GST_VIDEO_FORMAT_RGBA,
                                         GST_VIDEO_FORMAT_I422_10LE, GST_VIDEO_FORMAT_Y444_16LE};

GST_START_TEST (random_scenes_match_the_reference)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  GstVideoInfo info =
      video_info (formats[__i__ / 2 % G_N_ELEMENTS (formats)], curves[__i__ % 2], 151, 109);
  g_autoptr (Picture) backdrop = hdr_backdrop (random, &info);
  Scene scene = scene_random (random, info.width, info.height);
  g_autofree char *properties = scene_properties (&scene);
  g_autoptr (Rig) rig = rig_new ("%s", properties);
  g_autoptr (GstBuffer) input = frame_from_picture (backdrop, &info);
  g_autoptr (GstBuffer) output = rig_push (rig, input, &info, 0);
  g_autoptr (Picture) exact = frame_to_picture (input, &info);

  scene.colorimetry = info.colorimetry;
  scene.subsampled = info.finfo->w_sub[1] ? &info : NULL;

  GlassBox box = scene_draw_reference (&scene, exact);
  g_autoptr (GstBuffer) coded = frame_from_picture (exact, &info);
  g_autoptr (Picture) expected =
      scene.subsampled ? picture_copy (exact) : frame_to_picture (coded, &info);
  g_autoptr (Picture) drawn = frame_to_picture (output, &info);
  double rms = picture_rms (drawn, expected, box.x0, box.y0, box.x1, box.y1);

  GST_INFO ("%.2f rms: %s", rms, GST_VIDEO_INFO_NAME (&info));
  ck_assert_msg (rms < (info.finfo->w_sub[1] ? 1.5 : 1), "%s: %.2f levels rms", properties, rms);
  box = glass_box_grow (box, 2, 1);
  ck_assert (frames_match_outside (input, output, &info, box.x0, box.y0, box.x1, box.y1));
}
GST_END_TEST

/* The corners of a disc's box are converted with it, and must come back as they were. */
GST_START_TEST (pixels_beside_the_glass_keep_their_bits)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Picture) noise = picture_new (128, 128);
  g_autoptr (Rig) rig = rig_new ("scale=2 rectangle=<4,4,120,120> radius=60");

  for (int i = 0; i < 3 * noise->width * noise->height; i++)
    noise->levels[i / 3][i % 3] = g_rand_double (random) * 255;
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    GstVideoInfo info = video_info (formats[i], curves[i % 2], noise->width, noise->height);
    g_autoptr (GstBuffer) input = frame_from_picture (noise, &info);
    g_autoptr (Picture) before = frame_to_picture (input, &info), after = draw (rig, noise, &info);

    ck_assert (picture_rms (before, after, 40, 40, 88, 88) > 20);
    ck_assert (picture_rms (before, after, 0, 0, 16, 16) == 0);
  }
}
GST_END_TEST

GST_START_TEST (fields_do_not_mix)
{
  GstVideoInfo info = p010_info (curves[0]);
  g_autoptr (Picture) light = picture_new (WIDTH, HEIGHT);
  g_autoptr (Rig) rig = rig_new (GLASS);
  double nits[2] = {nits_through (rig, curves[0], 0), nits_through (rig, curves[0], 1000)};

  for (int i = 0; i < 3 * WIDTH * HEIGHT; i++)
    light->levels[i / 3][i % 3] = i / 3 / WIDTH % 2 ? 1000.0f / LIGHT_WHITE_NITS : 0;
  info.interlace_mode = GST_VIDEO_INTERLACE_MODE_INTERLEAVED;

  g_autoptr (Picture) comb = light_to_video (light, &info.colorimetry);
  g_autoptr (Picture) drawn = draw (rig, comb, &info);
  g_autoptr (Picture) shown = light_from_video (drawn, &info.colorimetry);

  /* Below the shade at the top. */
  for (int y = 32; y < 48; y++)
    assert_near (picture_at (shown, WIDTH / 2, y)[1] * LIGHT_WHITE_NITS / nits[y % 2], 1, 0.02);
}
GST_END_TEST

/* Only what the glass reaches is converted, into memory that held an earlier frame. */
GST_START_TEST (a_frame_depends_on_no_earlier_one_nor_on_threads_or_kernels)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  GstVideoInfo info = video_info (GST_VIDEO_FORMAT_P010_10LE, curves[__i__ % 2], 499, 301);
  g_autoptr (Picture) backdrop = hdr_backdrop (random, &info);
  g_autoptr (Picture) white = backdrop_flat (info.width, info.height, 255, 255, 255);
  const char *glasses = "scale=1 rectangle=<200,120,90,44> label=Hi";
  const char *more = __i__ < 2 ? "glass1::presence=0" : "glass1::presence=1";

  if (__i__ % 2)
    info.interlace_mode = GST_VIDEO_INTERLACE_MODE_INTERLEAVED;

  g_autoptr (Rig) used = rig_new ("n-threads=4 %s glass1::role=today", glasses);

  g_free (draw (used, white, &info));
  rig_set (used, "%s", more);

  g_autoptr (Picture) second = draw (used, backdrop, &info);

  g_setenv ("GLASS_KERNELS", (const char *[]){"orc", "v128", "avx2", "orc"}[__i__], TRUE);
  g_autoptr (Rig) fresh = rig_new ("n-threads=1 %s glass1::role=today %s", glasses, more);
  g_autoptr (Picture) first = draw (fresh, backdrop, &info);
  g_unsetenv ("GLASS_KERNELS");

  ck_assert (picture_rms (first, second, 0, 0, info.width, info.height) == 0);
}
GST_END_TEST

static Suite *
hdr_suite (void)
{
  Suite *suite = suite_create ("hdr");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, light_glass_over_black_is_42_nits);
  tcase_add_test (tests, glass_that_is_barely_there_leaves_a_highlight);
  tcase_add_test (tests, clear_glass_keeps_a_highlight_and_a_wide_colour);
  tcase_add_loop_test (tests, highlights_roll_off_through_frosted_glass, 0, 2);
  tcase_add_loop_test (tests, a_whole_frame_blur_is_the_sdr_blur, 0, 2);
  tcase_add_test (tests, an_icon_has_its_own_colour);
  tcase_add_loop_test (tests, glass_is_the_sdr_glass_in_the_same_light, 0, 7);
  tcase_add_test (tests, on_wide_sdr_video_only_colours_change);
  tcase_add_loop_test (tests, random_scenes_match_the_reference, 0, backend_is_gl () ? 4 : 16);
  tcase_add_test (tests, pixels_beside_the_glass_keep_their_bits);
  tcase_add_test (tests, fields_do_not_mix);
  if (backend_is_deep ()) {
    tcase_add_loop_test (tests, glass_over_colour_bars_is_the_sdr_glass, 0, 2);
    tcase_add_test (tests, a_shadow_keeps_the_hue_of_a_bright_wide_colour);
    tcase_add_loop_test (tests, the_highlight_rises_above_white, 0, 2);
  }
  if (!backend_is_gl ()) {
    tcase_add_loop_test (tests, a_shadow_leaves_a_channel_at_0, 0, 2);
    tcase_add_loop_test (tests, a_frame_depends_on_no_earlier_one_nor_on_threads_or_kernels, 0, 4);
  }
  return suite;
}

GST_CHECK_MAIN (hdr)
