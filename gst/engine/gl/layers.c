/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/layers.h"

#include "gl/fields.h"
#include "gl/images.h"
#include "gl/pane.h"
#include "gl/tables.h"

G_STATIC_ASSERT (GLASS_GL_TABLE_ROWS <= GLASS_GL_MAX_BLURS_AT_ONCE);

/* A coarse grid can reach this many cells further than the pixels that it is made from. */
#define GRID_MARGIN_CELLS 4

/* One picture while it is being drawn. */
typedef struct {
  GlassGlDevice *device;
  GlassGlLayers *layers;
  GlassGlAlpha alpha;
  const GlassGlTexture *output;
  const GlassGlTexture *latest;      /* The input, until the first pass on `output` copies it. */
  const GlassGlTexture *layer_input; /* What the panes of the present layer read. */
} Drawing;

/* Whether a pane's rim lies on one from `first` on. A shadow alone makes too little difference. */
static gboolean
lies_on_batch (const GlassGlFace *first, const GlassGlFace *face)
{
  const GlassPlan *plan = face->picture.plan;
  GlassBox body = glass_pane_body_box (face->pane, plan);

  for (const GlassGlFace *under = first; under < face && face->pane->edge.highlight.strength > 0;
       under++)
    if (under->pane->edge.dim > 0 ||
        !glass_box_is_empty (glass_box_intersect (body, glass_pane_body_box (under->pane, plan))))
      return TRUE;
  return FALSE;
}

/* A batch ends before a pane that must see it, or for which there is no room. The faces of a batch
 * cover at most the area of the frame, which bounds the memory of the atlases. */
static GlassGlFace *
find_batch_end (const GlassGlDevice *device, GlassGlFace *first, GlassGlFace *layer_end)
{
  double free_area = glass_box_area (glass_gl_picture_box (first->picture));
  int free_rows = device->max_texture_px;
  const GlassImage *wallpaper = NULL;

  for (GlassGlFace *face = first; face < layer_end; face++) {
    const GlassPane *pane = face->pane;
    gboolean is_second_wallpaper = wallpaper && pane->wallpaper && pane->wallpaper != wallpaper;

    free_area -= glass_box_area (face->zones.seen);
    free_rows -= face->backdrop_box.y1 - face->backdrop_box.y0 + GRID_MARGIN_CELLS;
    if (face > first && (pane->reads_output || !glass_box_is_empty (pane->overlap) ||
                         face->pane_index % GLASS_GL_TABLE_ROWS == 0 || is_second_wallpaper ||
                         lies_on_batch (first, face) || free_area < 0 || free_rows < 0))
      return face;
    if (pane->wallpaper)
      wallpaper = pane->wallpaper;
  }
  return layer_end;
}

/* Copies a box of `from` to `copy`, which it sizes to suit. */
static void
save (const Drawing *drawing, const GlassGlTexture *from, GlassGlTexture *copy, GlassBox box)
{
  if (glass_box_is_empty (box))
    return;
  glass_gl_texture_match (drawing->device, copy, drawing->output);
  glass_gl_begin_copy (drawing->device, from, copy, box);
}

/* What a pane reads of the layer's input, with its `overlap` as drawn so far. */
static const GlassGlTexture *
add_overlap (const Drawing *drawing, const GlassGlFace *face)
{
  GlassGlTexture *overlap = &drawing->layers->overlap;
  GlassBox drawn =
      glass_box_intersect (face->reach, glass_gl_picture_part (face->picture, face->pane->overlap));

  if (glass_box_is_empty (drawn))
    return drawing->layer_input;
  save (drawing, drawing->layer_input, overlap, face->reach);
  glass_gl_copy (drawing->device, drawing->latest, overlap, drawn);
  return overlap;
}

static const GlassGlTexture *
backdrop_of (const Drawing *drawing, const GlassGlFace *face)
{
  if (!face->pane->wallpaper)
    return face->pane->reads_output ? drawing->latest : add_overlap (drawing, face);

  const GlassGlTexture *whole = glass_gl_images_get (drawing->device, face->pane->wallpaper);

  if (face->picture.n_fields == 1)
    return whole;
  glass_gl_field_take (drawing->device, face->picture, whole, &drawing->layers->wallpaper_field,
                       glass_gl_picture_box (face->picture));
  return &drawing->layers->wallpaper_field;
}

/* The first pass on a separate output is the only one that covers all of it. */
static void
begin_output_pass (Drawing *drawing, GlassBox extent)
{
  const GlassGlTexture *output = drawing->output;

  if (drawing->latest == output)
    glass_gl_begin_pass (drawing->device, output, extent, GLASS_GL_KEEP);
  else
    glass_gl_begin_copy (drawing->device, drawing->latest, output, glass_gl_whole (output).box);
  drawing->latest = output;
}

static void
draw_batch (Drawing *drawing, GlassGlFace *first, GlassGlFace *end)
{
  GlassGlDevice *device = drawing->device;
  GlassGlLayers *layers = drawing->layers;
  gboolean is_in_place = drawing->latest == drawing->output;
  GlassBox extent = {0}, outlines = {0};

  for (GlassGlFace *face = first; face < end; face++) {
    glass_gl_pane_upload (device, face);
    face->backdrop = backdrop_of (drawing, face);
    face->frame = is_in_place ? &layers->under : drawing->latest;
    if (face->pane->shape.n_members > 0 || face->pane->shape.sdf)
      outlines = glass_box_union (outlines, face->zones.body);
    extent = glass_box_union (extent, face->extent);
  }
  GST_LOG_OBJECT (device->context, "Drawing panes %u to %u as one batch", first->pane_index,
                  end[-1].pane_index);
  if (is_in_place)
    save (drawing, drawing->output, &layers->under, outlines);
  glass_gl_faces_make (device, &layers->atlases, first, end - first, drawing->output);
  begin_output_pass (drawing, extent);
  device->gl->BlendFuncSeparate (GL_ONE, GL_SRC_ALPHA, GL_ZERO,
                                 drawing->alpha == GLASS_GL_ALPHA_SCALED ? GL_SRC_ALPHA : GL_ONE);
  device->gl->Enable (GL_BLEND);
  for (const GlassGlFace *face = first; face < end; face++)
    glass_gl_pane_draw (device, face, drawing->output);
  device->gl->Disable (GL_BLEND);
}

static void
draw_layer (Drawing *drawing, GlassGlFace *first, GlassGlFace *layer_end)
{
  drawing->layer_input = drawing->latest;
  for (GlassGlFace *end; first < layer_end && !drawing->device->error; first = end) {
    gboolean overwrites_input = drawing->layer_input == drawing->output;
    GlassBox still_read = {0};

    end = find_batch_end (drawing->device, first, layer_end);
    /* The later batches must still find the layer's input. */
    for (const GlassGlFace *later = end; later < layer_end && overwrites_input; later++)
      if (!later->pane->reads_output)
        still_read = glass_box_union (still_read, later->reach);
    save (drawing, drawing->output, &drawing->layers->saved_input, still_read);
    draw_batch (drawing, first, end);
    if (overwrites_input)
      drawing->layer_input = &drawing->layers->saved_input;
  }
}

static void
draw_picture (Drawing *drawing, GlassGlFace *faces, guint n_faces)
{
  for (guint first = 0, end = 0; first < n_faces; first = end) {
    while (end < n_faces && faces[end].pane->layer == faces[first].pane->layer)
      end++;
    draw_layer (drawing, faces + first, faces + end);
  }
}

static void
draw_field (Drawing drawing, GlassGlFace *faces, guint n_faces)
{
  const GlassGlTexture *frame = drawing.output;
  GlassGlTexture *field = &drawing.layers->field;
  GlassBox box = {0};

  for (guint i = 0; i < n_faces; i++)
    box = glass_box_union (box, glass_box_union (faces[i].extent, faces[i].reach));
  if (glass_box_is_empty (box))
    return;
  glass_gl_field_take (drawing.device, faces->picture, frame, field, box);
  drawing.output = drawing.latest = field;
  draw_picture (&drawing, faces, n_faces);
  glass_gl_field_weave (drawing.device, faces->picture, field, frame, box);
}

void
glass_gl_layers_draw (GlassGlDevice *device, GlassGlLayers *layers, GArray *faces,
                      const GlassGlTexture *input, const GlassGlTexture *output, GlassGlAlpha alpha)
{
  Drawing drawing = {device, layers, alpha, output, input};
  GlassGlFace *all = (GlassGlFace *) faces->data;
  gboolean has_fields = faces->len > 0 && all->picture.n_fields > 1;

  if (device->error)
    return;
  glass_gl_images_sweep (device);
  device->gl->BlendEquation (GL_FUNC_ADD);
  if (!has_fields)
    draw_picture (&drawing, all, faces->len);
  /* With fields, or with no pane, nothing has copied the input yet. */
  if (drawing.latest != output)
    begin_output_pass (&drawing, (GlassBox){0});
  for (int field = 0; field < 2 && has_fields; field++)
    draw_field (drawing, all + field * faces->len / 2, faces->len / 2);
  device->gl->BlendFunc (GL_ONE, GL_ZERO);
}
