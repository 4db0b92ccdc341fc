/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Measures how far our motion is behind the capture's at one moment. */
#pragma once

#include "renderer.h"

/* Returns how much later than `time_s` our render looks most like the capture, in seconds: above 0
 * we lag, and below 0 we lead. NAN where no one moment is clearly the best. `hint_s`, if it is not
 * NAN, is the lag of a moment ago. */
double lag_measure (Renderer *renderer, const Picture *backdrop, const Picture *capture,
                    double time_s, double hint_s);
