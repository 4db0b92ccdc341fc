/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* When the filter draws on a copy, and whose pool the copy comes from. */
#include "config.h"

#include <unistd.h>

#include "rig.h"
#include "scenes.h"

#ifdef HAVE_GL
#include <gst/gl/gl.h>
#endif

#define GLASS "scale=1 rectangle=<9,7,60,30>"

/* What downstream answers to an allocation query. */
typedef struct {
  GstBufferPool *pool;
  guint max_buffers;
} Offer;

static GstPadProbeReturn
answer (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GstQuery *query = GST_PAD_PROBE_INFO_QUERY (probe);
  const Offer *offer = data;

  if (GST_QUERY_TYPE (query) != GST_QUERY_ALLOCATION)
    return GST_PAD_PROBE_OK;
  gst_query_add_allocation_pool (query, offer->pool, 0, 0, offer->max_buffers);
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  return GST_PAD_PROBE_HANDLED;
}

static Rig *
rig_offering (Offer *offer)
{
  Rig *rig = rig_new (GLASS);

  gst_pad_add_probe (rig_harness (rig)->sinkpad, GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM, answer, offer,
                     NULL);
  return rig;
}

/* The rig sends RGBA as textures on GL, and in system memory otherwise. */
static GstBufferPool *
new_pool_for_rgba (void)
{
#ifdef HAVE_GL
  if (backend_is_gl ())
    return gst_gl_buffer_pool_new (backend_context ());
#endif
  return gst_video_buffer_pool_new ();
}

/* Returns the frame that comes out, which must be the same whatever its pool. */
static GstBuffer *
draw (Rig *rig, GstVideoFormat format)
{
  GstVideoInfo info = frame_info (format, 80, 48);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info);
  g_autoptr (Rig) alone = rig_new (GLASS);
  g_autoptr (GstBuffer) wanted = rig_push (alone, frame, &info, 0);
  GstBuffer *drawn = rig_push (rig, frame, &info, 0);

  ck_assert (frames_match (drawn, wanted, &info) && !frames_match (drawn, frame, &info));
  return drawn;
}

static gboolean
draws_in (Rig *rig, GstVideoFormat format, GstBufferPool *pool)
{
  g_autoptr (GstBuffer) drawn = draw (rig, format);

  return drawn->pool == pool;
}

GST_START_TEST (downstreams_pool_is_used_until_it_offers_another)
{
  g_autoptr (GstBufferPool) first = new_pool_for_rgba (), second = new_pool_for_rgba ();
  Offer offer = {first};
  Rig *rig = rig_offering (&offer);

  ck_assert (draws_in (rig, GST_VIDEO_FORMAT_RGBA, first));
  offer.pool = second;
  ck_assert (draws_in (rig, GST_VIDEO_FORMAT_RGBA, first));
  gst_harness_push_upstream_event (rig->harness, gst_event_new_reconfigure ());
  ck_assert (draws_in (rig, GST_VIDEO_FORMAT_RGBA, second));
  ck_assert (!gst_buffer_pool_is_active (first));
  rig_free (rig);
  ck_assert (!gst_buffer_pool_is_active (second));
}
GST_END_TEST

GST_START_TEST (a_pool_with_padded_rows_is_used)
{
  g_autoptr (GstBufferPool) pool = gst_video_buffer_pool_new ();
  GstStructure *config = gst_buffer_pool_get_config (pool);
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, 80, 48);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);
  Offer offer = {pool};
  g_autoptr (Rig) rig = rig_offering (&offer);

  gst_buffer_pool_config_set_params (config, caps, info.size, 0, 0);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_META);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_ALIGNMENT);
  gst_buffer_pool_config_set_video_alignment (
      config, &(GstVideoAlignment){.padding_right = 48, .padding_bottom = 16});
  ck_assert (gst_buffer_pool_set_config (pool, config));

  g_autoptr (GstBuffer) drawn = draw (rig, GST_VIDEO_FORMAT_NV12);

  ck_assert (drawn->pool == pool);
  ck_assert_int_eq (gst_buffer_get_video_meta (drawn)->stride[0], 128);

  /* A shared frame from the same pool is copied to one with the same padding. */
  g_autoptr (Rig) alone = rig_new (GLASS);
  g_autoptr (GstBuffer) wanted = rig_push (alone, drawn, &info, 0);
  g_autoptr (GstBuffer) again = rig_push (rig, drawn, &info, 0);

  ck_assert (again->pool == pool && frames_match (again, wanted, &info));
}
GST_END_TEST

static gboolean
refuse_config (GstBufferPool *pool, GstStructure *config)
{
  return FALSE;
}

static void
refusing_pool_class_init (gpointer klass, gpointer data)
{
  ((GstBufferPoolClass *) klass)->set_config = refuse_config;
}

/* System memory is no good for textures, and the pool for the CPU takes no configuration. */
GST_START_TEST (a_pool_that_does_not_suit_is_left_alone)
{
  GType refusing = g_type_register_static_simple (
      GST_TYPE_BUFFER_POOL, "RefusingPool", sizeof (GstBufferPoolClass), refusing_pool_class_init,
      sizeof (GstBufferPool), NULL, 0);
  g_autoptr (GstBufferPool) pool = backend_is_gl ()
                                       ? gst_video_buffer_pool_new ()
                                       : gst_object_ref_sink (g_object_new (refusing, NULL));
  Offer offer = {pool};
  g_autoptr (Rig) rig = rig_offering (&offer);

  ck_assert (!draws_in (rig, GST_VIDEO_FORMAT_RGBA, pool));
}
GST_END_TEST

/* Some elements offer the same pool to all who ask. */
GST_START_TEST (a_pool_that_upstream_uses_is_shared_and_never_waited_for)
{
  g_autoptr (GstBufferPool) pool = new_pool_for_rgba ();
  GstStructure *config = gst_buffer_pool_get_config (pool);
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_RGBA, 80, 48);
  g_autoptr (GstCaps) caps =
      backend_is_gl () ? backend_texture_caps (&info) : gst_video_info_to_caps (&info);
  Offer offer = {pool, 1};
  Rig *rig = rig_offering (&offer);

  gst_buffer_pool_config_set_params (config, caps, info.size, 0, 1);
  ck_assert (gst_buffer_pool_set_config (pool, config) && gst_buffer_pool_set_active (pool, TRUE));

  GstBuffer *held = draw (rig, GST_VIDEO_FORMAT_RGBA);

  ck_assert (held->pool == pool);
  ck_assert (!draws_in (rig, GST_VIDEO_FORMAT_RGBA, pool));
  gst_buffer_unref (held);
  rig_free (rig);
  ck_assert (gst_buffer_pool_is_active (pool));
  gst_buffer_pool_set_active (pool, FALSE);
}
GST_END_TEST

/* Stand-ins for the V4L2 plugins' types, which have no headers. */
typedef enum {
  PLAIN,
  PLAIN_WITH_ALWAYS_COPY,
  STATEFUL_POOL,
  STATELESS_POOL,
  EXPORTED_DMABUF,
  ENCODERS_POOL,
  N_ORIGINS
} Origin;

static GstBufferPool *
new_pool_of (Origin origin, const GstVideoInfo *info)
{
  GType type = GST_TYPE_BUFFER_POOL;

  if (origin == STATEFUL_POOL || origin == STATELESS_POOL || origin == ENCODERS_POOL) {
    const char *name = origin == STATELESS_POOL ? "GstV4l2CodecPool" : "GstV4l2BufferPool";

    type = g_type_from_name (name)
               ?: g_type_register_static_simple (type, name, sizeof (GstBufferPoolClass), NULL,
                                                 sizeof (GstBufferPool), NULL, 0);
  }

  GstBufferPool *pool = gst_object_ref_sink (g_object_new (type, NULL));
  GstStructure *config = gst_buffer_pool_get_config (pool);

  gst_buffer_pool_config_set_params (config, NULL, info->size, 0, 0);
  ck_assert (gst_buffer_pool_set_config (pool, config) && gst_buffer_pool_set_active (pool, TRUE));
  return pool;
}

GST_START_TEST (a_frame_that_a_decoder_may_still_read_is_not_written)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, 80, 48);
  g_autoptr (GstBufferPool) pool = new_pool_of (__i__, &info);
  Offer offer = {__i__ == ENCODERS_POOL ? pool : NULL};
  g_autoptr (Rig) rig = rig_offering (&offer);
  gsize centre = 22 * info.stride[0] + 40;
  GstBuffer *input;
  GstMapInfo map;
  guint8 level;

  g_object_set (rig->filter, "always-copy", __i__ == PLAIN_WITH_ALWAYS_COPY, NULL);
  gst_harness_set_src_caps (rig->harness, gst_video_info_to_caps (&info));
  gst_buffer_pool_acquire_buffer (pool, &input, NULL);
  gst_buffer_memset (input, 0, 30, info.size);
  if (__i__ == EXPORTED_DMABUF)
    gst_mini_object_set_qdata (GST_MINI_OBJECT (gst_buffer_peek_memory (input, 0)),
                               g_quark_from_static_string ("GstV4l2Memory"), pool, NULL);
  /* The decoder's view of the frame, which holds no reference. The pool keeps it alive. */
  ck_assert (gst_buffer_map (input, &map, GST_MAP_READ));

  const guint8 *decoded = map.data;

  gst_buffer_unmap (input, &map);

  g_autoptr (GstBuffer) drawn = gst_harness_push_and_pull (rig->harness, input);

  gst_buffer_extract (drawn, centre, &level, 1);
  ck_assert_int_gt (level, 60);
  ck_assert_int_eq (decoded[centre], __i__ == PLAIN || __i__ == ENCODERS_POOL ? level : 30);
  gst_buffer_pool_set_active (pool, FALSE);
}
GST_END_TEST

GST_START_TEST (a_copy_does_not_hold_its_inputs_parent)
{
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_NV12, 80, 48);
  g_autoptr (GstBuffer) frame = backdrop_random_frame (&info), parent = gst_buffer_new ();
  g_autoptr (Rig) rig = rig_new (GLASS);

  gst_buffer_add_parent_buffer_meta (frame, parent);

  g_autoptr (GstBuffer) drawn = rig_push (rig, frame, &info, 0);

  ck_assert (!gst_buffer_get_parent_buffer_meta (drawn));
}
GST_END_TEST

/* The log is read from stderr, because GStreamer leaks its list of log functions when that changes.
 */
GST_START_TEST (the_log_explains_the_backend_the_pool_and_the_copy)
{
  g_autoptr (GstBufferPool) pool = new_pool_for_rgba ();
  g_autofree char *path = NULL, *log = NULL;
  int file = g_file_open_tmp (NULL, &path, NULL), real_stderr = dup (STDERR_FILENO);
  Offer offer = {pool};
  g_autoptr (Rig) rig = rig_offering (&offer);
  const char *const wanted[] = {
      "New caps: video/x-raw",
      "Using downstream's pool",
      backend_is_gl () ? "Drawing with OpenGL, because" : "the frames are in system memory",
      backend_is_gl () ? "it is a texture" : "it is shared",
  };

  dup2 (file, STDERR_FILENO);
  gst_debug_set_threshold_for_name ("glass*", GST_LEVEL_DEBUG);
  ck_assert (draws_in (rig, GST_VIDEO_FORMAT_RGBA, pool));
  gst_debug_unset_threshold_for_name ("glass*");
  dup2 (real_stderr, STDERR_FILENO);
  close (real_stderr);
  close (file);
  ck_assert (g_file_get_contents (path, &log, NULL, NULL) && unlink (path) == 0);
  for (guint i = 0; i < G_N_ELEMENTS (wanted); i++)
    ck_assert_msg (strstr (log, wanted[i]), "%s", wanted[i]);
}
GST_END_TEST

static Suite *
allocation_suite (void)
{
  Suite *suite = suite_create ("allocation");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, downstreams_pool_is_used_until_it_offers_another);
  tcase_add_test (tests, a_pool_with_padded_rows_is_used);
  tcase_add_test (tests, a_pool_that_does_not_suit_is_left_alone);
  tcase_add_test (tests, a_pool_that_upstream_uses_is_shared_and_never_waited_for);
  tcase_add_loop_test (tests, a_frame_that_a_decoder_may_still_read_is_not_written, 0, N_ORIGINS);
  tcase_add_test (tests, a_copy_does_not_hold_its_inputs_parent);
  tcase_add_test (tests, the_log_explains_the_backend_the_pool_and_the_copy);
  return suite;
}

GST_CHECK_MAIN (allocation)
