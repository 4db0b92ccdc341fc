/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Plays a scene's touches ahead of time, so that a frame only has to look its gestures up. */
#pragma once

#include "motion/fingers.h"

typedef struct {
  guint next_touch, next_keyframe;
  GArray *contacts; /* GlassContact, in time order. */
} GlassScript;

void glass_script_init (GlassScript *script);
void glass_script_clear (GlassScript *script);

/* Plays all that happens up to and at `time_s`. */
void glass_script_advance (GlassScript *script, GlassNodeList *list, double time_s);

/* Forgets all that happens after `time_s`. */
void glass_script_rewind (GlassScript *script, GlassNodeList *list, double time_s);

/* Appends the messages for what happens after `from_s`, up to and at `to_s`. */
void glass_script_describe (const GlassScript *script, double from_s, double to_s,
                            GPtrArray *messages);
