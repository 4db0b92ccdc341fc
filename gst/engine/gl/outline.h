/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Sets up the programs that begin with outline.glsl. */
#pragma once

#include "gl/images.h"
#include "gl/picture.h"
#include "gl/tables.h"

/* What panes are drawn with. */
typedef struct {
  GlassGlDevice *device;
  GHashTable *images;
  GlassGlTables tables;
} GlassGlPaneResources;

/* `first` is the program for one rectangle. The next two are for any number, and for a field. */
static inline GlassGlProgram
glass_gl_outline_program (const GlassShape *shape, GlassGlProgram first)
{
  return first + (shape->sdf ? 2 : shape->n_members != 1);
}

/* The pane's tables and its field must have been uploaded. */
GstGLShader *glass_gl_outline_use (GlassGlPaneResources *resources, GlassGlProgram which,
                                   GlassGlPicture picture, guint pane_index);

void glass_gl_set_grid (GstGLShader *program, GlassGlPicture picture);
