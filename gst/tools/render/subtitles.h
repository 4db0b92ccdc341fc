/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The file of --subtitles. */
#pragma once

#include "options.h"

/* Adds an element that gives its text, and returns it. Ends the program unless the file is
 * text. Also keeps it from being overwritten. */
GstElement *subtitles_add (GstElement *pipeline, const Options *options);
