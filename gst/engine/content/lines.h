/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Breaks a label into lines.
 *
 * All text is set at one font size, and scaled as it is drawn. Lines then break alike at every
 * resolution, and Pango, which keeps each font that it has used, needs only one for each face.
 * Lengths here are units: px at that size. */
#pragma once

#include <pango/pango.h>

#include "model/geometry.h"
#include "model/settings.h"

#define GLASS_UNITS_PER_EM 17.0f

typedef struct {
  PangoLayoutLine *line; /* Borrowed from the layout. */
  float width, top, baseline, bottom;
} GlassLine;

typedef struct {
  PangoLayout *layout;
  GArray *lines; /* GlassLine */
  float width, height;
  float overhang; /* How far a glyph reaches out to the side of its line. */
  float shrink;   /* The factor by which it must be drawn smaller to fit its room. */
} GlassLines;

/* Takes over the layout. With a `width` of 0, lines end only where the text says so. Otherwise the
 * text is wrapped into lines of even length, then made smaller, and at last cut short with an
 * ellipsis. A word is broken only if it would be too small to read whole. */
void glass_lines_init (GlassLines *lines, PangoLayout *layout, float width, float height);
void glass_lines_clear (GlassLines *lines);

static inline const GlassLine *
glass_lines_at (const GlassLines *lines, guint index)
{
  return &g_array_index (lines->lines, GlassLine, index);
}

static inline float
glass_line_start (const GlassLines *lines, const GlassLine *line, GlassAlign align)
{
  return (lines->width - line->width) * glass_align_fraction (align);
}
