/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the parts of the CPU renderer share while they draw a frame. */
#pragma once

#include "cpu/colour.h"
#include "cpu/draw.h"
#include "cpu/formats.h"
#include "model/recolour.h"

typedef struct GlassCpuRenderer GlassCpuRenderer;

/* The state of one pane in one field. */
typedef struct {
  GlassEdgeMap *edge_map;
  GlassPyramid pyramid;
  GlassStripCache *cache; /* Or NULL. */
  GlassBox touched;       /* With its sprites. */
  GlassBox reach;         /* What its backdrop is made from. */
  GlassBox snapshot;      /* What it reads, if its layer draws there first; else empty. */
} GlassSlot;

struct GlassCpuRenderer {
  const GlassKernels *kernels;
  GlassTaskRunner *runner;
  GArray *slots; /* For each pane, in each field. */
  GlassBackdropImages backdrop;
  GlassRowBlender blenders[GLASS_MAX_WORKERS];
  GlassScratch snapshot, overlap;
  GlassRecolourer recolourer;
  guint n_processors;
  GstVideoColorimetry hdr_colorimetry;
  GlassColourSpace hdr;
};

/* One field of one frame. */
typedef struct {
  GlassCpuRenderer *renderer;
  const GlassPlan *plan;
  const GlassPane *panes;
  int field, n_fields;
  GstVideoFrame *output;
  GlassSurface target;
} GlassPass;

static inline GlassSlot *
glass_pass_slot (const GlassPass *pass, guint pane)
{
  return &g_array_index (pass->renderer->slots, GlassSlot, pane * pass->n_fields + pass->field);
}
