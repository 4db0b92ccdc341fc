/* From a frame to samples. */
#include "cpu/avx2/vector.h"

/* For a channel of 8 bits, a shuffle that leaves it alone in its unit; else its mask. */
INLINE Vector
picker_for (int unit_bytes, GlassPacking packing)
{
  Vector units = unit_bytes == 2
                     ? _mm256_set_epi16 (14, 12, 10, 8, 6, 4, 2, 0, 14, 12, 10, 8, 6, 4, 2, 0)
                     : _mm256_set_epi32 (12, 8, 4, 0, 12, 8, 4, 0);
  int largest = (1 << packing.depth) - 1, byte = (int) 0x80808000 | packing.shift / 8;

  if (packing.depth > 8)
    return unit_bytes == 2 ? all (largest) : all_wide (largest);
  return _mm256_add_epi8 (units, unit_bytes == 2 ? all (byte) : all_wide (byte));
}

INLINE Vector
pick (Vector units, Vector picker, GlassPacking packing)
{
  if (packing.depth > 8)
    return _mm256_srlv_epi32 (units, all_wide (packing.shift)) & picker;
  return _mm256_shuffle_epi8 (units, picker);
}

/* The sum of some rows' codes. `unit_bytes` is a constant wherever this is inlined. */
INLINE Vector
sum_codes (const guint8 *const *rows, int n_rows, int i, int unit_bytes, GlassPacking packing)
{
  Vector sum = all (0), rest = all (0), picker = picker_for (unit_bytes, packing);

  for (int row = 0; row < n_rows; row++) {
    const guint8 *at = rows[row] + i * unit_bytes;

    if (unit_bytes == 1)
      sum = add (sum, _mm256_cvtepu8_epi16 (_mm_loadu_si128 ((gconstpointer) at)));
    else
      sum = add (sum, pick (load (at), picker, packing));
    if (unit_bytes == 4)
      rest = add (rest, pick (load (at + 32), picker, packing));
  }
  return unit_bytes == 4 ? in_order (_mm256_packus_epi32 (sum, rest)) : sum;
}

INLINE void
read_units (guint16 *out, const guint8 *const *rows, int halvings, int n, int unit_bytes,
            GlassPacking packing)
{
  Vector up = all (1 << (15 - packing.depth - halvings));
  const guint8 *own_rows[32];

  for (int row = 0; row < 1 << halvings; row++)
    own_rows[row] = rows[row];
  for (int i = 0; i < n - 16; i += 16)
    put (out + i,
         _mm256_mullo_epi16 (sum_codes (own_rows, 1 << halvings, i, unit_bytes, packing), up));
  /* The last vector overlaps the one before, so as not to read past the row. */
  put (out + n - 16,
       _mm256_mullo_epi16 (sum_codes (own_rows, 1 << halvings, n - 16, unit_bytes, packing), up));
}

INLINE void
read_common (guint16 *out, const guint8 *const *rows, int halvings, int n, int unit_bytes,
             GlassPacking packing)
{
  if (halvings == 0)
    read_units (out, rows, 0, n, unit_bytes, packing);
  else if (halvings == 3)
    read_units (out, rows, 3, n, unit_bytes, packing);
  else
    read_units (out, rows, halvings, n, unit_bytes, packing);
}

void
glass_avx2_read (guint16 *out, const guint8 *const *rows, int halvings, int n, GlassPacking packing)
{
  if (n < 16 || packing.unit_bytes == 3)
    glass_kernels_portable.read (out, rows, halvings, n, packing);
  else if (packing.unit_bytes == 1)
    read_common (out, rows, halvings, n, 1, packing);
  else if (packing.unit_bytes == 2)
    read_common (out, rows, halvings, n, 2, packing);
  else
    read_common (out, rows, halvings, n, 4, packing);
}
