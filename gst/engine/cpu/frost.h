/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A pane that only blurs and tones the whole frame is shaded on its blur's coarse grid. That is
 * then enlarged into each channel, in the channel's own format and at its own size. */
#pragma once

#include "cpu/draw.h"

gboolean glass_frost_applies (const GlassPane *pane, GlassGrid grid);

/* Writes all of the target, which may be `input`. Any other bits of its units come from `input`.
 * `backdrop` must be set for the pane. */
void glass_frost_draw (const GlassDrawContext *context, const GlassPane *pane,
                       GlassBackdropImages *backdrop, const GlassSurface *input);
