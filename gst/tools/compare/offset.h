/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds how much later the capture is than the backdrop and the scene. */
#pragma once

#include "footage.h"

/* Sets the footage's offset, and its source. */
void offset_settle (Footage *footage);
