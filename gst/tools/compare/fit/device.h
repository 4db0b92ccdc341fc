/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Works out what drew a capture: which release, and at how many px per pt. */
#pragma once

#include "fit/subject.h"

/* The px per pt of the Apple screen that has this size, or is cropped to it. 0 if there is none. */
double device_scale (int width, int height);

/* Sets the renderer to the profile that is nearest the capture at `outlines`, an array of Outline.
 */
void device_choose_profile (const Subject *subject, const GArray *outlines);

/* Whether the glass at `outlines` was clearly drawn at `scale`, and not at the subject's. */
gboolean device_has_scale (const Subject *subject, const GArray *outlines, double scale);
