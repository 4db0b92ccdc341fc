/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Image files, through gdk-pixbuf. An error names the file. */
#pragma once

#include "model/plan.h"

/* As large as fits in the room, keeping its proportions. */
GlassImage *glass_file_load_within (const char *path, int width, int height, GError **error);

/* The longer side, in the file's own pixels. 0 for a drawing, which has none. */
int glass_file_resolution (const char *path);

/* Exactly this size and opaque: scaled to cover it, and cropped about the middle. */
GlassImage *glass_file_load_covering (const char *path, int width, int height, float pixel_aspect,
                                      GError **error);
