/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A pane's face: the backdrop blurred, mixed and toned, before the lens moves it. */
#pragma once

#include "gl/device.h"
#include "gl/picture.h"

/* Textures that every pane uses in turn. All zeros to begin with. */
typedef struct {
  GlassGlTexture scratch[2], wide, fine, line, face;
} GlassGlFaces;

#define GLASS_GL_MAX_BLURS 3

/* The backdrop under the wide, fine and line blurs, or as many of them as a face needs. */
typedef struct {
  int n_views;
  GlassGlView views[GLASS_GL_MAX_BLURS];
} GlassGlBlurs;

void glass_gl_faces_clear (GlassGlDevice *device, GlassGlFaces *faces);

/* The pixels of the picture that a pane's face is made from. */
GlassBox glass_gl_face_reach (const GlassPane *pane, GlassGlPicture picture);

/* The views last until the next call. One that needs no blur is of `backdrop` itself. */
GlassGlBlurs glass_gl_face_blur (GlassGlDevice *device, GlassGlFaces *faces, const GlassPane *pane,
                                 GlassGlPicture picture, const GlassGlTexture *backdrop);

/* Sets up the program that draws the face, times `gain`. */
void glass_gl_face_use (GlassGlDevice *device, const GlassGlBlurs *blurs, const GlassPane *pane,
                        GlassGlPicture picture, float gain, float alpha);
