/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/file.h"

#include "config.h"

#ifdef HAVE_GDK_PIXBUF
#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
  int width, height;
  gboolean scalable;
} Header;

/* All zeros where it cannot be read. */
static Header
read_header (const char *path)
{
  Header header = {0};
  GdkPixbufFormat *format = gdk_pixbuf_get_file_info (path, &header.width, &header.height);

  if (!format || header.width < 1 || header.height < 1)
    return (Header){0};
  header.scalable = gdk_pixbuf_format_is_scalable (format);
  return header;
}

int
glass_file_resolution (const char *path)
{
  Header header = read_header (path);

  return header.scalable ? 0 : MAX (header.width, header.height);
}

typedef struct {
  float width, height;
  float (*fit) (float, float); /* fminf: within the room. fmaxf: covering it. */
} Room;

static void
fit_to (Room room, int *width, int *height)
{
  float zoom = fminf (room.fit (room.width / *width, room.height / *height),
                      (float) GLASS_MAX_FRAME_PX / MAX (*width, *height));

  *width = MAX (lrintf (*width * zoom), 1);
  *height = MAX (lrintf (*height * zoom), 1);
}

static GdkPixbuf *
decode (const char *path, Room room, GError **error)
{
  /* Reading a pipe or a device might never end. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "it is not a plain file");
    return NULL;
  }

  Header header = read_header (path);

  if (header.scalable) {
    fit_to (room, &header.width, &header.height);
    return gdk_pixbuf_new_from_file_at_scale (path, header.width, header.height, FALSE, error);
  }
  if (MAX (header.width, header.height) > GLASS_MAX_IMAGE_PX) {
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                 "it is %dx%d, and the limit is %d px a side", header.width, header.height,
                 GLASS_MAX_IMAGE_PX);
    return NULL;
  }
  /* Loading at a scale would accept a file that is cut short. */
  return gdk_pixbuf_new_from_file (path, error);
}

/* Upright. A drawing is made for the room, and any other image has its own size. */
static GdkPixbuf *
load (const char *path, Room room, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = decode (path, room, error);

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
  Room room = {width, height, fminf};
  g_autoptr (GdkPixbuf) pixbuf = load (path, room, error);

  if (!pixbuf)
    return NULL;
  width = gdk_pixbuf_get_width (pixbuf);
  height = gdk_pixbuf_get_height (pixbuf);
  fit_to (room, &width, &height);

  g_autoptr (GdkPixbuf) fitted =
      gdk_pixbuf_scale_simple (pixbuf, width, height, GDK_INTERP_BILINEAR);

  return premultiply (fitted, FALSE);
}

GlassImage *
glass_file_load_covering (const char *path, int width, int height, float pixel_aspect,
                          GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = load (path, (Room){width * pixel_aspect, height, fmaxf}, error);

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
