/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A flip is a change of `minimized`. This finds the times of the recent ones, from any source, so
 * that a control can animate them with its own springs. */
#pragma once

#include "state/precedence.h"

/* Once a frame: notes a change that the scene did not make. `last` is NULL after a seek. */
void glass_flips_watch (const GlassNodeList *list, GlassNode *node, const GlassInstant *last,
                        GlassInstant now);

/* Gives the recent flips to the pose's control, which moves the pose. It must be placed already. */
void glass_flips_apply (const GlassNode *node, GlassInstant instant, const GlassFrameParams *frame,
                        GlassPose *pose);
