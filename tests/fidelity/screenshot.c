/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "screenshot.h"

#ifdef HAVE_IMAGE_LIBRARIES

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <lcms2.h>

/* The phones save in Display P3. */
static void
convert_to_srgb (Picture *picture, const char *base64_profile)
{
  gsize size, n_values = 3 * (gsize) picture->width * picture->height;
  g_autofree guint8 *bytes = g_base64_decode (base64_profile, &size);
  cmsHPROFILE from = cmsOpenProfileFromMem (bytes, size), to = cmsCreate_sRGBProfile ();
  cmsHTRANSFORM transform =
      cmsCreateTransform (from, TYPE_RGB_FLT, to, TYPE_RGB_FLT, INTENT_RELATIVE_COLORIMETRIC, 0);
  float *values = (float *) picture->levels;

  for (gsize i = 0; i < n_values; i++)
    values[i] /= 255;
  cmsDoTransform (transform, values, values, n_values / 3);
  for (gsize i = 0; i < n_values; i++)
    values[i] = 255 * glass_saturate (values[i]);
  cmsDeleteTransform (transform);
  cmsCloseProfile (from);
  cmsCloseProfile (to);
}

Picture *
screenshot_load (const char *name, GlassBox *box)
{
  g_autofree char *path =
      g_strdup_printf ("%s/captures/%s.png", g_getenv ("GLASS_EVIDENCE_DIR") ?: "", name);
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_file (path, NULL);

  if (!pixbuf)
    return NULL;
  *box = glass_box_intersect (
      *box, (GlassBox){0, 0, gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf)});

  Picture *picture = picture_new (box->x1 - box->x0, box->y1 - box->y0);
  const char *profile = gdk_pixbuf_get_option (pixbuf, "icc-profile");
  int n_channels = gdk_pixbuf_get_n_channels (pixbuf);

  for (int y = 0; y < picture->height; y++) {
    const guint8 *row =
        gdk_pixbuf_read_pixels (pixbuf) + (gsize) (box->y0 + y) * gdk_pixbuf_get_rowstride (pixbuf);

    for (int x = 0; x < picture->width; x++)
      for (int c = 0; c < 3; c++)
        picture_at (picture, x, y)[c] = row[(box->x0 + x) * n_channels + c];
  }
  if (profile)
    convert_to_srgb (picture, profile);
  return picture;
}

gboolean
screenshot_save_pair (const char *path, const Picture *above, const Picture *below, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, above->width, 2 * above->height);

  for (int y = 0; y < 2 * above->height; y++) {
    guint8 *row = gdk_pixbuf_get_pixels (pixbuf) + y * gdk_pixbuf_get_rowstride (pixbuf);
    const Picture *picture = y < above->height ? above : below;

    for (int i = 0; i < 3 * above->width; i++)
      row[i] = lrintf (picture_at (picture, i / 3, y % above->height)[i % 3]);
  }
  return gdk_pixbuf_save (pixbuf, path, "png", error, NULL);
}

#else

Picture *
screenshot_load (const char *name, GlassBox *box)
{
  return NULL;
}

gboolean
screenshot_save_pair (const char *path, const Picture *above, const Picture *below, GError **error)
{
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOSYS, "This build cannot write a PNG");
  return FALSE;
}

#endif
