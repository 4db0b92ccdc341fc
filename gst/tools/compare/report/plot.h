/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A plot of some values against the capture's time, as SVG. */
#pragma once

#include <glib.h>

typedef struct {
  double time_s, value; /* A value of NAN leaves a gap. */
} PlotPoint;

typedef struct {
  guint32 rgb;
  gboolean is_dotted; /* Dots, not a line. */
  const char *label;  /* The legend ends at the first that is NULL. */
  GArray *points;     /* PlotPoint, in order of time. */
} Series;

/* NULL if there is nothing to show. Three small ones fill a row. */
GByteArray *plot_draw (const Series *series, int n_series, gboolean is_small);
