/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The numbers are Apple's parameters, which no screenshot has checked. */
#include "model/scrolledge.h"

#include "model/curves.h"
#include "model/levels.h"
#include "model/profiles.h"
#include "model/tone.h"

#define BOX_PT (2 / 3.0f)
#define BLUR_RADIUS_PT 1.5f
#define PAGE_RADIUS_PT 16.0f
/* The strip reaches this far past its bar. */
#define PAST_BAR_PT 40.0f

/* How much there is of the blur and of the veil, at `inward` from the outer edge (0) to the inner.
 */
static float
blur_at (float inward)
{
  return glass_smoothstep (0.96f, 0.37f, inward);
}

static float
veil_at (const GlassMaterialParams *params, float inward, float depth_pt)
{
  gboolean is_at_top = params->bottom_px < params->frame->height;
  float sigma_pt = is_at_top ? 18 : 24, centre_pt = MIN (PAST_BAR_PT, depth_pt / 2);
  float rest = erfcf (centre_pt / sigma_pt / (float) G_SQRT2) / 2;

  if (params->frame->profile != GLASS_PROFILE_IOS26)
    return glass_saturate ((1 - inward) / (1 - 0.34f));
  /* Subtract what is left of the Gaussian at the inner edge, or it would show as a line. */
  return (erfcf ((centre_pt - (1 - inward) * depth_pt) / sigma_pt / (float) G_SQRT2) / 2 - rest) /
         (1 - rest);
}

static gboolean
make_blur (const GlassMaterialParams *params, GlassCurve *level, float depth_px)
{
  const GlassSettings *settings = params->settings;
  float radius_pt = settings->blur >= 0 ? GLASS_RADIUS_PER_SIGMA * settings->blur
                    : params->frame->profile == GLASS_PROFILE_IOS26 ? 0
                                                                    : BLUR_RADIUS_PT;

  level->extent_px = depth_px;
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++) {
    float own_pt =
        radius_pt * settings->presence * blur_at (1 - glass_curve_distance (level, i) / depth_px);

    /* The narrowest blurs fade to the frame's own pixels. */
    level->values[i] =
        glass_saturate (4 * own_pt / BOX_PT) * glass_level_of_radius (own_pt, BOX_PT);
  }
  return radius_pt > 0;
}

static gboolean
make_veil (const GlassMaterialParams *params, GlassFace *face, GlassCurve *fade, float depth_px)
{
  const GlassSettings *settings = params->settings;
  float opacity = settings->dim >= 0 ? settings->dim
                  : params->frame->profile == GLASS_PROFILE_IOS26
                      ? 0.85f
                      : glass_lerp (0.5f, 0.6f, params->darkness);

  face->level.values[GLASS_CURVE_STEPS] = glass_level_of_radius (PAGE_RADIUS_PT, BOX_PT);
  fade->extent_px = depth_px;
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++)
    fade->values[i] = 1 - opacity * settings->presence *
                              veil_at (params, 1 - glass_curve_distance (fade, i) / depth_px,
                                       depth_px / params->frame->scale);
  return opacity > 0;
}

gboolean
glass_scroll_edge_material (const GlassMaterialParams *params, GlassScrollEdgePane which,
                            float depth_px, GlassFace *face, GlassEdge *edge)
{
  face->backdrop.box_px = BOX_PT * params->frame->scale;
  face->tone = glass_tone_straight (0, 255);
  return which == GLASS_SCROLL_EDGE_BLUR ? make_blur (params, &face->level, depth_px)
                                         : make_veil (params, face, &edge->fade, depth_px);
}
