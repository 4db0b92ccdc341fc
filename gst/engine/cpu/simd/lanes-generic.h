/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The rest of lanes.h in plain C, which compilers turn into NEON or SSE2. NEON's own minimum and
 * maximum would not do: they treat NaN and -0 otherwise than x86 does. */
#pragma once

#define LANE_NUMBERS ((Ints){0, 1, 2, 3})

typedef gint16 Words __attribute__ ((vector_size (2 * N_LANES)));
typedef guint64 Halves __attribute__ ((vector_size (4 * N_LANES)));

INLINE Floats
where (Ints mask, Floats then, Floats otherwise)
{
  return (Floats) ((mask & (Ints) then) | (~mask & (Ints) otherwise));
}

INLINE Floats
min (Floats a, Floats b)
{
  return where (a < b, a, b);
}

INLINE Floats
max (Floats a, Floats b)
{
  return where (a > b, a, b);
}

INLINE Floats
root (Floats values)
{
  return (Floats){sqrtf (values[0]), sqrtf (values[1]), sqrtf (values[2]), sqrtf (values[3])};
}

/* A float from 2^23 up has no fraction, so adding that much rounds. */
INLINE Ints
nearest (Floats values)
{
  Floats big = (Floats) (((Ints) values & G_MININT32) | (Ints) splat (0x1p23f));

  return to_ints (where (values * values < 0x1p46f, values + big - big, values));
}

INLINE gboolean
any (Ints mask)
{
  Halves halves = (Halves) mask;

  return (halves[0] | halves[1]) != 0;
}

INLINE Ints
min_ints (Ints a, Ints b)
{
  return (Ints){MIN (a[0], b[0]), MIN (a[1], b[1]), MIN (a[2], b[2]), MIN (a[3], b[3])};
}

INLINE Ints
max_ints (Ints a, Ints b)
{
  return (Ints){MAX (a[0], b[0]), MAX (a[1], b[1]), MAX (a[2], b[2]), MAX (a[3], b[3])};
}

INLINE Ints
load_words (gconstpointer from)
{
  Words words;

  memcpy (&words, from, sizeof words);
  return __builtin_convertvector(words, Ints);
}

INLINE void
store_words (gpointer to, Ints values)
{
  Words words = __builtin_convertvector(values, Words);

  memcpy (to, &words, sizeof words);
}

INLINE void
look_up_pairs (const float *table, int steps, Ints index, Floats *first, Floats *second)
{
  *first = (Floats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
  table++;
  *second = (Floats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

INLINE Quads
look_up_quads (const float *table, Ints index)
{
  Floats rows[4];

  for (int i = 0; i < 4; i++)
    memcpy (&rows[i], table + index[i], sizeof *rows);
#define COLUMN(i)                                                                                  \
  {                                                                                                \
    rows[0][i], rows[1][i], rows[2][i], rows[3][i]                                                 \
  }
  return (Quads){{COLUMN (0), COLUMN (1), COLUMN (2), COLUMN (3)}};
#undef COLUMN
}

INLINE Floats
load_each_4_times (const float *from)
{
  return splat (*from);
}
