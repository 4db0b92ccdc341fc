/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds image files that end early, such as one that is still being written. gdk-pixbuf 2.42
 * reports a GIF that does, but fills in what is missing from a JPEG, an interlaced PNG, a BMP or an
 * ICO. */
#pragma once

#include <glib.h>

/* Knows JPEG, PNG, BMP, ICO and WebP. It is FALSE for any other format. */
gboolean glass_image_is_truncated (GBytes *bytes);

/* Whether it is a JPEG with four components, which is CMYK. */
gboolean glass_image_is_cmyk_jpeg (GBytes *bytes);
