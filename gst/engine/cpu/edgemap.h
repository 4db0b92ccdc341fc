/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A pane's geometry: for each pixel, where it reads the backdrop, its light, and its coverage. It
 * depends on the shape and the edge alone, and is kept while they stay the same. Most of it is
 * runs of identical pixels; only curves need their pixels one by one. */
#pragma once

#include "cpu/surface.h"
#include "cpu/tasks.h"

#define GLASS_STRIP_ROWS 16

typedef struct {
  int from, to; /* Pixels: whole blocks, so `to` may be past the frame's edge. */
  guint parts;  /* Of each of its blocks. */
  int first;    /* Where those begin in the strip's. A flat run has only one. */
} GlassRun;

/* Unlike a GArray, it is aligned to cache lines, and appending costs no call. */
typedef struct {
  guint8 *data;
  int length, capacity; /* In bytes. */
} GlassStripArray;

typedef struct {
  GlassStripArray runs, blocks;
  /* Each row's runs are end to end, without those at its ends that would change nothing. */
  struct GlassStripRow {
    int first_run, n_runs;
  } rows[GLASS_STRIP_ROWS];
  GlassBox seen;
} GlassStrip;

typedef struct {
  GlassBox box;  /* The pixels that it may change. It starts at an even row and column. */
  GlassBox seen; /* The pixels of the backdrop that its lens shows. */
  /* That is too much for the cache, and each strip can make the little that it shows. */
  gboolean reads_by_strips;
  int n_strips;
  GArray *strips; /* GlassStrip; there may be more than are in use. */

  /* What it was traced for. */
  GlassPane pane;
  guint64 sdf_id;
  GlassGrid grid;
  GlassBox frame;
} GlassEdgeMap;

GlassEdgeMap *glass_edge_map_new (void);
void glass_edge_map_free (GlassEdgeMap *edge_map);

/* Its `is_soft` is FALSE. */
GlassTraceInput glass_trace_input (const GlassPane *pane, const GlassPlan *plan, GlassGrid grid);

/* Whether it was traced for such a pane. Otherwise an update traces it again. */
gboolean glass_edge_map_fits (const GlassEdgeMap *edge_map, const GlassPane *pane,
                              const GlassSurface *surface);
void glass_edge_map_update (GlassEdgeMap *edge_map, const GlassKernels *kernels,
                            GlassTaskRunner *runner, const GlassPane *pane, const GlassPlan *plan,
                            const GlassSurface *surface);
