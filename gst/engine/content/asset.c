/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/asset.h"

#include "content/debug.h"
#include "content/excerpt.h"
#include "content/file.h"
#include "content/mask.h"
#include "content/picture.h"
#include "content/sdf.h"
#include "content/symbol.h"

#define SYMBOL_SCHEME "symbol:"

/* Authored: the limits of a mask's largest SDF, and the longer side of its smallest. An SDF is
 * smooth, so a glass that is larger still has a clean outline. */
#define MAX_SDF_POINTS (1024 * 1024)
#define MAX_SDF_PX 2048
#define MIN_SDF_PX 16
/* Authored: an icon keeps no more detail than this many pixels need. */
#define ICON_PIXELS (1024 * 1024)

/* What GlassAsset.decoded points to. */
typedef struct {
  const GlassSymbol *symbol; /* Either this, */
  GlassPicture *picture;     /* or this, or neither for no image. */
  GlassPictureInfo info;
  GPtrArray *sdfs; /* A mask's, from the largest down in half octaves. It then has no picture. */
  int has_warned;  /* Atomic. */

  GMutex lock; /* For the rest. */
  GlassImage *covering;
  float covering_pixel_aspect;
} Decoded;

static void
free_decoded (gpointer data)
{
  Decoded *decoded = data;

  g_clear_pointer (&decoded->picture, glass_picture_free);
  g_clear_pointer (&decoded->sdfs, g_ptr_array_unref);
  g_clear_pointer (&decoded->covering, g_atomic_rc_box_release);
  g_mutex_clear (&decoded->lock);
  g_free (decoded);
}

static Decoded *
decoded_of (const GlassAsset *asset)
{
  return g_atomic_pointer_get ((gpointer *) &asset->decoded);
}

static gboolean
is_blank (const char *location)
{
  return !*location || g_str_equal (location, "-");
}

static gboolean
is_symbol (const char *location)
{
  return g_ascii_strncasecmp (location, SYMBOL_SCHEME, strlen (SYMBOL_SCHEME)) == 0;
}

gboolean
glass_location_is_path (const char *location)
{
  return !is_blank (location) && !is_symbol (location) && !glass_file_is_uri (location);
}

static GlassImage *
draw_within (const Decoded *decoded, float width, float height)
{
  const GlassPictureInfo *own = &decoded->info;
  float zoom = MIN (MIN (width / own->width, height / own->height),
                    (float) GLASS_MAX_FRAME_PX / MAX (own->width, own->height));
  int width_px = MAX (lrintf (own->width * zoom), 1);
  int height_px = MAX (lrintf (own->height * zoom), 1);

  return decoded->symbol ? glass_symbol_draw (decoded->symbol, width_px)
                         : glass_picture_draw (decoded->picture, width_px, height_px);
}

/* Makes every size at once, so that no frame waits for one when the glass changes its size. */
static void
make_sdfs (Decoded *decoded)
{
  const GlassPictureInfo *own = &decoded->info;
  float longer = MAX (own->width, own->height), shorter = MIN (own->width, own->height);
  float largest_px = MIN (sqrtf (MAX_SDF_POINTS * longer / shorter), MAX_SDF_PX);

  decoded->sdfs = g_ptr_array_new_with_free_func (g_atomic_rc_box_release);
  for (int level = 0; level <= 2 * log2f (largest_px / MIN_SDF_PX); level++) {
    float side_px = largest_px * exp2f (-level / 2.0f);
    GlassImage *image = draw_within (decoded, side_px, side_px);

    glass_mask_key_out_background (image);
    g_ptr_array_add (decoded->sdfs,
                     glass_sdf_from_alpha (image, own->is_scalable ? 0 : side_px / longer));
    g_atomic_rc_box_release (image);
  }
  g_clear_pointer (&decoded->picture, glass_picture_free);
}

static gboolean
decode (Decoded *decoded, const char *location, GlassProperty property, GError **error)
{
  if (is_blank (location))
    return TRUE;
  if (is_symbol (location)) {
    decoded->symbol = glass_symbol_find (location + strlen (SYMBOL_SCHEME), error);
    decoded->info = (GlassPictureInfo){1, 1, TRUE};
  } else {
    g_autoptr (GBytes) bytes = glass_file_read (location, error);
    gboolean is_icon = property != GLASS_PROPERTY_MASK && property != GLASS_PROPERTY_WALLPAPER;

    if (bytes)
      decoded->picture =
          glass_picture_new (bytes, is_icon ? ICON_PIXELS : G_MAXINT, &decoded->info, error);
  }
  if (!decoded->symbol && !decoded->picture)
    return FALSE;
  if (property == GLASS_PROPERTY_MASK)
    make_sdfs (decoded);
  return TRUE;
}

gboolean
glass_asset_load (GlassAsset *asset, GlassProperty property, GError **error)
{
  if (decoded_of (asset))
    return TRUE;

  g_autofree char *shown = g_utf8_make_valid (asset->location, -1);
  Decoded *decoded = g_new0 (Decoded, 1);
  G_GNUC_UNUSED gint64 start_us = g_get_monotonic_time ();

  g_mutex_init (&decoded->lock);
  if (!decode (decoded, asset->location, property, error)) {
    GST_DEBUG ("cannot load %s", shown);
    g_prefix_error (error, "Cannot use the image \"%s\": ", shown);
    free_decoded (decoded);
    return FALSE;
  }
  GST_DEBUG ("loaded %s for %s: %dx%d, in %.1f ms", shown, glass_properties[property].name,
             decoded->info.width, decoded->info.height, (g_get_monotonic_time () - start_us) / 1e3);

  /* Where two threads have loaded it, the first one's stays. */
  if (g_atomic_pointer_compare_and_exchange (&asset->decoded, NULL, decoded))
    asset->free_decoded = free_decoded;
  else
    free_decoded (decoded);
  return TRUE;
}

gboolean
glass_settings_load_images (const GlassSettings *settings, GError **error)
{
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS) {
    int count;
    gpointer *refs = glass_property_values (property, settings, &count);

    for (int i = 0; i < count; i++)
      if (glass_properties[property].kind == GLASS_KIND_IMAGE &&
          !glass_asset_load (refs[i], property, error))
        return FALSE;
  }
  return TRUE;
}

void
glass_asset_list_file (const GlassAsset *asset, GHashTable *paths)
{
  const char *location = asset->location;
  char *path = is_blank (location) || is_symbol (location) ? NULL : glass_file_dup_path (location);

  if (path)
    g_hash_table_add (paths, path);
}

void
glass_settings_list_files (const GlassSettings *settings, GHashTable *paths)
{
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS) {
    int count;
    gpointer *refs = glass_property_values (property, settings, &count);

    for (int i = 0; i < count; i++)
      if (glass_properties[property].kind == GLASS_KIND_IMAGE)
        glass_asset_list_file (refs[i], paths);
  }
}

gboolean
glass_asset_has_image (const GlassAsset *asset)
{
  return asset && decoded_of (asset) && !is_blank (asset->location);
}

char *
glass_asset_take_warning (GlassAsset *asset)
{
  Decoded *decoded = decoded_of (asset);

  /* A bitmap's warnings are about its colours, which do not matter in a mask. */
  if (!decoded || !decoded->info.warning || (decoded->sdfs && !decoded->info.is_scalable) ||
      !g_atomic_int_compare_and_exchange (&decoded->has_warned, FALSE, TRUE))
    return NULL;

  g_autofree char *shown = g_utf8_make_valid (asset->location, -1);

  return g_strdup_printf ("The image \"%s\": %s", shown, decoded->info.warning);
}

float
glass_asset_aspect (const GlassAsset *asset)
{
  return (float) decoded_of (asset)->info.width / decoded_of (asset)->info.height;
}

GlassImage *
glass_asset_draw_within (const GlassAsset *asset, int width, int height)
{
  GST_DEBUG ("drawing %s within %dx%d", asset->location, width, height);
  return draw_within (decoded_of (asset), width, height);
}

/* White on black, and whole: a symbol that was cropped would mean nothing. */
static GlassImage *
draw_symbol_covering (const GlassSymbol *symbol, int width, int height)
{
  GlassImage *square = glass_symbol_draw (symbol, MIN (width, height));
  int left = (width - square->width) / 2, top = (height - square->height) / 2;
  GlassImage *image =
      glass_image_crop (square, (GlassBox){-left, -top, width - left, height - top});

  for (gsize i = 0; i < (gsize) width * height; i++)
    image->pixels[4 * i + 3] = 255;
  g_atomic_rc_box_release (square);
  return image;
}

GlassImage *
glass_asset_draw_covering (GlassAsset *asset, int width, int height, float pixel_aspect)
{
  Decoded *decoded = decoded_of (asset);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&decoded->lock);

  if (!decoded->covering || decoded->covering->width != width ||
      decoded->covering->height != height || decoded->covering_pixel_aspect != pixel_aspect) {
    GST_DEBUG ("drawing %s to cover %dx%d", asset->location, width, height);
    g_clear_pointer (&decoded->covering, g_atomic_rc_box_release);
    decoded->covering = decoded->symbol ? draw_symbol_covering (decoded->symbol, width, height)
                                        : glass_picture_draw_covering (decoded->picture, width,
                                                                       height, pixel_aspect);
    decoded->covering_pixel_aspect = pixel_aspect;
  }
  return g_atomic_rc_box_acquire (decoded->covering);
}

void
glass_wallpaper_prepare (GlassAsset *asset, const GlassFrameParams *frame)
{
  if (frame->width > 0 && glass_asset_has_image (asset))
    g_atomic_rc_box_release (
        glass_asset_draw_covering (asset, frame->width, frame->height, frame->pixel_aspect));
}

GlassSdf *
glass_asset_get_sdf (const GlassAsset *asset, int width, int height)
{
  const Decoded *decoded = decoded_of (asset);
  const GlassSdf *largest = decoded->sdfs->pdata[0];
  float excess = MAX ((largest->width - 2.0f * GLASS_SDF_MARGIN) / width,
                      (largest->height - 2.0f * GLASS_SDF_MARGIN) / height);
  int level = lrintf (2 * log2f (excess));

  return g_atomic_rc_box_acquire (
      decoded->sdfs->pdata[CLAMP (level, 0, (int) decoded->sdfs->len - 1)]);
}
