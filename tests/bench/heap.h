/* Watches the C library's heap. Both give -1 where it cannot be watched. */
#pragma once

#include <glib.h>

gint64 heap_count_allocations (void);
gint64 heap_bytes_in_use (void);
