/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/layer.h"

#include "cpu/copy.h"

/* Subsampled chroma spreads an overlay this far. A field's last row may share that of the rows
 * before it. */
#define CHROMA_REACH_PX 2

static gboolean
reads_layer_input (const GlassPass *pass, guint index)
{
  const GlassPane *pane = &pass->panes[index];

  return !pane->reads_output && !pane->wallpaper &&
         !glass_box_is_empty (glass_pass_slot (pass, index)->reach);
}

/* In the rows of the whole frame. */
static GlassBox
find_snapshot (const GlassPass *pass, guint first, guint index)
{
  const GlassSlot *slot = glass_pass_slot (pass, index);

  /* A backdrop that is made by strips is read while its own pane is being drawn. */
  guint end = index + slot->edge_map->reads_by_strips;

  if (end == first || !reads_layer_input (pass, index))
    return (GlassBox){0};

  GlassBox reach = slot->reach;

  reach.y0 = MAX (reach.y0 - CHROMA_REACH_PX, 0);
  for (guint i = first; i < end; i++)
    if (glass_box_area (glass_box_intersect (
            glass_box_grow (glass_pass_slot (pass, i)->touched, CHROMA_REACH_PX, CHROMA_REACH_PX),
            reach)) > 0)
      return (GlassBox){reach.x0, reach.y0 * pass->n_fields, reach.x1, reach.y1 * pass->n_fields};
  return (GlassBox){0};
}

GstVideoFrame
glass_layer_take_snapshot (const GlassPass *pass, guint first, guint end)
{
  GlassBox bounds = {0};
  double total = 0;

  for (guint i = first; i < end; i++) {
    GlassBox box = glass_pass_slot (pass, i)->snapshot = find_snapshot (pass, first, i);

    bounds = glass_box_union (bounds, box);
    total += glass_box_area (box);
  }
  if (total == 0)
    return *pass->output;

  GstVideoFrame snapshot = glass_frame_in_scratch (&pass->renderer->snapshot, pass->output, bounds);

  if (total >= glass_box_area (bounds))
    glass_frame_copy (pass->renderer->runner, &snapshot, pass->output, bounds);
  for (guint i = first; i < end && total < glass_box_area (bounds); i++)
    glass_frame_copy (pass->renderer->runner, &snapshot, pass->output,
                      glass_pass_slot (pass, i)->snapshot);
  return snapshot;
}

GstVideoFrame
glass_layer_add_overlap (const GlassPass *pass, guint index, const GstVideoFrame *input)
{
  const GlassPane *pane = &pass->panes[index];
  GlassCpuRenderer *renderer = pass->renderer;

  if (glass_box_is_empty (pane->overlap) || !reads_layer_input (pass, index))
    return *input;

  GlassBox reach = glass_pass_slot (pass, index)->reach;

  reach.y0 = MAX (reach.y0 - CHROMA_REACH_PX, 0) * pass->n_fields;
  reach.y1 *= pass->n_fields;

  GlassBox drawn = glass_box_intersect (reach, pane->overlap);
  GstVideoFrame backdrop = glass_frame_in_scratch (&renderer->overlap, pass->output, reach);

  glass_frame_copy (renderer->runner, &backdrop, input, reach);
  if (!glass_box_is_empty (drawn))
    glass_frame_copy (renderer->runner, &backdrop, pass->output, drawn);
  return backdrop;
}
