/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* As vector-avx2.h, for 128 bits. Packing leaves words in order. */
#pragma once

#define N_WORDS 8
#define OP(name) _mm_##name

typedef __m128i Vector;

INLINE Vector
load (gconstpointer from)
{
  return _mm_loadu_si128 (from);
}

INLINE void
put (gpointer to, Vector values)
{
  _mm_storeu_si128 (to, values);
}

INLINE Vector
load_bytes (gconstpointer from)
{
  return _mm_cvtepu8_epi16 (_mm_loadu_si64 (from));
}

INLINE void
put_bytes (gpointer to, Vector values)
{
  _mm_storeu_si64 (to, _mm_packus_epi16 (values, values));
}

INLINE void
put_bytes_of_two (gpointer to, Vector first, Vector second)
{
  put (to, _mm_packus_epi16 (first, second));
}

INLINE Vector
load_repeated (gconstpointer from)
{
  return load (from);
}

INLINE Vector
load_widened (const gint16 *from)
{
  return _mm_cvtepi16_epi32 (_mm_loadu_si64 (from));
}

INLINE gboolean
is_zero (Vector values)
{
  return _mm_testz_si128 (values, values);
}

INLINE Vector
in_order (Vector values)
{
  return values;
}

INLINE Vector
narrow (Vector first, Vector second)
{
  return _mm_packus_epi32 (first, second);
}

INLINE void
split (Vector first, Vector second, Vector *low, Vector *high)
{
  const Vector apart = _mm_setr_epi8 (0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);

  first = _mm_shuffle_epi8 (first, apart);
  second = _mm_shuffle_epi8 (second, apart);
  *low = _mm_unpacklo_epi64 (first, second);
  *high = _mm_unpackhi_epi64 (first, second);
}

INLINE void
load_pairs (gconstpointer from, Vector *low, Vector *high)
{
  split (load (from), load ((const guint16 *) from + N_WORDS), low, high);
}

INLINE void
put_pairs (gpointer to, Vector low, Vector high)
{
  put (to, _mm_unpacklo_epi16 (low, high));
  put ((guint16 *) to + N_WORDS, _mm_unpackhi_epi16 (low, high));
}

INLINE Vector
load_eights (const guint16 *words, const guint32 *index)
{
  return load (words + *index);
}
