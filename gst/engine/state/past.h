/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The motion that depends on a glass's past. Gel needs its path. A control needs the times of its
 * recent flips, which are changes of `minimized`, to animate them with its own springs. */
#pragma once

#include "state/precedence.h"

/* Once a frame: extends the node's `past` to `now`. `last` is NULL after a seek. */
void glass_past_watch (const GlassNodeList *list, GlassNode *node, const GlassInstant *last,
                       GlassInstant now);

/* Gives the recent flips to the pose's control, which moves the pose. It must be placed already. */
void glass_flips_apply (const GlassNode *node, GlassInstant instant, const GlassFrameParams *frame,
                        GlassPose *pose);
