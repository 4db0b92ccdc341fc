/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Image files: icons, masks and wallpapers. */
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <sys/resource.h>

#include "marks.h"
#include "scenes.h"

#define PILL "rectangle=<10,16,220,64>"

/* Each test works in a folder of its own. */
static char *folder;

static void
enter_folder (void)
{
  folder = g_dir_make_tmp ("glass-images-XXXXXX", NULL);
  g_assert_true (folder && g_chdir (folder) == 0);
}

static void
remove_folder (void)
{
  g_autoptr (GDir) files = g_dir_open (".", 0, NULL);

  for (const char *name; (name = g_dir_read_name (files));)
    g_remove (name);
  g_rmdir (folder);
  g_free (folder);
}

typedef guint32 (*Painter) (int x, int y); /* Returns 0xRRGGBBAA. */

static void
write_png (const char *name, int width, int height, Painter paint)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      GST_WRITE_UINT32_BE (gdk_pixbuf_get_pixels (pixbuf) + 4 * (y * width + x), paint (x, y));
  g_assert_true (gdk_pixbuf_save (pixbuf, name, "png", NULL, NULL));
}

static guint32
nothing (int x, int y)
{
  return 0;
}

static guint32
red (int x, int y)
{
  return 0xff0000ff;
}

/* 32 px across, with hard edges. */
static guint32
black_ring (int x, int y)
{
  double reach = hypot (x - 15.5, y - 15.5);

  return reach < 15 && reach > 6 ? 0xff : 0;
}

static guint32
noise (int x, int y)
{
  return (x * 2654435761u ^ y * 2246822519u) | 0xff;
}

GST_START_TEST (an_icon_keeps_its_colours_and_proportions)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  write_png ("wide é.png", 200, 100, red);

  Marks marks = marks_of (rig, PILL, "'icon=wide é.png'");

  ck_assert (marks.most_colour == 255);
  assert_near (marks.x, 120, 1);
  assert_near (marks.y, 48, 1);
  assert_near (marks.box.x1 - marks.box.x0, 2 * (marks.box.y1 - marks.box.y0), 2);
}
GST_END_TEST

GST_START_TEST (an_icon_of_one_grey_takes_the_ink)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  write_png ("ring.png", 32, 32, black_ring);
  ck_assert (marks_of (rig, PILL, "icon=ring.png").darkest <= 25);
  ck_assert (marks_of (rig, PILL " dark=true", "icon=ring.png").lightest == 255);
}
GST_END_TEST

GST_START_TEST (a_photograph_is_turned_upright)
{
  /* An Exif segment that holds only the orientation: a quarter turn. */
  static const char exif[] = "\xff\xe1\0\x22"
                             "Exif\0\0MM\0\x2a\0\0\0\x08"
                             "\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 200, 100);
  g_autoptr (Rig) rig = rig_new ("scale=3");
  char *bytes;
  gsize length;

  gdk_pixbuf_fill (pixbuf, red (0, 0));
  ck_assert (gdk_pixbuf_save_to_buffer (pixbuf, &bytes, &length, "jpeg", NULL, NULL));

  g_autoptr (GString) jpeg = g_string_new_len (bytes, length);

  g_free (bytes);
  g_string_insert_len (jpeg, 2, exif, sizeof exif - 1);
  ck_assert (g_file_set_contents ("turned.jpg", jpeg->str, jpeg->len, NULL));

  GlassBox box = marks_of (rig, PILL, "icon=turned.jpg").box;

  assert_near (box.y1 - box.y0, 36, 1);
  assert_near (box.x1 - box.x0, 18, 1);
}
GST_END_TEST

static gboolean
can_load_svg (void)
{
  g_autoptr (GSList) formats = gdk_pixbuf_get_formats ();

  for (GSList *format = formats; format; format = format->next)
    if (gdk_pixbuf_format_is_scalable (format->data))
      return TRUE;
  return FALSE;
}

/* Its own size means nothing, however small or large. */
GST_START_TEST (an_svg_is_drawn_at_the_size_it_is_shown)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  if (!can_load_svg ())
    SKIP_TEST ("this gdk-pixbuf has no SVG loader");
  write_png ("square.png", 400, 400, red);
  for (int side = 2; side <= 20000; side *= 10000) {
    g_autofree char *name = g_strdup_printf ("%d.svg", side),
                    *icon = g_strconcat ("icon=", name, NULL);
    g_autofree char *svg = g_strdup_printf (
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 2 2'>"
        "<path d='M0 0H1V2H0z' fill='red'/></svg>",
        side, side);

    ck_assert (g_file_set_contents (name, svg, -1, NULL));

    Marks half = marks_of (rig, PILL, icon), whole = marks_of (rig, PILL, "icon=square.png");

    assert_near (half.weight / whole.weight, 0.5, 0.02);
    assert_near (half.steepness / whole.steepness, 1, 0.3);
  }
}
GST_END_TEST

GST_START_TEST (an_image_is_read_once)
{
  g_autoptr (Picture) black = picture_new (MARKS_WIDTH, MARKS_HEIGHT);
  g_autoptr (Rig) rig = rig_new ("scale=1 " PILL " icon=a.png mask=a.png wallpaper=a.png");

  write_png ("a.png", 8, 8, red);
  g_free (rig_draw (rig, black, 0));
  ck_assert (g_remove ("a.png") == 0);
  rig_set (rig, "x=30.25");

  g_autoptr (Picture) moved = rig_draw (rig, black, 1);

  ck_assert (picture_at (moved, 140, 48)[0] == 255);
}
GST_END_TEST

GST_START_TEST (a_mask_is_the_shape_of_the_glass_without_its_steps)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) black = picture_new (192, 192);

  write_png ("ring.png", 32, 32, black_ring);
  write_png ("empty.png", 32, 32, nothing);

  g_autoptr (Picture) ring =
      gauge_draw (rig, black, "role=tile-active mask=ring.png rectangle=<0,0,192,192>");
  g_autoptr (Picture) empty = gauge_draw (rig, black, "mask=empty.png rectangle=<0,0,192,192>");

  for (int degrees = 0; degrees < 360; degrees += 3) {
    double width_px = 0;

    for (int reach = 60; reach < 96; reach++)
      width_px += picture_sample (ring, 95.5 + (reach + 0.5) * cos (degrees * G_PI / 180),
                                  95.5 + (reach + 0.5) * sin (degrees * G_PI / 180), 1) /
                  250;
    /* One of the file's pixels is 6 px. */
    assert_near (60 + width_px, 90, 2);
  }
  ck_assert (picture_at (ring, 96, 96)[1] == 0 && picture_at (ring, 4, 4)[1] == 0);
  ck_assert (picture_rms (empty, black, 0, 0, 192, 192) == 0);
}
GST_END_TEST

GST_START_TEST (a_mask_has_a_lens_at_both_of_its_edges)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");

  write_png ("ring.png", 32, 32, black_ring);

  g_autoptr (Picture) map =
      gauge_lens_map (rig, 192, 2, GAUGE_X, "role=clear mask=ring.png rectangle=<0,-95,192,192>");

  /* The ring runs from 6 to 60 px. */
  ck_assert (map->levels[10][1] > 5 && map->levels[55][1] < -5);
  assert_near (map->levels[33][1], 0, 1);
}
GST_END_TEST

GST_START_TEST (a_sheet_shows_its_wallpaper_in_the_frames_own_pixels)
{
  g_autoptr (Rig) rig = rig_new ("scale=3");
  g_autoptr (Picture) grey = backdrop_flat (64, 96, 100, 100, 100);
  const char *sheet =
      "role=cover-sheet wallpaper=paper.png rectangle=<-500,0,1000,60> lens-amount=0";

  write_png ("paper.png", 64, 96, noise);

  g_autoptr (Picture) drawn = gauge_draw (rig, grey, "%s", sheet);
  g_autoptr (Picture) faint = gauge_draw (rig, grey, "%s presence=0.02", sheet);

  for (int y = 0; y < 58; y++)
    for (int x = 0; x < 64; x++)
      assert_near (picture_at (drawn, x, y)[0], 0.97 * (noise (x, y) >> 24), 1.5);
  assert_near (picture_at (drawn, 32, 80)[0], 100 * (1 - 0.13 / 5), 1);
  ck_assert (picture_rms (faint, grey, 0, 0, 64, 96) < 3);
}
GST_END_TEST

static char *
complaint_about (const char *property, const char *name)
{
  g_autoptr (Rig) rig = rig_new ("scale=1 rectangle=<0,0,64,64> '%s=%s'", property, name);
  g_autoptr (Picture) black = picture_new (64, 64);
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, 64, 64);
  g_autoptr (GstBuffer) frame = frame_from_picture (black, &info);

  ck_assert_msg (!rig_push (rig, frame, &info, 0), "%s=%s was drawn", property, name);

  char *complaint = rig_pop_complaint (rig, GST_MESSAGE_ERROR);

  ck_assert_msg (complaint && strstr (complaint, name), "%s=%s: %s", property, name, complaint);
  return complaint;
}

GST_START_TEST (an_image_that_cannot_be_read_is_an_error_that_names_it)
{
  static const char *const properties[] = {"icon", "mask", "wallpaper"};
  static const char *const names[] = {"missing %s.png", "empty.png", "text.png", "cut.png",
                                      "folder"};
  g_autofree char *bytes = NULL;
  gsize length;

  write_png ("whole.png", 64, 64, noise);
  ck_assert (g_file_get_contents ("whole.png", &bytes, &length, NULL));
  ck_assert (g_file_set_contents ("cut.png", bytes, length / 2, NULL));
  ck_assert (g_file_set_contents ("empty.png", "", 0, NULL));
  ck_assert (g_file_set_contents ("text.png", "Not a picture\n", -1, NULL));
  ck_assert (g_mkdir ("folder", 0700) == 0);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_free (complaint_about (properties[i % 3], names[i]));
}
GST_END_TEST

/* Sanitizers and GL drivers reserve more address space than any cap would leave. */
static void
cap_memory (void)
{
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  if (!backend_is_gl ())
    ck_assert (setrlimit (RLIMIT_DATA, &(struct rlimit){256 << 20, 256 << 20}) == 0);
#endif
}

GST_START_TEST (an_image_past_the_limit_is_refused_from_its_header)
{
  /* The start of a 20000x20000 PNG, whose pixels would take 1.6 GB. */
  static const char header[] = "\x89PNG\r\n\x1a\n"
                               "\0\0\0\x0dIHDR\x00\x00\x4e\x20\x00\x00\x4e\x20\x08\x06\x00\x00\x00"
                               "\xe3\x70\x46\x39"
                               "\0\0\x10\0IDAT";

  ck_assert (g_file_set_contents ("huge.png", header, sizeof header - 1, NULL));
  write_png ("widest.png", GLASS_MAX_IMAGE_PX, 1, red);
  cap_memory ();

  g_autofree char *complaint = complaint_about ("wallpaper", "huge.png");
  g_autoptr (Rig) rig = rig_new ("scale=3");

  ck_assert_msg (strstr (complaint, "20000x20000") && strstr (complaint, "8192"), "%s", complaint);
  assert_near (gauge_level (rig, 255, "role=cover-sheet wallpaper=widest.png"), 0, 0);
}
GST_END_TEST

static Suite *
images_suite (void)
{
  Suite *suite = suite_create ("images");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, enter_folder, remove_folder);
  tcase_add_test (tests, an_icon_keeps_its_colours_and_proportions);
  tcase_add_test (tests, an_icon_of_one_grey_takes_the_ink);
  tcase_add_test (tests, a_photograph_is_turned_upright);
  tcase_add_test (tests, an_svg_is_drawn_at_the_size_it_is_shown);
  tcase_add_test (tests, an_image_is_read_once);
  tcase_add_test (tests, a_mask_is_the_shape_of_the_glass_without_its_steps);
  tcase_add_test (tests, a_mask_has_a_lens_at_both_of_its_edges);
  tcase_add_test (tests, a_sheet_shows_its_wallpaper_in_the_frames_own_pixels);
  tcase_add_test (tests, an_image_that_cannot_be_read_is_an_error_that_names_it);
  tcase_add_test (tests, an_image_past_the_limit_is_refused_from_its_header);
  return suite;
}

GST_CHECK_MAIN (images)
