/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Where live edits have had a glass on the last frames, for as long as gel needs to look back. A
 * live track keeps no past. Times are the live clock's. */
#pragma once

#include "model/settings.h"

GArray *glass_trail_new (void);
void glass_trail_extend (GArray *trail, double time_s, const GlassSettings *settings);
void glass_trail_read (GArray *trail, double time_s, GlassSettings *settings);
