/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/fields.h"

static void
copy_rows (GlassGlDevice *device, const GlassGlTexture *from, const GlassGlTexture *to,
           GlassBox box, GlassGlLoad load, float row_scale, float row_offset)
{
  GstGLShader *program = glass_gl_use (device, GLASS_GL_FIELDS);

  glass_gl_begin_pass (device, to, box, load);
  glass_gl_bind_view (device, "source", glass_gl_whole (from));
  gst_gl_shader_set_uniform_2f (program, "row_map", row_scale, row_offset);
  glass_gl_draw (device, glass_gl_whole (to), box);
}

void
glass_gl_field_take (GlassGlDevice *device, GlassGlPicture picture, const GlassGlTexture *frame,
                     GlassGlTexture *field, GlassBox box)
{
  glass_gl_texture_resize (device, field, frame->width, (frame->height + 1) / 2, frame->texels);
  copy_rows (device, frame, field, box, GLASS_GL_DISCARD, 2, picture.field);
}

void
glass_gl_field_weave (GlassGlDevice *device, GlassGlPicture picture, const GlassGlTexture *field,
                      const GlassGlTexture *frame, GlassBox box)
{
  copy_rows (device, field, frame, glass_gl_picture_in_frame (picture, box), GLASS_GL_KEEP, 0.5f,
             -0.5f * picture.field);
}
