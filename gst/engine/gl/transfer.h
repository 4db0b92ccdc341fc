/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Uploads the parts of a frame in system memory that a plan needs, and downloads the result. */
#pragma once

#include "gl/device.h"
#include "model/plan.h"

typedef struct GlassGlTransfer GlassGlTransfer;

GlassGlTransfer *glass_gl_transfer_new (GlassGlDevice *device);
void glass_gl_transfer_free (GlassGlTransfer *transfer);

/* Returns a texture of the frame's size, opaque where the plan reads or draws, and undefined
 * elsewhere. */
const GlassGlTexture *glass_gl_transfer_upload (GlassGlTransfer *transfer, const GlassPlan *plan,
                                                const GstVideoFrame *frame);

/* Merges what was drawn since into the frame. The texture's alpha must be the fraction of each
 * pixel that stayed. */
void glass_gl_transfer_download (GlassGlTransfer *transfer, GstVideoFrame *frame);
