/* Materials between two others. Each function moves its first argument by `share` towards `to`. */
#pragma once

#include "model/plan.h"

void glass_face_move (GlassFace *face, GlassFace to, float share);
void glass_edge_move (GlassEdge *edge, const GlassEdge *to, float share);
