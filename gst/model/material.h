/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Turns a role, a profile and a glass's settings into the numbers of a pane. */
#pragma once

#include "model/plan.h"
#include "model/settings.h"

/* Measured: the lift under a press. */
#define GLASS_BUTTON_PRESS_LEVELS 39.0f

/* One glass in its situation. Lengths are square px. */
typedef struct {
  const GlassSettings *settings;
  const GlassFrameParams *frame;
  float short_side_px;
  float radius_px;  /* At most half of the short side. */
  gboolean upright; /* Taller than wide. */
  float bottom_px;  /* For the cover sheet, the pull. */
  float darkness;   /* The appearance, from light (0) to dark (1). */
  float carded;     /* For the cover sheet, how far a notification shows on it, 0 to 1. */
  /* Of the luma behind the glass; needed where glass_material_looks_behind (). */
  float mean_luma, luma_deviation;
} GlassMaterialParams;

gboolean glass_material_looks_behind (const GlassSettings *settings, const GlassFrameParams *frame);

/* Where a glass stands on `legacy`'s ramp from small (0) to large (1). */
float glass_material_size (const GlassMaterialParams *params);

/* How far the content's ink is from dark (0) towards white (1). */
float glass_material_ink (const GlassMaterialParams *params);

/* The glass's `dim`, or its role's own. */
float glass_material_dim (const GlassMaterialParams *params);

/* The brightness that the phone leaves below a sheet that is pulled this far. */
float glass_material_sheet_brightness (const GlassMaterialParams *params);

/* How far the shade along a sheet's edge has come, from 0 to 1. */
float glass_material_sheet_shade (const GlassMaterialParams *params);

void glass_material_face (const GlassMaterialParams *params, GlassFace *face);

/* For a face that shows detail but no tone: takes a share of the blurred backdrop out of `face`,
 * and sets `glint`, which adds it back sharp. FALSE for any other. */
gboolean glass_material_glint (const GlassMaterialParams *params, GlassFace *face,
                               GlassFace *glint);

/* These two each set their own fields of a zeroed edge, the lens first. */
void glass_material_lens (const GlassMaterialParams *params, GlassEdge *edge);
void glass_material_lines (const GlassMaterialParams *params, GlassEdge *edge);

/* Makes a copy of a `legacy` edge into that of its mirrored echo. FALSE where there is none. */
gboolean glass_material_echo (const GlassMaterialParams *params, GlassEdge *edge);

/* The distance at which a curve's entry stands. */
static inline float
glass_curve_distance (const GlassCurve *curve, int entry)
{
  return curve->extent_px * (entry * entry) / (GLASS_CURVE_STEPS * GLASS_CURVE_STEPS);
}
