/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/symbol.h"

#include <gio/gio.h>

#include "config.h"

#ifdef HAVE_PANGO
#include <cairo.h>

/* Authored: each symbol is drawn on a square grid of this side, with a round pen of this width. */
#define GRID 24.0
#define PEN 2.0

/* A path has SVG's absolute commands M, L, H, V, C and Z, and three more:
 *   A x y radius from to       an arc about (x, y), in degrees clockwise from the right
 *   O x y radius               a circle
 *   R x y width height radius  a rounded rectangle */
struct GlassSymbol {
  const char *name;
  const char *solid; /* Filled, and outlined with the pen, which rounds its corners. */
  const char *line;  /* Drawn with the pen. */
  int turn_degrees;  /* Clockwise, about the middle. */
  int n_copies;      /* If more than 1, it is repeated evenly around the middle. */
};

#define FORWARD "M3.5 7.2V16.8L11 12Z M14 7.2V16.8L21.5 12Z"
#define NEXT "M5.5 6V18L15 12Z", "M18.5 6V18"
#define SPEAKER "M2.5 10V14H5.5L9.5 17.5V6.5L5.5 10Z"
#define ARROW NULL, "M4 12H20 M13.5 5.5L20 12L13.5 18.5"
#define CHEVRON NULL, "M9 4.5L16.5 12L9 19.5"

static const GlassSymbol symbols[] = {
    {"play", "M7.5 4.5V19.5L20 12Z"},
    {"pause", "R6.5 5 3 14 0.3 R14.5 5 3 14 0.3"},
    {"stop", "R5.5 5.5 13 13 1.5"},
    {"backward", FORWARD, .turn_degrees = 180},
    {"forward", FORWARD},
    {"previous", NEXT, 180},
    {"next", NEXT},
    {"volume", SPEAKER, "M14 9.2A9.5 12 5.3 -32 32 M17.6 6A9.5 12 10.1 -36.5 36.5"},
    {"volume-low", SPEAKER, "M14 9.2A9.5 12 5.3 -32 32"},
    {"mute", SPEAKER, "M15 9L21 15 M21 9L15 15"},
    {"fullscreen", NULL, "M4 9A6 6 2 180 270H9", .n_copies = 4},
    {"subtitles", NULL, "R2.5 5 19 14 3 M6.5 11.5H9 M12.5 11.5H17.5 M6.5 15H12.5 M16 15H17.5"},
    {"arrow-left", ARROW, 180},
    {"arrow-right", ARROW},
    {"arrow-up", ARROW, 270},
    {"arrow-down", ARROW, 90},
    {"chevron-left", CHEVRON, 180},
    {"chevron-right", CHEVRON},
    {"chevron-up", CHEVRON, 270},
    {"chevron-down", CHEVRON, 90},
    {"check", NULL, "M4.5 13L10 19L19.5 5.5"},
    {"close", NULL, "M5.5 5.5L18.5 18.5 M18.5 5.5L5.5 18.5"},
    {"plus", NULL, "M4 12H20 M12 4V20"},
    {"minus", NULL, "M4 12H20"},
    {"more", "O5 12 1 O12 12 1 O19 12 1"},
    {"search", NULL, "O10.3 10.3 6.6 M15.2 15.2L20.3 20.3"},
    {"home", "M12 3.5L20 10.5V20H15.3V13.5H8.7V20H4V10.5Z"},
    {"library", "R4 11 16 9 1.5", "M6 7H18 M8 3.5H16"},
    {"share", NULL,
     "M8.3 9.5A7.5 12 2.5 270 180A7.5 18.5 2.5 180 90A16.5 18.5 2.5 90 0A16.5 12 2.5 0 -90H15.7 "
     "M12 14.5V2.7 M8.8 5.7L12 2.5L15.2 5.7"},
    {"heart", "M12 20C7 16.6 3.5 13.2 3.5 9.3C3.5 6.7 5.4 5 7.6 5C9.6 5 11 6.3 12 8.6"
              "C13 6.3 14.4 5 16.4 5C18.6 5 20.5 6.7 20.5 9.3C20.5 13.2 17 16.6 12 20Z"},
    {"star", "M12 3.4L14.3 9.7L21 9.9L15.7 14L17.5 20.4L12 16.7L6.5 20.4L8.3 14L3 9.9L9.7 9.7Z"},
    {"person", "O12 7.3 3.4 M5 20C5 17.3 8 15 12 15C16 15 19 17.3 19 20Z"},
    {"gear", "M10.6 6.2L11.3 3H12.7L13.4 6.2Z",
     "M12 5.8A12 12 6.2 -90 -45 M12 7.4A12 12 4.6 -90 -45", .n_copies = 8},
    {"bell", "M4.8 16.5C6.2 15 6.8 13.6 6.8 10.3C6.8 6.4 8.8 4 12 4C15.2 4 17.2 6.4 17.2 10.3"
             "C17.2 13.6 17.8 15 19.2 16.5Z M10.6 20C11.2 20.9 12.8 20.9 13.4 20Z"},
    {"pin", "M12 21C8.8 17.4 5.5 13.6 5.5 9.5A12 9.5 6.5 180 360C18.5 13.6 15.2 17.4 12 21Z "
            "O12 9.5 3.7"},
    {"info", NULL, "O12 12 9 M12 7.6V7.8 M12 11.5V16.5"},
    {"edit", NULL, "M4 20L5 15.5L15.9 4.6A17.65 6.35 2.475 225 405L8.5 19Z M14.2 6.3L17.7 9.8"},
    {"copy", NULL,
     "R8.5 8.5 12 12 2.5 M5.5 15.5A5.5 13.5 2 90 180A6 6 2.5 180 270A13.5 5.5 2 270 360"},
    {"folder", NULL,
     "M3 7A5 7 2 180 270H9L11.3 7.3A19 9.3 2 270 360A19 17.5 2 0 90A5 17.5 2 90 180Z M3 11H21"},
    {"trash", NULL,
     "M4 6.5H20 M9 6.5A10.5 4.5 1.5 180 270A13.5 4.5 1.5 270 360V6.5 "
     "M5.8 6.5A8.6 19 2 177 90A15.4 19 2 90 3L18.2 6.5 M10.1 10.5L10.3 17 M13.9 10.5L13.7 17"},
};

const GlassSymbol *
glass_symbol_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (symbols); i++) {
    if (g_ascii_strcasecmp (symbols[i].name, name) == 0)
      return &symbols[i];
    g_string_append_printf (names, "%s%s", i ? ", " : "", symbols[i].name);
  }
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               "there is no such symbol; expected one of %s", names->str);
  return NULL;
}

static void
add_arc (cairo_t *cairo, double x, double y, double radius, double from_degrees, double to_degrees)
{
  (to_degrees > from_degrees ? cairo_arc : cairo_arc_negative) (
      cairo, x, y, radius, from_degrees * G_PI / 180, to_degrees * G_PI / 180);
}

static void
add_rounded (cairo_t *cairo, double x, double y, double width, double height, double radius)
{
  cairo_new_sub_path (cairo);
  add_arc (cairo, x + radius, y + radius, radius, 180, 270);
  add_arc (cairo, x + width - radius, y + radius, radius, 270, 360);
  add_arc (cairo, x + width - radius, y + height - radius, radius, 0, 90);
  add_arc (cairo, x + radius, y + height - radius, radius, 90, 180);
  cairo_close_path (cairo);
}

static void
add_path (cairo_t *cairo, const char *path)
{
  while (path && *path) {
    char command = *path++;
    double n[6] = {0}, x, y;

    for (guint i = 0; i < G_N_ELEMENTS (n); i++)
      n[i] = g_ascii_strtod (path, (char **) &path);
    cairo_get_current_point (cairo, &x, &y);
    if (command == 'M')
      cairo_move_to (cairo, n[0], n[1]);
    else if (command == 'L')
      cairo_line_to (cairo, n[0], n[1]);
    else if (command == 'H')
      cairo_line_to (cairo, n[0], y);
    else if (command == 'V')
      cairo_line_to (cairo, x, n[0]);
    else if (command == 'C')
      cairo_curve_to (cairo, n[0], n[1], n[2], n[3], n[4], n[5]);
    else if (command == 'A')
      add_arc (cairo, n[0], n[1], n[2], n[3], n[4]);
    else if (command == 'O')
      add_rounded (cairo, n[0] - n[2], n[1] - n[2], 2 * n[2], 2 * n[2], n[2]);
    else if (command == 'R')
      add_rounded (cairo, n[0], n[1], n[2], n[3], n[4]);
    else if (command == 'Z')
      cairo_close_path (cairo);
  }
}

static void
add_copies (cairo_t *cairo, const GlassSymbol *symbol, const char *path)
{
  int n_copies = MAX (symbol->n_copies, 1);

  for (int i = 0; i < n_copies; i++) {
    cairo_save (cairo);
    cairo_rotate (cairo, (symbol->turn_degrees + 360.0 * i / n_copies) * G_PI / 180);
    cairo_translate (cairo, -GRID / 2, -GRID / 2);
    add_path (cairo, path);
    cairo_restore (cairo);
  }
}

GlassImage *
glass_symbol_draw (const GlassSymbol *symbol, int side_px)
{
  GlassImage *image = glass_image_new (side_px, side_px);
  /* White that is premultiplied has four equal bytes, so cairo's order of them does not matter. */
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data (memset (image->pixels, 0, 4 * (gsize) side_px * side_px),
                                           CAIRO_FORMAT_ARGB32, side_px, side_px, 4 * side_px);
  cairo_t *cairo = cairo_create (surface);

  cairo_translate (cairo, side_px / 2.0, side_px / 2.0);
  cairo_scale (cairo, side_px / GRID, side_px / GRID);
  cairo_set_source_rgb (cairo, 1, 1, 1);
  cairo_set_fill_rule (cairo, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_line_width (cairo, PEN);
  cairo_set_line_cap (cairo, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cairo, CAIRO_LINE_JOIN_ROUND);
  add_copies (cairo, symbol, symbol->solid);
  cairo_fill_preserve (cairo);
  add_copies (cairo, symbol, symbol->line);
  cairo_stroke (cairo);
  cairo_destroy (cairo);
  cairo_surface_destroy (surface);
  return image;
}

#else

const GlassSymbol *
glass_symbol_find (const char *name, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               "this build has no Pango, with whose cairo symbols are drawn");
  return NULL;
}

GlassImage *
glass_symbol_draw (const GlassSymbol *symbol, int side_px)
{
  g_return_val_if_reached (NULL);
}

#endif
