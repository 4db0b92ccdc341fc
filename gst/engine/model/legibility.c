/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/legibility.h"

#include <gst/video/video.h>

#include "model/material.h"
#include "model/place.h"
#include "model/roles.h"
#include "model/tone.h"

/* Authored, in levels: the lightest face under white ink, and the darkest under dark ink. They give
 * 3 to 1, with a sublabel too, and on fitted glass 4.5 to 1 for the label. */
#define LIGHTEST 138.0f
#define LIGHTEST_WITH_SUBLABEL 114.0f
#define LIGHTEST_FITTED 100.0f
#define DARKEST 114.0f
#define DARKEST_FITTED 131.0f
#define BLACKEST 48.0f /* A dark colour in markup darkens the face no further. */
#define WHITEST 210.0f /* A light colour lightens it no further. */
#define COLOUR_KEPT 0.45f
#define COLOURED_CONTRAST 4.8f
#define ACCENT_CONTRAST 3.1f /* 3 to 1, with room for rounding. */
/* Authored: white ink has no shadow on a face as dark as the first, and all of it on the second. */
#define SHADOW_FROM 148.0f
#define SHADOW_FULL 190.0f
/* Authored: the contrast of a clock's digits with the picture, with room for their glint. The
 * phone's digits are light, so ours turn dark this many levels later than white ink does. */
#define DIGIT_CONTRAST 3.3f
#define DIGITS_STAY_LIGHT 18.0f

/* Authored: other glasses may put ink on an empty card, so a very light one is dimmed. That starts
 * just above the one level that was measured on a notification. */
#define EMPTY_CARD_FROM 198.0f
#define EMPTY_CARD_FULL 228.0f
#define EMPTY_CARD_DIMMED 140.0f

static const GlassRgb black, white = {{1, 1, 1}};

static float
to_linear (float encoded)
{
  return gst_video_transfer_function_decode (GST_VIDEO_TRANSFER_SRGB, glass_saturate (encoded));
}

static float
level_of (float luminance)
{
  return 255 *
         gst_video_transfer_function_encode (GST_VIDEO_TRANSFER_SRGB, glass_saturate (luminance));
}

static float
luminance_of (GlassRgb colour)
{
  for (int c = 0; c < 3; c++)
    colour.of[c] = to_linear (colour.of[c]);
  return glass_rgb_luma (colour);
}

float
glass_color_luminance (guint32 color)
{
  return luminance_of ((GlassRgb){
      {(color >> 16 & 255) / 255.0f, (color >> 8 & 255) / 255.0f, (color & 255) / 255.0f}});
}

float
glass_rgb_level (GlassRgb colour)
{
  return level_of (luminance_of (colour));
}

float
glass_rgb_luma (GlassRgb colour)
{
  return glass_dot (glass_luma_weights, colour.of[0], colour.of[1], colour.of[2]);
}

GlassRgb
glass_face_colour (const GlassFace *face, GlassRgb colour)
{
  const GlassTone *tone = &face->tone;
  const GlassTint *tint = &face->tint;
  float y = glass_rgb_luma (colour),
        chroma = tone->chroma + (tone->chroma_slope + tone->chroma_bend * y) * y;

  for (int c = 0; c < 3; c++)
    colour.of[c] = glass_saturate (tone->offset[c] + (tone->gain + tone->bend * y) * y +
                                   chroma * (colour.of[c] - y));
  y = glass_rgb_luma (colour);
  for (int c = 0; c < 3; c++)
    colour.of[c] = (1 - tint->opacity) * colour.of[c] + tint->offset[c] + tint->gain[c] * y;
  return colour;
}

static float
face_level (const GlassFace *face, GlassRgb backdrop)
{
  return glass_rgb_level (glass_face_colour (face, backdrop));
}

/* The face once it has formed, with no press. */
static GlassFace
settled_face (GlassMaterialParams params)
{
  GlassSettings settings = *params.settings;
  GlassFace face;

  settings.presence = 1;
  settings.press = 0;
  params.settings = &settings;
  glass_material_face (&params, &face);
  return face;
}

static gboolean
has_visible_text (const GlassList *texts)
{
  for (int i = 0; i < glass_list_length (texts); i++)
    if (glass_is_visible_text (texts->of[i]))
      return TRUE;
  return FALSE;
}

gboolean
glass_settings_have_ink (const GlassSettings *settings)
{
  return (glass_is_visible_text (settings->label) || glass_is_visible_text (settings->sublabel) ||
          settings->icon || settings->icons || has_visible_text (settings->tabs) ||
          has_visible_text (settings->items)) &&
         !glass_is_shaped_by_label (settings);
}

gboolean
glass_ink_adapts (const GlassSettings *settings)
{
  const GlassRoleRow *role = &glass_roles[settings->role];

  return role->is_bare || role->layer != GLASS_LAYER_GLASS;
}

gboolean
glass_face_is_ink (const GlassSettings *settings)
{
  return glass_roles[settings->role].shaped_by_label && glass_is_shaped_by_label (settings) &&
         settings->shape != GLASS_SHAPE_LABEL && settings->dim < 0 && !settings->tint_color;
}

static gboolean
is_empty_card (const GlassMaterialParams *params)
{
  const GlassRoleRow *role = &glass_roles[params->settings->role];

  return role->is_card && role->white > EMPTY_CARD_FROM && !params->has_ink &&
         params->settings->dim < 0;
}

static float
lightest_face (const GlassMaterialParams *params)
{
  const GlassSettings *settings = params->settings;
  float level = glass_lerp (settings->fit_content                 ? LIGHTEST_FITTED
                            : glass_has_text (settings->sublabel) ? LIGHTEST_WITH_SUBLABEL
                                                                  : LIGHTEST,
                            GLASS_LIGHTEST_TINT, glass_tint_opacity (settings));

  if (params->ink_shortfall > 0)
    level = fminf (level, level_of ((1.05f - params->ink_shortfall) / COLOURED_CONTRAST - 0.05f));
  return fmaxf ((level - 255 * params->lens_veil) / (1 - params->lens_veil), BLACKEST);
}

static float
darkest_face (const GlassMaterialParams *params)
{
  float level = params->settings->fit_content ? DARKEST_FITTED : DARKEST;

  if (params->ink_shortfall > 0)
    level = fmaxf (level, level_of ((1.05f - params->ink_shortfall) * COLOURED_CONTRAST - 0.05f));
  return fminf (level, WHITEST);
}

gboolean
glass_ink_is_at_risk (const GlassMaterialParams *params)
{
  if (!params->has_ink || glass_ink_adapts (params->settings) ||
      params->settings->role == GLASS_ROLE_TAB_BAR)
    return params->has_ink || is_empty_card (params);

  GlassMaterialParams unprotected = *params;

  unprotected.has_ink = FALSE;
  unprotected.lightest = white;

  GlassFace face = settled_face (unprotected);

  return glass_material_ink (params) > 0
             ? face_level (&face, white) > lightest_face (&unprotected)
             : params->settings->dim < 0 && face_level (&face, black) < darkest_face (params);
}

/* Darkens the face until it has level `to` over this backdrop. Scaling alone would leave a flat
 * grey, so it first lowers the face's black, and it raises the saturation. */
static void
darken (GlassFace *face, GlassRgb backdrop, float to, float tint_opacity)
{
  float from = face_level (face, backdrop);
  float lift = (1 - tint_opacity) * fminf (face_level (face, black), (from - to) / 2);
  float factor = to / (from - lift), richer = powf (factor, -COLOUR_KEPT);

  face->tone.chroma *= richer;
  face->tone.chroma_slope *= richer;
  face->tone.chroma_bend *= richer;
  glass_tint_adjust (&face->tint, factor, -factor * lift);
  glass_tint_adjust (&face->tint, fminf (to / face_level (face, backdrop), 1), 0);
}

/* Makes the digits contrast with the picture: darker where `ink` is 0, and lighter at 1. */
static void
set_off_digits (GlassFace *face, const GlassMaterialParams *params)
{
  float level = face_level (face, params->mean);
  float light = luminance_of (params->lightest) + 0.05f;
  float dark = luminance_of (params->darkest) + 0.05f;

  glass_tint_adjust (&face->tint, 1,
                     glass_lerp (fminf (level_of (dark / DIGIT_CONTRAST - 0.05f) - level, 0),
                                 fmaxf (level_of (light * DIGIT_CONTRAST - 0.05f) - level, 0),
                                 params->ink));
}

void
glass_face_protect_ink (GlassFace *face, const GlassMaterialParams *params)
{
  const GlassSettings *settings = params->settings;

  if (glass_face_is_ink (settings) && params->has_looked)
    set_off_digits (face, params);
  if (is_empty_card (params) && glass_material_ink (params) > 0) {
    float level = 255 * glass_face_luma (face, MIN (params->mean_luma + params->luma_deviation, 1));

    if (level > EMPTY_CARD_FROM)
      glass_tint_adjust (&face->tint,
                         glass_lerp (1, EMPTY_CARD_DIMMED / level,
                                     glass_smoothstep (EMPTY_CARD_FROM, EMPTY_CARD_FULL, level)),
                         0);
  }
  if (!params->has_ink || !params->has_looked || glass_ink_adapts (settings) ||
      (settings->dim >= 0 && !glass_roles[settings->role].dims_around))
    return;

  float ink = glass_material_ink (params);
  float light = face_level (face, params->lightest), dark = face_level (face, params->darkest);
  float dimming = ink * glass_saturate (1 - lightest_face (params) / MAX (light, 1));
  float veil = (1 - ink) * glass_saturate ((darkest_face (params) - dark) / MAX (255 - dark, 1));

  /* The face is not changed for a dark `label-color` where ink would be white, or the reverse. */
  if (settings->label_color &&
      (level_of (glass_color_luminance (settings->label_color)) > 128) != (ink > 0.5f))
    return;
  if (dimming > 0)
    darken (face, params->lightest, (1 - dimming) * light, glass_tint_opacity (settings));
  if (veil > 0)
    glass_tint_adjust (&face->tint, 1 - veil, 255 * veil);
}

float
glass_settled_level (const GlassMaterialParams *params)
{
  GlassFace face = settled_face (*params);

  if (glass_face_is_ink (params->settings))
    return glass_rgb_level (params->mean) - DIGITS_STAY_LIGHT;
  /* A scroll edge only blurs. */
  return glass_roles[params->settings->role].face == GLASS_FACE_SCROLL_EDGE
             ? glass_rgb_level (params->mean)
             : face_level (&face, params->mean);
}

float
glass_ink_shadow (const GlassMaterialParams *params)
{
  GlassFace face = settled_face (*params);

  /* A glass that has not probed its backdrop assumes the worst case, which is white. */
  return glass_smoothstep (SHADOW_FROM, SHADOW_FULL,
                           face_level (&face, params->has_looked ? params->lightest : white));
}

static gboolean
accent_stands_out (guint32 color, float under)
{
  float own = glass_color_luminance (color);

  return MAX (own, under) + 0.05f >= ACCENT_CONTRAST * (MIN (own, under) + 0.05f);
}

float
glass_accent_ink_share (const GlassMaterialParams *params, guint32 color, guint32 ink, float risen)
{
  GlassFace face = settled_face (*params), indicator;

  glass_material_indicator (params, 1 - risen, &indicator);

  GlassRgb seen = glass_face_colour (&indicator, glass_face_colour (&face, params->mean));

  for (int c = 0; c < 3; c++)
    seen.of[c] += risen * (GLASS_BAR_PRESS_LEVELS / 255 + GLASS_RAW_FRACTION * params->mean.of[c]);

  float under = luminance_of (seen);
  double too_little = 0, enough = 1;

  if (!params->has_looked || accent_stands_out (color, under))
    return 0;
  /* Bisect to within one level, so that the colour changes smoothly with the picture. */
  while (enough - too_little > 1 / 255.0) {
    double share = (too_little + enough) / 2;

    if (accent_stands_out (glass_color_lerp (color, ink, share), under))
      enough = share;
    else
      too_little = share;
  }
  return enough;
}
