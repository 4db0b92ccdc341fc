/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The kernels that run anywhere: ORC programs, and C for odd packings. */
#include <gst/gst.h>

#include "cpu/kernels.h"
#include "cpu/plain.h"
#include "portable-orc.h"

/* Kernels of several programs pass rows between them in chunks of this many entries. */
#define CHUNK 512

/* The ORC programs take aligned units of 1, 2 or 4 bytes. */
static gboolean
orc_can_take (const guint8 *row, GlassPacking packing)
{
  return packing.unit_bytes != 3 && packing.unit_bytes != 8 &&
         (guintptr) row % packing.unit_bytes == 0;
}

static int
max_code (GlassPacking packing)
{
  return (1 << packing.depth) - 1;
}

static int
code_at (const guint8 *row, int i, GlassPacking packing)
{
  return glass_packing_read (packing, row + i * packing.unit_bytes);
}

static void
put_sample (guint8 *row, int i, int sample, GlassPacking packing)
{
  guint8 *at = row + i * packing.unit_bytes + packing.shift / 8;
  int down = 16 - packing.depth, shift = packing.shift % 8;
  int code = MIN ((2 * sample + (1 << down) / 2) >> down, max_code (packing));

  if (packing.depth > 8) {
    code = ((at[0] | at[1] << 8) & ~(max_code (packing) << shift)) | code << shift;
    at[1] = code >> 8;
  }
  at[0] = code;
}

static void
add_two_rows (guint16 *sum, const guint8 *above, const guint8 *below, int up, int n,
              GlassPacking packing)
{
  if (!orc_can_take (above, packing) || !orc_can_take (below, packing))
    for (int i = 0; i < n; i++)
      sum[i] += (code_at (above, i, packing) + code_at (below, i, packing)) << up;
  else if (packing.unit_bytes == 1)
    glass_orc_add_two_rows_1 (sum, above, below, up, n);
  else if (packing.unit_bytes == 2)
    glass_orc_add_two_rows_2 (sum, (gconstpointer) above, (gconstpointer) below, packing.shift,
                              max_code (packing), up, n);
  else
    glass_orc_add_two_rows_4 (sum, (gconstpointer) above, (gconstpointer) below, packing.shift,
                              max_code (packing), up, n);
}

static void
read_rows (guint16 *out, const guint8 *const *rows, int halvings, int n, GlassPacking packing)
{
  int up = 15 - packing.depth - halvings;

  if (halvings > 0) {
    memset (out, 0, n * sizeof *out);
    for (int i = 0; i < 1 << halvings; i += 2)
      add_two_rows (out, rows[i], rows[i + 1], up, n, packing);
  } else if (!orc_can_take (*rows, packing)) {
    for (int i = 0; i < n; i++)
      out[i] = code_at (*rows, i, packing) << up;
  } else if (packing.unit_bytes == 1) {
    glass_orc_read_1 (out, *rows, up, n);
  } else if (packing.unit_bytes == 2) {
    glass_orc_read_2 (out, (gconstpointer) *rows, packing.shift, max_code (packing), up, n);
  } else {
    glass_orc_read_4 (out, (gconstpointer) *rows, packing.shift, max_code (packing), up, n);
  }
}

static void
halve (guint16 *out, const guint16 *in, int n)
{
  glass_orc_halve (out, in, in + 2, n);
}

static void
filter (guint16 *out, const guint16 *const *taps, const GlassFilter *with, int n)
{
  for (int i = 1; i <= with->radius; i += 2) {
    int next = MIN (i + 1, with->radius), next_weight = next > i ? with->weights[next] : 0;

    if (i == 1)
      glass_orc_filter_begin (out, taps[0], taps[-1], taps[1], taps[-next], taps[next],
                              with->weights[0], with->weights[1], next_weight, with->bias, n);
    else
      glass_orc_filter_more (out, taps[-i], taps[i], taps[-next], taps[next], with->weights[i],
                             next_weight, n);
  }
}

static void
upsample (guint16 *out, const guint16 *in, gboolean cosited, int n)
{
  glass_orc_upsample (out, in - 1, in, in + 1, cosited ? 0 : 16384, cosited ? 32767 : 16384, n);
}

static void
mix (guint16 *out, GlassRowMix rows, int n)
{
  glass_orc_mix (out, rows.near, rows.far, rows.weight, n);
}

static void
decode_chunk (guint16 levels[3][CHUNK], const guint16 *const samples[3], int from,
              const GlassDecoding *with, int n)
{
  if (with->has_chroma)
    glass_orc_decode_yuv (levels[0], levels[1], levels[2], samples[0] + from, samples[1] + from,
                          samples[2] + from, with->luma, with->red_v, with->green_u, with->green_v,
                          with->blue_u, with->offset[0], with->offset[1], with->offset[2], n);
  for (int c = 0; c < 3 && !with->has_chroma; c++)
    glass_orc_decode_channel (levels[c], samples[c] + from, with->luma, with->offset[c], n);
}

static void
decode (guint16 *const levels[3], const GlassBlurRows *rows, const GlassDecoding *with, int n)
{
  _Alignas(16) guint16 wide[3][CHUNK], fine[3][CHUNK], line[3][CHUNK], mixed[3][CHUNK];

  for (int from = 0; from < n; from += CHUNK) {
    int count = MIN ((n - from + 7) & ~7, CHUNK);
    const guint16 *samples[3];

    for (int c = 0; c < 3; c++) {
      GlassRowMix row = rows->wide[c];

      samples[c] = row.weight == 0 ? row.near + from : mixed[c];
      if (row.weight != 0)
        glass_orc_mix (mixed[c], row.near + from, row.far + from, row.weight, count);
    }
    decode_chunk (wide, samples, 0, with, count);
    if (rows->fine[0])
      decode_chunk (fine, rows->fine, from, with, count);
    if (rows->line[0])
      decode_chunk (line, rows->line, from, with, count);
    for (int c = 0; c < 3; c++)
      glass_orc_add_detail (levels[c] + from, wide[c], rows->fine[0] ? fine[c] : wide[c],
                            rows->line[0] ? line[c] : wide[c], rows->detail, count);
  }
}

/* `in` must not be `out`. */
static void
encode_y (guint16 *out, GlassOverlayRow in, const GlassEncoding *with, int n)
{
  glass_orc_encode_luma (out, in.colour[0], in.colour[1], in.colour[2], in.keep, with->gains[0][0],
                         with->gains[0][1], with->gains[0][2], 2 * with->black[0], n);
}

static void
encode_uv (guint16 *u, guint16 *v, GlassOverlayRow in, const GlassEncoding *with, int n)
{
  const guint16 *red = in.colour[0], *green = in.colour[1], *blue = in.colour[2];
  const guint16 (*gains)[3] = with->gains;

  glass_orc_encode_chroma (u, blue, green, red, in.keep, gains[1][2], gains[1][1], gains[1][0],
                           2 * with->black[1], n);
  glass_orc_encode_chroma (v, red, green, blue, in.keep, gains[2][0], gains[2][1], gains[2][2],
                           2 * with->black[2], n);
}

static void
encode (GlassOverlayRow row, const GlassEncoding *with, int n)
{
  _Alignas(16) guint16 coded[3][CHUNK];

  for (int c = 0; c < 3 && !with->has_matrix; c++)
    glass_orc_encode_channel (row.colour[c], row.keep, with->gains[0][0], with->gains[0][1],
                              2 * with->black[c], n);
  for (int from = 0; from < n && with->has_matrix; from += CHUNK) {
    int count = MIN (n - from, CHUNK);

    encode_y (coded[0], glass_overlay_row_from (row, from), with, count);
    encode_uv (coded[1], coded[2], glass_overlay_row_from (row, from), with, count);
    for (int c = 0; c < 3; c++)
      memcpy (row.colour[c] + from, coded[c], count * sizeof coded[c][0]);
  }
}

static void
subsample (guint16 *out, const guint16 *above, const guint16 *below, gboolean cosited, int n)
{
  int aside = cosited ? -1 : 1;

  glass_orc_subsample (out, above, below, above + aside, below + aside, n);
}

static void
encode_chroma (const GlassOverlayRow *out, const GlassOverlayRow *above,
               const GlassOverlayRow *below, const GlassEncoding *with, gboolean cosited, int n)
{
  _Alignas(16) guint16 halved[3][CHUNK];

  subsample (out->keep, above->keep, below->keep, cosited, n);
  for (int from = 0; from < n; from += CHUNK) {
    int count = MIN (n - from, CHUNK);

    for (int c = 0; c < 3; c++)
      subsample (halved[c], above->colour[c] + 2 * from, below->colour[c] + 2 * from, cosited,
                 count);
    encode_uv (out->colour[1] + from, out->colour[2] + from,
               (GlassOverlayRow){{halved[0], halved[1], halved[2]}, out->keep + from}, with, count);
  }
}

/* The arguments with which the 2- and 4-byte programs put a sample into its unit. */
#define INSERTION(packing)                                                                         \
  (packing).shift, max_code (packing), ~((guint) max_code (packing) << (packing).shift),           \
      1 << (14 - (packing).depth), 15 - (packing).depth

/* A code of 16 bits has one more than a sample, and must keep it where nothing is drawn. */
static void
blend_words (guint8 *at, const guint16 *colour, const guint16 *keep, int n, int unit_bytes)
{
  if (unit_bytes == 2 && (guintptr) at % 2 == 0) {
    glass_orc_blend_words ((gpointer) at, colour, keep, n);
    return;
  }
  for (int i = 0; i < n; i++, at += unit_bytes) {
    guint16 code;

    memcpy (&code, at, sizeof code);
    code = MIN (2 * colour[i] + (code * (guint) keep[i] >> 15), G_MAXUINT16);
    memcpy (at, &code, sizeof code);
  }
}

static void
blend_channel (guint8 *row, const guint16 *colour, const guint16 *keep, int n, GlassPacking packing)
{
  if (packing.depth == 16)
    blend_words (row + packing.shift / 8, colour, keep, n, packing.unit_bytes);
  else if (!orc_can_take (row, packing))
    for (int i = 0; i < n; i++)
      put_sample (row, i, colour[i] + (code_at (row, i, packing) * keep[i] >> packing.depth),
                  packing);
  else if (packing.unit_bytes == 1)
    glass_orc_blend_1 (row, colour, keep, n);
  else if (packing.unit_bytes == 2)
    glass_orc_blend_2 ((gpointer) row, colour, keep, INSERTION (packing), n);
  else
    glass_orc_blend_4 ((gpointer) row, colour, keep, INSERTION (packing), n);
}

static void
blend (guint8 *row, const guint16 *const *colour, const guint16 *keep, int n, const GlassUnit *unit)
{
  for (int c = 0; c < unit->n_channels; c++)
    blend_channel (row, colour[c], keep, n, unit->packings[c]);
}

static void
blend_luma (guint8 *row, const GlassOverlayRow *overlay, const GlassEncoding *with, int n,
            const GlassUnit *unit)
{
  _Alignas(16) guint16 luma[CHUNK];

  for (int from = 0; from < n; from += CHUNK) {
    int count = MIN (n - from, CHUNK);

    encode_y (luma, glass_overlay_row_from (*overlay, from), with, count);
    blend_channel (row + from * unit->packings[0].unit_bytes, luma, overlay->keep + from, count,
                   unit->packings[0]);
  }
}

static void
store_channel (guint8 *row, GlassRowMix samples, int n, GlassPacking packing)
{
  const guint16 *near = samples.near, *far = samples.far;

  if (!orc_can_take (row, packing) || packing.depth == 16)
    for (int i = 0; i < n; i++)
      put_sample (row, i, near[i] + ((far[i] - near[i]) * samples.weight >> 16), packing);
  else if (packing.unit_bytes == 1)
    glass_orc_store_1 (row, near, far, samples.weight, n);
  else if (packing.unit_bytes == 2)
    glass_orc_store_2 ((gpointer) row, near, far, samples.weight, INSERTION (packing), n);
  else
    glass_orc_store_4 ((gpointer) row, near, far, samples.weight, INSERTION (packing), n);
}

static void
store (guint8 *row, const guint8 *old_row, const GlassRowMix *samples, int n, const GlassUnit *unit)
{
  int unit_bytes = unit->packings[0].unit_bytes;

  if (row != old_row && unit->n_channels * unit->packings[0].depth < 8 * unit_bytes)
    memcpy (row, old_row, n * unit_bytes);
  for (int c = 0; c < unit->n_channels; c++)
    store_channel (row, samples[c], n, unit->packings[c]);
}

const GlassKernels glass_kernels_portable = {
    .name = "orc",
    .read = read_rows,
    .halve = halve,
    .filter = filter,
    .upsample = upsample,
    .mix = mix,
    .decode = decode,
    .encode = encode,
    .encode_chroma = encode_chroma,
    .blend_luma = blend_luma,
    .blend = blend,
    .store = store,
    GLASS_PLAIN_KERNELS,
};
