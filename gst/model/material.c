/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the face, the lens and the lines all ask about a glass. */
#include "model/material.h"

#include "model/knots.h"
#include "model/profiles.h"
#include "model/roles.h"

/* The analytic model's own choices. */
#define LEGACY_SMALL_PT 56.0f
#define LEGACY_LARGE_PT 320.0f

/* Measured: the brightness below the sheet against the pull in px. */
#define SHEET_DIMMEST 0.706f
static const GlassKnot sheet_brightness[] = {{0, 1},       {300, 0.87f}, {400, 0.81f},
                                             {500, 0.76f}, {600, 0.72f}, {700, SHEET_DIMMEST}};

gboolean
glass_material_looks_behind (const GlassSettings *settings, const GlassFrameParams *frame)
{
  const GlassRoleRow *role = &glass_roles[settings->role];

  if (role->face == GLASS_FACE_BACKDROP)
    return glass_profiles[frame->profile].study_formulas;
  return role->lines == GLASS_LINES_CLOCK || glass_profiles[frame->profile].analytic_optics;
}

float
glass_material_size (const GlassMaterialParams *params)
{
  return glass_saturate ((params->short_side_px / params->frame->scale - LEGACY_SMALL_PT) /
                         (LEGACY_LARGE_PT - LEGACY_SMALL_PT));
}

float
glass_material_sheet_brightness (const GlassMaterialParams *params)
{
  float pull_px = MAX (params->bottom_px, 0) / params->frame->scale * GLASS_PHONE_PX_PER_PT;

  if (!glass_profiles[params->frame->profile].study_formulas)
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
    return glass_profiles[params->frame->profile].clear_dim;
  return glass_roles[settings->role].dim;
}
