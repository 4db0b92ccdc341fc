#include "cpu/easel.h"

/* The four channels of a pixel are mixed at once, 16 bits apart, with weights over 256. */
#define LOW_BYTES G_GUINT64_CONSTANT (0x00ff00ff00ff00ff)
#define HALVES G_GUINT64_CONSTANT (0x0080008000800080)

typedef struct {
  const GlassEasel *easel;
  const GlassSprite *sprite;
  GlassBox box;
} Painting;

/* Red, blue, green and alpha, from the lowest. */
static guint64
spread_pixel (const GlassImage *image, int x, int y)
{
  guint32 pixel = 0;

  if ((guint) x < (guint) image->width && (guint) y < (guint) image->height)
    memcpy (&pixel, image->pixels + ((gsize) y * image->width + x) * 4, sizeof pixel);
  return (pixel | (guint64) pixel << 24) & LOW_BYTES;
}

static guint64
column_at (const GlassImage *image, int x, int y, int down)
{
  guint64 sum = spread_pixel (image, x, y) * (256 - down) + spread_pixel (image, x, y + 1) * down;

  return (sum + HALVES) >> 8 & LOW_BYTES;
}

/* A place in the image, over 2^32, rounded to the nearest weight. */
static gint64
image_position (double px, double origin_px, double length_px, int n_pixels)
{
  double position = (px - origin_px) / length_px * n_pixels - 0.5;

  return llrint (CLAMP (position, -1e6, 1e6) * 0x1p32) + (1 << 23);
}

static void
paint_row (const Painting *painting, GlassPaintRow out, int y)
{
  const GlassSprite *sprite = painting->sprite;
  const GlassImage *image = sprite->image;
  GlassGrid grid = painting->easel->target->grid;
  GlassRect rect = sprite->rect;
  gint64 v = image_position (grid.top_px + y * grid.row_px, rect.y, rect.height, image->height);
  gint64 u =
      image_position ((painting->box.x0 + 0.5) * grid.column_px, rect.x, rect.width, image->width);
  gint64 step = llrint (MIN (grid.column_px / rect.width * image->width, 1e4) * 0x1p32);
  guint64 gain = lrintf (sprite->opacity * GLASS_ONE), cover = gain * 256 / 255 + (gain > 0);
  guint64 left = 0, right = 0;
  int down = v >> 24 & 255, held = G_MININT;

  for (int i = 0; i < painting->box.x1 - painting->box.x0; i++, u += step) {
    int x = u >> 32, across = u >> 24 & 255;

    if (x != held) {
      left = x == held + 1 ? right : column_at (image, x, v >> 32, down);
      right = column_at (image, x + 1, v >> 32, down);
      held = x;
    }

    guint64 ink = left * (256 - across) + right * across;

    out.paint[0][i] = (ink & 65535) * gain >> 16;
    out.paint[2][i] = (ink >> 16 & 65535) * gain >> 16;
    out.paint[1][i] = (ink >> 32 & 65535) * gain >> 16;
    out.keep[i] = GLASS_ONE - MIN ((ink >> 48) * cover >> 16, GLASS_ONE);
  }
}

static void
paint_strip (gpointer data, int index, int worker)
{
  const Painting *painting = data;
  const GlassEasel *easel = painting->easel;
  GlassBox box = painting->box;
  GlassBrush *brush = &easel->brushes[worker];
  int top = box.y0 + index * GLASS_STRIP_ROWS;

  glass_brush_start (brush, easel->kernels, easel->target, box.x0, box.x1);
  for (int y = top; y < MIN (top + GLASS_STRIP_ROWS, box.y1); y += 2) {
    paint_row (painting, glass_brush_at (brush, box.x0, y), y);
    paint_row (painting, glass_brush_at (brush, box.x0, y + 1), y + 1);
    glass_brush_lay (brush, box.x0, box.x1, y);
  }
}

void
glass_easel_draw_sprite (const GlassEasel *easel, const GlassSprite *sprite, GlassBox box)
{
  if (glass_box_is_empty (box))
    return;
  box.x0 &= ~1;
  box.y0 &= ~1;
  glass_crew_run (easel->crew, (box.y1 - box.y0 + GLASS_STRIP_ROWS - 1) / GLASS_STRIP_ROWS,
                  paint_strip, &(Painting){easel, sprite, box});
}
