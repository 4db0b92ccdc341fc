/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/html.h"

#include "report/charts.h"
#include "report/limits.h"
#include "report/sides.h"
#include "report/text.h"
#include "report/viewer.h"

#define WIDEST_PICTURE_PX 1000
#define PICTURE_MARGIN_PT 16
#define MAX_CLOSE_UPS 12
#define INK_RGB 0xff00c8

static const char head[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    "body { font: 15px/1.5 system-ui, sans-serif; color: #1c1f24; background: #fff;\n"
    "  max-width: 960px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.6em } h2 { font-size: 1.2em; margin: 1.8em 0 .5em }\n"
    "h3 { font-size: 1em; margin: 1.2em 0 .4em }\n"
    "table { border-collapse: collapse } th { font-weight: 600; white-space: nowrap }\n"
    "td, th { padding: .25em 1.5em .25em 0; text-align: left; border-bottom: 1px solid #e3e5e8 }\n"
    ".numbers td, .numbers th + th { text-align: right; font-variant-numeric: tabular-nums }\n"
    ".warning { background: #fff4d6; border-left: 4px solid #e0a100; padding: .5em 1em }\n"
    ".views { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 8px }\n"
    ".wide { grid-auto-flow: row; grid-template-columns: repeat(3, 1fr) }\n"
    ".found { display: grid; grid-template-columns: minmax(0, 1fr) 3fr; gap: 24px; align-items: "
    "start }\n"
    ".found td { white-space: nowrap } .found td:nth-child(2) { white-space: normal }\n"
    ".map { position: relative } .map span { position: absolute; outline: 2px solid #ff7a00 }\n"
    ".map b { position: absolute; bottom: 100%; font-size: 11px; line-height: 1.3; padding: 0 "
    "3px;\n"
    "  color: #000; background: #ff7a00; white-space: nowrap }\n"
    ".note { color: #555b66; font-size: .9em } figure img { outline: 1px solid #e3e5e8 }\n"
    "figure { margin: 0 } figcaption { color: #555b66; font-size: .9em }\n"
    "img { display: block; width: 100% }\n"
    "</style>\n";

/* Every argument is escaped. */
static void G_GNUC_PRINTF (2, 3) put (FILE *file, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *text = g_markup_vprintf_escaped (format, arguments);

  va_end (arguments);
  fputs (text, file);
}

static void
put_image (FILE *file, const char *type, const GByteArray *bytes, const char *description)
{
  g_autofree char *encoded = g_base64_encode (bytes->data, bytes->len);

  put (file, "<img alt=\"%s\" src=\"data:%s;base64,", description, type);
  fprintf (file, "%s\">\n", encoded);
}

static void
put_source (FILE *file, const char *title, const Source *source)
{
  g_autofree char *name = g_filename_display_name (source->path);

  put (file, "<tr><th>%s<td>%s<td>%dx%d, %s\n", title, name, source->width, source->height,
       source->is_still ? "still" : "video");
}

static void
put_headline (FILE *file, const Report *report)
{
  g_autoptr (GPtrArray) failures = limits_describe (report, FALSE);
  const Tally *glass = &report_tallies (report, NULL)[ZONE_GLASS];

  for (guint i = 0; i < failures->len; i++)
    put (file, "<p class=\"warning\"><b>Failed.</b> %s</p>\n", (char *) failures->pdata[i]);
  if (glass->n_pixels > 0)
    put (file, "<p>On the glass, the two are <b>%.1f levels rms</b> apart, out of 255.</p>\n",
         tally_rms (glass));
}

static void
put_opening (FILE *file, const Report *report)
{
  const char *scene = report->options->fits ? report->options->fit : report->options->scene_file;
  g_autofree char *title = g_filename_display_basename (report->options->capture);
  g_autofree char *other = text_name_other (report->options);
  g_autofree char *scene_name = scene ? g_filename_display_name (scene) : NULL;
  g_autoptr (GPtrArray) findings = text_findings (report), warnings = text_warnings (report);

  put (file, "<title>%s: glass-compare</title>\n<h1>%s and %s</h1>\n<table>\n", title, title,
       report->options->against ? other : "our render");
  put_source (file, "Capture", report->footage->capture);
  if (report->footage->against)
    put_source (file, "Against", report->footage->against);
  if (report->footage->backdrop_kind == BACKDROP_FILE)
    put_source (file, "Backdrop", report->footage->backdrop);
  if (scene)
    put (file, "<tr><th>Scene<td>%s<td>%s\n", scene_name, report->fit ? "fitted" : "given");
  put (file, "</table>\n");
  for (guint i = 0; i < warnings->len; i++)
    put (file, "<p class=\"warning\">%s</p>\n", (char *) warnings->pdata[i]);
  put_headline (file, report);
  put (file, "<ul>\n");
  for (guint i = 0; i < findings->len; i++)
    put (file, "<li>%s\n", (char *) findings->pdata[i]);
  put (file, "</ul>\n");
}

/* Levels to two places, or a dash where nothing was measured. */
static void
put_rms (FILE *file, const Tally *tally)
{
  if (tally->n_pixels > 0)
    put (file, "<td>%.2f", tally_rms (tally));
  else
    put (file, "<td>-");
}

static void
put_errors (FILE *file, const Report *report)
{
  static const struct {
    Zone zone;
    const char *title;
  } rows[] = {{ZONE_FACE, "Face"},
              {ZONE_LENS, "Lens band"},
              {ZONE_RIM, "Rim"},
              {ZONE_INDICATOR, "Tab indicator"},
              {ZONE_GLASS, "All of the glass"},
              {ZONE_OUTSIDE, "Outside"},
              {ZONE_FRAME, "Whole frame"}};

  put (file, "<h2>Error, in levels of 255</h2>\n<table class=\"numbers\">\n"
             "<tr><th><th>rms<th>maximum<th>PSNR, dB<th>pixels\n");
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++) {
    const Tally *tally = &report_tallies (report, NULL)[rows[i].zone];

    if (tally->n_pixels > 0)
      put (file, "<tr><th>%s<td>%.2f<td>%d<td>%.1f<td>%" G_GUINT64_FORMAT "\n", rows[i].title,
           tally_rms (tally), tally->maximum, tally_psnr (tally), tally->n_pixels);
  }
  put (file,
       "</table>\n<p class=\"note\">The rim is the outline with its bright line, the lens band "
       "is where the glass bends its backdrop, and the face is the middle. A difference of 2 or 3 "
       "levels is hard to see.</p>\n");
}

static void
put_moves (FILE *file, const Report *report)
{
  g_autoptr (GArray) charts = charts_of_moves (report);

  if (charts->len == 0)
    return;
  put (file, "<h2>Moves</h2>\n<p class=\"note\">Each plot shows how much of the move is done, in "
             "%%, with the lag taken out.</p>\n<div class=\"views wide\">\n");
  for (guint i = 0; i < charts->len; i++) {
    const Chart *chart = &g_array_index (charts, Chart, i);
    const Move *move = &g_array_index (report->capture->moves, Move, i);

    put (file, "<figure>");
    put_image (file, "image/svg+xml", chart->svg, chart->title);
    put (file, "<figcaption><b>%s.</b> %u dropped", chart->title, move->n_missed);
    if (move->has_partner)
      put (file, ", lag %+.0f ms, error %.3f", 1000 * move->lag_s, move->error);
    else if (report->other)
      put (file, ", no partner");
    put (file, "</figcaption></figure>\n");
  }
  put (file, "</div>\n");
}

static void
put_charts (FILE *file, const Report *report)
{
  g_autoptr (GArray) charts = charts_over_time (report);

  if (charts->len > 0)
    put (file, "<h2>Over time</h2>\n");
  for (guint i = 0; i < charts->len; i++) {
    const Chart *chart = &g_array_index (charts, Chart, i);

    put (file, "<h3>%s</h3>\n", chart->title);
    put_image (file, "image/svg+xml", chart->svg, chart->title);
  }
}

static void
put_crop (FILE *file, const Picture *picture, Box box, const char *description)
{
  int reduction = MIN ((box.x1 - box.x0 - 1) / WIDEST_PICTURE_PX + 1, box.y1 - box.y0);
  g_autoptr (Picture) crop = picture_crop (picture, box, reduction);
  g_autoptr (GByteArray) png = picture_to_png (crop);

  put_image (file, "image/png", png, description);
}

static void
put_picture (FILE *file, const Picture *picture, Box box, const char *caption)
{
  put (file, "<figure>");
  put_crop (file, picture, box, caption);
  put (file, "<figcaption>%s</figcaption></figure>\n", caption);
}

/* The whole capture, with each glass outlined and named. */
static void
put_map (FILE *file, const FramePair *frame)
{
  double width = frame->capture->width / 100.0, height = frame->capture->height / 100.0;

  put (file, "<figure class=\"map\">");
  put_crop (file, frame->capture, picture_box (frame->capture), "The glass that was found");
  for (guint i = 0; i < frame->regions->len; i++) {
    const Region *region = &g_array_index (frame->regions, Region, i);
    Box box = box_intersect (outline_box (region->outline), picture_box (frame->capture));

    put (file,
         "<span style=\"left: %.2f%%; top: %.2f%%; width: %.2f%%; height: "
         "%.2f%%\"><b>%s</b></span>\n",
         box.x0 / width, box.y0 / height, (box.x1 - box.x0) / width, (box.y1 - box.y0) / height,
         region->name);
  }
  put (file, "</figure>\n");
}

static void
put_motions (FILE *file, const Fit *fit)
{
  const char *heading = "<h3>Springs</h3>\n<table>\n<tr><th><th>starts "
                        "at<th>stiffness<th>damping<th>travel<th>error, rms\n";
  gboolean has_any = FALSE;

  for (guint i = 0; i < fit->glasses->len; i++) {
    const FittedGlass *fitted = &g_array_index (fit->glasses, FittedGlass, i);

    for (guint j = 0; j < fitted->springs->len; j++) {
      const Spring *spring = &g_array_index (fitted->springs, Spring, j);

      fputs (has_any ? "" : heading, file);
      has_any = TRUE;
      put (file, "<tr><th>%s<td>%.3f s<td>%.0f<td>%.2f<td>%.0f px<td>%.1f px\n", fitted->name,
           spring->start_s, spring->stiffness, spring->damping,
           outline_distance (spring->from, spring->to), spring->rms_px);
    }
  }
  fputs (has_any ? "</table>\n" : "", file);
}

static void
put_fit (FILE *file, const Report *report)
{
  put (file, "<h2>The glass that was found</h2>\n<div class=\"found\">\n");
  put_map (file, &report->comparison->fullest);
  put (file, "<div>\n<table>\n<tr><th><th>look<th>x, y, width, height<th>face<th>band<th>rim\n");
  for (guint i = 0; i < report->fit->glasses->len; i++) {
    const FittedGlass *fitted = &g_array_index (report->fit->glasses, FittedGlass, i);
    g_autofree char *look = text_describe_look (fitted);
    Outline at = glass_outline (&fitted->glass);

    put (file, "<tr><th>%s<td>%s<td>%.0f, %.0f, %.0f, %.0f", fitted->name, look, at.x, at.y,
         at.width, at.height);
    for (int zone = ZONE_FACE; zone <= ZONE_RIM; zone++)
      put_rms (file, &report_tallies (report, fitted->name)[zone]);
    put (file, "\n");
  }
  put (file, "</table>\n<p class=\"note\">Places are in px, and errors in levels rms.</p>\n");
  put_motions (file, report->fit);
  put (file, "</div>\n</div>\n");
}

/* Paints what was left out over a copy of the picture. */
static Picture *
with_ink (const Picture *picture, GBytes *ink, guint32 rgb, double opacity)
{
  const guint8 *mask = g_bytes_get_data (ink, NULL);
  Picture *painted = picture_copy (picture);

  for (gsize i = 0; i < g_bytes_get_size (ink); i++)
    for (int c = 0; c < 3 && mask[i]; c++)
      painted->pixels[4 * i + c] +=
          lround (opacity * ((int) (rgb >> 8 * c & 0xff) - painted->pixels[4 * i + c]));
  return painted;
}

/* Each is NULL or a picture of the capture's size. */
typedef struct {
  const Picture *capture, *render, *difference, *ink, *backdrop;
  const char *other; /* The name of the render. */
} Views;

static void
put_views (FILE *file, const Views *views, Box box)
{
  put (file, "<div class=\"views%s\">\n", box.x1 - box.x0 > 2 * (box.y1 - box.y0) ? " wide" : "");
  put_picture (file, views->capture, box, "Capture");
  put_picture (file, views->render, box, views->other);
  put_picture (file, views->difference, box, "Difference, times 8");
  if (views->ink)
    put_picture (file, views->ink, box, "Left out as ink");
  if (views->backdrop)
    put_picture (file, views->backdrop, box, "Rebuilt backdrop");
  put (file, "</div>\n");
}

static gboolean
is_about_glass (const FramePair *frame)
{
  return frame->score == tally_rms (&frame->tallies[ZONE_GLASS]);
}

/* The regions from `first` up to but without `end`; the whole frame if that is nothing. */
static Box
box_around (const FramePair *frame, guint first, guint end, int margin_px)
{
  Box whole = picture_box (frame->capture), box = {whole.x1, whole.y1, 0, 0};

  for (guint i = first; i < end; i++)
    box = box_union (box, outline_box (g_array_index (frame->regions, Region, i).outline));
  box = box_intersect (box_grow (box, margin_px), whole);
  return box_area (box) > 0 && first < end ? box : whole;
}

static void
put_worst (FILE *file, const Report *report, const FramePair *frame)
{
  g_autoptr (Picture) difference = view_pair ("difference", frame->capture, frame->render);
  g_autoptr (Picture) counted = frame->ink ? with_ink (difference, frame->ink, 0, 1) : NULL;
  g_autoptr (Picture) ink = frame->ink ? with_ink (frame->capture, frame->ink, INK_RGB, 0.6) : NULL;
  gboolean is_borrowed = report->comparison->borrows_backdrop;
  g_autoptr (Picture) marked = side_mark (frame, is_borrowed, report->scale);
  g_autofree char *other = text_name_other (report->options);
  Views views = {frame->capture,
                 marked,
                 counted ? counted : difference,
                 ink,
                 is_borrowed ? frame->backdrop : NULL,
                 other};
  guint n_glasses = is_about_glass (frame) ? frame->regions->len : 0;
  int margin_px = PICTURE_MARGIN_PT * report->scale;

  if (!report->footage->capture->is_still)
    put (file, "<h3>At %.3f s: %.2f levels rms on the %s</h3>\n", frame->time_s,
         tally_rms (&frame->tallies[n_glasses ? ZONE_GLASS : ZONE_FRAME]),
         n_glasses ? "glass" : "frame");
  if (!report->footage->capture->is_still || n_glasses < 2 || n_glasses > MAX_CLOSE_UPS) {
    put_views (file, &views, box_around (frame, 0, n_glasses, margin_px));
    return;
  }
  for (guint i = 0; i < n_glasses; i++) {
    put (file, "<h3>%s</h3>\n", g_array_index (frame->regions, Region, i).name);
    put_views (file, &views, box_around (frame, i, i + 1, margin_px));
  }
}

void
html_write_report (const Report *report, FILE *file)
{
  const Comparison *comparison = report->comparison;
  gboolean has_look = comparison && comparison->worst->len > 0;

  fputs (head, file);
  put_opening (file, report);
  put_moves (file, report);
  if (comparison && report->fit && report->fit->glasses->len > 0)
    put_fit (file, report);
  if (has_look)
    put_errors (file, report);
  put_charts (file, report);
  if (has_look)
    put (file, "<h2>%s</h2>\n",
         report->footage->capture->is_still ? "Side by side" : "The worst frames");
  for (guint i = 0; has_look && i < comparison->worst->len; i++)
    put_worst (file, report, &g_array_index (comparison->worst, FramePair, i));
  put (file, "</html>\n");
}
