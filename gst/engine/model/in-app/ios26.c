/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* In-app glass on iOS 26. docs/material.md says where each number comes from. */
#include "model/curves.h"
#include "model/lens.h"
#include "model/material.h"
#include "model/profiles.h"
#include "model/roles.h"
#include "model/tone.h"

/* Apple's parameters. The blur and the shadow grow between these two sizes. */
#define SMALL_PT 48.0f
#define LARGE_PT 160.0f
/* Fitted to the screenshots: a 62 pt bar follows the backdrop's mean, and a 70 pt card does not. */
#define FOLLOWING_PT 66.0f
#define FIXED_PT 70.0f

/* Fitted at 62 pt, and in the ratio of Apple's parameters. */
#define SMALL_SIGMA_PX 6.0f
#define LARGE_SIGMA_PX 18.0f

/* The backdrop's luma is mapped from `black` to `white`, keeping its chroma. Then white, or black
 * in the dark appearance, is laid over it at an opacity of `fill`. */
typedef struct {
  float black, white, fill;
} Grade;

/* Apple's parameters. */
static const Grade fixed_grades[2] = {{0.5f, 1.03f, 0.4f}, {0.2f, 0.6f, 0.4f}};
#define HOLDING_GAIN 0.97f
/* Authored: the fill that `tint` adds at 100, and takes away at 0. */
#define TINT_FILL 0.2f

/* Fitted to two simulator screenshots, of a bar on black and a button on dark grey. On a plain page
 * their dark glass is nearer to the fixed grade than a phone's is over a photo. */
#define PLAIN_DEVIATION 0.06f
#define PLAIN_FIXED_LUMA 0.11f
#define PLAIN_BAR_FRACTION 0.55f

/* Apple's parameters. Its highlight is 1 pt deep, and lit from the top left and the bottom right.
 */
static const GlassKnot highlight[] = {{0, 1}, {2.5f, 0.42f}, {3.5f, 0}};
static const GlassHighlight highlight_colours[2] = {{0.9f, -0.9f, 0.5f}, {0.15f, 0.35f, 2}};
/* The holding gain spares the outermost pixels, which on light glass is as if this were added. */
static const GlassKnot light_rim[] = {{1.5f, 8}, {2.5f, 0}};
#define DROP_PT 8.0f
#define SHADOW_SIGMA_PT 17.0f
/* Fitted to the screenshots: the shadow's opacity, against the mean luma under light glass. */
static const GlassKnot light_shadow[] = {
    {0.4f, 0.185f}, {0.7f, 0.16f}, {0.85f, 0.135f}, {0.94f, 0.067f}};
#define DARK_SHADOW_OPACITY 0.04f
#define FIXED_SHADOW_OPACITY 0.09f
/* The mean comes in steps, as on the phone, so that the edge stays the same over most frames. */
#define SHADOW_LUMA_STEPS 32

/* Fitted to Apple's parameters at five means. The limits on the mean are authored: beyond them,
 * Apple's glass would have changed its appearance. */
static Grade
following_grade (float mean_luma, gboolean dark)
{
  float mean = dark ? MIN (mean_luma, 0.3f) : MAX (mean_luma, 0.2f);

  if (dark)
    return (Grade){0.1f, MIN (0.45f + mean, 0.6f), 0.25f + mean / 2};
  return (Grade){mean - 0.15f, MIN (mean + 0.45f, 1.03f), 0.75f - mean / 2};
}

static GlassTone
tone_of (Grade grade, gboolean dark, float tint)
{
  float fill = grade.fill + TINT_FILL * (tint / 50 - 1), cover = dark ? 0 : 255;
  GlassTone tone = glass_tone_straight (255 * grade.black, 255 * grade.white);

  glass_tone_set_chroma (&tone, 1);
  glass_tone_lerp (&tone, glass_tone_straight (cover, cover), fill);
  glass_tone_scale_output (&tone, HOLDING_GAIN);
  return tone;
}

static float
plain_page_fraction (const GlassMaterialParams *params)
{
  gboolean is_bar = glass_roles[params->settings->role].face == GLASS_FACE_BAR;

  return glass_smoothstep (PLAIN_DEVIATION, 0, params->luma_deviation) *
         glass_saturate (params->mean_luma / PLAIN_FIXED_LUMA + is_bar * PLAIN_BAR_FRACTION);
}

static GlassFace
make_face (const GlassMaterialParams *params, gboolean dark)
{
  float fixed = glass_material_size (params, FOLLOWING_PT, FIXED_PT), tint = params->settings->tint;
  GlassFace face = {
      .wide_sigma_px = glass_lerp (SMALL_SIGMA_PX, LARGE_SIGMA_PX,
                                   glass_material_size (params, SMALL_PT, LARGE_PT)),
      .tone = tone_of (following_grade (params->mean_luma, dark), dark, tint),
  };

  glass_tone_lerp (&face.tone, tone_of (fixed_grades[dark], dark, tint),
                   dark ? fmaxf (fixed, plain_page_fraction (params)) : fixed);
  return face;
}

static GlassLens
make_lens (const GlassMaterialParams *params)
{
  return glass_lens_for_size (params, 0.8f);
}

void
glass_ios26_outline (const GlassMaterialParams *params, float darkness, GlassEdge *edge)
{
  const GlassHighlight *light = &highlight_colours[0], *dark = &highlight_colours[1];

  glass_curve_fill (&edge->highlight, GLASS_KNOTS (highlight), 1, params->frame->scale);
  glass_curve_fill (&edge->rim, GLASS_KNOTS (light_rim),
                    (1 - darkness) * (1 - glass_tint_opacity (params->settings)) / 255,
                    params->frame->scale);
  for (int i = 0; i <= GLASS_LOBE_STEPS; i++)
    edge->rim_lobe.values[i] = cosf (glass_angle_from_top_or_bottom (i) * (float) (G_PI / 180));
  edge->rim_slant = edge->diagonal_softness = 1;
  edge->highlight_colour = (GlassHighlight){glass_lerp (light->offset, dark->offset, darkness),
                                            glass_lerp (light->gain, dark->gain, darkness),
                                            glass_lerp (light->chroma, dark->chroma, darkness)};
}

static void
make_lines (const GlassMaterialParams *params, GlassEdge *edge)
{
  float scale = params->frame->scale;
  float mean = roundf (params->mean_luma * SHADOW_LUMA_STEPS) / SHADOW_LUMA_STEPS;
  float following = glass_lerp (glass_knots_read (GLASS_KNOTS (light_shadow), mean),
                                DARK_SHADOW_OPACITY, params->darkness);

  glass_ios26_outline (params, params->darkness, edge);
  edge->drop_px = DROP_PT * scale;
  glass_edge_cast_shadow (edge,
                          glass_lerp (following, FIXED_SHADOW_OPACITY,
                                      glass_material_size (params, FOLLOWING_PT, FIXED_PT)),
                          SHADOW_SIGMA_PT * scale);
}

/* The indicator's numbers are Apple's parameters. */
const GlassInAppMaterial glass_in_app_ios26 = {
    make_face,
    make_lens,
    make_lines,
    .follows_backdrop = TRUE,
    .continuous_corners = TRUE,
    .indicator = {{1.13f, -0.2f, 1.2f}, {0.958f, 0.135f, 1.12f}},
    .indicator_sigma_pt = 2,
};
