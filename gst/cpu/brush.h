/* Lays R'G'B' paint on a surface, in its own format. It works on two rows at once, an even one and
 * the next, because they may share their chroma. */
#pragma once

#include "cpu/room.h"
#include "cpu/surface.h"

/* Zero-initialise it. Each thread has its own. */
typedef struct {
  const GlassKernels *kernels;
  const GlassSurface *surface;
  int left; /* The column of each row's first entry. */
  GlassPaintRow rows[2];
  GlassPaintRow half; /* For subsampled chroma. */
  GlassRoom room;
  GlassRoom inks; /* For sprites. */
} GlassBrush;

void glass_brush_clear (GlassBrush *brush);

/* Makes room for the columns from `left`, which is even, up to a block past `right`. */
void glass_brush_start (GlassBrush *brush, const GlassKernels *kernels, const GlassSurface *surface,
                        int left, int right);

/* Where to put the paint for row `y`, from column `x` on. Go from left to right. */
static inline GlassPaintRow
glass_brush_at (const GlassBrush *brush, int x, int y)
{
  return glass_paint_row_from (brush->rows[y & 1], x - brush->left);
}

/* Paints nothing there, and keeps `keep` of the frame. */
void glass_brush_darken (GlassBrush *brush, int from, int to, int y, guint16 keep);

/* Lays rows `y` and `y + 1`, which have paint from the even column `from` up to `to`. */
void glass_brush_lay (GlassBrush *brush, int from, int to, int y);
