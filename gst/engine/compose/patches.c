/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/patches.h"

#include "compose/shape.h"
#include "content/ink.h"
#include "model/curves.h"
#include "model/profiles.h"
#include "model/roles.h"
#include "model/scrolledge.h"
#include "model/tone.h"

/* The lens's rim reads from up to this many radii inside, so the raw frame must be at full strength
 * there. */
#define BAND_SOURCE_RADII 0.216f

static void
soften_edge (GlassEdge *edge, float softness_px)
{
  edge->fade.extent_px = softness_px;
  for (int i = 0; i <= GLASS_CURVE_STEPS; i++)
    edge->fade.values[i] = 1 - glass_curve_distance (&edge->fade, i) / softness_px;
}

void
glass_patches_add_fill (GlassComposer *composer, const GlassPart *fill, int layer, float ink)
{
  guint32 color = glass_ink_color (ink, fill->color);
  float alpha = fill->presence * (color >> 24) / 255, grow_px = fill->softness_px / 2;
  GlassRect rect =
      glass_rect_grow (glass_frame_square (composer->frame, fill->rect), grow_px, grow_px);
  GlassPane *pane = glass_composer_add_pane (composer, layer);

  /* A transparent fill is only there to carry sprites, so it need cover no pixel. */
  if (alpha == 0)
    rect = (GlassRect){-2, -2, 1, 1};
  for (int c = 0; c < 3; c++)
    pane->face.tone.offset[c] = alpha * (color >> (16 - 8 * c) & 255) / 255;
  pane->edge.under = 1 - alpha;
  glass_shape_set_rounded (&pane->shape, rect, fill->radius_px + grow_px, FALSE);
  if (fill->softness_px > 0)
    soften_edge (&pane->edge, fill->softness_px);
}

void
glass_patches_add_highlight (GlassComposer *composer, const GlassPiece *piece,
                             const GlassPart *highlight)
{
  float strength = highlight->presence;
  float softness_px =
      glass_profile_of (&piece->params)->in_app->indicator_feather_pt * composer->frame->scale;
  GlassRect rect = glass_frame_square (composer->frame, highlight->rect);

  if (strength == 0)
    return;

  GlassPane *pane = glass_composer_add_pane (composer, piece->layer);

  pane->reads_output = TRUE;
  pane->edge.diagonal_softness = softness_px == 0;
  glass_material_indicator (&piece->params, strength, &pane->face);
  glass_shape_set_rounded (&pane->shape, glass_rect_grow (rect, softness_px / 2, softness_px / 2),
                           highlight->radius_px + softness_px / 2,
                           glass_material_has_continuous_corners (&piece->params));
  if (softness_px > 0)
    soften_edge (&pane->edge, softness_px);
}

/* Moves the sides that lie on the frame's edges out of sight, so that only the others fade. */
static GlassRect
past_frame_edges (GlassRect rect, const GlassComposer *composer, float by_px)
{
  GlassRect far = glass_rect_grow (rect, by_px, by_px);
  float width_px = composer->frame->width * composer->frame->pixel_aspect;
  float left = rect.x < 1 ? far.x : rect.x, top = rect.y < 1 ? far.y : rect.y;
  float right = rect.x + rect.width + (rect.x + rect.width > width_px - 1 ? by_px : 0);
  float bottom =
      rect.y + rect.height + (rect.y + rect.height > composer->frame->height - 1 ? by_px : 0);

  return (GlassRect){left, top, right - left, bottom - top};
}

void
glass_patches_add_scroll_edge (GlassComposer *composer, const GlassPiece *piece)
{
  float depth_px = piece->params.short_side_px;
  GlassRect rect = past_frame_edges (piece->outline, composer, depth_px);

  /* A pane to carry the sprites, in case there is neither a blur nor a veil. */
  glass_patches_add_fill (composer, &(GlassPart){.color = GLASS_TRANSPARENT}, piece->layer, 0);
  for (int which = 0; which < GLASS_SCROLL_EDGE_N_PANES; which++) {
    GlassPane *pane = glass_composer_add_pane (composer, piece->layer);

    glass_shape_set_rounded (&pane->shape, rect, piece->params.radius_px, FALSE);
    pane->face.backdrop.region = rect;
    if (!glass_scroll_edge_material (&piece->params, which, depth_px, &pane->face, &pane->edge))
      g_array_set_size (composer->plan->panes, composer->plan->panes->len - 1);
  }
}

void
glass_patches_add_raw_frame (GlassComposer *composer, const GlassPiece *lens,
                             const GlassPiece *below, guint n_below, guint leader)
{
  GlassRect rect = lens->outline;
  float radius_px = MIN (MAX (lens->part->radius_px, 1), glass_rect_short_side (rect) / 2);
  float strength = 0;
  const GlassPiece *top = NULL;
  gboolean hides = FALSE; /* No sharp detail may show through a glass with a `blur`. */

  for (const GlassPiece *piece = below; piece < below + n_below; piece++) {
    float fraction = glass_saturate (2 * glass_rect_fraction_within (rect, piece->outline));

    hides |= fraction > 0 && piece->settings.blur > 0;
    if (fraction > 0 && piece->part->kind == GLASS_PART_GLASS &&
        (!top || piece->layer >= top->layer)) {
      strength = fmaxf (top && piece->layer == top->layer ? strength : 0,
                        lens->settings.presence * piece->settings.presence * fraction);
      top = piece;
    }
  }
  if (!top || top->leader != leader || hides)
    return;

  GlassPane *pane = glass_composer_add_pane (composer, top->layer);

  pane->clips = lens->pose->clips;
  pane->face.tone = glass_tone_straight (0, 255 * GLASS_RAW_FRACTION * strength);
  pane->edge.under = 1;
  glass_shape_set_rounded (&pane->shape, rect, radius_px, FALSE);
  soften_edge (&pane->edge, BAND_SOURCE_RADII * radius_px);
}
