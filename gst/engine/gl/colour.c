/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/colour.h"

#include "gl/hdr.h"

static GstGLShader *
use_program (GlassGlDevice *device, GlassGlProgram which, const GlassColourSpace *space,
             const GlassGlTexture *source)
{
  GstGLShader *program = glass_gl_use (device, which);

  glass_gl_bind_view (device, "source", glass_gl_whole (source));
  glass_gl_set_hdr (program, space);
  glass_gl_set_signal (program, "signal", TRUE);
  return program;
}

void
glass_gl_colour_to_extended (GlassGlDevice *device, GlassGlColour *colour,
                             const GlassGlRegions *regions, const GlassColourSpace *space,
                             const GlassGlTexture *input)
{
  GlassGlTexture *texture = &colour->extended;

  glass_gl_texture_resize (device, texture, input->width, input->height, device->finest_texels);
  glass_gl_begin_pass (device, texture, regions->bounds, GLASS_GL_DISCARD);
  use_program (device, GLASS_GL_TO_EXTENDED, space, input);
  for (guint i = 0; i < regions->count; i++)
    glass_gl_draw (device, glass_gl_whole (texture), regions->of[i].read);
}

void
glass_gl_colour_to_video (GlassGlDevice *device, GlassGlColour *colour,
                          const GlassGlRegions *regions, const GlassColourSpace *space,
                          const GlassGlTexture *input, const GlassGlTexture *output,
                          GlassGlAlpha alpha)
{
  if (input == output) {
    input = &colour->saved_input;
    glass_gl_texture_match (device, &colour->saved_input, output);
    glass_gl_begin_pass (device, input, regions->bounds, GLASS_GL_DISCARD);
    for (guint i = 0; i < regions->count; i++)
      glass_gl_copy (device, output, input, regions->of[i].drawn);
    glass_gl_begin_pass (device, output, regions->bounds, GLASS_GL_KEEP);
  } else {
    glass_gl_begin_copy (device, input, output, glass_gl_whole (output).box);
  }

  GstGLShader *program = use_program (device, GLASS_GL_TO_VIDEO, space, input);

  glass_gl_bind_view (device, "extended", glass_gl_whole (&colour->extended));
  gst_gl_shader_set_uniform_1f (program, "scales_alpha", alpha == GLASS_GL_ALPHA_SCALED);
  /* The most that storing a texel can change it: just over a step of half floats, which may be
   * rounded down, or most of a step of 8 bits. */
  gst_gl_shader_set_uniform_1f (
      program, "rounding", device->finest_texels == GLASS_GL_COLOUR ? 0.75f / 255 : 1.0f / 2000);
  for (guint i = 0; i < regions->count; i++)
    glass_gl_draw (device, glass_gl_whole (output), regions->of[i].drawn);
}
