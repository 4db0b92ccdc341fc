/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the face, the lens and the lines all ask about a glass. */
#include "model/material.h"

#include "model/knots.h"
#include "model/profiles.h"
#include "model/roles.h"

/* Measured: the brightness below the sheet against the pull in px. */
#define SHEET_DIMMEST 0.706f
static const GlassKnot sheet_brightness[] = {{0, 1},       {300, 0.87f}, {400, 0.81f},
                                             {500, 0.76f}, {600, 0.72f}, {700, SHEET_DIMMEST}};

gboolean
glass_material_looks_behind (const GlassSettings *settings, const GlassFrameParams *frame)
{
  const GlassRoleRow *role = &glass_roles[settings->role];
  const GlassProfileRow *profile = &glass_profiles[frame->profile];

  if (role->face == GLASS_FACE_BACKDROP)
    return profile->study_formulas;
  if (glass_role_is_in_app (role))
    return profile->in_app->follows_backdrop;
  return role->lines == GLASS_LINES_CLOCK || profile->analytic_optics;
}

gboolean
glass_material_has_steps (const GlassMaterialParams *params)
{
  const GlassRoleRow *role = &glass_roles[params->settings->role];

  return glass_profile_of (params)->in_app->has_steps &&
         (glass_role_is_in_app (role) || role->face == GLASS_FACE_CLEAR);
}

gboolean
glass_material_has_continuous_corners (const GlassMaterialParams *params)
{
  const GlassRoleRow *role = &glass_roles[params->settings->role];

  if (role->lines == GLASS_LINES_IN_APP || role->lines == GLASS_LINES_HELD)
    return glass_profile_of (params)->in_app->continuous_corners;
  return role->continuous_corners;
}

float
glass_material_size (const GlassMaterialParams *params, float small_pt, float large_pt)
{
  return glass_saturate ((params->short_side_px / params->frame->scale - small_pt) /
                         (large_pt - small_pt));
}

float
glass_material_sheet_brightness (const GlassMaterialParams *params)
{
  float pull_px = MAX (params->bottom_px, 0) / params->frame->scale * GLASS_PHONE_PX_PER_PT;

  if (!glass_profile_of (params)->study_formulas)
    return glass_knots_read (GLASS_KNOTS (sheet_brightness), pull_px);
  /* The study's fit, which is up to 0.05 off its own samples. */
  return MAX (1 - 0.311f * (1 - expf (-pull_px / 450)), SHEET_DIMMEST);
}

/* Measured: it comes as the brightness below falls from 0.84 to 0.8. */
float
glass_material_sheet_shade (const GlassMaterialParams *params)
{
  return params->settings->presence *
         glass_smoothstep (0.84f, 0.8f, glass_material_sheet_brightness (params));
}

float
glass_material_dim (const GlassMaterialParams *params)
{
  const GlassSettings *settings = params->settings;

  if (settings->dim >= 0)
    return settings->dim;
  if (settings->role == GLASS_ROLE_COVER_SHEET)
    return 1 - glass_material_sheet_brightness (params);
  if (settings->role == GLASS_ROLE_CLEAR)
    return glass_profile_of (params)->clear_dim;
  return glass_roles[settings->role].dim;
}
