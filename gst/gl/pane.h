/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Lays one pane, with its dim and its sprites, over the frame. */
#pragma once

#include "gl/face.h"
#include "gl/images.h"
#include "gl/tables.h"

/* What panes are drawn with. */
typedef struct {
  GlassGlDevice *device;
  GlassGlImages *images;
  GlassGlFaces faces;
  GlassGlTables tables;
  GlassGlTexture wallpaper_field;
} GlassGlKit;

/* All of the picture's pixels that glass_gl_pane_draw () may change. */
GlassBox glass_gl_pane_extent (const GlassPane *pane, GlassGlPicture picture);

/* `backdrop` may be `frame` itself. The caller sets the blend function: each shader gives the light
 * to add as its colour, and the share of the frame that stays as its alpha. */
void glass_gl_pane_draw (GlassGlKit *kit, GlassGlPicture picture, guint pane_index,
                         const GlassGlTexture *backdrop, const GlassGlTexture *frame);
