/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/stacking.h"

#include "compose/cluster.h"

/* Authored. A blur reaches far, so a glass would jump if it saw all of another as soon as they
 * touched. Instead it sees only their overlap and a margin. The margin grows with the square of the
 * overlap's depth, because a blur weighs near pixels most. At this depth the margin is as wide as a
 * blur's reach, and the glass moves up a layer. */
#define DEEP_OVERLAP_PT 16.0f
#define DEEP_MARGIN_PT 48.0f

static gboolean
dims_around (const GlassPiece *piece)
{
  return glass_roles[piece->settings.role].dims_around;
}

/* Raises the cluster of `upper` as far as `lower` requires. Both layers are their leaders'. */
static void
stack_pair (GlassPiece *pieces, const GlassPiece *upper, const GlassPiece *lower)
{
  GlassPiece *leader = &pieces[upper->leader];
  float depth_px = -glass_pieces_gap (upper, lower);
  gboolean sees = depth_px > 0 && upper->part->kind == GLASS_PART_GLASS &&
                  !glass_pieces_share_group (upper, lower);
  float scale = upper->params.frame->scale, progress = depth_px / (DEEP_OVERLAP_PT * scale);
  gboolean is_deep = progress >= 1;

  if (depth_px > 0 || dims_around (upper) || dims_around (lower))
    leader->layer = MAX (leader->layer, pieces[lower->leader].layer + (sees && is_deep));
  if (sees && !is_deep) {
    float margin_px = DEEP_MARGIN_PT * scale * progress * progress;
    GlassRect seen = glass_rect_grow (glass_rect_intersect (upper->outline, lower->outline),
                                      margin_px, margin_px);

    leader->overlap = leader->overlap.width > 0 ? glass_rect_union (leader->overlap, seen) : seen;
  }
}

/* A cluster is drawn in its leader's turn. */
static void
stack_in_order (GlassPiece *pieces, guint n_pieces)
{
  for (guint leader = 0; leader < n_pieces; leader++)
    for (guint i = leader; i < n_pieces && pieces[leader].leader == leader; i++) {
      for (guint j = 0; j < n_pieces && pieces[i].leader == leader; j++)
        if (pieces[j].leader < leader)
          stack_pair (pieces, &pieces[i], &pieces[j]);
      if (!glass_has_text (pieces[leader].settings.group))
        break;
    }
}

/* Raises each group to one layer, so that it shares a backdrop. Returns whether any piece moved. */
static gboolean
level_groups (GlassPiece *pieces, guint n_pieces)
{
  gboolean moved = FALSE;

  for (guint i = 0; i < n_pieces; i++)
    for (guint j = 0; j < n_pieces && glass_has_text (pieces[i].settings.group); j++)
      if (pieces[j].layer > pieces[i].layer && glass_pieces_share_group (&pieces[i], &pieces[j])) {
        pieces[i].layer = pieces[j].layer;
        moved = TRUE;
      }
  return moved;
}

int
glass_pieces_stack (GlassPiece *pieces, guint n_pieces, int first_layer)
{
  int end = first_layer;

  for (guint i = 0; i < n_pieces; i++)
    pieces[i].layer = first_layer;
  stack_in_order (pieces, n_pieces);
  /* If another glass lies between two of one group, the stacking order wins. */
  if (level_groups (pieces, n_pieces))
    stack_in_order (pieces, n_pieces);
  for (guint i = 0; i < n_pieces; i++) {
    pieces[i].layer = pieces[pieces[i].leader].layer;
    end = MAX (end, pieces[i].layer + 1);
  }
  return end;
}
