/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Working memory that only grows, so that a steady stream of frames allocates nothing. */
#pragma once

#include <glib.h>

/* Zero-initialise it. */
typedef struct {
  gpointer memory;
  gsize size;
} GlassScratch;

static inline void
glass_scratch_clear (GlassScratch *scratch)
{
  g_aligned_free (scratch->memory);
  *scratch = (GlassScratch){0};
}

/* The contents are lost if it has to grow. */
static inline gpointer
glass_scratch_reserve (GlassScratch *scratch, gsize size)
{
  if (size > scratch->size) {
    glass_scratch_clear (scratch);
    scratch->size = size + size / 4;
    scratch->memory = g_aligned_alloc0 (1, scratch->size, 64);
  }
  return scratch->memory;
}
