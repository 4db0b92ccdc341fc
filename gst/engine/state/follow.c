/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/follow.h"

#include "state/posing.h"

/* A rounded corner cuts this many radii off each side at its diagonal: 1 - sqrt (1/2) for an arc,
 * and a little more for a continuous corner. */
#define CORNER_CUT 0.31f
/* The outline's soft edge, and the subsampled chroma that straddles it. */
#define EDGE_PX 3.0f
/* Authored: the defaults of `padding`, `blur` and `spacing`, and of `radius` in place of a
 * capsule's, which would be far larger than the region. */
#define RADIUS_PER_SIDE 0.45f
#define PADDING_PER_SIDE 0.1f
#define SIGMA_PER_SIDE (1 / 6.0f)
#define MIN_SIGMA_PT 12.0f
#define SPACING_PT 8.0f

void
glass_following_init (GlassFollowing *following)
{
  *following =
      (GlassFollowing){g_array_new (FALSE, FALSE, sizeof (GlassPose)), g_string_chunk_new (256)};
}

void
glass_following_clear (GlassFollowing *following)
{
  g_array_unref (following->poses);
  g_string_chunk_free (following->names);
}

/* Whether its glass fills its rectangle, whatever else is set. */
static gboolean
can_cover (const GlassNode *node, const GlassRoleRow *role)
{
  return !role->control->drag && !role->shaped_by_label && !role->is_strip && !role->dims_around &&
         !node->host;
}

/* Changes a glass's settings into those that cover a region. Returns the properties concerned. */
static GlassPropertySet
cover (GlassSettings *settings, const GlassNode *node, const GlassTracked *tracked,
       const GlassFrameParams *frame)
{
  if (!can_cover (node, &glass_roles[settings->role]))
    settings->role = glass_properties[GLASS_PROPERTY_ROLE].initial;

  float role_pt = glass_roles[settings->role].radius_pt, aspect = frame->pixel_aspect;
  GlassRect rect = tracked->region.rect;
  float side_px = MIN (rect.width * aspect, rect.height);
  float padding_px =
      EDGE_PX * MAX (aspect, 1) +
      (settings->padding >= 0 ? settings->padding * frame->scale : PADDING_PER_SIDE * side_px);
  float capsule_px = (side_px / 2 + padding_px) / (1 - CORNER_CUT);
  float radius_px = fminf (capsule_px, settings->radius >= 0 ? settings->radius
                                       : role_pt >= 0        ? role_pt * frame->scale
                                                             : RADIUS_PER_SIDE * side_px);

  /* A role's own blur lets detail through, so the default is stronger, except for a magnifier. */
  if (settings->blur < 0 && settings->zoom == 1)
    settings->blur = fmaxf (
        SIGMA_PER_SIDE * sqrtf (rect.width * aspect * rect.height) / frame->scale, MIN_SIGMA_PT);
  if (!glass_has_text (settings->group) && settings->zoom == 1) {
    settings->group = node->entry->name;
    settings->spacing = settings->spacing ?: SPACING_PT * frame->scale;
  }
  padding_px += CORNER_CUT * radius_px;
  rect = glass_rect_grow (tracked->cover, padding_px / aspect, padding_px);
  /* It leaves by shrinking. Glass that faded would show a region under it sharp. */
  rect = glass_rect_scale (rect, tracked->scale, tracked->scale);
  settings->x = rect.x;
  settings->y = rect.y;
  settings->width = rect.width;
  settings->height = rect.height;
  settings->radius = radius_px;
  settings->presence = settings->presence > 0;
  settings->transition = GLASS_TRANSITION_CUT;
  settings->shape = GLASS_SHAPE_RECTANGLE;
  settings->mask = NULL;
  return GLASS_BIT (ROLE) | GLASS_BIT (BLUR) | GLASS_BIT (GROUP) | GLASS_BIT (SPACING) |
         GLASS_RECTANGLE_BITS | GLASS_BIT (RADIUS) | GLASS_BIT (PRESENCE) | GLASS_BIT (TRANSITION) |
         GLASS_BIT (SHAPE) | GLASS_BIT (MASK);
}

static const char *
name_copy (GlassFollowing *following, const GlassNode *node, int slot)
{
  g_autofree char *name = g_strdup_printf ("%s.%d", node->entry->name, slot);

  return g_string_chunk_insert_const (following->names, name);
}

/* `follower` is the node itself, or the one that it is inside. */
static void
add_copy (GlassFollowing *following, const GlassNodeList *list, const GlassNode *node,
          const GlassNode *follower, GlassInstant instant, int slot)
{
  g_autoptr (GArray) edits = glass_edits_new ();
  GlassPose pose;

  glass_node_read (list, follower, instant, &pose.settings);
  instant.region = edits;
  glass_edits_add (edits, (GlassEdit){follower->entry->name, GLASS_SOURCE_REGIONS},
                   cover (&pose.settings, follower, &follower->tracker->slots[slot], &list->frame),
                   &pose.settings);
  glass_node_pose (list, node, instant, 0, &pose);
  pose.name = name_copy (following, node, slot);
  if (node->parent)
    pose.settings.inside = (char *) name_copy (following, node->parent, slot);
  g_array_append_val (following->poses, pose);
}

const GArray *
glass_following_pose (GlassFollowing *following, const GlassNodeList *list, GlassInstant instant,
                      const GArray *own, const GlassRegions *regions, double elapsed_s)
{
  gboolean any_follows = FALSE;

  for (guint i = 0; i < list->nodes->len; i++) {
    GlassNode *node = glass_nodes_at (list, i);

    if (!glass_has_text (node->base.follow)) {
      g_clear_pointer (&node->tracker, g_free);
      continue;
    }
    node->tracker = node->tracker ?: g_new0 (GlassTracker, 1);
    glass_tracker_step (node->tracker, regions, node->base.follow, elapsed_s);
    any_follows = TRUE;
  }
  if (!any_follows)
    return own;

  g_array_set_size (following->poses, 0);
  for (guint i = 0; i < list->nodes->len; i++) {
    const GlassNode *node = glass_nodes_at (list, i), *outermost = node;
    GlassPose pose = g_array_index (own, GlassPose, i);

    /* An open menu stays above all of the copies. */
    if (pose.rise > 0)
      pose.rise += list->nodes->len * GLASS_MAX_REGIONS + i - following->poses->len;
    g_array_append_val (following->poses, pose);
    while (outermost->parent)
      outermost = outermost->parent;
    for (int slot = 0; outermost->tracker && slot < GLASS_MAX_REGIONS; slot++)
      if (outermost->tracker->slots[slot].scale > 0)
        add_copy (following, list, node, outermost, instant, slot);
  }
  return following->poses;
}
