/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* As much of vector.h as the kernels of plain.h need, in plain C that compilers vectorise. */
#pragma once

#define N_WORDS 8

typedef gint16 Vector __attribute__ ((vector_size (2 * N_WORDS)));
typedef guint16 Unsigned __attribute__ ((vector_size (2 * N_WORDS)));
typedef gint32 Longs __attribute__ ((vector_size (2 * N_WORDS)));

#define FOR_EACH_WORD(name, expression)                                                            \
  INLINE Vector name (Vector first, Vector second)                                                 \
  {                                                                                                \
    gint16 a[N_WORDS], b[N_WORDS], out[N_WORDS];                                                   \
                                                                                                   \
    memcpy (a, &first, sizeof a);                                                                  \
    memcpy (b, &second, sizeof b);                                                                 \
    _Pragma ("GCC unroll 1") for (int i = 0; i < N_WORDS; i++) out[i] = (expression);              \
    memcpy (&first, out, sizeof out);                                                              \
    return first;                                                                                  \
  }

FOR_EACH_WORD (times_signed, a[i] * b[i] >> 16)
FOR_EACH_WORD (times, (guint32) (guint16) a[i] * (guint16) b[i] >> 16)
FOR_EACH_WORD (min, MIN (a[i], b[i]))
FOR_EACH_WORD (max, MAX (a[i], b[i]))
FOR_EACH_WORD (mean, ((guint16) a[i] + (guint16) b[i] + 1) >> 1)

#define add(a, b) ((Vector) ((Unsigned) (a) + (Unsigned) (b)))
#define sub(a, b) ((Vector) ((Unsigned) (a) - (Unsigned) (b)))
#define shift_up(values, bits) ((Vector) ((Unsigned) (values) << (bits)))
#define shift_down(values, bits) ((Vector) ((Unsigned) (values) >> (bits)))
#define zip_low(a, b) __builtin_shufflevector (a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define zip_high(a, b) __builtin_shufflevector (a, b, 4, 12, 5, 13, 6, 14, 7, 15)
#define times_low(a, b) ((Vector) ((Unsigned) (a) * (Unsigned) (b)))
#define repeat_word(values, i) splat ((values)[i])
#define splat(value) ((gint16) (value) + (Vector){0})
#define min_pairs(a, b) ((Pairs) pick_pairs ((Longs) (a) < (Longs) (b), (Longs) (a), (Longs) (b)))
#define max_pairs(a, b) ((Pairs) pick_pairs ((Longs) (a) > (Longs) (b), (Longs) (a), (Longs) (b)))

INLINE Longs
pick_pairs (Longs mask, Longs then, Longs otherwise)
{
  return (mask & then) | (~mask & otherwise);
}

/* Twice the high word of the product, and what the top two bits of its low word round to. */
INLINE Vector
scale (Vector a, Vector b)
{
  Vector low = times_low (a, b);

  return add (shift_up (times_signed (a, b), 1), mean (shift_down (low, 14), splat (0)));
}

INLINE Vector
load (gconstpointer from)
{
  Vector values;

  memcpy (&values, from, sizeof values);
  return values;
}

INLINE Vector
load_bytes (gconstpointer from)
{
  guint8 __attribute__ ((vector_size (N_WORDS))) bytes;

  memcpy (&bytes, from, sizeof bytes);
  return __builtin_convertvector(bytes, Vector);
}

INLINE void
put (gpointer to, Vector values)
{
  memcpy (to, &values, sizeof values);
}

INLINE Vector
load_widened (const gint16 *from)
{
  return (Vector) (Longs){from[0], from[1], from[2], from[3]};
}

INLINE gboolean
is_zero (Vector values)
{
  guint64 halves[2];

  memcpy (halves, &values, sizeof halves);
  return (halves[0] | halves[1]) == 0;
}

INLINE Vector
in_order (Vector values)
{
  return values;
}

INLINE void
split (Vector first, Vector second, Vector *low, Vector *high)
{
  *low = __builtin_shufflevector (first, second, 0, 2, 4, 6, 8, 10, 12, 14);
  *high = __builtin_shufflevector (first, second, 1, 3, 5, 7, 9, 11, 13, 15);
}

INLINE void
load_pairs (gconstpointer from, Vector *low, Vector *high)
{
  split (load (from), load ((const guint16 *) from + N_WORDS), low, high);
}

INLINE void
put_pairs (gpointer to, Vector low, Vector high)
{
  put (to, zip_low (low, high));
  put ((guint16 *) to + N_WORDS, zip_high (low, high));
}

INLINE Vector
load_eights (const guint16 *words, const guint32 *index)
{
  return load (words + *index);
}
