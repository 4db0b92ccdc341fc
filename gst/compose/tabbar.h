/* What a tab bar has beyond its glass: the indicator, and the lens that it rises into. */
#pragma once

#include "compose/draft.h"

void glass_tab_bar_add_indicator (GlassDraft *draft, const GlassPose *bar);

/* The bar's lens as a glass of its own. */
GlassPose glass_tab_bar_lens (const GlassPose *bar, const GlassCanvas *canvas);

/* Adds a little of the raw frame to the glass under a held lens, which the lens then shows. */
void glass_held_lens_add_raw_share (GlassDraft *draft, const GlassPose *lens);
