/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The findings in words, for the terminal and for the page. */
#include "fit/device.h"
#include "rebuild.h"
#include "report/report.h"

/* Authored. */
#define NOTICEABLE_STRAY 0.03
#define ASTRAY_RMS 20
#define POOR_EXPLAINED 0.6
#define LONGEST_TAIL_S 0.2
#define LONGEST_TAIL_FRACTION 0.2
#define FAR_OFF_LEVELS 10
#define MOSTLY_INK 0.6
#define IN_STEP_MS 0.5

#define SAY(lines, ...) g_ptr_array_add (lines, g_strdup_printf (__VA_ARGS__))

int
report_count_zones (const Report *report)
{
  return report->options->ignores_ink ? ZONE_INK : ZONE_INDICATOR;
}

const Tally *
report_glass_tallies (const Report *report, const char *name)
{
  static const Tally none[N_ZONES];
  const GlassResult *result = comparison_glass (report->comparison, name);

  return result ? result->tallies : none;
}

static double
count_ink_on_glass (const Comparison *comparison)
{
  double n_pixels = 0;

  for (guint i = 0; i < comparison->glasses->len; i++)
    n_pixels += g_array_index (comparison->glasses, GlassResult, i).tallies[ZONE_INK].n_pixels;
  return n_pixels;
}

double
report_ink_share (const Report *report)
{
  double n_ink = count_ink_on_glass (report->comparison);

  return n_ink / MAX (n_ink + report->comparison->tallies[ZONE_GLASS].n_pixels, 1);
}

char *
report_describe_look (const Glass *glass)
{
  GString *text = g_string_new (glass->role);

  if (glass->n_tabs > 0)
    g_string_append_printf (text, " with tab %d of %d selected", glass->selected + 1,
                            glass->n_tabs);
  if (glass->has_tint)
    g_string_append_printf (text, ", %s, tint %.0f", glass->dark ? "dark" : "light",
                            glass->numbers[GLASS_TINT]);
  if (glass->tint_color)
    g_string_append_printf (text, ", tint-color 0x%08x", glass->tint_color);
  for (int i = GLASS_PRESENCE; i < GLASS_N_NUMBERS; i++)
    if (glass->numbers[i] != glass_numbers[i].default_value)
      g_string_append_printf (text, ", %s %.3g", glass_properties[glass_numbers[i].property].name,
                              glass->numbers[i]);
  return g_string_free (text, FALSE);
}

static void
say_glass (GPtrArray *lines, const Report *report, const FittedGlass *fitted)
{
  Outline outline = glass_outline (&fitted->glass);
  double face = tally_rms (&report_glass_tallies (report, fitted->name)[ZONE_FACE]);
  g_autofree char *look = report_describe_look (&fitted->glass);
  GString *line = g_string_new (NULL);

  g_string_printf (line, "%s: %s, at <%.1f,%.1f,%.1f,%.1f>, radius %.1f", fitted->name, look,
                   outline.x, outline.y, outline.width, outline.height, outline.radius);
  if (!report->footage->capture->is_still)
    g_string_append_printf (line, ", first seen at %.2f s", MAX (fitted->from_s, 0));
  if (!isnan (face))
    g_string_append_printf (line, "; face %.2f levels rms", face);
  g_ptr_array_add (lines, g_string_free (line, FALSE));
  for (guint i = 0; i < fitted->motions->len; i++) {
    const Motion *motion = &g_array_index (fitted->motions, Motion, i);

    SAY (lines,
         "%s moves%s from %.3f s on a spring of stiffness %.0f and damping %.2f, to %.1f px rms.",
         fitted->name,
         motion->numbers == GLASS_OUTLINE   ? ""
         : motion->numbers & ONLY (GLASS_X) ? " horizontally"
                                            : " vertically",
         motion->start_s, motion->stiffness, motion->damping, motion->rms_px);
  }
}

GPtrArray *
report_glasses (const Report *report)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; report->fit && i < report->fit->glasses->len; i++)
    say_glass (lines, report, &g_array_index (report->fit->glasses, FittedGlass, i));
  return lines;
}

static void
say_method (GPtrArray *lines, const Report *report)
{
  const Comparison *comparison = report->comparison;
  const char *release = g_str_equal (comparison->profile, "ios26") ? "iOS 26" : "iOS 27";

  if (report->options->finds_profile)
    SAY (lines, "The glass is nearest to %s: profile %s, at %.3g px per pt.", release,
         comparison->profile, report->scale);
  else
    SAY (lines, "We render profile %s, of %s.", comparison->profile, release);
  if (report->footage->backdrop_kind == BACKDROP_REBUILT)
    SAY (lines, "The backdrop is rebuilt from around the glass. It is flat or smooth, so it shows "
                "the tone and the edge, but not the blur or the lens.");
  else if (report->footage->backdrop_kind == BACKDROP_FRAME)
    SAY (lines, "The backdrop is the capture's frame at %.3f s.",
         report->footage->backdrop->time_s);
  if (report->options->ignores_ink)
    SAY (lines, "Ink is left out: %.1f %% of the glass%s.", 100 * report_ink_share (report),
         comparison->tallies[ZONE_INK].n_pixels > 1.02 * count_ink_on_glass (comparison)
             ? ", and touch markers beside it"
             : "");
}

static void
say_timing (GPtrArray *lines, const Report *report)
{
  const Cadence *cadence = &report->comparison->cadence;
  Spread lag = report->comparison->lag_ms;

  SAY (lines, "The capture has %u frames, %.2f ms apart and at most %.1f: %u dropped, %u repeated.",
       cadence->timings->len, cadence->nominal_ms, cadence->intervals_ms.max, cadence->n_dropped,
       cadence->n_repeated);
  if (cadence->n_left_out_at_rest > 0)
    SAY (lines,
         "While the screen is at rest, the recording leaves out %u more. Those are not drops.",
         cadence->n_left_out_at_rest);
  if (lag.count > 0 && fabs (lag.median) < IN_STEP_MS)
    SAY (lines, "Our motion is in step (lag from %+.1f to %+.1f ms).", lag.min, lag.max);
  else if (lag.count > 0)
    SAY (lines, "Our motion %s by %.1f ms (lag from %+.1f to %+.1f ms).",
         lag.median > 0 ? "lags" : "leads", fabs (lag.median), lag.min, lag.max);
}

GPtrArray *
report_findings (const Report *report)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  gboolean moves = !report->footage->capture->is_still;
  Spread render = report->comparison->render_ms;

  say_method (lines, report);
  if (!g_str_equal (report->offset_source, "none"))
    SAY (lines, "The capture's offset is %+.0f ms (%s).", 1000 * report->footage->offset_s,
         report->offset_source);
  else if (moves && report->footage->backdrop_kind == BACKDROP_FILE)
    SAY (lines,
         "The capture's offset is taken as 0: no motion of the backdrop or the scene tells it.");
  if (moves)
    say_timing (lines, report);
  if (render.count == 1)
    SAY (lines, "The render took %.2f ms.", render.median);
  else if (render.count > 1)
    SAY (lines, "A render takes %.2f ms, and at most %.2f.", render.median, render.max);
  if (!isnan (report->options->max_rms))
    SAY (lines, "The error of %.2f levels rms is %s the limit of %g.",
         comparison_score (report->comparison->tallies), report_passes (report) ? "within" : "over",
         report->options->max_rms);
  return lines;
}

static void
warn_of_fit (GPtrArray *lines, const Report *report)
{
  const Fit *fit = report->fit;
  const Source *backdrop = report->footage->backdrop;
  gboolean is_scale_guessed = report->options->scale == 0 &&
                              device_scale (backdrop->width, backdrop->height) != report->scale;

  for (guint i = 0; i < fit->unexplained->len; i++) {
    g_autofree char *sentence =
        unexplained_describe (&g_array_index (fit->unexplained, Unexplained, i));

    SAY (lines, "%s.", sentence);
  }
  for (guint i = 0; i < fit->glasses->len; i++) {
    const FittedGlass *fitted = &g_array_index (fit->glasses, FittedGlass, i);
    double face = tally_rms (&report_glass_tallies (report, fitted->name)[ZONE_FACE]);

    if (!fitted->glass.is_traced && fitted->explained < POOR_EXPLAINED)
      SAY (lines, "%s explains only %.0f %% of the difference there: it may not be glass.",
           fitted->name, 100 * fitted->explained);
    else if (fitted->glass.is_traced && face > FAR_OFF_LEVELS && report->options->ignores_ink)
      SAY (lines,
           "%s has the edge of glass, but the nearest of our materials is %.0f levels rms from its "
           "face.%s",
           fitted->name, face,
           is_scale_guessed ? " The likely cause is the scale, which was guessed: pass --scale."
                            : "");
  }
  for (guint i = 0; i < fit->glasses->len && !report->options->ignores_ink; i++) {
    const FittedGlass *fitted = &g_array_index (fit->glasses, FittedGlass, i);

    if (fitted->glass.is_traced &&
        tally_rms (&report_glass_tallies (report, fitted->name)[ZONE_FACE]) > FAR_OFF_LEVELS) {
      SAY (lines,
           "The error includes any labels and icons on the glass. --ignore-ink leaves them out.");
      break;
    }
  }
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
  else if (report->fit && report->fit->stray_fraction > NOTICEABLE_STRAY)
    SAY (lines, "Away from the glass, %.0f %% of the capture is not the backdrop.",
         100 * report->fit->stray_fraction);
  else if (!report->fit && outside > ASTRAY_RMS)
    SAY (lines,
         "Away from the glass the error is %.0f levels rms: the backdrop is not the capture's, or "
         "the scene lacks some of its glass.",
         outside);
  if (report->fit)
    warn_of_fit (lines, report);
  for (guint i = 0; i < comparison->glasses->len; i++) {
    const GlassResult *glass = &g_array_index (comparison->glasses, GlassResult, i);

    if (2 * glass->n_unknown > glass->course->len)
      SAY (lines,
           "What lies around %s is neither flat nor smooth, so its rebuilt backdrop is a "
           "guess. " WHAT_TO_RECORD ".",
           glass->name);
  }
  if (report_ink_share (report) > MOSTLY_INK)
    SAY (lines, "Most of the glass is left out as ink, so the error says little.");
  if (!capture->is_still && isinf (report->footage->to_s) &&
      comparison->cadence.n_left_out_at_rest == 0 &&
      capture->duration_s - capture->time_s >
          MAX (LONGEST_TAIL_S, LONGEST_TAIL_FRACTION * capture->duration_s))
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
  g_autoptr (GPtrArray) findings = report_glasses (report);
  g_autoptr (GPtrArray) warnings = report_warnings (report);

  g_ptr_array_extend_and_steal (findings, report_findings (report));
  g_print ("%-9s %8s %8s %8s\n", "levels", "rms", "maximum", "PSNR dB");
  for (int zone = 0; zone < report_count_zones (report); zone++) {
    const Tally *tally = &report->comparison->tallies[zone];

    if (tally->n_pixels > 0)
      g_print ("%-9s %8.2f %8d %8.1f\n", zone_names[zone], tally_rms (tally), tally->maximum,
               tally_psnr (tally));
  }
  for (guint i = 0; i < findings->len; i++)
    g_print ("%s\n", (char *) findings->pdata[i]);
  for (guint i = 0; i < warnings->len; i++)
    g_printerr ("glass-compare: warning: %s\n", (char *) warnings->pdata[i]);
}
