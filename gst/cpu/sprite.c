/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/draw.h"

/* A pixel's four channels, which are mixed at once, with weights over 256. */
typedef union {
  guint64 packed;
  guint16 channels[4];
} Texel;

typedef struct {
  const GlassDrawContext *context;
  const GlassSprite *sprite;
  GlassBox box;
} Drawing;

/* Row `y` of the image, `down` of the way to the next, with a transparent pixel added at each end.
 */
static void
mix_rows (Texel *out, const GlassImage *image, int y, guint16 down)
{
  gsize n = (gsize) image->width * 4;
  const guint8 *above = image->pixels + CLAMP (y, 0, image->height - 1) * n;
  const guint8 *below = image->pixels + CLAMP (y + 1, 0, image->height - 1) * n;
  guint16 above_weight = y >= 0 && y < image->height ? 256 - down : 0;
  guint16 below_weight = y >= -1 && y < image->height - 1 ? down : 0;
  guint16 *restrict channels = (guint16 *) (out + 1);

  for (gsize i = 0; i < n; i++)
    channels[i] = (guint16) (above[i] * above_weight + below[i] * below_weight + 128) >> 8;
  out[0].packed = out[image->width + 1].packed = 0;
}

/* `u` and `step` are over 2^32, in a row of `n_in`. */
static void
stretch (Texel *restrict out, int n_out, const Texel *in, int n_in, gint64 u, gint64 step)
{
  for (int i = 0; i < n_out; i++, u += step) {
    guint64 x = u >> 32, across = u >> 24 & 255;

    out[i].packed =
        x < (guint64) n_in - 1 ? in[x].packed * (256 - across) + in[x + 1].packed * across : 0;
  }
}

static void
split_channels (guint16 *restrict red, guint16 *restrict green, guint16 *restrict blue,
                guint16 *restrict keep, const Texel *texels, float opacity, int n)
{
  /* An alpha of 255 must hide the frame entirely. */
  guint16 gain = lrintf (opacity * GLASS_ONE), cover = gain * 256 / 255 + (gain > 0);

  for (int i = 0; i < n; i++) {
    guint16 covered = texels[i].channels[3] * (guint) cover >> 16;

    red[i] = texels[i].channels[0] * (guint) gain >> 16;
    green[i] = texels[i].channels[1] * (guint) gain >> 16;
    blue[i] = texels[i].channels[2] * (guint) gain >> 16;
    keep[i] = GLASS_ONE - MIN (covered, GLASS_ONE);
  }
}

/* A place in the image, over 2^32, rounded to the nearest weight. */
static gint64
image_position (double px, double origin_px, double length_px, int n_pixels)
{
  double position = (px - origin_px) / length_px * n_pixels - 0.5;

  return llrint (CLAMP (position, -1e6, 1e6) * 0x1p32) + (1 << 23);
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
  gint64 step = llrint (MIN (grid.column_px / rect.width * image->width, 1e4) * 0x1p32);
  GlassOverlayRow out = glass_blender_at (blender, drawing->box.x0, y);
  int n = drawing->box.x1 - drawing->box.x0, n_mixed = image->width + 2;
  Texel *mixed = glass_scratch_reserve (&blender->texels, sizeof *mixed * (n_mixed + n));

  mix_rows (mixed, image, v >> 32, v >> 24 & 255);
  stretch (mixed + n_mixed, n, mixed, n_mixed, u + ((gint64) 1 << 32), step);
  for (int i = 0; sprite->clip_side != 0 && i < n; i++) {
    float coverage = glass_sprite_coverage (sprite, (drawing->box.x0 + i + 0.5f) * grid.column_px,
                                            grid.top_px + y * grid.row_px);

    for (int c = 0; c < 4; c++)
      mixed[n_mixed + i].channels[c] *= coverage;
  }
  split_channels (out.colour[0], out.colour[1], out.colour[2], out.keep, mixed + n_mixed,
                  sprite->opacity, n);
}

static void
draw_strip (gpointer data, int index, int worker)
{
  const Drawing *drawing = data;
  const GlassDrawContext *context = drawing->context;
  GlassBox box = drawing->box;
  GlassRowBlender *blender = &context->blenders[worker];
  int top = box.y0 + index * GLASS_STRIP_ROWS;

  glass_blender_start (blender, context->kernels, context->target, box.x0, box.x1);
  for (int y = top; y < MIN (top + GLASS_STRIP_ROWS, box.y1); y += 2) {
    draw_row (drawing, blender, y);
    draw_row (drawing, blender, y + 1);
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
