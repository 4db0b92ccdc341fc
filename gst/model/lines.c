/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The light and dark at the outline: rim, contour, shade and shadow. Tables are in the phone's px,
 * levels and degrees from the top. docs/material.md says where each comes from. */
#include "model/knots.h"
#include "model/material.h"
#include "model/profiles.h"
#include "model/roles.h"

#define PREFILTER_SAMPLES 8

/* Measured: the step at the held lens's sides, and the level of the dark bar that it was seen on.
 * That it is as deep on a light bar is authored. */
#define HELD_STEP_LEVELS 30.0f
#define HELD_DARK_LEVEL 50.0f
#define HELD_LIGHT_LEVEL 200.0f

/* Measured. */
static const GlassKnot refined_rim[] = {{0.5f, 66}, {1.5f, 46}, {2.5f, 31}, {3.5f, 12},
                                        {4.5f, 9},  {7, 6},     {12, 0}};
static const GlassKnot dark_contour[] = {
    {0, 0}, {20, 0.06f}, {40, 0.21f}, {60, 0.36f}, {90, 0.61f}};
static const GlassKnot light_contour[] = {
    {0, 0.09f}, {20, 0.08f}, {40, 0.11f}, {60, 0.19f}, {90, 0.31f}};
static const GlassKnot bead_rim[] = {{0, 0},     {1.5f, 60}, {2.5f, 40}, {3.5f, 22},
                                     {4.5f, 10}, {6.5f, 6},  {8.5f, 3},  {12, 0}};
static const GlassKnot bead_lobe[] = {{0, 1}, {15, 0.55f}, {30, 0.27f}, {45, 0.13f}, {60, 0}};
static const GlassKnot held_rim[] = {{0.5f, 68}, {1.5f, 57}, {2.5f, 37}, {3.5f, 16},
                                     {4.5f, 11}, {9.5f, 5},  {20, 0}};
/* Fitted: 2 to 3 levels from mid grey up, from 5 to 17 px. */
static const GlassKnot refined_shadow[] = {{0, 0.006f}, {5, 0.013f}, {17, 0.013f}, {21, 0}};
/* Authored: the in-app rim without its tail, which screenshots of clear glass do not have. */
static const GlassKnot clear_rim[] = {{0.5f, 66}, {1.5f, 46}, {2.5f, 20}, {3.5f, 0}};
/* Authored after the study's words. */
static const GlassKnot icon_rim_lobe[] = {{0, 1}, {45, 0.7f}, {90, 0.1f}, {110, 0}};
static const GlassKnot icon_contour[] = {{70, 0}, {135, 0.2f}, {180, 0.25f}};
static const GlassKnot tile_fade[] = {{1, 1}, {5, 0}};
static const GlassKnot clock_rim[] = {{2, 23}, {5, 0}};
static const GlassKnot held_contour[] = {{30, 0}, {90, 1}, {150, 0}};
static const GlassKnot sheet_rim[] = {{2, 40}, {30, 0}};
static const GlassKnot sheet_line[] = {{0, 0.4f},   {4, 0.56f},  {8, 0.45f},
                                       {14, 0.18f}, {19, 0.05f}, {24, 0}};
static const GlassKnot legacy_rim_lobe[] = {{0, 1}, {90, 0.25f}, {180, 0.6f}};
static const GlassKnot legacy_shadow_lobe[] = {{0, 0.25f}, {180, 1}};

/* Where a pixel is larger than the phone's, it averages the table, so that thin lines keep their
 * strength and do not flicker as they move. */
static void
fill_curve (GlassCurve *curve, const GlassKnot *knots, int n_knots, float gain, float scale)
{
  float phone_px = GLASS_PHONE_PX_PER_PT / scale, window = MAX (phone_px - 1, 0);
  int n_samples = window > 0.25f ? PREFILTER_SAMPLES : 1;

  curve->extent_px = (knots[n_knots - 1].at + window / 2) / phone_px;
  for (int i = 0; i < GLASS_CURVE_STEPS; i++) {
    float from = MAX (glass_curve_distance (curve, i) * phone_px - window / 2, 0), sum = 0;

    for (int j = 0; j < n_samples; j++)
      sum += glass_knots_read (knots, n_knots, from + window * (j + 0.5f) / n_samples);
    curve->values[i] = gain * sum / n_samples;
  }
  curve->values[GLASS_CURVE_STEPS] = 0;
}

/* The inverse of glass_lobe_position (), in degrees from the top. */
static float
lobe_angle (int entry)
{
  float normal_y = 2.0f * entry / GLASS_LOBE_STEPS - 1;

  return atan2f (1 - fabsf (normal_y), -normal_y) * (float) (180 / G_PI);
}

/* From the top or the bottom, whichever is nearer. */
static float
mirrored_angle (int entry)
{
  return lobe_angle (MIN (entry, GLASS_LOBE_STEPS - entry));
}

static void
add_to_lobe (GlassLobe *lobe, float (*angle) (int), const GlassKnot *knots, int n_knots, float gain)
{
  for (int i = 0; i <= GLASS_LOBE_STEPS && gain > 0; i++)
    lobe->values[i] += gain * glass_knots_read (knots, n_knots, angle (i));
}

static void
fill_lobe (GlassLobe *lobe, float value)
{
  for (int i = 0; i <= GLASS_LOBE_STEPS; i++)
    lobe->values[i] = value;
}

/* Measured: light from straight above, as bright at the bottom, and none at the sides. */
static void
light_from_above (GlassLobe *lobe)
{
  for (int i = 0; i <= GLASS_LOBE_STEPS; i++)
    lobe->values[i] = powf (glass_saturate (1 - mirrored_angle (i) / 90), 1.3f);
}

static void
place_contour (GlassEdge *edge, float depth_px, float width_px, float scale)
{
  edge->contour_depth_px = depth_px * scale / GLASS_PHONE_PX_PER_PT;
  edge->contour_width_px = width_px * scale / GLASS_PHONE_PX_PER_PT;
}

static void
refined_lines (GlassEdge *edge, const GlassKnot *rim, int n_knots, float darkness, float scale)
{
  fill_curve (&edge->rim, rim, n_knots, 1 / 255.0f, scale);
  light_from_above (&edge->rim_lobe);
  place_contour (edge, -0.25f, 1.5f, scale);
  add_to_lobe (&edge->contour_lobe, mirrored_angle, GLASS_KNOTS (dark_contour), darkness);
  add_to_lobe (&edge->contour_lobe, mirrored_angle, GLASS_KNOTS (light_contour), 1 - darkness);
  fill_curve (&edge->shadow, GLASS_KNOTS (refined_shadow), 1, scale);
  for (int i = GLASS_LOBE_STEPS / 2; i <= GLASS_LOBE_STEPS; i++)
    edge->shadow_lobe.values[i] = 2.0f * i / GLASS_LOBE_STEPS - 1;
}

/* Schlick's highlight over the bevel, and a shadow that deepens with size and over detail. The
 * strengths are authored. */
static void
legacy_lines (const GlassMaterialParams *params, GlassEdge *edge, float scale)
{
  float size = glass_material_size (params);
  float busy = glass_smoothstep (0, 0.25f, params->luma_deviation);
  float shadow = glass_lerp (0.06f, 0.2f, busy) * glass_lerp (1, 1.5f, size);

  edge->rim.extent_px = edge->shift.extent_px;
  edge->shadow.extent_px = glass_lerp (6, 20, size) * scale;
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++) {
    float t = (float) (i * i) / (GLASS_CURVE_STEPS * GLASS_CURVE_STEPS);
    float cosine = sqrtf (t * (2 - t));

    /* Head-on reflection, 0.04, is even across the face and is left to the tone. */
    edge->rim.values[i] = 0.96f * powf (1 - cosine, 5);
    edge->shadow.values[i] = shadow * (1 - t) * (1 - t);
  }
  add_to_lobe (&edge->rim_lobe, lobe_angle, GLASS_KNOTS (legacy_rim_lobe), 1);
  add_to_lobe (&edge->shadow_lobe, lobe_angle, GLASS_KNOTS (legacy_shadow_lobe), 1);
}

/* Measured: the lines come as the brightness below falls from 0.92 to 0.84. */
static void
sheet_lines (const GlassMaterialParams *params, GlassEdge *edge, float scale)
{
  float strength = glass_smoothstep (0.92f, 0.84f, glass_material_sheet_brightness (params));

  fill_curve (&edge->rim, GLASS_KNOTS (sheet_rim), strength / 255, scale);
  light_from_above (&edge->rim_lobe);
  fill_curve (&edge->shade, GLASS_KNOTS (sheet_line), strength, scale);
}

static void
roles_lines (const GlassMaterialParams *params, GlassEdge *edge, float scale)
{
  switch (glass_roles[params->settings->role].lines) {
  case GLASS_LINES_IN_APP:
    if (glass_profiles[params->frame->profile].in_app == GLASS_IN_APP_STUDY) {
      fill_curve (&edge->rim, GLASS_KNOTS (bead_rim), 1 / 255.0f, scale);
      add_to_lobe (&edge->rim_lobe, mirrored_angle, GLASS_KNOTS (bead_lobe), 1);
    } else {
      refined_lines (edge, GLASS_KNOTS (refined_rim), params->darkness, scale);
    }
    break;
  case GLASS_LINES_CLEAR:
    refined_lines (edge, GLASS_KNOTS (clear_rim), 0, scale);
    break;
  case GLASS_LINES_ICON:
    fill_curve (&edge->rim, GLASS_KNOTS (refined_rim), 1 / 255.0f, scale);
    add_to_lobe (&edge->rim_lobe, lobe_angle, GLASS_KNOTS (icon_rim_lobe), 1);
    place_contour (edge, 0, 2, scale);
    add_to_lobe (&edge->contour_lobe, lobe_angle, GLASS_KNOTS (icon_contour), 1);
    break;
  case GLASS_LINES_TILE:
    fill_curve (&edge->fade, GLASS_KNOTS (tile_fade), 1, scale);
    break;
  case GLASS_LINES_CLOCK:
    fill_curve (&edge->rim, GLASS_KNOTS (clock_rim), 1 / 255.0f, scale);
    fill_lobe (&edge->rim_lobe, glass_smoothstep (0.75f, 0.5f, params->mean_luma));
    break;
  case GLASS_LINES_SHEET:
    sheet_lines (params, edge, scale);
    break;
  case GLASS_LINES_HELD:
    fill_curve (&edge->rim, GLASS_KNOTS (held_rim), 1 / 255.0f, scale);
    light_from_above (&edge->rim_lobe);
    place_contour (edge, 0, 2, scale);
    add_to_lobe (&edge->contour_lobe, lobe_angle, GLASS_KNOTS (held_contour),
                 HELD_STEP_LEVELS /
                     glass_lerp (HELD_LIGHT_LEVEL, HELD_DARK_LEVEL, params->darkness));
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

  fill_curve (&edge->rim, GLASS_KNOTS (border), white_ink, scale);
  fill_lobe (&edge->rim_lobe, 1);
  fill_curve (&edge->shade, GLASS_KNOTS (border), 1 - white_ink, scale);
}

void
glass_material_lines (const GlassMaterialParams *params, GlassEdge *edge)
{
  const GlassRoleRow *role = &glass_roles[params->settings->role];
  const GlassFrameParams *frame = params->frame;
  float presence = params->settings->presence;
  gboolean is_glass = role->layer == GLASS_LAYER_GLASS;

  if (frame->increase_contrast && is_glass)
    contrast_border (params, edge, frame->scale);
  else if (glass_profiles[frame->profile].analytic_optics && is_glass && edge->shift.extent_px > 0)
    legacy_lines (params, edge, frame->scale);
  else
    roles_lines (params, edge, frame->scale);

  for (int i = 0; i <= GLASS_CURVE_STEPS; i++) {
    edge->rim.values[i] *= presence;
    edge->shade.values[i] *= presence;
    edge->shadow.values[i] *= presence;
  }
  for (int i = 0; i <= GLASS_LOBE_STEPS; i++)
    edge->contour_lobe.values[i] *= presence;
  edge->dim = role->dims_around ? glass_material_dim (params) * presence : 0;
}
