/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Pictures of a frame and what it is compared with, marked to tell whose pixels are whose. */
#pragma once

#include "report/report.h"

/* Our side, with the capture's ink on it. What else is the capture's is hatched, and glass that was
 * not compared has an orange outline. */
Picture *view_ours (const Report *report, const Pair *pair);
/* Times 8, and black on ink. */
Picture *view_difference (const Report *report, const Pair *pair);
/* The capture, with its ink painted over. */
Picture *view_ink (const Pair *pair);

/* Both sides as --mode has them, above a caption. The size is a multiple of `multiple` px. */
Picture *view_draw (const Report *report, const Pair *pair, double time_s, int multiple);

GString *view_to_png (const Picture *view);
