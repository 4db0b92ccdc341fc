/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/pane.h"

#include "gl/hdr.h"
#include "gl/images.h"
#include "gl/outline.h"
#include "gl/tables.h"

/* What pane.frag calls each GlassMixKind. */
static const char *const mix_names[GLASS_N_MIXES] = {"lens", "wide", "outer", "bleed", "cast"};

static gboolean
is_zero (const GlassCurve *curve)
{
  return curve->extent_px == 0 && curve->values[GLASS_CURVE_STEPS] == 0;
}

/* Whether the short versions of pane.frag will do, as they do for small in-app glass on SDR. */
static gboolean
has_plain_face (const GlassPane *pane, const GlassPlan *plan)
{
  return !plan->is_extended && !glass_face_has_bleed (&pane->face) &&
         !glass_face_has_tint (&pane->face) && pane->clips.count == 0;
}

static GlassGlProgram
program_for_edge (const GlassPane *pane, const GlassPlan *plan)
{
  const GlassEdge *edge = &pane->edge;
  GlassGlProgram program = glass_gl_outline_program (&pane->shape, GLASS_GL_PANE);

  if (program == GLASS_GL_PANE && has_plain_face (pane, plan) && edge->straight_fade_px == 0 &&
      is_zero (&edge->fringe) && is_zero (&edge->fade) && is_zero (&edge->rim) &&
      edge->filtering == 0 && edge->cast.level == 0 && pane->glow.amount == 0)
    return GLASS_GL_PANE_PLAIN;
  return program;
}

static GlassGlProgram
program_for_flat (const GlassPane *pane, const GlassPlan *plan)
{
  return !has_plain_face (pane, plan)        ? GLASS_GL_PANE_FLAT
         : glass_face_has_wide (&pane->face) ? GLASS_GL_PANE_FLAT_PLAIN
                                             : GLASS_GL_PANE_FROST;
}

static void
set_tone (GstGLShader *program, const char *name, const GlassTone *tone)
{
  const float terms[2][4] = {{tone->offset[0], tone->offset[1], tone->offset[2], tone->gain},
                             {tone->bend, tone->chroma, tone->chroma_slope, tone->chroma_bend}};

  gst_gl_shader_set_uniform_4fv (program, name, 2, terms[0]);
}

static void
set_face (GstGLShader *program, const GlassFace *face)
{
  const GlassTint *tint = &face->tint;
  const GlassTone excess = glass_face_excess_tone (face);

  gst_gl_shader_set_uniform_3fv (program, "luma_weights", 1, glass_luma_weights);
  gst_gl_shader_set_uniform_4f (program, "weights", face->wide_lighter, face->wide_darker,
                                face->bleed_on_light, face->bleed_on_dark);
  set_tone (program, "excess_tone", &excess);
  set_tone (program, "tone", &face->tone);
  set_tone (program, "bleed_tone", &face->bleed_tone);
  gst_gl_shader_set_uniform_4f (program, "tint_offset", tint->offset[0], tint->offset[1],
                                tint->offset[2], tint->opacity);
  gst_gl_shader_set_uniform_3fv (program, "tint_gain", 1, tint->gain);
}

static void
set_ramp (GstGLShader *program, const char *name, GlassRamp ramp)
{
  gst_gl_shader_set_uniform_3f (program, name, ramp.value, ramp.gone_px,
                                1 / MAX (ramp.gone_px - ramp.full_px, 1e-6f));
}

static void
set_edge (GstGLShader *program, const GlassEdge *edge, GlassGlow glow)
{
  const GlassHighlight *light = &edge->highlight;
  const GlassContour *contour = &edge->contour;

  gst_gl_shader_set_uniform_1f (program, "straight_fade_px", edge->straight_fade_px);
  gst_gl_shader_set_uniform_1f (program, "side_squeeze", edge->side_squeeze);
  gst_gl_shader_set_uniform_1f (program, "filtering", edge->filtering);
  gst_gl_shader_set_uniform_1f (program, "least_slope", GLASS_MIN_SLOPE);
  gst_gl_shader_set_uniform_1f (program, "line_cut", GLASS_LINE_CUT);
  gst_gl_shader_set_uniform_1f (program, "diagonal_softness", edge->diagonal_softness);
  gst_gl_shader_set_uniform_1f (program, "drop_px", edge->drop_px);
  gst_gl_shader_set_uniform_1f (program, "under", edge->under);
  gst_gl_shader_set_uniform_1f (program, "dim", edge->dim);
  gst_gl_shader_set_uniform_2f (program, "outer", edge->outer.amount_px,
                                MAX (edge->outer.band_px, 1e-6f));
  set_ramp (program, "outer_weight", edge->outer_weight);
  set_ramp (program, "lip", edge->lip);
  gst_gl_shader_set_uniform_4f (program, "highlight", light->axis_x, light->axis_y, light->strength,
                                light->most);
  gst_gl_shader_set_uniform_3f (program, "line", MAX (light->line_px, 1e-6f), light->line_fall,
                                light->line_cosine);
  gst_gl_shader_set_uniform_3f (program, "sheen", light->sheen_px, light->sheen_ease,
                                light->sheen_cosine);
  set_tone (program, "highlight_tone", &light->tone);
  set_tone (program, "cast_tone", edge->cast.level > 0 ? &edge->cast_tone : &(GlassTone){0});
  gst_gl_shader_set_uniform_3f (program, "contour_line", contour->from_px, contour->to_px,
                                contour->ease);
  gst_gl_shader_set_uniform_3f (program, "contour_weights", contour->toning, contour->darkening,
                                contour->sparing);
  gst_gl_shader_set_uniform_4f (program, "glow", glow.x, glow.y, glow.radius_px, glow.amount);
}

/* The uniforms of overlay.glsl. */
static void
set_overlay (GstGLShader *program, GlassGlPicture picture, const GlassClips *clips)
{
  gst_gl_shader_set_uniform_1i (program, "n_clips", clips->count);
  gst_gl_shader_set_uniform_3fv (program, "clips", 2 * clips->count, &clips->of->x);
  glass_gl_set_signal (program, "frame_signal", picture.plan->is_extended);
}

static void
draw_zone (GlassGlDevice *device, GlassGlProgram which, const GlassGlFace *face, GlassGlView frame,
           GlassBox box, GlassBox hole)
{
  GlassGlPicture picture = face->picture;

  if (glass_box_is_empty (box) || memcmp (&box, &hole, sizeof box) == 0)
    return;

  GstGLShader *program = glass_gl_outline_use (device, which, picture, face->pane_index);
  const GlassGlTexture *lens = face->images[GLASS_MIX_LENS].texture;
  gboolean is_extended = picture.plan->is_extended;

  set_face (program, &face->pane->face);
  set_edge (program, &face->pane->edge, face->pane->glow);
  set_overlay (program, picture, &face->pane->clips);
  glass_gl_set_signal (program, "backdrop_signal", is_extended && !face->pane->wallpaper);
  gst_gl_shader_set_uniform_1f (program, "ceiling", is_extended ? GLASS_EXTENDED_HIGHLIGHT : 1);
  /* Every sampler needs a texture that is not being drawn on, even one that is not read. */
  glass_gl_bind (device, "lens", lens);
  glass_gl_bind (device, "images", face->atlas->id ? face->atlas : lens);
  glass_gl_bind (device, "frame", face->frame->id != frame.texture->id ? face->frame : lens);
  glass_gl_set_view (device, "frame", glass_gl_whole (face->frame));
  /* An image has no texture if the pane gives it no weight. */
  for (int kind = 0; kind < GLASS_N_MIXES; kind++)
    if (face->images[kind].texture)
      glass_gl_set_view (device, mix_names[kind], face->images[kind]);
  glass_gl_draw_around (device, frame, box, hole);
}

static void
draw_sprite (GlassGlDevice *device, GlassGlPicture picture, const GlassSprite *sprite,
             GlassGlView frame)
{
  const GlassGlTexture *image = glass_gl_images_get (device, sprite->image);
  GstGLShader *program = glass_gl_use (device, GLASS_GL_SPRITE);
  GlassRect rect = sprite->rect;

  glass_gl_bind (device, "image", image);
  gst_gl_shader_set_uniform_2f (program, "image_size", image->width, image->height);
  gst_gl_shader_set_uniform_4f (program, "rect", rect.x, rect.y, rect.width, rect.height);
  gst_gl_shader_set_uniform_1f (program, "opacity", sprite->opacity);
  set_overlay (program, picture, &sprite->clips);
  glass_gl_set_grid (program, picture);
  glass_gl_draw (device, frame,
                 glass_gl_picture_part (picture, glass_sprite_box (sprite, picture.plan)));
}

void
glass_gl_pane_upload (GlassGlDevice *device, const GlassGlFace *face)
{
  const GlassPane *pane = face->pane;

  glass_gl_tables_load (device, face->picture.plan, face->pane_index);
  if (pane->shape.sdf)
    glass_gl_images_get_sdf (device, pane->shape.sdf);
  for (guint i = 0; i < pane->n_sprites; i++)
    glass_gl_images_get (device, glass_gl_picture_sprite (face->picture, pane, i)->image);
}

void
glass_gl_pane_draw (GlassGlDevice *device, const GlassGlFace *face, const GlassGlTexture *frame)
{
  GlassGlPicture picture = face->picture;
  const GlassPane *pane = face->pane;
  GlassGlView target = glass_gl_whole (frame);
  GlassGlZones zones = face->zones;

  if (device->error)
    return;
  draw_zone (device, GLASS_GL_PANE_SHADOW, face, target, zones.all, zones.body);
  draw_zone (device, program_for_edge (pane, picture.plan), face, target, zones.body, zones.flat);
  draw_zone (device, program_for_flat (pane, picture.plan), face, target, zones.flat,
             (GlassBox){0});
  if (pane->edge.dim > 0) {
    GstGLShader *program = glass_gl_use (device, GLASS_GL_DIM);

    gst_gl_shader_set_uniform_1f (program, "dim", pane->edge.dim);
    set_overlay (program, picture, &pane->clips);
    glass_gl_set_grid (program, picture);
    glass_gl_draw_around (device, target, glass_gl_picture_box (picture), face->zones.all);
  }
  for (guint i = 0; i < pane->n_sprites; i++)
    draw_sprite (device, picture, glass_gl_picture_sprite (picture, pane, i), target);
}
