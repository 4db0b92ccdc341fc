/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a run found out. */
#pragma once

#include <stdio.h>

#include "comparison.h"
#include "fit/fitted.h"
#include "options.h"
#include "time/moves.h"

typedef struct {
  const Options *options;
  const Footage *footage;
  const Recording *capture;
  /* Each of these may be NULL. */
  const Recording *other; /* Our render, or --against. */
  const Fit *fit;
  const Comparison *comparison;

  const char *offset_source; /* "given", "found", or "none" where nothing moves. */
  const char *profile;
  double scale;
} Report;

/* Adds a sentence to a list. */
#define SAY(lines, ...) g_ptr_array_add (lines, g_strdup_printf (__VA_ARGS__))

/* The zones that are reported are the first this many. */
static inline int
report_count_zones (const Report *report)
{
  return report->options->ignores_ink ? ZONE_INK : ZONE_INDICATOR;
}

/* Of one glass, or without a name, of all frames. All empty where nothing was measured. */
const Tally *report_tallies (const Report *report, const char *name);
/* All NAN where nothing was measured. */
FrameResult report_frame (const Report *report, guint frame);
Spread report_lag_ms (const Report *report);
Spread report_render_ms (const Report *report);
/* The fraction of the glass that was left out as ink. */
double report_ink_share (const Report *report);
/* Why the glass has no look, or NULL. */
const char *report_flaw (const Report *report, const char *name);
