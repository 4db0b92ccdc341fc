/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/planes.h"

#include "gl/picture.h"
#include "gl/samples.h"

enum {
  LUMA,
  CHROMA,
  N_PLANES
};

/* The uniforms that unpack.frag and merge.frag have in common. */
static void
set_coding (GstGLShader *program, const GstVideoFrame *frame, const GlassGlTexture *plane)
{
  const GstVideoInfo *info = &frame->info;
  int offsets[GST_VIDEO_MAX_COMPONENTS], ranges[GST_VIDEO_MAX_COMPONENTS];
  const float full = G_MAXUINT8;

  gst_video_color_range_offsets (info->colorimetry.range, info->finfo, offsets, ranges);
  gst_gl_shader_set_uniform_3f (program, "offsets", offsets[0] / full, offsets[1] / full,
                                offsets[2] / full);
  gst_gl_shader_set_uniform_3f (program, "ranges", ranges[0] / full, ranges[1] / full,
                                ranges[2] / full);
  gst_gl_shader_set_uniform_2f (program, "siting",
                                info->chroma_site & GST_VIDEO_CHROMA_SITE_H_COSITED ? 0 : 0.5f,
                                info->chroma_site & GST_VIDEO_CHROMA_SITE_V_COSITED ? 0 : 0.5f);
  gst_gl_shader_set_uniform_1f (program, "n_fields", glass_gl_count_fields (frame));
  gst_gl_shader_set_uniform_1i (program, "v_in_alpha", plane->texels == GLASS_GL_V_IN_ALPHA);
}

GstGLShader *
glass_gl_planes_use (GlassGlDevice *device, GlassGlProgram which, const GstVideoFrame *input)
{
  GlassGlTexture luma = glass_gl_texture_borrow (device, input, LUMA);
  GlassGlTexture chroma = glass_gl_texture_borrow (device, input, CHROMA);
  GlassGlMatrices matrices = glass_gl_matrices (&input->info);
  GstGLShader *program = glass_gl_use (device, which);

  set_coding (program, input, &chroma);
  glass_gl_bind (device, "luma", &luma);
  glass_gl_bind (device, "chroma", &chroma);
  glass_gl_set_map (device, "luma_map", glass_gl_whole (&luma));
  glass_gl_set_map (device, "chroma_map", glass_gl_whole (&chroma));
  gst_gl_shader_set_uniform_2f (program, "n_chroma", GST_VIDEO_FRAME_COMP_WIDTH (input, 1),
                                GST_VIDEO_FRAME_COMP_HEIGHT (input, 1));
  gst_gl_shader_set_uniform_matrix_3fv (program, "to_rgb", 1, FALSE, matrices.to_rgb[0]);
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

/* The chroma samples of a box of pixels. With two fields, their rows come in pairs. */
static GlassBox
chroma_box (GlassBox box, int n_fields)
{
  int in_pairs = n_fields - 1;

  return (GlassBox){box.x0 / 2, box.y0 / 2 & ~in_pairs, (box.x1 + 1) / 2,
                    ((box.y1 - 1) / 2 | in_pairs) + 1};
}

static void
merge_plane (GlassGlDevice *device, const GlassGlPlanes *planes, const GlassGlRegions *regions,
             const GstVideoFrame *input, const GstVideoFrame *output, int plane)
{
  GlassGlTexture from = glass_gl_texture_borrow (device, input, plane);
  GlassGlTexture to = glass_gl_texture_borrow (device, output, plane);
  GlassGlView target = glass_gl_whole (&to);
  GlassGlMatrices matrices = glass_gl_matrices (&output->info);
  float columns[3][3];

  glass_gl_begin_copy (device, &from, &to, target.box);

  GstGLShader *program =
      glass_gl_use (device, plane == LUMA ? GLASS_GL_MERGE_LUMA : GLASS_GL_MERGE_CHROMA);

  /* GLES 2 cannot transpose a matrix as it is set. */
  for (int i = 0; i < 9; i++)
    columns[i / 3][i % 3] = matrices.from_rgb[i % 3][i / 3];
  gst_gl_shader_set_uniform_matrix_3fv (program, "from_rgb", 1, FALSE, columns[0]);
  set_coding (program, output, &from);
  glass_gl_bind (device, "plane", &from);
  glass_gl_bind (device, "before", &planes->before);
  glass_gl_bind (device, "after", &planes->after);
  glass_gl_set_map (device, "plane_map", glass_gl_whole (&from));
  glass_gl_set_map (device, "frame_map", glass_gl_whole (&planes->after));
  gst_gl_shader_set_uniform_2f (program, "frame_size", output->info.width, output->info.height);
  for (guint i = 0; i < regions->count; i++) {
    GlassBox drawn = regions->of[i].drawn;

    if (plane == CHROMA)
      drawn = glass_box_intersect (chroma_box (drawn, glass_gl_count_fields (output)), target.box);
    glass_gl_draw (device, target, drawn);
  }
}

void
glass_gl_planes_merge (GlassGlDevice *device, const GlassGlPlanes *planes,
                       const GlassGlRegions *regions, const GstVideoFrame *input,
                       const GstVideoFrame *output)
{
  for (int plane = 0; plane < N_PLANES && !device->error; plane++)
    merge_plane (device, planes, regions, input, output, plane);
}
