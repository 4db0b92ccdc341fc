/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes a scene's touch records into strokes: each finger comes down, moves and lifts. */
#pragma once

#include "scene/mistakes.h"
#include "scene/scene.h"

/* Appends the touches in time order, with a coordinate of NAN taken from the finger's last place,
 * and each glide as samples. Sorts `records`. `before` is NULL, or each finger's last touch. */
void glass_strokes_resolve (GArray *records, const GlassSceneTouch *before, GArray *touches,
                            GlassMistakes *mistakes);
