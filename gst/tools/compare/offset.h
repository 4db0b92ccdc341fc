/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds how much later the capture is than the backdrop and the scene. */
#pragma once

#include "footage.h"
#include "renderer.h"

/* Sets the footage's offset. Where nothing that moves tells it, `found` is FALSE and it is 0. */
gboolean offset_find (Footage *footage, const RenderSettings *settings, gboolean *found,
                      GError **error);
