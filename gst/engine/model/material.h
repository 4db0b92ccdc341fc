/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Turns a role, a profile and a glass's settings into the numbers of a pane. */
#pragma once

#include "model/params.h"

/* Measured: the lift under a press. */
#define GLASS_BUTTON_PRESS_LEVELS 39.0f
#define GLASS_BAR_PRESS_LEVELS 16.0f
/* Measured on an iPhone 13's tab bars: how much of the frame a held lens adds to the glass under
 * it. */
#define GLASS_RAW_FRACTION 0.11f

gboolean glass_material_looks_behind (const GlassSettings *settings, const GlassFrameParams *frame);

/* Whether it is drawn by Apple's steps: in-app and clear glass, in the profiles that have them. */
gboolean glass_material_has_steps (const GlassMaterialParams *params);

gboolean glass_material_has_continuous_corners (const GlassMaterialParams *params);

/* Where the short side lies between two sizes, from 0 to 1. */
float glass_material_size (const GlassMaterialParams *params, float small_pt, float large_pt);

static inline float
glass_tint_opacity (const GlassSettings *settings)
{
  return (settings->tint_color >> 24) / 255.0f;
}

static inline float
glass_material_zoom (const GlassSettings *settings)
{
  return glass_lerp (1, settings->zoom, settings->presence);
}

/* How far the content's ink is from dark (0) towards white (1). */
float glass_material_ink (const GlassMaterialParams *params);

/* The glass's `dim`, or its role's own. */
float glass_material_dim (const GlassMaterialParams *params);

/* The brightness that the phone leaves below a sheet that is pulled this far. */
float glass_material_sheet_brightness (const GlassMaterialParams *params);

/* The strength of the shade along a sheet's edge, from 0 to 1. */
float glass_material_sheet_shade (const GlassMaterialParams *params);

/* The backdrop's `region` is only a margin about (0, 0), for the caller to put around a shape. */
void glass_material_face (const GlassMaterialParams *params, GlassFace *face);

/* The face of a tab bar's indicator, whose backdrop is the bar as drawn. */
void glass_material_indicator (const GlassMaterialParams *params, float presence, GlassFace *face);

/* For a role with a `glint`, the face loses a fraction of the blurred backdrop, and as much of the
 * frame itself stays under it. */
void glass_material_glint (const GlassMaterialParams *params, GlassFace *face, GlassEdge *edge);

/* These two each set their own fields of a zeroed edge, the lens first. */
void glass_material_lens (const GlassMaterialParams *params, GlassEdge *edge);
void glass_material_lines (const GlassMaterialParams *params, GlassEdge *edge);

/* For `shape=label`: adapts a finished face and edge. The short side is a stroke's width. */
void glass_material_letters (const GlassMaterialParams *params, GlassFace *face, GlassEdge *edge);

/* Makes a copy of a `legacy` edge into that of its mirrored echo. FALSE where there is none. */
gboolean glass_material_echo (const GlassMaterialParams *params, GlassEdge *edge);
