/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws one pane, with its dimming and its sprites, over the frame. */
#pragma once

#include "gl/face.h"

/* Uploads what the pane needs. Call it for each pane in turn before their pass begins, because an
 * upload in the middle of a pass can make a tile GPU store the frame and load it again. */
void glass_gl_pane_upload (GlassGlDevice *device, const GlassGlFace *face);

/* Draws in the pass that has begun on `frame`. The caller sets up blending: each shader gives the
 * light to add as its colour, and the fraction of the frame that stays as its alpha. */
void glass_gl_pane_draw (GlassGlDevice *device, const GlassGlFace *face,
                         const GlassGlTexture *frame);
