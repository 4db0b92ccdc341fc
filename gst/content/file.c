#include "content/file.h"

#include "config.h"

#ifdef HAVE_GDK_PIXBUF
#include <gdk-pixbuf/gdk-pixbuf.h>

/* Reads no more than the header. */
static gboolean
read_size (const char *path, int *width, int *height, GError **error)
{
  /* Reading a pipe or a device might never end. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "it is not a plain file");
    return FALSE;
  }

  GdkPixbufFormat *format = gdk_pixbuf_get_file_info (path, width, height);

  if (!format || *width < 1 || *height < 1) {
    *width = *height = 1; /* Loading will say why. */
  } else if (MAX (*width, *height) > GLASS_MAX_IMAGE_PX &&
             !gdk_pixbuf_format_is_scalable (format)) {
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                 "it is %dx%d, and the limit is %d px a side", *width, *height, GLASS_MAX_IMAGE_PX);
    return FALSE;
  }
  return TRUE;
}

int
glass_file_resolution (const char *path)
{
  int width = 0, height = 0;
  GdkPixbufFormat *format = gdk_pixbuf_get_file_info (path, &width, &height);

  return format && !gdk_pixbuf_format_is_scalable (format) ? MAX (width, height) : 0;
}

typedef float (*Fit) (float, float); /* fminf: within the room. fmaxf: covering it. */

static GdkPixbuf *
load_as_stored (const char *path, float room_width, float room_height, Fit fit, GError **error)
{
  int width = 0, height = 0;

  if (!read_size (path, &width, &height, error))
    return NULL;

  float zoom = fminf (fit (room_width / width, room_height / height),
                      (float) GLASS_MAX_FRAME_PX / MAX (width, height));

  return gdk_pixbuf_new_from_file_at_scale (path, MAX (lrintf (width * zoom), 1),
                                            MAX (lrintf (height * zoom), 1), FALSE, error);
}

static gboolean
lies_on_its_side (GdkPixbuf *pixbuf)
{
  /* Exif's orientations from 5 on. */
  return g_strcmp0 (gdk_pixbuf_get_option (pixbuf, "orientation"), "5") >= 0;
}

/* Scaled to the room, and turned upright. */
static GdkPixbuf *
load (const char *path, float room_width, float room_height, Fit fit, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = load_as_stored (path, room_width, room_height, fit, error);

  if (pixbuf && lies_on_its_side (pixbuf)) {
    g_object_unref (pixbuf);
    pixbuf = load_as_stored (path, room_height, room_width, fit, error);
  }
  if (pixbuf)
    return gdk_pixbuf_apply_embedded_orientation (pixbuf);
  g_prefix_error (error, "Cannot use the image \"%s\": ", path);
  return NULL;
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

GlassImage *
glass_file_load_within (const char *path, int width, int height, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = load (path, width, height, fminf, error);

  return pixbuf ? premultiply (pixbuf, FALSE) : NULL;
}

GlassImage *
glass_file_load_covering (const char *path, int width, int height, float pixel_aspect,
                          GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = load (path, width * pixel_aspect, height, fmaxf, error);

  if (!pixbuf)
    return NULL;

  double have_width = gdk_pixbuf_get_width (pixbuf) / pixel_aspect;
  double have_height = gdk_pixbuf_get_height (pixbuf);
  double zoom = MAX (width / have_width, height / have_height);
  g_autoptr (GdkPixbuf) cropped =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, gdk_pixbuf_get_has_alpha (pixbuf), 8, width, height);

  gdk_pixbuf_scale (pixbuf, cropped, 0, 0, width, height, round ((width - have_width * zoom) / 2),
                    round ((height - have_height * zoom) / 2), zoom / pixel_aspect, zoom,
                    GDK_INTERP_BILINEAR);
  return premultiply (cropped, TRUE);
}

#else

int
glass_file_resolution (const char *path)
{
  return 0;
}

GlassImage *
glass_file_load_within (const char *path, int width, int height, GError **error)
{
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOSYS,
               "Cannot use the image \"%s\": this build has no gdk-pixbuf", path);
  return NULL;
}

GlassImage *
glass_file_load_covering (const char *path, int width, int height, float pixel_aspect,
                          GError **error)
{
  return glass_file_load_within (path, width, height, error);
}

#endif
