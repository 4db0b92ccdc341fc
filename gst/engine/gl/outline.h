/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Sets up the programs that begin with outline.glsl. */
#pragma once

#include "gl/device.h"
#include "gl/picture.h"

/* `first` is the program for one rectangle. The next is for any number of them, and the one after
 * that for a distance field. */
static inline GlassGlProgram
glass_gl_outline_program (const GlassShape *shape, GlassGlProgram first)
{
  return first + (shape->sdf ? 2 : shape->n_members != 1);
}

/* The pane's tables and its distance field must have been uploaded. */
GstGLShader *glass_gl_outline_use (GlassGlDevice *device, GlassGlProgram which,
                                   GlassGlPicture picture, guint pane_index);

void glass_gl_set_grid (GstGLShader *program, GlassGlPicture picture);
