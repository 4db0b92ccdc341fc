/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The face: blur, mix and tone. docs/material.md says where each number comes from. */
#include "model/knots.h"
#include "model/legibility.h"
#include "model/levels.h"
#include "model/material.h"
#include "model/profiles.h"
#include "model/roles.h"
#include "model/tone.h"

/* Measured: a sheet's brightness behind a notification. */
#define SHEET_BEHIND_CARD 0.64f

/* Authored: below this presence, the pyramid's boxes give way to the frame's own pixels. */
#define SHARP_BELOW_PRESENCE 0.25f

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
      .backdrop.wide_sigma_px = role->sigma_pt * params->frame->scale * widening,
      .tone = glass_tone_straight (black, black + 255 * (adapts ? 0.32f : 0.3608f)),
  };
}

static GlassFace
plain_face (const GlassMaterialParams *params, const GlassRoleRow *role)
{
  GlassFace face = {
      .backdrop.wide_sigma_px = role->sigma_pt * params->frame->scale,
      .tone = glass_tone_straight (role->black, role->white),
  };

  const GlassProfileRow *profile = glass_profile_of (params);

  if (role->lens == GLASS_LENS_CLEAR && profile->clear_gain > 0)
    face.tone = glass_tone_straight (0, profile->clear_gain * 255);
  glass_tone_lerp (&face.tone, glass_tone_straight (0, SHEET_BEHIND_CARD * 255), params->carded);
  if (role->chroma > 0)
    face.tone.chroma = role->chroma;
  return face;
}

/* A colour at another HSL lightness and saturation, each as a multiple of its own. */
static void
shade_colour (float out[3], const float rgb[3], float lightness, float saturation)
{
  float own = (fmaxf (rgb[0], fmaxf (rgb[1], rgb[2])) + fminf (rgb[0], fminf (rgb[1], rgb[2]))) / 2;
  float chroma = (1 - fabsf (2 * lightness * own - 1)) / MAX (1 - fabsf (2 * own - 1), 1e-6f);

  for (int c = 0; c < 3; c++)
    out[c] = glass_saturate (lightness * own + saturation * chroma * (rgb[c] - own));
}

/* Apple's parameters. Tinted glass shows only the face's luma, on a ramp between the colour and a
 * shade of it. Apple has another formula for a pure grey, which we leave out: a colour that is
 * animated through grey would flash. */
static GlassTint
tint_of (const GlassMaterialParams *params, float opacity)
{
  gboolean follows = glass_roles[params->settings->role].ink == GLASS_INK_APPEARANCE;
  float darkness = follows ? params->darkness : 0, colour[3], darker[3], lighter[3];
  GlassTint tint = {.opacity = opacity};

  for (int c = 0; c < 3; c++)
    colour[c] = (params->settings->tint_color >> (16 - 8 * c) & 0xff) / 255.0f;
  shade_colour (darker, colour, 0.6f, 1.2f);
  shade_colour (lighter, colour, 1.1f, 0.95f);
  for (int c = 0; c < 3; c++) {
    float light_gain = (colour[c] - darker[c]) / 0.85f, dark_gain = (lighter[c] - colour[c]) / 0.6f;

    tint.gain[c] = opacity * glass_lerp (light_gain, dark_gain, darkness);
    tint.offset[c] = opacity * (colour[c] - glass_lerp (light_gain, 0.15f * dark_gain, darkness));
  }
  return tint;
}

static float
untinted_ink (const GlassMaterialParams *params)
{
  GlassInk ink = glass_roles[params->settings->role].ink;

  return ink == GLASS_INK_APPEARANCE ? params->darkness : ink == GLASS_INK_WHITE;
}

/* Authored: the ink contrasts with the luma that a face of this tint and appearance usually has. */
float
glass_material_ink (const GlassMaterialParams *params)
{
  GlassFace face = {.tone = glass_tone_straight (0, 255),
                    .tint = tint_of (params, glass_tint_opacity (params->settings))};
  float luma = glass_face_luma (&face, glass_lerp (0.8f, 0.35f, untinted_ink (params)));
  float softness = params->darkness * (1 - params->darkness);

  /* A tint such as green looks lighter than its luma. It takes dark ink, so that it need not be
   * darkened. */
  if (params->has_ink && softness == 0 && face.tint.opacity > 0.5f) {
    float page = glass_lerp (1, 0.15f, untinted_ink (params));

    return glass_rgb_level (glass_face_colour (&face, (GlassRgb){{page, page, page}})) <=
           GLASS_LIGHTEST_TINT;
  }
  /* It passes through grey only while the appearance flips. */
  return softness > 0 ? glass_smoothstep (0.58f + softness, 0.58f - softness, luma) : luma < 0.58f;
}

/* Authored: no fine detail, a wide blur, and half of the tone's range. */
static void
reduce_transparency (GlassFace *face, float scale)
{
  glass_tone_veil (&face->tone, glass_face_luma (face, 0.5f), 0.5f);
  face->backdrop.detail = 0;
  face->backdrop.wide_sigma_px = MAX (1.5f * face->backdrop.wide_sigma_px, 15 * scale);
}

static void
apply_press (GlassTint *tint, const GlassMaterialParams *params)
{
  const GlassSettings *settings = params->settings;
  float levels =
      settings->role == GLASS_ROLE_TAB_BAR ? GLASS_BAR_PRESS_LEVELS : GLASS_BUTTON_PRESS_LEVELS;
  float gain = glass_profile_of (params)->press_gain;

  glass_tint_adjust (tint, 1 + gain * settings->press, gain > 0 ? 0 : levels * settings->press);
}

static GlassFace
face_of_role (const GlassMaterialParams *params, const GlassRoleRow *role)
{
  const GlassFrameParams *frame = params->frame;
  const GlassInAppMaterial *in_app = glass_profile_of (params)->in_app;

  if (glass_material_has_steps (params))
    return in_app->face (params);

  GlassFace face = role->face == GLASS_FACE_BACKDROP ? backdrop_face (params, role)
                   : glass_role_is_in_app (role)     ? in_app->face (params)
                                                     : plain_face (params, role);

  /* The sheet and the held lens have no blur: they show a picture, and stay as they are. */
  if (frame->reduce_transparency && face.backdrop.wide_sigma_px > 0)
    reduce_transparency (&face, frame->scale);
  /* Authored. */
  if (frame->increase_contrast && role->layer == GLASS_LAYER_GLASS)
    glass_tone_veil (&face.tone, glass_lerp (250, 8, untinted_ink (params)) / 255, 0.9f);
  return face;
}

static void
scale_gaussians (GlassBackdrop *backdrop, float factor)
{
  backdrop->wide_sigma_px *= factor;
  backdrop->fine_sigma_px *= factor;
  backdrop->line_sigma_x_px *= factor;
  backdrop->line_sigma_y_px *= factor;
}

/* One Gaussian takes the place of all that the face sees. */
static void
set_blur (GlassFace *face, float sigma_px)
{
  face->backdrop =
      (GlassBackdrop){sigma_px, .box_px = face->backdrop.box_px, .region = face->backdrop.region};
  face->level = (GlassCurve){0};
  face->wide_lighter = face->wide_darker = 0;
  if (glass_face_has_bleed (face))
    face->bleed.level =
        MAX (face->bleed.level,
             glass_level_of_radius (GLASS_RADIUS_PER_SIGMA * sigma_px, face->backdrop.box_px));
}

/* The backdrop is blurred less, so that its blur is as wide as ever once it is magnified. */
static void
allow_for_zoom (GlassFace *face, float zoom)
{
  float octaves = log2f (zoom);

  scale_gaussians (&face->backdrop, 1 / zoom);
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++)
    face->level.values[i] = MAX (face->level.values[i] - octaves, 0);
  face->wide_level = MAX (face->wide_level - octaves, 1);
}

/* Fades the material in: at a presence of 0, every parameter leaves the frame as it is. */
static void
form (GlassFace *face, float presence)
{
  float boxed = glass_saturate (presence / SHARP_BELOW_PRESENCE);

  scale_gaussians (&face->backdrop, presence);
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++)
    face->level.values[i] = boxed * glass_level_scale (face->level.values[i], presence);
  face->wide_lighter *= presence;
  face->wide_darker *= presence;
  face->bleed_on_light *= presence;
  face->bleed_on_dark *= presence;
  glass_tone_lerp (&face->tone, glass_tone_straight (0, 255), 1 - presence);
  glass_lerp_floats (&face->tint, &(GlassTint){0}, sizeof face->tint, 1 - presence);
}

void
glass_material_face (const GlassMaterialParams *params, GlassFace *face)
{
  const GlassSettings *settings = params->settings;
  const GlassRoleRow *role = &glass_roles[settings->role];
  /* The shell's tones were measured against the frame before it was dimmed. */
  gboolean sees_dim = !role->dims_around || role->face != GLASS_FACE_PLAIN;
  float undimmed = sees_dim ? 1 - glass_material_dim (params) : 1;

  *face = face_of_role (params, role);
  if (settings->blur >= 0)
    set_blur (face, settings->blur * params->frame->scale);
  glass_tone_scale_input (&face->tone, undimmed);
  glass_tone_scale_input (&face->bleed_tone, undimmed);
  face->tint = tint_of (params, glass_tint_opacity (settings));
  glass_face_protect_ink (face, params);
  apply_press (&face->tint, params);
  if (settings->presence < 1 || params->clearness > 0)
    form (face, settings->presence * (1 - params->clearness));
  if (settings->zoom > 1)
    allow_for_zoom (face, glass_material_zoom (settings));
}

void
glass_material_indicator (const GlassMaterialParams *params, float presence, GlassFace *face)
{
  const GlassInAppMaterial *material = glass_profile_of (params)->in_app;
  GlassTone tones[2];

  for (int dark = 0; dark < 2; dark++) {
    GlassIndicatorTone tone = material->indicator[dark];

    tones[dark] = glass_tone_graded (tone.offset, tone.offset + tone.gain, tone.chroma);
  }
  glass_tone_lerp (&tones[0], tones[1], params->darkness);
  glass_tone_lerp (&tones[0], glass_tone_straight (0, 255), 1 - presence);
  *face = (GlassFace){{material->indicator_sigma_pt * params->frame->scale * presence},
                      .tone = tones[0]};
}

void
glass_material_glint (const GlassMaterialParams *params, GlassFace *face, GlassEdge *edge)
{
  const GlassFrameParams *frame = params->frame;
  const GlassSettings *settings = params->settings;
  float gain = glass_roles[settings->role].glint * settings->presence;

  if (frame->reduce_transparency || frame->increase_contrast || settings->blur >= 0 ||
      settings->wallpaper)
    return;
  face->tone.gain -= gain;
  face->tone.chroma -= gain;
  edge->under += gain;
}
