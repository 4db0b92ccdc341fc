/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/label.h"

#include "config.h"

#ifdef HAVE_PANGO
#include <pango/pangocairo.h>

#include "content/ink.h"

/* Authored. Inter is the nearest free face to the phone's. */
#define DEFAULT_FONT "Inter, Sans Semi-Bold"
#define SHRINK_STEP 0.93f
#define SMALLEST_FRACTION 0.55f
#define LARGEST_FONT_PX 2048.0f
#define LARGEST_LABEL_PX 8192
/* Pango counts in 32 bits, which a long label in a huge font would pass. */
#define LARGEST_FONT_PX_TIMES_BYTES 5e5f

struct GlassTypesetter {
  PangoContext *context;
};

GlassTypesetter *
glass_typesetter_new (void)
{
  GlassTypesetter *typesetter = g_new (GlassTypesetter, 1);
  /* The default map belongs to one thread, and streaming threads come and go. */
  PangoFontMap *fonts = pango_cairo_font_map_new ();
  cairo_font_options_t *options = cairo_font_options_create ();

  /* Video has no subpixel order, and hinting would change a label's width with its size. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  typesetter->context = pango_font_map_create_context (fonts);
  pango_cairo_context_set_font_options (typesetter->context, options);
  pango_context_set_round_glyph_positions (typesetter->context, FALSE);
  cairo_font_options_destroy (options);
  g_object_unref (fonts);
  return typesetter;
}

void
glass_typesetter_free (GlassTypesetter *typesetter)
{
  g_object_unref (typesetter->context);
  g_free (typesetter);
}

static void
set_font (PangoLayout *layout, const GlassContentRequest *request, float fraction)
{
  PangoFontDescription *font =
      pango_font_description_from_string (request->font_desc ?: DEFAULT_FONT);
  PangoFontDescription *defaults = pango_font_description_from_string (DEFAULT_FONT);
  float size = pango_units_to_double (pango_font_description_get_size (font));
  float size_px = size <= 0 ? request->font_pt * request->scale
                  : pango_font_description_get_size_is_absolute (font) ? size
                                                                       : size * request->scale;

  size_px *= request->shrink > 0 ? request->shrink : 1;
  size_px = MIN (size_px * glass_content_density (request) * fraction,
                 LARGEST_FONT_PX_TIMES_BYTES / (strlen (request->source) + 1));
  if (request->weight && !request->font_desc)
    pango_font_description_set_weight (font, request->weight);
  pango_font_description_merge (font, defaults, FALSE);
  pango_font_description_set_absolute_size (font,
                                            CLAMP (size_px, 1, LARGEST_FONT_PX) * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (defaults);
  pango_font_description_free (font);
}

/* Shrinks the font from `*share` of its size to `least_fraction`, until the label fits. */
static gboolean
shrink_to_fit (PangoLayout *layout, const GlassContentRequest *request, float *fraction,
               float least_fraction)
{
  int density = glass_content_density (request), width, height;

  for (;; *fraction *= SHRINK_STEP) {
    set_font (layout, request, *fraction);
    pango_layout_get_pixel_size (layout, &width, &height);
    if (width <= request->width * density && height <= request->height * density)
      return TRUE;
    if (*fraction * SHRINK_STEP < least_fraction)
      return FALSE;
  }
}

static void
fit_label (PangoLayout *layout, const GlassContentRequest *request)
{
  int units_per_px = glass_content_density (request) * PANGO_SCALE;
  float fraction = 1;

  pango_layout_set_width (layout, request->width * units_per_px);
  if (shrink_to_fit (layout, request, &fraction, SMALLEST_FRACTION))
    return;
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_height (layout, request->height * units_per_px);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  shrink_to_fit (layout, request, &fraction, 1 / LARGEST_FONT_PX);
}

static void
fill_room (PangoLayout *layout, const GlassContentRequest *request, PangoRectangle *glyphs)
{
  pango_layout_get_pixel_extents (layout, glyphs, NULL);
  set_font (layout, request,
            MIN ((float) request->width / MAX (glyphs->width, 1),
                 (float) request->height / MAX (glyphs->height, 1)));
  pango_layout_get_pixel_extents (layout, glyphs, NULL);
}

/* The logical box, grown evenly until it holds glyphs that stick out, so the centre stays. */
static PangoRectangle
label_box (PangoLayout *layout)
{
  PangoRectangle ink, box;

  pango_layout_get_pixel_extents (layout, &ink, &box);

  int by_x = MAX (0, MAX (box.x - ink.x, ink.x + ink.width - box.x - box.width));
  int by_y = MAX (0, MAX (box.y - ink.y, ink.y + ink.height - box.y - box.height));

  return (PangoRectangle){box.x - by_x, box.y - by_y, box.width + 2 * by_x, box.height + 2 * by_y};
}

static GlassImage *
paint (PangoLayout *layout, PangoRectangle box, guint32 color)
{
  GlassImage *image = glass_image_new (CLAMP (box.width, 1, LARGEST_LABEL_PX),
                                       CLAMP (box.height, 1, LARGEST_LABEL_PX));
  gsize n_pixels = (gsize) image->width * image->height;

  memset (image->pixels, 0, 4 * n_pixels);

  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height, 4 * image->width);
  cairo_t *cairo = cairo_create (surface);

  cairo_set_source_rgb (cairo, (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
                        (color & 255) / 255.0);
  cairo_move_to (cairo, -box.x, -box.y);
  pango_cairo_show_layout (cairo, layout);
  cairo_destroy (cairo);
  cairo_surface_destroy (surface);

  for (guint32 *pixel = (guint32 *) image->pixels; n_pixels-- > 0; pixel++)
    *pixel = GUINT32_TO_BE (*pixel << 8 | *pixel >> 24); /* Cairo's ARGB word to RGBA bytes. */
  return image;
}

static PangoLayout *
new_layout (GlassTypesetter *typesetter, const GlassContentRequest *request)
{
  PangoLayout *layout = pango_layout_new (typesetter->context);

  pango_layout_set_text (layout, request->source, -1);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  set_font (layout, request, 1);
  return layout;
}

GlassRect
glass_typesetter_measure (GlassTypesetter *typesetter, const GlassContentRequest *request)
{
  g_autoptr (PangoLayout) layout = new_layout (typesetter, request);
  PangoRectangle box = label_box (layout);

  return (GlassRect){0, 0, box.width, box.height};
}

GlassImage *
glass_typesetter_draw (GlassTypesetter *typesetter, const GlassContentRequest *request,
                       GError **error)
{
  g_autoptr (PangoLayout) layout = new_layout (typesetter, request);
  PangoRectangle box;

  if (request->kind == GLASS_CONTENT_LABEL_SHAPE) {
    fill_room (layout, request, &box);
  } else {
    if (request->width > 0)
      fit_label (layout, request);
    box = label_box (layout);
  }
  return paint (layout, box, glass_ink_color (request->ink, request->color));
}

#else

GlassTypesetter *
glass_typesetter_new (void)
{
  return NULL;
}

void
glass_typesetter_free (GlassTypesetter *typesetter)
{
}

GlassRect
glass_typesetter_measure (GlassTypesetter *typesetter, const GlassContentRequest *request)
{
  return (GlassRect){0};
}

GlassImage *
glass_typesetter_draw (GlassTypesetter *typesetter, const GlassContentRequest *request,
                       GError **error)
{
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOSYS,
               "Cannot draw the label \"%s\": this build has no Pango", request->source);
  return NULL;
}

#endif
