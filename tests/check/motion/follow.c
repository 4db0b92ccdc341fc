/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* `follow`. Each frame is drawn over fine stripes and over their negative. Wherever the stripes are
 * hidden, the two come out the same, whatever lines the glass has of its own. */
#include "show.h"

#define WIDTH 320
#define HEIGHT 200
#define FPS 30.0
#define HIDDEN_LEVELS 4 /* The stripes differ by 200. */

typedef struct {
  int x, y, width, height, id;
  const char *type; /* NULL is "face". */
} Region;

typedef struct {
  Rig *rigs[2];
  GstBuffer *inputs[2];
  Picture *outputs[2];
  GstVideoInfo info;
  GstStructure *report;
  gboolean is_bare;
} Pair;

/* Their colours differ too, and last for a whole sample of subsampled chroma. */
static void
set_size (Pair *pair, GstVideoFormat format, int width, int height)
{
  static const float colours[2][3] = {{240, 230, 20}, {20, 30, 220}};
  g_autoptr (Picture) stripes = picture_new (width, height);

  pair->info = frame_info (format, width, height);
  for (int i = 0; i < 2; i++) {
    for (int y = 0; y < height; y++)
      for (int x = 0; x < width; x++)
        memcpy (picture_at (stripes, x, y), colours[(x / 2 + y / 2 + i) % 2], sizeof colours[0]);
    gst_clear_buffer (&pair->inputs[i]);
    pair->inputs[i] = frame_from_picture (stripes, &pair->info);
  }
}

static Pair *
pair_new (GstVideoFormat format, const char *properties)
{
  Pair *pair = g_new0 (Pair, 1);

  for (int i = 0; i < 2; i++)
    pair->rigs[i] = rig_new ("scale=1 post-messages=%d %s", i == 0, properties);
  set_size (pair, format, WIDTH, HEIGHT);
  return pair;
}

static void
pair_free (Pair *pair)
{
  for (int i = 0; i < 2; i++) {
    rig_free (pair->rigs[i]);
    gst_buffer_unref (pair->inputs[i]);
    g_free (pair->outputs[i]);
  }
  gst_clear_structure (&pair->report);
  g_free (pair);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Pair, pair_free)

static void
push (Pair *pair, int frame, const Region *regions, int n_regions)
{
  gboolean as_texture =
      backend_is_gl () && GST_VIDEO_INFO_FORMAT (&pair->info) == GST_VIDEO_FORMAT_RGBA;

  for (int i = 0; i < 2; i++) {
    g_autoptr (GstBuffer) input = gst_buffer_copy (pair->inputs[i]);

    for (const Region *region = regions; region < regions + n_regions; region++)
      gst_buffer_add_video_region_of_interest_meta (input, region->type ?: "face", region->x,
                                                    region->y, region->width, region->height)
          ->id = region->id;

    g_autoptr (GstBuffer) output =
        (as_texture ? rig_push_texture : rig_push) (pair->rigs[i], input, &pair->info, frame / FPS);

    ck_assert (output);
    pair->is_bare = frames_match (input, output, &pair->info);
    g_free (pair->outputs[i]);
    pair->outputs[i] = frame_to_picture (output, &pair->info);
  }

  g_autoptr (GstMessage) message = gst_bus_pop_filtered (pair->rigs[0]->bus, GST_MESSAGE_ELEMENT);

  while (!gst_message_has_name (message, "glass-frame"))
    gst_message_take (&message, gst_bus_pop_filtered (pair->rigs[0]->bus, GST_MESSAGE_ELEMENT));
  gst_clear_structure (&pair->report);
  pair->report = gst_structure_copy (gst_message_get_structure (message));
}

/* The most that the stripes show in any pixel of a region, and of `padding` px around it. */
static float
leak (const Pair *pair, Region region, int padding)
{
  GlassBox box =
      glass_box_intersect (glass_box_grow ((GlassBox){region.x, region.y, region.x + region.width,
                                                      region.y + region.height},
                                           padding, padding),
                           (GlassBox){0, 0, pair->info.width, pair->info.height});
  float most = 0;

  for (int y = box.y0; y < box.y1; y++)
    for (int x = box.x0; x < box.x1; x++)
      for (int c = 0; c < 3; c++)
        most = fmaxf (most, fabsf (picture_at (pair->outputs[0], x, y)[c] -
                                   picture_at (pair->outputs[1], x, y)[c]));
  return most;
}

static void
push_hidden (Pair *pair, int frame, const Region *regions, int n_regions, int padding)
{
  push (pair, frame, regions, n_regions);
  for (int i = 0; i < n_regions; i++)
    ck_assert_msg (leak (pair, regions[i], padding) <= HIDDEN_LEVELS,
                   "on frame %d, %g levels show in region %d", frame,
                   leak (pair, regions[i], padding), i);
}

/* Of a glass that is drawn. Its width is 0 if there is none of that name. */
static GlassRect
rect_of (const Pair *pair, const char *name)
{
  const GValue *glasses = gst_structure_get_value (pair->report, "glasses");

  for (guint i = 0; i < gst_value_array_get_size (glasses); i++) {
    const GstStructure *glass = gst_value_get_structure (gst_value_array_get_value (glasses, i));
    double x, y, width, height, presence;

    gst_structure_get (glass, "x", G_TYPE_DOUBLE, &x, "y", G_TYPE_DOUBLE, &y, "width",
                       G_TYPE_DOUBLE, &width, "height", G_TYPE_DOUBLE, &height, "presence",
                       G_TYPE_DOUBLE, &presence, NULL);
    if (presence > 0 && g_str_equal (gst_structure_get_string (glass, "name"), name))
      return (GlassRect){x, y, width, height};
  }
  return (GlassRect){0};
}

static gboolean
holds (GlassRect rect, Region region)
{
  return glass_rect_fraction_within ((GlassRect){region.x, region.y, region.width, region.height},
                                     rect) > 0.999f;
}

static const struct {
  GstVideoFormat format;
  const char *properties;
} courses[] = {
    {GST_VIDEO_FORMAT_RGBA, "follow=face blur=12 padding=6"},
    {GST_VIDEO_FORMAT_I420, "follow=* padding=6 radius=0 profile=ios26"},
};

GST_START_TEST (no_stripe_shows_in_regions_that_move_fast_appear_cross_and_drop_out)
{
  g_autoptr (Pair) pair = pair_new (courses[__i__].format, courses[__i__].properties);
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);

  for (int frame = 0; frame < 30; frame++) {
    int jitter = g_rand_int_range (random, -3, 4), n_regions = 2;
    Region regions[4] = {{-20 + 12 * frame + jitter, 70, 40 - jitter, 44},
                         {300 - 11 * frame, 80 + jitter, 30, 30 + frame}};

    if (frame % 7 < 4)
      regions[n_regions++] = (Region){frame * 67 % WIDTH, 165 + jitter, 25, 51};
    if (frame % 5 == 3)
      regions[n_regions++] =
          (Region){g_rand_int_range (random, -9, WIDTH), g_rand_int_range (random, -9, HEIGHT),
                   g_rand_int_range (random, 1, 90), g_rand_int_range (random, 1, 40)};
    push_hidden (pair, frame, regions, n_regions, 6);
  }
}
GST_END_TEST

GST_START_TEST (every_role_and_profile_covers_the_corners)
{
  static const Region regions[] = {{40, 50, 70, 70}, {170, 90, 110, 24}};
  g_autoptr (Pair) pair = pair_new (GST_VIDEO_FORMAT_NV12, "follow=face padding=0 label=8");
  g_autoptr (GEnumClass) roles = g_type_class_ref (g_type_from_name ("GstGlassRole"));
  static const char *const profiles[] = {"refined", "ios26", "legacy", "measured"};

  for (guint role = 0; role < roles->n_values; role++) {
    if (g_str_equal (roles->values[role].value_nick, "text")) /* It has no glass. */
      continue;
    for (int i = 0; i < 2; i++)
      rig_set (pair->rigs[i], "role=%s profile=%s radius=%d", roles->values[role].value_nick,
               profiles[__i__], (int[]){-1, 24, 999}[(role + __i__) % 3]);
    push_hidden (pair, role, regions, 2, 0);
  }
}
GST_END_TEST

static const char *const weakeners[] = {
    "start=0",
    "start=0 end=0.2 transition=drop",
    "presence=0.1",
    "shape=label label=Hi",
    "mask=symbol:play",
    "gel=true press=1 formation=1 lens-amount=60",
    "fit-content=true label=Hi anchor=top-left rectangle=<1,2,3,4>",
    "inside=glass1 glass1::rectangle=<250,150,40,40> glass1::presence=0.2",
    "glass1::role=lens glass1::rectangle=<110,70,60,40>",
    "glass1::role=clear glass1::rectangle=<20,70,200,40>",
};

GST_START_TEST (nothing_else_that_is_set_lets_a_stripe_through)
{
  g_autofree char *properties = g_strconcat ("follow=face blur=12 ", weakeners[__i__], NULL);
  g_autoptr (Pair) pair = pair_new (GST_VIDEO_FORMAT_RGBA, properties);

  for (int frame = 0; frame < 6; frame++)
    push_hidden (pair, frame, &(Region){100 + frame * frame, 60, 64, 64}, 1, 0);
}
GST_END_TEST

GST_START_TEST (there_is_glass_only_for_regions_of_its_type)
{
  static const Region regions[] = {
      {200, 80, 40, 40, .type = "car"}, {WIDTH + 130, 9, 40, 40}, {40, 80, 40, 40, .type = "Face"}};
  g_autoptr (Pair) pair = pair_new (GST_VIDEO_FORMAT_RGBA, "follow=face");

  push (pair, 0, regions, 2);
  ck_assert (pair->is_bare);
  push (pair, 1, regions, 3);
  ck_assert (leak (pair, regions[2], 0) <= HIDDEN_LEVELS && leak (pair, regions[0], 0) > 150);
  rig_set (pair->rigs[1], "presence=0");
  push (pair, 2, regions, 3);
  ck_assert (pair->is_bare);
}
GST_END_TEST

GST_START_TEST (a_stream_with_nothing_to_follow_ends_with_a_warning)
{
  g_autoptr (Pair) pair = pair_new (GST_VIDEO_FORMAT_RGBA, "follow=face");

  rig_set (pair->rigs[1], "follow=faces");
  push (pair, 0, &(Region){40, 80, 40, 40}, 1);
  for (int i = 0; i < 2; i++) {
    gst_harness_push_event (pair->rigs[i]->harness, gst_event_new_eos ());

    g_autofree char *warning = rig_pop_complaint (pair->rigs[i], GST_MESSAGE_WARNING);

    ck_assert (i ? warning && strstr (warning, "follow=faces covered nothing") &&
                       strstr (warning, "type was face")
                 : !warning);
  }
}
GST_END_TEST

GST_START_TEST (a_dropped_region_is_held_where_it_was_and_where_it_was_going)
{
  g_autoptr (Pair) pair = pair_new (GST_VIDEO_FORMAT_RGBA, "follow=face");
  int frame = 0;

  for (; frame < 6; frame++)
    push (pair, frame, &(Region){30 + 5 * frame, 80, 40, 40}, 1);
  for (; frame < 20; frame++) {
    /* Another that comes meanwhile does not take its glass away. */
    push (pair, frame, &(Region){60, 150, 30, 30}, frame == 6);
    ck_assert (leak (pair, (Region){55, 80, 40 + 5 * (frame - 5), 40}, 0) <= HIDDEN_LEVELS);
  }
  for (; frame < 28; frame++)
    push (pair, frame, NULL, 0);
  ck_assert (pair->is_bare);
}
GST_END_TEST

GST_START_TEST (jitter_is_smoothed_and_the_glass_stays_close)
{
  g_autoptr (Pair) pair = pair_new (GST_VIDEO_FORMAT_RGBA, "follow=face radius=0 padding=0");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  float region_way = 0, glass_way = 0, region_x = 0, glass_x = 0;

  for (int frame = 0; frame < 40; frame++) {
    Region region = {130 + g_rand_int_range (random, -4, 5), 70, 60, 60};

    push_hidden (pair, frame, &region, 1, 0);

    GlassRect rect = rect_of (pair, "glass0.0");

    ck_assert (rect.width <= 60 + 8 + 6);
    region_way += frame > 9 ? fabsf (region.x - region_x) : 0;
    glass_way += frame > 9 ? fabsf (rect.x - glass_x) : 0;
    region_x = region.x;
    glass_x = rect.x;
  }
  ck_assert_msg (glass_way < region_way / 3, "%g px for %g", glass_way, region_way);
}
GST_END_TEST

/* They come in either order, with no ids. The second time they move by more than their size. */
GST_START_TEST (regions_keep_their_glasses_and_what_is_inside_them_as_they_cross)
{
  g_autoptr (Pair) pair = pair_new (
      GST_VIDEO_FORMAT_RGBA, "follow=face glass1::inside=glass0 glass1::rectangle=<5,-9,9,9>");

  for (int step = __i__ ? 34 : 12, frame = 0; frame * step < 280; frame++) {
    Region right = {frame * step, 70, 30, 30}, left = {285 - frame * step, 80, 30, 30};

    push (pair, frame, frame % 2 ? (Region[]){left, right} : (Region[]){right, left}, 2);
    ck_assert (holds (rect_of (pair, "glass0.0"), right));
    ck_assert (holds (rect_of (pair, "glass0.1"), left));
    ck_assert (rect_of (pair, "glass0.1").width < 80);
    assert_near (rect_of (pair, "glass1.1").x, rect_of (pair, "glass0.1").x + 5, 0.01);
    ck_assert (rect_of (pair, "glass0").width == 0 && rect_of (pair, "glass1").width == 0);
  }
}
GST_END_TEST

GST_START_TEST (regions_past_the_limit_are_covered_too)
{
  g_autoptr (Pair) pair = pair_new (GST_VIDEO_FORMAT_NV12, "follow=face padding=0");
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  Region regions[300];

  for (int frame = 0; frame < 3; frame++) {
    int n_regions = (int[]){60, 70, 300}[frame];

    for (int i = 0; i < n_regions; i++)
      regions[i] = (Region){g_rand_int_range (random, 0, WIDTH),
                            g_rand_int_range (random, 0, HEIGHT), 6, 7, .id = i};
    push_hidden (pair, frame, regions, n_regions, 0);
  }
  ck_assert (rect_of (pair, "glass0.63").width > 0 && rect_of (pair, "glass0.64").width == 0);
  push_hidden (pair, 3, &(Region){-9000, -9000, 2000000000, 2000000000}, 1, 0);
}
GST_END_TEST

GST_START_TEST (a_hold_outlasts_new_caps_but_not_a_seek)
{
  g_autoptr (Pair) pair = pair_new (GST_VIDEO_FORMAT_RGBA, "follow=face");
  GstSegment segment;

  push (pair, 30, &(Region){200, 100, 50, 50}, 1);
  set_size (pair, GST_VIDEO_FORMAT_NV12, WIDTH / 2, HEIGHT * 2);
  pair->info.par_n = 4;
  push_hidden (pair, 31, &(Region){10, 10, 15, 60}, 1, 0);
  ck_assert (leak (pair, (Region){100, 200, 25, 100}, 0) <= HIDDEN_LEVELS);

  gst_segment_init (&segment, GST_FORMAT_TIME);
  for (int i = 0; i < 2; i++) {
    gst_harness_push_event (pair->rigs[i]->harness, gst_event_new_flush_start ());
    gst_harness_push_event (pair->rigs[i]->harness, gst_event_new_flush_stop (TRUE));
    gst_harness_push_event (pair->rigs[i]->harness, gst_event_new_segment (&segment));
  }
  push_hidden (pair, 29, &(Region){20, 300, 15, 60}, 1, 0);
  ck_assert (leak (pair, (Region){110, 240, 4, 4}, 0) > 100);
}
GST_END_TEST

static Suite *
follow_suite (void)
{
  Suite *suite = suite_create ("follow");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, no_stripe_shows_in_regions_that_move_fast_appear_cross_and_drop_out,
                       0, G_N_ELEMENTS (courses));
  tcase_add_test (tests, regions_past_the_limit_are_covered_too);
  if (backend_is_gl ())
    return suite;
  tcase_add_loop_test (tests, every_role_and_profile_covers_the_corners, 0, 4);
  tcase_add_loop_test (tests, nothing_else_that_is_set_lets_a_stripe_through, 0,
                       G_N_ELEMENTS (weakeners));
  tcase_add_test (tests, there_is_glass_only_for_regions_of_its_type);
  tcase_add_test (tests, a_stream_with_nothing_to_follow_ends_with_a_warning);
  tcase_add_test (tests, a_dropped_region_is_held_where_it_was_and_where_it_was_going);
  tcase_add_test (tests, jitter_is_smoothed_and_the_glass_stays_close);
  tcase_add_loop_test (tests, regions_keep_their_glasses_and_what_is_inside_them_as_they_cross, 0,
                       2);
  tcase_add_test (tests, a_hold_outlasts_new_caps_but_not_a_seek);
  return suite;
}

GST_CHECK_MAIN (follow)
