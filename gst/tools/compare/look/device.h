/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Works out what drew a capture: which release, and at how many px per pt. */
#pragma once

#include "look/patch.h"

/* The px per pt of the Apple screen that has this size, or is cropped to it. 0 if there is none. */
double device_scale (int width, int height);

/* The same, or else a guess. A wide picture that `may_be_crop` is taken for a strip of a phone. */
double device_guess_scale (int width, int height, gboolean may_be_crop);

/* Returns the profile that is nearest the capture at `outlines`, an array of Outline, and sets the
 * renderer to it. */
const char *device_choose_profile (const Subject *subject, const GArray *outlines);

/* The index of the one of `scales` at which that glass was clearly drawn, or else -1. */
int device_choose_scale (const Subject *subject, const GArray *outlines, const double *scales,
                         int n_scales);
