/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/view.h"

#include <string.h>

#include "media/messages.h"

/* As glasscompare's defaults. */
#define DIFFERENCE_GAIN 8
#define BLINK_S 0.5
/* All authored. */
#define HATCH_PITCH_PT 9
#define MARK_PT 2
#define LETTERS_ACROSS 28

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_pattern_t, cairo_pattern_destroy)

static void
use_picture (cairo_t *cairo, const Picture *picture, int x)
{
  g_autoptr (cairo_surface_t) surface = picture_surface (picture);

  cairo_set_source_surface (cairo, surface, x, 0);
}

static void
trace_outline (cairo_t *cairo, Outline at, double out_px)
{
  double radius = MIN (at.radius, outline_short_side (at) / 2);

  cairo_new_path (cairo);
  for (int i = 0; i < 4; i++)
    cairo_arc (cairo, at.x + (i == 0 || i == 3 ? at.width - radius : radius),
               at.y + (i < 2 ? at.height - radius : radius), radius + out_px, i * G_PI_2,
               (i + 1) * G_PI_2);
  cairo_close_path (cairo);
}

static cairo_pattern_t *
hatching_new (int pitch_px)
{
  g_autoptr (cairo_surface_t) tile =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, pitch_px, pitch_px);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (tile);
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface (tile);

  for (int i = 0; i < pitch_px * pitch_px; i++)
    pixels[i] = (i % pitch_px + i / pitch_px) % pitch_px < pitch_px / 6 ? 0x4d262626 : 0;
  cairo_surface_mark_dirty (tile);
  cairo_pattern_set_extend (pattern, CAIRO_EXTEND_REPEAT);
  return pattern;
}

static gboolean
is_compared (const Region *region)
{
  return region->flaw == FLAW_NONE && !region->is_lacking;
}

/* Hatches what is not ours, and outlines the glass that is not compared. Returns `side`. */
static Picture *
mark (const Report *report, const Pair *pair, Picture *side)
{
  double scale = MAX (pair->scale, 1);
  g_autoptr (cairo_surface_t) surface = picture_surface (side);
  g_autoptr (cairo_t) cairo = cairo_create (surface);
  g_autoptr (cairo_pattern_t) hatching = hatching_new (lround (HATCH_PITCH_PT * scale));

  cairo_set_line_width (cairo, MARK_PT * scale);
  cairo_set_fill_rule (cairo, CAIRO_FILL_RULE_EVEN_ODD);
  /* From the top down, each glass is clipped out of the marks that lie below it. */
  for (guint i = pair->regions->len; i-- > 0;) {
    const Region *region = &g_array_index (pair->regions, Region, i);

    if (!is_compared (region)) {
      trace_outline (cairo, region->outline, MARK_PT * scale);
      cairo_set_source (cairo, hatching);
      cairo_fill (cairo);
      trace_outline (cairo, region->outline, MARK_PT * scale / 2);
      cairo_set_source_rgb (cairo, 1, 122 / 255.0, 0);
      cairo_stroke (cairo);
    }
    trace_outline (cairo, region->outline, MARK_PT * scale);
    cairo_rectangle (cairo, 0, 0, side->width, side->height);
    cairo_clip (cairo);
  }
  cairo_set_source (cairo, hatching);
  cairo_paint_with_alpha (cairo, report->footage->borrows_backdrop);
  return side;
}

Picture *
view_ours (const Report *report, const Pair *pair)
{
  Picture *inked = picture_copy (pair->render);

  for (gsize i = 0; pair->ink && i < glass_box_area (picture_box (inked)); i++)
    if (pair->ink[i])
      memcpy (inked->pixels + 4 * i, pair->capture->pixels + 4 * i, 4);
  return mark (report, pair, inked);
}

Picture *
view_difference (const Report *report, const Pair *pair)
{
  Picture *view = picture_copy (pair->capture);

  for (gsize i = 0, n = 4 * glass_box_area (picture_box (view)); i < n; i++)
    view->pixels[i] =
        pair->ink && pair->ink[i / 4]
            ? 0
            : MIN (DIFFERENCE_GAIN * ABS (view->pixels[i] - pair->render->pixels[i]), 255);
  return mark (report, pair, view);
}

Picture *
view_ink (const Pair *pair)
{
  static const guint8 magenta[4] = {200, 0, 255, 255};
  Picture *view = picture_copy (pair->capture);

  for (gsize i = 0, n = 4 * glass_box_area (picture_box (view)); i < n; i++)
    if (pair->ink[i / 4])
      view->pixels[i] = (2 * view->pixels[i] + 3 * magenta[i % 4]) / 5;
  return view;
}

/* Shows the part of a side that lies in `box`, which begins `x` px into it, and two lines of text
 * below that. A line that is too long is made smaller. */
static void
draw_side (cairo_t *cairo, const Picture *side, int x, Box box, double size_px, const char *title,
           const char *note)
{
  use_picture (cairo, side, box.x0 - x);
  cairo_rectangle (cairo, box.x0, 0, box.x1 - box.x0, box.y1);
  cairo_fill (cairo);
  cairo_set_source_rgb (cairo, 1, 1, 1);
  for (int i = 0; i < 2; i++) {
    cairo_text_extents_t extents;

    cairo_set_font_size (cairo, size_px);
    cairo_text_extents (cairo, i ? note : title, &extents);
    cairo_set_font_size (cairo,
                         size_px * CLAMP ((box.x1 - box.x0 - size_px) / MAX (extents.x_advance, 1),
                                          0.1, i ? 0.8 : 1));
    cairo_move_to (cairo, box.x0 + size_px / 2, box.y1 + (1.2 + 1.1 * i) * size_px);
    cairo_show_text (cairo, i ? note : title);
  }
}

Picture *
view_draw (const Report *report, const Pair *pair, double time_s, int multiple)
{
  const Footage *footage = report->footage;
  ViewMode mode = report->options->mode;
  int width = pair->capture->width, height = pair->capture->height, n_unmatched = 0;
  double size_px = MAX (MIN (width, 3 * height) / LETTERS_ACROSS, 10);
  Picture *view =
      picture_new (GST_ROUND_UP_N (mode == VIEW_SIDE_BY_SIDE ? 2 * width : width, multiple),
                   GST_ROUND_UP_N (height + (int) (2.75 * size_px), multiple));
  g_autoptr (cairo_surface_t) surface = picture_surface (view);
  g_autoptr (cairo_t) cairo = cairo_create (surface);
  g_autoptr (Picture) ours =
      mode == VIEW_DIFFERENCE ? view_difference (report, pair) : view_ours (report, pair);

  for (EACH (Region, region, pair->regions))
    n_unmatched += !is_compared (region);

  g_autofree char *name = g_path_get_basename (footage->capture->name);
  g_autofree char *other =
      g_strconcat (mode == VIEW_DIFFERENCE ? name : "", mode == VIEW_DIFFERENCE ? " less " : "",
                   footage->against ? report_other_name (report) : "glassfilter, ",
                   footage->against ? "" : report->footage->settings.profile->value_nick, NULL);
  g_autofree char *time =
      footage->capture->is_still ? g_strdup ("") : g_strdup_printf ("%.3f s", time_s);
  g_autofree char *marks = g_strconcat (
      time, *time ? ". " : "",
      !pair->ink                ? ""
      : mode == VIEW_DIFFERENCE ? "Ink is left out. "
                                : "Ink is the capture's. ",
      footage->backdrop_kind == BACKDROP_FRAME ? "The backdrop is the capture's. " : "",
      footage->borrows_backdrop ? "Hatched is not ours. " : "",
      n_unmatched ? "Orange is unmatched." : "", NULL);
  /* Where our side begins. */
  int split = mode == VIEW_WIPE         ? width / 2
              : mode == VIEW_DIFFERENCE ? 0
              : mode == VIEW_BLINK      ? width * (fmod (time_s, 2 * BLINK_S) < BLINK_S)
                                        : width;
  int end = mode == VIEW_SIDE_BY_SIDE ? 2 * width : width;

  cairo_select_font_face (cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  if (split > 0)
    draw_side (cairo, pair->capture, 0, (Box){0, 0, split, height}, size_px, name, time);
  if (split < end)
    draw_side (cairo, ours, split % width, (Box){split, 0, end, height}, size_px, other, marks);
  if (cairo_status (cairo) != CAIRO_STATUS_SUCCESS)
    fail ("Cannot draw the picture: %s", cairo_status_to_string (cairo_status (cairo)));
  return view;
}

static cairo_status_t
append_bytes (void *text, const unsigned char *data, unsigned int length)
{
  g_string_append_len (text, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

GString *
view_to_png (const Picture *view)
{
  g_autoptr (cairo_surface_t) surface = picture_surface (view);
  GString *png = g_string_new (NULL);
  cairo_status_t status = cairo_surface_write_to_png_stream (surface, append_bytes, png);

  if (status != CAIRO_STATUS_SUCCESS)
    fail ("Cannot write the picture: %s", cairo_status_to_string (status));
  return png;
}
