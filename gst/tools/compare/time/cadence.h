/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A recording's frame timing: its intervals, and the frames that it dropped or repeated. */
#pragma once

#include "time/recording.h"

/* A new picture is due every `due_ms`, or if that is NAN, at the recording's own nominal interval.
 */
void cadence_measure (Recording *recording, double due_ms);
