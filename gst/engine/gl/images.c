/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/images.h"

#include "gl/pair.h"

/* Authored. A texture is dropped once it has gone unused for this many frames. */
#define KEPT_FRAMES 4

typedef struct {
  guint64 id;
  GlassGlTexture textures[2];
  int idle_frames;
} Entry;

static gboolean
age (gpointer id, gpointer data, gpointer device)
{
  Entry *entry = data;

  if (++entry->idle_frames <= KEPT_FRAMES)
    return FALSE;
  glass_gl_texture_clear (device, &entry->textures[0]);
  glass_gl_texture_clear (device, &entry->textures[1]);
  return TRUE;
}

void
glass_gl_images_sweep (GlassGlDevice *device)
{
  g_hash_table_foreach_remove (device->images, age, device);
}

static GlassGlTexture *
textures_of (GHashTable *images, guint64 id)
{
  Entry *entry = g_hash_table_lookup (images, &id);

  if (!entry) {
    entry = g_memdup2 (&(Entry){id}, sizeof *entry);
    g_hash_table_insert (images, &entry->id, entry);
  }
  entry->idle_frames = 0;
  return entry->textures;
}

static void
fill (GlassGlDevice *device, GlassGlTexture *texture, int width, int height, GlassGlTexels texels,
      const guint8 *bytes)
{
  glass_gl_texture_resize (device, texture, width, height, texels);
  glass_gl_upload (device, texture, (GlassBox){0, 0, width, height}, bytes);
}

const GlassGlTexture *
glass_gl_images_get (GlassGlDevice *device, const GlassImage *image)
{
  GlassGlTexture *texture = textures_of (device->images, image->id);

  if (!texture->id)
    fill (device, texture, image->width, image->height, GLASS_GL_COLOUR, image->pixels);
  return texture;
}

const GlassGlTexture *
glass_gl_images_get_sdf (GlassGlDevice *device, const GlassSdf *sdf)
{
  GlassGlTexture *textures = textures_of (device->images, sdf->id);
  gsize n_points = (gsize) sdf->width * sdf->height;

  if (textures[1].id)
    return textures;

  guint8 *depths = g_malloc_n (n_points, 4), *towards = g_malloc_n (n_points, 4);

  for (gsize i = 0; i < n_points; i++) {
    struct GlassSdfPoint point = sdf->points[i];
    float whole = rintf (point.depth);

    glass_gl_pack_pair (depths + 4 * i, whole / GLASS_GL_PAIR_STEPS, point.depth - whole);
    glass_gl_pack_pair (towards + 4 * i, point.toward_x, point.toward_y);
  }
  fill (device, &textures[0], sdf->width, sdf->height, GLASS_GL_NUMBERS, depths);
  fill (device, &textures[1], sdf->width, sdf->height, GLASS_GL_NUMBERS, towards);
  g_free (depths);
  g_free (towards);
  return textures;
}
