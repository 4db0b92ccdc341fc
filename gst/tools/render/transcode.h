/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A whole video: read, drawn on, and written with all else that it holds. */
#pragma once

#include "container.h"
#include "input.h"
#include "options.h"

void transcode (Input *input, const Options *options, const Container *container, const char *path);
