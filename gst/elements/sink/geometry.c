/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "sink/geometry.h"

#include <math.h>

/* From the picture that is shown back to the stored one: swap the axes, and then mirror them. */
static const struct {
  gboolean swaps, mirrors_x, mirrors_y;
} inverses[] = {
    [GST_VIDEO_ORIENTATION_90R] = {TRUE, FALSE, TRUE},
    [GST_VIDEO_ORIENTATION_180] = {FALSE, TRUE, TRUE},
    [GST_VIDEO_ORIENTATION_90L] = {TRUE, TRUE, FALSE},
    [GST_VIDEO_ORIENTATION_HORIZ] = {FALSE, TRUE, FALSE},
    [GST_VIDEO_ORIENTATION_VERT] = {FALSE, FALSE, TRUE},
    [GST_VIDEO_ORIENTATION_UL_LR] = {TRUE, FALSE, FALSE},
    [GST_VIDEO_ORIENTATION_UR_LL] = {TRUE, TRUE, TRUE},
};

GlassExtent
glass_geometry_fit (const GstVideoInfo *info, GstVideoOrientationMethod orientation,
                    GlassExtent window)
{
  double aspect = (double) info->width * MAX (info->par_n, 1) / info->par_d / info->height;

  if (inverses[orientation].swaps)
    aspect = 1 / aspect;
  return (GlassExtent){CLAMP (round (window.height * aspect), 1, window.width),
                       CLAMP (round (window.width / aspect), 1, window.height)};
}

GstEvent *
glass_geometry_map_navigation (const GlassGeometry *geometry, GstEvent *event)
{
  double x, y;

  if (geometry->shown.width == 0 || !gst_navigation_event_get_coordinates (event, &x, &y))
    return event;

  gboolean swaps = inverses[geometry->orientation].swaps;
  double across = swaps ? y / geometry->shown.height : x / geometry->shown.width;
  double down = swaps ? x / geometry->shown.width : y / geometry->shown.height;

  event = gst_event_make_writable (event);
  gst_navigation_event_set_coordinates (
      event,
      (inverses[geometry->orientation].mirrors_x ? 1 - across : across) * geometry->stored.width,
      (inverses[geometry->orientation].mirrors_y ? 1 - down : down) * geometry->stored.height);
  return event;
}

GstVideoOverlayComposition *
glass_geometry_map_overlays (const GlassGeometry *geometry, GstVideoOverlayComposition *overlays)
{
  GstVideoOverlayComposition *mapped = gst_video_overlay_composition_copy (overlays);
  double zoom_x = (double) geometry->shown.width / geometry->stored.width;
  double zoom_y = (double) geometry->shown.height / geometry->stored.height;
  /* A turned frame has another shape. An overlay keeps its own, about the place of its centre. */
  gboolean is_turned = inverses[geometry->orientation].swaps;
  double grow_x = is_turned ? MIN (zoom_x, zoom_y) : zoom_x, grow_y = is_turned ? grow_x : zoom_y;

  for (guint i = 0; i < gst_video_overlay_composition_n_rectangles (mapped); i++) {
    GstVideoOverlayRectangle *rectangle = gst_video_overlay_composition_get_rectangle (mapped, i);
    guint width, height;
    int x, y;

    gst_video_overlay_rectangle_get_render_rectangle (rectangle, &x, &y, &width, &height);
    gst_video_overlay_rectangle_set_render_rectangle (
        rectangle, lrint (x * zoom_x + width * (zoom_x - grow_x) / 2),
        lrint (y * zoom_y + height * (zoom_y - grow_y) / 2), MAX (lrint (width * grow_x), 1),
        MAX (lrint (height * grow_y), 1));
  }
  return mapped;
}
