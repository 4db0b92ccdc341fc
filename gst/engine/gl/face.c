/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/face.h"

#include "gl/atlas.h"
#include "gl/levels.h"
#include "gl/outline.h"

enum {
  WIDE,
  FINE,
  LINE
};

static GlassBox
level_box (const GlassGlFace *face, int index)
{
  return index < face->pyramid.n_levels ? face->pyramid.levels[index].box : (GlassBox){0};
}

static gboolean
has_line (const GlassBackdrop *backdrop)
{
  return backdrop->line_sigma_x_px > 0 || backdrop->line_sigma_y_px > 0;
}

/* `kind` is WIDE, FINE or LINE. Its box is empty if it is not needed. */
static GlassGlBlur
gaussian_of (const GlassGlFace *face, int kind)
{
  GlassGlPicture picture = face->picture;
  const GlassBackdrop *backdrop = &face->pane->face.backdrop;
  const float sigmas_px[GLASS_GL_N_BLURS][2] = {
      {backdrop->wide_sigma_px, backdrop->wide_sigma_px},
      {backdrop->fine_sigma_px, backdrop->fine_sigma_px},
      {backdrop->line_sigma_x_px, backdrop->line_sigma_y_px}};
  gboolean is_needed =
      kind == WIDE || (backdrop->detail != 0 && (kind == FINE || has_line (backdrop)));

  return (GlassGlBlur){sigmas_px[kind][0] / picture.plan->pixel_aspect,
                       sigmas_px[kind][1] / picture.n_fields,
                       is_needed ? level_box (face, 0) : (GlassBox){0},
                       glass_gl_picture_box (picture), face->backdrop};
}

static GlassBox
find_extent (const GlassPane *pane, GlassGlPicture picture)
{
  GlassBox box = glass_pane_box (pane, picture.plan);

  if (pane->edge.dim > 0)
    return glass_gl_picture_box (picture);
  for (guint i = 0; i < pane->n_sprites; i++)
    box = glass_box_union (
        box, glass_sprite_box (glass_gl_picture_sprite (picture, pane, i), picture.plan));
  return glass_gl_picture_part (picture, box);
}

static void
plan_face (GlassGlFace *face, GlassGlPicture picture, guint pane_index)
{
  const GlassPane *pane = &g_array_index (picture.plan->panes, GlassPane, pane_index);

  *face = (GlassGlFace){picture, pane, pane_index, glass_gl_zones (pane, picture),
                        .extent = find_extent (pane, picture)};
  glass_pyramid_plan (&face->pyramid, pane, picture.plan, glass_gl_picture_grid (picture),
                      glass_gl_picture_box (picture), face->zones.seen);
  face->backdrop_box = glass_pyramid_reach (&face->pyramid, glass_gl_picture_box (picture));
  for (int kind = 0; kind < GLASS_GL_N_BLURS; kind++) {
    GlassGlBlur blur = gaussian_of (face, kind);

    if (!glass_box_is_empty (blur.box))
      face->backdrop_box = glass_box_union (face->backdrop_box, glass_gl_blur_reach (&blur));
  }
  face->reach =
      pane->wallpaper ? face->zones.body : glass_box_union (face->zones.body, face->backdrop_box);
}

void
glass_gl_faces_plan (GArray *faces, const GlassPlan *plan, int n_fields)
{
  guint n_panes = plan->panes->len;

  g_array_set_size (faces, n_fields * n_panes);
  for (guint i = 0; i < faces->len; i++)
    plan_face (&g_array_index (faces, GlassGlFace, i),
               (GlassGlPicture){plan, i / n_panes, n_fields}, i % n_panes);
}

static void
make_gaussians (GlassGlDevice *device, GlassGlBlurAtlases *atlases, int kind, GlassGlFace *faces,
                int n_faces)
{
  GlassGlBlur blurs[GLASS_GL_MAX_BLURS_AT_ONCE];
  GlassGlView results[GLASS_GL_MAX_BLURS_AT_ONCE];

  for (int i = 0; i < n_faces; i++)
    blurs[i] = gaussian_of (&faces[i], kind);
  glass_gl_blur (device, atlases, blurs, n_faces, results);
  for (int i = 0; i < n_faces; i++)
    faces[i].blurs[kind] = results[i];
}

static GlassGlView
view_on (const GlassLevel *level, GlassBox box)
{
  return (GlassGlView){NULL, box, 1 << level->x.shift, 1 << level->y.shift};
}

static void
make_level (GlassGlDevice *device, GlassGlTexture *atlas, int index, GlassGlFace *faces,
            int n_faces, GlassBox frame)
{
  GlassGlView views[GLASS_GL_MAX_BLURS_AT_ONCE] = {0};

  for (int i = 0; i < n_faces; i++)
    if (index < faces[i].pyramid.n_levels)
      views[i] = view_on (&faces[i].pyramid.levels[index], level_box (&faces[i], index));
  glass_gl_atlas_begin_pass (device, atlas, device->blur_texels, views, n_faces, frame);
  for (int i = 0; i < n_faces && !device->error; i++)
    if (views[i].texture) {
      glass_gl_level_use (device, &faces[i].pyramid, index,
                          index > 1 ? faces[i].levels[index - 1]
                                    : (GlassGlView){faces[i].backdrop, frame, 1, 1});
      glass_gl_draw (device, views[i], views[i].box);
      faces[i].levels[index] = views[i];
    }
}

static void
use_detail (GlassGlDevice *device, const GlassGlFace *face)
{
  static const char *const names[] = {"wide", "fine", "line"};
  const GlassBackdrop *backdrop = &face->pane->face.backdrop;

  gst_gl_shader_set_uniform_1f (glass_gl_use (device, GLASS_GL_DETAIL), "detail", backdrop->detail);
  for (int kind = 0; kind < GLASS_GL_N_BLURS; kind++)
    glass_gl_bind_view (device, names[kind],
                        face->blurs[kind == LINE && !has_line (backdrop) ? WIDE : kind]);
}

static void
use_level (GlassGlDevice *device, const GlassGlFace *face, const GlassMix *mix, int index,
           GlassGlView target)
{
  GstGLShader *program =
      glass_gl_outline_use (device, glass_gl_outline_program (&face->pane->shape, GLASS_GL_MIX),
                            face->picture, face->pane_index);

  glass_gl_bind_view (device, "source", face->levels[index]);
  gst_gl_shader_set_uniform_2f (program, "cell", target.step_x, target.step_y);
  gst_gl_shader_set_uniform_2f (program, "levels", mix->view.level, index - 1);
  gst_gl_shader_set_uniform_3f (program, "move", mix->view.amount_px,
                                MAX (mix->view.band_px, 1e-6f), mix->zoom_pull > 0);
}

static void
draw_image (GlassGlDevice *device, const GlassGlFace *face, const GlassMix *mix, GlassGlView target)
{
  for (int index = mix->first; index <= mix->last; index++) {
    if (index == 0 && face->pane->face.backdrop.detail != 0)
      use_detail (device, face);
    else
      use_level (device, face, mix, index, target);
    glass_gl_draw (device, target, target.box);
    device->gl->Enable (GL_BLEND);
  }
  device->gl->Disable (GL_BLEND);
}

/* Whether the lens can read a level where it is. GL cannot read the texture that it draws on. */
static gboolean
reads_one_level (const GlassGlFace *face, const GlassGlTexture *output)
{
  const GlassMix *mix = &face->pyramid.mixes[GLASS_MIX_LENS];

  return !glass_box_is_empty (mix->shown) && mix->first == mix->last &&
         face->levels[mix->first].texture != output &&
         (mix->first > 0 || face->pane->face.backdrop.detail == 0);
}

void
glass_gl_faces_make (GlassGlDevice *device, GlassGlFaceAtlases *atlases, GlassGlFace *faces,
                     int n_faces, const GlassGlTexture *output)
{
  GlassBox frame = glass_gl_picture_box (faces->picture);
  GlassGlView all[GLASS_GL_MAX_BLURS_AT_ONCE * GLASS_N_MIXES] = {0};
  GlassGlView (*views)[GLASS_N_MIXES] = (gpointer) all;

  for (int kind = 0; kind < GLASS_GL_N_BLURS; kind++)
    make_gaussians (device, &atlases->blurs[kind], kind, faces, n_faces);
  for (int index = 1; index < GLASS_MAX_LEVELS; index++)
    make_level (device, &atlases->levels[index], index, faces, n_faces, frame);

  for (int i = 0; i < n_faces; i++) {
    const GlassPyramid *pyramid = &faces[i].pyramid;

    faces[i].levels[0] = faces[i].blurs[WIDE];
    for (int kind = reads_one_level (&faces[i], output); kind < GLASS_N_MIXES; kind++)
      if (!glass_box_is_empty (pyramid->mixes[kind].shown))
        views[i][kind] =
            view_on (&pyramid->levels[pyramid->mixes[kind].grid], pyramid->mixes[kind].box);
  }
  glass_gl_atlas_begin_pass (device, &atlases->images, device->blur_texels, all,
                             n_faces * GLASS_N_MIXES, frame);
  device->gl->BlendFunc (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  for (int i = 0; i < n_faces && !device->error; i++) {
    const GlassMix *mixes = faces[i].pyramid.mixes;

    faces[i].atlas = &atlases->images;
    memcpy (faces[i].images, views[i], sizeof views[i]);
    if (reads_one_level (&faces[i], output))
      faces[i].images[GLASS_MIX_LENS] = faces[i].levels[mixes[GLASS_MIX_LENS].first];
    for (int kind = 0; kind < GLASS_N_MIXES; kind++)
      if (views[i][kind].texture)
        draw_image (device, &faces[i], &mixes[kind], views[i][kind]);
  }
}
