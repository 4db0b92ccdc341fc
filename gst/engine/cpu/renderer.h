/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The CPU renderer: draws a plan on a frame, in the frame's own format. */
#pragma once

#include "cpu/colour.h"
#include "cpu/formats.h"

typedef struct GlassCpuRenderer GlassCpuRenderer;

GlassCpuRenderer *glass_cpu_renderer_new (void);
void glass_cpu_renderer_free (GlassCpuRenderer *renderer);

/* `input` is `output` itself, or a frame of the same caps to be copied to it. `n_threads` is the
 * most to use, or 0 for one per processor; the bytes do not depend on it. */
void glass_cpu_renderer_draw (GlassCpuRenderer *renderer, const GlassPlan *plan,
                              const GstVideoFrame *input, GstVideoFrame *output, guint n_threads);

/* Unlike gst_video_frame_copy (), this keeps the last chroma of YUY2 at an odd width. */
void glass_cpu_renderer_copy (GlassCpuRenderer *renderer, const GstVideoFrame *input,
                              GstVideoFrame *output, guint n_threads);

/* See GlassProbeFunc. */
void glass_cpu_renderer_probe (GlassCpuRenderer *renderer, const GstVideoFrame *frame, GlassBox box,
                               GlassProbed *probed);
