/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The geometry of a pane, for GLASS_BLOCK pixels in a row. A block has only the parts that its
 * pixels need, end to end in the order of their bits. Weights are fractions: see kernels.h. */
#pragma once

#include <glib.h>

#define GLASS_BLOCK 16
#define GLASS_SUBPIXEL_BITS 8

/* For a block that shows none of the glass. It is then the only part. */
typedef struct {
  guint16 keep[GLASS_BLOCK];
} GlassShadow;

typedef struct {
  gint16 brightening[GLASS_BLOCK]; /* The lip, less the shade. */
  gint16 highlight[GLASS_BLOCK];   /* Half of its weight. */
} GlassWeights;

/* From each pixel to the place that it reads, in sub-pixels. */
typedef struct {
  gint32 x[GLASS_BLOCK], y[GLASS_BLOCK];
} GlassShifts;

/* Where the outline passes, or is near enough for the outer lens. */
typedef struct {
  gint16 coverage[GLASS_BLOCK], contour[GLASS_BLOCK];
  gint16 shadow[GLASS_BLOCK]; /* With the dimming. */
  gint16 outer_weight[GLASS_BLOCK];
  GlassShifts outer;
} GlassRim;

/* What in-app glass at rest does without. */
typedef struct {
  gint16 light[GLASS_BLOCK], glow[GLASS_BLOCK]; /* Levels. */
  gint16 fade[GLASS_BLOCK];
  gint16 faded_keep[GLASS_BLOCK]; /* What stays of the frame in the place of what has faded. */
  /* In sub-pixels: from the lens's place on to red's, and back to blue's; */
  gint16 fringe_x[GLASS_BLOCK], fringe_y[GLASS_BLOCK];
  /* and from there to either end of the line along which it takes a mean. */
  gint16 spread_x[GLASS_BLOCK], spread_y[GLASS_BLOCK];
} GlassExtras;

enum {
  GLASS_BLOCK_SHADOW = 1 << 0, /* GlassShadow */
  GLASS_BLOCK_FACE = 1 << 1,   /* GlassWeights */
  GLASS_BLOCK_LENS = 1 << 2,   /* GlassShifts */
  GLASS_BLOCK_RIM = 1 << 3,    /* GlassRim */
  GLASS_BLOCK_EXTRAS = 1 << 4, /* GlassExtras */
  GLASS_BLOCK_FLAT = 1 << 5, /* No part: its pixels are all alike, and it stands for a whole run. */
};

static inline int
glass_block_size (guint parts)
{
  return (parts & GLASS_BLOCK_SHADOW ? sizeof (GlassShadow) : 0) +
         (parts & GLASS_BLOCK_FACE ? sizeof (GlassWeights) : 0) +
         (parts & GLASS_BLOCK_LENS ? sizeof (GlassShifts) : 0) +
         (parts & GLASS_BLOCK_RIM ? sizeof (GlassRim) : 0) +
         (parts & GLASS_BLOCK_EXTRAS ? sizeof (GlassExtras) : 0);
}

/* From one block of a run to the next. */
static inline int
glass_block_stride (guint parts)
{
  return parts & GLASS_BLOCK_FLAT ? 0 : glass_block_size (parts);
}

static inline int
glass_block_offset (guint parts, guint part)
{
  return glass_block_size (parts & (part - 1));
}

/* NULL if the block lacks it. */
static inline gpointer
glass_block_part (const guint8 *block, guint parts, guint part)
{
  return parts & part ? (guint8 *) block + glass_block_offset (parts, part) : NULL;
}
