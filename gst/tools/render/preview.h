/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One frame, drawn and saved as an sRGB image. */
#pragma once

#include "input.h"
#include "options.h"

/* Whether this is the name of an image. */
gboolean preview_writes (const char *output);

/* Writes to `path` the kind of image that the output's name asks for. */
void preview_write (Input *input, const Options *options, const char *path);
