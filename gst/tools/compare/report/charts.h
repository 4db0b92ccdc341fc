/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The page's plots. */
#pragma once

#include "report/report.h"

typedef struct {
  char *title;
  GByteArray *svg;
} Chart;

/* Arrays of Chart, without those that would be empty. The first has the two courses of each move,
 * with the lag taken out. */
GArray *charts_of_moves (const Report *report);
GArray *charts_over_time (const Report *report);
