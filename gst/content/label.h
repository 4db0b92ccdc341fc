/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Plain text, through Pango. */
#pragma once

#include "content/content.h"

typedef struct GlassTypesetter GlassTypesetter;

GlassTypesetter *glass_typesetter_new (void);
void glass_typesetter_free (GlassTypesetter *typesetter);

/* A label's natural size, in px. */
GlassRect glass_typesetter_measure (GlassTypesetter *typesetter,
                                    const GlassContentRequest *request);

/* A label that has too little room is wrapped, then made smaller, and at last cut short with an
 * ellipsis. A label's shape is instead made as large as the room, and cropped to its glyphs. */
GlassImage *glass_typesetter_draw (GlassTypesetter *typesetter, const GlassContentRequest *request,
                                   GError **error);
