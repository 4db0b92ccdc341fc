/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "sink/subtitles.h"

void
glass_subtitles_init (GlassSubtitles *subtitles)
{
  *subtitles = (GlassSubtitles){NULL, g_array_new (FALSE, FALSE, sizeof (GlassRect)),
                                g_array_new (FALSE, FALSE, sizeof (GlassRect))};
}

void
glass_subtitles_clear (GlassSubtitles *subtitles)
{
  g_clear_pointer (&subtitles->overlays, gst_video_overlay_composition_unref);
  g_array_unref (subtitles->obstacles);
  g_array_unref (subtitles->spare);
}

/* Each overlay element adds a meta of its own. */
GstBuffer *
glass_subtitles_take (GlassSubtitles *subtitles, GstBuffer *buffer)
{
  g_clear_pointer (&subtitles->overlays, gst_video_overlay_composition_unref);
  while (gst_buffer_get_video_overlay_composition_meta (buffer)) {
    buffer = gst_buffer_make_writable (buffer);

    GstVideoOverlayCompositionMeta *meta = gst_buffer_get_video_overlay_composition_meta (buffer);

    if (!subtitles->overlays)
      subtitles->overlays = gst_video_overlay_composition_new (NULL);
    for (guint i = 0; i < gst_video_overlay_composition_n_rectangles (meta->overlay); i++)
      gst_video_overlay_composition_add_rectangle (
          subtitles->overlays, gst_video_overlay_composition_get_rectangle (meta->overlay, i));
    gst_buffer_remove_video_overlay_composition_meta (buffer, meta);
  }
  return buffer;
}

gboolean
glass_subtitles_look (GlassSubtitles *subtitles, GlassEngine *engine)
{
  GArray *before = subtitles->obstacles, *now = g_array_set_size (subtitles->spare, 0);
  gboolean lay_under = subtitles->lie_under;

  subtitles->lie_under = glass_engine_list_obstacles (engine, now);
  subtitles->obstacles = now;
  subtitles->spare = before;
  return lay_under != subtitles->lie_under || now->len != before->len ||
         (now->len > 0 && memcmp (now->data, before->data, now->len * sizeof (GlassRect)) != 0);
}

/* How far a box has to go up (-1) or down (1) to be clear, or NAN if it would leave the frame. */
static float
way_clear (const GArray *obstacles, GlassRect box, int sign, int height)
{
  float from = box.y;

  for (int i = 0; i < (int) obstacles->len; i++) {
    GlassRect obstacle = g_array_index (obstacles, GlassRect, i);

    if (glass_rect_short_side (glass_rect_intersect (box, obstacle)) <= 0.5f)
      continue;
    box.y = sign < 0 ? obstacle.y - box.height : obstacle.y + obstacle.height;
    if (box.y < 0 || box.y + box.height > height)
      return NAN;
    i = -1; /* Start again: it may now overlap an earlier obstacle. */
  }
  return box.y - from;
}

/* The lines in each half of the frame move together, towards the middle if there is room. */
static GstVideoOverlayComposition *
place (const GlassSubtitles *subtitles, const GlassGeometry *geometry)
{
  GstVideoOverlayComposition *placed = gst_video_overlay_composition_copy (subtitles->overlays);
  guint n_rects = gst_video_overlay_composition_n_rectangles (placed);
  GlassRect *rects = g_new (GlassRect, n_rects);
  int height = geometry->shown.height;
  GlassRect halves[2] = {0};
  float ways[2];

#define HALF_OF(rect) (2 * (rect).y + (rect).height > height)
  for (guint i = 0; i < n_rects; i++) {
    GstVideoRectangle own;

    gst_video_overlay_rectangle_get_render_rectangle (
        gst_video_overlay_composition_get_rectangle (placed, i), &own.x, &own.y, (guint *) &own.w,
        (guint *) &own.h);
    rects[i] = glass_geometry_map_overlay (geometry, (GlassRect){own.x, own.y, own.w, own.h});

    GlassRect *half = &halves[HALF_OF (rects[i])];

    *half = half->width > 0 ? glass_rect_union (*half, rects[i]) : rects[i];
  }
  for (int half = 0; half < 2; half++) {
    ways[half] = way_clear (subtitles->obstacles, halves[half], half ? -1 : 1, height);
    if (isnan (ways[half]))
      ways[half] = way_clear (subtitles->obstacles, halves[half], half ? 1 : -1, height);
    ways[half] = isnan (ways[half]) ? 0 : ways[half];
  }
  for (guint i = 0; i < n_rects; i++)
    gst_video_overlay_rectangle_set_render_rectangle (
        gst_video_overlay_composition_get_rectangle (placed, i), lrintf (rects[i].x),
        lrintf (rects[i].y + ways[HALF_OF (rects[i])]), MAX (lrintf (rects[i].width), 1),
        MAX (lrintf (rects[i].height), 1));
#undef HALF_OF
  g_free (rects);
  return placed;
}

GstBuffer *
glass_subtitles_draw (const GlassSubtitles *subtitles, const GlassGeometry *geometry,
                      GstBuffer *buffer, const GstVideoInfo *info)
{
  if (!subtitles->overlays)
    return buffer;

  g_autoptr (GstVideoOverlayComposition) placed = place (subtitles, geometry);
  GstVideoFrame frame;

  buffer = gst_buffer_make_writable (buffer);
  if (!info) {
    gst_buffer_add_video_overlay_composition_meta (buffer, placed);
  } else if (gst_video_frame_map (&frame, info, buffer, GST_MAP_READWRITE)) {
    gst_video_overlay_composition_blend (placed, &frame);
    gst_video_frame_unmap (&frame);
  }
  return buffer;
}
