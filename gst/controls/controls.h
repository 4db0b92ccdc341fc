/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What several controls share. */
#pragma once

#include "model/control.h"

/* Fitted to drags on a simulator's tab bar. Pulls follow the finger in the same way. */
#define GLASS_FOLLOW_SPRING                                                                        \
  {                                                                                                \
    640, 0.86f                                                                                     \
  }

/* Authored: what the controls that are pulled from the top have in common. */
#define GLASS_PULL_DRAG                                                                            \
  .message = "glass-pulled", .key = "open", .type = G_TYPE_BOOLEAN, .is_vertical = TRUE,           \
  .follow = GLASS_FOLLOW_SPRING, .settle = {200, 1}, .flick_s = 0.2

/* One glass with its content. */
void glass_button_layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts);
