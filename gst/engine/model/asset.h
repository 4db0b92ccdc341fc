/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* An image that a property names. It is decoded when the property is set, so no frame waits for a
 * file. After that it never changes, and any thread may hold it. */
#pragma once

#include <glib.h>

typedef struct {
  char *location;
  gpointer decoded; /* Owned by gst/engine/content. NULL until glass_asset_load () succeeds. */
  GDestroyNotify free_decoded;
} GlassAsset;

/* A GAtomicRcBox. */
GlassAsset *glass_asset_new (const char *location);
void glass_asset_release (GlassAsset *asset);
