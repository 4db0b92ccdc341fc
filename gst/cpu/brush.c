#include "cpu/brush.h"

/* Entries before a row, for the neighbour that cosited chroma reads. */
#define MARGIN 32
/* Rows are laid in multiples of this, so that even their chroma fills whole vectors. */
#define STROKE 32

void
glass_brush_start (GlassBrush *brush, const GlassKernels *kernels, const GlassSurface *surface,
                   int left, int right)
{
  int stride = glass_row_stride (MARGIN + right - left + GLASS_BLOCK + STROKE);
  guint16 *next = glass_room_reserve (&brush->room, sizeof *next * (MARGIN + 10 * stride));

  brush->kernels = kernels;
  brush->surface = surface;
  brush->left = left;
  next += MARGIN;
  for (int i = 0; i < 2; i++, next += 4 * stride)
    brush->rows[i] = (GlassPaintRow){{next, next + stride, next + 2 * stride}, next + 3 * stride};
  brush->half_paint = next;
  brush->half_keep = next + stride;
}

void
glass_brush_darken (GlassBrush *brush, int from, int to, int y, guint16 keep)
{
  GlassPaintRow row = glass_brush_at (brush, from, y);

  if (from >= to)
    return;
  for (int c = 0; c < 3; c++)
    brush->kernels->fill (row.paint[c], 0, to - from);
  brush->kernels->fill (row.keep, keep, to - from);
}

/* Chroma reads one pixel past each end: bare frame, or at the frame's edge the pixel itself. */
static void
pad (guint16 *row, int n, gboolean at_left_edge, guint16 bare)
{
  row[-1] = at_left_edge ? row[0] : bare;
  row[n] = row[n - 1];
}

static void
lay_chroma (GlassBrush *brush, int from, int n, int y, int n_rows)
{
  const GlassKernels *kernels = brush->kernels;
  const GlassChannel *first = &brush->surface->channels[1];
  GlassPaintRow above = glass_brush_at (brush, from, y);
  GlassPaintRow below = glass_brush_at (brush, from, first->y_cosited ? y : y + n_rows - 1);

  if (y >> first->y_sub >= first->height)
    return;
  pad (above.keep, n, from == 0, GLASS_ONE);
  pad (below.keep, n, from == 0, GLASS_ONE);
  kernels->subsample (brush->half_keep, above.keep, below.keep, first->x_cosited, (n + 1) / 2);
  for (int c = 1; c < 3; c++) {
    const GlassChannel *channel = &brush->surface->channels[c];

    pad (above.paint[c], n, from == 0, 0);
    pad (below.paint[c], n, from == 0, 0);
    kernels->subsample (brush->half_paint, above.paint[c], below.paint[c], channel->x_cosited,
                        (n + 1) / 2);
    kernels->blend (glass_channel_at (channel, from / 2, y >> channel->y_sub), brush->half_paint,
                    brush->half_keep, (n + 1) / 2, channel->packing);
  }
}

void
glass_brush_lay (GlassBrush *brush, int from, int to, int y)
{
  const GlassSurface *surface = brush->surface;
  const GlassChannel *last = &surface->channels[surface->n_channels - 1];
  /* A cosited sample just past the paint still takes a share of it. */
  int wanted = to - from + (last->x_sub && last->x_cosited);
  int n = MIN ((wanted + STROKE - 1) / STROKE * STROKE, surface->width - from);
  int n_rows = MIN (2, surface->height - y);

  for (int row = y; row < y + n_rows; row++) {
    GlassPaintRow paint = glass_brush_at (brush, from, row);

    glass_brush_darken (brush, to, from + n, row, GLASS_ONE);
    if (surface->needs_encoding)
      brush->kernels->encode (paint, &surface->encoding, n);
    for (int c = 0; c < (last->x_sub ? 1 : surface->n_channels); c++)
      brush->kernels->blend (glass_channel_at (&surface->channels[c], from, row), paint.paint[c],
                             paint.keep, n, surface->channels[c].packing);
    if (last->x_sub && !last->y_sub)
      lay_chroma (brush, from, n, row, 1);
  }
  if (last->y_sub)
    lay_chroma (brush, from, n, y, n_rows);
}
