/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* GL draws what the CPU and the reference renderer draw. */
#include <glib/gstdio.h>

#include "model/roles.h"
#include "rig.h"
#include "scenes.h"

#define WIDTH 212
#define HEIGHT 150
#define LOPSIDED "scale=1 rectangle=<21.25,17.5,150,64>"

/* Within this of the CPU on the glass, and no more than FAR_FRACTION of values beyond FAR_LEVELS.
 */
#define RMS_LEVELS 1.0
#define SUBSAMPLED_RMS_LEVELS 1.5
#define FAR_LEVELS 4
#define FAR_FRACTION 0.001
#define STRAY_LEVELS 8
#define N_ODD_SCENES 40

typedef struct {
  double rms, far_fraction, worst;
} Gap;

/* On the glass, which is wherever either has changed the backdrop. */
static Gap
gap_between (const Picture *a, const Picture *b, const Picture *backdrop)
{
  double squares = 0, n_far = 0, n = 0, worst = 0;

  for (int i = 0; i < a->width * a->height; i++) {
    gboolean on_glass = FALSE;

    for (int c = 0; c < 3; c++)
      on_glass |= MAX (fabsf (a->levels[i][c] - backdrop->levels[i][c]),
                       fabsf (b->levels[i][c] - backdrop->levels[i][c])) > 0.5f;
    for (int c = 0; c < 3 && on_glass; c++, n++) {
      double apart = fabsf (a->levels[i][c] - b->levels[i][c]);

      squares += apart * apart;
      n_far += apart > FAR_LEVELS;
      worst = MAX (worst, apart);
    }
  }
  /* If nothing was drawn, the means are NaN, which is within no bound. */
  return (Gap){sqrt (squares / n), n_far / n, worst};
}

static void
assert_close (Gap gap, const char *what)
{
  GST_INFO ("%.2f rms, %.5f far: %s", gap.rms, gap.far_fraction, what);
  ck_assert_msg (gap.rms <= RMS_LEVELS && gap.far_fraction <= FAR_FRACTION,
                 "%.2f levels rms, %.2f %% far out: %s", gap.rms, 100 * gap.far_fraction, what);
}

static Picture *
seeded_backdrop (int seed, int width, int height)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  return backdrop_random (random, width, height);
}

static GstBuffer *
draw_with (const char *backend, GstBuffer *frame, const GstVideoInfo *info, const char *properties)
{
  g_autoptr (Rig) rig = rig_new ("%s backend=%s", properties, backend);
  GstBuffer *drawn = rig_push (rig, frame, info, 1);
  int asked, active;

  g_object_get (rig->filter, "backend", &asked, "active-backend", &active, NULL);
  ck_assert_msg (drawn, "%s", rig_pop_complaint (rig, GST_MESSAGE_ERROR));
  ck_assert_int_eq (active, asked);
  return drawn;
}

static Gap
gap_to_cpu (const Picture *backdrop, const GstVideoInfo *info, const char *properties)
{
  g_autoptr (GstBuffer) frame = frame_from_picture (backdrop, info);
  g_autoptr (GstBuffer) by_gl = draw_with ("gl", frame, info, properties);
  g_autoptr (GstBuffer) by_cpu = draw_with ("cpu", frame, info, properties);
  g_autoptr (Picture) before = frame_to_picture (frame, info);
  g_autoptr (Picture) gl = frame_to_picture (by_gl, info), cpu = frame_to_picture (by_cpu, info);

  return gap_between (gl, cpu, before);
}

static void G_GNUC_PRINTF (2, 3) assert_like_cpu (const GstVideoInfo *info, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *properties = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autoptr (Picture) backdrop = seeded_backdrop (strlen (properties), info->width, info->height);

  assert_close (gap_to_cpu (backdrop, info, properties), properties);
}

static GstVideoInfo
rgba (void)
{
  return frame_info (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT);
}

GST_START_TEST (random_scenes_match_the_reference_and_touch_nothing_else)
{
  GstVideoInfo info = rgba ();

  for (int seed = 0; seed < 12; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (Picture) backdrop = backdrop_random (random, WIDTH, HEIGHT);
    g_autoptr (Picture) exact = picture_copy (backdrop);
    Scene scene = scene_random (random, WIDTH, HEIGHT);
    g_autofree char *properties = scene_properties (&scene);
    g_autoptr (GstBuffer) input = frame_from_picture (backdrop, &info);
    g_autoptr (GstBuffer) output = draw_with ("gl", input, &info, properties);
    g_autoptr (Picture) drawn = frame_to_picture (output, &info);
    GlassBox box = scene_draw_reference (&scene, exact);

    assert_close (gap_between (drawn, exact, backdrop), properties);
    fail_unless (frames_match_outside (input, output, &info, box.x0, box.y0, box.x1, box.y1));
  }
}
GST_END_TEST

GST_START_TEST (random_scenes_match_the_cpu)
{
  GstVideoInfo info = rgba ();

  for (int seed = 100; seed < 120; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    Scene scene = scene_random (random, WIDTH, HEIGHT);
    g_autofree char *properties = scene_properties (&scene);

    assert_like_cpu (&info, "%s", properties);
  }
}
GST_END_TEST

GST_START_TEST (every_role_matches_the_cpu_in_every_profile)
{
  GstVideoInfo info = rgba ();

  for (int profile = 0; profile < GLASS_N_PROFILES; profile++)
    for (int role = 0; role < GLASS_N_ROLES; role++)
      assert_like_cpu (&info, "%s profile=%d role=%s dark=%d label=%s",
                       glass_roles[role].face == GLASS_FACE_BACKDROP ? "scale=1" : LOPSIDED,
                       profile, glass_roles[role].name, (role + profile) % 2,
                       glass_roles[role].is_bare ? "Bare" : "''");
}
GST_END_TEST

GST_START_TEST (shapes_content_and_layers_match_the_cpu)
{
  static const char *scenes[] = {
      LOPSIDED " formation=1",
      LOPSIDED " adaptive=true label=Adaptive",
      LOPSIDED " increase-contrast=true",
      LOPSIDED " reduce-transparency=true",
      LOPSIDED " role=clock label=9:41",
      LOPSIDED " role=tab-bar 'tabs=<One,Two,Three>' selected=2 "
               "glass1::role=lens glass1::rectangle=<30,10,70,60>",
      LOPSIDED " glass1::rectangle=<90,40,110,90> glass1::dark=true glass2::role=today",
      "scale=1 profile=measured rectangle=<120,10,50,120>",
      "scale=1 role=cover-sheet rectangle=<0,0,212,140> formation=0.7",
      "scale=1 role=clear rectangle=<-30,40,200,150> radius=30 lens-amount=300",
      "scale=40 rectangle=<20,30,170,100>",
  };
  GstVideoInfo info = rgba ();

  for (guint i = 0; i < G_N_ELEMENTS (scenes); i++)
    assert_like_cpu (&info, "%s", scenes[i]);
}
GST_END_TEST

GST_START_TEST (images_match_the_cpu)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "wedge.svg", NULL);
  GstVideoInfo info = rgba ();

  g_file_set_contents (path,
                       "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='60'>"
                       "<path d='M2 2 L88 20 L20 58 Z' fill='orange' stroke='navy'/></svg>",
                       -1, NULL);
  assert_like_cpu (&info, "scale=1 rectangle=<10,20,180,120> mask=%s", path);
  assert_like_cpu (&info, LOPSIDED " icon=%s", path);
  assert_like_cpu (&info, "scale=1 role=cover-sheet rectangle=<0,0,212,110> wallpaper=%s", path);
  g_remove (path);
  g_rmdir (folder);
}
GST_END_TEST

GST_START_TEST (a_finger_glows_as_on_the_cpu)
{
  g_autofree char *path = NULL;
  GstVideoInfo info = rgba ();

  g_close (g_file_open_tmp (NULL, &path, NULL), NULL);
  /* The frame is drawn at 1 s, while the glow is still spreading. */
  g_file_set_contents (path,
                       "glass, name=button, role=button, dark=true, rectangle=<30,20,150,80>\n"
                       "touch, time=0.93, phase=down, x=60, y=45\n",
                       -1, NULL);
  assert_like_cpu (&info, "scale=1 scene-file=%s", path);
  g_remove (path);
}
GST_END_TEST

/* The renderer works out how little of the face a lens can show; a mistake leaves a few pixels
 * far out, which a mean would hide. */
GST_START_TEST (odd_lenses_pixels_and_sizes_leave_no_stray_pixel)
{
  for (int seed = 0; seed < N_ODD_SCENES; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    int most_px = seed % 4 == 0 ? 9 : 140;
    int width = g_rand_int_range (random, 1, most_px),
        height = g_rand_int_range (random, 1, most_px);
    Scene scene = scene_random (random, width, height);
    g_autoptr (Picture) backdrop = backdrop_random (random, width, height);
    g_autofree char *usual = scene_properties (&scene);
    g_autoptr (Picture) exact = picture_copy (backdrop);
    GlassSettings *first = &scene.poses[0].settings;
    GstVideoInfo info =
        frame_info (seed % 2 ? GST_VIDEO_FORMAT_RGBA : GST_VIDEO_FORMAT_BGRx, width, height);

    first->lens_amount = g_rand_boolean (random) ? g_rand_int_range (random, 0, 90) : -1;
    first->lens_height = g_rand_boolean (random) ? g_rand_int_range (random, 0, 30) : -1;
    info.par_n = g_rand_int_range (random, 1, 4);
    info.par_d = g_rand_int_range (random, 1, 4);
    scene.frame.pixel_aspect = (float) info.par_n / info.par_d;
    scene_draw_reference (&scene, exact);

    g_autofree char *properties = g_strdup_printf ("%s lens-amount=%g lens-height=%g", usual,
                                                   first->lens_amount, first->lens_height);
    g_autoptr (GstBuffer) input = frame_from_picture (backdrop, &info);
    g_autoptr (GstBuffer) output = draw_with ("gl", input, &info, properties);
    g_autoptr (Picture) drawn = frame_to_picture (output, &info);
    double worst = gap_between (drawn, exact, backdrop).worst;

    ck_assert_msg (worst <= STRAY_LEVELS, "%g levels out: %s", worst, properties);
  }
}
GST_END_TEST

GST_START_TEST (crowds_match_the_cpu)
{
  g_autoptr (GString) merged = g_string_new ("scale=1"), apart = g_string_new ("scale=0.5");
  GstVideoInfo info = rgba ();

  for (int i = 0; i < GLASS_MAX_MEMBERS; i++)
    g_string_append_printf (merged,
                            " glass%d::group=a glass%d::spacing=6 glass%d::rectangle=<%d,%d,30,28>",
                            i, i, i, 5 + i % 6 * 33, 9 + i / 6 * 38 + i % 3 * 4);
  /* More panes than one upload of their tables holds. */
  for (int i = 0; i < 80; i++)
    g_string_append_printf (apart, " glass%d::dark=%d glass%d::rectangle=<%d,%d,18,%d>", i,
                            i % 3 == 0, i, 3 + i % 10 * 20, 2 + i / 10 * 18, 10 + i % 7);
  assert_like_cpu (&info, "%s", merged->str);
  assert_like_cpu (&info, "%s", apart->str);
}
GST_END_TEST

/* These glasses cover more than the frame, so their layer takes several batches. The later ones
 * must still read the layer's input, whether that is the input texture or has been drawn over. */
GST_START_TEST (a_layer_of_several_batches_matches_the_cpu)
{
  const char *glasses = "scale=1 rectangle=<5,5,170,120> glass1::rectangle=<30,20,170,120> "
                        "glass1::dark=true glass2::rectangle=<15,12,180,130> glass3::role=tab-bar "
                        "'glass3::tabs=<A,B>' glass3::rectangle=<20,90,150,50> "
                        "glass4::rectangle=<100,70,80,60>";
  GstVideoInfo texture = rgba (), memory = frame_info (GST_VIDEO_FORMAT_BGRx, WIDTH, HEIGHT);

  assert_like_cpu (&texture, "%s", glasses);
  assert_like_cpu (&texture, "%s glass5::role=today", glasses);
  assert_like_cpu (&memory, "%s", glasses);
}
GST_END_TEST

GST_START_TEST (wide_pixels_and_hdr_match_the_cpu)
{
  GstVideoInfo wide = rgba (), narrow = rgba (), hdr = rgba ();

  wide.par_n = narrow.par_d = 2;
  hdr.colorimetry.transfer = GST_VIDEO_TRANSFER_ARIB_STD_B67;
  assert_like_cpu (&wide, LOPSIDED " label=Wide formation=0.5");
  assert_like_cpu (&narrow, LOPSIDED " label=Narrow");
  assert_like_cpu (&hdr, LOPSIDED " label=HDR dark=true");
}
GST_END_TEST

/* Gamut and chroma sharpness as in real video, where the formats can agree. */
static Picture *
mild_backdrop (int width, int height)
{
  Picture *picture = seeded_backdrop (7, width, height);

  for (int i = 0; i < width * height; i++) {
    float grey = picture->levels[i][1];

    for (int c = 0; c < 3; c++)
      picture->levels[i][c] = 20 + 0.85f * glass_lerp (grey, picture->levels[i][c], 0.4f);
  }
  return picture;
}

GST_START_TEST (system_memory_matches_the_cpu_in_every_format)
{
  g_autoptr (Picture) backdrop = mild_backdrop (WIDTH - 1, HEIGHT - 1);

  for (guint i = 0; i < frame_count_formats (); i++) {
    GstVideoInfo info = frame_info (frame_format (i), WIDTH - 1, HEIGHT - 1);
    const char *name = GST_VIDEO_INFO_NAME (&info);
    g_autoptr (GstBuffer) input = frame_from_picture (backdrop, &info);
    g_autoptr (GstBuffer) output = draw_with ("gl", input, &info, LOPSIDED);
    Gap gap = gap_to_cpu (backdrop, &info, LOPSIDED " glass1::rectangle=<150,100,90,70>");

    GST_INFO ("%.2f rms: %s", gap.rms, name);
    ck_assert_msg (gap.rms <= (info.finfo->w_sub[1] ? SUBSAMPLED_RMS_LEVELS : RMS_LEVELS),
                   "%.2f levels rms in %s", gap.rms, name);
    /* The shadow is 12 px long. */
    ck_assert_msg (frames_match_outside (input, output, &info, 14, 16, 180, 96), "%s", name);
  }
}
GST_END_TEST

GST_START_TEST (noise_beside_the_glass_and_alpha_keep_their_bytes)
{
  static const GstVideoFormat formats[] = {GST_VIDEO_FORMAT_RGBA, GST_VIDEO_FORMAT_ARGB,
                                           GST_VIDEO_FORMAT_AYUV, GST_VIDEO_FORMAT_NV12,
                                           GST_VIDEO_FORMAT_P010_10LE};
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    GstVideoInfo info = frame_info (formats[i], WIDTH, HEIGHT);
    guint8 *noise = g_malloc (info.size);

    for (gsize j = 0; j < info.size; j++)
      noise[j] = g_rand_int (random);

    g_autoptr (GstBuffer) input = gst_buffer_new_wrapped (noise, info.size);
    /* Two discs on a diagonal: most of the area that goes to GL and back is not glass. */
    g_autoptr (GstBuffer) output = draw_with (
        "gl", input, &info, "scale=1 rectangle=<10,10,50,50> glass1::rectangle=<90,90,50,50>");
    g_autofree guint8 *bytes = g_malloc (info.size);
    g_autoptr (Picture) before = frame_to_picture (input, &info);
    g_autoptr (Picture) after = frame_to_picture (output, &info);

    fail_unless (picture_rms (before, after, 20, 20, 50, 50) > 20);
    fail_unless (picture_rms (before, after, 70, 0, WIDTH, 80) == 0);
    fail_unless (picture_rms (before, after, 0, 76, 80, HEIGHT) == 0);
    gst_buffer_extract (output, 0, bytes, info.size);
    for (gsize j = info.finfo->poffset[3]; GST_VIDEO_INFO_HAS_ALPHA (&info) && j < info.size;
         j += 4)
      g_assert_cmpint (bytes[j], ==, noise[j]);
  }
}
GST_END_TEST

/* Both ways convert alike, and differ only in how they round. */
GST_START_TEST (nv12_textures_match_system_memory)
{
  static const GstVideoChromaSite sitings[] = {
      GST_VIDEO_CHROMA_SITE_JPEG, GST_VIDEO_CHROMA_SITE_MPEG2, GST_VIDEO_CHROMA_SITE_COSITED};
  static const char *const colorimetries[] = {"bt601", "bt709", "1:4:7:1"};
  const char *properties = LOPSIDED " adaptive=true label=NV12 glass1::rectangle=<150,100,90,70>";

  for (int i = 0; i < 6; i++) {
    GstVideoInfo info;

    gst_video_info_set_interlaced_format (&info, GST_VIDEO_FORMAT_NV12,
                                          i < 3 ? GST_VIDEO_INTERLACE_MODE_PROGRESSIVE
                                                : GST_VIDEO_INTERLACE_MODE_INTERLEAVED,
                                          WIDTH - i % 2, HEIGHT - i % 4);
    info.chroma_site = sitings[i % 3];
    gst_video_colorimetry_from_string (&info.colorimetry, colorimetries[i / 2]);

    g_autoptr (Picture) backdrop = mild_backdrop (info.width, info.height);
    g_autoptr (GstBuffer) input = frame_from_picture (backdrop, &info);
    g_autoptr (Rig) rig = rig_new ("%s", properties);
    g_autoptr (GstBuffer) texture = rig_push_texture (rig, input, &info, 1);
    g_autoptr (GstBuffer) memory = draw_with ("gl", input, &info, properties);
    g_autoptr (GstBuffer) by_cpu = draw_with ("cpu", input, &info, properties);
    g_autoptr (Picture) before = frame_to_picture (input, &info);
    g_autoptr (Picture) drawn = frame_to_picture (texture, &info);
    g_autoptr (Picture) wanted = frame_to_picture (memory, &info);
    g_autoptr (Picture) cpu = frame_to_picture (by_cpu, &info);
    Gap gap = gap_between (drawn, wanted, before), to_cpu = gap_between (drawn, cpu, before);

    GST_INFO ("%.2f rms, %.1f at worst; %.2f rms from the CPU", gap.rms, gap.worst, to_cpu.rms);
    ck_assert_msg (gap.rms <= RMS_LEVELS / 2 && gap.worst <= FAR_LEVELS,
                   "%d: %.2f levels rms, %.1f at worst", i, gap.rms, gap.worst);
    ck_assert_msg (to_cpu.rms <= SUBSAMPLED_RMS_LEVELS, "%d: %.2f levels rms", i, to_cpu.rms);
  }
}
GST_END_TEST

/* One field is a picture and the other is flat: each must come out as if the other were like it. */
GST_START_TEST (fields_do_not_mix)
{
  static const GstVideoFormat formats[] = {GST_VIDEO_FORMAT_RGBA, GST_VIDEO_FORMAT_I420};
  g_autoptr (Picture) flat = backdrop_flat (WIDTH, HEIGHT, 60, 60, 60);
  g_autoptr (Picture) combed = picture_copy (flat);

  for (int y = 1; y < HEIGHT; y += 2)
    for (int x = 0; x < WIDTH; x++)
      for (int c = 0; c < 3; c++)
        picture_at (combed, x, y)[c] = x % 16 < 8 ? 230 : 130;

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    GstVideoInfo info;

    gst_video_info_set_interlaced_format (&info, formats[i], GST_VIDEO_INTERLACE_MODE_INTERLEAVED,
                                          WIDTH, HEIGHT);

    g_autoptr (GstBuffer) flat_in = frame_from_picture (flat, &info);
    g_autoptr (GstBuffer) combed_in = frame_from_picture (combed, &info);
    g_autoptr (GstBuffer) flat_out = draw_with ("gl", flat_in, &info, LOPSIDED);
    g_autoptr (GstBuffer) combed_out = draw_with ("gl", combed_in, &info, LOPSIDED);
    g_autoptr (Picture) a = frame_to_picture (flat_out, &info);
    g_autoptr (Picture) b = frame_to_picture (combed_out, &info);

    for (int y = 0; y < HEIGHT; y += 2)
      fail_unless (picture_rms (a, b, 0, y, WIDTH, y + 1) == 0);
    fail_unless (picture_rms (a, flat, 60, 50, 130, 51) > 50);
    fail_unless (picture_rms (b, combed, 60, 51, 130, 52) > 20);
    if (formats[i] == GST_VIDEO_FORMAT_RGBA)
      assert_like_cpu (&info, LOPSIDED
                       " scale=3 label=Fields glass1::role=menu glass1::rectangle=<90,60,111,99>");
  }
}
GST_END_TEST

static Suite *
glparity_suite (void)
{
  Suite *suite = suite_create ("glparity");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, random_scenes_match_the_reference_and_touch_nothing_else);
  tcase_add_test (tests, random_scenes_match_the_cpu);
  tcase_add_test (tests, every_role_matches_the_cpu_in_every_profile);
  tcase_add_test (tests, shapes_content_and_layers_match_the_cpu);
  tcase_add_test (tests, images_match_the_cpu);
  tcase_add_test (tests, a_finger_glows_as_on_the_cpu);
  tcase_add_test (tests, odd_lenses_pixels_and_sizes_leave_no_stray_pixel);
  tcase_add_test (tests, crowds_match_the_cpu);
  tcase_add_test (tests, a_layer_of_several_batches_matches_the_cpu);
  tcase_add_test (tests, wide_pixels_and_hdr_match_the_cpu);
  tcase_add_test (tests, system_memory_matches_the_cpu_in_every_format);
  tcase_add_test (tests, noise_beside_the_glass_and_alpha_keep_their_bytes);
  tcase_add_test (tests, nv12_textures_match_system_memory);
  tcase_add_test (tests, fields_do_not_mix);
  return suite;
}

GST_CHECK_MAIN (glparity)
