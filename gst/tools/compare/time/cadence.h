/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A recording's frame timing: its intervals, and the frames that it dropped or repeated. */
#pragma once

#include "time/recording.h"

/* Authored. In a recording that is seen alone, a longer stall is a rest. */
#define LONGEST_STALL_S 0.26

/* A new picture is due every `due_ms`, or if that is NAN, at the recording's own nominal interval.
 */
void cadence_measure (Recording *recording, double due_ms);
