/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* In-app glass on iOS 27. docs/material.md says where each number comes from. */
#include "model/blend.h"
#include "model/curves.h"
#include "model/lens.h"
#include "model/material.h"
#include "model/profiles.h"
#include "model/roles.h"
#include "model/tone.h"

/* Fitted, in the phone's px. */
#define WIDE_SIGMA_PX 46.5f
#define FINE_SIGMA_PX 1.1f

/* Apple's parameters. As it grows, a menu becomes frostier and casts a deeper shadow, and the tone
 * of any dark glass bends down further. */
#define SMALL_PT 64.0f
#define LARGE_PT 160.0f
#define DEEPEST_PT 104.0f
#define LARGE_FINE_SIGMA_PX (WIDE_SIGMA_PX / 2)
/* Fitted to menus: that bend over a small glass's, and what a light one gains over black, white and
 * in the middle. */
#define DEEPEST_BEND 1.655f
#define LARGE_BLACK_LEVELS 4.0f
#define LARGE_WHITE_LEVELS 1.0f
#define LARGE_BOW_LEVELS 24.0f

/* Apple's parameters, which the screenshots bear out. The shade is the shadow of a ring. */
#define DROP_PT 8.0f
#define RING_WIDTH_PT 4.0f
#define RING_SIGMA_PT 5.0f
#define RING_OPACITY 0.06f
#define SMALL_SHADOW_OPACITY 0.012f
#define LARGE_LIGHT_SHADOW_OPACITY 0.12f
#define LARGE_DARK_SHADOW_OPACITY 0.18f
#define SMALL_SHADOW_SIGMA_PT 3.5f
#define LARGE_SHADOW_SIGMA_PT 17.0f

/* Fitted to an iPhone 13 and to the screenshots. The rows are for tints 0, 50 and 100. */
static const struct {
  struct {
    float detail, contrast, black, white, bow;
  } rows[3];
  float chroma[3], chroma_slope[3]; /* At tint 50. */
} appearances[2] = {
    {{{0.664f, 0.334f, 101, 252.3f, 0}, {0.273f, 0.22f, 130, 253.4f, 0}, {0, 0, 176.5f, 251, 0}},
     {0.988f, 0.952f, 0.979f},
     {-0.076f, 0.028f, -0.045f}},
    {{{0.677f, -0.323f, 30.6f, 184.6f, 97},
      {0.295f, -0.202f, 30.6f, 185.1f, 96.6f},
      {0, 0, 31.5f, 108.3f, 49.8f}},
     {1.317f, 1.256f, 1.314f},
     {-0.427f, -0.351f, -0.429f}},
};

/* Fitted to the screenshots, against depth in px and degrees from the top or the bottom. */
static const GlassKnot highlight[] = {{0.5f, 1},     {1.5f, 0.73f},  {2.5f, 0.48f}, {3.5f, 0.18f},
                                      {5.5f, 0.14f}, {9.5f, 0.075f}, {20, 0}};
static const GlassKnot highlight_lobe[] = {{0, 1},     {10, 0.83f}, {20, 0.64f},
                                           {30, 0.5f}, {60, 0.19f}, {80, 0}};
static const GlassKnot light_contour[] = {{15, 0.105f}, {60, 0.275f}, {90, 0.34f}};
static const GlassKnot dark_contour[] = {{15, 0}, {60, 0.55f}, {90, 0.74f}};
#define CONTOUR_DEPTH_PX (-0.79f)
#define CONTOUR_WIDTH_PX 1.43f
/* The light one is weaker, but at a greater weight, so that it reaches white sooner. */
#define DARK_HIGHLIGHT_LEVELS 62.0f
#define DARK_HIGHLIGHT_GAIN (-0.12f)
#define HIGHLIGHT_CHROMA 0.27f
#define LIGHT_HIGHLIGHT_LEVELS 34.0f
#define LIGHT_HIGHLIGHT_WEIGHT 1.8f

/* Only menus were measured large, so a large pill or bar stays as clear as a small one. */
static float
menu_size (const GlassMaterialParams *params)
{
  return glass_roles[params->settings->role].face == GLASS_FACE_MENU
             ? glass_material_size (params, SMALL_PT, LARGE_PT)
             : 0;
}

static GlassFace
face_at_row (gboolean dark, int row)
{
  float black = appearances[dark].rows[row].black, white = appearances[dark].rows[row].white;
  float colour =
      (white - black) / (appearances[dark].rows[1].white - appearances[dark].rows[1].black);
  GlassFace face = {
      .wide_sigma_px = WIDE_SIGMA_PX,
      .detail = appearances[dark].rows[row].detail,
      .contrast = appearances[dark].rows[row].contrast,
      .tone = glass_tone_bowed (black, white, appearances[dark].rows[row].bow),
  };

  for (int c = 0; c < 3; c++) {
    face.tone.chroma[c] = appearances[dark].chroma[c] * colour;
    face.tone.chroma_slope[c] = appearances[dark].chroma_slope[c] * colour;
  }
  return face;
}

static GlassFace
make_face (const GlassMaterialParams *params, gboolean dark)
{
  float position = params->settings->tint / 50;
  float large = menu_size (params);
  float bend = glass_lerp (1, DEEPEST_BEND, glass_material_size (params, SMALL_PT, DEEPEST_PT));
  GlassTone lift = glass_tone_bowed (LARGE_BLACK_LEVELS, LARGE_WHITE_LEVELS, LARGE_BOW_LEVELS);
  int row = position >= 1;
  GlassFace face = face_at_row (dark, row);

  glass_face_lerp (&face, face_at_row (dark, row + 1), position - row);
  face.fine_sigma_px = hypotf (FINE_SIGMA_PX, large * LARGE_FINE_SIGMA_PX);
  for (int c = 0; c < 3; c++)
    if (dark) {
      face.tone.bend[c] *= bend;
      face.tone.chroma_slope[c] *= bend;
    } else {
      face.tone.offset[c] += large * lift.offset[c];
      face.tone.gain[c] += large * lift.gain[c];
      face.tone.bend[c] += large * lift.bend[c];
    }
  return face;
}

static GlassLens
make_lens (const GlassMaterialParams *params)
{
  return glass_lens_for_size (params, 0.5f);
}

void
glass_ios27_outline (const GlassMaterialParams *params, float darkness, GlassEdge *edge)
{
  float scale = params->frame->scale;

  glass_curve_fill (&edge->highlight, GLASS_KNOTS (highlight),
                    glass_lerp (LIGHT_HIGHLIGHT_WEIGHT, 1, darkness), scale);
  glass_lobe_add (&edge->rim_lobe, glass_angle_from_top_or_bottom, GLASS_KNOTS (highlight_lobe), 1);
  edge->highlight_colour =
      (GlassHighlight){glass_lerp (LIGHT_HIGHLIGHT_LEVELS, DARK_HIGHLIGHT_LEVELS, darkness) / 255,
                       DARK_HIGHLIGHT_GAIN * darkness, HIGHLIGHT_CHROMA};

  edge->diagonal_softness = 1;
  /* The tint lies over the contour. */
  edge->contour_hidden = glass_tint_opacity (params->settings);
  glass_edge_place_contour (edge, CONTOUR_DEPTH_PX, CONTOUR_WIDTH_PX, scale);
  glass_lobe_add (&edge->contour_lobe, glass_angle_from_top_or_bottom, GLASS_KNOTS (light_contour),
                  1 - darkness);
  glass_lobe_add (&edge->contour_lobe, glass_angle_from_top_or_bottom, GLASS_KNOTS (dark_contour),
                  darkness);
}

static void
make_lines (const GlassMaterialParams *params, GlassEdge *edge)
{
  float scale = params->frame->scale, large = menu_size (params);
  float large_opacity =
      glass_lerp (LARGE_LIGHT_SHADOW_OPACITY, LARGE_DARK_SHADOW_OPACITY, params->darkness);
  float ring_opacity =
      RING_OPACITY * (1 - params->darkness) * (1 - glass_tint_opacity (params->settings));

  glass_ios27_outline (params, params->darkness, edge);
  edge->drop_px = DROP_PT * scale;
  /* Dark and tinted glass show none of the ring in the screenshots. */
  if (ring_opacity > 0)
    glass_edge_cast_shade (edge, ring_opacity, RING_SIGMA_PT * scale, 0, RING_WIDTH_PT * scale);
  glass_edge_cast_shadow (edge, glass_lerp (SMALL_SHADOW_OPACITY, large_opacity, large),
                          glass_lerp (SMALL_SHADOW_SIGMA_PT, LARGE_SHADOW_SIGMA_PT, large) * scale);
}

/* The indicator's numbers are Apple's parameters. */
const GlassInAppMaterial glass_in_app_ios27 = {
    make_face,
    make_lens,
    make_lines,
    .continuous_corners = TRUE,
    .indicator = {{1.13f, -0.2f, 1.2f}, {0.87f, -0.07f, 1.12f}},
    .indicator_sigma_pt = 2,
};
