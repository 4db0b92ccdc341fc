/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The light and dark at the outline: rim, contour, shade and shadow. Tables are in the phone's px,
 * levels and degrees from the top. docs/material.md says where each comes from. */
#include "model/curves.h"
#include "model/in-app/steps.h"
#include "model/material.h"
#include "model/roles.h"

/* Measured: the step at the held lens's sides, and the level of the dark bar that it was seen on.
 * That it is as deep on a light bar is authored. */
#define HELD_STEP_LEVELS 30.0f
#define HELD_DARK_LEVEL 50.0f
#define HELD_LIGHT_LEVEL 200.0f

/* Apple's parameters: the shadow that a held lens's outline casts inside it. */
#define HELD_SHADE_OPACITY 0.12f
#define HELD_SHADE_SIGMA_PT 3.0f
#define HELD_SHADE_DROP_PT 7.0f

/* Measured. The icon's is the study's reading of in-app glass. */
static const GlassKnot icon_rim[] = {{0.5f, 66}, {1.5f, 46}, {2.5f, 31}, {3.5f, 12},
                                     {4.5f, 9},  {7, 6},     {12, 0}};
static const GlassKnot held_rim[] = {{0.5f, 68}, {1.5f, 57}, {2.5f, 37}, {3.5f, 16},
                                     {4.5f, 11}, {9.5f, 5},  {20, 0}};
/* Authored after the study's words. */
static const GlassKnot icon_rim_lobe[] = {{0, 1}, {45, 0.7f}, {90, 0.1f}, {110, 0}};
static const GlassKnot icon_contour[] = {{70, 0}, {135, 0.2f}, {180, 0.25f}};
static const GlassKnot tile_fade[] = {{1, 1}, {5, 0}};
static const GlassKnot clock_rim[] = {{2, 23}, {5, 0}};
static const GlassKnot held_contour[] = {{30, 0}, {90, 1}, {150, 0}};
static const GlassKnot sheet_rim[] = {{2, 40}, {30, 0}};
static const GlassKnot sheet_line[] = {{0, 0.4f},   {4, 0.56f},  {8, 0.45f},
                                       {14, 0.18f}, {19, 0.05f}, {24, 0}};

/* Measured: light from straight above, as bright at the bottom, and none at the sides. */
static void
light_from_above (GlassLobe *lobe)
{
  for (int i = 0; i <= GLASS_LOBE_STEPS; i++)
    lobe->values[i] = powf (glass_saturate (1 - glass_angle_from_top_or_bottom (i) / 90), 1.3f);
}

/* Measured: the lines come as the brightness below falls from 0.92 to 0.84. */
static void
sheet_lines (const GlassMaterialParams *params, GlassEdge *edge, float scale)
{
  float strength = glass_smoothstep (0.92f, 0.84f, glass_material_sheet_brightness (params));

  glass_curve_fill (&edge->rim, GLASS_KNOTS (sheet_rim), strength / 255, scale);
  light_from_above (&edge->rim_lobe);
  glass_curve_fill (&edge->shade, GLASS_KNOTS (sheet_line), strength, scale);
}

static void
study_held_lines (const GlassMaterialParams *params, GlassEdge *edge, float scale)
{
  glass_curve_fill (&edge->rim, GLASS_KNOTS (held_rim), 1 / 255.0f, scale);
  light_from_above (&edge->rim_lobe);
  glass_edge_place_contour (edge, 2, scale);
  glass_lobe_add (&edge->contour.lobe, glass_angle_from_top, GLASS_KNOTS (held_contour),
                  HELD_STEP_LEVELS /
                      glass_lerp (HELD_LIGHT_LEVEL, HELD_DARK_LEVEL, params->darkness));
}

static void
held_lines (const GlassMaterialParams *params, GlassEdge *edge, float scale)
{
  glass_steps_outline (params, edge);
  edge->drop_px = HELD_SHADE_DROP_PT * scale;
  glass_edge_cast_shade (edge, HELD_SHADE_OPACITY, HELD_SHADE_SIGMA_PT * scale, -INFINITY, 0);
}

static void
lines_of_role (const GlassMaterialParams *params, GlassEdge *edge, float scale)
{
  const GlassProfileRow *profile = glass_profile_of (params);

  switch (glass_material_has_steps (params) ? GLASS_LINES_IN_APP
                                            : glass_roles[params->settings->role].lines) {
  case GLASS_LINES_IN_APP:
    profile->in_app->lines (params, edge);
    break;
  case GLASS_LINES_CLEAR:
    glass_steps_outline (params, edge);
    break;
  case GLASS_LINES_ICON:
    glass_curve_fill (&edge->rim, GLASS_KNOTS (icon_rim), 1 / 255.0f, scale);
    glass_lobe_add (&edge->rim_lobe, glass_angle_from_top, GLASS_KNOTS (icon_rim_lobe), 1);
    glass_edge_place_contour (edge, 2, scale);
    glass_lobe_add (&edge->contour.lobe, glass_angle_from_top, GLASS_KNOTS (icon_contour), 1);
    break;
  case GLASS_LINES_TILE:
    glass_curve_fill (&edge->fade, GLASS_KNOTS (tile_fade), 1, scale);
    break;
  case GLASS_LINES_CLOCK:
    glass_curve_fill (&edge->rim, GLASS_KNOTS (clock_rim), 1 / 255.0f, scale);
    glass_lobe_fill (&edge->rim_lobe, glass_smoothstep (0.75f, 0.5f, params->mean_luma));
    break;
  case GLASS_LINES_SHEET:
    sheet_lines (params, edge, scale);
    break;
  case GLASS_LINES_HELD:
    (profile->study_formulas ? study_held_lines : held_lines) (params, edge, scale);
    break;
  default:
    break;
  }
}

/* Authored: a 1 pt border in the colour of the ink. */
static void
contrast_border (const GlassMaterialParams *params, GlassEdge *edge, float scale)
{
  static const GlassKnot border[] = {{2.5f, 0.7f}, {3.5f, 0}};
  float white_ink = glass_material_ink (params);

  glass_curve_fill (&edge->rim, GLASS_KNOTS (border), white_ink, scale);
  glass_lobe_fill (&edge->rim_lobe, 1);
  glass_curve_fill (&edge->shade, GLASS_KNOTS (border), 1 - white_ink, scale);
}

void
glass_material_lines (const GlassMaterialParams *params, GlassEdge *edge)
{
  const GlassRoleRow *role = &glass_roles[params->settings->role];
  const GlassFrameParams *frame = params->frame;
  float presence = params->settings->presence, frosted = presence * (1 - params->clearness);
  gboolean is_glass = role->layer == GLASS_LAYER_GLASS;

  if (frame->increase_contrast && is_glass)
    contrast_border (params, edge, frame->scale);
  else if (glass_profile_of (params)->analytic_optics && is_glass && edge->shift.extent_px > 0)
    glass_profile_of (params)->in_app->lines (params, edge);
  else
    lines_of_role (params, edge, frame->scale);

  for (int i = 0; i <= GLASS_CURVE_STEPS; i++) {
    edge->rim.values[i] *= presence;
    edge->shade.values[i] *= frosted;
    edge->shadow.values[i] *= frosted;
  }
  edge->contour.toning *= presence;
  edge->contour.darkening *= presence;
  edge->contour.sparing *= presence;
  edge->highlight.strength *= presence;
  edge->outer_weight.value *= frosted;
  edge->lip.value *= frosted;
  edge->dim = role->dims_around ? glass_material_dim (params) * presence : 0;
  if (edge->dim > 0)
    edge->cast = (GlassBlurView){0};
}
