/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Loading images: where they come from, when they are read, and what is refused. */
#include <sys/resource.h>

#include "config.h"
#include "files.h"
#include "show.h"

#ifdef HAVE_LCMS
#include <lcms2.h>
#endif

#define BRICK_SVG                                                                                  \
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'>"                                     \
  "<rect width='2' height='2' fill='#c83c28'/></svg>"

static const int brick[3] = {200, 60, 40};

static void
write_base64 (const char *name, const char *text)
{
  gsize length;
  g_autofree char *bytes = (char *) g_base64_decode (text, &length);

  ck_assert (g_file_set_contents (name, bytes, length, NULL));
}

static void
assert_middle_is (const Picture *drawn, const int *colour, double tolerance)
{
  for (int c = 0; c < 3; c++)
    assert_near (picture_at (drawn, drawn->width / 2, drawn->height / 2)[c], colour[c], tolerance);
}

/* Sets the icon while frames flow. Returns the warning, or NULL. */
static char *
show_icon (const char *location, const int *colour, double tolerance)
{
  g_autoptr (Rig) rig = rig_new ("scale=1 rectangle=<0,0,64,64>");
  g_autoptr (Picture) black = picture_new (64, 64);

  g_free (rig_draw (rig, black, 0));
  g_object_set (rig->filter, "icon", location, NULL);

  g_autoptr (Picture) drawn = rig_draw (rig, black, 1);
  char *warning = rig_pop_complaint (rig, GST_MESSAGE_WARNING);

  assert_middle_is (drawn, colour, tolerance);
  g_free (rig_draw (rig, black, 2));
  ck_assert (!rig_pop_complaint (rig, GST_MESSAGE_WARNING));
  return warning;
}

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

static int n_loads;

static void
count_loads (GstDebugCategory *category, GstDebugLevel level, const char *file,
             const char *function, int line, GObject *object, GstDebugMessage *message,
             gpointer unused)
{
  if (g_str_equal (gst_debug_category_get_name (category), "glasscontent"))
    n_loads += g_str_has_prefix (gst_debug_message_get (message), "loaded ");
}

/* The file is gone before the first frame, and the glass and the frame then change their sizes. */
GST_START_TEST (an_image_is_decoded_once_when_it_is_set)
{
  g_autoptr (Rig) rig = rig_new ("scale=1");

  write_png ("a.png", 8, 8, red);
  n_loads = 0;
  gst_debug_set_threshold_for_name ("glasscontent", GST_LEVEL_DEBUG);
  rig_set (rig, "icon=a.png mask=a.png wallpaper=a.png");
  ck_assert (g_remove ("a.png") == 0);
  for (int side = 32; side <= 128; side += 32) {
    g_autoptr (Picture) black = picture_new (side, side);

    rig_set (rig, "rectangle=<0,0,%d,%d>", side, side);

    g_autoptr (Picture) drawn = rig_draw (rig, black, side);

    assert_middle_is (drawn, (const int[]){255, 0, 0}, 0);
  }
  ck_assert_int_eq (n_loads, 3);
  ck_assert (!rig_pop_complaint (rig, GST_MESSAGE_WARNING));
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

/* Each is drawn whole first, so that it is the cut that is refused. */
GST_START_TEST (a_file_that_is_cut_short_is_refused_in_any_format)
{
  static const char *const types[] = {"jpeg", "png", "bmp", "tiff", "ico", "gif", "ppm"};
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 128, 128);
  g_autoptr (GString) ppm = g_string_new ("P6\n8 8\n255\n");

  gdk_pixbuf_fill (pixbuf, 0xc83c28ff);
  for (int i = 0; i < 3 * 64; i++)
    g_string_append_c (ppm, brick[i % 3]);
  ck_assert (g_file_set_contents ("ppm", ppm->str, ppm->len, NULL));
  write_base64 ("gif",
                "R0lGODdhQABAAIEAAMg8KAAAAAAAAAAAACwAAAAAQABAAEAIaQABCBxIsKDBgwgTKlzIsKHDhxAj"
                "SpxIsaLFixgzatzIsaPHjyBDihxJsqTJkyhTqlzJsqXLlzBjypxJs6bNmzhz6tzJs6fPn0CDCh1K"
                "tKjRo0iTKl3KtKnTp1CjSp1KtarVq1izagUQEAA7");
  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    g_autoptr (GdkPixbufLoader) loader =
        gdk_pixbuf_loader_new_with_type (i == 6 ? "pnm" : types[i], NULL);
    g_autofree char *bytes = NULL;
    gsize length;

    if (!loader)
      continue;
    gdk_pixbuf_loader_close (loader, NULL);
    ck_assert (i >= 5 || gdk_pixbuf_save (pixbuf, types[i], types[i], NULL, NULL));
    ck_assert (!show_icon (types[i], brick, 2));
    ck_assert (g_file_get_contents (types[i], &bytes, &length, NULL));
    for (int tenths = 5; tenths <= 9; tenths += 4) {
      g_remove (types[i]);
      ck_assert (g_file_set_contents (types[i], bytes, length * tenths / 10, NULL));
      g_free (complaint_about ("icon", types[i]));
    }
  }
  write_base64 ("webp", "UklGRh4AAABXRUJQVlA4TBEAAAAvB8ABAAdQ");

  g_autofree char *complaint = complaint_about ("icon", "webp");

  ck_assert (strstr (complaint, "cut short"));
}
GST_END_TEST

GST_START_TEST (while_playing_a_bad_image_warns_once_and_the_last_one_stays)
{
  static const char *const properties[] = {"icon", "mask", "wallpaper"};
  static const char *const bad[] = {"missing.png", "text.png", "symbol:nothing", "other://a/b.png"};
  g_autoptr (Picture) black = picture_new (64, 64);

  write_png ("good.png", 8, 4, red);
  ck_assert (g_file_set_contents ("text.png", "Not a picture", -1, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    g_autoptr (Rig) rig = rig_new ("scale=1 rectangle=<0,0,64,64> %s=good.png", properties[i]);
    g_autoptr (Picture) before = rig_draw (rig, black, 0);

    for (guint j = 0; j < G_N_ELEMENTS (bad); j++) {
      g_object_set (rig->filter, properties[i], bad[j], NULL);

      g_autoptr (Picture) after = rig_draw (rig, black, j + 1);
      g_autofree char *warning = rig_pop_complaint (rig, GST_MESSAGE_WARNING);

      ck_assert_msg (warning && strstr (warning, bad[j]), "%s: %s", bad[j], warning);
      ck_assert (!rig_pop_complaint (rig, GST_MESSAGE_WARNING));
      ck_assert (picture_rms (before, after, 0, 0, 64, 64) == 0);
    }
  }
}
GST_END_TEST

static guint32
plain_brick (int x, int y)
{
  return 0xc83c28ff;
}

GST_START_TEST (a_file_that_is_replaced_shows_once_it_is_set_again)
{
  static const char *const keys[] = {"icon", "wallpaper"};

  for (guint i = 0; i < 2 * G_N_ELEMENTS (keys); i++) {
    gboolean in_scene = i % 2;
    g_autofree char *key = g_strconcat (in_scene ? folder : ".", "/a.png", NULL);
    g_autofree char *scene =
        g_strdup_printf ("glass, rectangle=<0,0,64,64>, %s=\"%s\"", keys[i / 2], key);
    g_autoptr (Show) show = show_new (64, 64, NULL, "scale=1");
    float greens[3];

    for (int step = 0; step < 3; step++) {
      write_png ("a.png", 8, 8, step == 0 ? red : plain_brick);
      if (step != 1 && in_scene)
        show_load (show, scene, -1);
      else if (step != 1)
        rig_set (show->rig, "rectangle=<0,0,64,64> %s=a.png", keys[i / 2]);
      show_at (show, step);
      greens[step] = show_level (show, 32, 32);
    }
    ck_assert_msg (greens[1] == greens[0] && greens[2] > greens[0] + 10, "%s", scene);
  }
}
GST_END_TEST

GST_START_TEST (an_image_may_be_a_file_or_a_resource_uri)
{
  /* A GResource that holds /glass/brick.png, from glib-compile-resources. */
  gsize length;
  guchar *compiled = g_base64_decode (
      "R1ZhcmlhbnQAAAAAAAAAABgAAAB0AAAAAAAAKAMAAAAAAAAAAAAAAAEAAAD9nM0dAQAAAHQAAAAGAEwAfAAAAIAA"
      "AADUtQIA/////4AAAAABAEwAhAAAAIgAAAD7m3+xAAAAAIgAAAAJAHYAmAAAAO0AAABnbGFzcy8AAAIAAAAvAAAA"
      "AAAAAGJyaWNrLnBuZwAAAAAAAABFAAAAAAAAAIlQTkcNChoKAAAADUlIRFIAAAABAAAAAQgCAAAAkHdT3gAAAAxJ"
      "REFUeJxjOGGjAQAC/AEt/4M6VwAAAABJRU5ErkJgggAAKHV1YXkp",
      &length);
  g_autoptr (GBytes) bytes = g_bytes_new_take (compiled, length);
  g_autoptr (GResource) resource = g_resource_new_from_data (bytes, NULL);
  g_autofree char *path = g_build_filename (folder, "a b:é.png", NULL);
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  const char *locations[] = {uri, "resource:///glass/brick.png"};

  write_png (path, 8, 8, plain_brick);
  write_png ("logo:2.png", 8, 8, plain_brick);
  ck_assert (!show_icon ("logo:2.png", brick, 0));
  g_resources_register (resource);
  for (guint i = 0; i < G_N_ELEMENTS (locations); i++) {
    g_autofree char *scene =
        g_strconcat ("glass, rectangle=<0,0,64,64>, icon=", locations[i], NULL);
    g_autoptr (Show) show = show_new (64, 64, scene, "scale=1");

    ck_assert (!show_icon (locations[i], brick, 0));
    show_at (show, 0);
    assert_near (show_level (show, 32, 32), brick[1], 0);
  }
  g_resources_unregister (resource);
}
GST_END_TEST

GST_START_TEST (an_svg_is_drawn_however_it_begins)
{
  g_autofree char *licence = g_strnfill (9000, 'x');
  g_autofree char *commented = g_strconcat ("<!-- ", licence, " -->\n" BRICK_SVG, NULL);
  const char *texts[] = {commented, "\xef\xbb\xbf" BRICK_SVG, "\r\n  " BRICK_SVG};

  if (!can_load_svg ())
    SKIP_TEST ("this gdk-pixbuf has no SVG loader");
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
    char packed[1024];
    gsize n_read, n_packed;

    g_converter_convert (G_CONVERTER (gzip), texts[i], strlen (texts[i]), packed, sizeof packed,
                         G_CONVERTER_INPUT_AT_END, &n_read, &n_packed, NULL);
    ck_assert (g_file_set_contents ("plain", texts[i], -1, NULL));
    ck_assert (g_file_set_contents ("packed", packed, n_packed, NULL));
    ck_assert (!show_icon ("plain", brick, 0) && !show_icon ("packed", brick, 0));
  }
}
GST_END_TEST

#ifdef HAVE_LCMS
/* Saves one colour with a profile, and frees that. */
static void
write_with_profile (const char *type, guint32 rgba, cmsHPROFILE profile)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 16, 16);
  GError *error = NULL;
  guchar icc[8192];
  cmsUInt32Number size = 0;

  ck_assert (cmsSaveProfileToMem (profile, NULL, &size) && size <= sizeof icc);
  ck_assert (cmsSaveProfileToMem (profile, icc, &size));
  cmsCloseProfile (profile);

  g_autofree char *text = g_base64_encode (icc, size);

  gdk_pixbuf_fill (pixbuf, rgba);
  gdk_pixbuf_save (pixbuf, type, type, &error, "icc-profile", text, NULL);
  g_assert_no_error (error);
}
#endif

GST_START_TEST (a_colour_profile_is_converted_to_srgb)
{
#ifdef HAVE_LCMS
  static const char *const types[] = {"jpeg", "tiff"}; /* gdk-pixbuf writes none into a PNG. */
  static const cmsCIExyY d65 = {0.3127, 0.3290, 1};
  static const cmsCIExyYTRIPLE adobe = {{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
  cmsToneCurve *gamma = cmsBuildGamma (NULL, 563 / 256.0);

  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    /* The brick colour in Adobe RGB. */
    write_with_profile (
        types[i], 0xad3e2dff,
        cmsCreateRGBProfile (&d65, &adobe, (cmsToneCurve *[]){gamma, gamma, gamma}));
    ck_assert (!show_icon (types[i], brick, 2.5));
  }
  cmsFreeToneCurve (gamma);
#else
  SKIP_TEST ("this build has no lcms2");
#endif
}
GST_END_TEST

GST_START_TEST (an_svg_that_links_a_picture_is_drawn_with_a_warning)
{
  write_png ("a.png", 8, 8, red);
  ck_assert (g_file_set_contents (
      "linked.svg",
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><rect width='2' height='2' "
      "fill='#c83c28'/><image width='2' height='2' href='a.png'/></svg>",
      -1, NULL));

  g_autofree char *warning = show_icon ("linked.svg", brick, 1);

  ck_assert (g_pattern_match_simple ("*linked.svg*links to another picture*", warning));

  g_autoptr (Show) show = show_new (64, 64, NULL, "mask=linked.svg");

  show_at (show, 0);
  show_at (show, 1);

  g_autofree char *of_mask = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

  ck_assert (g_strcmp0 (of_mask, warning) == 0);
}
GST_END_TEST

GST_START_TEST (a_cmyk_image_is_drawn_with_one_warning)
{
  g_autofree char *scene = g_strdup_printf ("\nglass, icon=\"%s/cmyk.jpg\"", folder);

  write_base64 ("cmyk.jpg",
                "/9j/7gAOQWRvYmUAZAAAAAAA/9sAQwADAgIDAgIDAwMDBAMDBAUIBQUEBAUKBwcGCAwKDAwL"
                "CgsLDQ4SEA0OEQ4LCxAWEBETFBUVFQwPFxgWFBgSFBUU/8AAFAgACAAIBEMRAE0RAFkRAEsR"
                "AP/EABUAAQEAAAAAAAAAAAAAAAAAAAgJ/8QAFBABAAAAAAAAAAAAAAAAAAAAAP/aAA4EQwBN"
                "AFkASwAAPwBgCUCiqb//2Q==");

  g_autofree char *live = show_icon ("cmyk.jpg", brick, 2);

  ck_assert (g_pattern_match_simple ("glass0: *cmyk.jpg*CMYK*", live));
  for (int in_scene = 0; in_scene < 2; in_scene++) {
    g_autoptr (Show) show =
        show_new (64, 64, in_scene ? scene : NULL, in_scene ? "" : "icon=cmyk.jpg");

    show_at (show, 0);
    show_at (show, 1);

    g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

    ck_assert (g_pattern_match_simple (in_scene ? "*:2: *cmyk.jpg*CMYK*" : live, warning));
    ck_assert (!rig_pop_complaint (show->rig, GST_MESSAGE_WARNING));
  }
}
GST_END_TEST

/* Whole, the drawing would take 1 GB. Only its middle rows show, with their edge at the centre. */
GST_START_TEST (an_svg_wallpaper_takes_only_the_memory_of_what_shows)
{
  if (!can_load_svg ())
    SKIP_TEST ("this gdk-pixbuf has no SVG loader");
  ck_assert (
      g_file_set_contents ("paper.svg",
                           "<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg' "
                           "width='50' height='50' viewBox='0 0 2 2'><rect width='2' "
                           "height='2' fill='#0f0'/><rect x='1' y='1' width='1' height='1'/></svg>",
                           -1, NULL));
  cap_memory ();

  int width = backend_is_gl () ? 4096 : GLASS_MAX_FRAME_PX;
  g_autoptr (Picture) black = picture_new (width, 32);
  g_autoptr (Picture) drawn = rig_draw_once (
      black,
      "scale=1 role=cover-sheet wallpaper=paper.svg rectangle=<-500,0,20000,500> lens-amount=0");

  ck_assert (picture_at (drawn, 0, 31)[1] > 240 && picture_at (drawn, width - 1, 14)[1] > 240);
  ck_assert (picture_at (drawn, width / 2 - 2, 17)[1] > 240);
  ck_assert (picture_at (drawn, width / 2 + 1, 17)[1] < 5);
}
GST_END_TEST

GST_START_TEST (a_colour_with_no_alpha_is_taken_with_a_warning)
{
  g_autoptr (Show) show = show_new (4, 4, NULL, "tint-color=0xff0000");

  for (int i = 0; i < 2; i++) {
    show_at (show, i);

    g_autofree char *warning = rig_pop_complaint (show->rig, GST_MESSAGE_WARNING);

    ck_assert (g_pattern_match_simple ("glass0: tint-color=0x?????? has no alpha*", warning));
    ck_assert (!rig_pop_complaint (show->rig, GST_MESSAGE_WARNING));
    rig_set (show->rig, "tint-color=%s", i == 0 ? "0xf00" : "0");
  }
  rig_set (show->rig, "tint-color=0x01336699 tint-color=0x00336699");
  ck_assert (!rig_pop_complaint (show->rig, GST_MESSAGE_WARNING));
}
GST_END_TEST

static Suite *
imagefiles_suite (void)
{
  Suite *suite = suite_create ("imagefiles");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, enter_folder, remove_folder);
  tcase_add_test (tests, a_photograph_is_turned_upright);
  tcase_add_test (tests, an_image_is_decoded_once_when_it_is_set);
  tcase_add_test (tests, an_image_that_cannot_be_read_is_an_error_that_names_it);
  tcase_add_test (tests, an_image_past_the_limit_is_refused_from_its_header);
  tcase_add_test (tests, a_file_that_is_cut_short_is_refused_in_any_format);
  tcase_add_test (tests, while_playing_a_bad_image_warns_once_and_the_last_one_stays);
  tcase_add_test (tests, a_file_that_is_replaced_shows_once_it_is_set_again);
  tcase_add_test (tests, an_image_may_be_a_file_or_a_resource_uri);
  tcase_add_test (tests, an_svg_is_drawn_however_it_begins);
  tcase_add_test (tests, an_svg_that_links_a_picture_is_drawn_with_a_warning);
  tcase_add_test (tests, a_colour_profile_is_converted_to_srgb);
  tcase_add_test (tests, a_cmyk_image_is_drawn_with_one_warning);
  tcase_add_test (tests, an_svg_wallpaper_takes_only_the_memory_of_what_shows);
  tcase_add_test (tests, a_colour_with_no_alpha_is_taken_with_a_warning);
  return suite;
}

int
main (int argc, char **argv)
{
  /* GStreamer leaks its list of log functions on each change, unless that list is still empty. */
  gst_debug_remove_log_function (gst_debug_log_default);
  gst_debug_add_log_function (count_loads, NULL, NULL);
  gst_check_init (&argc, &argv);
  return gst_check_run_suite (imagefiles_suite (), "imagefiles", __FILE__);
}
