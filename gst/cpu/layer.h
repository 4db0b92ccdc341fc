/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The panes of a layer all read its input. These two arrange that, for the traced panes from
 * `first` up to `end`, before any is painted. */
#pragma once

#include "cpu/pass.h"

/* Where the margins of neighbours' wide blurs overlap enough, one blur serves them all. */
void glass_layer_share_wide_blur (const GlassPass *pass, guint first, guint end,
                                  const GlassSurface *source);

/* Sets aside what the panes read of the output, wherever they would paint over it for each other.
 */
GstVideoFrame glass_layer_take_snapshot (const GlassPass *pass, guint first, guint end);
