/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/probe.h"

#include "gl/hdr.h"
#include "gl/planes.h"

static GstGLShader *
use_program (GlassGlDevice *device, const GstVideoFrame *frame)
{
  if (GST_VIDEO_INFO_IS_YUV (&frame->info))
    return glass_gl_planes_use (device, GLASS_GL_PROBE_NV12, frame);

  GlassGlTexture texture = glass_gl_texture_borrow (device, frame, 0);
  GstGLShader *program = glass_gl_use (device, GLASS_GL_PROBE);

  glass_gl_bind_view (device, "frame", glass_gl_whole (&texture));
  return program;
}

void
glass_gl_probe_read (GlassGlDevice *device, GlassGlProbe *probe, const GstVideoFrame *frame,
                     GlassBox box, GlassProbed *probed)
{
  const GlassColourSpace space = glass_colour_space (&frame->info.colorimetry);
  const int side = GLASS_PROBE_SIDE;
  const GlassBox square = {0, 0, side, side};
  guint8 texels[GLASS_PROBE_POINTS][4];

  for (int i = 0, x, y; i < GLASS_PROBE_POINTS; i++) {
    glass_probe_point (box, i, &x, &y);
    GST_WRITE_UINT16_BE (&texels[i][0], x);
    GST_WRITE_UINT16_BE (&texels[i][2], y);
  }
  glass_gl_texture_resize (device, &probe->points, side, side, GLASS_GL_NUMBERS);
  glass_gl_texture_resize (device, &probe->gathered, side, side, GLASS_GL_NUMBERS);
  glass_gl_upload (device, &probe->points, square, texels);

  GstGLShader *program = use_program (device, frame);

  glass_gl_begin_pass (device, &probe->gathered, square, GLASS_GL_DISCARD);
  glass_gl_bind (device, "points", &probe->points);
  gst_gl_shader_set_uniform_1f (program, "side", side);
  gst_gl_shader_set_uniform_1i (program, "is_hdr", space.transfer != GLASS_TRANSFER_SDR);
  glass_gl_set_hdr (program, &space);
  glass_gl_draw (device, glass_gl_whole (&probe->gathered), square);
  glass_gl_download (device, &probe->gathered, square, texels);
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < GLASS_PROBE_POINTS; i++)
      probed->colour[c][i] = texels[i][c] / 255.0f;
  glass_probed_find_luma (probed);
}
