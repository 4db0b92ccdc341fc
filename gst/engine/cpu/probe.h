/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads the probe points of a frame, and no other pixel. */
#pragma once

#include "cpu/surface.h"

void glass_probe_surface (const GlassKernels *kernels, const GlassSurface *surface, GlassBox box,
                          GlassProbed *probed);
