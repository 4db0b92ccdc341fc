/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a tab bar has beyond its glass: the indicator, and the lens that it rises into. */
#pragma once

#include "compose/builder.h"

void glass_tab_bar_add_indicator (GlassPlanBuilder *builder, const GlassPose *bar);

/* The bar's lens as a glass of its own. */
GlassPose glass_tab_bar_lens (const GlassPose *bar, const GlassFrameParams *frame);

/* Adds a little of the raw frame under a held lens, which then shows it, as far as the lens lies on
 * one of `glasses`. */
void glass_held_lens_add_raw_fraction (GlassPlanBuilder *builder, const GlassPose *lens,
                                       const GlassPiece *glasses, guint n_glasses);
