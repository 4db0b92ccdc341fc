/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Screenshots, through gdk-pixbuf. */
#pragma once

#include "media/picture.h"

gboolean still_recognises (const char *path);
/* Upright, and in sRGB. Alpha is ignored. */
Picture *still_load (const char *path, GError **error);
