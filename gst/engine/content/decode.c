/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/decode.h"

#include <math.h>

#include "config.h"
#include "content/truncation.h"
#include "model/bounds.h"

#ifdef HAVE_LCMS
#include <lcms2.h>
#endif

#define CMYK_WARNING "it is in CMYK, so its colours are only approximate; save it as sRGB"
#define PROFILE_WARNING "its colour profile cannot be used, so it is taken as sRGB"

typedef struct {
  int width, height;         /* Of the room for an SVG. 0 for a bitmap, which keeps its size. */
  int own_width, own_height; /* What the file states. */
  int n_rows_done;
} Sizes;

static gboolean
is_too_large (const Sizes *sizes)
{
  return sizes->width == 0 && MAX (sizes->own_width, sizes->own_height) > GLASS_MAX_IMAGE_PX;
}

static void
choose_size (GdkPixbufLoader *loader, int width, int height, Sizes *sizes)
{
  double zoom =
      MIN ((double) sizes->width / MAX (width, 1), (double) sizes->height / MAX (height, 1));

  sizes->own_width = MAX (width, 1);
  sizes->own_height = MAX (height, 1);
  /* A size of 0 stops the loader before it allocates the pixels. */
  if (is_too_large (sizes))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
  else if (sizes->width > 0)
    gdk_pixbuf_loader_set_size (loader, MAX (lrint (width * zoom), 1),
                                MAX (lrint (height * zoom), 1));
}

static void
count_rows (GdkPixbufLoader *loader, int x, int y, int width, int height, Sizes *sizes)
{
  sizes->n_rows_done = MAX (sizes->n_rows_done, y + height);
}

/* `type` may be NULL, and gdk-pixbuf then goes by the first bytes. */
static GdkPixbuf *
decode (GBytes *bytes, const char *type, Sizes *sizes, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader =
      type ? gdk_pixbuf_loader_new_with_type (type, error) : gdk_pixbuf_loader_new ();

  if (!loader)
    return NULL;
  g_signal_connect (loader, "size-prepared", G_CALLBACK (choose_size), sizes);
  g_signal_connect (loader, "area-updated", G_CALLBACK (count_rows), sizes);

  /* A write that fails closes the loader. */
  if (!gdk_pixbuf_loader_write_bytes (loader, bytes, error) ||
      !gdk_pixbuf_loader_close (loader, error))
    return NULL;
  if (gdk_pixbuf_loader_get_pixbuf (loader))
    return g_object_ref (gdk_pixbuf_loader_get_pixbuf (loader));
  g_set_error (error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_CORRUPT_IMAGE, "it holds no picture");
  return NULL;
}

/* Returns a warning, or NULL. */
static const char *
convert_to_srgb (GdkPixbuf *pixbuf, const guint8 *icc, gsize icc_size)
{
  /* gdk-pixbuf has already converted CMYK to RGB, so the profile can no longer be applied. */
  if (icc_size >= 20 && memcmp (icc + 16, "CMYK", 4) == 0)
    return CMYK_WARNING;
#ifdef HAVE_LCMS
  int n_channels = gdk_pixbuf_get_n_channels (pixbuf), stride = gdk_pixbuf_get_rowstride (pixbuf);
  guint8 *pixels = gdk_pixbuf_get_pixels (pixbuf);
  cmsHPROFILE own = cmsOpenProfileFromMem (icc, icc_size);

  if (!own)
    return PROFILE_WARNING;

  cmsUInt32Number rgb = n_channels == 4 ? TYPE_RGBA_8 : TYPE_RGB_8;
  cmsUInt32Number grey = TYPE_GRAY_8 | EXTRA_SH (n_channels - 1);
  cmsHPROFILE srgb = cmsCreate_sRGBProfile ();
  cmsHTRANSFORM transform =
      cmsCreateTransform (own, cmsGetColorSpace (own) == cmsSigGrayData ? grey : rgb, srgb, rgb,
                          INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION);

  cmsCloseProfile (own);
  cmsCloseProfile (srgb);
  if (!transform)
    return PROFILE_WARNING;
  cmsDoTransformLineStride (transform, pixels, pixels, gdk_pixbuf_get_width (pixbuf),
                            gdk_pixbuf_get_height (pixbuf), stride, stride, 0, 0);
  cmsDeleteTransform (transform);
  return NULL;
#else
  return "it has a colour profile and this build has no lcms2, so it is taken as sRGB";
#endif
}

/* A PNM file has no lengths and no end marker, so only its loader can tell. */
static gboolean
is_cut_short (GBytes *bytes, const Sizes *sizes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  return size == 0 || glass_image_is_truncated (bytes) ||
         (*data == 'P' && sizes->n_rows_done > 0 && sizes->n_rows_done < sizes->own_height);
}

GdkPixbuf *
glass_decode_bitmap (GBytes *bytes, const char **warning, GError **error)
{
  Sizes sizes = {0};
  g_autoptr (GError) failure = NULL;
  g_autoptr (GdkPixbuf) pixbuf =
      g_bytes_get_size (bytes) ? decode (bytes, NULL, &sizes, &failure) : NULL;

  if (is_too_large (&sizes)) {
    g_set_error (error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_FAILED,
                 "it is %dx%d, and the limit is %d px a side", sizes.own_width, sizes.own_height,
                 GLASS_MAX_IMAGE_PX);
    return NULL;
  }
  if (is_cut_short (bytes, &sizes)) {
    g_set_error (error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_CORRUPT_IMAGE,
                 "the file is cut short, after %" G_GSIZE_FORMAT " bytes",
                 g_bytes_get_size (bytes));
    return NULL;
  }
  if (!pixbuf) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return NULL;
  }

  const char *profile = gdk_pixbuf_get_option (pixbuf, "icc-profile");

  if (glass_image_is_cmyk_jpeg (bytes)) {
    *warning = CMYK_WARNING;
  } else if (profile) {
    gsize icc_size;
    g_autofree guint8 *icc = g_base64_decode (profile, &icc_size);

    *warning = convert_to_srgb (pixbuf, icc, icc_size);
  }
  return gdk_pixbuf_apply_embedded_orientation (pixbuf);
}

/* gdk-pixbuf looks for "<svg" only in the first bytes, where a licence often stands. No other
 * image format is XML. */
gboolean
glass_is_svg (GBytes *bytes)
{
  gsize size, at = 0;
  const char *text = g_bytes_get_data (bytes, &size);

  /* Past blanks, byte order marks and the zeros of UTF-16. */
  while (at < size && strchr (" \t\r\n\xef\xbb\xbf\xfe\xff", text[at]) && (at > 0 || text[at]))
    at++;
  return at < size && text[at] == '<';
}

gboolean
glass_svg_links_picture (GBytes *bytes)
{
  g_autoptr (GRegex) link =
      g_regex_new ("<image\\s[^<>]*?href\\s*=\\s*[\"'](?!data:)", G_REGEX_RAW, 0, NULL);
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);

  return g_regex_match_full (link, text, size, 0, 0, NULL, NULL);
}

GdkPixbuf *
glass_decode_svg (GBytes *bytes, int width, int height, int own_size[2], GError **error)
{
  Sizes sizes = {width, height};
  GdkPixbuf *pixbuf = decode (bytes, "svg", &sizes, error);

  if (own_size) {
    own_size[0] = sizes.own_width;
    own_size[1] = sizes.own_height;
  }
  return pixbuf;
}

/* gdk-pixbuf cannot crop, so the drawing is put inside another one that does. */
GdkPixbuf *
glass_decode_svg_cropped (GBytes *bytes, const int own_size[2], int width, int height,
                          GError **error)
{
  g_autofree char *inner =
      g_base64_encode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  char *outer = g_strdup_printf (
      "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xi='http://www.w3.org/2001/XInclude' "
      "width='%d' height='%d' viewBox='0 0 %d %d' preserveAspectRatio='xMidYMid slice'>"
      "<xi:include href='data:text/xml;base64,%s'/></svg>",
      width, height, own_size[0], own_size[1], inner);
  g_autoptr (GBytes) wrapped = g_bytes_new_take (outer, strlen (outer));

  return glass_decode_svg (wrapped, width, height, NULL, error);
}
