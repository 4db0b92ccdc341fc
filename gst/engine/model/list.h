/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The texts or the images of `tabs`, `items` or `icons`. A list is a GAtomicRcBox that never
 * changes once it is filled, so settings are as cheap to copy with 256 rows as with none. NULL is
 * the empty list. */
#pragma once

#include <glib.h>

typedef struct {
  int length;
  GDestroyNotify release;
  gpointer of[];
} GlassList;

/* The caller fills it. `length` is at least 1. */
static inline GlassList *
glass_list_new (int length, GDestroyNotify release)
{
  GlassList *list = g_atomic_rc_box_alloc (sizeof *list + length * sizeof (gpointer));

  *list = (GlassList){length, release};
  return list;
}

static inline void
glass_list_clear (gpointer data)
{
  GlassList *list = data;

  for (int i = 0; i < list->length; i++)
    list->release (list->of[i]);
}

static inline void
glass_list_release (GlassList *list)
{
  g_atomic_rc_box_release_full (list, glass_list_clear);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GlassList, glass_list_release)

static inline int
glass_list_length (const GlassList *list)
{
  return list ? list->length : 0;
}

/* NULL past its end. */
static inline gpointer
glass_list_at (const GlassList *list, int index)
{
  return list && index < list->length ? list->of[index] : NULL;
}
