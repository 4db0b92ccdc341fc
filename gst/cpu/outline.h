/* The `sound` and `trace` kernels. outline.c is compiled once for each set of kernels. */
#pragma once

#include "cpu/kernels.h"

void glass_outline_sound_portable (float *depths_px, const GlassPane *pane, GlassGrid grid, int x,
                                   int y);
void glass_outline_sound_avx2 (float *depths_px, const GlassPane *pane, GlassGrid grid, int x,
                               int y);

guint glass_outline_trace_portable (GlassBlock *blocks, int n_blocks, GlassSeen *seen,
                                    const GlassPane *pane, GlassGrid grid, int x, int y);
guint glass_outline_trace_avx2 (GlassBlock *blocks, int n_blocks, GlassSeen *seen,
                                const GlassPane *pane, GlassGrid grid, int x, int y);
