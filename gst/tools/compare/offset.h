/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds how much later the capture is than the backdrop and the scene. */
#pragma once

#include "footage.h"
#include "renderer.h"

/* Sets the footage's offset, and returns "given", "found", or "none" where nothing tells it. */
const char *offset_settle (Footage *footage, RenderSettings settings);
