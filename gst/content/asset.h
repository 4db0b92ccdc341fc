/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Decodes the images that properties name. This reads files, so it is not for the streaming thread.
 */
#pragma once

#include "model/settings.h"

/* Does nothing if the asset is loaded. An error names the file. */
gboolean glass_asset_load (GlassAsset *asset, GError **error);

/* Loads each image of the settings, until one fails. */
gboolean glass_settings_load_images (const GlassSettings *settings, GError **error);
