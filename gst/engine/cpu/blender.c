/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/blender.h"

/* Entries before a row, for the neighbour that cosited chroma reads. */
#define MARGIN 32
/* Rows are blended in multiples of this, so that even their chroma fills whole vectors. */
#define ROW_MULTIPLE_PX 32
/* The hardware prefetcher follows a row, but not the jump to the next. */
#define PREFETCH_ROWS_AHEAD 2
#define PREFETCH_BYTES 512
#define CLIP_CHUNK_PX 64
#define RECODE_CHUNK_PX 128

void
glass_blender_clear (GlassRowBlender *blender)
{
  glass_scratch_clear (&blender->scratch);
  glass_scratch_clear (&blender->texels);
  glass_scratch_clear (&blender->sources);
}

void
glass_blender_start (GlassRowBlender *blender, const GlassKernels *kernels,
                     const GlassSurface *surface, int left, int right, int white)
{
  int stride = glass_row_stride (MARGIN + right - left + GLASS_BLOCK + ROW_MULTIPLE_PX);
  guint16 *next = glass_scratch_reserve (&blender->scratch, sizeof *next * (MARGIN + 14 * stride));

  blender->kernels = kernels;
  blender->surface = surface;
  blender->left = left;
  blender->white = white;
  next += MARGIN;
  for (int i = 0; i < 2; i++, next += 4 * stride)
    blender->rows[i] =
        (GlassOverlayRow){{next, next + stride, next + 2 * stride}, next + 3 * stride};
  blender->half = (GlassOverlayRow){{NULL, next, next + stride}, next + 2 * stride};
  for (int c = 0; c < 3; c++)
    blender->frame[c] = next + (3 + c) * stride;
}

void
glass_blender_darken (GlassRowBlender *blender, int from, int to, int y, guint16 keep)
{
  if (from < to)
    blender->kernels->darken (glass_blender_at (blender, from, y), NULL, keep, to - from);
}

static void
clip_row (GlassOverlayRow row, GlassClip clip, float column_px, int x, float y_px, int n)
{
  /* On extended-range signal, a colour can be negative. */
  gint16 *restrict red = (gint16 *) row.colour[0], *restrict green = (gint16 *) row.colour[1];
  gint16 *restrict blue = (gint16 *) row.colour[2];
  guint16 *restrict keep = row.keep;

  for (int i = 0; i < n; i++) {
    float coverage = glass_clip_coverage (clip, (x + i + 0.5f) * column_px, y_px);

    red[i] *= coverage;
    green[i] *= coverage;
    blue[i] *= coverage;
    keep[i] = GLASS_ONE - (int) ((GLASS_ONE - keep[i]) * coverage);
  }
}

static gboolean
leaves_all (GlassClip clip, float column_px, int from, int to, float y_px)
{
  float first_px = (from + 0.5f) * column_px, last_px = (to - 0.5f) * column_px;

  /* A clip is convex. */
  if (clip.side > 0)
    return glass_clip_coverage (clip, first_px, y_px) == 1 &&
           glass_clip_coverage (clip, last_px, y_px) == 1;
  return glass_clip_coverage (clip, CLAMP (clip.x, first_px, last_px), y_px) == 1;
}

void
glass_blender_clip (GlassRowBlender *blender, const GlassClips *clips, int from, int to, int y)
{
  GlassGrid grid = blender->surface->grid;

  for (int i = 0; i < clips->count; i++)
    for (int row = y; row < y + 2; row++)
      for (int x = from; x < to; x += CLIP_CHUNK_PX) {
        int end = MIN (x + CLIP_CHUNK_PX, to);
        float y_px = grid.top_px + row * grid.row_px;

        if (!leaves_all (clips->of[i], grid.column_px, x, end, y_px))
          clip_row (glass_blender_at (blender, x, row), clips->of[i], grid.column_px, x, y_px,
                    end - x);
      }
}

/* The place of `n` samples of a channel, with those of a later row on their way to the cache. */
INLINE guint8 *
row_to_write (const GlassChannel *channel, int x, int y, int n)
{
  guint8 *row = glass_channel_at (channel, x, y);

  glass_prefetch (row + PREFETCH_ROWS_AHEAD * channel->stride,
                  MIN (n * channel->packing.unit_bytes + GLASS_CACHE_LINE - 1, PREFETCH_BYTES));
  return row;
}

/* Blends an encoded overlay into the units from `first` on. `x` and `y` are in their samples. */
static void
blend_units (const GlassRowBlender *blender, const GlassOverlayRow *row, int first, int x, int y,
             int n)
{
  const GlassSurface *surface = blender->surface;

  for (int i = first, c = first; i < surface->n_units; c += surface->units[i++].n_channels)
    blender->kernels->blend (row_to_write (&surface->channels[c], x, y, n),
                             (const guint16 *const *) row->colour + c, row->keep, n,
                             &surface->units[i]);
}

/* Subsampling reads one pixel past each end: no overlay, or at the frame's edge the pixel itself.
 */
static void
pad (const GlassOverlayRow *row, int from, int n)
{
  for (int c = 0; c < 4; c++) {
    guint16 *entries = c < 3 ? row->colour[c] : row->keep;

    entries[-1] = from == 0 ? *entries : c < 3 ? 0 : GLASS_ONE;
    if (n % 2)
      entries[n] = entries[n - 1];
  }
}

static void
blend_chroma (GlassRowBlender *blender, const GlassOverlayRow *above, const GlassOverlayRow *below,
              int from, int y, int n)
{
  const GlassSurface *surface = blender->surface;
  const GlassChannel *chroma = &surface->channels[1];

  if (y >> chroma->y_sub >= chroma->height)
    return;
  blender->kernels->encode_chroma (&blender->half, above, chroma->y_cosited ? above : below,
                                   &surface->encoding, chroma->x_cosited, (n + 1) / 2);
  blend_units (blender, &blender->half, 1, from / 2, y >> chroma->y_sub, (n + 1) / 2);
}

static gboolean
keeps_any (const guint16 *keep, int n)
{
  guint16 kept = 0;

  for (int i = 0; i < MIN (n, RECODE_CHUNK_PX); i++)
    kept |= keep[i];
  return kept != 0;
}

/* Takes a row of the overlay to HDR video. The frame is read only where some of it shows. */
static void
recode (GlassRowBlender *blender, int from, int to, int y)
{
  const GlassSurface *surface = blender->surface;

  for (int x = from, n; x < to; x += n) {
    GlassOverlayRow row = glass_blender_at (blender, x, y);
    gboolean shows = keeps_any (row.keep, to - x);

    for (n = RECODE_CHUNK_PX; x + n < to && keeps_any (row.keep + n, to - x - n) == shows;)
      n += RECODE_CHUNK_PX;
    n = MIN (n, to - x);
    if (shows) {
      blender->kernels->read_pixels (blender->frame, surface, x, y, n);
      glass_surface_decode (surface, blender->kernels, blender->frame, n);
    }
    blender->kernels->recode (row, blender->white, shows ? blender->frame : NULL, surface->hdr, n);
  }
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
  GlassOverlayRow rows[2] = {glass_blender_at (blender, from, y),
                             glass_blender_at (blender, from, y + 1)};

  for (int i = 0; i < n_rows; i++) {
    glass_blender_darken (blender, to, from + n, y + i, GLASS_ONE);
    if (surface->hdr)
      recode (blender, from, from + n, y + i);
    if (last->x_sub) {
      pad (&rows[i], from, n);
      blender->kernels->blend_luma (row_to_write (surface->channels, from, y + i, n), &rows[i],
                                    &surface->encoding, n, surface->units);
    } else {
      if (surface->needs_encoding)
        blender->kernels->encode (rows[i], &surface->encoding, n);
      blend_units (blender, &rows[i], 0, from, y + i, n);
    }
    if (last->x_sub && !last->y_sub)
      blend_chroma (blender, &rows[i], &rows[i], from, y + i, n);
  }
  if (last->y_sub)
    blend_chroma (blender, &rows[0], &rows[n_rows - 1], from, y, n);
}
