/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/label.h"

#include <pango/pangocairo.h>

#include "content/ink.h"
#include "content/typesetter.h"

/* Cairo keeps a path to 1/256 px. Outlines are taken at this one zoom, which is precise enough for
 * the largest text and does not make a new font for each size. */
#define OUTLINE_ZOOM 32

GlassLabelSize
glass_label_measure (const GlassContentRequest *request)
{
  float zoom;
  const GlassTypeset *typeset = glass_typesetter_lock (request, &zoom);
  GlassLabelSize size = {typeset->lines.width * zoom, typeset->lines.height * zoom,
                         GLASS_UNITS_PER_EM * zoom, typeset->is_rtl, typeset->shortfall};

  glass_typesetter_unlock ();
  return size;
}

static void
check_fonts (const GlassContentRequest *request, GlassWarnings *warnings)
{
  float zoom;
  const GlassTypeset *typeset = glass_typesetter_lock (request, &zoom);

  if (typeset->unknown_family)
    glass_warnings_add (warnings, typeset->unknown_family,
                        "font-desc names the family \"%s\", which is not installed, so another "
                        "font is used; fc-list shows those that are",
                        typeset->unknown_family);
  if (typeset->missing) {
    g_autofree char *script =
        g_strdup_printf ("script %d", g_unichar_get_script (typeset->missing));

    glass_warnings_add (warnings, script,
                        "No installed font has U+%04X of \"%s\", so it is drawn as a box",
                        typeset->missing, request->source);
  }
  glass_typesetter_unlock ();
}

gboolean
glass_label_is_markup (const char *text)
{
  return pango_parse_markup (text, -1, 0, NULL, NULL, NULL, NULL);
}

static void
add_outline (cairo_t *cairo, PangoLayoutLine *line)
{
  /* It has no bounds, or glyphs beyond them would be left out. */
  cairo_surface_t *surface = cairo_recording_surface_create (CAIRO_CONTENT_ALPHA, NULL);
  cairo_t *tracer = cairo_create (surface);

  cairo_scale (tracer, OUTLINE_ZOOM, OUTLINE_ZOOM);
  cairo_move_to (tracer, 0, 0);
  pango_cairo_layout_line_path (tracer, line);

  cairo_path_t *path = cairo_copy_path (tracer);

  cairo_append_path (cairo, path);
  cairo_path_destroy (path);
  cairo_destroy (tracer);
  cairo_surface_destroy (surface);
}

/* Draws the `box` of the typeset text, and releases the typesetter. `zoom` is px per unit, and
 * baselines lie on multiples of `grid_px`. */
static GlassImage *
paint_and_unlock (const GlassTypeset *typeset, const GlassContentRequest *request, GlassRect box,
                  float zoom, int grid_px)
{
  GlassImage *image = glass_image_new (
      CLAMP (ceilf (box.width * zoom / grid_px) * grid_px, 1, GLASS_MAX_IMAGE_PX),
      CLAMP (ceilf (box.height * zoom / grid_px) * grid_px, 1, GLASS_MAX_IMAGE_PX));
  gsize n_pixels = (gsize) image->width * image->height;
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      memset (image->pixels, 0, 4 * n_pixels), CAIRO_FORMAT_ARGB32, image->width, image->height,
      4 * image->width);
  cairo_t *cairo = cairo_create (surface);
  guint32 color = glass_ink_color (request->ink, request->color);

  cairo_set_source_rgb (cairo, (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
                        (color & 255) / 255.0);
  for (guint i = 0; i < typeset->lines.lines->len; i++) {
    const GlassLine *line = glass_lines_at (&typeset->lines, i);
    float x = glass_line_start (&typeset->lines, line, request->align) - box.x - box.width / 2;
    float y_px = image->height / 2.0f + (line->baseline - box.y - box.height / 2) * zoom;

    cairo_identity_matrix (cairo);
    cairo_translate (cairo, roundf (image->width / 2.0f + x * zoom),
                     roundf (y_px / grid_px) * grid_px);
    cairo_scale (cairo, zoom, zoom);
    cairo_move_to (cairo, 0, 0);
    /* Outlines have no colours. But Cairo puts a glyph that it shows on a whole pixel, and keeps a
     * picture of it for each size. */
    if (typeset->has_colors)
      pango_cairo_show_layout_line (cairo, line->line);
    else
      add_outline (cairo, line->line);
  }
  glass_typesetter_unlock ();
  cairo_fill (cairo);
  cairo_destroy (cairo);
  cairo_surface_destroy (surface);

  for (guint32 *pixel = (guint32 *) image->pixels; n_pixels-- > 0; pixel++)
    *pixel = GUINT32_TO_BE (*pixel << 8 | *pixel >> 24); /* Cairo's ARGB word to RGBA bytes. */
  return image;
}

static GlassRect
glyph_box (const GlassLines *lines, GlassAlign align)
{
  GlassRect box = {0};

  for (guint i = 0; i < lines->lines->len; i++) {
    const GlassLine *line = glass_lines_at (lines, i);
    PangoRectangle ink;

    pango_layout_line_get_extents (line->line, &ink, NULL);

    GlassRect own = {glass_line_start (lines, line, align) + pango_units_to_double (ink.x),
                     line->baseline + pango_units_to_double (ink.y),
                     pango_units_to_double (ink.width), pango_units_to_double (ink.height)};

    if (ink.width > 0)
      box = box.width > 0 ? glass_rect_union (box, own) : own;
  }
  return box;
}

/* The box has room for any digit in the place of each, so that a clock neither moves nor changes
 * size as it ticks. */
static GlassImage *
draw_shape (const GlassContentRequest *request)
{
  g_autofree char *text = g_strdup (request->source);
  GlassContentRequest variant = *request;
  GlassRect box = {0};
  float zoom;

  variant.source = text;
  for (int digit = '0'; digit <= '9'; digit++) {
    for (char *c = text; *c && !request->is_markup; c++)
      *c = g_ascii_isdigit (*c) ? digit : *c;

    GlassRect own = glyph_box (&glass_typesetter_lock (&variant, &zoom)->lines, request->align);

    glass_typesetter_unlock ();
    box = box.width > 0 ? glass_rect_union (box, own) : own;
  }

  const GlassTypeset *typeset = glass_typesetter_lock (request, &zoom);

  box = glass_rect_union (box, glyph_box (&typeset->lines, request->align));
  /* One px is for the baseline to be rounded in. */
  zoom = MIN (request->width / MAX (box.width, 1), (request->height - 1) / MAX (box.height, 1));
  return paint_and_unlock (typeset, request, glass_rect_grow (box, 0, 0.5f / zoom), zoom, 1);
}

GlassImage *
glass_label_draw (const GlassContentRequest *request, GlassWarnings *warnings, GError **error)
{
  check_fonts (request, warnings);
  if (request->kind == GLASS_CONTENT_LABEL_SHAPE)
    return draw_shape (request);

  float zoom;
  const GlassTypeset *typeset = glass_typesetter_lock (request, &zoom);
  GlassRect box = {0, 0, typeset->lines.width, typeset->lines.height};

  /* Half a px above and below is for the baselines to be rounded in. */
  return paint_and_unlock (typeset, request,
                           glass_rect_grow (box, typeset->lines.overhang, 0.5f / zoom),
                           zoom * request->density, MAX (request->density, 1));
}
