/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads `font-desc`. */
#pragma once

#include <pango/pango.h>

/* `text` may be NULL. The result always has a family. Besides Pango's own form, the size may be
 * written "24pt", "24 px" or "24,5". */
PangoFontDescription *glass_font_parse (PangoFontMap *fonts, const char *text);

/* Whether one of the description's families is installed, or it names none of its own. */
gboolean glass_font_is_installed (PangoFontMap *fonts, const PangoFontDescription *font);
