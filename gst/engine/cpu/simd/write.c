/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From overlays and samples to a frame. */
#include "cpu/simd/vector.h"

/* N_WORDS pixels of an overlay. */
typedef struct {
  Vector colour[3], keep;
} Pixels;

INLINE Pixels
load_pixels (const GlassOverlayRow *row, int i)
{
  return (Pixels){{load (row->colour[0] + i), load (row->colour[1] + i), load (row->colour[2] + i)},
                  load (row->keep + i)};
}

INLINE Vector
encode_channel (Pixels pixels, int c, const GlassEncoding *with, gboolean has_matrix)
{
  Vector black = times (sub (splat (GLASS_ONE), pixels.keep), splat (2 * with->black[c]));

#define TERM(from, gain) times (pixels.colour[from], splat (gain))
#define OF(from) TERM (from, with->gains[c][from])
  if (!has_matrix)
    return add (black, add (TERM (c, with->gains[0][0]), TERM (c, with->gains[0][1])));
  if (c == 0)
    return add (add (black, OF (0)), add (OF (1), OF (2)));
  return c == 1 ? sub_floored (add (black, OF (2)), add (OF (1), OF (0)))
                : sub_floored (add (black, OF (0)), add (OF (1), OF (2)));
#undef OF
#undef TERM
}

void
KERNEL (encode) (GlassOverlayRow row, const GlassEncoding *encoding, int n)
{
  const GlassEncoding with = *encoding;

  for (int i = 0; i < n; i += N_WORDS) {
    Pixels pixels = load_pixels (&row, i);

#pragma GCC unroll 3
    for (int c = 0; c < 3; c++)
      put (row.colour[c] + i, encode_channel (pixels, c, &with, with.has_matrix));
  }
}

INLINE void
split_mean (const guint16 *above, const guint16 *below, Vector *even, Vector *odd)
{
  split (mean (load (above), load (below)), mean (load (above + N_WORDS), load (below + N_WORDS)),
         even, odd);
}

/* The result is in packed order: see in_order (). */
INLINE Vector
subsample (const guint16 *above, const guint16 *below, gboolean cosited)
{
  Vector even, odd, before, unused;

  split_mean (above, below, &even, &odd);
  if (cosited) {
    split_mean (above - 1, below - 1, &before, &unused);
    odd = mean (odd, before);
  }
  return mean (even, odd);
}

/* The structures come by value, so that the compiler knows that the stores leave them alone. */
INLINE void
encode_chroma_of (GlassOverlayRow out, GlassOverlayRow above, GlassOverlayRow below,
                  GlassEncoding with, gboolean cosited, int n)
{
  for (int i = 0; i < n; i += N_WORDS) {
    Pixels pixels = {.keep = subsample (above.keep + 2 * i, below.keep + 2 * i, cosited)};

#pragma GCC unroll 3
    for (int c = 0; c < 3; c++)
      pixels.colour[c] = subsample (above.colour[c] + 2 * i, below.colour[c] + 2 * i, cosited);
    put (out.colour[1] + i, in_order (encode_channel (pixels, 1, &with, TRUE)));
    put (out.colour[2] + i, in_order (encode_channel (pixels, 2, &with, TRUE)));
    put (out.keep + i, in_order (pixels.keep));
  }
}

void
KERNEL (encode_chroma) (const GlassOverlayRow *out, const GlassOverlayRow *above,
                        const GlassOverlayRow *below, const GlassEncoding *encoding,
                        gboolean cosited, int n)
{
  if (cosited)
    encode_chroma_of (*out, *above, *below, *encoding, TRUE, n);
  else
    encode_chroma_of (*out, *above, *below, *encoding, FALSE, n);
}

/* N_WORDS units, with a vector for each of their words. */
typedef struct {
  Vector of[4];
} Words;

INLINE Words
load_units (const guint8 *at, int unit_bytes)
{
  Words words = {{splat (0), splat (0)}};

  if (unit_bytes == 1)
    words.of[0] = load_bytes (at);
  else if (unit_bytes == 2)
    words.of[0] = load (at);
  else if (unit_bytes == 3)
    words = (Words){{load_third (at, 0) | shift_up (load_third (at, 1), 8), load_third (at, 2)}};
  else if (unit_bytes == 4)
    load_pairs (at, &words.of[0], &words.of[1]);
  else
    words = (Words){
        {load_fourth (at, 0), load_fourth (at, 1), load_fourth (at, 2), load_fourth (at, 3)}};
  return words;
}

/* As two vectors that overlap. */
INLINE void
put_triples (guint8 *at, Words words)
{
  static const guint8 from_low[] = {0, 1, 128, 2,  3,  128, 4,  5,  128, 6,  7,  128,
                                    8, 9, 128, 10, 11, 128, 12, 13, 128, 14, 15, 128};
  static const guint8 from_high[] = {128, 128, 0, 128, 128, 2,  128, 128, 4,  128, 128, 6,
                                     128, 128, 8, 128, 128, 10, 128, 128, 12, 128, 128, 14};

  for (int i = 0; i <= 8; i += 8)
    put (at + i, pick_bytes (words.of[0], load_repeated (from_low + i)) |
                     pick_bytes (words.of[1], load_repeated (from_high + i)));
}

INLINE void
put_quads (guint8 *at, Words words)
{
  Vector even[2], odd[2];

  put_pairs (even, words.of[0], words.of[2]);
  put_pairs (odd, words.of[1], words.of[3]);
  put_pairs (at, even[0], odd[0]);
  put_pairs (at + 2 * sizeof (Vector), even[1], odd[1]);
}

INLINE void
put_units (guint8 *at, Words words, int unit_bytes)
{
  if (unit_bytes == 1)
    put_bytes (at, words.of[0]);
  else if (unit_bytes == 2)
    put (at, words.of[0]);
  else if (unit_bytes == 3)
    put_triples (at, words);
  else if (unit_bytes == 4)
    put_pairs (at, words.of[0], words.of[1]);
  else
    put_quads (at, words);
}

INLINE Vector
channel_bits (GlassPacking packing)
{
  return splat (((1 << packing.depth) - 1) << packing.shift % 16);
}

/* With its top bit at bit 15. */
INLINE Vector
take_channel (Words words, GlassPacking packing)
{
  Vector word = words.of[packing.shift / 16];
  int up = 16 - packing.depth - packing.shift % 16;

  if (packing.shift % 16 > 0)
    word &= channel_bits (packing);
  return shift_up (word, up);
}

INLINE void
replace_channel (Words *words, Vector samples, GlassPacking packing)
{
  Vector *word = &words->of[packing.shift / 16];
  /* Saturating at 32767 keeps the code within its depth. */
  Vector codes =
      shift_down (add_clamped (samples, splat (1 << (14 - packing.depth))), 15 - packing.depth);

  codes = shift_up (codes, packing.shift % 16);
  if (packing.unit_bytes > 1)
    codes |= *word & ~channel_bits (packing);
  *word = codes;
}

typedef enum {
  STORE,     /* `mixes` replace the channels. */
  BLEND,     /* `overlay` goes over them. */
  BLEND_LUMA /* So does its luma, in `encoding`. */
} WriteMode;

typedef struct {
  GlassRowMix mixes[3];
  GlassOverlayRow overlay;
  GlassEncoding encoding;
} WriteSource;

/* A code of 16 bits has one more than a sample, and must keep it where nothing is drawn. */
INLINE Vector
blend_words (Vector old, Vector colour, Vector keep)
{
  Vector kept = shift_up (times (old, keep), 1) | shift_down (times_low (old, keep), 15);

  return ~sub_floored (sub_floored (~kept, colour), colour);
}

INLINE void
write_channel (Words *words, Words old, const WriteSource *source, WriteMode mode, int c, int i,
               GlassPacking packing)
{
  Pixels pixels = mode == STORE ? (Pixels){0} : load_pixels (&source->overlay, i);
  Vector colour = mode == STORE   ? mix_at (source->mixes[c], i)
                  : mode == BLEND ? pixels.colour[c]
                                  : encode_channel (pixels, 0, &source->encoding, TRUE);

  if (packing.depth == 16)
    words->of[packing.shift / 16] = blend_words (old.of[packing.shift / 16], colour, pixels.keep);
  else if (mode == STORE)
    replace_channel (words, colour, packing);
  else
    replace_channel (words, add_clamped (colour, times (take_channel (old, packing), pixels.keep)),
                     packing);
}

/* The N_WORDS units from `i` on, as they are to be written. */
INLINE Words
new_units (const guint8 *old_row, const WriteSource *source, WriteMode mode, int i, GlassUnit unit)
{
  int unit_bytes = unit.packings[0].unit_bytes;
  gboolean replaces_all =
      mode == STORE && unit.n_channels * unit.packings[0].depth == 8 * unit_bytes;
  Words old = replaces_all ? (Words){0} : load_units (old_row + i * unit_bytes, unit_bytes);
  Words words = old;

#pragma GCC unroll 3
  for (int c = 0; c < unit.n_channels; c++)
    write_channel (&words, old, source, mode, c, i, unit.packings[c]);
  return words;
}

INLINE void
write_units (guint8 *row, const guint8 *old_row, const WriteSource *source, WriteMode mode, int n,
             GlassUnit unit)
{
  int unit_bytes = unit.packings[0].unit_bytes, i = 0;

  for (; unit_bytes == 1 && i + 2 * N_WORDS <= n; i += 2 * N_WORDS)
    put_bytes_of_two (row + i, *new_units (old_row, source, mode, i, unit).of,
                      *new_units (old_row, source, mode, i + N_WORDS, unit).of);
#pragma GCC unroll 2
  for (; i < n; i += N_WORDS)
    put_units (row + i * unit_bytes, new_units (old_row, source, mode, i, unit), unit_bytes);
}

/* Writes whole vectors with a loop compiled for the unit, and returns how many units that was. */
INLINE int
write_known_units (guint8 *row, const guint8 *old_row, const WriteSource *source, WriteMode mode,
                   int n, const GlassUnit *unit)
{
#define KNOWN(count, bytes, bits, a, b, c)                                                         \
  if (((count) == 1 || mode != BLEND_LUMA) && unit->n_channels == (count) &&                       \
      unit->packings[0].unit_bytes == (bytes) && unit->packings[0].depth == (bits) &&              \
      unit->packings[0].shift == (a)) {                                                            \
    write_units (row, old_row, source, mode, n & -N_WORDS,                                         \
                 (GlassUnit){count, {{bytes, a, bits}, {bytes, b, bits}, {bytes, c, bits}}});      \
    return n & -N_WORDS;                                                                           \
  }
  KNOWN (1, 1, 8, 0, 0, 0)   /* Planes */
  KNOWN (2, 2, 8, 0, 8, 0)   /* NV12 */
  KNOWN (2, 2, 8, 8, 0, 0)   /* NV21 */
  KNOWN (3, 4, 8, 0, 8, 16)  /* RGBA */
  KNOWN (3, 4, 8, 16, 8, 0)  /* BGRA */
  KNOWN (3, 4, 8, 8, 16, 24) /* ARGB, AYUV */
  KNOWN (3, 4, 8, 24, 16, 8) /* ABGR */
  KNOWN (1, 2, 8, 0, 0, 0)   /* YUY2 */
  KNOWN (2, 4, 8, 8, 24, 0)
  KNOWN (1, 2, 8, 8, 0, 0) /* UYVY */
  KNOWN (2, 4, 8, 0, 16, 0)
  KNOWN (1, 2, 10, 0, 0, 0) /* I420_10LE */
  KNOWN (1, 2, 10, 6, 0, 0) /* P010_10LE */
  KNOWN (2, 4, 10, 6, 22, 0)
  KNOWN (1, 2, 12, 0, 0, 0) /* Planes of 12 bits */
  KNOWN (1, 2, 16, 0, 0, 0) /* Planes of 16 bits, P016_LE */
  KNOWN (2, 4, 16, 0, 16, 0)
  KNOWN (3, 8, 16, 0, 16, 32)  /* RGBA64_LE */
  KNOWN (3, 8, 16, 32, 16, 0)  /* BGRA64_LE */
  KNOWN (3, 8, 16, 16, 32, 48) /* ARGB64, AYUV64 */
  KNOWN (3, 8, 16, 48, 32, 16) /* ABGR64_LE */
#if TAKES_TRIPLES
  KNOWN (3, 3, 8, 0, 8, 16) /* RGB */
  KNOWN (3, 3, 8, 16, 8, 0) /* BGR */
#endif
#undef KNOWN
  return 0;
}

void
KERNEL (blend) (guint8 *row, const guint16 *const *colour, const guint16 *keep, int n,
                const GlassUnit *unit)
{
  const guint16 *rows[3] = {colour[0], colour[unit->n_channels / 2], colour[unit->n_channels - 1]};
  WriteSource source = {.overlay = {{(guint16 *) rows[0], (guint16 *) rows[1], (guint16 *) rows[2]},
                                    (guint16 *) keep}};
  int done = write_known_units (row, row, &source, BLEND, n, unit);

  if (done < n)
    NARROWER_KERNELS.blend (row + done * unit->packings[0].unit_bytes,
                            (const guint16 *[]){rows[0] + done, rows[1] + done, rows[2] + done},
                            keep + done, n - done, unit);
}

void
KERNEL (blend_luma) (guint8 *row, const GlassOverlayRow *overlay, const GlassEncoding *encoding,
                     int n, const GlassUnit *unit)
{
  WriteSource source = {.overlay = *overlay, .encoding = *encoding};
  int done = write_known_units (row, row, &source, BLEND_LUMA, n, unit);

  if (done == n)
    return;

  GlassOverlayRow rest = glass_overlay_row_from (*overlay, done);

  NARROWER_KERNELS.blend_luma (row + done * unit->packings[0].unit_bytes, &rest, encoding, n - done,
                               unit);
}

void
KERNEL (store) (guint8 *row, const guint8 *old_row, const GlassRowMix *samples, int n,
                const GlassUnit *unit)
{
  WriteSource source = {{samples[0], samples[unit->n_channels / 2], samples[unit->n_channels - 1]}};
  int done = write_known_units (row, old_row, &source, STORE, n, unit);
  int done_bytes = done * unit->packings[0].unit_bytes;
  GlassRowMix rest[3];

  if (done == n)
    return;
  for (int c = 0; c < unit->n_channels; c++)
    rest[c] = (GlassRowMix){samples[c].near + done, samples[c].far + done, samples[c].weight};
  NARROWER_KERNELS.store (row + done_bytes, old_row + done_bytes, rest, n - done, unit);
}
