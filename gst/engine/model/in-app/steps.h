/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Turns the parameters of Apple's steps into a pane's numbers. */
#pragma once

#include "model/profiles.h"

/* What both releases have in common: the bleed of large glass. */
void glass_steps_add_bleed (GlassSteps *steps, const GlassMaterialParams *params, gboolean is_dark,
                            float dark_black);

GlassFace glass_steps_face (const GlassMaterialParams *params);
GlassLens glass_steps_lens (const GlassMaterialParams *params);
void glass_steps_lines (const GlassMaterialParams *params, GlassEdge *edge);
/* The highlight and the contour alone, for glass that has no shadow or outer lens of this kind. */
void glass_steps_outline (const GlassMaterialParams *params, GlassEdge *edge);
