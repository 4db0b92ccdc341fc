/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Separates the fields of interlaced video, and weaves them together again. Each `box` is in the
 * picture's rows. */
#pragma once

#include "gl/device.h"
#include "gl/picture.h"

/* Sizes `field` to suit. Outside `box` it is undefined. */
void glass_gl_field_take (GlassGlDevice *device, GlassGlPicture picture,
                          const GlassGlTexture *frame, GlassGlTexture *field, GlassBox box);
void glass_gl_field_weave (GlassGlDevice *device, GlassGlPicture picture,
                           const GlassGlTexture *field, const GlassGlTexture *frame, GlassBox box);
