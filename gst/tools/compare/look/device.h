/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Works out what drew a capture: which release, and at how many px per pt. */
#pragma once

#include "measure.h"

/* The px per pt of the Apple screen that has this size, or is cropped to it. 0 if there is none. */
double device_scale (int width, int height);

/* Measures the capture with its outlines. Sets the scale and the profile in `settings`, where the
 * options and the scene leave them open. */
Measurement device_measure (Footage *footage, RenderSettings *settings);

/* When the glass that is seen longest is seen best, or else the last frame. */
double typical_time_s (const Measurement *measurement);
