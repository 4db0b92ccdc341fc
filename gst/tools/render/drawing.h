/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The elements that draw: glassfilter and glasstextoverlay, set up as the command line says. */
#pragma once

#include "options.h"

/* Draws one small frame, to end the program at any mistake in the scene, the settings or the
 * subtitles before there is work to lose. Also keeps their files from being overwritten. */
void drawing_check (const Options *options);

/* Adds the elements, linked from `previous`, and returns the last. `time_origin` is the default
 * of their property of that name. */
GstElement *drawing_add (GstElement *pipeline, GstElement *previous, const Options *options,
                         const char *time_origin);
