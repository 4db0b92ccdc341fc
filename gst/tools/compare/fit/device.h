/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Works out what drew a capture: which release, and at how many px per pt. */
#pragma once

#include "fit/subject.h"

/* The px per pt of the Apple screen that has this size, or is cropped to it. 0 if there is none. */
double device_scale (int width, int height);

/* Sets the renderer to the profile that is nearest the capture at `outlines`, an array of Outline.
 */
void device_choose_profile (const Subject *subject, const GArray *outlines);

/* The one of `scales` at which the glass at `outlines` was clearly drawn, or else the subject's. */
double device_choose_scale (const Subject *subject, const GArray *outlines, const double *scales,
                            guint n_scales);
