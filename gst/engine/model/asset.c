/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/asset.h"

GlassAsset *
glass_asset_new (const char *location)
{
  return g_atomic_rc_box_dup (sizeof (GlassAsset), &(GlassAsset){g_strdup (location)});
}

static void
clear_asset (gpointer data)
{
  GlassAsset *asset = data;

  g_free (asset->location);
  g_clear_pointer (&asset->decoded, asset->free_decoded);
}

void
glass_asset_release (GlassAsset *asset)
{
  g_atomic_rc_box_release_full (asset, clear_asset);
}
