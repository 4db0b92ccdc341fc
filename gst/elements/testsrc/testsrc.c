/* SPDX-License-Identifier: LGPL-2.1-or-later */
/**
 * SECTION:element-glasstestsrc
 * @title: glasstestsrc
 *
 * Makes backdrops for glass: the calibration target, still or scrolling, and slowly moving waves of
 * colour. Each frame is a function of its time alone.
 *
 * ## Example launch lines
 * |[
 * gst-launch-1.0 glasstestsrc num-buffers=1 ! pngenc ! filesink location=target.png
 * gst-launch-1.0 glasstestsrc pattern=waves ! glassfilter ! videoconvert ! autovideosink
 * ]|
 */
#include "testsrc/testsrc.h"

#include <math.h>

#include "engine.h"
#include "testsrc/target.h"
#include "testsrc/waves.h"

GST_DEBUG_CATEGORY_STATIC (gst_glass_test_src_debug);
#define GST_CAT_DEFAULT gst_glass_test_src_debug

typedef enum {
  PATTERN_TARGET,
  PATTERN_WAVES
} Pattern;

enum {
  PROP_PATTERN = 1,
  PROP_SCROLL_SPEED
};

struct _GstGlassTestSrc {
  GstPushSrc parent;

  /* Under the object lock. */
  Pattern pattern;
  double scroll_px_per_s;

  /* The streaming thread's. */
  GstVideoInfo info;
  GstVideoFrame scratch, target; /* RGBA, in memory of our own, which is NULL until needed. */
  GstVideoConverter *converter;  /* From `scratch`, unless the output is RGBA too. */
  GstClockTime position;         /* Where the next frame starts or, in reverse, ends. */
};

G_DEFINE_TYPE (GstGlassTestSrc, gst_glass_test_src, GST_TYPE_PUSH_SRC)
GST_ELEMENT_REGISTER_DEFINE (glasstestsrc, "glasstestsrc", GST_RANK_NONE, GST_TYPE_GLASS_TEST_SRC);

static GLASS_DEFINE_ENUM (pattern_get_type, "GstGlassTestSrcPattern",
                          {PATTERN_TARGET, "The calibration target, exact at 1170x2532", "target"},
                          {PATTERN_WAVES, "Slowly moving waves of colour", "waves"});

static GstCaps *
gst_glass_test_src_fixate (GstBaseSrc *source, GstCaps *caps)
{
  GST_OBJECT_LOCK (source);
  gboolean target = GST_GLASS_TEST_SRC (source)->pattern == PATTERN_TARGET;
  GST_OBJECT_UNLOCK (source);

  caps = gst_caps_make_writable (caps);

  GstStructure *fields = gst_caps_get_structure (caps, 0);

  gst_structure_fixate_field_string (fields, "format", "RGBA");
  gst_structure_fixate_field_nearest_int (fields, "width", target ? GLASS_TARGET_WIDTH_PX : 1280);
  gst_structure_fixate_field_nearest_int (fields, "height", target ? GLASS_TARGET_HEIGHT_PX : 720);
  gst_structure_fixate_field_nearest_fraction (fields, "framerate", 30, 1);
  if (gst_structure_has_field (fields, "pixel-aspect-ratio"))
    gst_structure_fixate_field_nearest_fraction (fields, "pixel-aspect-ratio", 1, 1);
  return GST_BASE_SRC_CLASS (gst_glass_test_src_parent_class)->fixate (source, caps);
}

static gboolean
gst_glass_test_src_stop (GstBaseSrc *source)
{
  GstGlassTestSrc *self = GST_GLASS_TEST_SRC (source);

  g_clear_pointer (&self->converter, gst_video_converter_free);
  g_clear_pointer (&self->scratch.data[0], g_free);
  g_clear_pointer (&self->target.data[0], g_free);
  return TRUE;
}

static gboolean
gst_glass_test_src_set_caps (GstBaseSrc *source, GstCaps *caps)
{
  GstGlassTestSrc *self = GST_GLASS_TEST_SRC (source);
  GstVideoInfo *info = &self->info;

  gst_glass_test_src_stop (source);
  if (!gst_video_info_from_caps (info, caps))
    return FALSE;
  glass_colour_fill_defaults (info);
  gst_video_info_set_format (&self->scratch.info, GST_VIDEO_FORMAT_RGBA, info->width, info->height);
  self->target.info = self->scratch.info;
  self->scratch.info.fps_n = info->fps_n;
  self->scratch.info.fps_d = info->fps_d;
  if (GST_VIDEO_INFO_FORMAT (info) != GST_VIDEO_FORMAT_RGBA) {
    self->scratch.data[0] = g_malloc (self->scratch.info.size);
    self->converter = gst_video_converter_new (&self->scratch.info, info, NULL);
  }
  GST_DEBUG_OBJECT (self, "Drawing %dx%d in RGBA, %s %s", info->width, info->height,
                    self->converter ? "and converting it to" : "straight into the output, which is",
                    GST_VIDEO_INFO_NAME (info));
  return TRUE;
}

/* Downstream's pool if it offers one, or else one of ours. */
static gboolean
gst_glass_test_src_decide_allocation (GstBaseSrc *source, GstQuery *query)
{
  guint size = GST_GLASS_TEST_SRC (source)->info.size;

  if (gst_query_get_n_allocation_pools (query) == 0) {
    GST_DEBUG_OBJECT (source, "Downstream offers no pool, so one of ours is used");
    gst_query_add_allocation_pool (query, NULL, size, 0, 0);
  }
  return GST_BASE_SRC_CLASS (gst_glass_test_src_parent_class)->decide_allocation (source, query);
}

static gboolean
gst_glass_test_src_is_seekable (GstBaseSrc *source)
{
  return TRUE;
}

static gboolean
gst_glass_test_src_do_seek (GstBaseSrc *source, GstSegment *segment)
{
  GST_DEBUG_OBJECT (source, "Seeking: %" GST_SEGMENT_FORMAT, segment);
  segment->time = segment->start;
  GST_GLASS_TEST_SRC (source)->position = segment->rate > 0 ? segment->position : segment->stop;
  return GST_CLOCK_TIME_IS_VALID (GST_GLASS_TEST_SRC (source)->position);
}

static GstClockTime
time_of_frame (const GstVideoInfo *info, guint64 number)
{
  return gst_util_uint64_scale (number, info->fps_d * GST_SECOND, info->fps_n);
}

/* Gives `buffer` the next frame's time. A frame rate of 0 gives a single frame. */
static gboolean
advance (GstGlassTestSrc *self, GstBuffer *buffer)
{
  const GstVideoInfo *info = &self->info;
  const GstSegment *segment = &GST_BASE_SRC (self)->segment;
  gboolean forward = segment->rate > 0;

  if (forward ? self->position >= segment->stop : self->position <= segment->start)
    return FALSE;
  if (info->fps_n == 0) {
    GST_BUFFER_PTS (buffer) = segment->start;
    self->position = forward ? GST_CLOCK_TIME_NONE : 0;
    return TRUE;
  }

  guint64 number =
      gst_util_uint64_scale_ceil (self->position + forward, info->fps_n, info->fps_d * GST_SECOND) -
      1;
  GstClockTime start = time_of_frame (info, number), end = time_of_frame (info, number + 1);

  GST_BUFFER_PTS (buffer) = start;
  GST_BUFFER_DURATION (buffer) = end - start;
  GST_BUFFER_OFFSET (buffer) = number;
  GST_BUFFER_OFFSET_END (buffer) = number + 1;
  self->position = forward ? end : start;
  return TRUE;
}

/* By whole rows, so that the levels stay exact. What leaves the top comes back at the bottom. */
static void
draw_scrolled_target (GstGlassTestSrc *self, GstVideoFrame *frame, double scroll_px)
{
  GstVideoFrame *target = &self->target;
  int height = target->info.height;
  int first_row = (int) fmod (round (scroll_px), height) + height;

  if (!target->data[0]) {
    GST_INFO_OBJECT (self, "Drawing the target once, at %dx%d; it is exact only at %dx%d",
                     target->info.width, height, GLASS_TARGET_WIDTH_PX, GLASS_TARGET_HEIGHT_PX);
    target->data[0] = g_malloc (target->info.size);
    glass_target_draw (target);
  }
  for (gsize y = 0; y < (gsize) height; y++)
    memcpy ((guint8 *) frame->data[0] + y * frame->info.stride[0],
            (guint8 *) target->data[0] + (first_row + y) % height * target->info.stride[0],
            target->info.stride[0]);
}

static void
draw (GstGlassTestSrc *self, GstVideoFrame *rgba, double time_s)
{
  GST_OBJECT_LOCK (self);
  Pattern pattern = self->pattern;
  double scroll_px = self->scroll_px_per_s * time_s;
  GST_OBJECT_UNLOCK (self);

  if (pattern == PATTERN_TARGET)
    draw_scrolled_target (self, rgba, scroll_px);
  else
    glass_waves_draw (rgba, time_s);
}

static GstFlowReturn
gst_glass_test_src_fill (GstPushSrc *source, GstBuffer *buffer)
{
  GstGlassTestSrc *self = GST_GLASS_TEST_SRC (source);
  GstVideoFrame frame;

  if (!advance (self, buffer))
    return GST_FLOW_EOS;
  if (!gst_video_frame_map (&frame, &self->info, buffer, GST_MAP_WRITE))
    return GST_FLOW_ERROR;
  draw (self, self->converter ? &self->scratch : &frame,
        (double) GST_BUFFER_PTS (buffer) / GST_SECOND);
  if (self->converter)
    gst_video_converter_frame (self->converter, &self->scratch, &frame);
  gst_video_frame_unmap (&frame);
  return GST_FLOW_OK;
}

static void
gst_glass_test_src_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstGlassTestSrc *self = GST_GLASS_TEST_SRC (object);

  GST_OBJECT_LOCK (self);
  if (id == PROP_PATTERN)
    self->pattern = g_value_get_enum (value);
  else
    self->scroll_px_per_s = g_value_get_double (value);
  GST_OBJECT_UNLOCK (self);
}

static void
gst_glass_test_src_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstGlassTestSrc *self = GST_GLASS_TEST_SRC (object);

  GST_OBJECT_LOCK (self);
  if (id == PROP_PATTERN)
    g_value_set_enum (value, self->pattern);
  else
    g_value_set_double (value, self->scroll_px_per_s);
  GST_OBJECT_UNLOCK (self);
}

static void
gst_glass_test_src_init (GstGlassTestSrc *self)
{
  gst_base_src_set_format (GST_BASE_SRC (self), GST_FORMAT_TIME);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags live = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;

  object_class->set_property = gst_glass_test_src_set_property;
  object_class->get_property = gst_glass_test_src_get_property;
  g_object_class_install_property (object_class, PROP_PATTERN,
                                   g_param_spec_enum ("pattern", "Pattern", "The picture to draw",
                                                      pattern_get_type (), PATTERN_TARGET, live));
  g_object_class_install_property (
      object_class, PROP_SCROLL_SPEED,
      g_param_spec_double ("scroll-speed", "Scroll speed",
                           "px of the frame per second by which the target moves up (0 = still)",
                           -GLASS_MAX_COORDINATE_PX, GLASS_MAX_COORDINATE_PX, 0, live));
  gst_type_mark_as_plugin_api (pattern_get_type (), 0);
}

static void
gst_glass_test_src_class_init (GstGlassTestSrcClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseSrcClass *source_class = GST_BASE_SRC_CLASS (klass);
  g_autoptr (GstCaps) caps = glass_formats_caps ();

  GST_DEBUG_CATEGORY_INIT (gst_glass_test_src_debug, "glasstestsrc", 0, "Liquid Glass test source");
  install_properties (G_OBJECT_CLASS (klass));
  gst_caps_set_simple (caps, "width", GST_TYPE_INT_RANGE, 1, GLASS_MAX_FRAME_PX, "height",
                       GST_TYPE_INT_RANGE, 1, GLASS_MAX_FRAME_PX, "interlace-mode", G_TYPE_STRING,
                       "progressive", NULL);
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
  gst_element_class_set_static_metadata (element_class, "Glass test source", "Source/Video",
                                         "Draws the calibration target, or a backdrop for glass",
                                         "The glassfilter project");

  source_class->fixate = gst_glass_test_src_fixate;
  source_class->set_caps = gst_glass_test_src_set_caps;
  source_class->decide_allocation = gst_glass_test_src_decide_allocation;
  source_class->is_seekable = gst_glass_test_src_is_seekable;
  source_class->do_seek = gst_glass_test_src_do_seek;
  source_class->stop = gst_glass_test_src_stop;
  GST_PUSH_SRC_CLASS (klass)->fill = gst_glass_test_src_fill;
}
