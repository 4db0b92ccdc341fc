/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The uniforms of hdr.glsl, and how a texture holds extended-range signal. */
#pragma once

#include "gl/device.h"
#include "model/colourspace.h"
#include "model/plan.h"

static inline void
glass_gl_set_hdr (GstGLShader *program, const GlassColourSpace *space)
{
  gboolean is_hlg = space->transfer == GLASS_TRANSFER_HLG;

  gst_gl_shader_set_uniform_1i (program, "is_hlg", is_hlg);
  gst_gl_shader_set_uniform_1f (program, "peak_light", is_hlg ? GLASS_HLG_PEAK : GLASS_PQ_PEAK);
  gst_gl_shader_set_uniform_1f (program, "system_gamma", GLASS_HLG_SYSTEM_GAMMA);
  gst_gl_shader_set_uniform_1f (program, "sdr_gamma", GLASS_SDR_GAMMA);
  gst_gl_shader_set_uniform_1f (program, "channel_noise", GLASS_CHANNEL_NOISE);
  gst_gl_shader_set_uniform_1f (program, "peak_noise", GLASS_PEAK_NOISE);
  gst_gl_shader_set_uniform_3fv (program, "luminance", 1, space->luminance);
  gst_gl_shader_set_uniform_matrix_3fv (program, "to_709", 1, FALSE, *space->to_709);
  gst_gl_shader_set_uniform_matrix_3fv (program, "from_709", 1, FALSE, *space->from_709);
}

/* Sets a vec2 to the scale and offset that take a texel to the plan's colours. */
static inline void
glass_gl_set_signal (GstGLShader *program, const char *name, gboolean is_extended)
{
  gst_gl_shader_set_uniform_2f (program, name,
                                is_extended ? GLASS_EXTENDED_MOST - GLASS_EXTENDED_LEAST : 1,
                                is_extended ? GLASS_EXTENDED_LEAST : 0);
}
