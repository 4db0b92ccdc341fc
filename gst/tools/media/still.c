/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/still.h"

#include "media/animation.h"
#include "media/colour.h"
#include "media/failure.h"

gboolean
still_recognises (const char *path)
{
  g_autoptr (Animation) animation = animation_open (path);

  return !animation && gdk_pixbuf_get_file_info (path, NULL, NULL) != NULL;
}

Picture *
picture_from_pixbuf (const GdkPixbuf *pixbuf)
{
  Picture *picture = picture_new (gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf));
  int step = gdk_pixbuf_get_n_channels (pixbuf);

  for (int y = 0; y < picture->height; y++) {
    const guint8 *rgb =
        gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);

    for (int x = 0; x < picture->width; x++, rgb += step)
      GST_WRITE_UINT32_LE (picture_at (picture, x, y), 0xff000000 | GST_READ_UINT24_BE (rgb));
  }
  return picture;
}

Picture *
still_load (const char *path, GError **error)
{
  int width = 0, height = 0;

  gdk_pixbuf_get_file_info (path, &width, &height);
  if (MAX (width, height) > PICTURE_MAX_PX) {
    g_set_error (error, FAILURE, 0, "It is %dx%d, and the limit is %d px a side", width, height,
                 PICTURE_MAX_PX);
    return NULL;
  }

  g_autoptr (GdkPixbuf) stored = gdk_pixbuf_new_from_file (path, error);

  if (!stored)
    return NULL;

  g_autoptr (GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation (stored);
  g_autoptr (Picture) picture = picture_from_pixbuf (upright);
  const char *encoded = gdk_pixbuf_get_option (stored, "icc-profile");
  gsize size = 0;
  g_autofree guint8 *profile = encoded ? g_base64_decode (encoded, &size) : NULL;

  if (profile && !colour_apply_profile (picture, profile, size, error))
    return NULL;
  return g_steal_pointer (&picture);
}

gboolean
still_has_transparency (const char *path)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_file (path, NULL);

  if (!pixbuf || !gdk_pixbuf_get_has_alpha (pixbuf))
    return FALSE;

  /* Rows of four channels have no padding. */
  const guint8 *rgba = gdk_pixbuf_read_pixels (pixbuf);

  for (gsize i = 3, size = gdk_pixbuf_get_byte_length (pixbuf); i < size; i += 4)
    if (rgba[i] != 0xff)
      return TRUE;
  return FALSE;
}
