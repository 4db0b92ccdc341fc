/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/draw.h"

typedef struct {
  const GlassDrawContext *context;
  const GlassSprite *sprite;
  GlassBox box;
  gint64 u, step; /* As in GlassSpriteRow, from the box's first column. */
} Drawing;

/* A place in the image in 32.32 fixed point, rounded to the nearest weight. */
static gint64
image_position (double px, double origin_px, double length_px, int n_pixels)
{
  double position = (px - origin_px) / length_px * n_pixels - 0.5;

  return llrint (CLAMP (position, -1e6, 1e6) * 0x1p32) + (1 << 23);
}

/* Also 32.32. An image that is at its own size but for rounding steps by exactly one pixel. */
static gint64
image_step (double column_px, double length_px, int n_pixels)
{
  double step = column_px * n_pixels / length_px;

  return llrint ((fabs (step - 1) * n_pixels < 1.0 / 256 ? 1 : CLAMP (step, 1e-6, 1e4)) * 0x1p32);
}

/* Most of a label's or an icon's image is transparent, so only the columns with ink are drawn. */
static void
draw_two_rows (const Drawing *drawing, GlassRowBlender *blender, int y)
{
  const GlassSprite *sprite = drawing->sprite;
  const GlassImage *image = sprite->image;
  GlassGrid grid = drawing->context->target->grid;
  GlassBox box = drawing->box;
  gint64 v[2], u = drawing->u, step = drawing->step;
  int first = image->width, end = 0;

  for (int i = 0; i < 2; i++) {
    v[i] = image_position (grid.top_px + (y + i) * grid.row_px, sprite->rect.y, sprite->rect.height,
                           image->height);
    for (gint64 row = MAX (v[i] >> 32, 0); row < MIN ((v[i] >> 32) + 2, image->height); row++) {
      first = MIN (first, image->spans[row].from);
      end = MAX (end, image->spans[row].to);
    }
  }

  int from = CLAMP (((first - 1) * GLASS_TEXEL - u) / step, 0, box.x1 - box.x0) & ~1;
  int n = CLAMP ((end * GLASS_TEXEL - u) / step + 1, from, box.x1 - box.x0) - from;

  if (first >= end || n == 0)
    return;
  for (int i = 0; i < 2; i++)
    blender->kernels->sprite (
        glass_blender_at (blender, box.x0 + from, y + i),
        &(GlassSpriteRow){image, u + from * step, v[i], step, sprite->opacity},
        glass_scratch_reserve (&blender->texels, 4 * sizeof (guint16) * (image->width + 2 + n)), n);
  glass_blender_clip (blender, &sprite->clips, box.x0 + from, box.x0 + from + n, y);
  glass_blender_blend (blender, box.x0 + from, box.x0 + from + n, y);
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
  for (int y = top; y < MIN (top + GLASS_STRIP_ROWS, box.y1); y += 2)
    draw_two_rows (drawing, blender, y);
}

void
glass_draw_sprite (const GlassDrawContext *context, const GlassSprite *sprite, GlassBox box)
{
  if (glass_box_is_empty (box))
    return;
  box.x0 &= ~1;
  box.y0 &= ~1;

  double column_px = context->target->grid.column_px;
  int width = sprite->image->width;
  Drawing drawing = {
      context, sprite, box,
      image_position ((box.x0 + 0.5) * column_px, sprite->rect.x, sprite->rect.width, width),
      image_step (column_px, sprite->rect.width, width)};

  glass_task_runner_run (context->runner,
                         (box.y1 - box.y0 + GLASS_STRIP_ROWS - 1) / GLASS_STRIP_ROWS, draw_strip,
                         &drawing);
}
