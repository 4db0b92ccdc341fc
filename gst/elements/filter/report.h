/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the filter tells the application: the `stats` property and its messages. */
#pragma once

#include "filter/properties.h"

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

/* Each of these posts a message. The first is of the frame that the engine has planned last, and
 * the others are for a GlassListener. */
void glass_report_frame (gpointer element, GlassEngine *engine, GstClockTime stream_time,
                         GlassBackendKind backend, GstClockTime render_time);
void glass_report_warning (gpointer element, const GError *warning);
void glass_report_event (gpointer element, const GlassEvent *event, gboolean is_live);
void glass_report_settled (gpointer element, double stream_s);
