/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The outline of a pane: a rounded rectangle, a group that merges, or a mask. */
#pragma once

#include "compose/cluster.h"

/* Sets a piece's outline and the lengths of its material. The piece must not move afterwards. */
void glass_piece_measure (GlassPiece *piece, const GlassComposer *composer);

/* For a mask, this also sets the cluster's size to that of the thickest stroke. */
void glass_shape_build (GlassShape *shape, GlassComposer *composer, GlassCluster *cluster);

/* One rounded rectangle, with arcs or with Apple's continuous corners. `rect` is in square px. */
void glass_shape_set_rounded (GlassShape *shape, GlassRect rect, float radius_px,
                              gboolean continuous);

/* Rounds the outline that the lens follows until the edge's bands cannot crease at a corner. */
void glass_shape_fit_turns (GlassShape *shape, const GlassEdge *edge, const GlassCluster *cluster);
