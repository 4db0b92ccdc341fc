/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a plan is drawn on: a whole frame, or one field of it, so that the fields never mix. */
#pragma once

#include <gst/video/video.h>

#include "model/levels.h"

/* Its row i is row (i * n_fields + field) of the frame. */
typedef struct {
  const GlassPlan *plan;
  int field, n_fields;
} GlassGlPicture;

static inline int
glass_gl_count_fields (const GstVideoFrame *frame)
{
  /* With fewer rows, a field could be left with no chroma. */
  return GST_VIDEO_FRAME_IS_INTERLACED (frame) && GST_VIDEO_FRAME_HEIGHT (frame) >= 4 ? 2 : 1;
}

static inline const GlassSprite *
glass_gl_picture_sprite (GlassGlPicture picture, const GlassPane *pane, guint index)
{
  return &g_array_index (picture.plan->sprites, GlassSprite, pane->first_sprite + index);
}

static inline GlassGrid
glass_gl_picture_grid (GlassGlPicture picture)
{
  return (GlassGrid){picture.plan->pixel_aspect, picture.n_fields, picture.field + 0.5f};
}

/* The picture's pixels that lie within a box of the frame. */
static inline GlassBox
glass_gl_picture_part (GlassGlPicture picture, GlassBox box)
{
  int round_up = picture.n_fields - 1 - picture.field;

  return (GlassBox){box.x0, (box.y0 + round_up) / picture.n_fields, box.x1,
                    (box.y1 + round_up) / picture.n_fields};
}

static inline GlassBox
glass_gl_picture_box (GlassGlPicture picture)
{
  return glass_gl_picture_part (picture,
                                (GlassBox){0, 0, picture.plan->width, picture.plan->height});
}

/* The box of the frame that holds a box of the picture. */
static inline GlassBox
glass_gl_picture_in_frame (GlassGlPicture picture, GlassBox box)
{
  return (GlassBox){box.x0, box.y0 * picture.n_fields + picture.field, box.x1,
                    (box.y1 - 1) * picture.n_fields + picture.field + 1};
}
