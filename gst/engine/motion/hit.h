/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What lies under a finger. */
#pragma once

#include "model/control.h"
#include "motion/touch.h"

/* Whether the glass is sensitive, and has formed enough to be touched. */
gboolean glass_pose_is_touchable (const GlassPose *pose, const GlassParts *parts);

gboolean glass_pose_is_clipped_at (const GlassPose *pose, double x, double y,
                                   const GlassFrameParams *frame);

/* The item under the finger, from 1; or 0 for the rest of the glass; or -1 beside it. */
int glass_pose_hit (const GlassPose *pose, const GlassTouch *touch, const GlassFrameParams *frame);

gboolean glass_touch_is_at_top (const GlassTouch *touch, const GlassFrameParams *frame);
/* Whether a finger at the top of the frame would pull this glass out. */
gboolean glass_pose_awaits_pull (const GlassPose *pose, const GlassFrameParams *frame);

/* Whether it is an alert, or has opened out of a source, and so takes every touch. */
gboolean glass_pose_is_modal (const GlassPose *pose);
