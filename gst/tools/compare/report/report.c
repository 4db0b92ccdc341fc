/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/report.h"

const Tally *
report_tallies (const Report *report, const char *name)
{
  static const Tally none[N_ZONES];

  if (!report->comparison)
    return none;
  if (!name)
    return report->comparison->tallies;

  const GlassResult *result = comparison_glass (report->comparison, name);

  return result ? result->tallies : none;
}

FrameResult
report_frame (const Report *report, guint frame)
{
  return report->comparison ? g_array_index (report->comparison->frames, FrameResult, frame)
                            : NO_FRAME_RESULT;
}

static Spread
spread_over_frames (const Report *report, gboolean of_lag)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < report->capture->timeline->moments->len; i++) {
    double value =
        of_lag ? 1000 * recording_lag_s (report->capture, i) : report_frame (report, i).render_ms;

    if (!isnan (value))
      g_array_append_val (values, value);
  }
  return spread_of (values);
}

Spread
report_lag_ms (const Report *report)
{
  return spread_over_frames (report, TRUE);
}

Spread
report_render_ms (const Report *report)
{
  return spread_over_frames (report, FALSE);
}

double
report_ink_share (const Report *report)
{
  double n_ink = 0;

  for (guint i = 0; report->comparison && i < report->comparison->glasses->len; i++)
    n_ink += g_array_index (report->comparison->glasses, GlassResult, i).tallies[ZONE_INK].n_pixels;
  return n_ink / (n_ink + report_tallies (report, NULL)[ZONE_GLASS].n_pixels);
}

const char *
report_flaw (const Report *report, const char *name)
{
  const GlassResult *glass =
      report->comparison ? comparison_glass (report->comparison, name) : NULL;

  return glass ? flaw_reasons[comparison_flaw (glass)] : NULL;
}
