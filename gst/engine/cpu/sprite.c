/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/draw.h"

typedef struct {
  const GlassDrawContext *context;
  const GlassSprite *sprite;
  GlassBox box;
} Drawing;

/* A place in the image, over 2^32, rounded to the nearest weight. */
static gint64
image_position (double px, double origin_px, double length_px, int n_pixels)
{
  double position = (px - origin_px) / length_px * n_pixels - 0.5;

  return llrint (CLAMP (position, -1e6, 1e6) * 0x1p32) + (1 << 23);
}

/* Over 2^32. An image that is at its own size but for rounding steps by exactly one pixel. */
static gint64
image_step (double column_px, double length_px, int n_pixels)
{
  double step = column_px * n_pixels / length_px;

  return llrint ((fabs (step - 1) * n_pixels < 1.0 / 256 ? 1 : MIN (step, 1e4)) * 0x1p32);
}

static void
draw_row (const Drawing *drawing, GlassRowBlender *blender, int y)
{
  const GlassSprite *sprite = drawing->sprite;
  const GlassImage *image = sprite->image;
  GlassGrid grid = drawing->context->target->grid;
  GlassRect rect = sprite->rect;
  gint64 v = image_position (grid.top_px + y * grid.row_px, rect.y, rect.height, image->height);
  gint64 u =
      image_position ((drawing->box.x0 + 0.5) * grid.column_px, rect.x, rect.width, image->width);
  gint64 step = image_step (grid.column_px, rect.width, image->width);
  GlassOverlayRow out = glass_blender_at (blender, drawing->box.x0, y);
  int n = drawing->box.x1 - drawing->box.x0;

  blender->kernels->sprite (
      out, &(GlassSpriteRow){image, u, v, step, sprite->opacity},
      glass_scratch_reserve (&blender->texels, 4 * sizeof (guint16) * (image->width + 2 + n)), n);
}

static void
draw_strip (gpointer data, int index, int worker)
{
  const Drawing *drawing = data;
  const GlassDrawContext *context = drawing->context;
  GlassBox box = drawing->box;
  GlassRowBlender *blender = &context->blenders[worker];
  int top = box.y0 + index * GLASS_STRIP_ROWS;

  glass_blender_start (blender, context->kernels, context->target, box.x0, box.x1, 4 * GLASS_WHITE);
  for (int y = top; y < MIN (top + GLASS_STRIP_ROWS, box.y1); y += 2) {
    draw_row (drawing, blender, y);
    draw_row (drawing, blender, y + 1);
    glass_blender_clip (blender, &drawing->sprite->clips, box.x0, box.x1, y);
    glass_blender_blend (blender, box.x0, box.x1, y);
  }
}

void
glass_draw_sprite (const GlassDrawContext *context, const GlassSprite *sprite, GlassBox box)
{
  if (glass_box_is_empty (box))
    return;
  box.x0 &= ~1;
  box.y0 &= ~1;
  glass_task_runner_run (context->runner,
                         (box.y1 - box.y0 + GLASS_STRIP_ROWS - 1) / GLASS_STRIP_ROWS, draw_strip,
                         &(Drawing){context, sprite, box});
}
