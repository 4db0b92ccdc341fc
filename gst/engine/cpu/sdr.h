/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws a plan on an SDR frame, or on one band of an HDR one. */
#pragma once

#include "cpu/colour.h"
#include "cpu/formats.h"

typedef struct GlassCpuSdr GlassCpuSdr;

GlassCpuSdr *glass_cpu_sdr_new (void);
void glass_cpu_sdr_free (GlassCpuSdr *renderer);

/* As glass_cpu_renderer_draw () and glass_cpu_renderer_copy (), but `n_threads` is not 0. */
void glass_cpu_sdr_draw (GlassCpuSdr *renderer, const GlassPlan *plan, const GstVideoFrame *input,
                         GstVideoFrame *output, guint n_threads);
void glass_cpu_sdr_copy (GlassCpuSdr *renderer, const GstVideoFrame *input, GstVideoFrame *output,
                         guint n_threads);

/* The pixels that drawing the plan on `frame` will read for the face of one pane. This traces the
 * pane, which the drawing then need not. */
GlassBox glass_cpu_sdr_find_reach (GlassCpuSdr *renderer, const GlassPlan *plan,
                                   GstVideoFrame *frame, guint index);
