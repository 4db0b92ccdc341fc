/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/pane.h"

#include "gl/fields.h"
#include "gl/zones.h"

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
blend (GlassGlDevice *device, const GlassGlTexture *frame, GlassBox box, GlassBox hole)
{
  device->gl->Enable (GL_BLEND);
  glass_gl_draw_around (device, glass_gl_whole (frame), box, hole);
  device->gl->Disable (GL_BLEND);
}

static void
use_sdf (GlassGlKit *kit, const GlassShape *shape)
{
  const GlassGlTexture *textures = glass_gl_images_get_sdf (kit->images, shape->sdf);
  GstGLShader *program = glass_gl_use (kit->device, GLASS_GL_PANE_SDF);
  GlassRect rect = shape->sdf_rect;

  glass_gl_bind (kit->device, "sdf_depths", &textures[0]);
  glass_gl_bind (kit->device, "sdf_towards", &textures[1]);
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
      is_zero (&edge->shade) && is_zero (&edge->fade) && pane->glow.amount == 0)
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
    float radius_px, corner_px, turn_px;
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
  }
  gst_gl_shader_set_uniform_1i (program, "n_members", shape->n_members);
  gst_gl_shader_set_uniform_4fv (program, "member_boxes", shape->n_members, (float *) boxes);
  gst_gl_shader_set_uniform_3fv (program, "member_corners", shape->n_members, (float *) corners);
  gst_gl_shader_set_uniform_1f (program, "merge_px", shape->merge_px);
  gst_gl_shader_set_uniform_1f (program, "turn_merge_px", shape->turn_merge_px);
  gst_gl_shader_set_uniform_1f (program, "roundness", pane->edge.roundness);
  gst_gl_shader_set_uniform_1f (program, "corner_pinch", GLASS_CORNER_PINCH);
}

static void
set_picture (GstGLShader *program, GlassGlPicture picture)
{
  float column_px = picture.plan->pixel_aspect;

  gst_gl_shader_set_uniform_4f (program, "grid", column_px, picture.n_fields, column_px / 2,
                                picture.field + 0.5f);
  gst_gl_shader_set_uniform_1f (program, "white", picture.plan->white);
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
  gst_gl_shader_set_uniform_1f (program, "under", edge->under);
  gst_gl_shader_set_uniform_1f (program, "dim", edge->dim);
  gst_gl_shader_set_uniform_2f (program, "contour_px", edge->contour_depth_px,
                                edge->contour_width_px);
  gst_gl_shader_set_uniform_4f (program, "glow", glow.x, glow.y, glow.radius_px, glow.amount);
}

static void
draw_edge (GlassGlKit *kit, GlassGlPicture picture, guint pane_index, const GlassGlBlurs *blurs,
           GlassGlZones zones, const GlassGlTexture *frame)
{
  const GlassPane *pane = glass_gl_picture_pane (picture, pane_index);
  GlassGlDevice *device = kit->device;
  GlassGlView face = {&kit->faces.face, zones.face, 1, 1};

  glass_gl_texture_reserve (device, &kit->faces.face, face.box, glass_gl_whole (frame).box,
                            frame->texels);
  glass_gl_face_use (device, blurs, pane, picture, 1, 1);
  glass_gl_draw_around (device, face, face.box, zones.unseen);

  if (pane->shape.sdf)
    use_sdf (kit, &pane->shape);
  else
    use_members (device, pane);
  set_edge (device->program, pane, picture);
  glass_gl_tables_bind (device, &kit->tables, picture.plan, pane_index);
  glass_gl_bind (device, "face", face.texture);
  glass_gl_set_map (device, "face_map", face);
  glass_gl_set_bounds (device, "face_bounds", face);
  blend (device, frame, zones.all, zones.flat);
}

static const GlassGlTexture *
wallpaper_of (GlassGlKit *kit, const GlassPane *pane, GlassGlPicture picture)
{
  const GlassGlTexture *whole = glass_gl_images_get (kit->images, pane->wallpaper);

  if (picture.n_fields == 1)
    return whole;
  glass_gl_field_take (kit->device, picture, whole, &kit->wallpaper_field,
                       glass_gl_picture_box (picture));
  return &kit->wallpaper_field;
}

static void
draw_glass (GlassGlKit *kit, GlassGlPicture picture, guint pane_index,
            const GlassGlTexture *backdrop, const GlassGlTexture *frame)
{
  const GlassPane *pane = glass_gl_picture_pane (picture, pane_index);
  GlassGlZones zones = glass_gl_zones (pane, picture);

  if (pane->wallpaper)
    backdrop = wallpaper_of (kit, pane, picture);

  GlassGlBlurs blurs = glass_gl_face_blur (kit->device, &kit->faces, pane, picture, backdrop);

  /* GL cannot read the texture that it draws on. */
  for (int i = 0; i < blurs.n_views; i++)
    if (blurs.views[i].texture == frame)
      zones.flat = zones.unseen = (GlassBox){0};
  if (memcmp (&zones.flat, &zones.all, sizeof zones.all) != 0)
    draw_edge (kit, picture, pane_index, &blurs, zones, frame);
  glass_gl_face_use (kit->device, &blurs, pane, picture, picture.plan->white, pane->edge.under);
  blend (kit->device, frame, zones.flat, (GlassBox){0});
}

static void
draw_sprite (GlassGlKit *kit, GlassGlPicture picture, const GlassSprite *sprite,
             const GlassGlTexture *frame)
{
  const GlassGlTexture *image = glass_gl_images_get (kit->images, sprite->image);
  GstGLShader *program = glass_gl_use (kit->device, GLASS_GL_SPRITE);
  GlassRect rect = sprite->rect;

  glass_gl_bind (kit->device, "image", image);
  gst_gl_shader_set_uniform_2f (program, "image_size", image->width, image->height);
  gst_gl_shader_set_uniform_4f (program, "rect", rect.x, rect.y, rect.width, rect.height);
  gst_gl_shader_set_uniform_1f (program, "opacity", sprite->opacity);
  set_picture (program, picture);
  blend (kit->device, frame,
         glass_gl_picture_part (picture, glass_sprite_box (sprite, picture.plan)), (GlassBox){0});
}

void
glass_gl_pane_draw (GlassGlKit *kit, GlassGlPicture picture, guint pane_index,
                    const GlassGlTexture *backdrop, const GlassGlTexture *frame)
{
  const GlassPane *pane = glass_gl_picture_pane (picture, pane_index);
  GlassBox box = glass_gl_picture_part (picture, glass_pane_box (pane, picture.plan));

  glass_gl_tables_load (kit->device, &kit->tables, picture.plan, pane_index);
  if (!glass_box_is_empty (box))
    draw_glass (kit, picture, pane_index, backdrop, frame);
  if (pane->edge.dim > 0) {
    gst_gl_shader_set_uniform_1f (glass_gl_use (kit->device, GLASS_GL_DIM), "dim", pane->edge.dim);
    blend (kit->device, frame, glass_gl_picture_box (picture), box);
  }
  for (guint i = 0; i < pane->n_sprites; i++)
    draw_sprite (kit, picture, sprite_of (pane, picture, i), frame);
}
