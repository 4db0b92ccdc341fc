/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The lenses: how much further in a pixel reads, against its depth. docs/material.md says where
 * each number comes from. */
#include "model/curves.h"
#include "model/material.h"
#include "model/profiles.h"
#include "model/roles.h"

/* Measured: the bevel's width W over the corner radius. */
#define BEVEL_PER_RADIUS 0.6f
#define MIN_MEASURED_RADIUS_PT 15.0f

/* Measured on the cover sheet, where W is 90 px: source depth against shown depth. */
#define FOLD_BEVEL_PX 90.0f
static const GlassKnot fold_source[] = {
    {0, 92},  {3, 84},  {5, 80},  {8, 72},  {17, 68}, {20, 66}, {25, 64}, {36, 62.5f},
    {47, 64}, {54, 66}, {59, 68}, {66, 72}, {72, 76}, {78, 80}, {82, 83}, {90, 90}};
/* Measured: in the mirrored zone, red reads 0.07 W deeper than blue. The fade is authored. */
static const GlassKnot fold_dispersion[] = {{20, 0.07f}, {27, 0}};

/* Apple's parameters: a held lens reads outward over a wide band, after a narrow one has turned
 * its rim inward. The narrow one was measured at two sizes, on a knob and on a tab bar. */
#define HELD_OUTWARD_PT 9.0f
#define HELD_OUTWARD_BAND_PT 36.0f
#define HELD_INWARD_BAND_PT 7.0f
static const GlassKnot held_inward_pt[] = {{0, 0}, {38, 11.5f}, {70, 17.5f}};
/* Authored: the outward stage fades between these fractions of the way to the centre line, where it
 * would tear. */
#define HELD_FADE_FROM 0.5f
#define HELD_FADE_TO 0.85f
/* Measured by the study, as a fraction of W. */
#define HELD_FRINGE 0.006f

static float
fold_shape (float t)
{
  return glass_knots_read (GLASS_KNOTS (fold_source), t * FOLD_BEVEL_PX) / FOLD_BEVEL_PX - t;
}

static float
ramp_shape (float t)
{
  return 1 - t;
}

/* Measured, in units of W: depth u shows the exterior from 1.3 u - 0.29, up to u = 0.5. */
static float
study_held_shape (float t)
{
  return 0.3f * (t / 2) - 0.29f;
}

static gboolean
has_analytic_lens (const GlassMaterialParams *params)
{
  return glass_profile_of (params)->analytic_optics &&
         glass_roles[params->settings->role].lens != GLASS_LENS_NONE;
}

/* The width W of the fold, which is the mirrored lens of `formation`. A sheet's was measured
 * directly. Other roles scale it with their radius, down to an authored minimum. */
static float
fold_width (const GlassMaterialParams *params)
{
  float scale = params->frame->scale, side_px = params->short_side_px;

  if (glass_roles[params->settings->role].lens == GLASS_LENS_SHEET)
    return MIN (FOLD_BEVEL_PX / GLASS_PHONE_PX_PER_PT * scale, side_px / 2);
  return BEVEL_PER_RADIUS *
         MAX (params->radius_px, MIN (MIN_MEASURED_RADIUS_PT * scale, side_px / 4));
}

static GlassLens
lens_of_role (const GlassMaterialParams *params)
{
  float scale = params->frame->scale, side_px = params->short_side_px;
  float bevel_px = BEVEL_PER_RADIUS * params->radius_px;

  switch (has_analytic_lens (params) || glass_material_has_steps (params)
              ? GLASS_LENS_IN_APP
              : glass_roles[params->settings->role].lens) {
  case GLASS_LENS_IN_APP:
    return glass_profile_of (params)->in_app->lens (params);
  case GLASS_LENS_CLEAR:
    /* Measured at 64 pt and 300 pt. Below 64 pt it shrinks in proportion, which is authored. */
    return (GlassLens){glass_circle_law, MIN (side_px * 41 / 64, 60 * scale),
                       MIN (side_px * 20 / 64, 20 * scale), .roundness = 0.5f};
  case GLASS_LENS_BEVEL:
    return (GlassLens){fold_shape, bevel_px, bevel_px, .arcs_only = TRUE};
  case GLASS_LENS_SHEET:
    /* Measured: a sheet that no finger tracks shifts by about 1 pt. */
    return (GlassLens){ramp_shape, scale, fold_width (params)};
  case GLASS_LENS_HELD:
    return (GlassLens){study_held_shape, bevel_px, bevel_px / 2,
                       .fringe_px = -HELD_FRINGE * bevel_px};
  default:
    return (GlassLens){glass_circle_law, 0, 0};
  }
}

static GlassLens
rest_lens (const GlassMaterialParams *params)
{
  const GlassSettings *settings = params->settings;
  float scale = params->frame->scale, side_px = params->short_side_px;
  GlassLens lens = lens_of_role (params);

  if (settings->lens_amount >= 0 || settings->lens_height >= 0) {
    /* The overrides are the A and H of the in-app law. */
    if (!has_analytic_lens (params) && !glass_material_has_steps (params) &&
        (lens.shape != glass_circle_law || lens.band_px == 0))
      lens = (GlassLens){glass_circle_law, MIN (side_px / 2, 60 * scale),
                         MIN (side_px / 4, 20 * scale)};
    if (settings->lens_amount >= 0)
      lens.amount_px = settings->lens_amount * scale;
    if (settings->lens_height >= 0)
      lens.band_px = settings->lens_height * scale;
  }
  /* A band that crossed the centre line would tear there. */
  lens.band_px = MIN (lens.band_px, side_px / 2);
  return lens;
}

static gboolean
has_two_stage_lens (const GlassMaterialParams *params)
{
  const GlassSettings *settings = params->settings;

  return glass_roles[settings->role].lens == GLASS_LENS_HELD &&
         !glass_profile_of (params)->study_formulas && settings->lens_amount < 0 &&
         settings->lens_height < 0;
}

/* The held lens's shift. The caller scales it by presence, which also widens the inward band. */
static float
two_stage_shift (const GlassMaterialParams *params, float depth_px)
{
  float scale = params->frame->scale, half_px = params->short_side_px / 2;
  float inward_px =
      scale * glass_knots_read (GLASS_KNOTS (held_inward_pt), params->short_side_px / scale) *
      glass_circle_law (
          depth_px / MIN (HELD_INWARD_BAND_PT * scale * params->settings->presence, half_px / 2));
  float turned_px = depth_px + params->settings->presence * inward_px;

  return inward_px -
         MIN (HELD_OUTWARD_PT * scale, half_px / 2) *
             glass_circle_law (turned_px / (HELD_OUTWARD_BAND_PT * scale)) *
             glass_smoothstep (HELD_FADE_TO * half_px, HELD_FADE_FROM * half_px, turned_px);
}

void
glass_material_lens (const GlassMaterialParams *params, GlassEdge *edge)
{
  const GlassSettings *settings = params->settings;
  GlassLensKind kind = glass_roles[settings->role].lens;
  GlassLens rest = rest_lens (params);
  float formation = has_analytic_lens (params) ? 0 : settings->formation;
  float bevel_px = fold_width (params);
  gboolean two_stage = has_two_stage_lens (params);
  float held_px =
      MIN (HELD_OUTWARD_BAND_PT * params->frame->scale, HELD_FADE_TO * params->short_side_px / 2);
  float extent_px = MAX (two_stage ? held_px : rest.band_px, formation > 0 ? bevel_px : 0);
  gboolean disperses = formation > 0 || rest.fringe_px != 0 || rest.fringe_fraction != 0;

  edge->roundness = settings->lens_roundness >= 0 ? settings->lens_roundness : rest.roundness;
  edge->zoom_pull = 1 - 1 / glass_material_zoom (settings);
  /* It has no blur to hide the aliasing where its rim shrinks the picture. */
  edge->filtering = two_stage;
  /* Authored, for the narrow fringe that the phone shows along the screen's sides. */
  edge->side_squeeze = kind == GLASS_LENS_SHEET ? 3 : 0;
  if (extent_px == 0)
    return;

  edge->shift.extent_px = extent_px;
  edge->fringe.extent_px = disperses ? extent_px : 0;
  edge->straight_shift.extent_px = rest.arcs_only ? extent_px : 0;
  /* Authored: long enough to leave no hook where an arc meets a straight run. */
  edge->straight_fade_px = rest.arcs_only ? params->radius_px : 0;

  /* The last entry stays 0: the interior is not moved. */
  for (int i = 0; i < GLASS_CURVE_STEPS; i++) {
    float depth_px = glass_curve_distance (&edge->shift, i), shift_px = 0, fringe_px = 0;
    float fold_px = 0, fold_fringe_px = 0;

    if (depth_px < rest.band_px) {
      shift_px = rest.amount_px * rest.shape (depth_px / rest.band_px);
      fringe_px = rest.fringe_px + rest.fringe_fraction * shift_px;
    }
    if (two_stage)
      shift_px = two_stage_shift (params, depth_px);
    if (formation > 0 && depth_px < bevel_px) {
      fold_px = bevel_px * fold_shape (depth_px / bevel_px);
      fold_fringe_px = bevel_px * glass_knots_read (GLASS_KNOTS (fold_dispersion),
                                                    depth_px / bevel_px * FOLD_BEVEL_PX);
    }
    edge->shift.values[i] = settings->presence * glass_lerp (shift_px, fold_px, formation);
    edge->fringe.values[i] =
        settings->presence * glass_lerp (fringe_px, fold_fringe_px, formation) / 2;
    if (rest.arcs_only)
      edge->straight_shift.values[i] = settings->presence * formation * fold_px;
  }
}

gboolean
glass_material_echo (const GlassMaterialParams *params, GlassEdge *edge)
{
  const GlassSettings *settings = params->settings;

  if (!has_analytic_lens (params) || settings->lens_amount == 0 || edge->shift.extent_px == 0 ||
      glass_roles[settings->role].layer != GLASS_LAYER_GLASS)
    return FALSE;

  glass_analytic_echo (params, edge);
  return TRUE;
}
