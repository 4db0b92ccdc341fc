/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/picture.h"

#include <gio/gio.h>

#include "config.h"

#ifdef HAVE_GDK_PIXBUF
#include "content/debug.h"
#include "content/decode.h"

/* Authored. An SVG is drawn in this size when it is loaded. That serves all but the largest icons,
 * so a frame does not wait for a drawing, however much is in it. */
#define SVG_WIDTH_PX 2048
#define SVG_HEIGHT_PX 512
#define SMALLEST_LEVEL_PX 32
/* Authored. Scaling blurs less from a level of twice the size, which a small image can afford. */
#define SMALL_PIXELS (256 * 256)
/* Authored: an SVG that covers a frame is cropped before it is drawn, if it is this much larger. */
#define MAX_OVERDRAW 4

struct GlassPicture {
  GPtrArray *levels; /* A mipmap: GdkPixbufs, each half the size of the one before. */
  GBytes *svg;       /* For sizes above the first level. NULL for a bitmap. */
  int svg_size[2];
};

static void
add_levels (GPtrArray *levels, GdkPixbuf *level, int max_pixels)
{
  for (;;) {
    int width = gdk_pixbuf_get_width (level), height = gdk_pixbuf_get_height (level);

    /* This level has enough detail, so the larger ones are not needed. */
    if (width * height >= max_pixels)
      g_ptr_array_set_size (levels, 0);
    g_ptr_array_add (levels, level);
    if (MAX (width, height) <= SMALLEST_LEVEL_PX)
      return;
    level = gdk_pixbuf_scale_simple (level, (width + 1) / 2, (height + 1) / 2, GDK_INTERP_BILINEAR);
  }
}

GlassPicture *
glass_picture_new (GBytes *bytes, int max_pixels, GlassPictureInfo *info, GError **error)
{
  GlassPicture picture = {0};

  *info = (GlassPictureInfo){.is_scalable = glass_is_svg (bytes)};

  GdkPixbuf *first = info->is_scalable ? glass_decode_svg (bytes, SVG_WIDTH_PX, SVG_HEIGHT_PX,
                                                           picture.svg_size, error)
                                       : glass_decode_bitmap (bytes, &info->warning, error);

  if (!first)
    return NULL;
  if (info->is_scalable && glass_svg_links_picture (bytes))
    info->warning = "It links to another picture, which is left out; embed that in it";
  info->width = info->is_scalable ? picture.svg_size[0] : gdk_pixbuf_get_width (first);
  info->height = info->is_scalable ? picture.svg_size[1] : gdk_pixbuf_get_height (first);
  picture.svg = info->is_scalable ? g_bytes_ref (bytes) : NULL;
  picture.levels = g_ptr_array_new_with_free_func (g_object_unref);
  add_levels (picture.levels, first, max_pixels);
  return g_memdup2 (&picture, sizeof picture);
}

void
glass_picture_free (GlassPicture *picture)
{
  g_ptr_array_unref (picture->levels);
  g_bytes_unref (picture->svg);
  g_free (picture);
}

static gboolean
is_at_least (const GdkPixbuf *pixbuf, int width, int height)
{
  return gdk_pixbuf_get_width (pixbuf) >= width && gdk_pixbuf_get_height (pixbuf) >= height;
}

/* The smallest level of at least this size, or else the first. */
static GdkPixbuf *
choose_level (const GlassPicture *picture, int width, int height)
{
  guint level = picture->levels->len - 1;

  while (level > 0 && !is_at_least (picture->levels->pdata[level], width, height))
    level--;
  return picture->levels->pdata[level];
}

static GlassImage *
premultiply (const GdkPixbuf *pixbuf, gboolean opaque)
{
  GlassImage *image =
      glass_image_new (gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf));
  int n_channels = gdk_pixbuf_get_n_channels (pixbuf);
  guint8 *out = image->pixels;

  for (int y = 0; y < image->height; y++) {
    const guint8 *in =
        gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);

    for (int x = 0; x < image->width; x++, in += n_channels, out += 4) {
      int alpha = n_channels == 4 ? in[3] : 255;

      for (int c = 0; c < 3; c++)
        out[c] = (in[c] * alpha + 127) / 255;
      out[3] = opaque ? 255 : alpha;
    }
  }
  return image;
}

static GdkPixbuf *
draw_svg_covering (const GlassPicture *picture, int width, int height, GError **error)
{
  double zoom = MAX ((double) width / picture->svg_size[0], (double) height / picture->svg_size[1]);
  double whole_width = ceil (picture->svg_size[0] * zoom),
         whole_height = ceil (picture->svg_size[1] * zoom);

  if (whole_width * whole_height > (double) MAX_OVERDRAW * width * height ||
      MAX (whole_width, whole_height) > GLASS_MAX_FRAME_PX)
    return glass_decode_svg_cropped (picture->svg, picture->svg_size, width, height, error);
  return glass_decode_svg (picture->svg, whole_width, whole_height, NULL, error);
}

/* The pixels to scale to this size, or to cover it. An SVG is drawn anew if no level is large
 * enough, and for a wallpaper, which is drawn ahead of time. */
static GdkPixbuf *
source_for (const GlassPicture *picture, int width, int height, gboolean covers)
{
  int excess = (gint64) width * height <= SMALL_PIXELS ? 2 : 1;
  GdkPixbuf *level = choose_level (picture, excess * width, excess * height), *drawn;
  g_autoptr (GError) error = NULL;

  if (!picture->svg || (!covers && is_at_least (level, width, height)))
    return g_object_ref (level);
  drawn = covers ? draw_svg_covering (picture, width, height, &error)
                 : glass_decode_svg (picture->svg, width, height, NULL, &error);
  if (!drawn)
    GST_WARNING ("cannot draw an SVG at %dx%d, so it is scaled: %s", width, height, error->message);
  return drawn ? drawn : g_object_ref (level);
}

GlassImage *
glass_picture_draw (const GlassPicture *picture, int width, int height)
{
  g_autoptr (GdkPixbuf) source = source_for (picture, width, height, FALSE);
  g_autoptr (GdkPixbuf) scaled =
      gdk_pixbuf_scale_simple (source, width, height, GDK_INTERP_BILINEAR);

  return premultiply (scaled, FALSE);
}

GlassImage *
glass_picture_draw_covering (const GlassPicture *picture, int width, int height, float pixel_aspect)
{
  int square_width = CLAMP (lrintf (width * pixel_aspect), 1, GLASS_MAX_FRAME_PX);
  g_autoptr (GdkPixbuf) source = source_for (picture, square_width, height, TRUE);
  double have_width = gdk_pixbuf_get_width (source) / pixel_aspect;
  double have_height = gdk_pixbuf_get_height (source);
  double zoom = MAX (width / have_width, height / have_height);

  if (have_width == width && have_height == height && pixel_aspect == 1)
    return premultiply (source, TRUE);

  g_autoptr (GdkPixbuf) cropped =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, gdk_pixbuf_get_has_alpha (source), 8, width, height);

  gdk_pixbuf_scale (source, cropped, 0, 0, width, height, round ((width - have_width * zoom) / 2),
                    round ((height - have_height * zoom) / 2), zoom / pixel_aspect, zoom,
                    GDK_INTERP_BILINEAR);
  return premultiply (cropped, TRUE);
}

#else

GlassPicture *
glass_picture_new (GBytes *bytes, int max_pixels, GlassPictureInfo *info, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "this build has no gdk-pixbuf");
  return NULL;
}

void
glass_picture_free (GlassPicture *picture)
{
}

GlassImage *
glass_picture_draw (const GlassPicture *picture, int width, int height)
{
  g_return_val_if_reached (NULL);
}

GlassImage *
glass_picture_draw_covering (const GlassPicture *picture, int width, int height, float pixel_aspect)
{
  g_return_val_if_reached (NULL);
}

#endif
