/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/face.h"

#include "gl/blur.h"
#include "gl/zones.h"

enum {
  WIDE,
  FINE,
  LINE
};

void
glass_gl_faces_clear (GlassGlDevice *device, GlassGlFaces *faces)
{
  glass_gl_texture_clear (device, &faces->scratch[0]);
  glass_gl_texture_clear (device, &faces->scratch[1]);
  glass_gl_texture_clear (device, &faces->wide);
  glass_gl_texture_clear (device, &faces->fine);
  glass_gl_texture_clear (device, &faces->line);
  glass_gl_texture_clear (device, &faces->face);
}

/* Returns how many of them the face needs. */
static int
list_blurs (const GlassPane *pane, GlassGlPicture picture, GlassGlBlur blurs[GLASS_GL_MAX_BLURS])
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
glass_gl_face_reach (const GlassPane *pane, GlassGlPicture picture)
{
  GlassGlBlur blurs[GLASS_GL_MAX_BLURS];
  GlassBox reach = {0};

  if (pane->wallpaper || glass_box_is_empty (glass_gl_zones (pane, picture).face))
    return reach;
  for (int i = 0, n_blurs = list_blurs (pane, picture, blurs); i < n_blurs; i++)
    reach = glass_box_union (reach, glass_gl_blur_reach (&blurs[i]));
  return reach;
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

GlassGlBlurs
glass_gl_face_blur (GlassGlDevice *device, GlassGlFaces *faces, const GlassPane *pane,
                    GlassGlPicture picture, const GlassGlTexture *backdrop)
{
  GlassGlTexture *results[GLASS_GL_MAX_BLURS] = {&faces->wide, &faces->fine, &faces->line};
  GlassGlBlur blurs[GLASS_GL_MAX_BLURS];
  GlassGlBlurs made = {list_blurs (pane, picture, blurs)};

  for (int i = 0; i < made.n_views; i++)
    made.views[i] = glass_gl_blur (device, &blurs[i], backdrop, faces->scratch, results[i]);
  return made;
}

void
glass_gl_face_use (GlassGlDevice *device, const GlassGlBlurs *blurs, const GlassPane *pane,
                   GlassGlPicture picture, float gain, float alpha)
{
  static const struct {
    const char *sampler, *map;
    GlassGlProgram program; /* For a face whose last blur this is. */
  } inputs[GLASS_GL_MAX_BLURS] = {
      [WIDE] = {"wide", "wide_map", GLASS_GL_FACE},
      [FINE] = {"fine", "fine_map", GLASS_GL_FACE_DETAIL},
      [LINE] = {"line", "line_map", GLASS_GL_FACE_LINE},
  };
  GstGLShader *program = glass_gl_use (device, inputs[blurs->n_views - 1].program);

  for (int i = 0; i < blurs->n_views; i++) {
    glass_gl_bind (device, inputs[i].sampler, blurs->views[i].texture);
    glass_gl_set_map (device, inputs[i].map, blurs->views[i]);
  }
  set_tone (program, &pane->face.tone);
  gst_gl_shader_set_uniform_1f (program, "detail", pane->face.detail);
  gst_gl_shader_set_uniform_1f (program, "contrast", pane->face.contrast);
  gst_gl_shader_set_uniform_1f (program, "input_gain",
                                pane->wallpaper ? 1 : 1 / picture.plan->white);
  gst_gl_shader_set_uniform_1f (program, "output_gain", gain);
  gst_gl_shader_set_uniform_1f (program, "alpha", alpha);
}
