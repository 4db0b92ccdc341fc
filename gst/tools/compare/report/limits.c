/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/limits.h"

char *
limits_why_no_look (const Report *report)
{
  const Comparison *comparison = report->comparison;

  if (!comparison)
    return g_strdup ("The two files differ in shape, so their pictures cannot be compared");
  for (guint i = 0; i < comparison->glasses->len; i++) {
    const GlassResult *glass = &g_array_index (comparison->glasses, GlassResult, i);

    if (comparison_flaw (glass) != FLAW_NONE)
      return g_strdup_printf ("The look of %s is not measured: %s", glass->name,
                              flaw_reasons[comparison_flaw (glass)]);
  }
  if (isnan (comparison_score (comparison)))
    return g_strdup ("There is no backdrop and no glass, so there is no look to measure");
  return NULL;
}

static char *
why_no_motion (const Report *report)
{
  if (report->footage->capture->is_still)
    return g_strdup ("The capture is a single picture");
  if (!report->other)
    return g_strdup ("There is no motion to compare with: give --against, a scene or --fit");
  if (report->capture->moves->len == 0)
    return g_strdup ("Nothing moves in the capture");

  guint n_theirs = recording_count_unpaired (report->capture);
  guint n_ours = recording_count_unpaired (report->other);

  if (n_theirs + n_ours == 0)
    return NULL;
  return g_strdup_printf ("Moves have no partner: %u of the capture's %u, and %u of %s %u",
                          n_theirs, report->capture->moves->len, n_ours,
                          report->footage->against ? "the other's" : "our",
                          report->other->moves->len);
}

double
limits_figure (const Report *report, Limit limit, char **why_not)
{
  const Source *against = report->footage->against;
  double largest = 0;

  if (limit == LIMIT_RMS)
    return (*why_not = limits_why_no_look (report)) ? NAN : comparison_score (report->comparison);
  if (limit == LIMIT_DROPPED) {
    if (report->capture->moves->len == 0 ||
        (against && (!report->other || report->other->moves->len == 0)))
      *why_not = g_strdup ("Nothing moves, so no frame can be seen to be dropped");
    else
      return MAX (report->capture->cadence.n_missed, against ? report->other->cadence.n_missed : 0);
    return NAN;
  }
  if ((*why_not = why_no_motion (report)))
    return NAN;
  for (guint i = 0; i < report->capture->moves->len; i++) {
    const Move *move = &g_array_index (report->capture->moves, Move, i);

    largest = MAX (largest, limit == LIMIT_LAG ? 1000 * fabs (move->lag_s) : move->error);
  }
  return largest;
}

GPtrArray *
limits_describe (const Report *report, gboolean met)
{
  static const struct {
    const char *option, *before, *after;
    int n_decimals;
  } rows[N_LIMITS] = {
      [LIMIT_RMS] = {"--max-rms", "The error of", " levels rms", 2},
      [LIMIT_LAG] = {"--max-lag", "The largest lag,", " ms,", 1},
      [LIMIT_MOTION_ERROR] = {"--max-motion-error", "The largest motion error,", ",", 3},
      [LIMIT_DROPPED] = {"--max-dropped", "The count of dropped and repeated frames,", ",", 0},
  };
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0; i < N_LIMITS; i++) {
    g_autofree char *why_not = NULL;
    double limit = report->options->limits[i], figure = limits_figure (report, i, &why_not);

    if (isnan (limit) || (figure <= limit) != met)
      continue;
    if (why_not)
      SAY (lines, "%s %g cannot be checked. %s.", rows[i].option, limit, why_not);
    else
      SAY (lines, "%s %.*f%s is %s %s %g.", rows[i].before, rows[i].n_decimals, figure,
           rows[i].after, met ? "within" : "over", rows[i].option, limit);
  }
  return lines;
}

gboolean
limits_are_met (const Report *report)
{
  g_autoptr (GPtrArray) failures = limits_describe (report, FALSE);

  return failures->len == 0;
}
