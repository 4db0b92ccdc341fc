/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A glass's rectangle on the last frames, by the live clock. Gel depends on a glass's recent path,
 * and the store keeps only the latest value of a live edit. */
#pragma once

#include "model/settings.h"

GArray *glass_trail_new (void);
void glass_trail_extend (GArray *trail, double time_s, const GlassSettings *settings);
/* Changes the rectangle only for a time before the latest frame. */
void glass_trail_read (GArray *trail, double time_s, GlassSettings *settings);
