/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The scroll edge: a strip whose blur and veil fade inward from an edge of the screen. */
#pragma once

#include "model/params.h"

typedef enum {
  GLASS_SCROLL_EDGE_BLUR,
  GLASS_SCROLL_EDGE_VEIL,
  GLASS_SCROLL_EDGE_N_PANES
} GlassScrollEdgePane;

/* Fills in a zeroed face and edge, against the depth from the strip's inner edge. `depth_px` is
 * that of its outer edge. FALSE where the pane would draw nothing. */
gboolean glass_scroll_edge_material (const GlassMaterialParams *params, GlassScrollEdgePane which,
                                     float depth_px, GlassFace *face, GlassEdge *edge);
