/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Measures the capture: its time, and the outlines of its glass. Then measures the time of what it
 * is compared with, in the same way. */
#pragma once

#include "footage.h"
#include "time/moves.h"

/* Outlines are sought if `scale`, in px of the backdrop per pt, is more than 0. */
Recording *measure_capture (Footage *footage, double scale);

/* Finds the capture's moves. Returns the recording of --against, or our render as one more
 * recording, on the capture's clock and paired with it; or NULL if there is none. Over a backdrop
 * that moves, the capture's moves are those of its glass alone. */
Recording *measure_other (Footage *footage, Recording *capture);
