/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* When `minimized` has changed. A control moves there on springs of its own, whatever the source of
 * the change. */
#pragma once

#include "state/precedence.h"

/* Once a frame: notes a change that the scene did not make. `last` is NULL after a seek. */
void glass_flips_watch (const GlassNodeList *list, GlassNode *node, const GlassInstant *last,
                        GlassInstant now);

/* Lets the control of a placed pose move it. */
void glass_flips_apply (const GlassNode *node, GlassInstant instant, const GlassFrameParams *frame,
                        GlassPose *pose);
