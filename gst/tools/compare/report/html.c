/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/plot.h"
#include "report/text.h"
#include "report/view.h"

/* All authored. */
#define MAX_PICTURE_PIXELS 500000
#define PICTURE_MARGIN_PT 16
#define MAX_CLOSE_UPS 12
#define MAX_MOVE_PLOTS 48
#define STILL_PT 3
/* A longer interval is drawn at this many nominal ones, so that one and two stay apart. */
#define LONGEST_INTERVAL 4

static const char head[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n<style>\n"
    "body { font: 15px/1.5 system-ui, sans-serif; color: #1c1f24; background: #fff;\n"
    "  max-width: 960px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.6em } h2 { font-size: 1.2em; margin-top: 1.8em } h3 { font-size: 1em }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: 1em 0 }\n"
    "td, th { padding: .25em 1.2em .25em 0; text-align: left; border-bottom: 1px solid #e3e5e8 }\n"
    "th, td:not(:last-child) { white-space: nowrap }\n"
    ".warning { background: #fff4d6; border-left: 4px solid #e0a100; padding: .5em 1em }\n"
    ".views { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 8px }\n"
    ".wide { grid-auto-flow: row; grid-template-columns: repeat(3, 1fr) }\n"
    ".map { position: relative } .map span { position: absolute; outline: 2px solid #ff7a00 }\n"
    ".map b { position: absolute; bottom: 100%; font-size: 11px; line-height: 1.3;\n"
    "  padding: 0 3px; color: #000; background: #ff7a00; white-space: nowrap }\n"
    "figure { margin: 0 0 1em } figcaption, .note { color: #555b66; font-size: .9em }\n"
    "img { display: block; width: 100%; outline: 1px solid #e3e5e8 }\n"
    "svg { font-size: 12px; fill: #555b66 } path { fill: none; stroke-linecap: round }\n</style>\n";

static void
put_lines (GString *page, const GPtrArray *lines, const char *opening)
{
  for (guint i = 0; i < lines->len; i++)
    put (g_string_append (page, opening), "%s\n", (char *) lines->pdata[i]);
}

static void
put_opening (GString *page, const Report *report)
{
  const Footage *footage = report->footage;
  const Source *sources[] = {footage->capture, footage->against,
                             footage->backdrop_kind == BACKDROP_FILE ? footage->backdrop : NULL};
  const char *titles[] = {"Capture", "Against", "Backdrop"};
  g_autofree char *title = g_path_get_basename (footage->capture->name);
  double rms = tally_rms (&report->comparison->tallies[ZONE_GLASS]);

  put (page, "<title>%s: glass-compare</title>\n<h1>%s and %s</h1>\n<table>\n", title, title,
       footage->against ? report_other_name (report) : "our render");
  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    if (sources[i])
      put (page, "<tr><th>%s<td>%dx%d, %s<td>%s\n", titles[i], sources[i]->width,
           sources[i]->height, sources[i]->is_still ? "still" : "video", sources[i]->name);
  if (report->options->scene_name)
    put (page, "<tr><th>Scene<td>%s<td>%s\n", report->fit ? "fitted" : "given",
         report->options->scene_name);
  put (page, "</table>\n");
  put_lines (page, report->failures, "<p class=\"warning\"><b>Failed.</b> ");
  put_lines (page, report->warnings, "<p class=\"warning\">");
  if (!isnan (rms))
    put (page, "<p>On the glass, the two are <b>%.1f levels rms</b> apart, out of 255.\n", rms);
  put_lines (g_string_append (page, "<ul>\n"), report->findings, "<li>");
  put (page, "</ul>\n");
}

/* FALSE, with no heading, if it is empty. */
static gboolean
put_table (GString *page, const Report *report, Table table, const char *title, const char *note)
{
  g_autoptr (GPtrArray) rows = text_table (report, table);

  if (rows->len == 0)
    return FALSE;
  put (page, "<h2>%s</h2>\n<p class=\"note\">%s</p>\n<table>", title, note);
  for (guint i = 0; i < rows->len; i++) {
    put (page, "\n<tr>");
    for (char **cell = rows->pdata[i]; *cell; cell++)
      put (page, "<%s>%s", i ? "td" : "th", *cell);
  }
  put (page, "</table>\n");
  return TRUE;
}

static void
plot_moves (GString *page, const Report *report)
{
  put (page, "<div class=\"views wide\">\n");
  for (guint i = 0; i < MIN (report->capture->moves->len, MAX_MOVE_PLOTS); i++) {
    const Move *move = &g_array_index (report->capture->moves, Move, i);
    g_autofree char *caption = g_strdup_printf ("Move %u", i + 1);
    Plot plot = {{"Capture", move->courses[1] ? report_other_name (report) : NULL}, FALSE, TRUE};

    for (int side = 0; side < 2 && move->courses[side]; side++)
      for (EACH (CoursePoint, at, move->courses[side]))
        plot_add (&plot, side, at->time_s - (side ? move->lag_s : 0), 100 * at->progress);
    plot_write (&plot, page, caption);
  }
  put (page, "</div>\n");
}

static void
plot_intervals (GString *page, const Recording *recording, const char *name)
{
  Plot plot = {{"interval", "after dropped frames", "repeated frame"}, TRUE};
  g_autofree char *caption =
      g_strdup_printf ("%s: frame intervals in ms, up to %d frames", name, LONGEST_INTERVAL);
  double longest_ms = LONGEST_INTERVAL * recording->nominal_ms, last_s = NAN;

  for (EACH (Moment, moment, recording->moments)) {
    double interval_ms = 1000 * (moment->time_s - last_s);
    int series = moment->is_repeat ? 2 : moment->n_dropped > 0;

    if (series || interval_ms <= longest_ms)
      plot_add (&plot, series, moment->time_s, MIN (interval_ms, longest_ms));
    last_s = moment->time_s;
  }
  plot_write (&plot, page, caption);
}

static void
plot_frames (GString *page, const Report *report)
{
  Plot lags = {{report_other_name (report)}, TRUE}, renders = {{"on the CPU"}};
  Plot errors = {{"face", "lens band", "rim", "outside"}};

  put (page, "<h2>Over time</h2>\n");
  plot_intervals (page, report->capture, "Capture");
  if (report->footage->against && report->other)
    plot_intervals (page, report->other, report_other_name (report));
  for (guint i = 0; i < report->capture->moments->len; i++) {
    const Moment *moment = recording_at (report->capture, i);

    plot_add (&lags, 0, moment->time_s, moment->lag_ms);
    plot_add (&renders, 0, moment->time_s, report->comparison->frames[i].render_ms);
    for (int zone = 0; zone <= ZONE_OUTSIDE; zone++)
      plot_add (&errors, zone, moment->time_s, report->comparison->frames[i].rms[zone]);
  }
  plot_write (&lags, page, "Lag in ms. Above 0 it is later than the capture");
  plot_write (&errors, page, "Error, in levels rms");
  plot_write (&renders, page, "Our render times, in ms");
}

static void
plot_outline (GString *page, const Report *report, const FittedGlass *fitted)
{
  g_autofree char *caption =
      g_strdup_printf ("The outline of %s, in px from its rectangle", fitted->name);
  Plot plot = {{"left", "top", "right", "bottom"}, TRUE};
  double furthest_px = 0;

  for (EACH (Sighting, at, fitted->track.sightings))
    furthest_px = MAX (furthest_px, outline_distance (at->outline, fitted->glass.outline));
  for (EACH (Sighting, at, fitted->track.sightings))
    for (int side = 0; side < 4 && furthest_px >= STILL_PT * report->scale; side++)
      plot_add (&plot, side, at->time_s + report->footage->offset_s,
                outline_side (at->outline, side) - outline_side (fitted->glass.outline, side));
  plot_write (&plot, page, caption);
}

static void
put_image (GString *page, const Picture *picture, Box box, const char *description)
{
  int reduction =
      MIN (ceil (sqrt (glass_box_area (box) / MAX_PICTURE_PIXELS)), box_short_side (box));
  g_autoptr (Picture) crop = picture_crop (picture, box, reduction);
  g_autoptr (GString) png = view_to_png (crop);
  g_autofree char *encoded = g_base64_encode ((guint8 *) png->str, png->len);

  put (page, "<img alt=\"%s\" src=\"data:image/png;base64,", description);
  g_string_append (g_string_append (page, encoded), "\">\n");
}

/* The whole capture, with each glass outlined and named. */
static void
put_map (GString *page, const Pair *frame)
{
  double width = frame->capture->width / 100.0, height = frame->capture->height / 100.0;

  put (page, "<figure class=\"map\" style=\"max-width: %.0fpx\">", 600 * width / height);
  put_image (page, frame->capture, picture_box (frame->capture), "The glass that was found");
  for (EACH (Region, region, frame->regions)) {
    Box box = glass_box_intersect (outline_box (region->outline), picture_box (frame->capture));

    put (page, "<span style=\"inset: %.2f%% %.2f%% %.2f%% %.2f%%\"><b>%s</b></span>\n",
         box.y0 / height, 100 - box.x1 / width, 100 - box.y1 / height, box.x0 / width,
         region->name);
  }
  put (page, "</figure>\n");
}

/* A recording's frame is shown around all its glass, and a screenshot around each glass. */
static void
put_worst (GString *page, const Report *report, const Pair *pair)
{
  g_autoptr (Picture) ours = view_ours (report, pair), difference = view_difference (report, pair);
  g_autoptr (Picture) ink = pair->ink ? view_ink (pair) : NULL;
  const Picture *views[] = {pair->capture, ours, difference, ink,
                            report->footage->borrows_backdrop ? pair->backdrop : NULL};
  const char *captions[] = {"Capture", report_other_name (report), "Difference, times 8",
                            "Left out as ink", "Rebuilt backdrop"};
  guint n_glasses = pair->score == tally_rms (&pair->tallies[ZONE_GLASS]) ? pair->regions->len : 0;
  gboolean is_each = report->footage->capture->is_still && n_glasses <= MAX_CLOSE_UPS;
  Box whole = picture_box (ours), box = n_glasses ? NO_BOX : whole;

  if (!report->footage->capture->is_still)
    put (page, "<h3>At %.3f s: %.2f levels rms on the %s</h3>\n", pair->time_s,
         tally_rms (&pair->tallies[n_glasses ? ZONE_GLASS : ZONE_FRAME]),
         n_glasses ? "glass" : "frame");
  for (guint i = 0; i < MAX (n_glasses, 1); i++) {
    const Region *region = n_glasses ? &g_array_index (pair->regions, Region, i) : NULL;

    if (region) {
      Box own = box_grow (outline_box (region->outline), PICTURE_MARGIN_PT * report->scale);

      box = glass_box_intersect (is_each ? own : glass_box_union (box, own), whole);
    }
    if (glass_box_is_empty (box) || (!is_each && i + 1 < n_glasses))
      continue;
    if (region && is_each)
      put (page, "<h3>%s</h3>\n", region->name);
    put (page, "<div class=\"views%s\">\n", box.x1 - box.x0 > 2 * (box.y1 - box.y0) ? " wide" : "");
    for (guint j = 0; j < G_N_ELEMENTS (views); j++)
      if (views[j]) {
        put_image (g_string_append (page, "<figure>"), views[j], box, captions[j]);
        put (page, "<figcaption>%s</figcaption></figure>\n", captions[j]);
      }
    put (page, "</div>\n");
  }
}

GString *
report_as_html (const Report *report)
{
  const Comparison *comparison = report->comparison;
  GString *page = g_string_new (head);

  put_opening (page, report);
  if (put_table (page, report, TABLE_MOVES, "Moves",
                 "Each plot shows how much of the move is done, in %, with the lag taken out."))
    plot_moves (page, report);
  if (put_table (page, report, TABLE_GLASSES, "The glass that was found",
                 "Places are in px, and the errors of face, lens band and rim in levels rms.")) {
    put_map (page, comparison->typical);
    put_table (page, report, TABLE_SPRINGS, "Springs", "Times are the scene's.");
    for (EACH (FittedGlass, fitted, report->fit->glasses))
      plot_outline (page, report, fitted);
  }
  if (!report->footage->capture->is_still)
    plot_frames (page, report);
  put_table (
      page, report, TABLE_ERRORS, "Error, in levels of 255",
      "The rim is the outline with its bright line, the lens band is where the glass bends "
      "its backdrop, and the face is the middle. A difference of 2 or 3 levels is hard to see.");
  for (guint i = 0; i < comparison->worst->len; i++)
    put_worst (page, report, comparison->worst->pdata[i]);
  return g_string_append (page, "</html>\n");
}
