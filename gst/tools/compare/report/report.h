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

/* Sentences, one for each finding, and warnings among them. */
GPtrArray *report_findings (const Report *report);
GPtrArray *report_warnings (const Report *report);
gboolean report_passes (const Report *report);

void report_print (const Report *report);
void report_write_json (const Report *report, FILE *file);
gboolean report_write_html (const Report *report, FILE *file, GError **error);
