/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws on HDR video with the SDR renderer: splits the tiles that the glass reads into the bands of
 * model/colourspace.h, draws on each band, and blends their sum into the frame. */
#pragma once

#include <gst/video/video.h>

#include "model/plan.h"

typedef struct GlassCpuHdr GlassCpuHdr;

GlassCpuHdr *glass_cpu_hdr_new (void);
void glass_cpu_hdr_free (GlassCpuHdr *hdr);

/* In place, on at most `n_threads`, which is not 0. */
void glass_cpu_hdr_draw (GlassCpuHdr *hdr, const GlassPlan *plan, GstVideoFrame *frame,
                         guint n_threads);
