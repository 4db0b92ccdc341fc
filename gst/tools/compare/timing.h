/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Measures the time of what the capture is compared with, on the capture's clock. */
#pragma once

#include "footage.h"
#include "renderer.h"
#include "time/moves.h"

/* The cells on which both the capture and the other are measured. */
Grid timing_grid (const Footage *footage);

/* The recording of --against, paired with the capture's. */
Recording *timing_of_against (Footage *footage, Recording *capture);

/* Our render as one more recording, paired with the capture's. */
Recording *timing_of_render (Footage *footage, Recording *capture, const RenderSettings *settings,
                             GError **error);
