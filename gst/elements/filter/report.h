/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the filter tells the application: the `stats` property and its messages. */
#pragma once

#include "filter/backend.h"

#define GLASS_STATS_STEPS_PER_OCTAVE 32
#define GLASS_STATS_OCTAVES 40

/* Zeroed, it is empty. Render times are kept as a histogram, so that it never grows. */
typedef struct {
  guint64 n_drawn, n_slow, n_dropped;
  GstClockTime longest;
  guint64 counts[GLASS_STATS_OCTAVES * GLASS_STATS_STEPS_PER_OCTAVE];
} GlassStats;

/* `budget` is how long the frame is shown. */
void glass_stats_add (GlassStats *stats, GstClockTime render_time, GstClockTime budget);
GstStructure *glass_stats_describe (const GlassStats *stats);

/* Of the frame that the engine has planned last. */
GstStructure *glass_report_frame (GlassEngine *engine, GstClockTime stream_time,
                                  GlassBackendKind backend, GstClockTime render_time);
/* The event's time is a stream time. NULL for a change that has no message. */
GstStructure *glass_report_event (const GlassEvent *event, gboolean is_live);
GstStructure *glass_report_settled (double stream_s);
