/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The tables in tests/data. */
#pragma once

#include <glib.h>

/* Rows of cells, without the header. `name` is relative to tests/data. */
GPtrArray *csv_read (const char *name);

const char *csv_text (const GPtrArray *table, guint row, int column);
double csv_number (const GPtrArray *table, guint row, int column);
