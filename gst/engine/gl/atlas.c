/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/atlas.h"

/* Authored. A glass can grow by this factor before a texture must be made again. */
#define HEADROOM 1.25f

/* A power of two scales coordinates exactly, so the bytes drawn do not depend on how large earlier
 * frames have made the atlas. */
static int
size_with_headroom (const GlassGlDevice *device, int needed_px, int frame_px)
{
  int wanted_px = MAX (needed_px, MIN ((int) (HEADROOM * needed_px), frame_px));

  return MAX (needed_px, MIN (1 << g_bit_storage (wanted_px - 1), device->max_texture_px));
}

/* Enough for the widest view, and for the packing to come out roughly square. */
static int
choose_width (const GlassGlDevice *device, const GlassGlView *views, int n_views, GlassBox frame)
{
  double area = 0;
  int width = 0;

  for (int i = 0; i < n_views; i++) {
    area += glass_box_area (views[i].box);
    width = MAX (width, views[i].box.x1 - views[i].box.x0);
  }
  width = MAX (width, MIN ((int) sqrt (area), device->max_texture_px));
  return area > 0 ? size_with_headroom (device, width, frame.x1) : 0;
}

/* Shelf packing, in the order given. Returns the texels that are used. */
static GlassBox
pack (const GlassGlTexture *atlas, GlassGlView *views, int n_views, int width)
{
  GlassBox used = {0};
  int x = 0, y = 0;

  for (GlassGlView *view = views; view < views + n_views; view++) {
    if (glass_box_is_empty (view->box))
      continue;
    if (x + view->box.x1 - view->box.x0 > width) {
      x = 0;
      y = used.y1;
    }
    view->texture = atlas;
    view->x = x;
    view->y = y;
    x += view->box.x1 - view->box.x0;
    used = glass_box_union (used, glass_gl_view_texels (*view, view->box));
  }
  return used;
}

void
glass_gl_atlas_begin_pass (GlassGlDevice *device, GlassGlTexture *atlas, GlassGlTexels texels,
                           GlassGlView *views, int n_views, GlassBox frame)
{
  int width = choose_width (device, views, n_views, frame);
  GlassBox used = pack (atlas, views, n_views, width);

  if (glass_box_is_empty (used))
    return;
  glass_gl_texture_resize (
      device, atlas, used.x1 <= atlas->width ? atlas->width : width,
      used.y1 <= atlas->height ? atlas->height : size_with_headroom (device, used.y1, frame.y1),
      texels);
  glass_gl_begin_pass (device, atlas, used, GLASS_GL_DISCARD);
}
