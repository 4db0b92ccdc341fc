/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Image files, through gdk-pixbuf. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "media/picture.h"

/* An animated GIF is not a still. */
gboolean still_recognises (const char *path);
/* Upright, and in sRGB. Alpha is ignored. */
Picture *still_load (const char *path, GError **error);
/* Whether any pixel of the first frame is not opaque. */
gboolean still_has_transparency (const char *path);

Picture *picture_from_pixbuf (const GdkPixbuf *pixbuf);
