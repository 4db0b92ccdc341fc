/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a frame to samples. */
#include "cpu/simd/vector.h"

/* For a channel of 8 bits, a shuffle that zeroes the rest of its unit; else its mask. */
INLINE Vector
picker_for (int unit_bytes, GlassPacking packing)
{
  static const guint16 of_words[] = {0, 2, 4, 6, 8, 10, 12, 14};
  static const guint32 of_pairs[] = {0, 4, 8, 12};
  int max_code = (1 << packing.depth) - 1, byte = (int) 0x80808000 | packing.shift / 8;

  if (packing.depth > 8)
    return unit_bytes == 2 ? splat (max_code) : splat_pairs (max_code);
  return unit_bytes == 2 ? add (load_repeated (of_words), splat (byte))
                         : add (load_repeated (of_pairs), splat_pairs (byte));
}

INLINE Vector
pick (Vector units, Vector picker, GlassPacking packing)
{
  if (packing.depth > 8)
    return (Vector) ((Pairs) units >> packing.shift) & picker;
  return pick_bytes (units, picker);
}

/* The sum of some rows' codes. `unit_bytes` is a constant wherever this is inlined. */
INLINE Vector
sum_codes (const guint8 *const *rows, int n_rows, int i, int unit_bytes, GlassPacking packing)
{
  Vector sum = splat (0), rest = splat (0), picker = picker_for (unit_bytes, packing);

  for (int row = 0; row < n_rows; row++) {
    const guint8 *at = rows[row] + i * unit_bytes;

    if (unit_bytes == 1)
      sum = add (sum, load_bytes (at));
    else if (unit_bytes == 3)
      sum = add (sum, load_third (at, packing.shift / 8));
    else if (unit_bytes == 8)
      sum = add (sum, shift_down (load_fourth (at, packing.shift / 16), packing.shift % 16));
    else
      sum = add (sum, pick (load (at), picker, packing));
    if (unit_bytes == 4)
      rest = add (rest, pick (load (at + sizeof (Vector)), picker, packing));
  }
  return unit_bytes == 4 ? narrow (sum, rest) : sum;
}

/* From a byte to the same one in the next group of rows. A lone row does not tell. */
INLINE gssize
bytes_to_next_read (const guint8 *const *rows, int halvings)
{
  return halvings > 0 ? (rows[1] - rows[0]) * (1 << halvings) : 0;
}

/* Rows are too short for the hardware prefetcher to get ahead. A loop calls this for each step of
 * `n_bytes`, from byte `at`. */
INLINE void
prefetch_rows (const guint8 *const *rows, int n_rows, gssize ahead_bytes, int at, int n_bytes)
{
  if (n_rows > 1 && at % GLASS_CACHE_LINE == 0)
    for (int row = 0; row < n_rows; row++)
      glass_prefetch (rows[row] + ahead_bytes + at, n_bytes);
}

INLINE void
read_units (guint16 *out, const guint8 *const *rows, int halvings, int n, int unit_bytes,
            GlassPacking packing)
{
  Vector up = splat (1 << (15 - packing.depth - halvings));
  const guint8 *own_rows[32];
  gssize ahead_bytes = bytes_to_next_read (rows, halvings);

  for (int row = 0; row < 1 << halvings; row++)
    own_rows[row] = rows[row];
  for (int i = 0; i < n - N_WORDS; i += N_WORDS) {
    prefetch_rows (own_rows, 1 << halvings, ahead_bytes, i * unit_bytes, N_WORDS * unit_bytes);
    put (out + i, times_low (sum_codes (own_rows, 1 << halvings, i, unit_bytes, packing), up));
  }
  /* The last vector overlaps the one before, so as not to read past the row. */
  put (out + n - N_WORDS,
       times_low (sum_codes (own_rows, 1 << halvings, n - N_WORDS, unit_bytes, packing), up));
}

/* Twice N_WORDS bytes of each row. Adding them up as words needs no shuffle: the odd bytes' sum is
 * kept apart, and comes off that of the words at the end. */
INLINE void
read_byte_pairs (guint16 *out, const guint8 *const *rows, int halvings, int i)
{
  Vector words = splat (0), odd = splat (0);

  for (int row = 0; row < 1 << halvings; row++) {
    words = add (words, load (rows[row] + i));
    odd = add (odd, shift_down (load (rows[row] + i), 8));
  }
  put_pairs (out + i, shift_up (sub (words, shift_up (odd, 8)), 7 - halvings),
             shift_up (odd, 7 - halvings));
}

/* Eight rows of a plane, as most wide blurs read. `n` is at least twice N_WORDS. */
static void
read_eight_rows (guint16 *out, const guint8 *const *rows, int n)
{
  const guint8 *own_rows[8];
  gssize ahead_bytes = bytes_to_next_read (rows, 3);

  memcpy (own_rows, rows, sizeof own_rows);
  for (int i = 0; i < n - 2 * N_WORDS; i += 2 * N_WORDS) {
    prefetch_rows (own_rows, 8, ahead_bytes, i, 2 * N_WORDS);
    read_byte_pairs (out, own_rows, 3, i);
  }
  read_byte_pairs (out, own_rows, 3, n - 2 * N_WORDS);
}

INLINE void
read_common (guint16 *out, const guint8 *const *rows, int halvings, int n, int unit_bytes,
             GlassPacking packing)
{
  if (halvings == 0)
    read_units (out, rows, 0, n, unit_bytes, packing);
  else if (halvings == 1)
    read_units (out, rows, 1, n, unit_bytes, packing);
  else if (halvings == 2)
    read_units (out, rows, 2, n, unit_bytes, packing);
  else if (halvings == 3)
    read_units (out, rows, 3, n, unit_bytes, packing);
  else
    read_units (out, rows, halvings, n, unit_bytes, packing);
}

void
KERNEL (read) (guint16 *out, const guint8 *const *rows, int halvings, int n, GlassPacking packing)
{
  if (n < N_WORDS || (packing.unit_bytes == 3 && !TAKES_TRIPLES))
    NARROWER_KERNELS.read (out, rows, halvings, n, packing);
  else if (packing.unit_bytes == 1 && halvings == 3 && n >= 2 * N_WORDS)
    read_eight_rows (out, rows, n);
  else if (packing.unit_bytes == 1)
    read_common (out, rows, halvings, n, 1, packing);
  else if (packing.unit_bytes == 2)
    read_common (out, rows, halvings, n, 2, packing);
  else if (packing.unit_bytes == 3 && TAKES_TRIPLES)
    read_common (out, rows, halvings, n, 3, packing);
  else if (packing.unit_bytes == 8)
    read_units (out, rows, halvings, n, 8, packing);
  else
    read_common (out, rows, halvings, n, 4, packing);
}
