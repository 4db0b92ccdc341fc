/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/content.h"

#include "content/asset.h"
#include "content/debug.h"
#include "content/excerpt.h"
#include "content/fonts.h"
#include "content/ink.h"
#include "content/label.h"
#include "content/sdf.h"
#include "content/shade.h"
#include "content/smooth.h"

/* What the last frame did not use is kept while it is this small and this recent. */
#define IDLE_BYTES (32 << 20)
#define IDLE_FRAMES 600
/* Text is quick to draw again, and seldom comes back. */
#define IDLE_TEXT_FRAMES 1

G_GNUC_UNUSED static const char *const kind_names[] = {
    "label", "icon", "wallpaper", "shade", "mask", "shape of", "crop", "blur", "mix"};

typedef struct {
  GlassContentRequest request; /* First, so that an entry is its own key. Owns its strings. */
  gpointer raster;
  guint64 last_frame;
} Entry;

struct GlassContent {
  GHashTable *entries;
  GlassWarnings *warnings;
  guint64 frame;
};

static guint
hash_request (gconstpointer key)
{
  const GlassContentRequest *request = key;

  return (request->asset ? g_direct_hash (request->asset) : g_str_hash (request->source)) +
         31 * request->width + request->height + 7 * request->whole_id + request->crop.x0;
}

gboolean
glass_content_requests_are_equal (const GlassContentRequest *a, const GlassContentRequest *b)
{
  return a->kind == b->kind && a->font_pt == b->font_pt && a->scale == b->scale &&
         a->density == b->density && a->radius_px == b->radius_px &&
         a->pixel_aspect == b->pixel_aspect && a->width == b->width && a->height == b->height &&
         a->wrap.width == b->wrap.width && a->wrap.height == b->wrap.height && a->ink == b->ink &&
         a->shadow == b->shadow && a->shrink == b->shrink && a->color == b->color &&
         a->weight == b->weight && a->caps_weight == b->caps_weight &&
         a->is_markup == b->is_markup && a->align == b->align &&
         a->shadow_cell_px == b->shadow_cell_px && a->asset == b->asset &&
         a->whole_id == b->whole_id && a->other_id == b->other_id &&
         memcmp (&a->crop, &b->crop, sizeof a->crop) == 0 &&
         g_strcmp0 (a->language, b->language) == 0 && g_strcmp0 (a->source, b->source) == 0 &&
         g_strcmp0 (a->font_desc, b->font_desc) == 0;
}

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_free ((char *) entry->request.source);
  g_clear_pointer (&entry->request.asset, glass_asset_release);
  g_free ((char *) entry->request.font_desc);
  g_free ((char *) entry->request.language);
  g_atomic_rc_box_release (entry->raster);
  g_free (entry);
}

GlassContent *
glass_content_new (GlassWarnings *warnings)
{
  GlassContent *content = g_new0 (GlassContent, 1);

  content->entries = g_hash_table_new_full (
      hash_request, (GEqualFunc) glass_content_requests_are_equal, free_entry, NULL);
  content->warnings = warnings;
  glass_fonts_hold ();
  return content;
}

void
glass_content_free (GlassContent *content)
{
  g_hash_table_unref (content->entries);
  glass_fonts_release ();
  g_free (content);
}

/* Takes the image, and returns it with its shadow. */
static GlassImage *
make_sprite (GlassImage *image, const GlassContentRequest *request)
{
  GlassImage *sprite = glass_ink_add_shadow (image, request->shadow, request->shadow_cell_px);

  if (request->density > 1)
    glass_smooth_pairs (sprite);
  g_atomic_rc_box_release (image);
  return glass_image_find_spans (sprite);
}

static GlassImage *
draw_icon (const GlassContentRequest *request)
{
  GlassImage *image = glass_asset_draw_within (request->asset, request->width * request->density,
                                               request->height * request->density);

  glass_ink_stencil (image, glass_ink_color (request->ink, request->color));
  return make_sprite (image, request);
}

static gpointer
draw_label (GlassContent *content, const GlassContentRequest *request, GError **error)
{
  GlassImage *image = glass_label_draw (request, content->warnings, error);

  if (!image)
    return NULL;
  if (request->kind == GLASS_CONTENT_LABEL)
    return make_sprite (image, request);

  GlassSdf *sdf = glass_sdf_from_alpha (image, 0);

  g_atomic_rc_box_release (image);
  return sdf;
}

static gpointer
rasterise (GlassContent *content, const GlassContentRequest *request, GError **error)
{
  if (request->asset && !glass_asset_has_image (request->asset))
    return NULL;
  switch (request->kind) {
  case GLASS_CONTENT_ICON:
    return draw_icon (request);
  case GLASS_CONTENT_WALLPAPER:
    return glass_asset_draw_covering (request->asset, request->width, request->height,
                                      request->pixel_aspect);
  case GLASS_CONTENT_SHADE:
    return glass_shade_draw (request);
  case GLASS_CONTENT_MASK:
    return glass_asset_get_sdf (request->asset, request->width, request->height);
  case GLASS_CONTENT_CROP:
    return glass_image_find_spans (glass_image_crop (request->whole, request->crop));
  case GLASS_CONTENT_BLUR:
    return glass_image_find_spans (glass_image_blur (request->whole, request->width));
  case GLASS_CONTENT_MIX:
    return glass_image_find_spans (glass_image_mix (request->whole, request->other, request->ink));
  default:
    return draw_label (content, request, error);
  }
}

gconstpointer
glass_content_get (GlassContent *content, const GlassContentRequest *request, GError **error)
{
  Entry *entry = g_hash_table_lookup (content->entries, request);

  if (!entry) {
    gpointer raster = rasterise (content, request, error);

    if (!raster)
      return NULL;
    GST_DEBUG ("Cache miss: drew the %s \"%s\" for %dx%d px, in %" G_GSIZE_FORMAT " bytes",
               kind_names[request->kind],
               request->asset ? request->asset->location : request->source, request->width,
               request->height, g_atomic_rc_box_get_size (raster));
    entry = g_new (Entry, 1);
    *entry = (Entry){*request, raster};
    entry->request.source = g_strdup (request->source);
    entry->request.font_desc = g_strdup (request->font_desc);
    entry->request.language = g_strdup (request->language);
    if (request->asset)
      g_atomic_rc_box_acquire (request->asset);
    g_hash_table_add (content->entries, entry);
  }
  entry->last_frame = content->frame;
  return entry->raster;
}

void
glass_content_sweep (GlassContent *content)
{
  GHashTableIter iter;
  Entry *entry;
  gsize idle_bytes = 0;

  g_hash_table_iter_init (&iter, content->entries);
  while (g_hash_table_iter_next (&iter, (gpointer *) &entry, NULL)) {
    if (entry->last_frame == content->frame)
      continue;

    gsize bytes = g_atomic_rc_box_get_size (entry->raster);

    if (idle_bytes + bytes > IDLE_BYTES ||
        content->frame - entry->last_frame >
            (entry->request.asset ? IDLE_FRAMES : IDLE_TEXT_FRAMES))
      g_hash_table_iter_remove (&iter);
    else
      idle_bytes += bytes;
  }
  content->frame++;
}
