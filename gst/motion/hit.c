/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/hit.h"

/* Authored. */
#define TOP_EDGE_PT 44.0f
#define MIN_TOUCHABLE_PRESENCE 0.5

gboolean
glass_pose_is_under (const GlassPose *pose, const GlassTouch *touch, const GlassFrameParams *frame)
{
  GlassRect rect = pose->rect;
  float half_width = rect.width * frame->pixel_aspect / 2, half_height = rect.height / 2;
  float radius_px = MIN (pose->radius_px, MIN (half_width, half_height));
  float beside = fabs (touch->x - rect.x - rect.width / 2) * frame->pixel_aspect - half_width;
  float above = fabs (touch->y - rect.y - half_height) - half_height;

  return pose->settings.presence >= MIN_TOUCHABLE_PRESENCE && half_width > 0 && half_height > 0 &&
         hypotf (MAX (beside + radius_px, 0), MAX (above + radius_px, 0)) <= radius_px;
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

  return drag && drag->close && drag->track (pose, frame).travel < 0.5 &&
         (pose->settings.presence > 0 || drag->properties & GLASS_BIT (PRESENCE));
}
