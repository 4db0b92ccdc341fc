/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/report.h"

#include <string.h>

/* All authored. */
#define NOTICEABLE_STRAY 0.03
#define ASTRAY_RMS 20
#define FAR_OFF_LEVELS 10
#define LONGEST_TAIL 0.2 /* In s, and as a fraction of the duration. */

#define SAY(lines, ...) g_ptr_array_add (lines, g_strdup_printf (__VA_ARGS__))

const char *
report_other_name (const Report *report)
{
  const Source *against = report->footage->against;
  const char *slash = against ? strrchr (against->name, G_DIR_SEPARATOR) : NULL;

  return slash ? slash + 1 : against ? against->name : "Our render";
}

const char *
report_move_flaw (const Report *report, const Move *move)
{
  if (move->is_stray)
    return "more moves than the glass, and only a --backdrop can tell the footage's own motion";
  return report->other && isnan (move->error) ? "it has no partner" : NULL;
}

/* NULL if no move is stray. */
static char *
why_stray (const Report *report)
{
  for (EACH (Move, move, report->capture->moves))
    if (move->is_stray)
      return g_strdup_printf ("The motion from %.2f s is not measured: %s", move->start_s,
                              report_move_flaw (report, move));
  return NULL;
}

static char *
why_no_look (const Report *report)
{
  const Footage *footage = report->footage;

  if (footage->against && !sources_are_alike (footage->capture, footage->against))
    return g_strdup ("The two files differ in shape, so their pictures cannot be compared");
  for (EACH (GlassResult, glass, report->comparison->glasses))
    if (comparison_flaw (glass))
      return g_strdup_printf ("The look of %s is not measured: %s", glass->name,
                              comparison_flaw (glass));
  if (isnan (comparison_score (report->comparison)) && !footage->against)
    return g_strdup ("There is no backdrop and no glass, so there is no look to measure");
  /* The backdrop may have the capture's glass in it, and would then agree with it everywhere. */
  if (!footage->against && (report->fit || footage->backdrop_kind == BACKDROP_FRAME) &&
      report->comparison->glasses->len == 0)
    return g_strdup ("We draw no glass, so there is no look to measure");
  return NULL;
}

/* Why a limit cannot be checked, or else NULL. */
static char *
why_no_figure (const Report *report, Limit limit)
{
  const Recording *capture = report->capture, *other = report->other;

  if (limit == LIMIT_RMS)
    return g_strdup (report->why_no_look);
  if (report->footage->capture->is_still)
    return g_strdup ("The capture is a single picture");
  if (capture->moves->len == 0)
    return g_strdup ("Nothing moves in the capture");
  if (report->footage->against && (!other || other->moves->len == 0))
    return g_strdup_printf ("Nothing moves in %s", report_other_name (report));
  /* What the other recording would have dropped in a move that it lacks is not known. */
  if (limit == LIMIT_DROPPED && (!report->footage->against || capture->n_unpaired == 0))
    return NULL;
  if (report->why_stray)
    return g_strdup (report->why_stray);
  if (!other)
    return g_strdup ("There is no motion to compare with: give --against, a scene or --fit");
  if (capture->n_unpaired + other->n_unpaired == 0)
    return NULL;
  return g_strdup_printf ("Moves have no partner: %u of the capture's %u, and %u of %s %u",
                          capture->n_unpaired, capture->moves->len, other->n_unpaired,
                          report->footage->against ? "the other's" : "our", other->moves->len);
}

static void
check_limits (Report *report)
{
  const Recording *against = report->footage->against ? report->other : NULL;
  struct {
    const char *option, *name;
    double figure;
  } rows[N_LIMITS] = {
      [LIMIT_RMS] = {"--max-rms", "The error in levels rms", comparison_score (report->comparison)},
      [LIMIT_LAG] = {"--max-lag", "The largest lag in ms"},
      [LIMIT_MOTION_ERROR] = {"--max-motion-error", "The largest motion error"},
      [LIMIT_DROPPED] = {"--max-dropped", "The count of dropped and repeated frames",
                         MAX (report->capture->n_missed, against ? against->n_missed : 0)},
  };

  for (EACH (Move, move, report->capture->moves)) {
    rows[LIMIT_LAG].figure = fmax (rows[LIMIT_LAG].figure, 1000 * fabs (move->lag_s));
    rows[LIMIT_MOTION_ERROR].figure = fmax (rows[LIMIT_MOTION_ERROR].figure, move->error);
  }
  for (int i = 0; i < N_LIMITS; i++) {
    double limit = report->options->limits[i];
    g_autofree char *why_not = why_no_figure (report, i);
    gboolean is_met = rows[i].figure <= limit;

    if (!isnan (limit) && why_not)
      SAY (report->failures, "%s %g cannot be checked. %s.", rows[i].option, limit, why_not);
    else if (!isnan (limit))
      SAY (is_met ? report->findings : report->failures, "%s, %g, is %s %s %g.", rows[i].name,
           round (1000 * rows[i].figure) / 1000, is_met ? "within" : "over", rows[i].option, limit);
  }
}

static void
say_cadence (GPtrArray *lines, const char *name, const Recording *recording)
{
  SAY (lines,
       "%s has %u frames, %.2f ms apart: %u dropped, %u repeated, and %u left out at rest. "
       "Moves: %u. New pictures that they miss: %u.",
       name, recording->moments->len, recording->nominal_ms, recording->n_dropped,
       recording->n_repeated, recording->n_left_out_at_rest, recording->moves->len,
       recording->n_missed);
}

static void
say_findings (GPtrArray *lines, const Report *report)
{
  const char *profile = report->footage->settings.profile->value_nick;
  const char *release = g_str_equal (profile, "ios26") ? "iOS 26" : "iOS 27";
  const Footage *footage = report->footage;
  g_autoptr (GArray) lags_ms = ARRAY_OF (double);

  for (EACH (Move, move, report->capture->moves))
    if (!isnan (move->lag_s))
      APPEND (lags_ms, 1000 * move->lag_s);

  Spread lag = spread_of (lags_ms);

  if (report->options->finds_profile && report->comparison->tallies[ZONE_GLASS].n_pixels > 0)
    SAY (lines, "The glass is nearest to %s: profile %s, at %.3g px per pt.", release, profile,
         report->scale);
  else if (report->options->finds_profile)
    SAY (lines, "No look was measured, so the release is not known. We render profile %s.",
         profile);
  else if (!footage->against)
    SAY (lines, "We render profile %s, of %s.", profile, release);
  if (footage->backdrop_kind == BACKDROP_FRAME)
    SAY (lines, "The backdrop is the capture's frame at %.3f s.", footage->backdrop->time_s);
  else if (footage->borrows_backdrop)
    SAY (lines, "The backdrop is rebuilt from around the glass, where that is flat or smooth. That "
                "shows the tone and the edge, but not the blur or the lens. The rest of our side "
                "is the capture's own, and is hatched in pictures.");
  if (!isnan (report->ink_share))
    SAY (lines,
         "Ink is left out: %.1f %% of the glass. Pictures carry the capture's ink over to the "
         "other side.",
         100 * report->ink_share);
  if (!g_str_equal (report->footage->offset_source, "none"))
    SAY (lines, "The capture's offset is %+.0f ms (%s).", 1000 * footage->offset_s,
         report->footage->offset_source);
  if (!footage->capture->is_still)
    say_cadence (lines, "The capture", report->capture);
  if (footage->against && report->other)
    say_cadence (lines, report_other_name (report), report->other);
  if (lag.count > 0)
    SAY (lines, "%s %s by %.1f ms (its moves by %+.1f to %+.1f ms).", report_other_name (report),
         lag.median >= 0 ? "lags" : "leads", fabs (lag.median), lag.min, lag.max);
  if (report->render_ms.count > 0)
    SAY (lines, "A render takes %.2f ms, and at most %.2f.", report->render_ms.median,
         report->render_ms.max);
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
  for (EACH (Unexplained, at, fit->unexplained))
    if (at->warning)
      SAY (lines, "At <%.0f,%.0f,%.0f,%.0f> %s.", at->outline.x, at->outline.y, at->outline.width,
           at->outline.height, at->warning);
  for (EACH (FittedGlass, glass, fit->glasses)) {
    double face =
        tally_rms (&comparison_glass (report->comparison, glass->name)->tallies[ZONE_FACE]);

    if (!(face > FAR_OFF_LEVELS) || report->footage->against)
      continue;
    if (!report->options->ignores_ink) {
      SAY (lines,
           "The error includes any labels and icons on the glass. --ignore-ink leaves them out.");
      break;
    }
    SAY (lines,
         "%s has the edge of glass, but the nearest of our materials is %.0f levels rms from its "
         "face.%s",
         glass->name, face,
         fit->is_scale_guessed ? " The likely cause is the scale, which was guessed: pass --scale."
                               : "");
  }
}

static void
warn_of_glasses (GPtrArray *lines, const Comparison *comparison)
{
  gboolean lacks_backdrop = FALSE;

  for (EACH (GlassResult, glass, comparison->glasses)) {
    guint n_measured = glass->n_frames[FLAW_NONE];

    lacks_backdrop |= glass->n_frames[FLAW_BACKDROP] + glass->n_frames[FLAW_LENS] > n_measured;
    for (Flaw flaw = FLAW_NONE + 1; flaw < N_FLAWS; flaw++)
      if (glass->n_frames[flaw] > n_measured && n_measured > 0)
        SAY (lines, "The look of %s is measured in only %u frames. In %u, %s.", glass->name,
             n_measured, glass->n_frames[flaw], flaw_reasons[flaw]);
    if (comparison_flaw (glass))
      SAY (lines, "The look of %s is not measured: %s.", glass->name, comparison_flaw (glass));
    if (glass->lacking > 0)
      SAY (lines, "The capture has glass, %s, where the scene has none. It counts as error.",
           glass->name);
  }
  if (lacks_backdrop)
    SAY (lines,
         "Take a screenshot of the same screen without the glass and pass it as --backdrop, "
         "or record the glass as it appears and pass a moment before that as --backdrop-at.");
  if (comparison->n_without_backdrop > 0)
    SAY (lines, "%u frames of the capture lie before or after the backdrop, and are not compared.",
         comparison->n_without_backdrop);
}

/* Browsers and older FFmpeg play a GIF's delay of 10 ms as 100, and a GIF of 60 fps is full of
 * them. */
static void
warn_of_gif (GPtrArray *lines, const Source *source, const Recording *recording)
{
  guint n_slow = 0;

  for (guint i = 1; i < recording->moments->len; i++)
    n_slow += lrint (100 * (recording_at (recording, i)->time_s -
                            recording_at (recording, i - 1)->time_s)) == 10;
  if (source->is_gif && lrint (recording->nominal_ms) == 20 && n_slow > 1)
    SAY (lines,
         "%u frames of %s last 100 ms. If it was made at 60 fps, they are its frames of 10 ms, "
         "which browsers and FFmpeg slow down, and no drops. Then convert it first: ffmpeg "
         "-min_delay 0 -i in.gif -fps_mode passthrough -enc_time_base 1/100 -c:v ffv1 out.mkv",
         n_slow, source->name);
}

static void
say_warnings (GPtrArray *lines, const Report *report)
{
  const Options *options = report->options;
  const Source *capture = report->footage->capture;
  double last_s = recording_last (report->capture)->time_s;
  double outside = tally_rms (&report->comparison->tallies[ZONE_OUTSIDE]);

  if (report->fit)
    warn_of_fit (lines, report);
  else if (!options->against && !options->scene_file)
    SAY (lines, "With neither --scene-file nor --fit, the render is the bare backdrop.");
  else if (!options->against && outside > ASTRAY_RMS)
    SAY (lines,
         "Away from the glass the error is %.0f levels rms: the backdrop is not the capture's, or "
         "the scene lacks some of its glass.",
         outside);
  if (report->why_stray)
    SAY (lines, "%s.", report->why_stray);
  warn_of_glasses (lines, report->comparison);
  warn_of_gif (lines, capture, report->capture);
  if (report->footage->against && report->other)
    warn_of_gif (lines, report->footage->against, report->other);
  if (report->why_no_look && report->comparison->glasses->len == 0 &&
      (options->against || !report->fit))
    SAY (lines, "%s.", report->why_no_look);
  if (!capture->is_still && isinf (report->footage->to_s) &&
      report->capture->n_left_out_at_rest == 0 &&
      capture->duration_s - last_s > LONGEST_TAIL * MAX (capture->duration_s, 1))
    SAY (lines, "The capture's last frame is at %.2f s of %.2f: the file may be cut short.", last_s,
         capture->duration_s);
}

gboolean
report_conclude (Report *report)
{
  const Footage *footage = report->footage;
  const Comparison *comparison = report->comparison;
  g_autoptr (GArray) lags = ARRAY_OF (double), renders = ARRAY_OF (double);
  double n_ink = 0;

  for (guint i = 0; i < report->capture->moments->len; i++) {
    double lag_ms = recording_at (report->capture, i)->lag_ms;
    double render_ms = comparison->frames[i].render_ms;

    g_array_append_vals (lags, &lag_ms, !isnan (lag_ms));
    g_array_append_vals (renders, &render_ms, !isnan (render_ms));
  }
  for (EACH (GlassResult, glass, comparison->glasses))
    n_ink += glass->tallies[ZONE_INK].n_pixels;
  report->scale =
      render_scale (footage->settings.scale, footage->backdrop->width, footage->backdrop->height);
  report->lag_ms = spread_of (lags);
  report->render_ms = spread_of (renders);
  report->ink_share = report->options->ignores_ink
                          ? n_ink / (n_ink + comparison->tallies[ZONE_GLASS].n_pixels)
                          : NAN;
  report->why_no_look = why_no_look (report);
  report->why_stray = why_stray (report);
  say_findings (report->findings = g_ptr_array_new_with_free_func (g_free), report);
  say_warnings (report->warnings = g_ptr_array_new_with_free_func (g_free), report);
  report->failures = g_ptr_array_new_with_free_func (g_free);
  check_limits (report);
  return report->failures->len == 0;
}
