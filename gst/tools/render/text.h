/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The input's subtitle tracks, in the form that the output takes. */
#pragma once

#include "output.h"
#include "survey.h"

/* Warns if the track cannot be kept, or loses something. */
void text_add_subtitles (const Track *track, const Output *output);
