/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Loads and draws the images that properties name: a path, a file: or resource: URI, or
 * symbol:NAME. Only loading reads a file, so it is not for the streaming thread. Threads may call
 * any of these on one asset at the same time. */
#pragma once

#include "model/plan.h"
#include "model/properties.h"

/* Does nothing if the asset is loaded. `property` is the one that holds it, and is always the same
 * for one asset. An error names the file. */
gboolean glass_asset_load (GlassAsset *asset, GlassProperty property, GError **error);

/* Loads each image of the settings, until one fails. */
gboolean glass_settings_load_images (const GlassSettings *settings, GError **error);

/* Whether the location is a file's path, rather than a URI, a symbol or no image. */
gboolean glass_location_is_path (const char *location);

/* Adds the path of the asset's file, or of each of the settings' images, to a set of strings. */
void glass_asset_list_file (const GlassAsset *asset, GHashTable *paths);
void glass_settings_list_files (const GlassSettings *settings, GHashTable *paths);

/* What is wrong with an image that is drawn all the same, or NULL. Only the first call gets it. */
char *glass_asset_take_warning (GlassAsset *asset);

/* Draws a wallpaper for frames of this size now, so that the frame that first shows it need not.
 * It does nothing for NULL, or for a size of 0. */
void glass_wallpaper_prepare (GlassAsset *asset, const GlassFrameParams *frame);

/* FALSE for NULL, for "" and "-", which stand for no image, and for an asset that is not loaded.
 * The functions below need it to be TRUE. */
gboolean glass_asset_has_image (const GlassAsset *asset);

/* Its width over its height. */
float glass_asset_aspect (const GlassAsset *asset);

/* As large as fits in this size, keeping its proportions. */
GlassImage *glass_asset_draw_within (const GlassAsset *asset, int width, int height);

/* Exactly this size and opaque: scaled to cover it, and cropped about the middle. The asset keeps
 * the last result. */
GlassImage *glass_asset_draw_covering (GlassAsset *asset, int width, int height,
                                       float pixel_aspect);

/* Of a mask: a reference to the SDF, made when it was loaded, that is nearest to fitting in this
 * size. */
GlassSdf *glass_asset_get_sdf (const GlassAsset *asset, int width, int height);
