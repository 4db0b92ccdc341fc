/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The plots of the page. */
#pragma once

#include "report/report.h"

typedef struct {
  char *title;
  GByteArray *svg;
} Chart;

/* An array of Chart: the outline of each glass that moves, then errors and timing. */
GArray *charts_draw (const Report *report);
