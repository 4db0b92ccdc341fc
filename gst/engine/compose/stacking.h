/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Glass over glass: a glass sees the earlier ones that it overlaps, unless they share a group. */
#pragma once

#include "compose/private.h"

/* Sets the `layer` and the `overlap` of pieces whose clusters are known. Those that overlap nothing
 * all go in `first_layer`. Returns the layer after the last that is used. */
int glass_pieces_stack (GlassPiece *pieces, guint n_pieces, int first_layer);
