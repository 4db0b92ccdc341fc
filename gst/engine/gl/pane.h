/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws one pane, with its dimming and its sprites, over the frame. */
#pragma once

#include "gl/face.h"

/* All of the picture's pixels that glass_gl_pane_draw () may change. */
GlassBox glass_gl_pane_extent (const GlassPane *pane, GlassGlPicture picture);

/* Uploads what the pane needs. Call it for each pane in turn before their pass begins, because an
 * upload in the middle of a pass can make a tile GPU store the frame and load it again. */
void glass_gl_pane_upload (GlassGlPaneResources *resources, GlassGlPicture picture,
                           guint pane_index);

/* Draws in the pass that has begun on `frame`. The caller sets up blending: each shader gives the
 * light to add as its colour, and the fraction of the frame that stays as its alpha. */
void glass_gl_pane_draw (GlassGlPaneResources *resources, GlassGlPicture picture,
                         const GlassGlFace *face, const GlassGlTexture *frame);
