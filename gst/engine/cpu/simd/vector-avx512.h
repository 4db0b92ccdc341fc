/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* As vector-avx2.h, for 512 bits. One instruction can put words in any order. */
#pragma once

#define N_WORDS 32
#define OP(name) _mm512_##name

typedef __m512i Vector;

INLINE Vector
load (gconstpointer from)
{
  return _mm512_loadu_si512 (from);
}

INLINE void
put (gpointer to, Vector values)
{
  _mm512_storeu_si512 (to, values);
}

INLINE Vector
load_bytes (gconstpointer from)
{
  return _mm512_cvtepu8_epi16 (_mm256_loadu_si256 (from));
}

INLINE void
put_bytes (gpointer to, Vector values)
{
  _mm256_storeu_si256 (to, _mm512_cvtepi16_epi8 (values));
}

INLINE void
put_bytes_of_two (gpointer to, Vector first, Vector second)
{
  put_bytes (to, first);
  put_bytes ((guint8 *) to + N_WORDS, second);
}

INLINE Vector
load_repeated (gconstpointer from)
{
  return _mm512_broadcast_i32x4 (_mm_loadu_si128 (from));
}

/* See vector.h. */
INLINE Vector
load_from_blocks (gconstpointer array, int stride, int i)
{
  const guint8 *first = (const guint8 *) array + (guint) i / GLASS_BLOCK * stride;

  return _mm512_inserti64x4 (_mm512_castsi256_si512 (_mm256_loadu_si256 ((gconstpointer) first)),
                             _mm256_loadu_si256 ((gconstpointer) (first + stride)), 1);
}

INLINE gboolean
is_zero (Vector values)
{
  return _mm512_test_epi32_mask (values, values) == 0;
}

INLINE Vector
in_order (Vector values)
{
  return values;
}

typedef guint16 WordIndices __attribute__ ((vector_size (sizeof (Vector))));

#define WORD_NUMBERS                                                                               \
  ((WordIndices){0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,                   \
                 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31})

INLINE Vector
pick_words (Vector first, Vector second, WordIndices indices)
{
  return _mm512_permutex2var_epi16 (first, (Vector) indices, second);
}

INLINE Vector
narrow (Vector first, Vector second)
{
  return pick_words (first, second, 2 * WORD_NUMBERS);
}

INLINE void
split (Vector first, Vector second, Vector *low, Vector *high)
{
  *low = pick_words (first, second, 2 * WORD_NUMBERS);
  *high = pick_words (first, second, 2 * WORD_NUMBERS + 1);
}

INLINE void
load_pairs (gconstpointer from, Vector *low, Vector *high)
{
  split (load (from), load ((const guint16 *) from + N_WORDS), low, high);
}

INLINE void
put_pairs (gpointer to, Vector low, Vector high)
{
  WordIndices in_turn = WORD_NUMBERS / 2 + WORD_NUMBERS % 2 * N_WORDS;

  put (to, pick_words (low, high, in_turn));
  put ((guint16 *) to + N_WORDS, pick_words (low, high, in_turn + N_WORDS / 2));
}

INLINE Vector
load_widened (const gint16 *from)
{
  return _mm512_cvtepi16_epi32 (_mm256_loadu_si256 ((gconstpointer) from));
}

INLINE Vector
load_eights (const guint16 *words, const guint32 *index)
{
  Vector values = load_repeated (words + *index);

  for (int i = 1; i < 4; i++)
    values = _mm512_mask_broadcast_i32x4 (values, 15 << 4 * i,
                                          _mm_loadu_si128 ((gconstpointer) (words + index[8 * i])));
  return values;
}
