/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How a frame as stored relates to the one that is shown: turned upright, scaled, and centred in a
 * letterbox. */
#pragma once

#include "engine.h"

typedef struct {
  int width, height;
} GlassExtent;

typedef struct {
  GlassExtent stored, shown;
  GlassRect picture; /* The part of what is shown that is not letterbox. */
  GstVideoOrientationMethod orientation;
} GlassGeometry;

GlassGeometry glass_geometry_new (const GstVideoInfo *stored, const GstVideoInfo *shown,
                                  GstVideoOrientationMethod orientation);

/* The size of the upright picture with square pixels. */
GlassExtent glass_geometry_natural_size (const GstVideoInfo *info,
                                         GstVideoOrientationMethod orientation);

/* Makes a glshader element draw the stored frame as it is to be shown. */
void glass_geometry_set_shader (const GlassGeometry *geometry, GstElement *shader);

/* Takes the event, and returns it with its coordinates, if any, in the frame as stored. */
GstEvent *glass_geometry_map_navigation (const GlassGeometry *geometry, GstEvent *event);

/* These go from the stored frame to the one that is shown. A region turns with the picture, and an
 * overlay stays upright. */
GlassRect glass_geometry_map_region (const GlassGeometry *geometry, GlassRect rect);
GlassRect glass_geometry_map_overlay (const GlassGeometry *geometry, GlassRect rect);
