/* The outline of a pane: a rounded rectangle, a group that merges, or a mask. */
#pragma once

#include "compose/draft.h"

/* The glasses that share one outline; most often, one. The first lends its material to all. */
typedef struct {
  const GlassPose *poses[GLASS_MAX_MEMBERS];
  guint n_poses;
} GlassCluster;

/* Gathers the poses that merge with pose `first`, and marks them in `taken`. */
void glass_cluster_gather (GlassCluster *cluster, GlassDraft *draft, guint first, guint8 *taken);

/* The presence of the cluster's most formed glass. */
float glass_cluster_presence (const GlassCluster *cluster);

/* Sets the shape, and the specimen's lengths. */
void glass_shape_build (GlassShape *shape, GlassSpecimen *specimen, GlassDraft *draft,
                        const GlassCluster *cluster);

/* One rounded rectangle with plain arcs. `rect` is in square px. */
void glass_shape_set_rounded (GlassShape *shape, GlassRect rect, float radius_px);

/* Rounds the outline that the lens follows until the edge's bands cannot crease at a corner. */
void glass_shape_fit_turns (GlassShape *shape, const GlassEdge *edge);

gboolean glass_pose_is_shaped_by_label (const GlassPose *pose);
