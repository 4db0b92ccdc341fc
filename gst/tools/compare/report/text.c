/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The findings in words, for the terminal and for the page. */
#include "report/report.h"

/* Authored. */
#define NOTICEABLE_STRAY 0.03
#define ASTRAY_RMS 20
#define POOR_EXPLAINED 0.6
#define LONGEST_TAIL_S 0.2
#define LONGEST_TAIL_SHARE 0.2
#define IN_STEP_MS 0.5

#define SAY(lines, ...) g_ptr_array_add (lines, g_strdup_printf (__VA_ARGS__))

static void
say_glass (GPtrArray *lines, const FittedGlass *fitted, gboolean moves)
{
  const Glass *glass = &fitted->glass;
  Outline outline = glass_outline (glass);
  GString *line = g_string_new (NULL);

  g_string_printf (line, "%s: %s at <%.1f,%.1f,%.1f,%.1f>, radius %.1f", fitted->name, glass->role,
                   outline.x, outline.y, outline.width, outline.height, outline.radius);
  if (glass->has_tint)
    g_string_append_printf (line, ", %s, tint %.0f", glass->dark ? "dark" : "light",
                            glass->numbers[GLASS_TINT]);
  for (int i = GLASS_PRESENCE; i < GLASS_N_NUMBERS; i++)
    if (glass->numbers[i] != glass_numbers[i].usual)
      g_string_append_printf (line, ", %s %.3g", glass_numbers[i].property, glass->numbers[i]);
  if (moves)
    g_string_append_printf (line, ", first seen at %.2f s", MAX (fitted->from_s, 0));
  g_ptr_array_add (lines, g_string_free (line, FALSE));
}

static void
say_timing (GPtrArray *lines, const Report *report)
{
  const Cadence *cadence = &report->comparison->cadence;
  Spread lag = report->comparison->lag_ms;

  SAY (lines, "The capture has %u frames, %.2f ms apart and at most %.1f: %u dropped, %u repeated.",
       cadence->beats->len, cadence->nominal_ms, cadence->intervals_ms.most, cadence->n_dropped,
       cadence->n_repeated);
  if (lag.count > 0 && fabs (lag.median) < IN_STEP_MS)
    SAY (lines, "Our motion is in step (lag from %+.1f to %+.1f ms).", lag.least, lag.most);
  else if (lag.count > 0)
    SAY (lines, "Our motion %s by %.1f ms (lag from %+.1f to %+.1f ms).",
         lag.median > 0 ? "lags" : "leads", fabs (lag.median), lag.least, lag.most);
}

GPtrArray *
report_findings (const Report *report)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  gboolean moves = !report->footage->capture->is_still;
  Spread render = report->comparison->render_ms;

  for (guint i = 0; report->fit && i < report->fit->glasses->len; i++)
    say_glass (lines, &g_array_index (report->fit->glasses, FittedGlass, i), moves);
  if (!g_str_equal (report->offset_source, "none"))
    SAY (lines, "The capture's offset is %+.0f ms (%s).", 1000 * report->footage->offset_s,
         report->offset_source);
  else if (moves)
    SAY (lines,
         "The capture's offset is taken as 0: no motion of the backdrop or the scene tells it.");
  if (moves)
    say_timing (lines, report);
  if (render.count > 0)
    SAY (lines, "A render takes %.2f ms, and at most %.2f.", render.median, render.most);
  if (!isnan (report->options->max_rms))
    SAY (lines, "The error of %.2f levels rms is %s the limit of %g.",
         comparison_score (report->comparison->tallies), report_passes (report) ? "within" : "over",
         report->options->max_rms);
  return lines;
}

GPtrArray *
report_warnings (const Report *report)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  const Comparison *comparison = report->comparison;
  const Source *capture = report->footage->capture;
  double outside = tally_rms (&comparison->tallies[ZONE_OUTSIDE]);

  if (!report->fit && !report->options->scene_file)
    SAY (lines, "With neither --scene-file nor --fit, the render is the bare backdrop.");
  else if (report->fit && report->fit->stray_share > NOTICEABLE_STRAY)
    SAY (lines, "Away from the glass, %.0f %% of the capture is not the backdrop.",
         100 * report->fit->stray_share);
  else if (!report->fit && outside > ASTRAY_RMS)
    SAY (lines,
         "Away from the glass the error is %.0f levels rms: the backdrop is not the capture's, or "
         "the scene lacks some of its glass.",
         outside);
  for (guint i = 0; report->fit && i < report->fit->glasses->len; i++) {
    const FittedGlass *fitted = &g_array_index (report->fit->glasses, FittedGlass, i);

    if (fitted->explained < POOR_EXPLAINED)
      SAY (lines, "%s explains only %.0f %% of the difference there: it may not be glass.",
           fitted->name, 100 * fitted->explained);
  }
  if (!capture->is_still && capture->duration_s - capture->time_s >
                                MAX (LONGEST_TAIL_S, LONGEST_TAIL_SHARE * capture->duration_s))
    SAY (lines, "The capture's last frame is at %.2f s of %.2f: the file may be cut short.",
         capture->time_s, capture->duration_s);
  if (comparison->n_compared < comparison->frames->len)
    SAY (lines, "%u frames of the capture lie before or after the backdrop, and are not compared.",
         comparison->frames->len - comparison->n_compared);
  return lines;
}

gboolean
report_passes (const Report *report)
{
  return !(comparison_score (report->comparison->tallies) > report->options->max_rms);
}

void
report_print (const Report *report)
{
  g_autoptr (GPtrArray) findings = report_findings (report);
  g_autoptr (GPtrArray) warnings = report_warnings (report);

  g_print ("%-8s %8s %8s %8s\n", "levels", "rms", "maximum", "PSNR dB");
  for (int zone = 0; zone < N_ZONES; zone++) {
    const Tally *tally = &report->comparison->tallies[zone];

    if (tally->n_pixels > 0)
      g_print ("%-8s %8.2f %8d %8.1f\n", zone_names[zone], tally_rms (tally), tally->maximum,
               tally_psnr (tally));
  }
  for (guint i = 0; i < findings->len; i++)
    g_print ("%s\n", (char *) findings->pdata[i]);
  for (guint i = 0; i < warnings->len; i++)
    g_printerr ("glass-compare: warning: %s\n", (char *) warnings->pdata[i]);
}
