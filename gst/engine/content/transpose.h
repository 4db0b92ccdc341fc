/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Work down the columns of a plane vectorises, so work along its rows is done on its transpose. */
#pragma once

#include <glib.h>

/* Rows that are transposed together, so that each write fills much of a cache line. */
#define GLASS_TRANSPOSE_ROWS 8

/* `from` is `width` x `height`. */
static inline void
glass_transpose (float *restrict to, const float *restrict from, gsize width, gsize height)
{
  gsize y = 0;

  for (; y + GLASS_TRANSPOSE_ROWS <= height; y += GLASS_TRANSPOSE_ROWS)
    for (gsize x = 0; x < width; x++)
      for (gsize i = 0; i < GLASS_TRANSPOSE_ROWS; i++)
        to[x * height + y + i] = from[(y + i) * width + x];
  for (; y < height; y++)
    for (gsize x = 0; x < width; x++)
      to[x * height + y] = from[y * width + x];
}
