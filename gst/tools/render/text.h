/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The input's subtitle tracks, in the form that the output takes. */
#pragma once

#include "output.h"
#include "survey.h"

/* Adds a buffer, unless it would last no time. */
void cues_add (GPtrArray *cues, const char *text, GstClockTime start, GstClockTime end);

/* Warns if the track cannot be kept, or loses something. */
void text_add_subtitles (const Track *track, const Output *output);
