/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/renderer.h"

#include "cpu/copy.h"
#include "cpu/frost.h"
#include "cpu/layer.h"
#include "cpu/probe.h"

/* Fitted: with less to do than this, a thread costs more than it saves. */
#define PIXELS_PER_WORKER 300000
#define COPIED_PIXELS_PER_DRAWN 8
#define HDR_COST 2
/* Authored: how many panes may come or go at once before the later ones are traced again. */
#define MAX_SLOT_SHIFT 16

static void
clear_slot (gpointer data)
{
  GlassSlot *slot = data;

  glass_edge_map_free (slot->edge_map);
  g_clear_pointer (&slot->cache, glass_strip_cache_free);
}

GlassCpuRenderer *
glass_cpu_renderer_new (void)
{
  GlassCpuRenderer *renderer = g_new0 (GlassCpuRenderer, 1);

  renderer->n_processors = g_get_num_processors ();
  renderer->kernels = glass_kernels_choose ();
  renderer->runner = glass_task_runner_new ();
  renderer->slots = g_array_new (FALSE, FALSE, sizeof (GlassSlot));
  g_array_set_clear_func (renderer->slots, clear_slot);
  return renderer;
}

void
glass_cpu_renderer_free (GlassCpuRenderer *renderer)
{
  glass_task_runner_free (renderer->runner);
  g_array_unref (renderer->slots);
  glass_backdrop_clear (&renderer->backdrop);
  for (int i = 0; i < GLASS_MAX_WORKERS; i++)
    glass_blender_clear (&renderer->blenders[i]);
  glass_scratch_clear (&renderer->snapshot);
  glass_scratch_clear (&renderer->overlap);
  glass_recolourer_clear (&renderer->recolourer);
  g_free (renderer);
}

static const GlassSprite *
sprite_of (const GlassPass *pass, const GlassPane *pane, guint index)
{
  return &g_array_index (pass->plan->sprites, GlassSprite, pane->first_sprite + index);
}

static GlassBox
sprite_box (const GlassPass *pass, const GlassSprite *sprite)
{
  return glass_surface_field_box (&pass->target, glass_sprite_box (sprite, pass->plan));
}

/* NULL for SDR. */
static const GlassColourSpace *
hdr_for (GlassCpuRenderer *renderer, const GstVideoColorimetry *colorimetry)
{
  if (!glass_colorimetry_is_hdr (colorimetry))
    return NULL;
  if (!gst_video_colorimetry_is_equal (colorimetry, &renderer->hdr_colorimetry)) {
    renderer->hdr = glass_colour_space (colorimetry);
    renderer->hdr_colorimetry = *colorimetry;
  }
  return &renderer->hdr;
}

static GlassSurface
surface_of (const GlassPass *pass, const GstVideoFrame *frame)
{
  GlassSurface surface;

  glass_surface_init (&surface, frame, pass->plan);
  glass_surface_take_field (&surface, pass->field, pass->n_fields);
  surface.hdr = hdr_for (pass->renderer, &frame->info.colorimetry);
  return surface;
}

static GlassBox
set_backdrop (const GlassPass *pass, guint index, const GlassSurface *source)
{
  const GlassPane *pane = &pass->panes[index];

  return glass_backdrop_set (&pass->renderer->backdrop, pass->renderer->kernels, pane, pass->plan,
                             &glass_pass_slot (pass, index)->pyramid, source);
}

static void
trace_pane (const GlassPass *pass, guint index)
{
  const GlassPane *pane = &pass->panes[index];
  GlassSlot *slot = glass_pass_slot (pass, index);

  glass_edge_map_update (slot->edge_map, pass->renderer->kernels, pass->renderer->runner, pane,
                         pass->plan, &pass->target);
  glass_pyramid_plan (&slot->pyramid, pane, pass->plan, pass->target.grid,
                      glass_surface_box (&pass->target), slot->edge_map->seen);
  glass_strip_cache_update (&slot->cache, slot->edge_map, pane, &pass->target);
  slot->snapshot = (GlassBox){0};
  slot->reach = set_backdrop (pass, index, &pass->target);
  slot->touched = slot->edge_map->box;
  for (guint i = 0; i < pane->n_sprites; i++)
    slot->touched = glass_box_union (slot->touched, sprite_box (pass, sprite_of (pass, pane, i)));
}

static void
draw_pane (const GlassPass *pass, guint index, const GstVideoFrame *input)
{
  GlassCpuRenderer *renderer = pass->renderer;
  const GlassPane *pane = &pass->panes[index];
  const GlassEdgeMap *edge_map = glass_pass_slot (pass, index)->edge_map;
  GlassDrawContext context = {renderer->kernels, renderer->runner, &pass->target,
                              renderer->blenders, glass_pass_slot (pass, index)->cache};
  GstVideoFrame backdrop = glass_layer_add_overlap (pass, index, input);
  GlassSurface source = surface_of (pass, &backdrop);

  if (pane->wallpaper) {
    glass_surface_init_image (&source, pane->wallpaper, pass->plan);
    glass_surface_take_field (&source, pass->field, pass->n_fields);
    if (pass->plan->is_extended)
      glass_extended_rescale (&source);
  }
  set_backdrop (pass, index, &source);
  if (glass_frost_applies (pane, source.grid))
    glass_frost_draw (&context, pane, &renderer->backdrop, &source);
  else
    glass_draw_pane (&context, pane, edge_map, &renderer->backdrop);
  for (guint i = 0; i < pane->n_sprites; i++) {
    const GlassSprite *sprite = sprite_of (pass, pane, i);

    glass_draw_sprite (&context, sprite, sprite_box (pass, sprite));
  }
}

/* `input` holds the frame as the layer finds it, and may be the output itself. */
static void
draw_layer (const GlassPass *pass, guint first, guint end, const GstVideoFrame *input)
{
  for (guint i = first; i < end; i++)
    trace_pane (pass, i);

  GstVideoFrame snapshot =
      input == pass->output ? glass_layer_take_snapshot (pass, first, end) : *input;

  for (guint i = first; i < end; i++)
    draw_pane (pass, i,
               pass->panes[i].reads_output                                ? pass->output
               : glass_box_is_empty (glass_pass_slot (pass, i)->snapshot) ? input
                                                                          : &snapshot);
}

static gboolean
slot_fits (const GlassPass *pass, guint slot, guint pane)
{
  return glass_edge_map_fits (glass_pass_slot (pass, slot)->edge_map, &pass->panes[pane],
                              &pass->target);
}

/* A pane that comes or goes moves the later ones along. Each takes the slot that has its outline
 * already, so that it is not traced again. */
static void
match_slots (const GlassPass *pass)
{
  guint n_slots = pass->renderer->slots->len / pass->n_fields, n_panes = pass->plan->panes->len;

  for (guint i = 0; i < n_panes; i++)
    for (guint other = i - MIN (i, MAX_SLOT_SHIFT);
         other < MIN (i + MAX_SLOT_SHIFT, n_slots) && !slot_fits (pass, i, i); other++)
      if (slot_fits (pass, other, i) && !(other < n_panes && slot_fits (pass, other, other))) {
        GlassSlot slot = *glass_pass_slot (pass, i);

        *glass_pass_slot (pass, i) = *glass_pass_slot (pass, other);
        *glass_pass_slot (pass, other) = slot;
      }
}

static int
count_workers (const GlassPlan *plan, gboolean copies, guint max)
{
  GlassBox frame = {0, 0, plan->width, plan->height};
  double pixels = copies ? glass_box_area (frame) / COPIED_PIXELS_PER_DRAWN : 0;

  for (guint i = 0; i < plan->panes->len; i++) {
    const GlassPane *pane = &g_array_index (plan->panes, GlassPane, i);

    pixels += glass_box_area (pane->edge.dim > 0 ? frame : glass_pane_box (pane, plan));
  }
  return MIN (pixels * (plan->is_extended ? HDR_COST : 1) / PIXELS_PER_WORKER, max);
}

static gboolean
has_alpha_plane (const GstVideoFormatInfo *format)
{
  return format->n_components == 4 && format->plane[GST_VIDEO_COMP_A] > 0;
}

static gboolean
is_all_rewritten (const GlassPass *pass)
{
  return pass->plan->panes->len > 0 &&
         glass_frost_applies (pass->panes, (GlassGrid){pass->plan->pixel_aspect, pass->n_fields}) &&
         !glass_frame_has_padding (pass->output) && !has_alpha_plane (pass->output->info.finfo);
}

static GlassPass
begin_pass (GlassCpuRenderer *renderer, const GlassPlan *plan, const GstVideoFrame *input,
            GstVideoFrame *output)
{
  GlassPass pass = {renderer, plan, (const GlassPane *) plan->panes->data,
                    .n_fields = glass_surface_count_fields (input), .output = output};

  while (renderer->slots->len < plan->panes->len * pass.n_fields)
    g_array_append_vals (renderer->slots, &(GlassSlot){glass_edge_map_new ()}, 1);
  return pass;
}

void
glass_cpu_renderer_probe (GlassCpuRenderer *renderer, const GstVideoFrame *frame, GlassBox box,
                          GlassProbed *probed)
{
  GlassSurface surface;

  glass_surface_init (&surface, frame, &(GlassPlan){0});
  surface.hdr = hdr_for (renderer, &frame->info.colorimetry);
  glass_probe_surface (renderer->kernels, &surface, box, probed);
}

void
glass_cpu_renderer_copy (GlassCpuRenderer *renderer, const GstVideoFrame *input,
                         GstVideoFrame *output, guint n_threads)
{
  guint pixels = input->info.width * input->info.height / COPIED_PIXELS_PER_DRAWN;

  if (input == output)
    return;
  glass_task_runner_set_size (
      renderer->runner, MIN (pixels / PIXELS_PER_WORKER, n_threads ?: renderer->n_processors));
  glass_frame_copy_whole (renderer->runner, output, input);
}

void
glass_cpu_renderer_draw (GlassCpuRenderer *renderer, const GlassPlan *plan,
                         const GstVideoFrame *input, GstVideoFrame *output, guint n_threads)
{
  plan = glass_recolour (&renderer->recolourer, plan, &input->info.colorimetry);

  GlassPass pass = begin_pass (renderer, plan, input, output);
  guint n_panes = plan->panes->len;

  glass_task_runner_set_size (
      renderer->runner, count_workers (plan, input != output, n_threads ?: renderer->n_processors));
  if (input != output && !is_all_rewritten (&pass))
    glass_frame_copy_whole (renderer->runner, output, input);

  for (; pass.field < pass.n_fields; pass.field++) {
    pass.target = surface_of (&pass, output);
    match_slots (&pass);
    for (guint first = 0, end = 0; first < n_panes; first = end) {
      while (end < n_panes && pass.panes[end].layer == pass.panes[first].layer)
        end++;
      draw_layer (&pass, first, end, first == 0 ? input : output);
    }
  }
}
