/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Interpolation between materials. Each function moves `a` by `fraction` towards `b`, and may
 * change `b`. */
#pragma once

#include "model/plan.h"

void glass_face_lerp (GlassFace *a, GlassFace *b, float fraction);
void glass_edge_lerp (GlassEdge *a, GlassEdge *b, float fraction);
