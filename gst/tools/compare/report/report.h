/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a run found out, and the three ways of telling it. */
#pragma once

#include <stdio.h>

#include "comparison.h"
#include "fit/fit.h"
#include "options.h"

typedef struct {
  const Options *options;
  const Footage *footage;
  const Fit *fit; /* May be NULL. */
  const Comparison *comparison;
  const char *offset_source; /* "given", "found", or "none" where nothing moves. */
  double scale;
} Report;

/* The zones that are reported are the first this many. */
int report_count_zones (const Report *report);
/* All empty if no glass of that name was drawn. */
const Tally *report_glass_tallies (const Report *report, const char *name);
/* The fraction of the glass that was left out as ink. */
double report_ink_share (const Report *report);
/* Its role and its settings, in words. */
char *report_describe_look (const Glass *glass);

/* A sentence for each fitted glass and each of its motions. The page has tables for those. */
GPtrArray *report_glasses (const Report *report);
/* Sentences, one for each other finding, and warnings among them. */
GPtrArray *report_findings (const Report *report);
GPtrArray *report_warnings (const Report *report);
gboolean report_passes (const Report *report);

void report_print (const Report *report);
void report_write_json (const Report *report, FILE *file);
void report_write_html (const Report *report, FILE *file);
