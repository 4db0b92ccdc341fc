/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The face: blur, mix and tone. docs/material.md says where each number comes from. */
#include "model/blend.h"
#include "model/knots.h"
#include "model/material.h"
#include "model/profiles.h"
#include "model/roles.h"
#include "model/tone.h"

/* Measured: a tab bar's lift under a press, in levels. */
#define BAR_PRESS_LEVELS 16.0f

/* Measured: a sheet's brightness behind a notification. */
#define SHEET_BEHIND_CARD 0.64f

/* Authored: a face that would be this light under white ink is dimmed to this level instead, which
 * has a contrast of over 3 to 1. */
#define FULLY_DIMMED_LEVEL 228.0f
#define DIMMED_LEVEL 140.0f

/* Fitted to a simulator: over white, dark tinted glass goes this far towards this grey. */
#define DARK_TINT_FRACTION 0.1f
#define DARK_TINT_LEVEL 210.0f

static GlassFace
in_app_face (const GlassMaterialParams *params)
{
  const GlassInAppMaterial *material = glass_profile_of (params)->in_app;
  GlassFace face = material->face (params, FALSE);

  glass_face_lerp (&face, material->face (params, TRUE), params->darkness);
  return face;
}

static GlassFace
backdrop_face (const GlassMaterialParams *params, const GlassRoleRow *role)
{
  /* Measured: Control Center's sigma in px against tint. */
  static const GlassKnot sigmas[] = {{50, 23.2f}, {62, 24}, {86, 27.5f}, {100, 32.5f}};
  /* Measured: the tone moves by this much. That it falls is authored. */
  static const GlassKnot tint_levels[] = {{60, 0}, {100, -10}};
  float widening =
      glass_knots_read (GLASS_KNOTS (sigmas), params->settings->tint) / sigmas[0].value;
  gboolean adapts = glass_profile_of (params)->study_formulas;
  float adapted = 142 - 0.864f * 255 * params->mean_luma;
  float black = (adapts ? CLAMP (adapted, 10, 60) : 10.23f) +
                role->light_lift * (1 - params->darkness) +
                glass_knots_read (GLASS_KNOTS (tint_levels), params->settings->tint);

  return (GlassFace){
      .wide_sigma_px = role->sigma_pt * GLASS_PHONE_PX_PER_PT * widening,
      .tone = glass_tone_straight (black, black + 255 * (adapts ? 0.32f : 0.3608f)),
  };
}

static GlassFace
plain_face (const GlassMaterialParams *params, const GlassRoleRow *role)
{
  GlassFace face = {
      .wide_sigma_px = role->sigma_pt * GLASS_PHONE_PX_PER_PT,
      .tone = glass_tone_straight (role->black, role->white),
  };

  const GlassProfileRow *profile = glass_profile_of (params);

  if (role->lens == GLASS_LENS_CLEAR && profile->clear_gain > 0)
    face.tone = glass_tone_straight (profile->clear_black,
                                     profile->clear_black + profile->clear_gain * 255);
  glass_tone_lerp (&face.tone, glass_tone_straight (0, SHEET_BEHIND_CARD * 255), params->carded);
  if (role->chroma > 0)
    glass_tone_set_chroma (&face.tone, role->chroma);
  return face;
}

/* Tinted glass shows only the backdrop's luma, on a shallow ramp. Light glass reaches the colour
 * over white, and dark glass has it over black. */
static GlassTone
tint_ramp (const GlassMaterialParams *params)
{
  const GlassProfileRow *profile = glass_profile_of (params);
  float darkness =
      glass_roles[params->settings->role].ink == GLASS_INK_APPEARANCE ? params->darkness : 0;
  GlassTone light = {0}, dark = {0};

  for (int c = 0; c < 3; c++) {
    float colour = (params->settings->tint_color >> (16 - 8 * c) & 0xff) / 255.0f;

    light.offset[c] = MAX (profile->tint_gain * colour + profile->tint_levels / 255, 0);
    light.gain[c] = colour - light.offset[c];
    dark.offset[c] = colour;
    dark.bend[c] = DARK_TINT_FRACTION * (colour - DARK_TINT_LEVEL / 255);
    dark.gain[c] = -2 * dark.bend[c];
  }
  glass_tone_lerp (&light, dark, darkness);
  return light;
}

static float
untinted_ink (const GlassMaterialParams *params)
{
  GlassInk ink = glass_roles[params->settings->role].ink;

  return ink == GLASS_INK_APPEARANCE ? params->darkness : ink == GLASS_INK_WHITE;
}

/* Authored: the ink is chosen to contrast with the luma that such a face usually has. */
float
glass_material_ink (const GlassMaterialParams *params)
{
  GlassTone ramp = tint_ramp (params);
  float luma = glass_lerp (glass_lerp (0.8f, 0.35f, untinted_ink (params)),
                           glass_tone_luma (&ramp, 0.5f), glass_tint_opacity (params->settings));
  float softness = params->darkness * (1 - params->darkness);

  /* It passes through grey only while the appearance flips. */
  return softness > 0 ? glass_smoothstep (0.58f + softness, 0.58f - softness, luma) : luma < 0.58f;
}

/* Authored: no fine detail, a wide blur, and half of the tone's range. */
static void
reduce_transparency (GlassFace *face)
{
  float middle = 255 * glass_tone_luma (&face->tone, 0.5f);

  glass_tone_lerp (&face->tone, glass_tone_straight (middle, middle), 0.5f);
  face->detail = face->contrast = 0;
  face->wide_sigma_px = MAX (1.5f * face->wide_sigma_px, 45);
}

/* Authored. */
static void
increase_contrast (GlassFace *face, float white_ink)
{
  float level = glass_lerp (250, 8, white_ink);

  glass_tone_lerp (&face->tone, glass_tone_straight (level, level), 0.9f);
}

/* It judges by the lighter part of the backdrop, which is where the ink would be lost. */
static void
keep_ink_legible (GlassTone *tone, const GlassMaterialParams *params)
{
  float luma = MIN (params->mean_luma + params->luma_deviation, 1);
  float level = 255 * (tone->offset[1] + (tone->gain[1] + tone->bend[1] * luma) * luma);

  if (level > GLASS_LEGIBLE_UP_TO_LEVEL)
    glass_tone_scale_output (
        tone, glass_lerp (1, DIMMED_LEVEL / level,
                          glass_smoothstep (GLASS_LEGIBLE_UP_TO_LEVEL, FULLY_DIMMED_LEVEL, level)));
}

static void
apply_press (GlassTone *tone, const GlassMaterialParams *params)
{
  const GlassSettings *settings = params->settings;
  float levels =
      settings->role == GLASS_ROLE_TAB_BAR ? BAR_PRESS_LEVELS : GLASS_BUTTON_PRESS_LEVELS;
  float gain = glass_profile_of (params)->press_gain;

  if (gain > 0)
    glass_tone_scale_output (tone, 1 + gain * settings->press);
  else
    glass_tone_add (tone, 0, levels * settings->press);
}

void
glass_material_face (const GlassMaterialParams *params, GlassFace *face)
{
  const GlassSettings *settings = params->settings;
  const GlassFrameParams *frame = params->frame;
  const GlassRoleRow *role = &glass_roles[settings->role];

  *face = role->face == GLASS_FACE_PLAIN      ? plain_face (params, role)
          : role->face == GLASS_FACE_BACKDROP ? backdrop_face (params, role)
                                              : in_app_face (params);
  /* The sheet and the held lens have no blur: they show a picture, and stay as they are. */
  if (frame->reduce_transparency && face->wide_sigma_px > 0)
    reduce_transparency (face);
  if (frame->increase_contrast && role->layer == GLASS_LAYER_GLASS)
    increase_contrast (face, untinted_ink (params));
  glass_tone_lerp (&face->tone, tint_ramp (params), glass_tint_opacity (settings));
  if (!role->dims_around)
    glass_tone_scale_input (&face->tone, 1 - glass_material_dim (params));
  if (glass_material_dims_for_ink (settings) && glass_material_ink (params) > 0)
    keep_ink_legible (&face->tone, params);
  apply_press (&face->tone, params);

  /* Up to here, lengths are the phone's px. */
  float stretch = frame->scale / GLASS_PHONE_PX_PER_PT * settings->presence;

  face->wide_sigma_px *= stretch;
  face->fine_sigma_px *= stretch;
  face->line_sigma_x_px *= stretch;
  face->line_sigma_y_px *= stretch;
  glass_tone_lerp (&face->tone, glass_tone_straight (0, 255), 1 - settings->presence);
}

void
glass_material_indicator (const GlassMaterialParams *params, float presence, GlassFace *face)
{
  const GlassInAppMaterial *material = glass_profile_of (params)->in_app;
  GlassTone tones[2];

  for (int dark = 0; dark < 2; dark++) {
    GlassIndicatorTone tone = material->indicator[dark];

    tones[dark] = glass_tone_straight (255 * tone.offset, 255 * (tone.offset + tone.gain));
    glass_tone_set_chroma (&tones[dark], tone.chroma);
  }
  glass_tone_lerp (&tones[0], tones[1], params->darkness);
  glass_tone_lerp (&tones[0], glass_tone_straight (0, 255), 1 - presence);
  *face =
      (GlassFace){material->indicator_sigma_pt * params->frame->scale * presence, .tone = tones[0]};
}

gboolean
glass_material_glint (const GlassMaterialParams *params, GlassFace *face, GlassFace *glint)
{
  const GlassFrameParams *frame = params->frame;
  float gain = glass_roles[params->settings->role].glint * params->settings->presence;

  if (gain == 0 || frame->reduce_transparency || frame->increase_contrast)
    return FALSE;
  glass_tone_add (&face->tone, -gain, 0);
  *glint = (GlassFace){.tone = glass_tone_straight (0, 255 * gain)};
  return TRUE;
}
