/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/transfer.h"

#include "gl/samples.h"

static gsize
size_of (const GlassGlTexture *texture, GlassBox box)
{
  return (gsize) (box.x1 - box.x0) * (box.y1 - box.y0) *
         (texture->texels == GLASS_GL_DEEP_COLOUR ? 8 : 4);
}

static GlassGlPatch
patch_of (const GlassGlTexture *texture, guint8 *data, GlassBox box)
{
  return (GlassGlPatch){data, box, texture->texels == GLASS_GL_DEEP_COLOUR};
}

const GlassGlTexture *
glass_gl_transfer_upload (GlassGlDevice *device, GlassGlTransfer *transfer,
                          const GlassGlRegions *regions, const GstVideoFrame *frame)
{
  GlassGlTexture *texture = &transfer->texture;
  gboolean deep =
      GST_VIDEO_FRAME_COMP_DEPTH (frame, 0) > 8 && device->finest_texels == GLASS_GL_DEEP_COLOUR;
  gsize offset = 0;

  glass_gl_texture_resize (device, texture, frame->info.width, frame->info.height,
                           deep ? GLASS_GL_DEEP_COLOUR : GLASS_GL_COLOUR);
  if (device->error)
    return texture;

  for (guint i = 0; i < regions->count; i++) {
    GlassBox box = regions->of[i].read;

    g_byte_array_set_size (transfer->sent, offset + size_of (texture, box));
    glass_gl_samples_read (frame, patch_of (texture, transfer->sent->data + offset, box));
    glass_gl_upload (device, texture, box, transfer->sent->data + offset);
    offset = transfer->sent->len;
  }
  return texture;
}

void
glass_gl_transfer_download (GlassGlDevice *device, GlassGlTransfer *transfer,
                            const GlassGlRegions *regions, GstVideoFrame *frame)
{
  const GlassGlTexture *texture = &transfer->texture;

  for (gsize i = 0, offset = 0; i < regions->count && !device->error; i++) {
    const GlassGlRegion *region = &regions->of[i];
    GlassBox box = glass_box_intersect (
        glass_box_grow (region->drawn, GLASS_GL_CHROMA_REACH_PX, GLASS_GL_CHROMA_REACH_PX),
        glass_gl_whole (texture).box);

    g_byte_array_set_size (transfer->received, size_of (texture, box));
    glass_gl_download (device, texture, box, transfer->received->data);
    glass_gl_samples_merge (frame, region->drawn,
                            patch_of (texture, transfer->sent->data + offset, region->read),
                            patch_of (texture, transfer->received->data, box));
    offset += size_of (texture, region->read);
  }
}
