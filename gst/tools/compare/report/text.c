/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/text.h"

#include "rebuild.h"
#include "report/limits.h"

/* All authored. */
#define NOTICEABLE_STRAY 0.03
#define ASTRAY_RMS 20
#define LONGEST_TAIL_S 0.2
#define LONGEST_TAIL_FRACTION 0.2
#define FAR_OFF_LEVELS 10
#define IN_STEP_MS 0.5

char *
text_describe_look (const FittedGlass *fitted)
{
  const Glass *glass = &fitted->glass;
  GString *text = g_string_new (glass->role);

  if (glass->n_tabs > 0)
    g_string_append_printf (text, " with tab %d of %d selected", glass->selected + 1,
                            glass->n_tabs);
  if (isnan (fitted->explained))
    return g_string_free (text, FALSE);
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

char *
text_name_other (const Options *options)
{
  return options->against ? g_filename_display_basename (options->against)
                          : g_strdup ("Our render");
}

static void
print_glass (const Report *report, const FittedGlass *fitted)
{
  Outline outline = glass_outline (&fitted->glass);
  double face = tally_rms (&report_tallies (report, fitted->name)[ZONE_FACE]);
  g_autofree char *look = text_describe_look (fitted);

  g_print ("%s: %s, at <%.1f,%.1f,%.1f,%.1f>, radius %.1f", fitted->name, look, outline.x,
           outline.y, outline.width, outline.height, outline.radius);
  if (!report->footage->capture->is_still)
    g_print (", first seen at %.2f s", MAX (fitted_from_s (fitted), 0));
  g_print (isnan (face) ? "\n" : "; face %.2f levels rms\n", face);
  for (guint i = 0; i < fitted->springs->len; i++) {
    const Spring *spring = &g_array_index (fitted->springs, Spring, i);

    g_print (
        "%s moves%s from %.3f s on a spring of stiffness %.0f and damping %.2f, to %.1f px rms.\n",
        fitted->name,
        spring->axes == BOTH_AXES ? ""
        : spring->axes == AXIS_X  ? " horizontally"
                                  : " vertically",
        spring->start_s, spring->stiffness, spring->damping, spring->rms_px);
  }
}

static void
print_moves (const Report *report)
{
  const GArray *moves = report->capture->moves;

  if (moves->len > 0)
    g_print ("%-9s %8s %8s %8s %8s %8s  %s\n", "move", "start s", "lasts s", "dropped", "lag ms",
             "error", "region");
  for (guint i = 0; i < moves->len; i++) {
    const Move *move = &g_array_index (moves, Move, i);
    Box box = move->course.region;

    g_print ("%-9u %8.3f %8.3f %8u ", i + 1, move->start_s, move->end_s - move->start_s,
             move->n_missed);
    if (move->has_partner)
      g_print ("%+8.1f %8.3f", 1000 * move->lag_s, move->error);
    else
      g_print ("%8s %8s", "-", "-");
    g_print ("  <%d,%d,%d,%d>\n", box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0);
  }
}

static void
say_method (GPtrArray *lines, const Report *report)
{
  const char *release = g_str_equal (report->profile, "ios26") ? "iOS 26" : "iOS 27";
  const Footage *footage = report->footage;

  if (report->options->finds_profile && report->comparison && report->comparison->glasses->len > 0)
    SAY (lines, "The glass is nearest to %s: profile %s, at %.3g px per pt.", release,
         report->profile, report->scale);
  else if (!footage->against)
    SAY (lines, "We render profile %s, of %s.", report->profile, release);
  if (footage->backdrop_kind == BACKDROP_FRAME)
    SAY (lines, "The backdrop is the capture's frame at %.3f s.", footage->backdrop->time_s);
  else if (footage_borrows_backdrop (footage))
    SAY (lines, "The backdrop is rebuilt from around the glass, where that is flat or smooth. That "
                "shows the tone and the edge, but not the blur or the lens. The rest of our side "
                "is the capture's own, and is hatched in pictures.");
  if (report->options->ignores_ink && !isnan (report_ink_share (report)))
    SAY (lines,
         "Ink is left out: %.1f %% of the glass. Pictures carry the capture's ink over to the "
         "other side.",
         100 * report_ink_share (report));
  if (!g_str_equal (report->offset_source, "none"))
    SAY (lines, "The capture's offset is %+.0f ms (%s).", 1000 * footage->offset_s,
         report->offset_source);
}

static void
say_cadence (GPtrArray *lines, const char *name, const Recording *recording)
{
  const Cadence *cadence = &recording->cadence;

  SAY (lines,
       "%s has %u frames, %.2f ms apart: %u dropped, %u repeated, and %u left out at rest. Its %u "
       "moves miss %u new pictures.",
       name, recording->timeline->moments->len, cadence->nominal_ms, cadence->n_dropped,
       cadence->n_repeated, cadence->n_left_out_at_rest, recording->moves->len, cadence->n_missed);
}

GPtrArray *
text_findings (const Report *report)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *other = text_name_other (report->options);
  Spread lag = report_lag_ms (report), render = report_render_ms (report);

  say_method (lines, report);
  if (!report->footage->capture->is_still)
    say_cadence (lines, "The capture", report->capture);
  if (report->footage->against && report->other)
    say_cadence (lines, other, report->other);
  if (lag.count > 0 && fabs (lag.median) < IN_STEP_MS)
    SAY (lines, "%s is in step (lag from %+.1f to %+.1f ms).", other, lag.min, lag.max);
  else if (lag.count > 0)
    SAY (lines, "%s %s by %.1f ms (lag from %+.1f to %+.1f ms).", other,
         lag.median > 0 ? "lags" : "leads", fabs (lag.median), lag.min, lag.max);
  if (render.count > 0)
    SAY (lines, "A render takes %.2f ms, and at most %.2f.", render.median, render.max);
  g_ptr_array_extend_and_steal (lines, limits_describe (report, TRUE));
  return lines;
}

static void
warn_of_fit (GPtrArray *lines, const Report *report)
{
  const Fit *fit = report->fit;

  if (fit->glasses->len == 0)
    SAY (lines, "No glass was found. Point to it with --glass X,Y,W,H%s.",
         report->footage->backdrop_kind == BACKDROP_REBUILT ? ", or give a --backdrop" : "");
  if (fit->stray_fraction > NOTICEABLE_STRAY)
    SAY (lines, "Away from the glass, %.0f %% of the capture is not the backdrop.",
         100 * fit->stray_fraction);
  for (guint i = 0; i < fit->unexplained->len; i++) {
    const Unexplained *unexplained = &g_array_index (fit->unexplained, Unexplained, i);
    Outline at = unexplained->outline;

    if (unexplained->kind != UNEXPLAINED_BACKDROP)
      SAY (lines, "At <%.0f,%.0f,%.0f,%.0f> %s.", at.x, at.y, at.width, at.height,
           unexplained->kind == UNEXPLAINED_HINT
               ? "there is no closed edge near the rectangle of --glass"
               : "the capture differs from the backdrop, but nothing there looks like glass");
  }
  for (guint i = 0; i < fit->glasses->len && !report->footage->against; i++) {
    const char *name = g_array_index (fit->glasses, FittedGlass, i).name;
    double face = tally_rms (&report_tallies (report, name)[ZONE_FACE]);

    if (face > FAR_OFF_LEVELS && !report->options->ignores_ink) {
      SAY (lines,
           "The error includes any labels and icons on the glass. --ignore-ink leaves them out.");
      break;
    }
    if (face > FAR_OFF_LEVELS)
      SAY (lines,
           "%s has the edge of glass, but the nearest of our materials is %.0f levels rms from its "
           "face.%s",
           name, face,
           fit->is_scale_guessed
               ? " The likely cause is the scale, which was guessed: pass --scale."
               : "");
  }
}

static void
warn_of_glasses (GPtrArray *lines, const Comparison *comparison)
{
  gboolean lacks_backdrop = FALSE;

  for (guint i = 0; i < comparison->glasses->len; i++) {
    const GlassResult *glass = &g_array_index (comparison->glasses, GlassResult, i);
    guint n_measured = glass->n_frames[FLAW_NONE];

    for (Flaw flaw = FLAW_NONE + 1; flaw < N_FLAWS; flaw++) {
      if (glass->n_frames[flaw] <= n_measured)
        continue;
      lacks_backdrop |= flaw == FLAW_BACKDROP;
      if (n_measured > 0)
        SAY (lines, "The look of %s is measured in only %u frames. In %u, %s.", glass->name,
             n_measured, glass->n_frames[flaw], flaw_reasons[flaw]);
      else
        SAY (lines, "The look of %s is not measured: %s.", glass->name, flaw_reasons[flaw]);
    }
    if (glass->n_lacking > glass->course->len)
      SAY (lines, "The capture has glass, %s, where the scene has none. It counts as error.",
           glass->name);
  }
  if (lacks_backdrop)
    SAY (lines, WHAT_TO_RECORD ".");
  if (comparison->n_without_backdrop > 0)
    SAY (lines, "%u frames of the capture lie before or after the backdrop, and are not compared.",
         comparison->n_without_backdrop);
}

GPtrArray *
text_warnings (const Report *report)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  const Options *options = report->options;
  const Source *capture = report->footage->capture;
  const Timeline *timeline = report->capture->timeline;
  double last_s = timeline_at (timeline, timeline->moments->len - 1)->time_s;
  double outside = tally_rms (&report_tallies (report, NULL)[ZONE_OUTSIDE]);

  if (report->fit)
    warn_of_fit (lines, report);
  else if (!options->against && !options->scene_file)
    SAY (lines, "With neither --scene-file nor --fit, the render is the bare backdrop.");
  else if (!options->against && outside > ASTRAY_RMS)
    SAY (lines,
         "Away from the glass the error is %.0f levels rms: the backdrop is not the capture's, or "
         "the scene lacks some of its glass.",
         outside);
  if (report->comparison)
    warn_of_glasses (lines, report->comparison);
  if (report->comparison ? !report->fit && report->comparison->glasses->len == 0
                         : !sources_are_alike (capture, report->footage->against)) {
    g_autofree char *why = limits_why_no_look (report);

    if (why)
      SAY (lines, "%s.", why);
  }
  if (!capture->is_still && isinf (report->footage->to_s) &&
      report->capture->cadence.n_left_out_at_rest == 0 &&
      capture->duration_s - last_s >
          MAX (LONGEST_TAIL_S, LONGEST_TAIL_FRACTION * capture->duration_s))
    SAY (lines, "The capture's last frame is at %.2f s of %.2f: the file may be cut short.", last_s,
         capture->duration_s);
  return lines;
}

void
text_print (const Report *report)
{
  g_autoptr (GPtrArray) findings = text_findings (report), warnings = text_warnings (report);
  g_autoptr (GPtrArray) failures = limits_describe (report, FALSE);
  const Tally *tallies = report_tallies (report, NULL);

  print_moves (report);
  if (tallies[ZONE_FRAME].n_pixels > 0)
    g_print ("%-9s %8s %8s %8s\n", "levels", "rms", "maximum", "PSNR dB");
  for (int zone = 0; zone < report_count_zones (report); zone++)
    if (tallies[zone].n_pixels > 0)
      g_print ("%-9s %8.2f %8d %8.1f\n", zone_names[zone], tally_rms (&tallies[zone]),
               tallies[zone].maximum, tally_psnr (&tallies[zone]));
  for (guint i = 0; report->fit && i < report->fit->glasses->len; i++)
    print_glass (report, &g_array_index (report->fit->glasses, FittedGlass, i));
  for (guint i = 0; i < findings->len; i++)
    g_print ("%s\n", (char *) findings->pdata[i]);
  for (guint i = 0; i < warnings->len; i++)
    g_printerr ("glass-compare: warning: %s\n", (char *) warnings->pdata[i]);
  for (guint i = 0; i < failures->len; i++)
    g_printerr ("glass-compare: %s\n", (char *) failures->pdata[i]);
}
