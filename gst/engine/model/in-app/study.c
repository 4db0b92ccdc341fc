/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* In-app glass as the iPhone 13 study first published it. Lengths are the phone's px. */
#include "model/curves.h"
#include "model/profiles.h"
#include "model/roles.h"
#include "model/tone.h"

/* Measured: opacity against tint. The bars' are solved from their levels over stripes. */
static const GlassKnot control_light[] = {
    {0, 0.435f}, {31, 0.514f}, {50, 0.565f}, {62, 0.6f}, {100, 0.733f}};
static const GlassKnot control_dark[] = {{0, 0.416f}, {29, 0.439f}, {50, 0.451f},
                                         {62, 0.51f}, {86, 0.655f}, {100, 0.737f}};
static const GlassKnot bar_light[] = {
    {0, 0.552f}, {31, 0.57f}, {50, 0.579f}, {62, 0.595f}, {100, 0.667f}};
static const GlassKnot bar_dark[] = {{0, 0.55f},   {29, 0.469f}, {35, 0.452f}, {50, 0.408f},
                                     {62, 0.452f}, {86, 0.567f}, {100, 0.626f}};

/* Measured on a toolbar's ends: source depth against shown depth. */
#define PLATEAU_RADIUS_PX 70.0f
#define PLATEAU_DEPTH_PX 33.0f
static const GlassKnot plateau_source[] = {
    {0, 28},  {3, 27},     {4, 26},  {5, 24},  {6, 23},  {16, 23},
    {19, 24}, {22, 25.5f}, {25, 27}, {28, 29}, {30, 31}, {PLATEAU_DEPTH_PX, PLATEAU_DEPTH_PX}};

/* Measured: the rim in levels, and its strength against degrees from the top or the bottom. */
static const GlassKnot bead_rim[] = {{0, 0},     {1.5f, 60}, {2.5f, 40}, {3.5f, 22},
                                     {4.5f, 10}, {6.5f, 6},  {8.5f, 3},  {12, 0}};
static const GlassKnot bead_lobe[] = {{0, 1}, {15, 0.55f}, {30, 0.27f}, {45, 0.13f}, {60, 0}};

static GlassTone
tone_of (const GlassMaterialParams *params, gboolean dark)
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
  float tint = params->settings->tint;
  float opacity =
      glass_knots_read (materials[bar][dark].opacity, materials[bar][dark].n_knots, tint);
  float black = opacity * materials[bar][dark].colour + materials[bar][dark].lift;

  return glass_tone_straight (black, black + (1 - opacity) * 255);
}

static GlassFace
make_face (const GlassMaterialParams *params)
{
  float phone_px = params->frame->scale / GLASS_PHONE_PX_PER_PT;
  float sigma_px = 26 * phone_px, fine_px = 1.2f * phone_px;
  GlassFace face = {
      /* X is as fine as D across the bar, so that an edge which runs along it cancels. */
      .backdrop = {sigma_px, fine_px, params->upright ? fine_px : sigma_px,
                   params->upright ? sigma_px : fine_px,
                   .detail = 0.95f * powf (1 - params->settings->tint / 100, 1.5f)},
      .tone = tone_of (params, FALSE),
  };

  glass_tone_lerp (&face.tone, tone_of (params, TRUE), params->darkness);
  return face;
}

static float
plateau_shape (float t)
{
  return glass_knots_read (GLASS_KNOTS (plateau_source), t * PLATEAU_DEPTH_PX) / PLATEAU_DEPTH_PX -
         t;
}

static GlassLens
make_lens (const GlassMaterialParams *params)
{
  float band_px = params->radius_px * PLATEAU_DEPTH_PX / PLATEAU_RADIUS_PX;

  return (GlassLens){plateau_shape, band_px, band_px, .arcs_only = TRUE};
}

static void
make_lines (const GlassMaterialParams *params, GlassEdge *edge)
{
  glass_curve_fill (&edge->rim, GLASS_KNOTS (bead_rim), 1 / 255.0f, params->frame->scale);
  glass_lobe_add (&edge->rim_lobe, glass_angle_from_top_or_bottom, GLASS_KNOTS (bead_lobe), 1);
}

const GlassInAppMaterial glass_in_app_study = {
    make_face,
    make_lens,
    make_lines,
    .indicator = {GLASS_STUDY_INDICATOR, GLASS_STUDY_INDICATOR},
    .indicator_feather_pt = GLASS_STUDY_FEATHER_PT,
};
