/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Measures the capture: its time, and the outlines of its glass. Then measures the time of what it
 * is compared with, in the same way. */
#pragma once

#include "footage.h"
#include "outline/track.h"
#include "renderer.h"
#include "time/moves.h"

typedef struct {
  Recording *recording;
  GPtrArray *tracks; /* Track. NULL unless outlines were asked for. */
} Measurement;

/* Outlines are sought if `scale`, in px of the backdrop per pt, is more than 0. */
Measurement measure_capture (Footage *footage, double scale);
void measurement_clear (Measurement *measurement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Measurement, measurement_clear)

/* The recording of --against, or our render as one more recording, on the capture's clock and
 * paired with it. NULL if there is none. Over a backdrop that moves, the capture's moves become
 * those of its glass alone. */
Recording *measure_other (Footage *footage, RenderSettings settings, Recording *capture);
