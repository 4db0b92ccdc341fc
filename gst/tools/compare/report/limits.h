/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Holds a run to --max-rms, --max-lag, --max-motion-error and --max-dropped. */
#pragma once

#include "report/report.h"

/* Why the look, or a part of it, has no figure, as a sentence without its full stop. NULL if all of
 * it was measured. */
char *limits_why_no_look (const Report *report);

/* The figure that a limit is held against. Where that cannot be measured it is NAN, and `why_not`
 * is set to a sentence without its full stop. */
double limits_figure (const Report *report, Limit limit, char **why_not);

/* A sentence for each limit that was given and is met, or else for each that is not. */
GPtrArray *limits_describe (const Report *report, gboolean met);
gboolean limits_are_met (const Report *report);
