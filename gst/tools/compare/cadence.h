/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The capture's own frame timing: its intervals, and the frames that it dropped or repeated. */
#pragma once

#include "picture.h"
#include "spread.h"

typedef struct {
  double time_s;
  float change; /* The most that any part of the picture has changed, in levels. */
  /* Set by cadence_finish (). */
  guint n_dropped; /* Just before this frame. */
  gboolean is_repeat;
} FrameTiming;

typedef struct {
  GArray *timings; /* FrameTiming, for each frame. */
  /* Set by cadence_finish (). */
  double nominal_ms;
  Spread intervals_ms;
  guint n_dropped, n_left_out_at_rest, n_repeated;

  /* Private. */
  gint16 *last_cells;
} Cadence;

void cadence_init (Cadence *cadence);
void cadence_clear (Cadence *cadence);
void cadence_add (Cadence *cadence, const Picture *frame, double time_s);
void cadence_finish (Cadence *cadence);
