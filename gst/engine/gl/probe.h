/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads the probe points of a frame that is mapped with GST_MAP_GL, and no other pixel. */
#pragma once

#include "gl/device.h"
#include "model/plan.h"

/* All zeros to begin with. */
typedef struct {
  GlassGlTexture points, gathered;
} GlassGlProbe;

void glass_gl_probe_read (GlassGlDevice *device, GlassGlProbe *probe, const GstVideoFrame *frame,
                          GlassBox box, GlassProbed *probed);
