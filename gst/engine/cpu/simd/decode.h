/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From samples to levels, which may be beyond black and white. */
#pragma once

#include "cpu/simd/vector.h"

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
