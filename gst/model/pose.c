/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/pose.h"

#include "model/control.h"

static float
given_or (double given, float fallback)
{
  return isnan (given) ? fallback : given;
}

/* Places a pose within `room`: the frame, or the glass that it is inside. */
static void
place_in (GlassPose *pose, GlassRect room, const GlassFrameParams *frame)
{
  const GlassSettings *settings = &pose->settings;
  const GlassRoleRow *role = &glass_roles[settings->role];
  float default_width = role->width_pt * frame->scale / frame->pixel_aspect;
  float default_height = role->height_pt * frame->scale;
  GlassRect *rect = &pose->rect;

  rect->width = given_or (settings->width, default_width > 0 ? default_width : room.width);
  rect->height = given_or (settings->height, default_height > 0 ? default_height : room.height);
  rect->x = room.x + given_or (settings->x, (room.width - rect->width) / 2);
  rect->y = room.y + given_or (settings->y, (room.height - rect->height) * (1 + role->place_y) / 2);

  pose->radius_px = settings->radius >= 0 ? settings->radius
                    : role->radius_pt < 0 ? GLASS_MAX_COORDINATE_PX
                                          : role->radius_pt * frame->scale;
  pose->swell = settings->press;
  pose->strain_x = pose->strain_y = 0;
  pose->glow = (GlassGlow){0};

  if (role->control->place)
    role->control->place (pose, frame);
}

static float
concentric_radius (const GlassPose *pose, const GlassPose *parent, float pixel_aspect)
{
  GlassRect inner = pose->rect, outer = parent->rect;
  float beside = MIN (inner.x - outer.x, outer.x + outer.width - inner.x - inner.width);
  float above = MIN (inner.y - outer.y, outer.y + outer.height - inner.y - inner.height);
  float outer_radius = MIN (parent->radius_px, MIN (outer.width * pixel_aspect, outer.height) / 2);

  return MAX (outer_radius - MAX (MIN (beside * pixel_aspect, above), 0), 0);
}

void
glass_pose_place (GlassPose *pose, const GlassPose *parent, const GlassFrameParams *frame)
{
  place_in (pose, parent ? parent->rect : (GlassRect){0, 0, frame->width, frame->height}, frame);
  /* A backdrop is a screen, and what lies on it keeps its own corners. */
  if (parent && pose->settings.radius < 0 &&
      glass_roles[parent->settings.role].layer != GLASS_LAYER_BACKDROP)
    pose->radius_px = concentric_radius (pose, parent, frame->pixel_aspect);
}

void
glass_pose_layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts)
{
  parts->n_parts = 0;
  glass_control_of (&pose->settings)->layout (pose, frame, parts);
}

void
glass_parts_add_body (GlassParts *parts, const GlassPose *pose, GlassRect outline)
{
  glass_parts_add (parts, (GlassPart){GLASS_PART_GLASS, outline, pose->radius_px,
                                      pose->settings.presence, .role = pose->settings.role});
}

void
glass_parts_add_content (GlassParts *parts, const GlassPose *pose)
{
  glass_parts_add (
      parts, (GlassPart){GLASS_PART_CONTENT, pose->rect, .presence = pose->settings.presence});
}
