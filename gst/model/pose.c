/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/pose.h"

#include "model/roles.h"

/* Measured on the phone. */
#define BAR_SWELL 0.05f
#define INDICATOR_INSET_PT 4.0f
/* Measured on a simulator, before the bar's swell. With it, this gives the phone's lens, which is
 * 21 pt wider than a 95 pt indicator. */
#define LENS_GROWTH_PT 16.0f
/* Fitted to two four-tab bars: an indicator is this much wider than the step between tabs. */
#define INDICATOR_OVERLAP_PT 9.4f
/* Authored. */
#define PRESS_GROWTH_PT 2.0f
#define UNLABELLED_TABS 3

static float
given_or (double given, float defaults)
{
  return isnan (given) ? defaults : given;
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
  pose->swell = pose->lens_rise = settings->press;
  pose->strain_x = pose->strain_y = 0;
  pose->glow = (GlassGlow){0};

  GlassRect tab =
      glass_pose_tab (pose, frame, CLAMP (settings->selected, 0, glass_pose_count_tabs (pose) - 1));

  pose->lens_x = tab.x + tab.width / 2;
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

GlassRect
glass_pose_outline (const GlassPose *pose, const GlassFrameParams *frame)
{
  if (pose->settings.role == GLASS_ROLE_TAB_BAR)
    return glass_rect_scale (pose->rect, 1 + BAR_SWELL * pose->swell, 1 + BAR_SWELL * pose->swell);

  float growth_px =
      glass_rect_short_side (pose->rect) > 0 ? PRESS_GROWTH_PT * frame->scale * pose->swell : 0;

  return glass_rect_scale (glass_rect_grow (pose->rect, growth_px / frame->pixel_aspect, growth_px),
                           1 + pose->strain_x, 1 + pose->strain_y);
}

GlassRect
glass_pose_lens (const GlassPose *pose, const GlassFrameParams *frame)
{
  GlassRect lens = glass_pose_tab (pose, frame, 0);
  float growth_px = LENS_GROWTH_PT * frame->scale;
  GlassRect raised =
      glass_rect_scale (glass_rect_grow (lens, growth_px / 2 / frame->pixel_aspect, growth_px / 2),
                        1 + BAR_SWELL, 1 + BAR_SWELL);

  lens.x = pose->lens_x - lens.width / 2;
  lens = glass_rect_grow (lens, (raised.width - lens.width) / 2 * pose->lens_rise,
                          (raised.height - lens.height) / 2 * pose->lens_rise);
  return glass_rect_scale (lens, 1 + pose->strain_x, 1 + pose->strain_y);
}

int
glass_pose_count_tabs (const GlassPose *pose)
{
  int n_labels = glass_settings_count_tabs (&pose->settings);

  return n_labels > 0 ? n_labels : UNLABELLED_TABS;
}

GlassRect
glass_pose_tab (const GlassPose *pose, const GlassFrameParams *frame, float tab)
{
  float inset_px = MIN (INDICATOR_INSET_PT * frame->scale, pose->rect.height / 4);
  GlassRect track = glass_rect_grow (
      pose->rect, -MIN (inset_px / frame->pixel_aspect, pose->rect.width / 4), -inset_px);
  float overlap_px =
      MIN (INDICATOR_OVERLAP_PT * frame->scale / frame->pixel_aspect, track.width / 8);
  float step_px = (track.width - overlap_px) / glass_pose_count_tabs (pose);

  return (GlassRect){track.x + tab * step_px, track.y, step_px + overlap_px, track.height};
}
