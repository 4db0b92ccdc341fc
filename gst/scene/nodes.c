/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/nodes.h"

#include "model/roles.h"

/* Authored: how far Control Center has formed when its tiles begin to. */
#define TILES_BEGIN 0.75f

GlassNode *
glass_node_new (void)
{
  GlassNode *node = g_new0 (GlassNode, 1);

  for (int layer = 0; layer < GLASS_N_TOUCH_LAYERS; layer++)
    node->gestures[layer] = g_array_new (FALSE, FALSE, sizeof (GlassGesture));
  node->trail = glass_trail_new ();
  return node;
}

void
glass_node_free (GlassNode *node)
{
  for (int layer = 0; layer < GLASS_N_TOUCH_LAYERS; layer++)
    g_array_unref (node->gestures[layer]);
  g_array_unref (node->trail);
  g_free (node);
}

static const GlassSettings *
first_settings (const GlassNodeList *list, const GlassNode *node)
{
  return node->snapshot ? &node->snapshot->settings
                        : &glass_scene_glass (list->scene, node->index)->settings;
}

static gboolean
link_parent (GlassNodeList *list, GlassNode *node)
{
  const char *inside = first_settings (list, node)->inside;
  int in_scene = node->snapshot ? -1 : glass_scene_glass (list->scene, node->index)->parent;

  node->parent = NULL;
  if (!inside || !*inside)
    return TRUE;
  if (in_scene >= 0)
    node->parent = glass_nodes_node (list, list->nodes->len - list->scene->glasses->len + in_scene);
  for (guint i = 0; i < list->nodes->len && !node->parent; i++)
    if (g_str_equal (glass_nodes_node (list, i)->name, inside))
      node->parent = glass_nodes_node (list, i);
  return node->parent != NULL;
}

/* A glass comes with the Control Center that it is inside; a tile, also with the one below it. */
static gboolean
link_backdrop (GlassNodeList *list, GlassNode *node, const GlassNode *below)
{
  GlassRole role = first_settings (list, node)->role;
  int depth = 0;

  node->backdrop = role == GLASS_ROLE_TILE || role == GLASS_ROLE_TILE_ACTIVE ? below : NULL;
  for (const GlassNode *around = node->parent; around; around = around->parent) {
    if (++depth > GLASS_MAX_NESTING)
      return FALSE;
    if (first_settings (list, around)->role == GLASS_ROLE_CONTROL_CENTER)
      node->backdrop = around;
  }
  return TRUE;
}

static gboolean
refuse_inside (const GlassNodeList *list, const GlassNode *node, GError **error)
{
  g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
               "%s: inside=%s must name another glass, which is not inside this one, nor inside "
               "%d others",
               node->name, first_settings (list, node)->inside, GLASS_MAX_NESTING);
  return FALSE;
}

gboolean
glass_nodes_link (GlassNodeList *list, GError **error)
{
  const GlassNode *below = NULL;

  for (guint i = 0; i < list->nodes->len; i++)
    if (!link_parent (list, glass_nodes_node (list, i)))
      return refuse_inside (list, glass_nodes_node (list, i), error);
  for (guint i = 0; i < list->nodes->len; i++) {
    GlassNode *node = glass_nodes_node (list, i);

    if (!link_backdrop (list, node, below))
      return refuse_inside (list, node, error);
    if (first_settings (list, node)->role == GLASS_ROLE_CONTROL_CENTER)
      below = node;
  }
  return TRUE;
}

static GlassGlow
pose_in (const GlassNodeList *list, const GlassNode *node, const GlassPose *parent,
         GlassInstant instant, int n_layers, GlassPose *pose)
{
  double stream_s = instant.time_s[GLASS_TOUCHES_SCRIPTED];
  GlassGlow spill = {0};

  pose->name = node->name;
  if (node->snapshot) {
    pose->settings = node->snapshot->settings;
    if (instant.n_layers > GLASS_TOUCHES_LIVE)
      glass_trail_read (node->trail, instant.time_s[GLASS_TOUCHES_LIVE], &pose->settings);
    glass_snapshot_follow_bindings (node->snapshot, stream_s, &pose->settings);
  } else {
    glass_timeline_read (list->timeline, node->index, stream_s, &pose->settings);
  }
  glass_pose_place (pose, parent, &list->frame);

  for (int layer = 0; layer < n_layers; layer++) {
    const GlassGesture *gesture =
        glass_gestures_find (node->gestures[layer], instant.time_s[layer]);
    GlassGlow glow = gesture
                         ? glass_gesture_apply (gesture, instant.time_s[layer], pose, &list->frame)
                         : (GlassGlow){0};

    if (glow.amount > spill.amount)
      spill = glow;
  }
  return spill;
}

GlassGlow
glass_nodes_pose (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                  int n_layers, GlassPose *pose)
{
  GlassPose other;

  if (node->parent)
    glass_nodes_pose (list, node->parent, instant, instant.n_layers, &other);

  GlassGlow spill = pose_in (list, node, node->parent ? &other : NULL, instant, n_layers, pose);

  if (node->backdrop) {
    /* Only its presence matters, which does not depend on what it is inside. */
    pose_in (list, node->backdrop, NULL, instant, instant.n_layers, &other);
    pose->settings.presence *= glass_smoothstep (TILES_BEGIN, 1, other.settings.presence);
  }
  return spill;
}

static void
trace_centre (const GlassNodeList *list, const GlassNode *node, GlassInstant now,
              GlassPoint *path_pt)
{
  const GlassFrameParams *frame = &list->frame;
  GlassInstant then = now;
  GlassPose pose;

  for (int step = 0; step <= GLASS_GEL_STEPS; step++) {
    for (int layer = 0; layer < GLASS_N_TOUCH_LAYERS; layer++)
      then.time_s[layer] = MAX (now.time_s[layer] - step / GLASS_GEL_STEPS_PER_S, 0);
    glass_nodes_pose (list, node, then, then.n_layers, &pose);
    path_pt[step] =
        (GlassPoint){(pose.rect.x + pose.rect.width / 2.0) * frame->pixel_aspect / frame->scale,
                     (pose.rect.y + pose.rect.height / 2.0) / frame->scale};
  }
}

static void
add_gel (const GlassNodeList *list, const GlassNode *node, GlassInstant instant, GlassPose *pose)
{
  const GlassFrameParams *frame = &list->frame;
  gboolean has_lens = pose->settings.role == GLASS_ROLE_TAB_BAR;

  if (frame->reduce_motion || pose->settings.presence == 0 || !(has_lens || pose->settings.gel))
    return;

  GlassPoint path_pt[GLASS_GEL_STEPS + 1] = {0};

  if (pose->settings.gel)
    trace_centre (list, node, instant, path_pt);
  for (int layer = 0; has_lens && layer < instant.n_layers; layer++) {
    double tab_px = glass_pose_tab (pose, frame, 1).x - glass_pose_tab (pose, frame, 0).x;

    glass_gestures_add_path (node->gestures[layer], instant.time_s[layer],
                             tab_px * frame->pixel_aspect / frame->scale, path_pt);
  }

  GlassPoint strain = glass_gel_strain (path_pt);

  pose->strain_x = strain.x;
  pose->strain_y = strain.y;
}

static void
spill_on (GlassPose *pose, GlassGlow spill, const GlassFrameParams *frame)
{
  GlassRect rect = pose->rect;
  float beside = (fabsf (spill.x - rect.x - rect.width / 2) - rect.width / 2) * frame->pixel_aspect;
  float above = fabsf (spill.y - rect.y - rect.height / 2) - rect.height / 2;

  spill.amount *= pose->settings.presence * (1 - pose->settings.press);
  if (glass_roles[pose->settings.role].layer == GLASS_LAYER_GLASS &&
      hypotf (MAX (beside, 0), MAX (above, 0)) < spill.radius_px &&
      spill.amount > pose->glow.amount)
    pose->glow = spill;
}

void
glass_nodes_pose_all (const GlassNodeList *list, GlassInstant instant, GlassPose *poses)
{
  struct {
    GlassGlow glow;
    const GlassPose *from;
  } spills[GLASS_MAX_FINGERS];
  guint n_spills = 0;

  for (guint i = 0; i < list->nodes->len; i++) {
    const GlassNode *node = glass_nodes_node (list, i);
    GlassPose *pose = &poses[i];
    GlassGlow spill = glass_nodes_pose (list, node, instant, instant.n_layers, pose);

    if (spill.amount > 0 && n_spills < G_N_ELEMENTS (spills)) {
      spills[n_spills].glow = spill;
      spills[n_spills++].from = pose;
    }
    add_gel (list, node, instant, pose);
    /* A sheet that is put away would still cost a pass over the frame that it dims. */
    if (pose->settings.role == GLASS_ROLE_COVER_SHEET && pose->rect.y + pose->rect.height <= 0)
      pose->settings.presence = 0;
  }
  for (guint s = 0; s < n_spills; s++)
    for (GlassPose *pose = poses; pose < poses + list->nodes->len; pose++)
      if (pose != spills[s].from)
        spill_on (pose, spills[s].glow, &list->frame);
}
