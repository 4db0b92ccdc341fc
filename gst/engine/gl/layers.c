/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/layers.h"

#include "gl/debug.h"
#include "gl/fields.h"
#include "gl/pane.h"

G_STATIC_ASSERT (GLASS_GL_BATCH_PANES <= GLASS_GL_MAX_BLURS_AT_ONCE);

/* A coarse grid can reach this many cells further than the pixels that it is made from. */
#define GRID_MARGIN_CELLS 4

/* One picture while it is being drawn. */
typedef struct {
  GlassGlPicture picture;
  const GlassGlTexture *output;
  const GlassGlTexture *latest;      /* The input, until the first pass on `output` copies it. */
  const GlassGlTexture *layer_input; /* What the panes of the present layer read. */
} Progress;

static guint
find_layer_end (GlassGlPicture picture, guint first)
{
  guint end = first + 1;

  while (end < picture.plan->panes->len && glass_gl_picture_pane (picture, end)->layer ==
                                               glass_gl_picture_pane (picture, first)->layer)
    end++;
  return end;
}

/* Whether a pane's rim lies on one from `first` on. A shadow alone makes too little difference. */
static gboolean
lies_on_batch (GlassGlPicture picture, guint first, guint index)
{
  const GlassPane *pane = glass_gl_picture_pane (picture, index);
  GlassBox body = glass_pane_body_box (pane, picture.plan);

  for (guint i = first; i < index && pane->edge.highlight.strength > 0; i++) {
    const GlassPane *under = glass_gl_picture_pane (picture, i);

    if (under->edge.dim > 0 ||
        !glass_box_is_empty (glass_box_intersect (body, glass_pane_body_box (under, picture.plan))))
      return TRUE;
  }
  return FALSE;
}

/* A batch ends before a pane that must see it, or for which there is no room. The faces of a batch
 * cover at most the area of the frame, which bounds the memory of the atlases. */
static guint
find_batch_end (const GlassGlDevice *device, GlassGlPicture picture, guint first, guint layer_end)
{
  double free_area = glass_box_area (glass_gl_picture_box (picture));
  int free_rows = device->max_texture_px;
  const GlassImage *wallpaper = NULL;

  for (guint i = first; i < layer_end; i++) {
    const GlassPane *pane = glass_gl_picture_pane (picture, i);
    GlassBox read = glass_gl_face_backdrop_box (pane, picture);
    gboolean is_second_wallpaper = wallpaper && pane->wallpaper && pane->wallpaper != wallpaper;

    free_area -= glass_box_area (glass_gl_zones (pane, picture).seen);
    free_rows -= read.y1 - read.y0 + GRID_MARGIN_CELLS;
    if (i > first && (pane->reads_output || !glass_box_is_empty (pane->overlap) ||
                      i % GLASS_GL_BATCH_PANES == 0 || is_second_wallpaper ||
                      lies_on_batch (picture, first, i) || free_area < 0 || free_rows < 0))
      return i;
    if (pane->wallpaper)
      wallpaper = pane->wallpaper;
  }
  return layer_end;
}

/* What a pane reads of the layer's input, with its `overlap` as drawn so far. */
static const GlassGlTexture *
add_overlap (GlassGlLayers *layers, const Progress *progress, const GlassPane *pane)
{
  GlassGlDevice *device = layers->resources.device;
  GlassBox reach = glass_gl_face_reach (pane, progress->picture);
  GlassBox drawn =
      glass_box_intersect (reach, glass_gl_picture_part (progress->picture, pane->overlap));

  if (glass_box_is_empty (drawn))
    return progress->layer_input;
  glass_gl_texture_match (device, &layers->overlap, progress->output);
  glass_gl_begin_copy (device, progress->layer_input, &layers->overlap, reach);
  glass_gl_copy (device, progress->latest, &layers->overlap, drawn);
  return &layers->overlap;
}

static const GlassGlTexture *
backdrop_of (GlassGlLayers *layers, const Progress *progress, const GlassPane *pane)
{
  GlassGlPicture picture = progress->picture;

  if (!pane->wallpaper)
    return pane->reads_output ? progress->latest : add_overlap (layers, progress, pane);

  const GlassGlTexture *whole =
      glass_gl_images_get (layers->resources.device, layers->resources.images, pane->wallpaper);

  if (picture.n_fields == 1)
    return whole;
  glass_gl_field_take (layers->resources.device, picture, whole, &layers->wallpaper_field,
                       glass_gl_picture_box (picture));
  return &layers->wallpaper_field;
}

static void
save_output (GlassGlDevice *device, const GlassGlTexture *output, GlassGlTexture *copy,
             GlassBox box)
{
  if (glass_box_is_empty (box))
    return;
  glass_gl_texture_match (device, copy, output);
  glass_gl_begin_copy (device, output, copy, box);
}

/* Keeps what panes `first` to `end` read of the layer's input, before it is drawn over. */
static void
save_layer_input (GlassGlLayers *layers, const Progress *progress, guint first, guint end)
{
  GlassBox box = {0};

  for (guint i = first; i < end; i++) {
    const GlassPane *pane = glass_gl_picture_pane (progress->picture, i);

    if (!pane->reads_output)
      box = glass_box_union (box, glass_gl_face_reach (pane, progress->picture));
  }
  save_output (layers->resources.device, progress->output, &layers->saved_input, box);
}

/* The first pass on a separate output is the only one that covers all of it. */
static void
begin_output_pass (GlassGlDevice *device, Progress *progress, GlassBox extent)
{
  const GlassGlTexture *output = progress->output;

  if (progress->latest == output)
    glass_gl_begin_pass (device, output, extent, GLASS_GL_KEEP);
  else
    glass_gl_begin_copy (device, progress->latest, output, glass_gl_whole (output).box);
  progress->latest = output;
}

static void
draw_batch (GlassGlLayers *layers, Progress *progress, guint first, guint end)
{
  GlassGlDevice *device = layers->resources.device;
  GlassGlPicture picture = progress->picture;
  const GlassGlTexture *frame =
      progress->latest == progress->output ? &layers->under : progress->latest;
  GlassGlFace *faces = layers->faces;
  GlassBox extent = {0}, outlines = {0};

  for (guint i = first; i < end; i++) {
    const GlassPane *pane = glass_gl_picture_pane (picture, i);

    glass_gl_pane_upload (&layers->resources, picture, i);
    faces[i - first] = (GlassGlFace){pane, i, backdrop_of (layers, progress, pane), frame};
    if (pane->shape.n_members > 0 || pane->shape.sdf)
      outlines = glass_box_union (outlines, glass_gl_zones (pane, picture).body);
    extent = glass_box_union (extent, glass_gl_pane_extent (pane, picture));
  }
  GST_LOG_OBJECT (device->context, "Drawing panes %u to %u as one batch", first, end - 1);
  if (frame == &layers->under)
    save_output (device, progress->output, &layers->under, outlines);
  glass_gl_faces_make (&layers->resources, &layers->atlases, faces, end - first, picture,
                       progress->output);
  begin_output_pass (device, progress, extent);
  device->gl->BlendFuncSeparate (GL_ONE, GL_SRC_ALPHA, GL_ZERO,
                                 layers->alpha == GLASS_GL_ALPHA_SCALED ? GL_SRC_ALPHA : GL_ONE);
  device->gl->Enable (GL_BLEND);
  for (guint i = first; i < end; i++)
    glass_gl_pane_draw (&layers->resources, picture, &faces[i - first], progress->output);
  device->gl->Disable (GL_BLEND);
}

static void
draw_picture (GlassGlLayers *layers, Progress *progress)
{
  GlassGlDevice *device = layers->resources.device;
  guint n_panes = progress->picture.plan->panes->len;

  for (guint first = 0, layer_end = 0; first < n_panes && !device->error;) {
    if (first == layer_end) {
      layer_end = find_layer_end (progress->picture, first);
      progress->layer_input = progress->latest;
    }

    guint end = find_batch_end (device, progress->picture, first, layer_end);
    gboolean overwrites_input = progress->layer_input == progress->output;

    if (overwrites_input)
      save_layer_input (layers, progress, end, layer_end);
    draw_batch (layers, progress, first, end);
    if (overwrites_input)
      progress->layer_input = &layers->saved_input;
    first = end;
  }
}

static void
draw_field (GlassGlLayers *layers, GlassGlPicture picture, const GlassGlTexture *frame)
{
  GlassGlDevice *device = layers->resources.device;
  GlassBox box = {0};

  for (guint i = 0; i < picture.plan->panes->len; i++) {
    const GlassPane *pane = glass_gl_picture_pane (picture, i);

    box = glass_box_union (box, glass_box_union (glass_gl_pane_extent (pane, picture),
                                                 glass_gl_face_reach (pane, picture)));
  }
  if (glass_box_is_empty (box))
    return;
  glass_gl_field_take (device, picture, frame, &layers->field, box);
  draw_picture (layers, &(Progress){picture, &layers->field, &layers->field});
  glass_gl_field_weave (device, picture, &layers->field, frame, box);
}

void
glass_gl_layers_draw (GlassGlLayers *layers, const GlassPlan *plan, int n_fields,
                      const GlassGlTexture *input, const GlassGlTexture *output, GlassGlAlpha alpha)
{
  GlassGlDevice *device = layers->resources.device;
  Progress frame = {{plan, 0, 1}, output, input};

  if (device->error)
    return;
  glass_gl_images_sweep (device, layers->resources.images);
  device->gl->BlendEquation (GL_FUNC_ADD);
  layers->alpha = alpha;
  if (n_fields == 1)
    draw_picture (layers, &frame);
  /* With fields, or with no pane, nothing has copied the input yet. */
  if (frame.latest != output)
    begin_output_pass (device, &frame, (GlassBox){0});
  for (int field = 0; field < n_fields && n_fields > 1; field++)
    draw_field (layers, (GlassGlPicture){plan, field, n_fields}, output);
  device->gl->BlendFunc (GL_ONE, GL_ZERO);
}
