/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Interpolation between materials. Each function moves its first argument by `fraction` towards
 * `to`. */
#pragma once

#include "model/plan.h"

void glass_face_lerp (GlassFace *face, const GlassFace *to, float fraction);
void glass_edge_lerp (GlassEdge *edge, const GlassEdge *to, float fraction);
