/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The plan's images and SDFs as textures, each uploaded once. */
#pragma once

#include "gl/device.h"
#include "model/plan.h"

typedef struct GlassGlImages GlassGlImages;

GlassGlImages *glass_gl_images_new (GlassGlDevice *device);
void glass_gl_images_free (GlassGlImages *images);

/* Call once a frame: it drops what has not been used for a few frames. */
void glass_gl_images_sweep (GlassGlImages *images);

const GlassGlTexture *glass_gl_images_get (GlassGlImages *images, const GlassImage *image);
/* Two textures: `sdf_depths` and `sdf_towards` of pane.frag. */
const GlassGlTexture *glass_gl_images_get_sdf (GlassGlImages *images, const GlassSdf *sdf);
