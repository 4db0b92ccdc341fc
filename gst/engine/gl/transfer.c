/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/transfer.h"

#include "gl/samples.h"

void
glass_gl_transfer_clear (GlassGlTransfer *transfer)
{
  g_free (transfer->sent.data);
  g_free (transfer->received.data);
}

static void
reserve (GlassGlStaging *staging, gsize size)
{
  if (size <= staging->size)
    return;
  g_free (staging->data);
  staging->size = size + size / 4;
  staging->data = g_malloc (staging->size);
}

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
  gsize size = 0;

  glass_gl_texture_resize (device, texture, frame->info.width, frame->info.height,
                           deep ? GLASS_GL_DEEP_COLOUR : GLASS_GL_COLOUR);
  if (device->error)
    return texture;

  for (guint i = 0; i < regions->count; i++)
    size += size_of (texture, regions->of[i].read);
  reserve (&transfer->sent, size);
  for (gsize i = 0, offset = 0; i < regions->count; i++) {
    const GlassGlRegion *region = &regions->of[i];
    GlassGlPatch patch = patch_of (texture, transfer->sent.data + offset, region->read);

    glass_gl_samples_read (frame, patch);
    glass_gl_upload (device, texture, patch.box, patch.data);
    offset += size_of (texture, region->read);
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

    reserve (&transfer->received, size_of (texture, box));
    glass_gl_download (device, texture, box, transfer->received.data);
    glass_gl_samples_merge (frame, region->drawn,
                            patch_of (texture, transfer->sent.data + offset, region->read),
                            patch_of (texture, transfer->received.data, box));
    offset += size_of (texture, region->read);
  }
}
