/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/asset.h"

#include "content/file.h"
#include "model/properties.h"

gboolean
glass_asset_load (GlassAsset *asset, GError **error)
{
  if (!asset->decoded) {
    asset->free_decoded = g_atomic_rc_box_release;
    asset->decoded = glass_file_load_within (asset->location, 8, 8, error);
  }
  return asset->decoded != NULL;
}

gboolean
glass_settings_load_images (const GlassSettings *settings, GError **error)
{
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS) {
    gpointer *refs = glass_property_refs (property, settings);

    for (int i = 0; i < glass_property_count_refs (property) && refs[i]; i++)
      if (glass_properties[property].kind == GLASS_KIND_IMAGE && !glass_asset_load (refs[i], error))
        return FALSE;
  }
  return TRUE;
}
