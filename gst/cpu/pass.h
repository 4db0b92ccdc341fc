/* What the parts of the CPU renderer share while they draw a frame. */
#pragma once

#include "cpu/easel.h"
#include "cpu/face.h"
#include "cpu/renderer.h"

typedef struct {
  GlassStencil *stencil;
  GlassBox touched;  /* With its sprites. */
  GlassBlur *wide;   /* Its wide blur, if it has that in common with others. */
  GlassBox snapshot; /* What it reads, if an earlier pane of its layer paints there; else empty. */
} GlassSlot;

struct GlassCpuRenderer {
  const GlassKernels *kernels;
  GlassCrew *crew;
  guint n_processors;
  GArray *slots; /* For each pane, in each field. */
  GlassFaceMaker face, beneath;
  GlassBrush brushes[GLASS_MAX_WORKERS];
  GlassRoom snapshot;
  GlassBlur common_blur;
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

static inline double
glass_box_area (GlassBox box)
{
  return glass_box_is_empty (box) ? 0 : (double) (box.x1 - box.x0) * (box.y1 - box.y0);
}

static inline GlassSlot *
glass_pass_slot (const GlassPass *pass, guint pane)
{
  return &g_array_index (pass->renderer->slots, GlassSlot, pane * pass->n_fields + pass->field);
}
