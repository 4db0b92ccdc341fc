/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How a frame as stored relates to the picture that is shown: turned upright, and scaled. */
#pragma once

#include <gst/video/video.h>

typedef struct {
  int width, height;
} GlassExtent;

typedef struct {
  GlassExtent stored, shown;
  GstVideoOrientationMethod orientation;
} GlassGeometry;

/* The largest upright picture with square pixels that fits the window. */
GlassExtent glass_geometry_fit (const GstVideoInfo *info, GstVideoOrientationMethod orientation,
                                GlassExtent window);

/* Takes the event, and returns it with its coordinates, if any, in the frame as stored. */
GstEvent *glass_geometry_map_navigation (const GlassGeometry *geometry, GstEvent *event);

/* A copy of the stored frame's overlays for the picture that is shown. They stay upright. */
GstVideoOverlayComposition *glass_geometry_map_overlays (const GlassGeometry *geometry,
                                                         GstVideoOverlayComposition *overlays);
