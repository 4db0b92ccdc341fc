/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/cluster.h"

#include "model/blend.h"
#include "model/in-app/parameters.h"
#include "model/roles.h"

/* Authored. Outlines first affect each other at twice their spacing. Glasses join a little before
 * that, clear of each other's shadows, and grow alike over the stretch before they join. */
#define JOIN_MARGIN_PT 7.0f
#define APPROACH_PT 16.0f
/* Authored. A material changes most over the few pt in which glass becomes large. When two sizes
 * are interpolated, that range counts as this much longer, so that it is crossed slowly. */
#define LARGE_STRETCH_PT 200.0f

static gboolean
may_merge (const GlassPiece *piece)
{
  return glass_has_text (piece->settings.group) && !glass_has_sdf (&piece->settings) &&
         !glass_roles[piece->settings.role].is_strip;
}

gboolean
glass_pieces_share_group (const GlassPiece *a, const GlassPiece *b)
{
  return glass_has_text (a->settings.group) &&
         g_strcmp0 (a->settings.group, b->settings.group) == 0;
}

static gboolean
are_grouped (const GlassPiece *a, const GlassPiece *b)
{
  /* Clips that are the same are copies, and so have the same bits. */
  gconstpointer clips_a = &a->pose->clips, clips_b = &b->pose->clips;

  return may_merge (a) && may_merge (b) && glass_pieces_share_group (a, b) &&
         memcmp (clips_a, clips_b, sizeof (GlassClips)) == 0;
}

float
glass_pieces_gap (const GlassPiece *a, const GlassPiece *b)
{
  GlassRect one = a->outline, other = b->outline;
  float radii_px = a->params.radius_px + b->params.radius_px;
  float x = fabsf (one.x - other.x + (one.width - other.width) / 2) -
            (one.width + other.width) / 2 + radii_px;
  float y = fabsf (one.y - other.y + (one.height - other.height) / 2) -
            (one.height + other.height) / 2 + radii_px;

  return hypotf (MAX (x, 0), MAX (y, 0)) + MIN (MAX (x, y), 0) - radii_px;
}

static float
touching_gap (const GlassPiece *a, const GlassPiece *b)
{
  return MAX (a->settings.spacing, b->settings.spacing);
}

static float
joining_gap (const GlassPiece *a, const GlassPiece *b)
{
  return 2 * touching_gap (a, b) + JOIN_MARGIN_PT * a->params.frame->scale;
}

static float
bond_between (const GlassPiece *a, const GlassPiece *b)
{
  if (!are_grouped (a, b))
    return 0;
  return glass_smoothstep (APPROACH_PT * a->params.frame->scale, 0,
                           glass_pieces_gap (a, b) - joining_gap (a, b));
}

/* Two clusters that would have too many members together stay apart. */
static void
join (GlassPiece *pieces, guint n_pieces, guint one_leader, guint other_leader)
{
  guint n_members = 0;

  for (guint i = 0; i < n_pieces; i++)
    n_members += pieces[i].leader == one_leader || pieces[i].leader == other_leader;
  for (guint i = 0; i < n_pieces && n_members <= GLASS_MAX_MEMBERS; i++)
    if (pieces[i].leader == MAX (one_leader, other_leader))
      pieces[i].leader = MIN (one_leader, other_leader);
}

void
glass_clusters_find (GlassPiece *pieces, guint n_pieces)
{
  for (guint i = 0; i < n_pieces; i++) {
    pieces[i].leader = i;
    for (guint j = 0; j < i && may_merge (&pieces[i]); j++)
      if (pieces[j].leader != pieces[i].leader && bond_between (&pieces[i], &pieces[j]) == 1)
        join (pieces, i + 1, pieces[i].leader, pieces[j].leader);
  }
}

static void
add_contributor (GlassCluster *cluster, const GlassPiece *piece, float bond)
{
  cluster->contributors[cluster->n_contributors].piece = piece;
  cluster->contributors[cluster->n_contributors++].bond = bond;
}

/* Adds the members of nearby clusters. All of one cluster take the bond of its nearest member. */
static void
add_neighbours (GlassCluster *cluster, GlassPiece *pieces, guint n_pieces, guint leader)
{
  for (guint i = 0; i < n_pieces; i++) {
    float *bond = &pieces[pieces[i].leader].bond;

    pieces[i].bond = 0;
    for (guint m = 0; m < cluster->n_members && pieces[i].leader != leader; m++)
      *bond = fmaxf (*bond, bond_between (cluster->contributors[m].piece, &pieces[i]));
  }
  for (guint i = 0; i < n_pieces && cluster->n_contributors < GLASS_MAX_CONTRIBUTORS; i++)
    if (pieces[pieces[i].leader].bond > 0)
      add_contributor (cluster, &pieces[i], pieces[pieces[i].leader].bond);
}

static float
contact_of (const GlassCluster *cluster)
{
  float contact = 0;

  for (guint i = 0; i < cluster->n_members; i++)
    for (guint j = 0; j < i; j++) {
      const GlassPiece *a = cluster->contributors[i].piece, *b = cluster->contributors[j].piece;

      contact =
          fmaxf (contact, glass_smoothstep (joining_gap (a, b), touching_gap (a, b),
                                            glass_pieces_gap (a, b)) *
                              MIN (a->settings.presence, b->settings.presence) / cluster->presence);
    }
  return contact;
}

/* The fraction by which one contributor moves a running mean. `total` is the weight so far. */
static float
running_fraction (const GlassCluster *cluster, guint index, double *total)
{
  const GlassPiece *piece = cluster->contributors[index].piece;
  double weight = cluster->contributors[index].bond * piece->settings.presence *
                  piece->outline.width * piece->outline.height;

  *total += weight;
  return weight / *total;
}

static float
size_between (float from_px, float to_px, float fraction, float scale)
{
  const float small_px = GLASS_LARGE_PT * scale, more_px = LARGE_STRETCH_PT * scale;
  const float span_px = GLASS_WHOLLY_LARGE_PT * scale - small_px;
  float stretched_px =
      glass_lerp (from_px + more_px * glass_saturate ((from_px - small_px) / span_px),
                  to_px + more_px * glass_saturate ((to_px - small_px) / span_px), fraction);

  if (from_px == to_px)
    return to_px;
  return stretched_px - more_px * glass_saturate ((stretched_px - small_px) / (span_px + more_px));
}

/* The cluster has the highest presence of its glasses, and the size of the narrowest, so that the
 * lens cannot tear along that one's centre line. A glass far smaller than the rest counts less. */
static void
measure_cluster (GlassCluster *cluster)
{
  float own_presence = 0, mean_side_px = 0;
  double total = 0;

  for (guint i = 0; i < cluster->n_contributors; i++) {
    const GlassPiece *piece = cluster->contributors[i].piece;
    float presence = piece->settings.presence, fraction = running_fraction (cluster, i, &total);

    if (i < cluster->n_members)
      own_presence = MAX (own_presence, presence);
    cluster->presence =
        fmaxf (cluster->presence, glass_lerp (own_presence, MAX (own_presence, presence),
                                              cluster->contributors[i].bond));
    mean_side_px = size_between (i > 0 ? mean_side_px : piece->params.short_side_px,
                                 piece->params.short_side_px, fraction, piece->params.frame->scale);
    cluster->radius_px = glass_lerp (cluster->radius_px, piece->params.radius_px, fraction);
  }

  cluster->short_side_px = mean_side_px;
  for (guint i = 0; i < cluster->n_contributors; i++) {
    const GlassMaterialParams *own = &cluster->contributors[i].piece->params;
    float weight = cluster->contributors[i].bond * own->settings->presence / cluster->presence *
                   glass_smoothstep (0, mean_side_px / 5, own->short_side_px);

    cluster->short_side_px =
        fminf (cluster->short_side_px,
               size_between (mean_side_px, own->short_side_px, weight, own->frame->scale));
  }
  cluster->radius_px = MIN (cluster->radius_px, cluster->short_side_px / 2);
  cluster->contact = contact_of (cluster);
}

void
glass_cluster_gather (GlassCluster *cluster, GlassPiece *pieces, guint n_pieces, guint leader)
{
  *cluster = (GlassCluster){0};
  add_contributor (cluster, &pieces[leader], 1);
  for (guint i = leader + 1; i < n_pieces && may_merge (&pieces[leader]); i++)
    if (pieces[i].leader == leader)
      add_contributor (cluster, &pieces[i], 1);
  cluster->n_members = cluster->n_contributors;
  if (may_merge (&pieces[leader]))
    add_neighbours (cluster, pieces, n_pieces, leader);
  measure_cluster (cluster);
}

GlassMaterialParams
glass_cluster_params (const GlassCluster *cluster, guint index, GlassSettings *settings)
{
  GlassMaterialParams params = cluster->contributors[index].piece->params;

  *settings = *params.settings;
  settings->presence = cluster->presence;
  params.settings = settings;
  params.short_side_px = cluster->short_side_px;
  params.radius_px = cluster->radius_px;
  return params;
}

void
glass_cluster_material (const GlassCluster *cluster, GlassFace *face, GlassEdge *edge)
{
  double total = 0;

  for (guint i = 0; i < cluster->n_contributors; i++) {
    GlassSettings settings;
    GlassMaterialParams params = glass_cluster_params (cluster, i, &settings);
    float fraction = running_fraction (cluster, i, &total);
    GlassEdge own_edge = {0};
    GlassFace own_face;

    glass_material_face (&params, &own_face);
    glass_material_lens (&params, &own_edge);
    glass_material_lines (&params, &own_edge);
    if (i == 0) {
      *face = own_face;
      *edge = own_edge;
    } else {
      glass_face_lerp (face, &own_face, fraction);
      glass_edge_lerp (edge, &own_edge, fraction);
    }
  }
}
