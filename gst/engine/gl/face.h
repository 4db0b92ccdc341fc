/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One pane on one picture: the pixels that it reads and draws, and the blurred images of its
 * backdrop, one for each GlassMix. */
#pragma once

#include "gl/blur.h"
#include "gl/zones.h"

/* The wide, fine and line Gaussians of GlassBackdrop. */
#define GLASS_GL_N_BLURS 3

typedef struct {
  /* glass_gl_faces_plan () fills in these, */
  GlassGlPicture picture;
  const GlassPane *pane;
  guint pane_index;
  GlassGlZones zones;
  GlassPyramid pyramid;
  GlassBox extent;       /* The pixels that it may change, with its dimming and its sprites. */
  GlassBox backdrop_box; /* Those of the backdrop that its images are made from. */
  GlassBox reach;        /* All that it reads of the frame. */

  /* the caller these, */
  const GlassGlTexture *backdrop;
  const GlassGlTexture *frame; /* Holds the pixels under its outline, and is not drawn on. */

  /* and glass_gl_faces_make () the rest. */
  GlassGlView blurs[GLASS_GL_N_BLURS], levels[GLASS_MAX_LEVELS];
  GlassGlView images[GLASS_N_MIXES];
  const GlassGlTexture *atlas; /* Has all the images but the lens's, which may be anywhere. */
} GlassGlFace;

/* All zeros to begin with. */
typedef struct {
  GlassGlBlurAtlases blurs[GLASS_GL_N_BLURS];
  GlassGlTexture levels[GLASS_MAX_LEVELS], images;
} GlassGlFaceAtlases;

/* Fills an array of GlassGlFace: each pane of the first field, and then of any second. */
void glass_gl_faces_plan (GArray *faces, const GlassPlan *plan, int n_fields);

/* Makes up to GLASS_GL_MAX_BLURS_AT_ONCE faces of one picture that will be drawn on `output`. They
 * last until the atlases are used again. */
void glass_gl_faces_make (GlassGlDevice *device, GlassGlFaceAtlases *atlases, GlassGlFace *faces,
                          int n_faces, const GlassGlTexture *output);
