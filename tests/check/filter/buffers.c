/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Buffers that are not one whole, plain frame: gaps, short ones, single fields and overlays. */
#include "rig.h"
#include "scenes.h"

#define GLASS "scale=1 rectangle=<9.5,7.25,60,30> label=Hi adaptive=true"

/* On GL, RGBA goes as textures and NV12 in system memory. */
static GstVideoInfo
rgba_or_nv12 (int index)
{
  return frame_info (index % 2 ? GST_VIDEO_FORMAT_NV12 : GST_VIDEO_FORMAT_RGBA, 80, 48);
}

static void
assert_passed_on (Rig *rig, GstBuffer *buffer)
{
  g_autoptr (GstBuffer) output = gst_harness_push_and_pull (rig->harness, gst_buffer_ref (buffer));

  ck_assert (output == buffer);
}

GST_START_TEST (an_empty_buffer_is_passed_on)
{
  GstVideoInfo info = rgba_or_nv12 (__i__);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info), empty = gst_buffer_new ();
  g_autoptr (Rig) rig = rig_new (GLASS), steady = rig_new (GLASS);
  g_autoptr (GstBuffer) wanted = rig_push (steady, frame, &info, 0);

  if (__i__ < 2)
    GST_BUFFER_FLAG_SET (empty, GST_BUFFER_FLAG_GAP);
  gst_harness_set_src_caps (rig_harness (rig), gst_pad_get_current_caps (steady->harness->srcpad));
  for (int i = 0; i < 2; i++) {
    assert_passed_on (rig, empty);

    g_autoptr (GstBuffer) drawn = rig_push (rig, frame, &info, 0);

    ck_assert (frames_match (drawn, wanted, &info) && !frames_match (drawn, frame, &info));
  }
  ck_assert (!gst_bus_pop_filtered (rig->bus, GST_MESSAGE_WARNING | GST_MESSAGE_ERROR));
}
GST_END_TEST

/* videorate flags the frames that it repeats. */
GST_START_TEST (a_gap_that_holds_a_frame_is_drawn_on)
{
  GstVideoInfo info = rgba_or_nv12 (__i__);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info);
  g_autoptr (Rig) rig = rig_new (GLASS);

  GST_BUFFER_FLAG_SET (frame, GST_BUFFER_FLAG_GAP);

  g_autoptr (GstBuffer) drawn = rig_push (rig, frame, &info, 0);

  ck_assert (!frames_match (drawn, frame, &info));
  ck_assert (!GST_BUFFER_FLAG_IS_SET (drawn, GST_BUFFER_FLAG_GAP));
}
GST_END_TEST

GST_START_TEST (a_short_buffer_is_an_error_at_the_start_and_one_warning_later)
{
  GstVideoInfo info = rgba_or_nv12 (__i__);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info);
  g_autoptr (GstBuffer) cut = gst_buffer_new_allocate (NULL, info.size - 1, NULL);
  g_autoptr (Rig) flowing = rig_new (GLASS), starting = rig_new (GLASS);

  if (__i__ >= 2)
    gst_buffer_add_video_meta (cut, 0, GST_VIDEO_INFO_FORMAT (&info), info.width, info.height);
  gst_buffer_unref (rig_push (flowing, frame, &info, 0));
  assert_passed_on (flowing, cut);
  assert_passed_on (flowing, cut);

  g_autofree char *warning = rig_pop_complaint (flowing, GST_MESSAGE_WARNING);
  g_autoptr (GstBuffer) drawn = rig_push (flowing, frame, &info, 1);

  ck_assert (warning && strstr (warning, "80x48"));
  ck_assert (!rig_pop_complaint (flowing, GST_MESSAGE_WARNING));
  ck_assert (!frames_match (drawn, frame, &info));

  gst_harness_set_src_caps (rig_harness (starting),
                            gst_pad_get_current_caps (flowing->harness->srcpad));
  ck_assert_int_eq (gst_harness_push (starting->harness, gst_buffer_ref (cut)), GST_FLOW_ERROR);

  g_autofree char *error = rig_pop_complaint (starting, GST_MESSAGE_ERROR);

  ck_assert (error && strstr (error, "80x48"));
}
GST_END_TEST

/* Takes the rows of one field out of an interleaved frame. `parity` is 1 for the bottom. */
static GstBuffer *
field_of (GstBuffer *whole, const GstVideoInfo *whole_info, const GstVideoInfo *info, int parity)
{
  GstBuffer *buffer = gst_buffer_new_allocate (NULL, info->size, NULL);
  GstVideoFrame from, to;

  gst_buffer_memset (buffer, 0, 0, info->size);
  ck_assert (gst_video_frame_map (&from, whole_info, whole, GST_MAP_READ));
  ck_assert (gst_video_frame_map (&to, info, buffer, GST_MAP_WRITE));
  for (guint plane = 0; plane < GST_VIDEO_FRAME_N_PLANES (&to); plane++) {
    from.data[plane] = (guint8 *) from.data[plane] + (gssize) parity * from.info.stride[plane];
    from.info.stride[plane] *= 2;
  }
  from.info.interlace_mode = GST_VIDEO_INTERLACE_MODE_ALTERNATE;
  ck_assert (gst_video_frame_copy (&to, &from));
  gst_video_frame_unmap (&to);
  gst_video_frame_unmap (&from);
  GST_BUFFER_FLAG_SET (buffer, parity ? GST_VIDEO_BUFFER_FLAG_BOTTOM_FIELD
                                      : GST_VIDEO_BUFFER_FLAG_TOP_FIELD);
  return buffer;
}

static GstBuffer *
push_field (Rig *rig, GstBuffer *field, const GstVideoInfo *info, gboolean in_place)
{
  gst_harness_set_src_caps (rig_harness (rig), gst_video_info_to_caps (info));
  return gst_harness_push_and_pull (rig->harness, in_place ? gst_buffer_copy_deep (field)
                                                           : gst_buffer_ref (field));
}

GST_START_TEST (a_single_field_is_drawn_as_it_would_be_in_its_frame)
{
  static const GstVideoFormat formats[] = {GST_VIDEO_FORMAT_BGRx, GST_VIDEO_FORMAT_UYVY,
                                           GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_I420_10LE};
  const char *glass = "scale=1 rectangle=<9.5,7.25,60,30> label=Hi";
  GstVideoInfo whole_info, info;

  gst_video_info_set_interlaced_format (&whole_info, formats[__i__],
                                        GST_VIDEO_INTERLACE_MODE_INTERLEAVED, 80, 48);
  gst_video_info_set_interlaced_format (&info, formats[__i__], GST_VIDEO_INTERLACE_MODE_ALTERNATE,
                                        80, 48);
  GST_VIDEO_INFO_FIELD_ORDER (&info) = GST_VIDEO_FIELD_ORDER_TOP_FIELD_FIRST;

  g_autoptr (Rig) interleaved = rig_new ("%s", glass), alternate = rig_new ("%s", glass);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&whole_info);
  g_autoptr (GstBuffer) drawn_frame = rig_push (interleaved, frame, &whole_info, 0);

  for (int i = 0; i < 4; i++) {
    g_autoptr (GstBuffer) field = field_of (frame, &whole_info, &info, i % 2);
    g_autoptr (GstBuffer) wanted = field_of (drawn_frame, &whole_info, &info, i % 2);
    g_autoptr (GstBuffer) drawn = push_field (alternate, field, &info, i / 2);
    GstMapInfo map;

    ck_assert (gst_buffer_map (wanted, &map, GST_MAP_READ));
    ck_assert (gst_buffer_memcmp (drawn, 0, map.data, map.size) == 0);
    ck_assert (gst_buffer_memcmp (field, 0, map.data, map.size) != 0);
    gst_buffer_unmap (wanted, &map);
    ck_assert_int_eq (GST_VIDEO_BUFFER_IS_BOTTOM_FIELD (drawn), i % 2);
  }
}
GST_END_TEST

/* The sanitizers watch the rows. */
GST_START_TEST (single_fields_of_any_height_come_out)
{
  g_autoptr (Rig) rig = rig_new ("scale=1 rectangle=<-5,-5,40,40> adaptive=true");

  for (int height = 1; height <= 9; height++) {
    GstVideoInfo info;

    gst_video_info_set_interlaced_format (
        &info, height % 3 ? GST_VIDEO_FORMAT_I420 : GST_VIDEO_FORMAT_YUY2,
        GST_VIDEO_INTERLACE_MODE_ALTERNATE, 7, height);

    g_autoptr (GstBuffer) field = gst_buffer_new_allocate (NULL, info.size, NULL);
    guint8 level;

    gst_buffer_memset (field, 0, 30, info.size);
    GST_BUFFER_FLAG_SET (field, GST_VIDEO_BUFFER_FLAG_TOP_FIELD);
    if (height > 1)
      GST_BUFFER_FLAG_UNSET (field, GST_VIDEO_BUFFER_FLAG_TFF);

    g_autoptr (GstBuffer) drawn = push_field (rig, field, &info, FALSE);

    gst_buffer_extract (drawn, 6, &level, 1);
    ck_assert_int_ne (level, 30);
  }
}
GST_END_TEST

/* The harness, as a sink, offers to draw overlays. */
static GstBuffer *
first_frame_of (const char *elements, const GstVideoInfo *info)
{
  g_autoptr (GstBuffer) frame = backdrop_random_frame (info);
  GstHarness *harness = gst_harness_new_parse (elements);

  gst_harness_add_propose_allocation_meta (harness, GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE,
                                           NULL);
  if (backend_is_gl ())
    backend_share_context (harness->element);
  gst_harness_set_src_caps (harness, backend_is_gl () ? backend_texture_caps (info)
                                                      : gst_video_info_to_caps (info));
  GST_BUFFER_PTS (frame) = 0;

  GstBuffer *output = gst_harness_push_and_pull (
      harness, backend_is_gl () ? backend_upload (frame, info) : gst_buffer_copy (frame));

  gst_harness_teardown (harness);
  return output;
}

/* timeoverlay is textoverlay without the text pad, which the harness would take for the input. */
GST_START_TEST (subtitles_stay_an_overlay_above_the_glass)
{
  if (!gst_registry_check_feature_version (gst_registry_get (), "timeoverlay", 1, 0, 0))
    SKIP_TEST ("this GStreamer has no timeoverlay");

  GstVideoInfo info = rgba_or_nv12 (__i__);
  g_autoptr (GstBuffer) plain = first_frame_of ("glassfilter " GLASS, &info);
  g_autoptr (GstBuffer) titled = first_frame_of (
      "timeoverlay text=Words valignment=center auto-resize=false ! glassfilter " GLASS, &info);

  ck_assert (gst_buffer_get_video_overlay_composition_meta (titled));
  ck_assert (frames_match (titled, plain, &info));
}
GST_END_TEST

static Suite *
buffers_suite (void)
{
  Suite *suite = suite_create ("buffers");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, an_empty_buffer_is_passed_on, 0, 4);
  tcase_add_loop_test (tests, a_gap_that_holds_a_frame_is_drawn_on, 0, 2);
  tcase_add_loop_test (tests, a_short_buffer_is_an_error_at_the_start_and_one_warning_later, 0, 4);
  tcase_add_loop_test (tests, a_single_field_is_drawn_as_it_would_be_in_its_frame, 0, 4);
  tcase_add_test (tests, single_fields_of_any_height_come_out);
  tcase_add_loop_test (tests, subtitles_stay_an_overlay_above_the_glass, 0, 2);
  return suite;
}

GST_CHECK_MAIN (buffers)
