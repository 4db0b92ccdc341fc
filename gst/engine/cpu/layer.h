/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The panes of a layer all read its input. The first two of these arrange that, for the traced
 * panes from `first` up to `end`, before any is drawn. */
#pragma once

#include "cpu/pass.h"

/* Where the margins of neighbours' wide blurs overlap enough, one blur serves them all. */
void glass_layer_share_wide_blur (const GlassPass *pass, guint first, guint end,
                                  const GlassSurface *source);

/* Copies the parts of the output that one pane reads after another has drawn there. */
GstVideoFrame glass_layer_take_snapshot (const GlassPass *pass, guint first, guint end);

/* For a pane that is about to be drawn: what it reads of `input`, with its `overlap` taken from the
 * output. It lasts until the next call. */
GstVideoFrame glass_layer_add_overlap (const GlassPass *pass, guint index,
                                       const GstVideoFrame *input);
