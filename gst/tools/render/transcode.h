/* SPDX-License-Identifier: LGPL-2.1-or-later */
#pragma once

#include "options.h"

/* Writes the whole output under its hidden name, or ends the program. */
void transcode (const Options *options);
