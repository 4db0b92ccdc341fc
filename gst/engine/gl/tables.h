/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The panes' curves and lobes, as a texture with a row for each pane: GLES 2 cannot look a value up
 * in an array of uniforms. */
#pragma once

#include "gl/device.h"
#include "model/plan.h"

#define GLASS_GL_TABLE_ROWS 64

/* Call this for each pane in turn. It uploads many at once, because changing a texture that a
 * draw is using waits for that draw. */
void glass_gl_tables_load (GlassGlDevice *device, const GlassPlan *plan, guint pane_index);

/* Hands a pane's tables to the program in use. */
void glass_gl_tables_bind (GlassGlDevice *device, const GlassPlan *plan, guint pane_index);
