/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/transfer.h"

#include "gl/pane.h"
#include "gl/samples.h"

/* No two overlap in what they read. */
typedef struct {
  GlassBox read, drawn;
  gsize offset; /* Of its texels in `sent`. */
} Region;

typedef struct {
  guint8 *data;
  gsize size;
} Staging;

struct GlassGlTransfer {
  GlassGlDevice *device;
  GlassGlTexture texture;
  GArray *regions;
  Staging sent, received;
};

GlassGlTransfer *
glass_gl_transfer_new (GlassGlDevice *device)
{
  GlassGlTransfer *transfer = g_new (GlassGlTransfer, 1);

  *transfer = (GlassGlTransfer){device, .regions = g_array_new (FALSE, FALSE, sizeof (Region))};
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

static void
add_region (GArray *regions, Region region)
{
  for (guint i = 0; i < regions->len;) {
    Region other = g_array_index (regions, Region, i);

    if (glass_box_is_empty (glass_box_intersect (region.read, other.read))) {
      i++;
      continue;
    }
    region.read = glass_box_union (region.read, other.read);
    region.drawn = glass_box_union (region.drawn, other.drawn);
    g_array_remove_index_fast (regions, i);
    i = 0;
  }
  g_array_append_val (regions, region);
}

static void
add_pane (GlassGlTransfer *transfer, GlassGlPicture picture, guint index)
{
  const GlassPane *pane = glass_gl_picture_pane (picture, index);
  GlassBox drawn = glass_gl_pane_extent (pane, picture);
  GlassBox read = glass_gl_picture_in_frame (
      picture, glass_box_union (drawn, glass_gl_face_reach (pane, picture)));

  if (!glass_box_is_empty (drawn))
    add_region (transfer->regions,
                (Region){with_margin (&transfer->texture, read, GLASS_GL_CHROMA_REACH_PX),
                         glass_gl_picture_in_frame (picture, drawn)});
}

/* Returns the size of their texels. */
static gsize
find_regions (GlassGlTransfer *transfer, const GlassPlan *plan, int n_fields)
{
  gsize size = 0;

  g_array_set_size (transfer->regions, 0);
  for (int field = 0; field < n_fields; field++)
    for (guint i = 0; i < plan->panes->len; i++)
      add_pane (transfer, (GlassGlPicture){plan, field, n_fields}, i);
  for (guint i = 0; i < transfer->regions->len; i++) {
    Region *region = &g_array_index (transfer->regions, Region, i);

    region->offset = size;
    size += size_of (&transfer->texture, region->read);
  }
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

  reserve (&transfer->sent, find_regions (transfer, plan, glass_gl_count_fields (frame)));
  for (guint i = 0; i < transfer->regions->len; i++) {
    const Region *region = &g_array_index (transfer->regions, Region, i);
    GlassGlPatch patch = patch_of (texture, transfer->sent.data + region->offset, region->read);

    glass_gl_samples_read (frame, patch);
    glass_gl_upload (device, texture, patch.box, patch.data);
  }
  return texture;
}

void
glass_gl_transfer_download (GlassGlTransfer *transfer, GstVideoFrame *frame)
{
  const GlassGlTexture *texture = &transfer->texture;

  for (guint i = 0; i < transfer->regions->len && !transfer->device->error; i++) {
    const Region *region = &g_array_index (transfer->regions, Region, i);
    GlassBox box = with_margin (texture, region->drawn, GLASS_GL_CHROMA_REACH_PX);

    reserve (&transfer->received, size_of (texture, box));
    glass_gl_download (transfer->device, texture, box, transfer->received.data);
    glass_gl_samples_merge (frame, region->drawn,
                            patch_of (texture, transfer->sent.data + region->offset, region->read),
                            patch_of (texture, transfer->received.data, box));
  }
}
