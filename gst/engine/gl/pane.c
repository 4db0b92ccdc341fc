/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/pane.h"

/* shaders/meson.build has this number too. */
G_STATIC_ASSERT (GLASS_MAX_MEMBERS == 16);

static const GlassSprite *
sprite_of (const GlassPane *pane, GlassGlPicture picture, guint index)
{
  return &g_array_index (picture.plan->sprites, GlassSprite, pane->first_sprite + index);
}

GlassBox
glass_gl_pane_extent (const GlassPane *pane, GlassGlPicture picture)
{
  GlassBox box = glass_pane_box (pane, picture.plan);

  if (pane->edge.dim > 0)
    return glass_gl_picture_box (picture);
  for (guint i = 0; i < pane->n_sprites; i++)
    box = glass_box_union (box, glass_sprite_box (sprite_of (pane, picture, i), picture.plan));
  return glass_gl_picture_part (picture, box);
}

static void
use_sdf (GlassGlPaneResources *resources, const GlassShape *shape)
{
  const GlassGlTexture *textures = glass_gl_images_get_sdf (resources->images, shape->sdf);
  GstGLShader *program = glass_gl_use (resources->device, GLASS_GL_PANE_SDF);
  GlassRect rect = shape->sdf_rect;

  glass_gl_bind (resources->device, "sdf_depths", &textures[0]);
  glass_gl_bind (resources->device, "sdf_towards", &textures[1]);
  gst_gl_shader_set_uniform_2f (program, "sdf_size", shape->sdf->width, shape->sdf->height);
  gst_gl_shader_set_uniform_3f (program, "sdf_place", rect.x, rect.y,
                                rect.width / shape->sdf->width);
}

static gboolean
is_zero (const GlassCurve *curve)
{
  return curve->extent_px == 0 && curve->values[GLASS_CURVE_STEPS] == 0;
}

static GlassGlProgram
program_for_members (const GlassPane *pane)
{
  const GlassEdge *edge = &pane->edge;

  if (pane->shape.n_members > 1)
    return GLASS_GL_PANE_MERGED;
  if (pane->shape.n_members == 1 && edge->straight_fade_px == 0 && is_zero (&edge->fringe) &&
      is_zero (&edge->fade) && pane->glow.amount == 0)
    return GLASS_GL_PANE_PLAIN;
  return GLASS_GL_PANE;
}

static void
use_members (GlassGlDevice *device, const GlassPane *pane)
{
  const GlassShape *shape = &pane->shape;
  GstGLShader *program = glass_gl_use (device, program_for_members (pane));
  struct {
    float x, y, half_width, half_height;
  } boxes[GLASS_MAX_MEMBERS];
  struct {
    float radius_px, corner_px, turn_px, lead_px;
  } corners[GLASS_MAX_MEMBERS];

  for (int i = 0; i < shape->n_members; i++) {
    const GlassMember *member = &shape->members[i];

    boxes[i].half_width = member->rect.width / 2;
    boxes[i].half_height = member->rect.height / 2;
    boxes[i].x = member->rect.x + boxes[i].half_width;
    boxes[i].y = member->rect.y + boxes[i].half_height;
    corners[i].radius_px = member->radius_px;
    corners[i].corner_px = member->corner_px;
    corners[i].turn_px = member->turn_px;
    corners[i].lead_px = member->lead_px;
  }
  gst_gl_shader_set_uniform_1i (program, "n_members", shape->n_members);
  gst_gl_shader_set_uniform_4fv (program, "member_boxes", shape->n_members, (float *) boxes);
  gst_gl_shader_set_uniform_4fv (program, "member_corners", shape->n_members, (float *) corners);
  gst_gl_shader_set_uniform_1f (program, "merge_px", shape->merge_px);
  gst_gl_shader_set_uniform_1f (program, "turn_merge_px", shape->turn_merge_px);
  gst_gl_shader_set_uniform_1f (program, "roundness", pane->edge.roundness);
  gst_gl_shader_set_uniform_1f (program, "corner_pinch", GLASS_CORNER_PINCH);
  gst_gl_shader_set_uniform_3f (program, "lead_shape", GLASS_LEAD_DIP, GLASS_LEAD_BULGE,
                                GLASS_LEAD_DEPTH);
}

static void
set_picture (GstGLShader *program, GlassGlPicture picture)
{
  float column_px = picture.plan->pixel_aspect;

  gst_gl_shader_set_uniform_4f (program, "grid", column_px, picture.n_fields, column_px / 2,
                                picture.field + 0.5f);
}

static void
set_edge (GstGLShader *program, const GlassPane *pane, GlassGlPicture picture)
{
  const GlassEdge *edge = &pane->edge;
  GlassGlow glow = pane->glow;

  set_picture (program, picture);
  gst_gl_shader_set_uniform_1f (program, "straight_fade_px", edge->straight_fade_px);
  gst_gl_shader_set_uniform_1f (program, "side_squeeze", edge->side_squeeze);
  gst_gl_shader_set_uniform_1f (program, "least_slope", GLASS_MIN_SLOPE);
  gst_gl_shader_set_uniform_1f (program, "rim_slant", edge->rim_slant);
  gst_gl_shader_set_uniform_1f (program, "diagonal_softness", edge->diagonal_softness);
  gst_gl_shader_set_uniform_1f (program, "contour_hidden", edge->contour_hidden);
  gst_gl_shader_set_uniform_1f (program, "drop_px", edge->drop_px);
  gst_gl_shader_set_uniform_3fv (program, "luma_weights", 1, glass_luma_weights);
  gst_gl_shader_set_uniform_3f (program, "highlight_colour", edge->highlight_colour.offset,
                                edge->highlight_colour.gain, edge->highlight_colour.chroma);
  gst_gl_shader_set_uniform_1f (program, "under", edge->under);
  gst_gl_shader_set_uniform_1f (program, "dim", edge->dim);
  gst_gl_shader_set_uniform_2f (program, "contour_px", edge->contour_depth_px,
                                edge->contour_width_px);
  gst_gl_shader_set_uniform_4f (program, "glow", glow.x, glow.y, glow.radius_px, glow.amount);
}

static void
draw_edge (GlassGlPaneResources *resources, GlassGlPicture picture, guint pane_index,
           const GlassGlFace *face, GlassGlView frame)
{
  GlassGlDevice *device = resources->device;

  if (face->pane->shape.sdf)
    use_sdf (resources, &face->pane->shape);
  else
    use_members (device, face->pane);
  set_edge (device->program, face->pane, picture);
  glass_gl_tables_bind (device, &resources->tables, picture.plan, pane_index);
  glass_gl_bind (device, "face", face->view.texture);
  glass_gl_set_map (device, "face_map", face->view);
  glass_gl_set_bounds (device, "face_bounds", face->view);
  glass_gl_draw_around (device, frame, face->zones.all, face->zones.flat);
}

static void
draw_sprite (GlassGlPaneResources *resources, GlassGlPicture picture, const GlassSprite *sprite,
             GlassGlView frame)
{
  const GlassGlTexture *image = glass_gl_images_get (resources->images, sprite->image);
  GstGLShader *program = glass_gl_use (resources->device, GLASS_GL_SPRITE);
  GlassRect rect = sprite->rect;

  glass_gl_bind (resources->device, "image", image);
  gst_gl_shader_set_uniform_2f (program, "image_size", image->width, image->height);
  gst_gl_shader_set_uniform_4f (program, "rect", rect.x, rect.y, rect.width, rect.height);
  gst_gl_shader_set_uniform_1f (program, "opacity", sprite->opacity);
  gst_gl_shader_set_uniform_1f (program, "clip_side", sprite->clip_side);
  gst_gl_shader_set_uniform_4f (program, "clip", sprite->clip.x + sprite->clip.width / 2,
                                sprite->clip.y + sprite->clip.height / 2, sprite->clip.width / 2,
                                sprite->clip.height / 2);
  set_picture (program, picture);
  glass_gl_draw (resources->device, frame,
                 glass_gl_picture_part (picture, glass_sprite_box (sprite, picture.plan)));
}

void
glass_gl_pane_upload (GlassGlPaneResources *resources, GlassGlPicture picture, guint pane_index)
{
  const GlassPane *pane = glass_gl_picture_pane (picture, pane_index);

  glass_gl_tables_load (resources->device, &resources->tables, picture.plan, pane_index);
  if (pane->shape.sdf)
    glass_gl_images_get_sdf (resources->images, pane->shape.sdf);
  for (guint i = 0; i < pane->n_sprites; i++)
    glass_gl_images_get (resources->images, sprite_of (pane, picture, i)->image);
}

void
glass_gl_pane_draw (GlassGlPaneResources *resources, GlassGlPicture picture, guint pane_index,
                    const GlassGlFace *face, const GlassGlTexture *frame)
{
  GlassGlDevice *device = resources->device;
  const GlassPane *pane = face->pane;
  GlassGlView target = glass_gl_whole (frame);

  if (device->error)
    return;
  if (!glass_box_is_empty (face->view.box))
    draw_edge (resources, picture, pane_index, face, target);
  if (!glass_box_is_empty (face->zones.flat)) {
    glass_gl_face_use (device, face, pane->edge.under);
    glass_gl_draw (device, target, face->zones.flat);
  }
  if (pane->edge.dim > 0) {
    gst_gl_shader_set_uniform_1f (glass_gl_use (device, GLASS_GL_DIM), "dim", pane->edge.dim);
    glass_gl_draw_around (device, target, glass_gl_picture_box (picture), face->zones.all);
  }
  for (guint i = 0; i < pane->n_sprites; i++)
    draw_sprite (resources, picture, sprite_of (pane, picture, i), target);
}
