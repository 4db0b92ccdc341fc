/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/posing.h"

#include "model/place.h"
#include "state/lifetime.h"
#include "state/morph.h"
#include "state/past.h"

/* Authored: a glass with a `host` begins to appear when that has this presence. */
#define GUESTS_BEGIN 0.75f

static GlassGlow
pose_in (const GlassNodeList *list, const GlassNode *node, const GlassPose *parent,
         GlassInstant instant, int n_histories, GlassPose *pose)
{
  GlassGlow spill = {0};

  pose->name = node->entry->name;
  pose->is_copy = instant.region != NULL;
  /* Only some glasses set these, but rest.c compares them for all. */
  pose->knob_x = pose->fitting.fade = 0;
  pose->travel = (GlassTravel){0};
  glass_node_read (list, node, instant, &pose->settings);
  if (glass_has_text (pose->settings.follow) && !pose->is_copy)
    pose->settings.presence = 0;
  glass_morph_size (list, node, parent, instant, pose);
  glass_pose_place (pose, parent, &list->frame);
  if (parent)
    pose->clips = glass_pose_clips_inside (parent, &list->frame);
  glass_flips_apply (node, instant, &list->frame, pose);
  if (node->source && glass_control_of (&pose->settings)->attach) {
    GlassPose source;

    glass_node_pose (list, node->source, instant, 0, &source);
    glass_control_of (&pose->settings)->attach (pose, source.rect, &list->frame);
  }
  for (int clock = 0; clock < n_histories; clock++) {
    const GlassGesture *latest = glass_history_find (node->gestures[clock], instant.time_s[clock]);
    const GlassDrag *drag = glass_control_of (&pose->settings)->drag;

    if (!latest)
      continue;

    GlassGesture gesture = *latest;

    /* A command has overridden the property, so the scene's finger no longer moves it. */
    if (clock == GLASS_CLOCK_SCENE && drag &&
        drag->properties & glass_node_taken_at (node, instant))
      gesture.grip = GLASS_GRIP_NONE;

    GlassGlow glow = glass_gesture_apply (&gesture, instant.time_s[clock], pose, &list->frame);

    if (glow.amount > spill.amount)
      spill = glow;
  }
  glass_lifetime_apply (node, parent, instant, &list->frame, pose);
  return spill;
}

GlassGlow
glass_node_pose (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                 int n_histories, GlassPose *pose)
{
  GlassPose other;

  if (node->parent)
    glass_node_pose (list, node->parent, instant, instant.n_clocks, &other);

  GlassGlow spill = pose_in (list, node, node->parent ? &other : NULL, instant, n_histories, pose);

  if (node->host) {
    /* Only its presence matters, which does not depend on what it is inside. */
    pose_in (list, node->host, NULL, instant, instant.n_clocks, &other);
    pose->settings.presence *= glass_smoothstep (GUESTS_BEGIN, 1, other.settings.presence);
  }
  return spill;
}

double
glass_node_resolve (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                    GlassProperty property, double number)
{
  if (!glass_stands_for_default (property, number))
    return number;

  const GlassFrameParams *frame = &list->frame;
  GlassPose pose, parent = {0};

  if (node->parent)
    glass_node_pose (list, node->parent, instant, instant.n_clocks, &parent);
  glass_node_read (list, node, instant, &pose.settings);
  glass_property_put (property, &pose.settings,
                      glass_properties[property].can_unset ? NAN : GLASS_ROLE_DEFAULT);
  glass_morph_size (list, node, node->parent ? &parent : NULL, instant, &pose);
  glass_pose_place (&pose, node->parent ? &parent : NULL, frame);
  switch (property) {
  case GLASS_PROPERTY_X:
    return pose.rect.x - parent.rect.x;
  case GLASS_PROPERTY_Y:
    return pose.rect.y - parent.rect.y;
  case GLASS_PROPERTY_WIDTH:
    return pose.rect.width;
  case GLASS_PROPERTY_HEIGHT:
    return pose.rect.height;
  case GLASS_PROPERTY_RADIUS:
    return glass_drawn_radius (pose.radius_px, pose.rect, frame);
  case GLASS_PROPERTY_DIM:
    return glass_roles[pose.settings.role].dim;
  default:
    return NAN;
  }
}

/* Fills in the path of the glass's centre or, where only the settings move it, of its knob. */
static void
trace_path (const GlassNodeList *list, const GlassNode *node, GlassInstant now, gboolean of_knob,
            GlassPoint *path_pt)
{
  const GlassFrameParams *frame = &list->frame;
  GlassInstant then = now;
  GlassPose pose;

  for (int step = 0; step <= GLASS_GEL_STEPS; step++) {
    for (int clock = 0; clock < GLASS_N_CLOCKS; clock++)
      then.time_s[clock] =
          MAX (now.time_s[clock] - step / GLASS_GEL_STEPS_PER_S, MIN (now.time_s[clock], 0));
    glass_node_pose (list, node, then, of_knob ? 0 : then.n_clocks, &pose);
    path_pt[step] = (GlassPoint){(of_knob ? pose.knob_x : pose.rect.x + pose.rect.width / 2.0) *
                                     frame->pixel_aspect / frame->scale,
                                 (pose.rect.y + pose.rect.height / 2.0) / frame->scale};
  }
}

GlassGlow
glass_node_pose_with_gel (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                          GlassPose *pose)
{
  const GlassFrameParams *frame = &list->frame;
  GlassGlow spill = glass_node_pose (list, node, instant, instant.n_clocks, pose);
  const GlassControl *control = glass_control_of (&pose->settings);
  GlassPropertySet driven =
      node->timelines[GLASS_CLOCK_SCENE].animated | node->entry->bindings.bound;

  if (frame->reduce_motion || pose->settings.presence == 0 ||
      !(control->knob_gel || pose->settings.gel))
    return spill;

  GlassPoint path_pt[GLASS_GEL_STEPS + 1] = {0};
  gboolean slides =
      control->knob_gel && control->drag->is_continuous && driven & control->drag->properties;

  if (pose->settings.gel || slides)
    trace_path (list, node, instant, slides, path_pt);
  for (int clock = 0; control->knob_gel && clock < instant.n_clocks; clock++)
    glass_history_add_path (
        node->gestures[clock], instant.time_s[clock],
        glass_drag_knob_track (pose, frame).step_px * frame->pixel_aspect / frame->scale, path_pt);

  GlassPoint strain =
      glass_gel_strain (control->knob_gel ? control->knob_gel : &glass_lens_gel, path_pt);

  pose->strain_x = strain.x;
  pose->strain_y = strain.y;
  return spill;
}

/* Takes the clips and the place in the stack from the parent, after gel and menus have changed it.
 */
static void
inherit (const GlassNodeList *list, const GlassNode *node, GlassPose *poses)
{
  if (!node->parent)
    return;
  inherit (list, node->parent, poses);
  poses[node->index].rise = MAX (poses[node->index].rise, poses[node->parent->index].rise);
  poses[node->index].clips = glass_pose_clips_inside (&poses[node->parent->index], &list->frame);
}

void
glass_nodes_pose (const GlassNodeList *list, GlassInstant instant, GlassPose *poses)
{
  struct {
    GlassGlow glow;
    const GlassPose *from;
  } spills[GLASS_MAX_FINGERS];
  guint n_spills = 0;

  for (guint i = 0; i < list->nodes->len; i++) {
    GlassGlow spill = glass_node_pose_with_gel (list, glass_nodes_at (list, i), instant, &poses[i]);

    if (spill.amount > 0 && n_spills < G_N_ELEMENTS (spills)) {
      spills[n_spills].glow = spill;
      spills[n_spills++].from = &poses[i];
    }
  }
  for (guint i = 0; i < list->nodes->len; i++) {
    const GlassNode *source = glass_nodes_at (list, i)->source;

    if (!source || !glass_control_of (&poses[i].settings)->lead || poses[i].travel.value == 0)
      continue;
    glass_control_of (&poses[i].settings)->lead (&poses[i], &poses[source->index], &list->frame);
    /* It takes every touch, so it is drawn over all else. */
    poses[i].rise = list->nodes->len;
    poses[source->index].rise = list->nodes->len + i - source->index;
  }
  for (guint i = 0; i < list->nodes->len; i++)
    inherit (list, glass_nodes_at (list, i), poses);
  for (guint s = 0; s < n_spills; s++)
    for (GlassPose *pose = poses; pose < poses + list->nodes->len; pose++)
      if (pose != spills[s].from)
        glass_press_spill (spills[s].glow, pose, &list->frame);
}
