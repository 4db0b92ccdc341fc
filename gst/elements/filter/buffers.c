/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/buffers.h"

gboolean
glass_buffer_holds_frame (GstBuffer *buffer, const GstVideoInfo *info)
{
  const GstVideoMeta *meta = gst_buffer_get_video_meta (buffer);
  gsize size = gst_buffer_get_size (buffer);

  if (!meta)
    return size >= info->size;
  if (size == 0 || meta->format != GST_VIDEO_INFO_FORMAT (info) ||
      meta->width < (guint) info->width || meta->height < (guint) info->height)
    return FALSE;

  for (guint c = 0; c < GST_VIDEO_INFO_N_COMPONENTS (info); c++) {
    guint plane = GST_VIDEO_INFO_COMP_PLANE (info, c);
    gssize last_row = (gssize) meta->stride[plane] * (GST_VIDEO_INFO_COMP_HEIGHT (info, c) - 1);

    if (meta->offset[plane] + MAX (last_row, 0) +
            (gsize) GST_VIDEO_INFO_COMP_WIDTH (info, c) * GST_VIDEO_INFO_COMP_PSTRIDE (info, c) >
        size)
      return FALSE;
  }
  return TRUE;
}

/* The meta's x and y are unsigned, but detectors put negative values there for a box that hangs
 * over the top or the left. */
void
glass_buffer_list_regions (GstBuffer *buffer, GArray *regions)
{
  const GType api = GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE;
  gpointer state = NULL;

  g_array_set_size (regions, 0);
  for (GstMeta *meta; (meta = gst_buffer_iterate_meta_filtered (buffer, &state, api));) {
    const GstVideoRegionOfInterestMeta *roi = (GstVideoRegionOfInterestMeta *) meta;
    GlassRegion region = {roi->roi_type, roi->id, {(int) roi->x, (int) roi->y, roi->w, roi->h}};

    g_array_append_val (regions, region);
  }
}

/* The V4L2 plugins install no headers, so their types are known only by name. */
static gboolean
names_v4l2 (const char *name)
{
  return name && strstr (name, "V4l2");
}

static gboolean
is_v4l2_memory (GstMemory *memory)
{
  GstAllocator *allocator = memory->allocator;

  /* An exported DMABuf has the usual allocator, and carries the V4L2 memory as its data. */
  return gst_mini_object_get_qdata (GST_MINI_OBJECT (memory),
                                    g_quark_from_static_string ("GstV4l2Memory")) ||
         (allocator &&
          (names_v4l2 (allocator->mem_type) || names_v4l2 (G_OBJECT_TYPE_NAME (allocator))));
}

gboolean
glass_buffer_is_v4l2 (GstBuffer *buffer)
{
  for (guint i = 0; i < gst_buffer_n_memory (buffer); i++)
    if (is_v4l2_memory (gst_buffer_peek_memory (buffer, i)))
      return TRUE;
  return buffer->pool && names_v4l2 (G_OBJECT_TYPE_NAME (buffer->pool));
}
