/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The parts of a pane that need different work, so that no pixel gets more than it needs. */
#pragma once

#include "gl/picture.h"

/* In the picture's rows. */
typedef struct {
  GlassBox all;  /* glass_pane_box () */
  GlassBox body; /* Outside this, one rectangle has only its shadow. */
  GlassBox flat; /* Here the pane is its face, with no lens, line or glow. */
  GlassBox seen; /* The pixels that its lens reads. Empty only if `all` is. */
} GlassGlZones;

GlassGlZones glass_gl_zones (const GlassPane *pane, GlassGlPicture picture);
