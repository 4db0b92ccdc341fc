/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The plan's images and SDFs as textures, each uploaded once. */
#pragma once

#include "gl/device.h"
#include "model/plan.h"

/* Call once a frame: it drops what has not been used for a few frames. */
void glass_gl_images_sweep (GlassGlDevice *device);

const GlassGlTexture *glass_gl_images_get (GlassGlDevice *device, const GlassImage *image);
/* Two textures: `sdf_depths` and `sdf_towards` of outline.glsl. */
const GlassGlTexture *glass_gl_images_get_sdf (GlassGlDevice *device, const GlassSdf *sdf);
