/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The dots of `show-touches`. They show every finger, whether or not a glass has taken it. */
#pragma once

#include "model/parts.h"
#include "motion/touch.h"

/* The latest touch of each finger. Zeroed, it has none. */
typedef struct {
  guint n_fingers;
  GlassTouch last[GLASS_MAX_FINGERS];
} GlassDots;

/* Touches come in time order. Coordinates that are NAN stand for the finger's last place. */
void glass_dots_hear (GlassDots *dots, GlassTouch touch);

/* Appends the fills that show them, as GlassParts. Returns whether one is fading. */
gboolean glass_dots_lay_out (const GlassDots *dots, double time_s, const GlassFrameParams *frame,
                             GArray *fills);
