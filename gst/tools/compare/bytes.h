/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Sixteen bytes at a time. Compilers find such vectors by themselves only at -O3, and never under a
 * sanitizer. */
#pragma once

#include <glib.h>
#include <string.h>

#define VECTOR(Type, n)                                                                            \
  Type __attribute__ ((vector_size ((n) * sizeof (Type)), aligned (1), may_alias))

typedef VECTOR (guint8, 16) Bytes;
typedef VECTOR (guint16, 8) Shorts;
typedef VECTOR (guint32, 4) Words;

/* If there are fewer than sixteen, the rest are 0. */
static inline Bytes
bytes_at (const guint8 *from, int n)
{
  if (G_LIKELY (n >= 16))
    return *(const Bytes *) from;

  Bytes some = {0};

  memcpy (&some, from, n);
  return some;
}

static inline Bytes
bytes_max (Bytes a, Bytes b)
{
  return b ^ ((a ^ b) & (Bytes) (a > b));
}

static inline Bytes
bytes_min (Bytes a, Bytes b)
{
  return a ^ b ^ bytes_max (a, b);
}

/* The greatest of each channel of four pixels, in the first of them. */
static inline Bytes
bytes_max_pixel (Bytes pixels)
{
  Words words = (Words) pixels;

  words = (Words) bytes_max (pixels, (Bytes) (Words){words[2], words[3]});
  return bytes_max ((Bytes) words, (Bytes) (Words){words[1]});
}

/* How far two runs of bytes are apart. A row of GLASS_MAX_FRAME_PX pixels fits. */
typedef struct {
  guint32 sum, squares, largest;
} Distance;

static inline void
bytes_compare (Distance *distance, const guint8 *a, const guint8 *b, int n)
{
  Words sums = {0}, squares = {0};
  Bytes largest = {0};

  if (memcmp (a, b, n) == 0)
    return;
  for (int i = 0; i < n; i += 16) {
    Bytes x = bytes_at (a + i, n - i), y = bytes_at (b + i, n - i);
    Bytes apart = bytes_max (x, y) - bytes_min (x, y);
    Shorts even = (Shorts) apart & 255, odd = (Shorts) apart >> 8;
    Words both = (Words) (even + odd), first = (Words) (even * even), second = (Words) (odd * odd);

    largest = bytes_max (largest, apart);
    sums += (both & 0xffff) + (both >> 16);
    squares += (first & 0xffff) + (first >> 16) + (second & 0xffff) + (second >> 16);
  }
  largest = bytes_max_pixel (largest);
  for (int i = 0; i < 4; i++) {
    distance->sum += sums[i];
    distance->squares += squares[i];
    distance->largest = MAX (distance->largest, largest[i]);
  }
}
