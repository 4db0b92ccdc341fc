/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From an image file's bytes to pixels, through gdk-pixbuf. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

/* Upright, and in sRGB. Where its colours could not be converted, `warning` is set to a static
 * text that says why. */
GdkPixbuf *glass_decode_bitmap (GBytes *bytes, const char **warning, GError **error);

gboolean glass_is_svg (GBytes *bytes);
/* An SVG is drawn from its bytes alone, so it cannot reach other files. */
gboolean glass_svg_links_picture (GBytes *bytes);

/* As large as fits in `width` x `height`, keeping its proportions. `own_size` may be NULL; it gets
 * the width and the height that the drawing states. */
GdkPixbuf *glass_decode_svg (GBytes *bytes, int width, int height, int own_size[2], GError **error);

/* Exactly `width` x `height`: scaled to cover that, and cropped about the middle. What is cropped
 * is never drawn, so it takes no memory. */
GdkPixbuf *glass_decode_svg_cropped (GBytes *bytes, const int own_size[2], int width, int height,
                                     GError **error);
