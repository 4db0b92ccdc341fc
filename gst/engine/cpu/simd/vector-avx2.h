/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Moving words into, out of and about a vector of 256 bits. Part of vector-x86.h. */
#pragma once

#define N_WORDS 16
#define OP(name) _mm256_##name

typedef __m256i Vector;

INLINE Vector
load (gconstpointer from)
{
  return _mm256_loadu_si256 (from);
}

INLINE void
put (gpointer to, Vector values)
{
  _mm256_storeu_si256 (to, values);
}

INLINE Vector
load_bytes (gconstpointer from)
{
  return _mm256_cvtepu8_epi16 (_mm_loadu_si128 (from));
}

INLINE void
put_bytes (gpointer to, Vector values)
{
  _mm_storeu_si128 (
      to, _mm_packus_epi16 (_mm256_castsi256_si128 (values), _mm256_extracti128_si256 (values, 1)));
}

/* The same 16 bytes all along the vector. */
INLINE Vector
load_repeated (gconstpointer from)
{
  return _mm256_broadcastsi128_si256 (_mm_loadu_si128 (from));
}

/* Each word to 32 bits, with its sign. */
INLINE Vector
load_widened (const gint16 *from)
{
  return _mm256_cvtepi16_epi32 (_mm_loadu_si128 ((gconstpointer) from));
}

INLINE gboolean
is_zero (Vector values)
{
  return _mm256_testz_si256 (values, values);
}

/* Packing works within each half of a vector; this puts the quarters back in order. */
INLINE Vector
in_order (Vector values)
{
  return _mm256_permute4x64_epi64 (values, _MM_SHUFFLE (3, 1, 2, 0));
}

INLINE void
put_bytes_of_two (gpointer to, Vector first, Vector second)
{
  put (to, in_order (_mm256_packus_epi16 (first, second)));
}

/* The low words of two vectors of pairs whose high words are 0. */
INLINE Vector
narrow (Vector first, Vector second)
{
  return in_order (_mm256_packus_epi32 (first, second));
}

/* The low and the high words of two vectors of pairs, not yet in order. */
INLINE void
split (Vector first, Vector second, Vector *low, Vector *high)
{
  const Vector apart = _mm256_broadcastsi128_si256 (
      _mm_setr_epi8 (0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));

  first = _mm256_shuffle_epi8 (first, apart);
  second = _mm256_shuffle_epi8 (second, apart);
  *low = _mm256_unpacklo_epi64 (first, second);
  *high = _mm256_unpackhi_epi64 (first, second);
}

INLINE void
load_pairs (gconstpointer from, Vector *low, Vector *high)
{
  const __m128i_u *quarters = from;

  split (_mm256_loadu2_m128i (quarters + 2, quarters),
         _mm256_loadu2_m128i (quarters + 3, quarters + 1), low, high);
}

INLINE void
put_pairs (gpointer to, Vector low, Vector high)
{
  Vector first = _mm256_unpacklo_epi16 (low, high), second = _mm256_unpackhi_epi16 (low, high);

  put (to, _mm256_permute2x128_si256 (first, second, 0x20));
  put ((guint16 *) to + N_WORDS, _mm256_permute2x128_si256 (first, second, 0x31));
}

/* Each eight words of the vector from its own place. Their indices are eight entries apart. */
INLINE Vector
load_eights (const guint16 *words, const guint32 *index)
{
  return _mm256_loadu2_m128i ((gconstpointer) (words + index[8]),
                              (gconstpointer) (words + index[0]));
}
