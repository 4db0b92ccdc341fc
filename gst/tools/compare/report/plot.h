/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A plot of some values against the capture's time, as SVG. */
#pragma once

#include "comparison.h"

typedef struct {
  guint32 rgb;
  gboolean is_dotted; /* Dots, not a line. */
  /* NAN leaves a gap. */
  double (*value) (const Comparison *comparison, guint frame, int which);
  int which;
  const char *label;
} Series;

/* NULL if there is nothing to show. */
GByteArray *plot_draw (const Comparison *comparison, const Series *series, int n_series);
