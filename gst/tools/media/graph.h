/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A chain of libavfilter's filters, for frames of one format. */
#pragma once

#include "media/ffmpeg.h"

typedef struct Graph Graph;

/* For frames like `model`. Video counts in nanoseconds, and sound in samples. `format` gives the
 * filters in ffmpeg's syntax, so never put a user's text into it. */
Graph *graph_new (const AVFrame *model, const char *format, ...) G_GNUC_PRINTF (2, 3);
void graph_free (Graph *graph);
/* Whether it was made with these filters, for frames like this one. FALSE for a NULL graph. */
gboolean graph_suits (const Graph *graph, const AVFrame *frame, const char *filters);

/* Takes `frame`. NULL ends the input. */
void graph_push (Graph *graph, AVFrame *frame);
/* NULL until more is pushed. */
AVFrame *graph_pull (Graph *graph);
