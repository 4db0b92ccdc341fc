/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The plan's images and SDFs as textures, each uploaded once. */
#pragma once

#include "gl/device.h"
#include "model/plan.h"

/* Free it with g_hash_table_unref (). */
GHashTable *glass_gl_images_new (void);

/* Call once a frame: it drops what has not been used for a few frames. */
void glass_gl_images_sweep (GlassGlDevice *device, GHashTable *images);

const GlassGlTexture *glass_gl_images_get (GlassGlDevice *device, GHashTable *images,
                                           const GlassImage *image);
/* Two textures: `sdf_depths` and `sdf_towards` of outline.glsl. */
const GlassGlTexture *glass_gl_images_get_sdf (GlassGlDevice *device, GHashTable *images,
                                               const GlassSdf *sdf);
