/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A frame's overlays, which are most often subtitles. They move clear of the glass, and are drawn
 * after it so that they stay sharp. While a menu or an alert is open they are drawn before it. */
#pragma once

#include "sink/geometry.h"

typedef struct {
  GstVideoOverlayComposition *overlays; /* Of the frame on its way, or NULL. */
  GArray *obstacles, *spare;            /* GlassRect: the glass of the frame that was drawn last. */
  gboolean lie_under;                   /* That frame had an open menu or an alert. */
} GlassSubtitles;

void glass_subtitles_init (GlassSubtitles *subtitles);
void glass_subtitles_clear (GlassSubtitles *subtitles);

/* Takes a buffer, and returns it without its overlays, which replace those of the one before. */
GstBuffer *glass_subtitles_take (GlassSubtitles *subtitles, GstBuffer *buffer);

/* Records where the planned frame's glass is. Returns whether that has changed. */
gboolean glass_subtitles_look (GlassSubtitles *subtitles, GlassEngine *engine);

/* Takes a buffer as it is shown, and returns it with the overlays. With no `info`, they are only
 * attached, for the sink to draw. */
GstBuffer *glass_subtitles_draw (const GlassSubtitles *subtitles, const GlassGeometry *geometry,
                                 GstBuffer *buffer, const GstVideoInfo *info);
