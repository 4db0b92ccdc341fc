/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The filter among other elements, and its properties as an application uses them. */
#include <gst/base/gstbasetransform.h>
#include <gst/controller/controller.h>

#include "rig.h"
#include "scenes.h"

#define SOURCE "videotestsrc num-buffers=1 ! video/x-raw,format=NV12,width=160,height=120"
#define SINK(name) "fakesink async=false name=" name

static GstElement *
run_to_the_end (const char *description)
{
  GstElement *pipeline = gst_object_ref_sink (gst_parse_launch (description, NULL));

  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  g_autoptr (GstMessage) end = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (pipeline), 60 * GST_SECOND, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

  ck_assert (end && GST_MESSAGE_TYPE (end) == GST_MESSAGE_EOS);
  return pipeline;
}

/* The last frame at the sink called "out". */
static GstBuffer *
last_frame (const char *description)
{
  g_autoptr (GstElement) pipeline = run_to_the_end (description);
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "out");
  g_autoptr (GstSample) sample = NULL;

  g_object_get (sink, "last-sample", &sample, NULL);

  GstBuffer *frame = gst_buffer_copy_deep (gst_sample_get_buffer (sample));

  gst_element_set_state (pipeline, GST_STATE_NULL);
  return frame;
}

GST_START_TEST (the_other_branch_of_a_tee_is_unchanged)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, 160, 120);
  g_autoptr (GstBuffer) alone = last_frame (SOURCE " ! " SINK ("out"));
  g_autoptr (GstBuffer) beside =
      last_frame (SOURCE " ! tee name=t ! glassfilter ! " SINK ("glass") " t. ! " SINK ("out"));

  ck_assert (frames_match (alone, beside, &info));
}
GST_END_TEST

/* The harness, as a sink, offers to do the cropping, which would leave the glass in the wrong
 * place. */
GST_START_TEST (glass_is_placed_in_the_cropped_frame)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, 120, 90);
  GstHarness *harness = gst_harness_new_parse ("videocrop left=40 top=30 ! glassfilter");
  g_autoptr (GstBuffer) whole = last_frame (SOURCE " ! " SINK ("out"));
  g_autoptr (GstBuffer) expected =
      last_frame (SOURCE " ! videocrop left=40 top=30 ! glassfilter ! " SINK ("out"));
  GstVideoInfo whole_info = frame_info (GST_VIDEO_FORMAT_NV12, 160, 120);

  gst_harness_add_propose_allocation_meta (harness, GST_VIDEO_META_API_TYPE, NULL);
  gst_harness_add_propose_allocation_meta (harness, GST_VIDEO_CROP_META_API_TYPE, NULL);
  gst_harness_set_src_caps (harness, gst_video_info_to_caps (&whole_info));

  g_autoptr (GstBuffer) cropped = gst_harness_push_and_pull (harness, gst_buffer_copy_deep (whole));

  ck_assert (!gst_buffer_get_video_crop_meta (cropped));
  ck_assert (frames_match (cropped, expected, &info));
  gst_harness_teardown (harness);
}
GST_END_TEST

GST_START_TEST (with_nothing_visible_frames_pass_through)
{
  static const char *const hidden[] = {"presence=0", "x=5000", "width=0"};
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, 64, 48);
  g_autoptr (Picture) grey = backdrop_flat (info.width, info.height, 50, 50, 50);
  g_autoptr (GstBuffer) input = frame_from_picture (grey, &info);
  g_autoptr (Rig) rig = rig_new ("%s", hidden[__i__]);
  g_autoptr (GstBuffer) passed = rig_push (rig, input, &info, 0);

  ck_assert (gst_base_transform_is_passthrough (GST_BASE_TRANSFORM (rig->filter)));
  ck_assert (gst_buffer_peek_memory (passed, 0) == gst_buffer_peek_memory (input, 0));
  rig_set (rig, "presence=1 x=10 width=30");

  g_autoptr (GstBuffer) drawn = rig_push (rig, input, &info, 1);

  ck_assert (!frames_match (drawn, input, &info));
}
GST_END_TEST

GST_START_TEST (a_copied_frame_keeps_its_times_and_metas)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_I420, 64, 48);
  g_autoptr (Picture) black = picture_new (info.width, info.height);
  g_autoptr (GstBuffer) input = frame_from_picture (black, &info);
  g_autoptr (Rig) rig = rig_new (" ");

  GST_BUFFER_DURATION (input) = 17;
  gst_buffer_add_video_region_of_interest_meta (input, "face", 1, 2, 3, 4);

  g_autoptr (GstBuffer) output = rig_push (rig, input, &info, 2);

  ck_assert_uint_eq (GST_BUFFER_PTS (output), 2 * GST_SECOND);
  ck_assert_uint_eq (GST_BUFFER_DURATION (output), 17);
  ck_assert (gst_buffer_get_video_region_of_interest_meta (output));
}
GST_END_TEST

GST_START_TEST (bindings_move_the_filters_glass_and_its_children)
{
  g_autoptr (Picture) black = picture_new (120, 60);
  g_autoptr (Rig) rig = rig_new ("rectangle=<0,5,30,20> glass3::rectangle=<0,35,30,20>");
  g_autoptr (GObject) child =
      gst_child_proxy_get_child_by_name (GST_CHILD_PROXY (rig->filter), "glass3");
  g_autoptr (GstControlSource) ramp = gst_interpolation_control_source_new ();
  GstObject *owners[] = {GST_OBJECT (rig->filter), GST_OBJECT (child)};

  g_object_set (ramp, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (ramp), 0, 0);
  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (ramp), GST_SECOND, 81);
  for (int i = 0; i < 2; i++)
    gst_object_add_control_binding (owners[i],
                                    gst_direct_control_binding_new_absolute (owners[i], "x", ramp));

  g_autoptr (Picture) bound = rig_draw (rig, black, 0.5);
  g_autoptr (Picture) set =
      rig_draw_once (black, "rectangle=<40.5,5,30,20> glass3::rectangle=<40.5,35,30,20>");

  ck_assert (picture_rms (bound, set, 0, 0, 120, 60) == 0);
  ck_assert (picture_at (bound, 55, 45)[1] > 100);
}
GST_END_TEST

GST_START_TEST (a_bad_rectangle_is_refused_by_name)
{
  static const char *const bad[] = {"<1,2,3>", "<1,2,3,4,5>", "<1,2,-3,4>", "<1,2,wide,4>",
                                    "<1,2,3,1e9>"};
  g_autoptr (Rig) rig = rig_new ("rectangle=<5,6,7,8>");
  double width;

  ASSERT_WARNING (rig_set (rig, "rectangle=%s", bad[__i__]));

  g_autofree char *complaint = rig_pop_complaint (rig, GST_MESSAGE_WARNING);

  ck_assert (strstr (complaint, "rectangle") && strstr (complaint, "<x,y,width,height>"));
  g_object_get (rig->filter, "width", &width, NULL);
  ck_assert (width == 7);
}
GST_END_TEST

GST_START_TEST (a_frame_past_the_limit_is_refused)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_GRAY8, GLASS_MAX_FRAME_PX + __i__, 8);
  g_autoptr (Picture) black = picture_new (info.width, info.height);
  g_autoptr (GstBuffer) input = frame_from_picture (black, &info);
  g_autoptr (Rig) rig = rig_new ("scale=1");
  g_autoptr (GstBuffer) output = rig_push (rig, input, &info, 0);
  g_autofree char *complaint = rig_pop_complaint (rig, GST_MESSAGE_WARNING);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);
  g_autoptr (GstCaps) offered = gst_pad_peer_query_caps (rig->harness->srcpad, NULL);

  ck_assert (__i__ ? !output && strstr (complaint, "16384") : output && !complaint);
  ck_assert_int_eq (gst_caps_can_intersect (caps, offered), !__i__);
}
GST_END_TEST

/* LeakSanitizer watches the heap; this watches the objects. */
GST_START_TEST (a_hundred_runs_leave_nothing_behind)
{
  GstElement *pipeline = gst_object_ref_sink (
      gst_parse_launch (SOURCE " ! tee ! glassfilter name=filter label=Hi ! fakesink", NULL));
  GstElement *filter = gst_bin_get_by_name (GST_BIN (pipeline), "filter");
  GObject *child = gst_child_proxy_get_child_by_name (GST_CHILD_PROXY (filter), "glass1");

  gst_util_set_object_arg (child, "role", "today");
  for (int i = 0; i < 100; i++) {
    gst_element_set_state (pipeline, GST_STATE_PLAYING);
    ck_assert (gst_element_get_state (pipeline, NULL, NULL, 60 * GST_SECOND) ==
               GST_STATE_CHANGE_SUCCESS);
    gst_element_set_state (pipeline, GST_STATE_NULL);
  }
  /* The thread that finished the last change of state may not have let go of the pipeline yet. */
  for (int i = 0; i < 1000 && GST_OBJECT_REFCOUNT_VALUE (pipeline) > 1; i++)
    g_usleep (10000);
  g_object_unref (child);
  gst_object_unref (filter);
  gst_check_objects_destroyed_on_unref (pipeline, filter, child, NULL);
}
GST_END_TEST

static Suite *
pipelines_suite (void)
{
  Suite *suite = suite_create ("pipelines");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, the_other_branch_of_a_tee_is_unchanged);
  tcase_add_test (tests, glass_is_placed_in_the_cropped_frame);
  tcase_add_loop_test (tests, with_nothing_visible_frames_pass_through, 0, 3);
  tcase_add_test (tests, a_copied_frame_keeps_its_times_and_metas);
  tcase_add_test (tests, bindings_move_the_filters_glass_and_its_children);
  tcase_add_loop_test (tests, a_bad_rectangle_is_refused_by_name, 0, 5);
  tcase_add_loop_test (tests, a_frame_past_the_limit_is_refused, 0, 2);
  tcase_add_test (tests, a_hundred_runs_leave_nothing_behind);
  return suite;
}

GST_CHECK_MAIN (pipelines)
