/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/face.h"

#include "gl/atlas.h"

enum {
  WIDE,
  FINE,
  LINE
};

void
glass_gl_face_atlases_clear (GlassGlDevice *device, GlassGlFaceAtlases *atlases)
{
  for (int i = 0; i < GLASS_GL_N_BLURS; i++)
    glass_gl_blur_atlases_clear (device, &atlases->blurs[i]);
  glass_gl_texture_clear (device, &atlases->faces);
}

/* Returns how many of them the face needs. */
static int
list_blurs (const GlassPane *pane, GlassGlPicture picture, GlassGlBlur blurs[GLASS_GL_N_BLURS])
{
  const GlassFace *face = &pane->face;
  GlassBox box = glass_gl_zones (pane, picture).face, frame = glass_gl_picture_box (picture);
  float column_px = picture.plan->pixel_aspect, row_px = picture.n_fields;

  blurs[WIDE] =
      (GlassGlBlur){face->wide_sigma_px / column_px, face->wide_sigma_px / row_px, box, frame};
  blurs[FINE] =
      (GlassGlBlur){face->fine_sigma_px / column_px, face->fine_sigma_px / row_px, box, frame};
  blurs[LINE] =
      (GlassGlBlur){face->line_sigma_x_px / column_px, face->line_sigma_y_px / row_px, box, frame};
  if (face->detail == 0 && face->contrast == 0)
    return WIDE + 1;
  return face->line_sigma_x_px > 0 || face->line_sigma_y_px > 0 ? LINE + 1 : FINE + 1;
}

GlassBox
glass_gl_face_backdrop_box (const GlassPane *pane, GlassGlPicture picture)
{
  GlassGlBlur blurs[GLASS_GL_N_BLURS];
  GlassBox reach = {0};

  if (glass_box_is_empty (glass_gl_zones (pane, picture).face))
    return reach;
  for (int i = 0, n_blurs = list_blurs (pane, picture, blurs); i < n_blurs; i++)
    reach = glass_box_union (reach, glass_gl_blur_reach (&blurs[i]));
  return reach;
}

GlassBox
glass_gl_face_reach (const GlassPane *pane, GlassGlPicture picture)
{
  return pane->wallpaper ? (GlassBox){0} : glass_gl_face_backdrop_box (pane, picture);
}

static void
set_tone (GstGLShader *program, const GlassTone *tone)
{
  gst_gl_shader_set_uniform_3fv (program, "luma_weights", 1, glass_luma_weights);
  gst_gl_shader_set_uniform_3fv (program, "offset", 1, tone->offset);
  gst_gl_shader_set_uniform_3fv (program, "gain", 1, tone->gain);
  gst_gl_shader_set_uniform_3fv (program, "bend", 1, tone->bend);
  gst_gl_shader_set_uniform_3fv (program, "chroma", 1, tone->chroma);
  gst_gl_shader_set_uniform_3fv (program, "chroma_slope", 1, tone->chroma_slope);
}

/* `kind` is WIDE, FINE or LINE. */
static void
blur_backdrops (GlassGlDevice *device, GlassGlBlurAtlases *atlases, int kind, GlassGlFace *faces,
                int n_faces, GlassGlPicture picture)
{
  GlassGlBlur blurs[GLASS_GL_MAX_BLURS_AT_ONCE], listed[GLASS_GL_N_BLURS];
  GlassGlView results[GLASS_GL_MAX_BLURS_AT_ONCE];

  for (int i = 0; i < n_faces; i++) {
    faces[i].n_blurs = list_blurs (faces[i].pane, picture, listed);
    blurs[i] = listed[kind];
    blurs[i].source = faces[i].backdrop;
    if (kind >= faces[i].n_blurs)
      blurs[i].box = (GlassBox){0};
  }
  glass_gl_blur (device, atlases, blurs, n_faces, results);
  for (int i = 0; i < n_faces; i++)
    faces[i].blurs[kind] = results[i];
}

static GlassGlZones
zones_on (const GlassGlFace *face, GlassGlPicture picture, const GlassGlTexture *output)
{
  GlassGlZones zones = glass_gl_zones (face->pane, picture);

  /* The flat zone is drawn straight from the blurs, and GL cannot read the texture it draws on. */
  for (int i = 0; i < face->n_blurs; i++)
    if (face->blurs[i].texture == output)
      zones.flat = zones.unseen = (GlassBox){0};
  return zones;
}

void
glass_gl_faces_make (GlassGlDevice *device, GlassGlFaceAtlases *atlases, GlassGlFace *faces,
                     int n_faces, GlassGlPicture picture, const GlassGlTexture *output)
{
  GlassGlView views[GLASS_GL_MAX_BLURS_AT_ONCE];

  for (int kind = 0; kind < GLASS_GL_N_BLURS; kind++)
    blur_backdrops (device, &atlases->blurs[kind], kind, faces, n_faces, picture);
  for (int i = 0; i < n_faces; i++) {
    GlassGlZones zones = faces[i].zones = zones_on (&faces[i], picture, output);
    gboolean is_all_flat = memcmp (&zones.flat, &zones.all, sizeof zones.all) == 0;

    views[i] = (GlassGlView){NULL, is_all_flat ? (GlassBox){0} : zones.face, 1, 1};
  }
  glass_gl_atlas_begin_pass (device, &atlases->faces, output->texels, views, n_faces,
                             glass_gl_picture_box (picture));
  for (int i = 0; i < n_faces; i++) {
    faces[i].view = views[i];
    if (views[i].texture && !device->error) {
      glass_gl_face_use (device, &faces[i], 1);
      glass_gl_draw_around (device, views[i], views[i].box, faces[i].zones.unseen);
    }
  }
}

void
glass_gl_face_use (GlassGlDevice *device, const GlassGlFace *face, float alpha)
{
  static const struct {
    const char *sampler, *map;
    GlassGlProgram program; /* For a face whose last blur this is. */
  } inputs[GLASS_GL_N_BLURS] = {
      [WIDE] = {"wide", "wide_map", GLASS_GL_FACE},
      [FINE] = {"fine", "fine_map", GLASS_GL_FACE_DETAIL},
      [LINE] = {"line", "line_map", GLASS_GL_FACE_LINE},
  };
  const GlassPane *pane = face->pane;
  GstGLShader *program = glass_gl_use (device, inputs[face->n_blurs - 1].program);

  for (int i = 0; i < face->n_blurs; i++) {
    glass_gl_bind (device, inputs[i].sampler, face->blurs[i].texture);
    glass_gl_set_map (device, inputs[i].map, face->blurs[i]);
  }
  set_tone (program, &pane->face.tone);
  gst_gl_shader_set_uniform_1f (program, "detail", pane->face.detail);
  gst_gl_shader_set_uniform_1f (program, "contrast", pane->face.contrast);
  gst_gl_shader_set_uniform_1f (program, "alpha", alpha);
}
