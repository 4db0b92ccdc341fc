/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The images of its backdrop that a pane reads: one for each GlassMix. */
#pragma once

#include "gl/blur.h"
#include "gl/outline.h"
#include "gl/zones.h"

/* The wide, fine and line Gaussians of GlassBackdrop. */
#define GLASS_GL_N_BLURS 3

/* The caller fills in the first four fields, and glass_gl_faces_make () the rest. */
typedef struct {
  const GlassPane *pane;
  guint pane_index;
  const GlassGlTexture *backdrop;
  const GlassGlTexture *frame; /* Holds the pixels under its outline, and is not drawn on. */

  GlassGlZones zones;
  GlassPyramid pyramid;
  GlassGlView blurs[GLASS_GL_N_BLURS], levels[GLASS_MAX_LEVELS];
  GlassGlView images[GLASS_N_MIXES];
  const GlassGlTexture *atlas; /* Has all the images but the lens's, which may be anywhere. */
} GlassGlFace;

/* All zeros to begin with. */
typedef struct {
  GlassGlBlurAtlases blurs[GLASS_GL_N_BLURS];
  GlassGlTexture levels[GLASS_MAX_LEVELS], images;
} GlassGlFaceAtlases;

/* The pixels of the backdrop that a pane's images are made from. */
GlassBox glass_gl_face_backdrop_box (const GlassPane *pane, GlassGlPicture picture);
/* All that it reads of the frame. */
GlassBox glass_gl_face_reach (const GlassPane *pane, GlassGlPicture picture);

/* Makes up to GLASS_GL_MAX_BLURS_AT_ONCE faces that will be drawn on `output`. They last until the
 * atlases are used again. */
void glass_gl_faces_make (GlassGlPaneResources *resources, GlassGlFaceAtlases *atlases,
                          GlassGlFace *faces, int n_faces, GlassGlPicture picture,
                          const GlassGlTexture *output);
