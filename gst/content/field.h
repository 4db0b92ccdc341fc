/* The distance field of an image's alpha. */
#pragma once

#include "model/plan.h"

/* The field is larger than its image by this much on each side. */
#define GLASS_FIELD_MARGIN 4

GlassField *glass_field_from_alpha (const GlassImage *image);
