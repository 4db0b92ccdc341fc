/* A pane's face: the backdrop blurred, mixed and toned, before the lens moves it. */
#pragma once

#include "gl/device.h"
#include "model/plan.h"

/* Textures that every pane uses in turn. All zeros to begin with. */
typedef struct {
  GlassGlTexture scratch[2], wide, fine, line, face;
} GlassGlFaces;

void glass_gl_faces_clear (GlassGlDevice *device, GlassGlFaces *faces);

/* The pixels of the backdrop that a pane's face is made from. */
GlassBox glass_gl_face_reach (const GlassPane *pane, const GlassPlan *plan);

/* The view lasts until the next call. */
GlassGlView glass_gl_face_make (GlassGlDevice *device, GlassGlFaces *faces, const GlassPane *pane,
                                const GlassPlan *plan, const GlassGlTexture *backdrop,
                                GlassGlTexels texels);
