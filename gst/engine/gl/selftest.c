/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/selftest.h"

#define N_TEXELS 16
/* The texels are drawn as columns of a 4K frame, where 16-bit floats cannot hold odd numbers. */
#define FIRST_COLUMN 3801

/* Copies `source` to `target`, and darkens it by half with a blend. */
static void
draw (GlassGlDevice *device, GlassGlView source, GlassGlView target)
{
  const GstGLFuncs *gl = device->gl;

  glass_gl_begin_pass (device, target.texture, glass_gl_whole (target.texture).box,
                       GLASS_GL_DISCARD);
  glass_gl_use (device, GLASS_GL_COPY);
  glass_gl_bind_view (device, "source", source);
  glass_gl_draw (device, target, target.box);

  gst_gl_shader_set_uniform_1f (glass_gl_use (device, GLASS_GL_DIM), "dim", 0.5f);
  gst_gl_shader_set_uniform_2f (device->program, "frame_signal", 1, 0);
  gl->BlendEquation (GL_FUNC_ADD);
  gl->BlendFunc (GL_ZERO, GL_SRC_ALPHA);
  gl->Enable (GL_BLEND);
  glass_gl_draw (device, target, target.box);
  gl->Disable (GL_BLEND);
  gl->BlendFunc (GL_ONE, GL_ZERO);
}

gboolean
glass_gl_self_test (GlassGlDevice *device, GError **error)
{
  const GlassBox texels = {0, 0, N_TEXELS, 1};
  const GlassBox columns = {FIRST_COLUMN, 0, FIRST_COLUMN + N_TEXELS, 1};
  guint8 sent[4 * N_TEXELS], received[4 * N_TEXELS] = {0};
  GlassGlTexture source = {0}, target = {0};

  /* Each texel is far from its neighbours in every channel. */
  for (guint i = 0; i < sizeof sent; i++)
    sent[i] = 26 * i;
  glass_gl_begin (device);
  glass_gl_texture_resize (device, &source, N_TEXELS, 1, GLASS_GL_COLOUR);
  glass_gl_texture_match (device, &target, &source);
  glass_gl_upload (device, &source, texels, sent);
  draw (device, (GlassGlView){&source, columns, 1, 1}, (GlassGlView){&target, columns, 1, 1});
  glass_gl_download (device, &target, texels, received);
  glass_gl_texture_clear (device, &source);
  glass_gl_texture_clear (device, &target);

  for (guint i = 0; i < sizeof sent && !device->error; i++)
    if (ABS (received[i] - sent[i] / 2) > 1)
      g_set_error (&device->error, GST_GL_CONTEXT_ERROR, GST_GL_CONTEXT_ERROR_FAILED,
                   "This OpenGL draws a test pattern wrong; its shaders may lack highp precision");
  return glass_gl_end (device, error);
}
