/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The lenses: how much further in a pixel reads, against its depth. docs/material.md says where
 * each number comes from. */
#include "model/knots.h"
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

/* Measured on a toolbar's ends: source depth against shown depth. */
#define PLATEAU_RADIUS_PX 70.0f
#define PLATEAU_DEPTH_PX 33.0f
static const GlassKnot plateau_source[] = {
    {0, 28},  {3, 27},     {4, 26},  {5, 24},  {6, 23},  {16, 23},
    {19, 24}, {22, 25.5f}, {25, 27}, {28, 29}, {30, 31}, {PLATEAU_DEPTH_PX, PLATEAU_DEPTH_PX}};

/* The analytic model's. Its depth grows with the glass's size. */
#define LEGACY_INDEX 1.5f
#define LEGACY_BAND_PT 26.0f
#define LEGACY_SMALL_DEPTH_PT 9.0f
#define LEGACY_SMALL_CLEAR_DEPTH_PT 11.0f
#define LEGACY_DEPTH_PT 14.0f
#define LEGACY_DISPERSION 0.018f
#define LEGACY_MIRROR 0.18f
#define LEGACY_MIRROR_BAND 0.7f

/* A lens at rest. */
typedef struct {
  float (*shape) (float share_of_band);
  float amount_px, band_px;
  float fringe_px, fringe_fraction; /* Red less blue: a fixed part, and a part of the shift. */
  gboolean arcs_only;
} Lens;

static float
circle_shape (float t)
{
  return 1 - sqrtf (t * (2 - t));
}

static float
fold_shape (float t)
{
  return glass_knots_read (GLASS_KNOTS (fold_source), t * FOLD_BEVEL_PX) / FOLD_BEVEL_PX - t;
}

static float
plateau_shape (float t)
{
  return glass_knots_read (GLASS_KNOTS (plateau_source), t * PLATEAU_DEPTH_PX) / PLATEAU_DEPTH_PX -
         t;
}

static float
ramp_shape (float t)
{
  return 1 - t;
}

/* Measured, in units of W: depth u shows the exterior from 1.3 u - 0.29, up to u = 0.5. */
static float
held_shape (float t)
{
  return 0.3f * (t / 2) - 0.29f;
}

/* Snell's deviation for a ray that meets a quarter-circle bevel head on. */
static float
snell_shape (float t)
{
  float incidence = asinf (1 - t);

  return -tanf (incidence - asinf ((1 - t) / LEGACY_INDEX));
}

static Lens
legacy_lens (const GlassMaterialParams *params)
{
  float scale = params->frame->scale;
  float small_pt = glass_roles[params->settings->role].lens == GLASS_LENS_CLEAR
                       ? LEGACY_SMALL_CLEAR_DEPTH_PT
                       : LEGACY_SMALL_DEPTH_PT;
  float depth_pt = glass_lerp (small_pt, LEGACY_DEPTH_PT, glass_material_size (params));

  /* Blue bends most. */
  return (Lens){snell_shape, depth_pt * scale, LEGACY_BAND_PT * scale,
                .fringe_fraction = -LEGACY_DISPERSION};
}

static gboolean
has_legacy_lens (const GlassMaterialParams *params)
{
  const GlassRoleRow *role = &glass_roles[params->settings->role];

  return glass_profiles[params->frame->profile].analytic_optics && role->lens != GLASS_LENS_NONE;
}

static Lens
in_app_lens (const GlassMaterialParams *params)
{
  float scale = params->frame->scale, side_px = params->short_side_px;

  return (Lens){circle_shape, MIN (side_px / 2, 60 * scale), MIN (side_px / 4, 20 * scale)};
}

/* The fold's W. A sheet's was measured apart from its radius. In a sharper corner than any that was
 * measured, the fold keeps some width, which is authored. */
static float
fold_width (const GlassMaterialParams *params)
{
  float scale = params->frame->scale, side_px = params->short_side_px;

  if (glass_roles[params->settings->role].lens == GLASS_LENS_SHEET)
    return MIN (FOLD_BEVEL_PX / GLASS_PHONE_PX_PER_PT * scale, side_px / 2);
  return BEVEL_PER_RADIUS *
         MAX (params->radius_px, MIN (MIN_MEASURED_RADIUS_PT * scale, side_px / 4));
}

static Lens
roles_lens (const GlassMaterialParams *params)
{
  float scale = params->frame->scale, side_px = params->short_side_px;
  float bevel_px = BEVEL_PER_RADIUS * params->radius_px;
  float plateau_px = params->radius_px * PLATEAU_DEPTH_PX / PLATEAU_RADIUS_PX;

  if (has_legacy_lens (params))
    return legacy_lens (params);

  switch (glass_roles[params->settings->role].lens) {
  case GLASS_LENS_IN_APP:
    if (glass_profiles[params->frame->profile].in_app == GLASS_IN_APP_STUDY)
      return (Lens){plateau_shape, plateau_px, plateau_px, .arcs_only = TRUE};
    return in_app_lens (params);
  case GLASS_LENS_CLEAR:
    /* Measured at 64 pt and 300 pt. Below 64 pt it shrinks in proportion, which is authored. */
    return (Lens){circle_shape, MIN (side_px * 41 / 64, 60 * scale),
                  MIN (side_px * 20 / 64, 20 * scale)};
  case GLASS_LENS_BEVEL:
    return (Lens){fold_shape, bevel_px, bevel_px, .arcs_only = TRUE};
  case GLASS_LENS_SHEET:
    /* Measured: a sheet that no finger tracks shifts by about 1 pt. */
    return (Lens){ramp_shape, scale, fold_width (params)};
  case GLASS_LENS_HELD:
    return (Lens){held_shape, bevel_px, bevel_px / 2, .fringe_px = -0.006f * bevel_px};
  default:
    return (Lens){circle_shape, 0, 0};
  }
}

static Lens
rest_lens (const GlassMaterialParams *params)
{
  const GlassSettings *settings = params->settings;
  float scale = params->frame->scale, side_px = params->short_side_px;
  Lens lens = roles_lens (params);

  if (settings->lens_amount >= 0 || settings->lens_height >= 0) {
    /* The overrides are the A and H of the in-app law. */
    if (lens.shape != snell_shape && (lens.shape != circle_shape || lens.band_px == 0))
      lens = in_app_lens (params);
    if (settings->lens_amount >= 0)
      lens.amount_px = settings->lens_amount * scale;
    if (settings->lens_height >= 0)
      lens.band_px = settings->lens_height * scale;
  }
  /* A band that crossed the centre line would tear there. */
  lens.band_px = MIN (lens.band_px, side_px / 2);
  return lens;
}

void
glass_material_lens (const GlassMaterialParams *params, GlassEdge *edge)
{
  const GlassSettings *settings = params->settings;
  GlassLensKind kind = glass_roles[settings->role].lens;
  Lens rest = rest_lens (params);
  float formation = has_legacy_lens (params) ? 0 : settings->formation;
  float bevel_px = fold_width (params);
  float extent_px = MAX (rest.band_px, formation > 0 ? bevel_px : 0);
  gboolean disperses = formation > 0 || rest.fringe_px != 0 || rest.fringe_fraction != 0;

  edge->roundness = settings->lens_roundness >= 0 ? settings->lens_roundness
                    : kind == GLASS_LENS_CLEAR    ? 0.5f
                                                  : 0;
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

  if (!has_legacy_lens (params) || settings->lens_amount == 0 || edge->shift.extent_px == 0 ||
      glass_roles[settings->role].layer != GLASS_LAYER_GLASS)
    return FALSE;

  /* The echo is drawn over its glass, which has darkened the frame already. */
  edge->shadow = edge->fringe = (GlassCurve){0};
  edge->contour_width_px = edge->dim = 0;
  edge->shift.extent_px = edge->fade.extent_px = LEGACY_MIRROR_BAND * params->short_side_px / 2;
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++) {
    float depth_px = glass_curve_distance (&edge->shift, i);
    float left = 1 - depth_px / edge->shift.extent_px;

    edge->shift.values[i] = i < GLASS_CURVE_STEPS ? -2 * depth_px * settings->presence : 0;
    edge->fade.values[i] = 1 - LEGACY_MIRROR * left * left;
  }
  return TRUE;
}
