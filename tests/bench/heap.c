/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "heap.h"

#include <stdlib.h>

#if defined(__GLIBC__) && !defined(SANITIZED)

#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>

static atomic_long n_allocations;

void *__libc_malloc (size_t size);
void *__libc_calloc (size_t count, size_t size);
void *__libc_realloc (void *memory, size_t size);
void *__libc_memalign (size_t alignment, size_t size);

void *
malloc (size_t size)
{
  n_allocations++;
  return __libc_malloc (size);
}

void *
calloc (size_t count, size_t size)
{
  n_allocations++;
  return __libc_calloc (count, size);
}

void *
realloc (void *memory, size_t size)
{
  n_allocations++;
  return __libc_realloc (memory, size);
}

int
posix_memalign (void **memory, size_t alignment, size_t size)
{
  n_allocations++;
  *memory = __libc_memalign (alignment, size);
  return *memory ? 0 : ENOMEM;
}

gint64
heap_count_allocations (void)
{
  return n_allocations;
}

gint64
heap_bytes_in_use (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return heap.uordblks + heap.hblkhd;
}

#else

gint64
heap_count_allocations (void)
{
  return -1;
}

gint64
heap_bytes_in_use (void)
{
  return -1;
}

#endif

gboolean
heap_is_watched (void)
{
  gint64 before = heap_count_allocations ();

  g_free (g_strdup_printf ("%d", 1));
  return heap_count_allocations () > before;
}
