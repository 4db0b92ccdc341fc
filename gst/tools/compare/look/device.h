/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Works out what drew a capture: which release, and at how many px per pt. */
#pragma once

#include "measure.h"

/* The px per pt of the Apple screen that has this size, or is cropped to it. 0 if there is none. */
double device_scale (int width, int height);

/* Measures the capture with its outlines. Sets the footage's scale and profile, where the options
 * and the scene leave them open. */
Recording *device_measure (Footage *footage);
