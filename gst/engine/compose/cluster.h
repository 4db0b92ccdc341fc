/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A cluster is the glasses of one group that are near enough to share an outline, and so a
 * material. They blend to that material as they approach, so that nothing jumps when they join. */
#pragma once

#include "compose/private.h"

#define GLASS_MAX_CONTRIBUTORS (4 * GLASS_MAX_MEMBERS)

typedef struct {
  /* The members, most often one, in stacking order; then the glasses that are about to join. */
  struct {
    const GlassPiece *piece;
    float bond; /* From 0, where it does not affect the material, to 1 for a member. */
  } contributors[GLASS_MAX_CONTRIBUTORS];
  guint n_members, n_contributors;

  float presence, short_side_px, radius_px; /* What the material is made for. */
  float contact; /* From 0 as its nearest two members join, to 1 as they touch. */
} GlassCluster;

gboolean glass_pieces_share_group (const GlassPiece *a, const GlassPiece *b);

/* The distance between two outlines. Where they overlap, it is minus how far they would have to
 * move to part. */
float glass_pieces_gap (const GlassPiece *a, const GlassPiece *b);

/* Sets each piece's leader. */
void glass_clusters_find (GlassPiece *pieces, guint n_pieces);

void glass_cluster_gather (GlassCluster *cluster, GlassPiece *pieces, guint n_pieces, guint leader);

/* One contributor, at the cluster's size and presence. It points to `settings`. */
GlassMaterialParams glass_cluster_params (const GlassCluster *cluster, guint index,
                                          GlassSettings *settings);

/* The mean of the contributors' materials, by area. */
void glass_cluster_material (const GlassCluster *cluster, GlassFace *face, GlassEdge *edge);
