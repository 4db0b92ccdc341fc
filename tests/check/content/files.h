/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Writes image files for the suites that use them. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>

#include "marks.h"
#include "scenes.h"

#define PILL "rectangle=<10,16,220,64>"

/* Each test works in a folder of its own. */
static char *folder;

static inline void
enter_folder (void)
{
  folder = g_dir_make_tmp ("glass-images-XXXXXX", NULL);
  g_assert_true (folder && g_chdir (folder) == 0);
}

static inline void
remove_folder (void)
{
  g_autoptr (GDir) files = g_dir_open (".", 0, NULL);

  for (const char *name; (name = g_dir_read_name (files));)
    g_remove (name);
  g_rmdir (folder);
  g_free (folder);
}

typedef guint32 (*Painter) (int x, int y); /* Returns 0xRRGGBBAA. */

static inline void
write_png (const char *name, int width, int height, Painter paint)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      GST_WRITE_UINT32_BE (gdk_pixbuf_get_pixels (pixbuf) + 4 * (y * width + x), paint (x, y));
  g_assert_true (gdk_pixbuf_save (pixbuf, name, "png", NULL, NULL));
}

static inline guint32
red (int x, int y)
{
  return 0xff0000ff;
}

static inline guint32
noise (int x, int y)
{
  return (x * 2654435761u ^ y * 2246822519u) | 0xff;
}

static inline gboolean
can_load_svg (void)
{
  g_autoptr (GSList) formats = gdk_pixbuf_get_formats ();

  for (GSList *format = formats; format; format = format->next)
    if (gdk_pixbuf_format_is_scalable (format->data))
      return TRUE;
  return FALSE;
}
