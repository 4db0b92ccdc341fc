/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A Gaussian blur of a surface, read row by row. A wide one is taken on a coarse grid that is tied
 * to the frame, so that it holds still under a moving glass. */
#pragma once

#include "cpu/scratch.h"
#include "cpu/surface.h"
#include "cpu/tasks.h"

#define GLASS_BLUR_MAX_HALVINGS 10

typedef struct {
  int halvings;
  GlassFilter filter;
} GlassBlurAxis;

typedef struct {
  int from, to;
} GlassSpan;

/* The coarse rows that a box of the result needs, filtered along their length only. */
typedef struct {
  GlassSpan columns, rows;
  int stride;
  GlassScratch scratch;
} GlassBlurGrid;

/* One thread's state while it reads one channel. */
typedef struct {
  GlassBlurGrid own_grid;
  const GlassBlurGrid *grid;
  GlassSpan columns[GLASS_BLUR_MAX_HALVINGS + 2]; /* Of the result, then at each halving. */
  int held[2]; /* The coarse rows that `rows` are made from: an even one and an odd one. */
  const guint16 *rows[2];
  int stride;
  GlassScratch scratch, spare;
} GlassBlurReader;

typedef struct {
  const GlassChannel *channel;
  GlassPacking packing; /* The bits of the channel that are read. */
  GlassBlurAxis x, y;
  int x_up, y_up; /* The result has 2 to these powers of entries for each sample. */
  gboolean shared;
  GlassBlurGrid shared_grid;
  GlassBlurReader readers[GLASS_MAX_WORKERS];
} GlassChannelBlur;

/* Zero-initialise it. */
typedef struct {
  const GlassKernels *kernels;
  int n_channels, n_jobs;
  int x_shift, y_shift; /* An entry of the result is 1 << this many pixels, */
  GlassBox box;         /* and these are the entries. */
  GlassChannelBlur channels[3];
} GlassBlur;

/* Whether the coarse grid's cells are at least two pixels to a side, in any format. */
gboolean glass_blur_has_cells (float sigma_px, GlassGrid grid);

void glass_blur_clear (GlassBlur *blur);

/* `box` is in pixels. Every channel comes out at the size of the picture, or `to_cells`, on the
 * coarsest grid that they can share. Reads nothing yet. */
void glass_blur_set (GlassBlur *blur, const GlassKernels *kernels, const GlassSurface *source,
                     float sigma_x_px, float sigma_y_px, GlassBox box, gboolean to_cells);
/* The pixels of the source that the blur reads. */
GlassBox glass_blur_reach (const GlassBlur *blur);
void glass_blur_prepare (GlassBlur *blur, GlassTaskRunner *runner);

/* A worker opens a channel for a part of the result, and then reads its rows downwards. Each starts
 * at the part's left edge, and is valid until the next is read. */
void glass_blur_open (GlassBlur *blur, int channel, int worker, GlassBox part);
GlassRowMix glass_blur_read (GlassBlur *blur, int channel, int worker, int row);
/* The same, with the two rows interpolated into one. */
const guint16 *glass_blur_read_mixed (GlassBlur *blur, int channel, int worker, int row);
