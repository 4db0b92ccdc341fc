/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The CPU renderer draws what the reference renderer draws, in every format and in one set of
 * bytes. */
#include "rig.h"
#include "scenes.h"

typedef struct {
  GstVideoInfo info;
  Scene scene;
  char *properties;
  GstBuffer *input;
} Trial;

static void
trial_clear (Trial *trial)
{
  g_free (trial->properties);
  gst_buffer_unref (trial->input);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trial, trial_clear)

static void
vary_coding (GRand *random, GstVideoInfo *info)
{
  static const GstVideoColorMatrix matrices[] = {
      GST_VIDEO_COLOR_MATRIX_BT601, GST_VIDEO_COLOR_MATRIX_BT709, GST_VIDEO_COLOR_MATRIX_BT2020};

  if (g_rand_int_range (random, 0, 4) == 0) {
    info->par_n = g_rand_int_range (random, 3, 7);
    info->par_d = 4;
    gst_util_fraction_multiply (info->par_n, info->par_d, 1, 1, &info->par_n, &info->par_d);
  }
  if (!GST_VIDEO_INFO_IS_YUV (info))
    return;
  info->colorimetry.matrix = matrices[g_rand_int_range (random, 0, G_N_ELEMENTS (matrices))];
  info->colorimetry.range =
      g_rand_boolean (random) ? GST_VIDEO_COLOR_RANGE_0_255 : GST_VIDEO_COLOR_RANGE_16_235;
  if (info->finfo->w_sub[1])
    info->chroma_site =
        g_rand_boolean (random) ? GST_VIDEO_CHROMA_SITE_MPEG2 : GST_VIDEO_CHROMA_SITE_JPEG;
}

/* Subsampled chroma loses some of a sharp colour edge on each way to the reference and back, glass
 * or no glass. So there, as in real video, only the luma is sharp. */
static void
soften_colour (Picture *picture)
{
  g_autoptr (Picture) soft = picture_blur (picture, 3, 3);

  for (int i = 0; i < picture->width * picture->height; i++) {
    float grey = picture->levels[i][1];

    for (int c = 0; c < 3; c++)
      picture->levels[i][c] = glass_lerp (soft->levels[i][c], grey, 0.3f);
  }
}

static Trial
trial_new (GstVideoFormat format, guint seed, int largest_px)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  int width = g_rand_int_range (random, largest_px / 2, largest_px);
  int height = g_rand_int_range (random, largest_px / 2, largest_px);
  g_autoptr (Picture) backdrop = backdrop_random (random, width, height);
  Trial trial = {frame_info (format, width, height), scene_random (random, width, height)};

  vary_coding (random, &trial.info);
  trial.scene.frame.pixel_aspect = (float) trial.info.par_n / trial.info.par_d;
  if (trial.info.finfo->w_sub[1])
    soften_colour (backdrop);
  trial.properties = scene_properties (&trial.scene);
  trial.input = frame_from_picture (backdrop, &trial.info);
  return trial;
}

/* AddressSanitizer is five times as slow, and an emulator, for which meson sets the variable, ten
 * times. They get fewer and smaller frames. */
static gboolean
is_slow (void)
{
#ifdef __SANITIZE_ADDRESS__
  return TRUE;
#else
  return g_getenv ("MESON_EXE_WRAPPER") != NULL;
#endif
}

static int
usual_side_px (void)
{
  return is_slow () ? 130 : 240;
}

/* The deep formats are many, and differ only in how they are read and written. */
static guint
count_seeds (guint format)
{
  return is_slow () || gst_video_format_get_info (frame_format (format))->depth[0] > 8 ? 1 : 4;
}

static GstBuffer *
draw (const Trial *trial, int n_threads)
{
  g_autoptr (Rig) rig = rig_new ("n-threads=%d %s", n_threads, trial->properties);

  return rig_push (rig, trial->input, &trial->info, 0);
}

/* The reference's picture, coded as the input was. */
static Picture *
expected_picture (const Trial *trial, GlassBox *touched)
{
  g_autoptr (Picture) exact = frame_to_picture (trial->input, &trial->info);
  Scene scene = trial->scene;

  scene.subsampled = trial->info.finfo->w_sub[1] ? &trial->info : NULL;
  *touched = scene_draw_reference (&scene, exact);
  if (scene.subsampled)
    return g_steal_pointer (&exact);

  g_autoptr (GstBuffer) coded = frame_from_picture (exact, &trial->info);

  return frame_to_picture (coded, &trial->info);
}

static void
assert_like_reference (const Trial *trial, guint seed)
{
  g_autoptr (GstBuffer) output = draw (trial, 1);
  g_autoptr (Picture) drawn = frame_to_picture (output, &trial->info);
  GlassBox box;
  g_autoptr (Picture) expected = expected_picture (trial, &box);
  double rms = picture_rms (drawn, expected, box.x0, box.y0, box.x1, box.y1);

  ck_assert_msg (rms < (trial->info.finfo->w_sub[1] ? 1.5 : 1), "%s, seed %u, %s: %.2f levels rms",
                 GST_VIDEO_INFO_NAME (&trial->info), seed, trial->properties, rms);
  box = glass_box_grow (box, 2, 1);
  ck_assert (
      frames_match_outside (trial->input, output, &trial->info, box.x0, box.y0, box.x1, box.y1));
}

GST_START_TEST (random_scenes_match_the_reference)
{
  for (guint seed = 100 * __i__; seed < 100 * __i__ + count_seeds (__i__); seed++) {
    g_auto (Trial) trial = trial_new (frame_format (__i__), seed, usual_side_px ());

    assert_like_reference (&trial, seed);
  }
}
GST_END_TEST

/* Letters are all sharp edges, which later layers read through the frame's subsampled chroma. */
GST_START_TEST (letters_under_other_glass_match_the_reference)
{
  static const GstVideoFormat formats[] = {GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_YUY2,
                                           GST_VIDEO_FORMAT_BGRx};

  for (guint seed = 0; seed < (is_slow () ? 6 : 60); seed++) {
    g_auto (Trial) trial =
        trial_new (formats[seed % G_N_ELEMENTS (formats)], 10000 + seed, usual_side_px ());

    trial.scene.poses[0].settings.role = seed % 2 ? GLASS_ROLE_TEXT : GLASS_ROLE_CLOCK;
    trial.scene.poses[0].settings.label = (char *) "9:41";
    g_free (trial.properties);
    trial.properties = scene_properties (&trial.scene);
    assert_like_reference (&trial, seed);
  }
}
GST_END_TEST

/* Small digits are all rim. Over a bright picture their tint takes light away. */
GST_START_TEST (a_small_clock_matches_the_reference)
{
  static const GstVideoFormat formats[] = {GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_YUY2,
                                           GST_VIDEO_FORMAT_BGRx};

  for (guint seed = 0; seed < (is_slow () ? 12 : 150); seed += 2) {
    g_auto (Trial) trial = trial_new (formats[seed % G_N_ELEMENTS (formats)], 20000 + seed, 130);

    trial.scene.n_poses = 1;
    trial.scene.poses[0].settings.role = GLASS_ROLE_CLOCK;
    trial.scene.poses[0].settings.label = (char *) "9:41";
    g_free (trial.properties);
    trial.properties = scene_properties (&trial.scene);
    assert_like_reference (&trial, seed);
  }
}
GST_END_TEST

GST_START_TEST (every_kernel_set_gives_the_same_bytes)
{
  const char *slower_sets[] = {"orc", "v128", "avx2"};

  for (guint seed = 100 * __i__ + 10; seed < 100 * __i__ + 10 + count_seeds (__i__); seed++) {
    g_auto (Trial) trial = trial_new (frame_format (__i__), seed, usual_side_px ());
    g_autoptr (GstBuffer) fastest = draw (&trial, 1);

    for (guint set = 0; set < G_N_ELEMENTS (slower_sets); set++) {
      g_setenv ("GLASS_KERNELS", slower_sets[set], TRUE);
      g_autoptr (GstBuffer) slower = draw (&trial, 1);
      g_unsetenv ("GLASS_KERNELS");
      ck_assert_msg (frames_match (fastest, slower, &trial.info), "%s, %s, seed %u",
                     slower_sets[set], GST_VIDEO_INFO_NAME (&trial.info), seed);
    }
  }
}
GST_END_TEST

/* In place, the panes of a layer could paint over what the others have yet to read. */
GST_START_TEST (drawing_in_place_gives_the_same_bytes)
{
  for (guint seed = 100 * __i__ + 20; seed < 100 * __i__ + 20 + count_seeds (__i__); seed++) {
    g_auto (Trial) trial = trial_new (frame_format (__i__), seed, usual_side_px () * 5 / 3);
    g_autoptr (Rig) rig = rig_new ("%s", trial.properties);
    g_autoptr (GstBuffer) copied = rig_push (rig, trial.input, &trial.info, 0);
    GstBuffer *writable = gst_buffer_copy_deep (trial.input);
    g_autoptr (GstBuffer) in_place = gst_harness_push_and_pull (rig->harness, writable);

    ck_assert (in_place == writable);
    ck_assert_msg (frames_match (copied, in_place, &trial.info), "%s, seed %u",
                   GST_VIDEO_INFO_NAME (&trial.info), seed);
  }
}
GST_END_TEST

GST_START_TEST (threads_give_the_same_bytes)
{
  g_auto (Trial) trial =
      trial_new (__i__ % 2 ? GST_VIDEO_FORMAT_NV12 : GST_VIDEO_FORMAT_BGRA, __i__, 1400);
  char *glasses = trial.properties;

  /* Enough to do for the threads to be used. */
  trial.properties = g_strconcat (glasses, " glass8::role=menu glass9::role=today", NULL);
  g_free (glasses);

  g_autoptr (GstBuffer) alone = draw (&trial, 1);
  g_autoptr (GstBuffer) shared = draw (&trial, 4);

  ck_assert (frames_match (alone, shared, &trial.info));
}
GST_END_TEST

/* A large backdrop is made strip by strip; the same glass, mostly off a smaller frame, is not. */
GST_START_TEST (a_large_glass_is_drawn_as_a_small_one)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Picture) backdrop = backdrop_random (random, 900, 900);
  g_autoptr (Picture) top = picture_new (900, 400);
  g_autoptr (Rig) rig = rig_new ("scale=1 n-threads=2 rectangle=<10,10,880,880> radius=30 role=%s",
                                 __i__ ? "dock" : "cover-sheet formation=1");
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, 900, 900);

  memcpy (top->levels, backdrop->levels, sizeof *top->levels * 900 * 400);

  g_autoptr (Picture) small = rig_draw (rig, top, 0), large = rig_draw (rig, backdrop, 0);
  g_autoptr (GstBuffer) output =
      gst_harness_push_and_pull (rig->harness, frame_from_picture (backdrop, &info));
  g_autoptr (Picture) in_place = frame_to_picture (output, &info);

  ck_assert (picture_rms (large, small, 0, 0, 900, 300) == 0);
  ck_assert (picture_rms (large, in_place, 0, 0, 900, 900) == 0);
}
GST_END_TEST

static Suite *
oracle_suite (void)
{
  Suite *suite = suite_create ("oracle");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, random_scenes_match_the_reference, 0, frame_count_formats ());
  tcase_add_loop_test (tests, every_kernel_set_gives_the_same_bytes, 0, frame_count_formats ());
  tcase_add_loop_test (tests, drawing_in_place_gives_the_same_bytes, 0, frame_count_formats ());
  tcase_add_loop_test (tests, threads_give_the_same_bytes, 0, 4);
  tcase_add_loop_test (tests, a_large_glass_is_drawn_as_a_small_one, 0, 2);
  tcase_add_test (tests, letters_under_other_glass_match_the_reference);
  tcase_add_test (tests, a_small_clock_matches_the_reference);
  return suite;
}

GST_CHECK_MAIN (oracle)
