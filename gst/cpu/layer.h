/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The panes of a layer all read its input. These two arrange that, for the traced panes from
 * `first` up to `end`, before any is drawn. */
#pragma once

#include "cpu/pass.h"

/* Where the margins of neighbours' wide blurs overlap enough, one blur serves them all. */
void glass_layer_share_wide_blur (const GlassPass *pass, guint first, guint end,
                                  const GlassSurface *source);

/* Copies the parts of the output that one pane reads after another has drawn there. */
GstVideoFrame glass_layer_take_snapshot (const GlassPass *pass, guint first, guint end);
