/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The file of --subtitles. */
#pragma once

#include <gst/gst.h>

/* Ends the program unless the file has subtitles. Also keeps it from being overwritten. */
void subtitles_check (const char *path);

/* Adds elements that read it, and returns the one that gives its text. */
GstElement *subtitles_add (GstElement *pipeline, const char *path);
