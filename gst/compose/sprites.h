/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Lays labels and icons out on their glass. Each is added to the last pane. */
#pragma once

#include "compose/builder.h"

/* A glass's icon and label, side by side about its centre. */
void glass_sprites_add_content (GlassPlanBuilder *builder, const GlassPose *pose, float ink);

/* The shade along a cover sheet's edge. */
void glass_sprites_add_shade (GlassPlanBuilder *builder, const GlassPiece *sheet);

/* A tab bar's labels. */
void glass_sprites_add_tabs (GlassPlanBuilder *builder, const GlassPose *bar, float ink);
