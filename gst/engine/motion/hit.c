/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/hit.h"
#include "model/place.h"

/* Authored. */
#define TOP_EDGE_PT 44.0f
#define MIN_TOUCHABLE_PRESENCE 0.5

gboolean
glass_pose_is_touchable (const GlassPose *pose, const GlassParts *parts)
{
  return pose->settings.sensitive && !glass_roles[pose->settings.role].is_bare &&
         parts->parts[0].presence >= MIN_TOUCHABLE_PRESENCE &&
         glass_rect_short_side (pose->rect) > 0 &&
         (!glass_control_of (&pose->settings)->attach || pose->travel.target == 1);
}

static gboolean
is_within (GlassRect rect, float radius_px, const GlassTouch *touch, float pixel_aspect)
{
  float half_width = rect.width * pixel_aspect / 2, half_height = rect.height / 2;
  float beside = fabs (touch->x - rect.x - rect.width / 2) * pixel_aspect - half_width;
  float above = fabs (touch->y - rect.y - half_height) - half_height;

  radius_px = MIN (radius_px, MIN (half_width, half_height));
  return hypotf (MAX (beside + radius_px, 0), MAX (above + radius_px, 0)) <= radius_px;
}

gboolean
glass_pose_is_clipped_at (const GlassPose *pose, double x, double y, const GlassFrameParams *frame)
{
  return glass_clips_coverage (&pose->clips, x * frame->pixel_aspect, y) < 0.5f;
}

int
glass_pose_hit (const GlassPose *pose, const GlassTouch *touch, const GlassFrameParams *frame)
{
  GlassParts parts;

  glass_pose_layout (pose, frame, &parts);
  if (!glass_pose_is_touchable (pose, &parts) ||
      glass_pose_is_clipped_at (pose, touch->x, touch->y, frame))
    return -1;

  gboolean is_on_body = is_within (pose->rect, pose->radius_px, touch, frame->pixel_aspect);

  /* A list's items end with its outline, but a knob may reach past its track. */
  for (int i = parts.n_parts - 1;
       i > 0 && (is_on_body || !glass_control_of (&pose->settings)->has_items); i--)
    if (parts.parts[i].item > 0 && is_within (parts.parts[i].rect, 0, touch, frame->pixel_aspect))
      return parts.parts[i].item;
  return is_on_body ? 0 : -1;
}

gboolean
glass_pose_is_modal (const GlassPose *pose)
{
  const GlassControl *control = glass_control_of (&pose->settings);

  return control->attach && (control->is_modal || glass_has_text (pose->settings.source)) &&
         pose->travel.target == 1 && pose->settings.sensitive &&
         pose->settings.presence >= MIN_TOUCHABLE_PRESENCE;
}

gboolean
glass_touch_is_at_top (const GlassTouch *touch, const GlassFrameParams *frame)
{
  return touch->y < TOP_EDGE_PT * frame->scale;
}

gboolean
glass_pose_awaits_pull (const GlassPose *pose, const GlassFrameParams *frame)
{
  const GlassDrag *drag = glass_control_of (&pose->settings)->drag;

  return drag && drag->close && pose->settings.sensitive &&
         drag->track (pose, frame).travel < 0.5 &&
         (pose->settings.presence > 0 || drag->properties & GLASS_BIT (PRESENCE));
}
