/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A pane's face: the backdrop blurred, mixed and toned, before the lens moves it. */
#pragma once

#include "gl/blur.h"
#include "gl/zones.h"

/* The wide, fine and line blurs of GlassFace. */
#define GLASS_GL_N_BLURS 3

/* The caller fills in the first two fields, and glass_gl_faces_make () the rest. */
typedef struct {
  const GlassPane *pane;
  const GlassGlTexture *backdrop;

  GlassGlZones zones;
  int n_blurs;
  GlassGlView blurs[GLASS_GL_N_BLURS];
  GlassGlView view; /* The face itself. Its box is empty if all of the pane is flat. */
} GlassGlFace;

/* All zeros to begin with. */
typedef struct {
  GlassGlBlurAtlases blurs[GLASS_GL_N_BLURS];
  GlassGlTexture faces;
} GlassGlFaceAtlases;

void glass_gl_face_atlases_clear (GlassGlDevice *device, GlassGlFaceAtlases *atlases);

/* The pixels of the backdrop that a pane's face is made from. */
GlassBox glass_gl_face_backdrop_box (const GlassPane *pane, GlassGlPicture picture);
/* The same in the frame, of which a pane with a wallpaper reads nothing. */
GlassBox glass_gl_face_reach (const GlassPane *pane, GlassGlPicture picture);

/* Makes up to GLASS_GL_MAX_BLURS_AT_ONCE faces that will be drawn on `output`. They last until the
 * atlases are used again. */
void glass_gl_faces_make (GlassGlDevice *device, GlassGlFaceAtlases *atlases, GlassGlFace *faces,
                          int n_faces, GlassGlPicture picture, const GlassGlTexture *output);

/* Sets up the program that draws the face. */
void glass_gl_face_use (GlassGlDevice *device, const GlassGlFace *face, float alpha);
