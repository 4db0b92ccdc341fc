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

/* glshader clears to black, and then draws one quad. */
static const char vertex_shader[] =
    "#version 100\n"
    "attribute vec2 a_texcoord;\n"
    "attribute vec4 a_position;\n"
    "varying vec2 v_texcoord;\n"
    "uniform float x, y, across, down, swaps, mirrors_x, mirrors_y;\n"
    "void main () {\n"
    "  vec2 place = vec2 (x, y) + (a_position.xy + 1.0) / 2.0 * vec2 (across, down);\n"
    "  gl_Position = vec4 (2.0 * place - 1.0, 0.0, 1.0);\n"
    "  v_texcoord = abs (vec2 (mirrors_x, mirrors_y) - mix (a_texcoord, a_texcoord.yx, swaps));\n"
    "}\n";
static const char fragment_shader[] =
    "#version 100\n"
    "#ifndef GL_FRAGMENT_PRECISION_HIGH\n"
    "#define highp mediump\n"
    "#endif\n"
    "varying highp vec2 v_texcoord;\n"
    "uniform sampler2D tex;\n"
    "void main () { gl_FragColor = texture2D (tex, v_texcoord); }\n";

static double
square_width (const GstVideoInfo *info)
{
  return (double) info->width * MAX (info->par_n, 1) / info->par_d;
}

GlassExtent
glass_geometry_natural_size (const GstVideoInfo *info, GstVideoOrientationMethod orientation)
{
  int width = CLAMP (round (square_width (info)), 1, GLASS_MAX_FRAME_PX);

  return inverses[orientation].swaps ? (GlassExtent){info->height, width}
                                     : (GlassExtent){width, info->height};
}

GlassGeometry
glass_geometry_new (const GstVideoInfo *stored, const GstVideoInfo *shown,
                    GstVideoOrientationMethod orientation)
{
  double aspect = square_width (stored) / stored->height;
  double wider =
      (inverses[orientation].swaps ? 1 / aspect : aspect) / (square_width (shown) / shown->height);
  int width = CLAMP (round (shown->width * wider), 1, shown->width);
  int height = CLAMP (round (shown->height / wider), 1, shown->height);
  int x = (shown->width - width) / 2, y = (shown->height - height) / 2;

  return (GlassGeometry){{stored->width, stored->height},
                         {shown->width, shown->height},
                         {x, y, width, height},
                         orientation};
}

void
glass_geometry_set_shader (const GlassGeometry *geometry, GstElement *shader)
{
  GlassRect picture = geometry->picture;
  GlassExtent shown = geometry->shown;
  /* clang-format off */
  g_autoptr (GstStructure) uniforms = gst_structure_new ("uniforms",
      "x", G_TYPE_FLOAT, picture.x / shown.width,
      "y", G_TYPE_FLOAT, picture.y / shown.height,
      "across", G_TYPE_FLOAT, picture.width / shown.width,
      "down", G_TYPE_FLOAT, picture.height / shown.height,
      "swaps", G_TYPE_FLOAT, (double) inverses[geometry->orientation].swaps,
      "mirrors_x", G_TYPE_FLOAT, (double) inverses[geometry->orientation].mirrors_x,
      "mirrors_y", G_TYPE_FLOAT, (double) inverses[geometry->orientation].mirrors_y,
      NULL);
  /* clang-format on */

  g_object_set (shader, "vertex", vertex_shader, "fragment", fragment_shader, "uniforms", uniforms,
                NULL);
}

GstEvent *
glass_geometry_map_navigation (const GlassGeometry *geometry, GstEvent *event)
{
  double x, y;

  if (geometry->shown.width == 0 || !gst_navigation_event_get_coordinates (event, &x, &y))
    return event;
  x = CLAMP ((x - geometry->picture.x) / geometry->picture.width, 0, 1);
  y = CLAMP ((y - geometry->picture.y) / geometry->picture.height, 0, 1);

  gboolean swaps = inverses[geometry->orientation].swaps;
  double across = swaps ? y : x, down = swaps ? x : y;

  event = gst_event_make_writable (event);
  gst_navigation_event_set_coordinates (
      event,
      (inverses[geometry->orientation].mirrors_x ? 1 - across : across) * geometry->stored.width,
      (inverses[geometry->orientation].mirrors_y ? 1 - down : down) * geometry->stored.height);
  return event;
}

/* The region grows by a pixel before and after scaling, because a scaler spreads each pixel into
 * its neighbours, and may round the letterbox differently. */
GlassRect
glass_geometry_map_region (const GlassGeometry *geometry, GlassRect rect)
{
  GlassExtent stored = geometry->stored;
  GlassRect picture = geometry->picture;

  rect = glass_rect_grow (rect, 1, 1);
  if (inverses[geometry->orientation].mirrors_x)
    rect.x = stored.width - rect.x - rect.width;
  if (inverses[geometry->orientation].mirrors_y)
    rect.y = stored.height - rect.y - rect.height;
  if (inverses[geometry->orientation].swaps) {
    rect = (GlassRect){rect.y, rect.x, rect.height, rect.width};
    stored = (GlassExtent){stored.height, stored.width};
  }
  return glass_rect_grow (
      glass_rect_map (rect, (GlassRect){0, 0, stored.width, stored.height}, picture), 1, 1);
}

/* On a frame that is rotated by a quarter turn, an overlay keeps its aspect ratio and its relative
 * centre. It may then reach into the letterbox. */
GlassRect
glass_geometry_map_overlay (const GlassGeometry *geometry, GlassRect rect)
{
  GlassRect stored = {0, 0, geometry->stored.width, geometry->stored.height};
  GlassRect mapped = glass_rect_map (rect, stored, geometry->picture);
  float zoom = MIN (geometry->shown.width / stored.width, geometry->shown.height / stored.height);

  if (!inverses[geometry->orientation].swaps)
    return mapped;
  mapped = glass_rect_grow (mapped, (zoom * rect.width - mapped.width) / 2,
                            (zoom * rect.height - mapped.height) / 2);
  mapped.x = CLAMP (mapped.x, 0, geometry->shown.width - mapped.width);
  mapped.y = CLAMP (mapped.y, 0, geometry->shown.height - mapped.height);
  return mapped;
}
