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

/* Fitted to an iPhone 13. The rows are for tints 0, 50 and 100. */
static const struct {
  struct {
    float detail, contrast, black, white, bow;
  } rows[3];
  float chroma[3], chroma_slope[3]; /* At tint 50. */
} refined[2] = {
    {{{0.664f, 0.334f, 102, 252, 0}, {0.273f, 0.22f, 131, 251.5f, 0}, {0, 0, 177.5f, 250, 0}},
     {0.988f, 0.952f, 0.979f},
     {-0.076f, 0.028f, -0.045f}},
    {{{0.663f, -0.336f, 31.9f, 184.6f, 101.6f},
      {0.277f, -0.22f, 31.7f, 185.1f, 101},
      {0, 0, 32.5f, 108.3f, 49.8f}},
     {1.317f, 1.256f, 1.314f},
     {-0.427f, -0.351f, -0.429f}},
};

static GlassFace
refined_row (gboolean dark, int row)
{
  float black = refined[dark].rows[row].black, white = refined[dark].rows[row].white;
  float bow = refined[dark].rows[row].bow / 255;
  float colour = (white - black) / (refined[dark].rows[1].white - refined[dark].rows[1].black);
  GlassFace face = {
      .wide_sigma_px = 46.5f,
      .fine_sigma_px = 0.83f,
      .detail = refined[dark].rows[row].detail,
      .contrast = refined[dark].rows[row].contrast,
      .tone = glass_tone_straight (black, white),
  };

  for (int c = 0; c < 3; c++) {
    face.tone.gain[c] += bow;
    face.tone.bend[c] = -bow;
    face.tone.chroma[c] = refined[dark].chroma[c] * colour;
    face.tone.chroma_slope[c] = refined[dark].chroma_slope[c] * colour;
  }
  return face;
}

static GlassFace
between (GlassFace face, GlassFace to, float fraction)
{
  glass_face_lerp (&face, to, fraction);
  return face;
}

static GlassFace
refined_face (const GlassMaterialParams *params, gboolean dark)
{
  float position = params->settings->tint / 50;
  int row = position >= 1;

  return between (refined_row (dark, row), refined_row (dark, row + 1), position - row);
}

/* Measured: opacity against tint. The bars' are solved from their levels over stripes. */
static const GlassKnot control_light[] = {
    {0, 0.435f}, {31, 0.514f}, {50, 0.565f}, {62, 0.6f}, {100, 0.733f}};
static const GlassKnot control_dark[] = {{0, 0.416f}, {29, 0.439f}, {50, 0.451f},
                                         {62, 0.51f}, {86, 0.655f}, {100, 0.737f}};
static const GlassKnot bar_light[] = {
    {0, 0.552f}, {31, 0.57f}, {50, 0.579f}, {62, 0.595f}, {100, 0.667f}};
static const GlassKnot bar_dark[] = {{0, 0.55f},   {29, 0.469f}, {35, 0.452f}, {50, 0.408f},
                                     {62, 0.452f}, {86, 0.567f}, {100, 0.626f}};

static GlassFace
measured_face (const GlassMaterialParams *params, gboolean dark)
{
  static const struct {
    const GlassKnot *opacity;
    int n_knots;
    float colour, lift;
  } materials[2][2] = {
      {{GLASS_KNOTS (control_light), 241, 0}, {GLASS_KNOTS (control_dark), 0, 35}},
      {{GLASS_KNOTS (bar_light), 255, 0}, {GLASS_KNOTS (bar_dark), 0, 35}},
  };
  gboolean bar = glass_roles[params->settings->role].face == GLASS_FACE_BAR;
  float tint = params->settings->tint, sigma_px = 26, fine_px = 1.2f;
  float opacity =
      glass_knots_read (materials[bar][dark].opacity, materials[bar][dark].n_knots, tint);
  float black = opacity * materials[bar][dark].colour + materials[bar][dark].lift;

  return (GlassFace){
      .wide_sigma_px = sigma_px,
      .fine_sigma_px = fine_px,
      /* X is as fine as D across the bar, so that an edge which runs along it cancels. */
      .line_sigma_x_px = params->upright ? fine_px : sigma_px,
      .line_sigma_y_px = params->upright ? sigma_px : fine_px,
      .detail = 0.95f * powf (1 - tint / 100, 1.5f),
      .tone = glass_tone_straight (black, black + (1 - opacity) * 255),
  };
}

/* The analytic model gives 10 % white, an adaptivity of 0.65 and a legibility lift of 0.25. How
 * they combine, the blur and the values at the large end are authored. */
static GlassFace
legacy_face (const GlassMaterialParams *params, gboolean dark)
{
  float size = glass_material_size (params);
  float opacity = glass_lerp (0.1f, 0.25f, size) * params->settings->tint / 50;
  float reach = 255 * (opacity + 0.65f * 0.25f);
  GlassFace face = {
      .wide_sigma_px = glass_lerp (2, 8, size) * GLASS_PHONE_PX_PER_PT,
      .tone = dark ? glass_tone_straight (0, 255 - reach) : glass_tone_straight (reach, 255),
  };

  /* A ramp, not a fill: the tint is strongest where the backdrop is least like it. */
  for (int c = 0; c < 3; c++) {
    face.tone.bend[c] = (dark ? -0.4f : 0.4f) * reach / 255;
    face.tone.gain[c] -= face.tone.bend[c];
  }
  return face;
}

static GlassFace
in_app_face (const GlassMaterialParams *params)
{
  static GlassFace (*const faces[GLASS_N_IN_APP]) (const GlassMaterialParams *, gboolean) = {
      [GLASS_IN_APP_IOS27] = refined_face,
      [GLASS_IN_APP_STUDY] = measured_face,
      [GLASS_IN_APP_ANALYTIC] = legacy_face,
  };
  GlassInAppKind kind = glass_profiles[params->frame->profile].in_app;

  return between (faces[kind](params, FALSE), faces[kind](params, TRUE), params->darkness);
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
  gboolean adapts = glass_material_looks_behind (params->settings, params->frame);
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

  float clear_gain = glass_profiles[params->frame->profile].clear_gain;

  if (role->lens == GLASS_LENS_CLEAR && clear_gain > 0)
    face.tone = glass_tone_straight (0, clear_gain * 255);
  glass_tone_lerp (&face.tone, glass_tone_straight (0, SHEET_BEHIND_CARD * 255), params->carded);
  for (int c = 0; c < 3 && role->chroma > 0; c++)
    face.tone.chroma[c] = role->chroma;
  return face;
}

/* Authored: the hue from a little over half its brightness to a third of the way to white. */
static GlassTone
tint_ramp (guint argb)
{
  GlassTone ramp = {0};

  for (int c = 0; c < 3; c++) {
    float colour = (argb >> (16 - 8 * c) & 0xff) / 255.0f;

    ramp.offset[c] = 0.55f * colour;
    ramp.gain[c] = glass_lerp (colour, 1, 0.35f) - ramp.offset[c];
  }
  return ramp;
}

static float
tint_opacity (const GlassSettings *settings)
{
  return (settings->tint_color >> 24) / 255.0f;
}

static float
untinted_ink (const GlassMaterialParams *params)
{
  GlassInk ink = glass_roles[params->settings->role].ink;

  return ink == GLASS_INK_APPEARANCE ? params->darkness : ink == GLASS_INK_WHITE;
}

/* Authored: the ink stands against the luma that such a face usually has. */
float
glass_material_ink (const GlassMaterialParams *params)
{
  GlassTone ramp = tint_ramp (params->settings->tint_color);
  float luma = glass_lerp (glass_lerp (0.8f, 0.35f, untinted_ink (params)),
                           glass_tone_luma (&ramp, 0.5f), tint_opacity (params->settings));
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

static void
apply_press (GlassTone *tone, const GlassMaterialParams *params)
{
  const GlassSettings *settings = params->settings;
  float levels =
      settings->role == GLASS_ROLE_TAB_BAR ? BAR_PRESS_LEVELS : GLASS_BUTTON_PRESS_LEVELS;
  float gain = glass_profiles[params->frame->profile].press_gain;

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
  glass_tone_lerp (&face->tone, tint_ramp (settings->tint_color), tint_opacity (settings));
  if (!role->dims_around)
    glass_tone_scale_input (&face->tone, 1 - glass_material_dim (params));
  apply_press (&face->tone, params);

  /* Up to here, lengths are the phone's px. */
  float stretch = frame->scale / GLASS_PHONE_PX_PER_PT * settings->presence;

  face->wide_sigma_px *= stretch;
  face->fine_sigma_px *= stretch;
  face->line_sigma_x_px *= stretch;
  face->line_sigma_y_px *= stretch;
  glass_tone_lerp (&face->tone, glass_tone_straight (0, 255), 1 - settings->presence);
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
