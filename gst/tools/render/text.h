/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A track of subtitles: copied where the output can hold it, and otherwise converted as text. */
#pragma once

#include "track.h"

/* NULL, with a static `reason`, if it cannot be kept. */
Track *text_new (const Track *base, const Reader *reader, const char **reason);
