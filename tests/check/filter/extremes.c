/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Seeded scenes of absurd glass, on frames of any format and size. Nothing may crash, and nothing
 * away from the glass may change. */
#include "backend.h"
#include "model/roles.h"
#include "rig.h"
#include "scenes.h"

#define TRIALS_PER_SEED 25

static double
pick (GRand *random, const double *values, int n_values, double default_least, double default_most)
{
  if (g_rand_int_range (random, 0, 4) == 0)
    return values[g_rand_int_range (random, 0, n_values)];
  return g_rand_double_range (random, default_least, default_most);
}

#define PICK(values, least, most) pick (random, values, G_N_ELEMENTS (values), least, most)

static void
ignore (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
}

/* GObject refuses NaN, with a warning, and that is all that may come of it. */
static void
try_nan (GObject *glass, const char *name)
{
  static const char *const domains[] = {"GLib-GObject", NULL};
  guint handlers[G_N_ELEMENTS (domains)];

  for (guint i = 0; i < G_N_ELEMENTS (domains); i++)
    handlers[i] =
        g_log_set_handler (domains[i], G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL, ignore, NULL);
  g_object_set (glass, name, NAN, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (domains); i++)
    g_log_remove_handler (domains[i], handlers[i]);
}

/* Returns what the glass may touch. */
static GlassBox
set_absurd_glass (GRand *random, Rig *rig, int number, const GstVideoInfo *info, double scale)
{
  static const double places[] = {-1e5, 1e5, 0, -0.5, 1e-9}, shares[] = {0, 1, 1e-3, 1e-30};
  static const double sizes[] = {0, 1e5, 1e-30, 0.02, 1, 2}, lenses[] = {0, 1000, 1e-6, 1e-30};
  g_autofree char *name = g_strdup_printf ("glass%d", number);
  g_autoptr (GObject) glass =
      gst_child_proxy_get_child_by_name (GST_CHILD_PROXY (rig->filter), name);
  GlassRole role = g_rand_int_range (random, 0, GLASS_N_ROLES);
  GlassRect rect = {PICK (places, -30, info->width), PICK (places, -30, info->height),
                    PICK (sizes, 0, info->width), PICK (sizes, 0, info->height)};
  double spacing = g_rand_int_range (random, 0, 4) ? 0 : PICK (sizes, 0, 20);
  gboolean has_label = g_rand_int_range (random, 0, 8) == 0;

  g_object_set (glass, "role", role, "x", rect.x, "y", rect.y, "width", rect.width, "height",
                rect.height, "radius", PICK (sizes, -1, 30), "formation", PICK (shares, 0, 1),
                "presence", PICK (shares, 0.5, 1), "press", PICK (shares, 0, 0.1), "spacing",
                spacing, "group", spacing > 0 ? "drops" : NULL, "label", has_label ? "Glass" : NULL,
                "tint-color", g_rand_int (random), "adaptive", g_rand_boolean (random), NULL);
  if (g_rand_boolean (random))
    g_object_set (glass, "lens-amount", PICK (lenses, 0, 80), "lens-height", PICK (lenses, 0, 40),
                  "lens-roundness", PICK (shares, 0, 1), NULL);
  if (g_rand_int_range (random, 0, 8) == 0)
    try_nan (glass, g_rand_boolean (random) ? "x" : "presence");
  if (glass_roles[role].dims_around || spacing > 0)
    return (GlassBox){0, 0, info->width, info->height};

  /* Shadow, press, and a raised lens; then chroma. */
  float reach_px = 32 * scale + 0.05 * MAX (rect.width, rect.height) + 4;

  rect = glass_rect_grow (rect, reach_px * MAX (1.0f * info->par_d / info->par_n, 1), reach_px);
  return (GlassBox){rect.x, rect.y, rect.x + rect.width + 1, rect.y + rect.height + 1};
}

static GstVideoInfo
absurd_frame (GRand *random)
{
  static const double sides[] = {1, 2, 3, 5, 17};
  GstVideoFormat format = frame_format (g_rand_int_range (random, 0, frame_count_formats ()));
  int width = PICK (sides, 1, 200), height = PICK (sides, 1, 150);
  GstVideoInfo info = frame_info (format, width, height);

  if (g_rand_int_range (random, 0, 4) == 0)
    ck_assert (gst_video_info_set_interlaced_format (
        &info, GST_VIDEO_INFO_FORMAT (&info), GST_VIDEO_INTERLACE_MODE_INTERLEAVED, width, height));
  if (g_rand_int_range (random, 0, 4) == 0)
    *(g_rand_boolean (random) ? &info.par_n : &info.par_d) = 1 << g_rand_int_range (random, 1, 8);
  return info;
}

GST_START_TEST (absurd_glass_stays_where_it_is)
{
  static const double scales[] = {64, 1e-3, 1e-30, 8};
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  g_autoptr (Rig) rig = rig_new (" ");

  for (int trial = 0; trial < TRIALS_PER_SEED; trial++) {
    GstVideoInfo info = absurd_frame (random);
    g_autoptr (GstBuffer) input = gst_buffer_new_and_alloc (info.size);
    double scale = PICK (scales, 0.2, 1);
    GlassBox box = {0};

    for (gsize i = 0; i < info.size; i += 4)
      gst_buffer_fill (input, i, &(guint32){g_rand_int (random)}, 4);
    g_object_set (rig->filter, "scale", scale, "profile", g_rand_int_range (random, 0, 3), NULL);
    for (int number = 0; number <= __i__ % 3; number++)
      box = glass_box_union (box, set_absurd_glass (random, rig, number, &info, scale));

    g_autoptr (GstBuffer) output = rig_push (rig, input, &info, trial);

    ck_assert_msg (output, "trial %d: %s", trial, rig_pop_complaint (rig, GST_MESSAGE_ERROR));
    ck_assert_msg (
        frames_match_outside (input, output, &info, box.x0, box.y0 - 4, box.x1, box.y1 + 4),
        "trial %d, %s", trial, GST_VIDEO_INFO_NAME (&info));
    if (!backend_is_gl ()) {
      g_autoptr (GstBuffer) in_place =
          gst_harness_push_and_pull (rig->harness, gst_buffer_copy_deep (output));

      ck_assert (
          frames_match_outside (input, in_place, &info, box.x0, box.y0 - 4, box.x1, box.y1 + 4));
    }
  }
}
GST_END_TEST

static Suite *
extremes_suite (void)
{
  Suite *suite = suite_create ("extremes");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, absurd_glass_stays_where_it_is, 0, backend_is_gl () ? 3 : 24);
  return suite;
}

GST_CHECK_MAIN (extremes)
