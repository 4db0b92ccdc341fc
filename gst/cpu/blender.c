/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/blender.h"

/* Entries before a row, for the neighbour that cosited chroma reads. */
#define MARGIN 32
/* Rows are blended in multiples of this, so that even their chroma fills whole vectors. */
#define ROW_MULTIPLE_PX 32
/* The hardware prefetcher follows a row, but not the jump to the next. */
#define PREFETCH_ROWS_AHEAD 2
#define PREFETCH_BYTES 512

void
glass_blender_clear (GlassRowBlender *blender)
{
  glass_scratch_clear (&blender->scratch);
  glass_scratch_clear (&blender->texels);
}

void
glass_blender_start (GlassRowBlender *blender, const GlassKernels *kernels,
                     const GlassSurface *surface, int left, int right)
{
  int stride = glass_row_stride (MARGIN + right - left + GLASS_BLOCK + ROW_MULTIPLE_PX);
  guint16 *next = glass_scratch_reserve (&blender->scratch, sizeof *next * (MARGIN + 11 * stride));

  blender->kernels = kernels;
  blender->surface = surface;
  blender->left = left;
  next += MARGIN;
  for (int i = 0; i < 2; i++, next += 4 * stride)
    blender->rows[i] =
        (GlassOverlayRow){{next, next + stride, next + 2 * stride}, next + 3 * stride};
  blender->half = (GlassOverlayRow){{NULL, next, next + stride}, next + 2 * stride};
}

void
glass_blender_darken (GlassRowBlender *blender, int from, int to, int y, guint16 keep)
{
  if (from < to)
    blender->kernels->darken (glass_blender_at (blender, from, y), NULL, keep, to - from);
}

/* Blends the channels that are subsampled, or those that are not. `x` and `y` are in samples. */
static void
blend (const GlassRowBlender *blender, const GlassOverlayRow *row, gboolean subsampled, int x,
       int y, int n)
{
  const GlassSurface *surface = blender->surface;

  for (int i = 0, c = 0; i < surface->n_units; c += surface->units[i++].n_channels)
    if (surface->channels[c].x_sub == subsampled) {
      const GlassChannel *channel = &surface->channels[c];

      glass_prefetch (glass_channel_at (channel, x, y + PREFETCH_ROWS_AHEAD),
                      MIN (n * channel->packing.unit_bytes + GLASS_CACHE_LINE - 1, PREFETCH_BYTES));
      blender->kernels->blend (glass_channel_at (channel, x, y),
                               (const guint16 *const *) row->colour + c, row->keep, n,
                               &surface->units[i]);
    }
}

static void
subsample (const GlassRowBlender *blender, guint16 *out, guint16 *above, guint16 *below, int from,
           int n, guint16 untouched)
{
  /* It reads one pixel past each end: no overlay, or at the frame's edge the pixel itself. */
  above[-1] = from == 0 ? *above : untouched;
  below[-1] = from == 0 ? *below : untouched;
  above[n] = above[n - 1];
  below[n] = below[n - 1];
  blender->kernels->subsample (out, above, below, blender->surface->channels[1].x_cosited,
                               (n + 1) / 2);
}

static void
blend_chroma (GlassRowBlender *blender, int from, int n, int y, int n_rows)
{
  const GlassChannel *chroma = &blender->surface->channels[1];
  GlassOverlayRow above = glass_blender_at (blender, from, y);
  GlassOverlayRow below = glass_blender_at (blender, from, chroma->y_cosited ? y : y + n_rows - 1);

  if (y >> chroma->y_sub >= chroma->height)
    return;
  subsample (blender, blender->half.keep, above.keep, below.keep, from, n, GLASS_ONE);
  for (int c = 1; c < 3; c++)
    subsample (blender, blender->half.colour[c], above.colour[c], below.colour[c], from, n, 0);
  blend (blender, &blender->half, TRUE, from / 2, y >> chroma->y_sub, (n + 1) / 2);
}

void
glass_blender_blend (GlassRowBlender *blender, int from, int to, int y)
{
  const GlassSurface *surface = blender->surface;
  const GlassChannel *last = &surface->channels[surface->n_channels - 1];
  /* A cosited sample just past the overlay is still filtered from it. */
  int wanted = to - from + (last->x_sub && last->x_cosited);
  int n = MIN ((wanted + ROW_MULTIPLE_PX - 1) / ROW_MULTIPLE_PX * ROW_MULTIPLE_PX,
               surface->width - from);
  int n_rows = MIN (2, surface->height - y);

  for (int row = y; row < y + n_rows; row++) {
    GlassOverlayRow colour = glass_blender_at (blender, from, row);

    glass_blender_darken (blender, to, from + n, row, GLASS_ONE);
    if (surface->needs_encoding)
      blender->kernels->encode (colour, &surface->encoding, n);
    blend (blender, &colour, FALSE, from, row, n);
    if (last->x_sub && !last->y_sub)
      blend_chroma (blender, from, n, row, 1);
  }
  if (last->y_sub)
    blend_chroma (blender, from, n, y, n_rows);
}
