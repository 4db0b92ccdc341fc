/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A recording's frame timing: its intervals, and the frames that it dropped or repeated. */
#pragma once

#include "time/timeline.h"

typedef struct {
  double nominal_ms; /* NAN for a still. */
  Spread intervals_ms;
  guint n_dropped, n_left_out_at_rest, n_repeated, n_missed;
} Cadence;

/* Also marks each of the timeline's moments. A new picture is due every `due_ms`, or if that is
 * NAN, at the recording's own nominal interval. */
Cadence cadence_measure (Timeline *timeline, double due_ms);
