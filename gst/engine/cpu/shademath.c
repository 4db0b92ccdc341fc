/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/shademath.h"

/* Four times a level is a little under the fraction 1. Each power of it is made up for by this. */
#define PER_LEVEL (32768.0f / (4 * GLASS_WHITE))

static void
set_fraction (GlassConstant *constant, float value)
{
  glass_constant_set (constant, glass_fraction (value));
}

static void
set_level (GlassConstant *constant, float value)
{
  set_fraction (constant, value * GLASS_WHITE / 32768);
}

static void
set_tone (GlassToneMath *math, const GlassTone *tone)
{
  for (int c = 0; c < 3; c++)
    set_level (&math->offset[c], tone->offset[c]);
  set_fraction (&math->gain, tone->gain / 4);
  set_fraction (&math->bend, tone->bend / 4 * PER_LEVEL);
  set_fraction (&math->chroma, tone->chroma / 4);
  set_fraction (&math->chroma_slope, tone->chroma_slope / 4 * PER_LEVEL);
  set_fraction (&math->chroma_bend, tone->chroma_bend / 4 * PER_LEVEL * PER_LEVEL);
}

static gboolean
has_mix (const GlassPyramid *pyramid, GlassMixKind kind)
{
  return !glass_box_is_empty (pyramid->mixes[kind].shown);
}

void
glass_shade_math_set (GlassShadeMath *math, const GlassPane *pane, const GlassPyramid *pyramid,
                      gboolean is_extended)
{
  const GlassFace *face = &pane->face;
  const GlassEdge *edge = &pane->edge;
  const GlassTone excess = glass_face_excess_tone (face);
  const float per_fourth_power = PER_LEVEL * PER_LEVEL * PER_LEVEL * PER_LEVEL;

  math->has_wide = has_mix (pyramid, GLASS_MIX_WIDE);
  math->has_outer = has_mix (pyramid, GLASS_MIX_OUTER);
  math->has_bleed = has_mix (pyramid, GLASS_MIX_BLEED);
  math->has_cast = has_mix (pyramid, GLASS_MIX_CAST);
  math->has_tint = glass_face_has_tint (face);
  math->has_toning = edge->contour.toning > 0;
  math->is_extended = is_extended;
  math->is_plain = !is_extended && !math->has_bleed && !math->has_cast && !math->has_tint &&
                   edge->under == 0 && glass_offset_is_grey (face->tone.offset) &&
                   glass_offset_is_grey (edge->highlight.tone.offset);

  set_fraction (&math->wide_excess, face->wide_lighter - face->wide_darker);
  set_fraction (&math->wide_darker, face->wide_darker);
  set_fraction (&math->bleed_on_light, face->bleed_on_light * per_fourth_power);
  set_fraction (&math->bleed_on_dark, face->bleed_on_dark * per_fourth_power);
  set_tone (&math->tone, &face->tone);
  set_tone (&math->bleed_tone, &face->bleed_tone);
  set_tone (&math->highlight_tone, &edge->highlight.tone);
  set_tone (&math->cast_tone, &edge->cast_tone);
  for (int c = 0; c < 3; c++) {
    set_level (&math->tint_offset[c], face->tint.offset[c]);
    set_fraction (&math->tint_gain[c], face->tint.gain[c] / 4);
  }
  set_fraction (&math->tint_own, (1 - face->tint.opacity) / 4);
  set_fraction (&math->tint_opacity, MAX (face->tint.opacity, 0));
  set_fraction (&math->toning, edge->contour.toning);
  set_fraction (&math->darkening, edge->contour.darkening);
  set_fraction (&math->sparing, edge->contour.sparing * PER_LEVEL);
  set_fraction (&math->under, edge->under);
  set_fraction (&math->excess_luma, (excess.gain - excess.chroma) / 2);
  set_fraction (&math->excess_chroma, excess.chroma / 2);
  set_level (&math->ceiling, is_extended ? GLASS_EXTENDED_HIGHLIGHT : 1);
}
