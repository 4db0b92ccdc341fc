/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/planes.h"

#include "gl/picture.h"
#include "gl/samples.h"

enum {
  LUMA,
  CHROMA,
  N_PLANES
};

GstGLShader *
glass_gl_planes_use (GlassGlDevice *device, GlassGlProgram which, const GstVideoFrame *input)
{
  const GstVideoInfo *info = &input->info;
  GlassGlTexture luma = glass_gl_texture_borrow (device, input, LUMA);
  GlassGlTexture chroma = glass_gl_texture_borrow (device, input, CHROMA);
  GlassGlMatrices matrices = glass_gl_matrices (info);
  GstGLShader *program = glass_gl_use (device, which);
  int offsets[GST_VIDEO_MAX_COMPONENTS], ranges[GST_VIDEO_MAX_COMPONENTS];
  const float full = G_MAXUINT8;

  glass_gl_bind_view (device, "luma", glass_gl_whole (&luma));
  glass_gl_bind_view (device, "chroma", glass_gl_whole (&chroma));
  gst_video_color_range_offsets (info->colorimetry.range, info->finfo, offsets, ranges);
  gst_gl_shader_set_uniform_3f (program, "offsets", offsets[0] / full, offsets[1] / full,
                                offsets[2] / full);
  gst_gl_shader_set_uniform_3f (program, "ranges", ranges[0] / full, ranges[1] / full,
                                ranges[2] / full);
  gst_gl_shader_set_uniform_2f (program, "siting",
                                info->chroma_site & GST_VIDEO_CHROMA_SITE_H_COSITED ? 0 : 0.5f,
                                info->chroma_site & GST_VIDEO_CHROMA_SITE_V_COSITED ? 0 : 0.5f);
  gst_gl_shader_set_uniform_1f (program, "n_fields", glass_gl_count_fields (input));
  gst_gl_shader_set_uniform_1i (program, "v_in_alpha", chroma.texels == GLASS_GL_V_IN_ALPHA);
  gst_gl_shader_set_uniform_2f (program, "n_chroma", GST_VIDEO_FRAME_COMP_WIDTH (input, 1),
                                GST_VIDEO_FRAME_COMP_HEIGHT (input, 1));
  gst_gl_shader_set_uniform_matrix_3fv (program, "to_rgb", 1, FALSE, *matrices.to_rgb);
  gst_gl_shader_set_uniform_matrix_3fv (program, "from_rgb", 1, FALSE, *matrices.from_rgb);
  return program;
}

const GlassGlTexture *
glass_gl_planes_unpack (GlassGlDevice *device, GlassGlPlanes *planes, const GlassGlRegions *regions,
                        const GstVideoFrame *input)
{
  glass_gl_texture_resize (device, &planes->before, input->info.width, input->info.height,
                           GLASS_GL_COLOUR);
  glass_gl_begin_pass (device, &planes->before, regions->bounds, GLASS_GL_DISCARD);
  glass_gl_planes_use (device, GLASS_GL_UNPACK, input);
  for (guint i = 0; i < regions->count; i++)
    glass_gl_draw (device, glass_gl_whole (&planes->before), regions->of[i].read);

  glass_gl_texture_match (device, &planes->after, &planes->before);
  glass_gl_begin_pass (device, &planes->after, regions->bounds, GLASS_GL_DISCARD);
  for (guint i = 0; i < regions->count; i++)
    glass_gl_copy (device, &planes->before, &planes->after, regions->of[i].read);
  return &planes->after;
}

static void
merge_plane (GlassGlDevice *device, const GlassGlPlanes *planes, const GlassGlRegions *regions,
             const GstVideoFrame *input, const GstVideoFrame *output, int plane)
{
  GlassGlTexture from = glass_gl_texture_borrow (device, input, plane);
  GlassGlTexture to = glass_gl_texture_borrow (device, output, plane);
  GlassGlView target = glass_gl_whole (&to);

  glass_gl_begin_copy (device, &from, &to, target.box);

  GstGLShader *program = glass_gl_planes_use (
      device, plane == LUMA ? GLASS_GL_MERGE_LUMA : GLASS_GL_MERGE_CHROMA, input);

  glass_gl_bind (device, "before", &planes->before);
  glass_gl_bind_view (device, "after", glass_gl_whole (&planes->after));
  gst_gl_shader_set_uniform_2f (program, "frame_size", output->info.width, output->info.height);
  for (guint i = 0; i < regions->count; i++)
    glass_gl_draw (device, target, glass_gl_samples_in (output, plane, regions->of[i].drawn));
}

void
glass_gl_planes_merge (GlassGlDevice *device, const GlassGlPlanes *planes,
                       const GlassGlRegions *regions, const GstVideoFrame *input,
                       const GstVideoFrame *output)
{
  for (int plane = 0; plane < N_PLANES && !device->error; plane++)
    merge_plane (device, planes, regions, input, output, plane);
}
