/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/sides.h"

#include <string.h>

/* All authored. */
#define HATCH_PITCH_PT 9
#define HATCH_OPACITY 0.3
#define HATCH_RGB 0x808080
#define MARK_PT 2
#define MARK_RGB 0xff7a00
#define LETTERS_ACROSS 28
#define SMALLEST_LETTER_PX 10
#define CAPTION_LINES 2.75

static void
blend (guint8 *pixel, guint32 rgb, double opacity)
{
  for (int c = 0; c < 3; c++)
    pixel[c] += lround (opacity * ((int) (rgb >> 8 * c & 0xff) - pixel[c]));
}

/* Sets the part of a row that is at least `depth_px` inside the outline. */
static void
fill_span (guint8 *row, int width, const Outline *outline, int y, double depth_px, guint8 value)
{
  Box span = box_intersect (outline_span (outline, y, depth_px), (Box){0, y, width, y + 1});

  if (box_area (span) > 0)
    memset (row + span.x0, value, span.x1 - span.x0);
}

Picture *
side_mark (const FramePair *pair, gboolean borrows_backdrop, double scale)
{
  enum {
    OURS,
    HATCHED,
    MARKED
  };
  Picture *side = picture_copy (pair->render);
  const guint8 *ink = pair->ink ? g_bytes_get_data (pair->ink, NULL) : NULL;
  int width = side->width, pitch_px = MAX (lround (HATCH_PITCH_PT * scale), HATCH_PITCH_PT);
  guint8 *kinds = g_malloc (width);

  for (int y = 0; y < side->height; y++) {
    memset (kinds, borrows_backdrop ? HATCHED : OURS, width);
    for (guint i = 0; i < pair->regions->len; i++) {
      const Region *region = &g_array_index (pair->regions, Region, i);
      gboolean is_compared = region->flaw == FLAW_NONE && !region->is_lacking;

      fill_span (kinds, width, &region->outline, y, -MARK_PT * MAX (scale, 1),
                 is_compared ? OURS : MARKED);
      fill_span (kinds, width, &region->outline, y, 0, is_compared ? OURS : HATCHED);
    }
    for (int x = 0; x < width; x++) {
      guint8 *pixel = picture_at (side, x, y);

      if (ink && ink[(gsize) y * width + x])
        memcpy (pixel, picture_at (pair->capture, x, y), 4);
      if (kinds[x] == MARKED)
        blend (pixel, MARK_RGB, 1);
      else if (kinds[x] == HATCHED && (x + y) % pitch_px < pitch_px / 6)
        blend (pixel, HATCH_RGB, HATCH_OPACITY);
    }
  }
  g_free (kinds);
  return side;
}

/* Smaller where it would not fit in `room_px`. `anchor` is 0 for the left edge, and 1 for the
 * right. */
static void
write_line (cairo_t *cairo, const char *text, double size_px, double baseline, double room_px,
            double anchor)
{
  double width = cairo_image_surface_get_width (cairo_get_target (cairo)), margin = size_px / 2;
  cairo_text_extents_t extents;

  cairo_set_font_size (cairo, size_px);
  cairo_text_extents (cairo, text, &extents);

  double shrink = CLAMP ((room_px - 2 * margin) / MAX (extents.x_advance, 1), 0.1, 1);

  cairo_set_font_size (cairo, size_px * shrink);
  cairo_move_to (cairo, margin + anchor * (width - 2 * margin - extents.x_advance * shrink),
                 baseline);
  cairo_show_text (cairo, text);
}

static Picture *
with_caption (const Picture *picture, const char *title, const char *note, double share,
              double anchor)
{
  double size_px =
      MAX (MIN (picture->width, 3 * picture->height) / LETTERS_ACROSS, SMALLEST_LETTER_PX);
  int height = 2 * lround (CAPTION_LINES * size_px / 2);
  Picture *captioned = picture_new (picture->width, picture->height + height);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, picture->width, height);
  cairo_t *cairo = cairo_create (surface);

  cairo_select_font_face (cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  write_line (cairo, title, size_px, 1.2 * size_px, share * picture->width, anchor);
  write_line (cairo, note, 0.8 * size_px, 2.3 * size_px, share * picture->width, anchor);
  cairo_destroy (cairo);
  cairo_surface_flush (surface);
  memcpy (captioned->pixels, picture->pixels, 4 * (gsize) picture->width * picture->height);
  for (int y = 0; y < height; y++) {
    const guint8 *row =
        cairo_image_surface_get_data (surface) + y * cairo_image_surface_get_stride (surface);

    for (int x = 0; x < picture->width; x++)
      memcpy (picture_at (captioned, x, picture->height + y),
              (guint8[]){row[x], row[x], row[x], 255}, 4);
  }
  cairo_surface_destroy (surface);
  return captioned;
}

static char *
describe_marks (const FramePair *pair, const SideStyle *style)
{
  const char *notes[4] = {NULL}, **end = notes;
  gboolean is_marked = FALSE;

  for (guint i = 0; i < pair->regions->len; i++) {
    const Region *region = &g_array_index (pair->regions, Region, i);

    is_marked |= region->flaw != FLAW_NONE || region->is_lacking;
  }
  if (pair->ink)
    *end++ = "Ink is the capture's.";
  if (style->borrows_backdrop)
    *end++ = "Hatched is not ours.";
  if (is_marked)
    *end = "Orange is unmatched.";
  return g_strjoinv (" ", (char **) notes);
}

void
sides_draw (const FramePair *pair, const SideStyle *style, Picture *sides[2])
{
  g_autofree char *time =
      style->shows_time ? g_strdup_printf ("%.3f s", pair->time_s) : g_strdup ("");

  if (g_str_equal (style->mode, "difference")) {
    g_autofree char *title =
        g_strdup_printf ("Difference of %s and %s", style->names[0], style->names[1]);

    sides[0] = with_caption (pair->capture, title, time, 1, 0);
    sides[1] = with_caption (pair->render, "", "", 1, 0);
    return;
  }

  gboolean is_wipe = g_str_equal (style->mode, "wipe");
  g_autoptr (Picture) ours = side_mark (pair, style->borrows_backdrop, style->scale);
  g_autofree char *marks = describe_marks (pair, style);

  sides[0] = with_caption (pair->capture, style->names[0], time, is_wipe ? 0.5 : 1, 0);
  sides[1] =
      with_caption (ours, style->names[1], *marks ? marks : time, is_wipe ? 0.5 : 1, is_wipe);
}
