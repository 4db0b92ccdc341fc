/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/place.h"

#include "model/control.h"

/* Authored: the fraction of the frame that fitted content may take. */
#define MAX_FITTED_FRACTION 0.9f

gboolean
glass_settings_fit_content (const GlassSettings *settings)
{
  /* A control with items takes its size from those. */
  return ((settings->fit_content || glass_is_letters (settings)) && !settings->items &&
          !settings->icons && !settings->tabs) ||
         glass_roles[settings->role].is_bare;
}

gboolean
glass_is_shaped_by_label (const GlassSettings *settings)
{
  return (glass_roles[settings->role].shaped_by_label ||
          (settings->shape == GLASS_SHAPE_LABEL && !glass_roles[settings->role].is_bare)) &&
         glass_has_text (settings->label) && !settings->mask;
}

gboolean
glass_is_letters (const GlassSettings *settings)
{
  return settings->shape == GLASS_SHAPE_LABEL && glass_is_shaped_by_label (settings);
}

/* In rows. A whole number of pt is rounded to whole px, so that text is sharp. Margins between
 * those are interpolated, so that they animate smoothly. */
static float
margin_px (const GlassSettings *settings, const GlassFrameParams *frame)
{
  float whole = floor (settings->margin);

  return glass_lerp (roundf (whole * frame->scale), roundf ((whole + 1) * frame->scale),
                     settings->margin - whole);
}

GlassSize
glass_fitting_limit (const GlassSettings *settings, const GlassPose *parent,
                     const GlassFrameParams *frame)
{
  GlassSize whole = {frame->width * frame->pixel_aspect, frame->height}, room = whole;
  GlassAnchorPoint anchor = glass_anchor_point (settings->anchor);
  float margins = settings->margin > 0 ? 2 * margin_px (settings, frame) : 0;

  if (parent)
    room = glass_settings_fit_content (&parent->settings)
               ? parent->fitting.goal
               : (GlassSize){parent->rect.width * frame->pixel_aspect, parent->rect.height};
  /* A glass at an edge stays as far from the opposite one, as long as that leaves it some room. */
  if (anchor.x != 0.5f)
    room.width = MAX (room.width - margins, room.width / 3);
  if (anchor.y != 0.5f)
    room.height = MAX (room.height - margins, room.height / 3);
  return (GlassSize){settings->max_width > 0 ? settings->max_width * frame->pixel_aspect
                                             : MIN (room.width, MAX_FITTED_FRACTION * whole.width),
                     MIN (room.height, MAX_FITTED_FRACTION * whole.height)};
}

static float
given_or (double given, float fallback)
{
  return isnan (given) ? fallback : given;
}

/* What a control measures from its items stays within the frame; the items then shrink or scroll.
 */
static GlassSize
default_size_pt (const GlassSettings *settings, const GlassFrameParams *frame)
{
  const GlassRoleRow *role = &glass_roles[settings->role];
  GlassSize size =
      role->control->measure ? role->control->measure (settings, frame) : (GlassSize){0};
  float most = GLASS_MAX_MEASURED_FRACTION / frame->scale;
  GlassAnchorPoint anchor = glass_anchor_point (settings->anchor);

  if (role->is_strip && anchor.y == 0.5f && anchor.x != 0.5f)
    return (GlassSize){role->height_pt, 0};
  return (GlassSize){size.width > 0 ? MIN (size.width, most * frame->width * frame->pixel_aspect)
                                    : role->width_pt,
                     size.height > 0 ? MIN (size.height, most * frame->height) : role->height_pt};
}

/* Places a pose within `room`: the frame, or the glass that it is inside. */
static void
place_in (GlassPose *pose, GlassRect room, const GlassFrameParams *frame)
{
  const GlassSettings *settings = &pose->settings;
  const GlassRoleRow *role = &glass_roles[settings->role];
  GlassSize own_pt = default_size_pt (settings, frame);
  gboolean is_fitted = glass_settings_fit_content (settings), has_margin = settings->margin >= 0;
  gboolean is_anchored = has_margin || (role->is_strip && settings->anchor != GLASS_ANCHOR_CENTER);
  GlassSize size = {own_pt.width > 0 ? own_pt.width * frame->scale / frame->pixel_aspect
                                     : room.width,
                    own_pt.height > 0 ? own_pt.height * frame->scale : room.height};
  GlassAnchorPoint anchor = is_anchored ? glass_anchor_point (settings->anchor)
                                        : (GlassAnchorPoint){0.5f, (1 + role->place_y) / 2};
  float margin = has_margin ? margin_px (settings, frame) : 0;
  GlassRect *rect = &pose->rect;

  if (is_fitted)
    size = (GlassSize){pose->fitting.size.width / frame->pixel_aspect, pose->fitting.size.height};
  rect->width = given_or (settings->width, size.width);
  rect->height = given_or (settings->height, size.height);
  rect->x = room.x + given_or (settings->x, (room.width - rect->width) * anchor.x +
                                                margin / frame->pixel_aspect * (1 - 2 * anchor.x));
  rect->y = room.y + given_or (settings->y, (room.height - rect->height) * anchor.y +
                                                margin * (1 - 2 * anchor.y));

  pose->radius_px = settings->radius >= 0  ? settings->radius
                    : role->radius_pt >= 0 ? role->radius_pt * frame->scale
                    : is_fitted            ? pose->fitting.max_radius_px
                                           : GLASS_MAX_COORDINATE_PX;
  pose->swell = settings->press;
  pose->strain_x = pose->strain_y = pose->pull_x = pose->pull_y = pose->focus = 0;
  pose->zoom = pose->content_opacity = 1;
  pose->item = pose->rise = 0;
  pose->scroll_pt = pose->minimized = 0;
  pose->glow = (GlassGlow){0};
  pose->clips = (GlassClips){0};
  pose->entrance = (GlassEntrance){0, 0, 1, 1, .content = 1};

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
  /* A backdrop is a screen, and what lies on it keeps its own corners. So does a popup. */
  if (parent && pose->settings.radius < 0 && !glass_control_of (&pose->settings)->attach &&
      glass_roles[parent->settings.role].layer != GLASS_LAYER_BACKDROP)
    pose->radius_px = concentric_radius (pose, parent, frame->pixel_aspect);
}

static GlassRect
enter (const GlassEntrance *entrance, GlassRect rect)
{
  return (GlassRect){entrance->x + rect.x * entrance->zoom_x,
                     entrance->y + rect.y * entrance->zoom_y, rect.width * entrance->zoom_x,
                     rect.height * entrance->zoom_y};
}

void
glass_pose_layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts)
{
  parts->n_parts = 0;
  glass_control_of (&pose->settings)->layout (pose, frame, parts);
  for (GlassPart *part = parts->parts; part < parts->parts + parts->n_parts; part++) {
    const GlassEntrance *entrance = &pose->entrance;

    part->lens_rect = enter (entrance, part->lens_rect);
    part->presence *= part == parts->parts ? 1 : entrance->content;
    if (part->kind > GLASS_PART_HIGHLIGHT) /* Ink follows the body instead. */
      continue;
    part->rect = enter (entrance, part->rect);
    part->radius_px *= entrance->zoom_y;
    part->radius_px += entrance->roundness * MAX (part->rect.height / 2 - part->radius_px, 0);
  }
}

GlassClips
glass_pose_clips_inside (const GlassPose *parent, const GlassFrameParams *frame)
{
  GlassClips clips = parent->clips;
  GlassParts parts;

  if (!parent->settings.clip)
    return clips;
  glass_pose_layout (parent, frame, &parts);
  glass_clips_add (&clips, glass_frame_square (frame, parts.parts[0].rect),
                   parts.parts[0].radius_px);
  return clips;
}
