/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Keeps ink, which is labels and icons, legible. Over a backdrop that would hide the ink, the face
 * is darkened or lightened by just enough. Where the face must not change, the ink changes colour
 * instead. */
#pragma once

#include "model/params.h"

/* The level of the lightest tint on which white ink has a contrast of 3 to 1. */
#define GLASS_LIGHTEST_TINT 146.0f

gboolean glass_settings_have_ink (const GlassSettings *settings);

/* Whether some backdrop could hide the ink, so that the glass has to look at its own. */
gboolean glass_ink_is_at_risk (const GlassMaterialParams *params);

/* Whether the glass shows a picture or has no face, so that its ink turns dark or white instead. */
gboolean glass_ink_adapts (const GlassSettings *settings);

/* Whether it is a clock's digits, whose face turns dark or light as ink with no face does. */
gboolean glass_face_is_ink (const GlassSettings *settings);

/* Adjusts a face that has its tone and its tint. */
void glass_face_protect_ink (GlassFace *face, const GlassMaterialParams *params);

/* The level that the fully formed glass has over the backdrop's mean colour. */
float glass_settled_level (const GlassMaterialParams *params);

/* The strength of the shadow that white ink still needs on its face, from 0 to 1. */
float glass_ink_shadow (const GlassMaterialParams *params);

/* How far `color` must be mixed towards `ink` to be legible on the glass's indicator, from 0 to 1.
 * `risen` is how far the indicator has turned into a lens. Both colours are ARGB. */
float glass_accent_ink_share (const GlassMaterialParams *params, guint32 color, guint32 ink,
                              float risen);

/* What a face makes of a flat backdrop. */
GlassRgb glass_face_colour (const GlassFace *face, GlassRgb colour);

float glass_rgb_luma (GlassRgb colour);

/* The level, 0 to 255, of the grey that has this colour's luminance. */
float glass_rgb_level (GlassRgb colour);

/* WCAG's relative luminance of an ARGB colour, from 0 to 1. */
float glass_color_luminance (guint32 color);
