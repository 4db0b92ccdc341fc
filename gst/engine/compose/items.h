/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The labels and icons of a control's items: tabs, a toolbar's buttons, a menu's rows. */
#pragma once

#include "compose/private.h"

/* Adds a label part or an icon part of the piece's pose to the last pane. */
void glass_items_add (GlassComposer *composer, const GlassPiece *piece, const GlassPart *part,
                      float ink);
