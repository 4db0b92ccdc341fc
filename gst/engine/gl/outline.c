/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/outline.h"

#include "gl/images.h"
#include "gl/tables.h"

/* shaders/meson.build has this number too. */
G_STATIC_ASSERT (GLASS_MAX_MEMBERS == 16);

static void
set_sdf (GlassGlDevice *device, const GlassShape *shape)
{
  const GlassGlTexture *textures = glass_gl_images_get_sdf (device, shape->sdf);
  GstGLShader *program = device->program;
  GlassRect rect = shape->sdf_rect;

  glass_gl_bind (device, "sdf_depths", &textures[0]);
  glass_gl_bind (device, "sdf_towards", &textures[1]);
  gst_gl_shader_set_uniform_2f (program, "sdf_size", shape->sdf->width, shape->sdf->height);
  gst_gl_shader_set_uniform_3f (program, "sdf_place", rect.x, rect.y,
                                rect.width / shape->sdf->width);
}

static void
set_members (GstGLShader *program, const GlassPane *pane)
{
  const GlassShape *shape = &pane->shape;
  float boxes[GLASS_MAX_MEMBERS][4], corners[GLASS_MAX_MEMBERS][4], reaches_px[GLASS_MAX_MEMBERS];

  for (int i = 0; i < shape->n_members; i++) {
    const GlassMember *member = &shape->members[i];
    GlassRect rect = member->rect;
    const float box[4] = {rect.x + rect.width / 2, rect.y + rect.height / 2, rect.width / 2,
                          rect.height / 2};
    const float corner[4] = {member->corner_px, member->turn_px, member->tightness_x,
                             member->tightness_y};

    memcpy (boxes[i], box, sizeof box);
    memcpy (corners[i], corner, sizeof corner);
    reaches_px[i] = member->reach_px > member->radius_px ? member->reach_px : 0;
  }
  gst_gl_shader_set_uniform_1i (program, "n_members", shape->n_members);
  gst_gl_shader_set_uniform_4fv (program, "member_boxes", shape->n_members, *boxes);
  gst_gl_shader_set_uniform_4fv (program, "member_corners", shape->n_members, *corners);
  gst_gl_shader_set_uniform_1f (program, "merge_px", shape->merge_px);
  gst_gl_shader_set_uniform_1f (program, "aligned_merge_px", shape->aligned_merge_px);
  gst_gl_shader_set_uniform_1f (program, "turn_merge_px", shape->turn_merge_px);
  gst_gl_shader_set_uniform_1f (program, "roundness", pane->edge.roundness);
  gst_gl_shader_set_uniform_1fv (program, "member_reaches", shape->n_members, reaches_px);
  gst_gl_shader_set_uniform_1f (program, "corner_reach", GLASS_CORNER_REACH);
  gst_gl_shader_set_uniform_1fv (program, "corner_polynomial",
                                 G_N_ELEMENTS (glass_corner_polynomial), glass_corner_polynomial);
}

void
glass_gl_set_grid (GstGLShader *program, GlassGlPicture picture)
{
  GlassGrid grid = glass_gl_picture_grid (picture);

  gst_gl_shader_set_uniform_4f (program, "grid", grid.column_px, grid.row_px, grid.column_px / 2,
                                grid.top_px);
}

GstGLShader *
glass_gl_outline_use (GlassGlDevice *device, GlassGlProgram which, GlassGlPicture picture,
                      guint pane_index)
{
  const GlassPane *pane = &g_array_index (picture.plan->panes, GlassPane, pane_index);
  GlassRect bounds = glass_shape_bounds (&pane->shape, picture.plan);
  GstGLShader *program = glass_gl_use (device, which);

  if (pane->shape.sdf)
    set_sdf (device, &pane->shape);
  else
    set_members (program, pane);
  glass_gl_set_grid (program, picture);
  gst_gl_shader_set_uniform_3f (program, "zoom", bounds.x + bounds.width / 2,
                                bounds.y + bounds.height / 2, pane->edge.zoom_pull);
  glass_gl_tables_bind (device, picture.plan, pane_index);
  return program;
}
