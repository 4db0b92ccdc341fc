/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Apple's screenshots, which are in the evidence folder and not in this project. */
#pragma once

#include "model/geometry.h"
#include "picture.h"

/* A box of captures/NAME.png, in sRGB. The box is first cut to the screen. NULL where there is no
 * such file, or where the build lacks gdk-pixbuf or Little CMS. */
Picture *screenshot_load (const char *name, GlassBox *box);

/* One picture above the other, as a PNG. */
gboolean screenshot_save_pair (const char *path, const Picture *above, const Picture *below,
                               GError **error);
