/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The rectangles that were set by hand, for as long as gel needs them: no timeline has those.
 * Times are the live clock's. */
#pragma once

#include "model/settings.h"

GArray *glass_trail_new (void);
void glass_trail_extend (GArray *trail, double time_s, const GlassSettings *settings);
void glass_trail_read (GArray *trail, double time_s, GlassSettings *settings);
