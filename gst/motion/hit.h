/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What lies under a finger. */
#pragma once

#include "model/control.h"
#include "motion/touch.h"

gboolean glass_pose_is_under (const GlassPose *pose, const GlassTouch *touch,
                              const GlassFrameParams *frame);

gboolean glass_touch_is_at_top (const GlassTouch *touch, const GlassFrameParams *frame);
/* Whether a finger at the top of the frame would pull this glass out. */
gboolean glass_pose_awaits_pull (const GlassPose *pose, const GlassFrameParams *frame);
