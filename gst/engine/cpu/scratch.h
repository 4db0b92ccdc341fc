/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Working memory that only grows, so that a steady stream of frames allocates nothing. */
#pragma once

#include <glib.h>

#define GLASS_CACHE_LINE 64

/* Zero-initialise it. */
typedef struct {
  gpointer memory; /* Aligned to a cache line, within `block`. */
  gsize size;
  gpointer block;
} GlassScratch;

static inline void
glass_scratch_clear (GlassScratch *scratch)
{
  g_free (scratch->block);
  *scratch = (GlassScratch){0};
}

/* The contents are lost if it has to grow. Unlike g_aligned_alloc0 (), g_malloc0 () leaves large
 * memory untouched, so the room to grow costs no page faults. */
static inline gpointer
glass_scratch_reserve (GlassScratch *scratch, gsize size)
{
  if (size > scratch->size) {
    glass_scratch_clear (scratch);
    scratch->size = size + size / 4;
    scratch->block = g_malloc0 (scratch->size + GLASS_CACHE_LINE);
    scratch->memory = (char *) scratch->block + -(guintptr) scratch->block % GLASS_CACHE_LINE;
  }
  return scratch->memory;
}
