/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A sound track's way to the muxer: copied if the container takes it, and otherwise converted. */
#pragma once

#include "output.h"
#include "survey.h"

/* `caps` are the reader's, which are raw unless the track is to be copied. Returns the first
 * element, or NULL, with a warning, if the track cannot be kept. */
GstElement *sound_add (const Track *track, const GstCaps *caps, const Output *output);
