/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Watches the C library's heap. */
#pragma once

#include <glib.h>

/* Whether an allocation made inside a library is really counted. If not, the rest mean nothing. */
gboolean heap_is_watched (void);
gint64 heap_count_allocations (void);
gint64 heap_bytes_in_use (void);
