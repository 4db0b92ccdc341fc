/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From blurred samples to levels. */
#include "cpu/simd/decode.h"

INLINE Vector
wide_at (GlassRowMix rows, int i, gboolean is_plain)
{
  return is_plain ? load (rows.near + i) : mix_at (rows, i);
}

/* `is_plain`, a constant, is for one row of one blur. */
INLINE void
decode_rows (guint16 *const out[3], const GlassBlurRows *from, GlassDecoding with,
             gboolean has_chroma, gboolean is_plain, int n)
{
  /* Copies, so that the compiler knows that the stores leave them alone. */
  guint16 *const levels[3] = {out[0], out[1], out[2]};
  const GlassRowMix wide[3] = {from->wide[0], from->wide[1], from->wide[2]};

  for (int i = 0; i < n; i += N_WORDS) {
    Colours mixed = decode (wide_at (wide[0], i, is_plain), wide_at (wide[1], i, is_plain),
                            wide_at (wide[2], i, is_plain), &with, has_chroma);

    if (!is_plain && from->fine[0]) {
      Colours fine = decode_at (from->fine, i, &with, has_chroma);
      Colours line = from->line[0] ? decode_at (from->line, i, &with, has_chroma) : mixed;

      for (int c = 0; c < 3; c++) {
        Vector half = times_signed (sub_clamped (fine.of[c], line.of[c]), splat (from->detail));

        mixed.of[c] = add_clamped (mixed.of[c], add_clamped (half, half));
      }
    }
    for (int c = 0; c < 3; c++)
      put (levels[c] + i, clamp_level (mixed.of[c]));
  }
}

void
KERNEL (decode) (guint16 *const levels[3], const GlassBlurRows *rows, const GlassDecoding *with,
                 int n)
{
  if (rows->fine[0] || rows->wide[0].weight || rows->wide[1].weight || rows->wide[2].weight)
    decode_rows (levels, rows, *with, with->has_chroma, FALSE, n);
  else if (with->has_chroma)
    decode_rows (levels, rows, *with, TRUE, TRUE, n);
  else
    decode_rows (levels, rows, *with, FALSE, TRUE, n);
}
