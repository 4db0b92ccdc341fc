/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The report for people: one page, with its plots and pictures inside it and no script. */
#include "report/plot.h"
#include "report/report.h"

#define WIDEST_PICTURE_PX 1000
#define PICTURE_MARGIN_PT 16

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
    ".views { display: grid; grid-template-columns: repeat(3, 1fr); gap: 8px }\n"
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
put_opening (FILE *file, const Report *report)
{
  const char *scene = report->options->fit ? report->options->fit : report->options->scene_file;
  g_autofree char *title = g_filename_display_basename (report->options->capture);
  g_autofree char *scene_name = scene ? g_filename_display_name (scene) : NULL;
  g_autoptr (GPtrArray) findings = report_findings (report), warnings = report_warnings (report);

  put (file, "<title>%s: glass-compare</title>\n<h1>%s and our render</h1>\n<table>\n", title,
       title);
  put_source (file, "Capture", report->footage->capture);
  put_source (file, "Backdrop", report->footage->backdrop);
  if (scene)
    put (file, "<tr><th>Scene<td>%s<td>%s\n", scene_name, report->fit ? "fitted" : "given");
  put (file, "</table>\n");
  for (guint i = 0; i < warnings->len; i++)
    put (file, "<p class=\"warning\">%s</p>\n", (char *) warnings->pdata[i]);
  put (file, "<ul>\n");
  for (guint i = 0; i < findings->len; i++)
    put (file, "<li>%s\n", (char *) findings->pdata[i]);
  put (file, "</ul>\n");
}

static void
put_errors (FILE *file, const Tally tallies[N_ZONES])
{
  static const char *const titles[N_ZONES] = {"Face",    "Lens band",        "Rim",
                                              "Outside", "All of the glass", "Whole frame"};

  put (file, "<h2>Error, in levels of 255</h2>\n<table class=\"numbers\">\n"
             "<tr><th><th>rms<th>maximum<th>PSNR, dB<th>pixels\n");
  for (int zone = 0; zone < N_ZONES; zone++)
    if (tallies[zone].n_pixels > 0)
      put (file, "<tr><th>%s<td>%.2f<td>%d<td>%.1f<td>%" G_GUINT64_FORMAT "\n", titles[zone],
           tally_rms (&tallies[zone]), tallies[zone].maximum, tally_psnr (&tallies[zone]),
           tallies[zone].n_pixels);
  put (file, "</table>\n");
}

enum {
  INTERVAL = N_ZONES,
  AFTER_DROP,
  REPEAT,
  LAG,
  RENDER_TIME,
};

static double
value_of (const Comparison *comparison, guint frame, int which)
{
  const FrameResult *result = &g_array_index (comparison->frames, FrameResult, frame);
  const Beat *beat = &g_array_index (comparison->cadence.beats, Beat, frame);
  double interval_ms = frame > 0 ? 1000 * (beat->time_s - beat[-1].time_s) : NAN;

  switch (which) {
  case INTERVAL:
    return interval_ms;
  case AFTER_DROP:
    return beat->n_dropped > 0 ? interval_ms : NAN;
  case REPEAT:
    return beat->is_repeat ? interval_ms : NAN;
  case LAG:
    return result->lag_ms;
  case RENDER_TIME:
    return result->render_ms;
  default:
    return result->rms[which];
  }
}

static void
put_plots (FILE *file, const Comparison *comparison)
{
  static const struct {
    const char *title;
    int n_series;
    Series series[4];
  } plots[] = {
      {"Error over time, in levels rms",
       4,
       {{0x0072b2, FALSE, value_of, ZONE_FACE, "face"},
        {0xe69f00, FALSE, value_of, ZONE_LENS, "lens band"},
        {0xcc79a7, FALSE, value_of, ZONE_RIM, "rim"},
        {0x8a9099, FALSE, value_of, ZONE_OUTSIDE, "outside"}}},
      {"How far our motion lags, in ms",
       1,
       {{0x0072b2, TRUE, value_of, LAG, "above 0 we are late, below 0 early"}}},
      {"The capture's frame intervals, in ms",
       3,
       {{0x8a9099, FALSE, value_of, INTERVAL, "interval"},
        {0xd55e00, TRUE, value_of, AFTER_DROP, "after dropped frames"},
        {0x009e73, TRUE, value_of, REPEAT, "repeated frame"}}},
      {"Our render times, in ms", 1, {{0x0072b2, FALSE, value_of, RENDER_TIME, "on the CPU"}}},
  };

  for (guint i = 0; i < G_N_ELEMENTS (plots); i++) {
    g_autoptr (GByteArray) svg = plot_draw (comparison, plots[i].series, plots[i].n_series);

    if (svg) {
      put (file, "<h2>%s</h2>\n", plots[i].title);
      put_image (file, "image/svg+xml", svg, plots[i].title);
    }
  }
}

static void
put_picture (FILE *file, const Picture *picture, Box box, const char *caption)
{
  int reduction = MIN ((box.x1 - box.x0 - 1) / WIDEST_PICTURE_PX + 1, box.y1 - box.y0);
  g_autoptr (Picture) crop = picture_crop (picture, box, reduction);
  g_autoptr (GByteArray) png = picture_to_png (crop);

  put (file, "<figure>");
  put_image (file, "image/png", png, caption);
  put (file, "<figcaption>%s</figcaption></figure>\n", caption);
}

static gboolean
is_about_glass (const WorstFrame *frame)
{
  return frame->score == tally_rms (&frame->tallies[ZONE_GLASS]);
}

/* The glass, unless the error lies elsewhere. */
static Box
box_of_interest (const WorstFrame *frame, int margin_px)
{
  Box whole = picture_box (frame->capture), box = {whole.x1, whole.y1, 0, 0};

  for (guint i = 0; i < frame->regions->len; i++)
    box = box_union (box, outline_box (g_array_index (frame->regions, Region, i).outline));
  box = box_intersect (box_grow (box, margin_px), whole);
  return box_area (box) > 0 && is_about_glass (frame) ? box : whole;
}

static gboolean
put_worst (FILE *file, const Report *report, const WorstFrame *frame, GError **error)
{
  g_autoptr (Picture) difference = view_pair ("difference", frame->capture, frame->render, error);
  Box box = box_of_interest (frame, PICTURE_MARGIN_PT * report->scale);

  if (!difference)
    return FALSE;
  if (!report->footage->capture->is_still)
    put (file, "<h3>At %.3f s: %.2f levels rms on the %s</h3>\n", frame->time_s,
         tally_rms (&frame->tallies[is_about_glass (frame) ? ZONE_GLASS : ZONE_FRAME]),
         is_about_glass (frame) ? "glass" : "frame");
  put (file, "<div class=\"views\">\n");
  put_picture (file, frame->capture, box, "Capture");
  put_picture (file, frame->render, box, "Our render");
  put_picture (file, difference, box, "Difference, times 8");
  put (file, "</div>\n");
  return TRUE;
}

gboolean
report_write_html (const Report *report, FILE *file, GError **error)
{
  const GArray *worst = report->comparison->worst;

  fputs (head, file);
  put_opening (file, report);
  put_errors (file, report->comparison->tallies);
  put_plots (file, report->comparison);
  put (file, "<h2>%s</h2>\n",
       report->footage->capture->is_still ? "The frame" : "The worst frames");
  for (guint i = 0; i < worst->len; i++)
    if (!put_worst (file, report, &g_array_index (worst, WorstFrame, i), error))
      return FALSE;
  put (file, "</html>\n");
  return TRUE;
}
