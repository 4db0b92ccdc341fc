/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Uploads the parts of a frame in system memory that a plan needs, and downloads the result. */
#pragma once

#include "gl/device.h"
#include "gl/regions.h"

typedef struct {
  GlassGlTexture texture; /* All zeros to begin with. */
  GByteArray *sent;       /* The texels of each region in turn. */
  GByteArray *received;
} GlassGlTransfer;

/* Returns a texture of the frame's size, opaque in the regions, and undefined elsewhere. */
const GlassGlTexture *glass_gl_transfer_upload (GlassGlDevice *device, GlassGlTransfer *transfer,
                                                const GlassGlRegions *regions,
                                                const GstVideoFrame *frame);

/* Merges what was drawn since into the frame. The texture's alpha must be the fraction of each
 * pixel that stayed. */
void glass_gl_transfer_download (GlassGlDevice *device, GlassGlTransfer *transfer,
                                 const GlassGlRegions *regions, GstVideoFrame *frame);
