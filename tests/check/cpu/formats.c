/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Frames as they really come: padded, shared, tiny, interlaced, deep, and changing. */
#include "backend.h"
#include "rig.h"
#include "scenes.h"

#define GLASS "scale=1 rectangle=<20.5,14,70,36>"

static const GstVideoFormat formats[] = {
    GST_VIDEO_FORMAT_BGRA,     GST_VIDEO_FORMAT_RGB,       GST_VIDEO_FORMAT_I420,
    GST_VIDEO_FORMAT_NV12,     GST_VIDEO_FORMAT_Y42B,      GST_VIDEO_FORMAT_YUY2,
    GST_VIDEO_FORMAT_AYUV,     GST_VIDEO_FORMAT_P010_10LE, GST_VIDEO_FORMAT_I420_10LE,
    GST_VIDEO_FORMAT_GRAY8,    GST_VIDEO_FORMAT_A422_10LE, GST_VIDEO_FORMAT_P016_LE,
    GST_VIDEO_FORMAT_RGBA64_LE};

static GstBuffer *
random_frame (const GstVideoInfo *info)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Picture) backdrop = backdrop_random (random, info->width, info->height);

  return frame_from_picture (backdrop, info);
}

static GstBuffer *
draw_frame (GstBuffer *frame, const GstVideoInfo *info, const char *properties)
{
  g_autoptr (Rig) rig = rig_new ("%s", properties);
  GstBuffer *output = rig_push (rig, frame, info, 0);

  ck_assert_msg (output, "%s", rig_pop_complaint (rig, GST_MESSAGE_ERROR));
  return output;
}

static Picture *
draw_picture (const Picture *backdrop, const GstVideoInfo *info, const char *properties)
{
  g_autoptr (GstBuffer) input = frame_from_picture (backdrop, info);
  g_autoptr (GstBuffer) output = draw_frame (input, info, properties);

  return frame_to_picture (output, info);
}

GST_START_TEST (a_shared_frame_is_left_alone)
{
  GstVideoInfo info = frame_info (formats[__i__], 120, 70);
  g_autoptr (GstBuffer) input = random_frame (&info), pristine = random_frame (&info);
  g_autoptr (GstBuffer) output = draw_frame (input, &info, GLASS);

  ck_assert (frames_match (input, pristine, &info));
  ck_assert (!frames_match (input, output, &info));
  ck_assert (frames_match_outside (input, output, &info, 12, 12, 100, 64));
}
GST_END_TEST

GST_START_TEST (a_copy_keeps_even_the_padding)
{
  GstVideoInfo info = frame_info (formats[__i__], 33, 35);
  g_autoptr (GstBuffer) input = random_frame (&info);
  g_autoptr (Rig) rig = rig_new ("role=today");
  g_autoptr (GstBuffer) copied = rig_push (rig, input, &info, 0);
  g_autoptr (GstBuffer) in_place =
      gst_harness_push_and_pull (rig->harness, gst_buffer_copy_deep (input));
  g_autofree guint8 *bytes = g_malloc (info.size);

  gst_buffer_extract (in_place, 0, bytes, info.size);
  ck_assert (gst_buffer_memcmp (copied, 0, bytes, info.size) == 0);
}
GST_END_TEST

/* With odd strides and offsets, so that not even words are aligned. */
static GstBuffer *
padded_copy (GstBuffer *frame, const GstVideoInfo *info)
{
  gsize offsets[GST_VIDEO_MAX_PLANES] = {0}, size = 7;
  int strides[GST_VIDEO_MAX_PLANES] = {0};

  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++) {
    offsets[i] = size;
    strides[i] = info->stride[i] + 13;
    size += strides[i] * info->height + 5;
  }

  GstBuffer *padded = gst_buffer_new_and_alloc (size);

  gst_buffer_memset (padded, 0, 0x5a, size);
  gst_buffer_add_video_meta_full (padded, 0, GST_VIDEO_INFO_FORMAT (info), info->width,
                                  info->height, GST_VIDEO_INFO_N_PLANES (info), offsets, strides);
  frame_copy (padded, info, frame, info);
  return padded;
}

GST_START_TEST (strides_and_offsets_are_honoured)
{
  GstVideoInfo info = frame_info (formats[__i__], 404, 50);
  g_autoptr (GstBuffer) input = random_frame (&info), padded = padded_copy (input, &info);
  g_autoptr (Rig) rig = rig_new ("scale=1 rectangle=<300,10,120,50> glass1::role=today");
  g_autoptr (GstBuffer) plain = rig_push (rig, input, &info, 0);
  g_autoptr (GstBuffer) copied = rig_push (rig, padded, &info, 0);

  ck_assert (frames_match (plain, copied, &info));
  if (!backend_is_gl ()) {
    g_autoptr (GstBuffer) in_place =
        gst_harness_push_and_pull (rig->harness, padded_copy (input, &info));

    ck_assert (frames_match (plain, in_place, &info));
  }
}
GST_END_TEST

/* The size is odd, so the last chroma samples lie half on the padding. */
GST_START_TEST (a_video_meta_larger_than_the_caps_is_cropped)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, 63, 39);
  GstVideoInfo padded = frame_info (GST_VIDEO_FORMAT_NV12, 128, 64);
  GstBuffer *whole = random_frame (&padded);
  g_autoptr (GstBuffer) frame = frame_corner (whole, &padded, &info);
  g_autoptr (Rig) rig = rig_new ("scale=1 rectangle=<20,10,60,40>");
  g_autoptr (GstBuffer) wanted = rig_push (rig, frame, &info, 0);

  gst_buffer_add_video_meta (whole, 0, GST_VIDEO_FORMAT_NV12, padded.width, padded.height);

  g_autoptr (GstBuffer) drawn = gst_harness_push_and_pull (rig->harness, whole);
  g_autoptr (GstBuffer) cropped = frame_corner (drawn, &info, &info);

  ck_assert (frames_match (cropped, wanted, &info));
}
GST_END_TEST

GST_START_TEST (size_and_format_change_mid_stream)
{
  static const int sizes[][2] = {{1, 1}, {33, 35}, {404, 30}, {2, 3}, {120, 70}};
  const char *properties = "scale=1 rectangle=<-4,-3,60,30> label=Hi glass1::role=menu";
  g_autoptr (Rig) rig = rig_new ("%s", properties);

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
    GstVideoInfo info =
        frame_info (formats[(__i__ + i) % G_N_ELEMENTS (formats)], sizes[i][0], sizes[i][1]);
    g_autoptr (GstBuffer) input = random_frame (&info);
    g_autoptr (GstBuffer) changed = rig_push (rig, input, &info, i);
    g_autoptr (GstBuffer) fresh = draw_frame (input, &info, properties);

    ck_assert (frames_match (changed, fresh, &info));
    ck_assert (!frames_match (changed, input, &info));
  }
}
GST_END_TEST

GST_START_TEST (a_flat_backdrop_stays_flat_across_the_frames_edge)
{
  GstVideoInfo info = frame_info (formats[__i__], 91, 61);
  g_autoptr (Picture) backdrop = backdrop_flat (info.width, info.height, 200, 90, 40);
  g_autoptr (Picture) drawn =
      draw_picture (backdrop, &info, "scale=2 tint=0 rectangle=<-50,-50,200,145> radius=20");

  for (int i = 0; i < info.width * info.height; i++)
    for (int c = 0; c < 3; c++)
      ck_assert_msg (fabsf (drawn->levels[i][c] - drawn->levels[0][c]) < 0.01f, "pixel %d", i);
  ck_assert (picture_rms (drawn, backdrop, 0, 0, info.width, info.height) > 20);
}
GST_END_TEST

static GstBuffer *
noise_frame (const GstVideoInfo *info)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint8 *bytes = g_malloc (info->size);

  for (gsize i = 0; i < info->size; i++)
    bytes[i] = g_rand_int (random);
  return gst_buffer_new_wrapped (bytes, info->size);
}

/* The frame has no padding, so a whole-frame backdrop is not preceded by a copy. */
GST_START_TEST (alpha_passes_through)
{
  g_autoptr (Rig) rig = rig_new ("role=today glass1::label=Hi scale=1");

  for (guint i = 0; i < frame_count_formats (); i++) {
    GstVideoInfo info = frame_info (frame_format (i), 64, 32);

    if (!GST_VIDEO_INFO_HAS_ALPHA (&info))
      continue;

    g_autoptr (GstBuffer) input = noise_frame (&info), output = rig_push (rig, input, &info, i);

    ck_assert (!frames_match (input, output, &info));
    ck_assert_msg (frames_match_in_alpha (input, output, &info), "%s", GST_VIDEO_INFO_NAME (&info));
  }
}
GST_END_TEST

/* The rows that are blended run on past each disc. */
GST_START_TEST (every_bit_beside_the_glass_is_kept)
{
  g_autoptr (Rig) rig = rig_new ("scale=0.5 rectangle=<4,4,20,20> glass1::rectangle=<60,4,20,20>");

  for (guint i = 0; i < frame_count_formats (); i++) {
    GstVideoInfo info = frame_info (frame_format (i), 100, 40);
    g_autoptr (GstBuffer) noise = noise_frame (&info);
    g_autoptr (Picture) picture = frame_to_picture (noise, &info);
    g_autoptr (GstBuffer) input = frame_from_picture (picture, &info);
    g_autoptr (GstBuffer) output = rig_push (rig, input, &info, i);
    g_autoptr (Picture) before = frame_to_picture (input, &info);
    g_autoptr (Picture) after = frame_to_picture (output, &info);

    ck_assert (picture_rms (before, after, 8, 8, 20, 20) > 20);
    ck_assert_msg (picture_rms (before, after, 32, 0, 52, 40) == 0, "%s",
                   GST_VIDEO_INFO_NAME (&info));
  }
}
GST_END_TEST

static const GstVideoFormat deep_formats[] = {
    GST_VIDEO_FORMAT_I420_10LE, GST_VIDEO_FORMAT_P010_10LE, GST_VIDEO_FORMAT_I422_10LE,
    GST_VIDEO_FORMAT_GBR_12LE,  GST_VIDEO_FORMAT_Y444_16LE, GST_VIDEO_FORMAT_RGBA64_LE};

GST_START_TEST (deep_formats_keep_their_depth_under_the_glass)
{
  g_autoptr (Rig) rig = rig_new ("role=clear scale=1 rectangle=<-50,-50,400,200>");
  g_autoptr (Picture) ramp = picture_new (256, 16);

  for (int i = 0; i < ramp->width * ramp->height; i++)
    for (int c = 0; c < 3; c++)
      ramp->levels[i][c] = 100 + i % ramp->width / 16.0f;
  for (guint i = 0; i < G_N_ELEMENTS (deep_formats); i++) {
    GstVideoInfo info = frame_info (deep_formats[i], ramp->width, ramp->height);
    g_autoptr (GstBuffer) input = frame_from_picture (ramp, &info);
    g_autoptr (GstBuffer) output = rig_push (rig, input, &info, i);
    g_autoptr (Picture) drawn = frame_to_picture (output, &info);
    int n_steps = 0;

    for (int x = 1; x < info.width; x++)
      n_steps += picture_at (drawn, x, 8)[1] > picture_at (drawn, x - 1, 8)[1];
    /* 16 levels at a gain of 0.95 are 13 codes of 8 bits, 52 of 10 and over 200 of 12. */
    ck_assert_int_ge (n_steps, !backend_is_deep () ? 12 : info.finfo->depth[0] == 10 ? 48 : 200);
  }
}
GST_END_TEST

/* Full-range white is the largest number that the blur has to add up. */
GST_START_TEST (white_is_white_at_every_depth)
{
  static const char *const glasses[] = {"role=clear presence=0.001", "role=menu", "role=today"};
  g_autoptr (Picture) white = backdrop_flat (64, 64, 255, 255, 255);
  g_autoptr (Rig) rig = rig_new ("scale=8 rectangle=<-200,-200,500,500> %s", glasses[__i__]);
  g_autoptr (Picture) expected = rig_draw (rig, white, 0);

  for (guint i = 0; i < G_N_ELEMENTS (deep_formats); i++) {
    GstVideoInfo info = frame_info (deep_formats[i], white->width, white->height);

    info.colorimetry.range = GST_VIDEO_COLOR_RANGE_0_255;

    g_autoptr (GstBuffer) input = frame_from_picture (white, &info);
    g_autoptr (GstBuffer) output = rig_push (rig, input, &info, 0);
    g_autoptr (Picture) drawn = frame_to_picture (output, &info);

    assert_near (picture_rms (drawn, expected, 0, 0, 64, 64), 0, 0.75);
  }
}
GST_END_TEST

GST_START_TEST (videoconvert_finds_a_format_that_loses_nothing)
{
  static const char *const names[] = {"I422_10LE", "v210",      "Y210",
                                      "Y444_12LE", "GBRA_12LE", "NV16"};

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    GstVideoInfo info = frame_info (gst_video_format_from_string (names[i]), 96, 32);
    GstHarness *harness = gst_harness_new_parse ("videoconvert ! glassfilter");
    g_autoptr (GstElement) filter = gst_harness_find_element (harness, "glassfilter");
    GstVideoInfo chosen;

    gst_harness_set_src_caps (harness, gst_video_info_to_caps (&info));
    gst_buffer_unref (gst_harness_push_and_pull (harness, noise_frame (&info)));

    g_autoptr (GstCaps) caps = gst_pad_get_current_caps (filter->sinkpads->data);

    ck_assert (gst_video_info_from_caps (&chosen, caps));
    ck_assert_msg (chosen.finfo->depth[0] >= info.finfo->depth[0] &&
                       chosen.finfo->w_sub[1] == info.finfo->w_sub[1] &&
                       chosen.finfo->h_sub[1] == info.finfo->h_sub[1] &&
                       chosen.finfo->n_components == info.finfo->n_components &&
                       GST_VIDEO_INFO_IS_RGB (&chosen) == GST_VIDEO_INFO_IS_RGB (&info),
                   "%s became %s", names[i], GST_VIDEO_INFO_NAME (&chosen));
    gst_harness_teardown (harness);
  }
}
GST_END_TEST

GST_START_TEST (all_876_levels_of_10_bit_422_come_through)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_I422_10LE, 876, 2);
  g_autoptr (Picture) ramp = picture_new (info.width, info.height);
  GstHarness *harness = gst_harness_new_parse ("videoconvert ! glassfilter presence=0");

  for (int i = 0; i < info.width * info.height; i++)
    for (int c = 0; c < 3; c++)
      ramp->levels[i][c] = i % info.width * 255.0f / info.width;
  gst_harness_set_src_caps (harness, gst_video_info_to_caps (&info));

  g_autoptr (GstBuffer) input = frame_from_picture (ramp, &info);
  g_autoptr (GstBuffer) output = gst_harness_push_and_pull (harness, gst_buffer_ref (input));

  ck_assert (gst_buffer_get_size (output) == info.size && frames_match (input, output, &info));
  gst_harness_teardown (harness);
}
GST_END_TEST

GST_START_TEST (a_source_that_makes_any_format_is_asked_for_8_bits)
{
  GstHarness *harness = gst_harness_new_parse ("videotestsrc num-buffers=1 ! glassfilter");
  GstVideoInfo info;

  gst_harness_play (harness);
  gst_buffer_unref (gst_harness_pull (harness));

  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (harness->sinkpad);

  ck_assert (gst_video_info_from_caps (&info, caps));
  ck_assert_int_eq (GST_VIDEO_INFO_COMP_DEPTH (&info, 0), 8);
  gst_harness_teardown (harness);
}
GST_END_TEST

/* As WebM from ffmpeg often is. */
GST_START_TEST (yuv_with_no_range_is_limited)
{
  GstVideoInfo limited = frame_info (GST_VIDEO_FORMAT_I420, 120, 70), unsaid = limited;
  g_autoptr (GstBuffer) input = random_frame (&limited);

  gst_video_colorimetry_from_string (&limited.colorimetry, "2:3:5:1");
  gst_video_colorimetry_from_string (&unsaid.colorimetry, "0:3:5:1");

  g_autoptr (GstBuffer) expected = draw_frame (input, &limited, GLASS " label=Hi adaptive=true");
  g_autoptr (GstBuffer) drawn = draw_frame (input, &unsaid, GLASS " label=Hi adaptive=true");

  ck_assert (frames_match (drawn, expected, &limited));
}
GST_END_TEST

GST_START_TEST (fields_do_not_mix)
{
  GstVideoInfo info = frame_info (__i__ ? GST_VIDEO_FORMAT_NV12 : GST_VIDEO_FORMAT_BGRA, 120, 72);
  g_autoptr (Picture) comb = picture_new (info.width, info.height);

  for (int i = 0; i < info.width * info.height; i++)
    for (int c = 0; c < 3; c++)
      comb->levels[i][c] = i / info.width % 2 ? 255 : 0;
  info.interlace_mode = GST_VIDEO_INTERLACE_MODE_INTERLEAVED;

  g_autoptr (Picture) drawn = draw_picture (comb, &info, GLASS);

  /* Light glass over black and over white, under its shade as in the middle. */
  for (int y = 20; y < 44; y++)
    ck_assert_msg (fabsf (picture_at (drawn, 55, y)[1] - (y % 2 ? 251 : 131)) < 3.5f, "row %d", y);
}
GST_END_TEST

GST_START_TEST (a_button_is_round_on_the_display)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, 60, 120);
  g_autoptr (Picture) black = picture_new (info.width, info.height);

  info.par_n = 2;

  g_autoptr (Picture) drawn = draw_picture (black, &info, "role=button scale=2");

  for (int y = 0; y < info.height; y++)
    for (int x = 0; x < info.width; x++) {
      float beyond_px = hypotf (2 * (x + 0.5f) - 60, y + 0.5f - 60) - 44;

      if (fabsf (beyond_px) > 1)
        ck_assert_int_eq (picture_at (drawn, x, y)[1] > 60, beyond_px < 0);
    }
}
GST_END_TEST

GST_START_TEST (a_slow_pan_moves_on_every_frame_and_does_not_shimmer)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, 260, 110);
  g_autoptr (GstBuffer) input = random_frame (&info);
  g_autoptr (Rig) rig = rig_new ("scale=2 rectangle=<20,10,200,88> blur=%d", __i__ ? 4 : -1);
  g_autoptr (Picture) last = NULL;
  double least = G_MAXDOUBLE, most = 0;

  for (int i = 0; i < 40; i++) {
    rig_set (rig, "x=%g", 20 + i / 4.0);

    g_autoptr (GstBuffer) output = rig_push (rig, input, &info, i / 60.0);
    Picture *drawn = frame_to_picture (output, &info);

    if (last) {
      double change = picture_rms (drawn, last, 0, 0, info.width, info.height);

      least = MIN (least, change);
      most = MAX (most, change);
      /* Between the ends, a pan along the glass changes only what the wide blur's margin takes in.
       */
      ck_assert (picture_rms (drawn, last, 100, 0, 150, info.height) < (__i__ ? 0.05 : 0.3));
    }
    g_free (last);
    last = drawn;
  }
  ck_assert_msg (least > 0 && most < 1.5 * least, "steps of %g to %g rms", least, most);
}
GST_END_TEST

static Suite *
formats_suite (void)
{
  Suite *suite = suite_create ("formats");
  TCase *tests = tcase_create ("general");
  const int n_formats = G_N_ELEMENTS (formats);

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, a_shared_frame_is_left_alone, 0, n_formats);
  tcase_add_loop_test (tests, strides_and_offsets_are_honoured, 0, n_formats);
  tcase_add_loop_test (tests, size_and_format_change_mid_stream, 0, n_formats);
  tcase_add_loop_test (tests, a_flat_backdrop_stays_flat_across_the_frames_edge, 0, n_formats);
  tcase_add_test (tests, a_video_meta_larger_than_the_caps_is_cropped);
  tcase_add_test (tests, alpha_passes_through);
  tcase_add_test (tests, every_bit_beside_the_glass_is_kept);
  tcase_add_test (tests, deep_formats_keep_their_depth_under_the_glass);
  tcase_add_loop_test (tests, white_is_white_at_every_depth, 0, 3);
  tcase_add_test (tests, yuv_with_no_range_is_limited);
  tcase_add_loop_test (tests, fields_do_not_mix, 0, 2);
  tcase_add_test (tests, a_button_is_round_on_the_display);
  tcase_add_loop_test (tests, a_slow_pan_moves_on_every_frame_and_does_not_shimmer, 0, 2);
  if (!backend_is_gl ()) {
    tcase_add_loop_test (tests, a_copy_keeps_even_the_padding, 0, n_formats);
    tcase_add_test (tests, videoconvert_finds_a_format_that_loses_nothing);
    tcase_add_test (tests, all_876_levels_of_10_bit_422_come_through);
    tcase_add_test (tests, a_source_that_makes_any_format_is_asked_for_8_bits);
  }
  return suite;
}

GST_CHECK_MAIN (formats)
