/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From overlays and samples to a frame. */
#include "cpu/simd/vector.h"

void
KERNEL (encode) (GlassOverlayRow row, const GlassEncoding *encoding, int n)
{
  const GlassEncoding with = *encoding;

  for (int i = 0; i < n; i += N_WORDS) {
    Vector cover = sub (splat (GLASS_ONE), load (row.keep + i)), colour[3], coded[3];

    for (int c = 0; c < 3; c++) {
      colour[c] = load (row.colour[c] + i);
      coded[c] = times (cover, splat (2 * with.black[c]));
    }
#define TERM(to, from) times (colour[from], splat (with.gains[to][from]))
    if (with.has_matrix) {
      coded[0] = add (add (coded[0], TERM (0, 0)), add (TERM (0, 1), TERM (0, 2)));
      coded[1] = sub_floored (add (coded[1], TERM (1, 2)), add (TERM (1, 1), TERM (1, 0)));
      coded[2] = sub_floored (add (coded[2], TERM (2, 0)), add (TERM (2, 1), TERM (2, 2)));
    }
#undef TERM
    for (int c = 0; c < 3 && !with.has_matrix; c++)
      for (int half = 0; half < 2; half++)
        coded[c] = add (coded[c], times (colour[c], splat (with.gains[0][half])));
    for (int c = 0; c < 3; c++)
      put (row.colour[c] + i, coded[c]);
  }
}

/* N_WORDS units as vectors of words: one, or for 4 bytes the low and the high. */
typedef struct {
  Vector of[2];
} Words;

INLINE Words
load_units (const guint8 *at, int unit_bytes)
{
  Words words = {{splat (0), splat (0)}};

  if (unit_bytes == 1)
    words.of[0] = load_bytes (at);
  else if (unit_bytes == 2)
    words.of[0] = load (at);
  else
    load_pairs (at, &words.of[0], &words.of[1]);
  return words;
}

INLINE void
put_units (guint8 *at, Words words, int unit_bytes)
{
  if (unit_bytes == 1)
    put_bytes (at, words.of[0]);
  else if (unit_bytes == 2)
    put (at, words.of[0]);
  else
    put_pairs (at, words.of[0], words.of[1]);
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

/* What to write: `mixes` in place of the channels, or else `colour` over them. */
typedef struct {
  GlassRowMix mixes[3];
  const guint16 *colour[3], *keep;
} WriteSource;

INLINE void
write_units (guint8 *row, const guint8 *old_row, WriteSource source, gboolean replaces, int n,
             GlassUnit unit)
{
  int unit_bytes = unit.packings[0].unit_bytes;

  for (int i = 0; i < n; i += N_WORDS) {
    Words old = load_units (old_row + i * unit_bytes, unit_bytes), words = old;

#pragma GCC unroll 3
    for (int c = 0; c < unit.n_channels; c++)
      replace_channel (&words,
                       replaces ? mix_at (source.mixes[c], i)
                                : add_clamped (load (source.colour[c] + i),
                                               times (take_channel (old, unit.packings[c]),
                                                      load (source.keep + i))),
                       unit.packings[c]);
    put_units (row + i * unit_bytes, words, unit_bytes);
  }
}

/* Writes whole vectors with a loop compiled for the unit, and returns how many units that was. */
INLINE int
write_known_units (guint8 *row, const guint8 *old_row, WriteSource source, gboolean replaces, int n,
                   const GlassUnit *unit)
{
#define KNOWN(count, bytes, bits, a, b, c)                                                         \
  if (unit->n_channels == (count) && unit->packings[0].unit_bytes == (bytes) &&                    \
      unit->packings[0].depth == (bits) && unit->packings[0].shift == (a)) {                       \
    write_units (row, old_row, source, replaces, n & -N_WORDS,                                     \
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
#undef KNOWN
  return 0;
}

void
KERNEL (blend) (guint8 *row, const guint16 *const *colour, const guint16 *keep, int n,
                const GlassUnit *unit)
{
  WriteSource source = {
      .colour = {colour[0], colour[unit->n_channels / 2], colour[unit->n_channels - 1]},
      .keep = keep};
  int done = write_known_units (row, row, source, FALSE, n, unit);

  if (done < n)
    NARROWER_KERNELS.blend (row + done * unit->packings[0].unit_bytes,
                            (const guint16 *[]){source.colour[0] + done, source.colour[1] + done,
                                                source.colour[2] + done},
                            keep + done, n - done, unit);
}

void
KERNEL (store) (guint8 *row, const guint8 *old_row, const GlassRowMix *samples, int n,
                const GlassUnit *unit)
{
  WriteSource source = {{samples[0], samples[unit->n_channels / 2], samples[unit->n_channels - 1]}};
  int done = write_known_units (row, old_row, source, TRUE, n, unit);
  int done_bytes = done * unit->packings[0].unit_bytes;
  GlassRowMix rest[3];

  if (done == n)
    return;
  for (int c = 0; c < unit->n_channels; c++)
    rest[c] = (GlassRowMix){samples[c].near + done, samples[c].far + done, samples[c].weight};
  NARROWER_KERNELS.store (row + done_bytes, old_row + done_bytes, rest, n - done, unit);
}
