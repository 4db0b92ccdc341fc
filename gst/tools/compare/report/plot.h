/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A plot of some values against the capture's time, as SVG for a page. */
#pragma once

#include "lists.h"

#define MAX_SERIES 4

typedef struct {
  const char *labels[MAX_SERIES]; /* Of the series. They end at the first that is NULL. */
  gboolean is_dotted;             /* Dots, not lines. */
  gboolean is_small;              /* Three fill a row. */
  GArray *points;                 /* Private. */
} Plot;

/* Each series goes in order of time. A value of NAN leaves a gap. */
void plot_add (Plot *plot, int series, double time_s, double value);
/* Appends a figure, unless there is nothing to show, and empties the plot. */
void plot_write (Plot *plot, GString *page, const char *caption);

/* Appends to a page. Every argument is escaped. */
void put (GString *page, const char *format, ...) G_GNUC_PRINTF (2, 3);
