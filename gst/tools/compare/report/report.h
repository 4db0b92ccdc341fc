/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a run found out. */
#pragma once

#include "comparison.h"

typedef struct {
  const Options *options;
  Footage *footage;
  Recording *capture;
  Recording *other; /* Our render, or --against. May be NULL. */
  Fit *fit;         /* May be NULL. */
  Comparison *comparison;

  /* Set by report_conclude (). */
  char *why_no_look; /* Why the look, or a part of it, has no figure. NULL if all was measured. */
  char *why_stray;   /* Why a move is not compared with our render, or NULL. */
  double scale;      /* px of the backdrop per pt. */
  Spread lag_ms, render_ms;
  double ink_share;                          /* Of the glass; NAN unless ink is left out. */
  GPtrArray *findings, *warnings, *failures; /* Sentences. A failure is a limit that is not met. */
} Report;

/* Returns whether every limit is met. */
gboolean report_conclude (Report *report);

/* Why a move has no lag and no motion error, as a clause. NULL if it has, or if none is asked. */
const char *report_move_flaw (const Report *report, const Move *move);

/* The name of the file of --against, or "Our render". */
const char *report_other_name (const Report *report);

/* The zones that are reported are the first this many. */
static inline int
report_count_zones (const Report *report)
{
  return report->options->ignores_ink ? ZONE_INK : ZONE_INDICATOR;
}

/* For programs; docs/comparing.md lists the fields. */
GString *report_as_json (const Report *report);
/* For people: one page, with its plots and pictures inside it and no script. */
GString *report_as_html (const Report *report);
