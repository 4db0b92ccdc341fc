/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Plays a scene's touches ahead of time, so that a frame only has to look its gestures up. */
#pragma once

#include "motion/dots.h"
#include "motion/fingers.h"
#include "state/posing.h"

typedef struct {
  GlassTargets targets; /* Its events are in time order. */
  GlassNodeList *list;
  guint next_touch, next_edit;
  GlassDots dots; /* After the first `n_dotted` touches. */
  guint n_dotted;
} GlassScript;

void glass_script_init (GlassScript *script, GlassNodeList *list);
void glass_script_clear (GlassScript *script);

/* Plays all that happens up to and at `time_s`. */
void glass_script_advance (GlassScript *script, double time_s);

/* Forgets all that happens after `time_s`. */
void glass_script_rewind (GlassScript *script, double time_s);

/* The scene's fingers at a time. */
const GlassDots *glass_script_dots (GlassScript *script, double time_s);

/* Appends the events that happen after `from_s`, up to and at `to_s`, with their stream times. */
void glass_script_copy_events (const GlassScript *script, double from_s, double to_s,
                               double stream_offset_s, GArray *events);
