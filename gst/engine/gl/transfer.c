/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/transfer.h"

#include "gl/picture.h"
#include "gl/regions.h"
#include "gl/samples.h"

typedef struct {
  guint8 *data;
  gsize size;
} Staging;

struct GlassGlTransfer {
  GlassGlDevice *device;
  GlassGlTexture texture;
  GArray *regions;
  Staging sent; /* The texels of each region in turn. */
  Staging received;
};

GlassGlTransfer *
glass_gl_transfer_new (GlassGlDevice *device)
{
  GlassGlTransfer *transfer = g_new (GlassGlTransfer, 1);

  *transfer =
      (GlassGlTransfer){device, .regions = g_array_new (FALSE, FALSE, sizeof (GlassGlRegion))};
  return transfer;
}

void
glass_gl_transfer_free (GlassGlTransfer *transfer)
{
  glass_gl_texture_clear (transfer->device, &transfer->texture);
  g_array_unref (transfer->regions);
  g_free (transfer->sent.data);
  g_free (transfer->received.data);
  g_free (transfer);
}

static void
reserve (Staging *staging, gsize size)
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

static GlassBox
with_margin (const GlassGlTexture *texture, GlassBox box, int margin_px)
{
  return glass_box_intersect (glass_box_grow (box, margin_px, margin_px),
                              glass_gl_whole (texture).box);
}

static gsize
size_of_regions (const GlassGlTransfer *transfer)
{
  gsize size = 0;

  for (guint i = 0; i < transfer->regions->len; i++)
    size += size_of (&transfer->texture, g_array_index (transfer->regions, GlassGlRegion, i).read);
  return size;
}

const GlassGlTexture *
glass_gl_transfer_upload (GlassGlTransfer *transfer, const GlassPlan *plan,
                          const GstVideoFrame *frame)
{
  GlassGlDevice *device = transfer->device;
  GlassGlTexture *texture = &transfer->texture;
  gboolean deep = GST_VIDEO_FRAME_COMP_DEPTH (frame, 0) > 8 && device->has_deep_colour;

  glass_gl_texture_resize (device, texture, plan->width, plan->height,
                           deep ? GLASS_GL_DEEP_COLOUR : GLASS_GL_COLOUR);
  if (device->error)
    return texture;

  glass_gl_regions_find (transfer->regions, plan, glass_gl_count_fields (frame));
  reserve (&transfer->sent, size_of_regions (transfer));
  for (gsize i = 0, offset = 0; i < transfer->regions->len; i++) {
    const GlassGlRegion *region = &g_array_index (transfer->regions, GlassGlRegion, i);
    GlassGlPatch patch = patch_of (texture, transfer->sent.data + offset, region->read);

    glass_gl_samples_read (frame, patch);
    glass_gl_upload (device, texture, patch.box, patch.data);
    offset += size_of (texture, region->read);
  }
  return texture;
}

void
glass_gl_transfer_download (GlassGlTransfer *transfer, GstVideoFrame *frame)
{
  const GlassGlTexture *texture = &transfer->texture;

  for (gsize i = 0, offset = 0; i < transfer->regions->len && !transfer->device->error; i++) {
    const GlassGlRegion *region = &g_array_index (transfer->regions, GlassGlRegion, i);
    GlassBox box = with_margin (texture, region->drawn, GLASS_GL_CHROMA_REACH_PX);

    reserve (&transfer->received, size_of (texture, box));
    glass_gl_download (transfer->device, texture, box, transfer->received.data);
    glass_gl_samples_merge (frame, region->drawn,
                            patch_of (texture, transfer->sent.data + offset, region->read),
                            patch_of (texture, transfer->received.data, box));
    offset += size_of (texture, region->read);
  }
}
