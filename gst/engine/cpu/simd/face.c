/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From blurred samples to the levels of the face. */
#include "cpu/simd/vector.h"

INLINE Vector
clamp_level (Vector levels)
{
  return min (max (levels, splat (0)), splat (GLASS_WHITE));
}

typedef struct {
  Vector of[3];
} Colours;

INLINE Colours
decode (Vector first, Vector second, Vector third, const GlassDecoding *with, gboolean has_chroma)
{
  Vector grey = times (first, splat (with->luma));
  Colours levels = {{grey, times (second, splat (with->luma)), times (third, splat (with->luma))}};

  if (has_chroma)
    levels = (Colours){{
        add (grey, times (third, splat (with->red_v))),
        sub (grey,
             add (times (second, splat (with->green_u)), times (third, splat (with->green_v)))),
        add (grey, times (second, splat (with->blue_u))),
    }};
  for (int c = 0; c < 3; c++)
    levels.of[c] = add (levels.of[c], splat (with->offset[c]));
  return levels;
}

INLINE Colours
decode_at (const guint16 *const rows[3], int i, const GlassDecoding *with, gboolean has_chroma)
{
  return decode (load (rows[0] + i), load (rows[1] + i), load (rows[2] + i), with, has_chroma);
}

INLINE Vector
add_detail (Vector wide, Vector fine, Vector line, const GlassFaceMath *math)
{
  Vector detail = sub_clamped (fine, line);
  Vector size = max (detail, sub_clamped (line, fine));
  Vector half = add (times_signed (detail, splat (math->detail)),
                     times_signed (size, splat (math->contrast)));

  return add_clamped (wide, add_clamped (half, half));
}

INLINE Vector
tone (Vector level, Vector luma, const GlassFaceMath *math, int c, gboolean is_plain)
{
  Vector gain = splat (math->gain[c]), chroma = splat (math->chroma[c]);

  if (!is_plain) {
    gain = add_clamped (times_signed (luma, splat (math->bend[c])), gain);
    chroma = add_clamped (times_signed (luma, splat (math->chroma_slope[c])), chroma);
  }

  Vector sum = add (times_signed (gain, luma), times_signed (chroma, sub (level, luma)));

  return clamp_level (add_clamped (sum, splat (math->offset[c])));
}

INLINE Vector
wide_at (GlassRowMix rows, int i, gboolean is_plain)
{
  return is_plain ? load (rows.near + i) : mix_at (rows, i);
}

/* A wallpaper, or the frame itself: one row of one blur, under a straight tone. */
static gboolean
is_plain_face (const GlassFaceRows *rows, const GlassFaceMath *math)
{
  int terms = 0;

  for (int c = 0; c < 3; c++)
    terms |= rows->wide[c].weight | math->bend[c] | math->chroma_slope[c];
  return !rows->fine[0] && terms == 0;
}

/* The structures come by value, so that the compiler knows that the stores leave them alone. */
INLINE void
face_of (guint16 *const out[3], GlassFaceRows rows, GlassFaceMath math, gboolean has_chroma,
         gboolean is_plain, int n)
{
  guint16 *const levels[3] = {out[0], out[1], out[2]};

  for (int i = 0; i < n; i += N_WORDS) {
    Colours mixed =
        decode (wide_at (rows.wide[0], i, is_plain), wide_at (rows.wide[1], i, is_plain),
                wide_at (rows.wide[2], i, is_plain), &math.decoding, has_chroma);
    Vector luma = splat (0);

    if (!is_plain && rows.fine[0]) {
      Colours fine = decode_at (rows.fine, i, &math.decoding, has_chroma);
      Colours line = rows.line[0] ? decode_at (rows.line, i, &math.decoding, has_chroma) : mixed;

      for (int c = 0; c < 3; c++)
        mixed.of[c] = add_detail (mixed.of[c], fine.of[c], line.of[c], &math);
    }
    for (int c = 0; c < 3; c++) {
      mixed.of[c] = shift_up (clamp_level (mixed.of[c]), 2);
      luma = add (luma, times (mixed.of[c], splat (math.luma[c])));
    }
    for (int c = 0; c < 3; c++)
      put (levels[c] + i, tone (mixed.of[c], luma, &math, c, is_plain));
  }
}

void
KERNEL (face) (guint16 *const levels[3], const GlassFaceRows *rows, const GlassFaceMath *math,
               int n)
{
  gboolean has_chroma = math->decoding.has_chroma;

  if (is_plain_face (rows, math))
    face_of (levels, *rows, *math, has_chroma, TRUE, n);
  else if (has_chroma)
    face_of (levels, *rows, *math, TRUE, FALSE, n);
  else
    face_of (levels, *rows, *math, FALSE, FALSE, n);
}
