/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The ways that a scene file writes a number, a time, a colour and an escape in text. */
#pragma once

#include <glib.h>

/* NAN unless all of the text is a number. */
double glass_parse_number (const char *text);

/* Seconds, from 65, 65s, 500ms, 1:05 or 0:01:05.5. NAN for anything else. */
double glass_parse_time (const char *text);

/* ARGB, from a number, from RRGGBB, 0xRRGGBB or 0xRGB, which are opaque, or from what Pango reads,
 * such as #rrggbb or red. Where a number may not be what was meant, `doubt` gets a static text that
 * says why. */
gboolean glass_parse_color (const char *text, guint *color, const char **doubt);

/* The text that these escapes stand for, or NULL where that is not UTF-8. */
char *glass_unescape (const char *text);
