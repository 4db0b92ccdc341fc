#include "cpu/renderer.h"

#include "cpu/copy.h"
#include "cpu/easel.h"
#include "cpu/face.h"
#include "cpu/frost.h"

/* Fitted: with less to do than this, a thread costs more than it saves. */
#define PIXELS_PER_WORKER 300000
#define COPIED_PIXELS_PER_DRAWN 8

typedef struct {
  GlassStencil *stencil;
  GlassBox touched;  /* With its sprites. */
  GlassBlur *wide;   /* Its wide blur, if it has that in common with others. */
  GlassBox snapshot; /* What it reads, if an earlier pane of its layer paints there; else empty. */
} Slot;

struct GlassCpuRenderer {
  const GlassKernels *kernels;
  GlassCrew *crew;
  guint n_processors;
  GArray *slots; /* For each pane, in each field. */
  GlassFaceMaker face, beneath;
  GlassBrush brushes[GLASS_MAX_WORKERS];
  GlassRoom snapshot;
  GlassBlur common_blur;
};

/* One field of one frame. */
typedef struct {
  GlassCpuRenderer *renderer;
  const GlassPlan *plan;
  const GlassPane *panes;
  int field, n_fields;
  GstVideoFrame *output;
  GlassSurface target;
} Pass;

static void
clear_slot (gpointer slot)
{
  glass_stencil_free (((Slot *) slot)->stencil);
}

GlassCpuRenderer *
glass_cpu_renderer_new (void)
{
  GlassCpuRenderer *renderer = g_new0 (GlassCpuRenderer, 1);

  renderer->kernels = glass_kernels_choose ();
  renderer->crew = glass_crew_new ();
  renderer->n_processors = g_get_num_processors ();
  renderer->slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  g_array_set_clear_func (renderer->slots, clear_slot);
  return renderer;
}

void
glass_cpu_renderer_free (GlassCpuRenderer *renderer)
{
  glass_crew_free (renderer->crew);
  g_array_unref (renderer->slots);
  glass_face_maker_clear (&renderer->face);
  glass_face_maker_clear (&renderer->beneath);
  for (int i = 0; i < GLASS_MAX_WORKERS; i++)
    glass_room_clear (&renderer->brushes[i].room);
  glass_room_clear (&renderer->snapshot);
  glass_blur_clear (&renderer->common_blur);
  g_free (renderer);
}

static double
area (GlassBox box)
{
  return glass_box_is_empty (box) ? 0 : (double) (box.x1 - box.x0) * (box.y1 - box.y0);
}

static Slot *
slot_of (const Pass *pass, guint pane)
{
  return &g_array_index (pass->renderer->slots, Slot, pane * pass->n_fields + pass->field);
}

static const GlassSprite *
sprite_of (const Pass *pass, const GlassPane *pane, guint index)
{
  return &g_array_index (pass->plan->sprites, GlassSprite, pane->first_sprite + index);
}

static GlassBox
sprite_box (const Pass *pass, const GlassSprite *sprite)
{
  return glass_surface_own_box (&pass->target, glass_sprite_box (sprite, pass->plan));
}

static GlassSurface
surface_of (const Pass *pass, const GstVideoFrame *frame)
{
  GlassSurface surface;

  glass_surface_init (&surface, frame, pass->plan);
  glass_surface_take_field (&surface, pass->field, pass->n_fields);
  return surface;
}

static void
trace_pane (const Pass *pass, guint index)
{
  const GlassPane *pane = &pass->panes[index];
  Slot *slot = slot_of (pass, index);

  glass_stencil_update (slot->stencil, pass->renderer->kernels, pass->renderer->crew, pane,
                        pass->plan, &pass->target);
  slot->snapshot = (GlassBox){0};
  slot->wide = NULL;
  slot->touched = slot->stencil->box;
  for (guint i = 0; i < pane->n_sprites; i++)
    slot->touched = glass_box_union (slot->touched, sprite_box (pass, sprite_of (pass, pane, i)));
}

static gboolean
reads_layer_input (const Pass *pass, guint index)
{
  const GlassPane *pane = &pass->panes[index];

  return !pane->reads_output && !pane->wallpaper &&
         !glass_box_is_empty (slot_of (pass, index)->stencil->seen);
}

static double
cost_of_blur (const Pass *pass, const GlassSurface *source, float sigma_px, GlassBox box)
{
  GlassBlur *blur = &pass->renderer->common_blur;

  glass_blur_set (blur, pass->renderer->kernels, source, sigma_px, sigma_px, box,
                  GLASS_BLUR_TO_PIXELS);
  return area (glass_blur_reach (blur));
}

/* Where the margins of neighbours' wide blurs overlap enough, one blur serves them all. */
static void
share_wide_blur (const Pass *pass, guint first, guint end, const GlassSurface *source)
{
  float sigma_px = 0;
  GlassBox bounds = {0};
  double apart = 0;

  for (guint i = first; i < end; i++)
    if (reads_layer_input (pass, i))
      sigma_px = MAX (sigma_px, pass->panes[i].face.wide_sigma_px);
  if (end - first < 2 || sigma_px < GLASS_BLUR_EAGER_SIGMA_PX)
    return;
  for (guint i = first; i < end; i++)
    if (reads_layer_input (pass, i) && pass->panes[i].face.wide_sigma_px == sigma_px) {
      bounds = glass_box_union (bounds, slot_of (pass, i)->stencil->seen);
      apart += cost_of_blur (pass, source, sigma_px, slot_of (pass, i)->stencil->seen);
    }
  if (cost_of_blur (pass, source, sigma_px, bounds) >= apart)
    return;

  glass_blur_prepare (&pass->renderer->common_blur, pass->renderer->crew);
  for (guint i = first; i < end; i++)
    if (reads_layer_input (pass, i) && pass->panes[i].face.wide_sigma_px == sigma_px)
      slot_of (pass, i)->wide = &pass->renderer->common_blur;
}

/* In the rows of the whole frame. */
static GlassBox
find_snapshot (const Pass *pass, guint first, guint index)
{
  const Slot *slot = slot_of (pass, index);

  if (!reads_layer_input (pass, index))
    return (GlassBox){0};

  GlassBox reach = glass_face_maker_set (&pass->renderer->face, pass->renderer->kernels,
                                         &pass->panes[index].face, &pass->target,
                                         slot->stencil->seen, slot->wide);

  if (glass_box_is_empty (reach))
    return reach;
  /* Chroma spreads paint a little. A field's last row may share that of the rows before it. */
  reach.y0 = MAX (reach.y0 - 2, 0);
  for (guint i = first; i < index; i++)
    if (area (glass_box_intersect (glass_box_grow (slot_of (pass, i)->touched, 2, 2), reach)) > 0)
      return (GlassBox){reach.x0, reach.y0 * pass->n_fields, reach.x1, reach.y1 * pass->n_fields};
  return (GlassBox){0};
}

/* Sets aside what the layer's panes read, wherever they would paint over it for each other. */
static GstVideoFrame
take_snapshot (const Pass *pass, guint first, guint end)
{
  GlassBox bounds = {0};
  double total = 0;

  for (guint i = first + 1; i < end; i++) {
    GlassBox box = slot_of (pass, i)->snapshot = find_snapshot (pass, first, i);

    bounds = glass_box_union (bounds, box);
    total += area (box);
  }
  if (total == 0)
    return *pass->output;

  GstVideoFrame snapshot = glass_frame_in_room (&pass->renderer->snapshot, pass->output, bounds);

  if (total >= area (bounds))
    glass_frame_copy (pass->renderer->crew, &snapshot, pass->output, bounds);
  for (guint i = first + 1; i < end && total < area (bounds); i++)
    glass_frame_copy (pass->renderer->crew, &snapshot, pass->output, slot_of (pass, i)->snapshot);
  return snapshot;
}

/* Added light must be added in R'G'B', to clip at white, and since chroma paint has no sign. */
static const GlassFacePlanes *
read_beneath (const Pass *pass, GlassBox box)
{
  static const GlassFace as_it_is = {.tone = {.gain = {1, 1, 1}, .chroma = {1, 1, 1}}};
  GlassCpuRenderer *renderer = pass->renderer;

  if (!pass->target.needs_encoding || glass_box_is_empty (box))
    return NULL;
  glass_face_maker_set (&renderer->beneath, renderer->kernels, &as_it_is, &pass->target, box, NULL);
  glass_face_maker_run (&renderer->beneath, renderer->crew);
  return &renderer->beneath.planes;
}

static void
draw_pane (const Pass *pass, guint index, const GstVideoFrame *backdrop)
{
  GlassCpuRenderer *renderer = pass->renderer;
  const GlassPane *pane = &pass->panes[index];
  const GlassStencil *stencil = slot_of (pass, index)->stencil;
  GlassEasel easel = {renderer->kernels, renderer->crew, &pass->target, renderer->brushes};
  GlassSurface source = surface_of (pass, backdrop);

  if (pane->wallpaper) {
    glass_surface_init_image (&source, pane->wallpaper, pass->plan);
    glass_surface_take_field (&source, pass->field, pass->n_fields);
  }
  if (glass_frost_suits (pane, pass->plan)) {
    glass_frost_draw (renderer->face.own_blurs, renderer->kernels, renderer->crew, &pane->face,
                      &source, &pass->target);
  } else {
    /* A shadow alone shows no face, but its blocks still look one up. */
    GlassBox seen = glass_box_is_empty (stencil->seen) ? (GlassBox){0, 0, 1, 1} : stencil->seen;

    glass_face_maker_set (&renderer->face, renderer->kernels, &pane->face, &source, seen,
                          slot_of (pass, index)->wide);
    glass_face_maker_run (&renderer->face, renderer->crew);
    glass_easel_draw_pane (&easel, stencil, &renderer->face.planes,
                           pane->edge.under > 0 ? read_beneath (pass, stencil->box) : NULL);
  }
  for (guint i = 0; i < pane->n_sprites; i++) {
    const GlassSprite *sprite = sprite_of (pass, pane, i);

    glass_easel_draw_sprite (&easel, sprite, sprite_box (pass, sprite));
  }
}

/* `input` holds the frame as the layer finds it, and may be the output itself. */
static void
draw_layer (const Pass *pass, guint first, guint end, const GstVideoFrame *input)
{
  GlassSurface source = surface_of (pass, input);

  for (guint i = first; i < end; i++)
    trace_pane (pass, i);
  share_wide_blur (pass, first, end, &source);

  GstVideoFrame snapshot = input == pass->output ? take_snapshot (pass, first, end) : *input;

  for (guint i = first; i < end; i++)
    draw_pane (pass, i,
               pass->panes[i].reads_output                        ? pass->output
               : glass_box_is_empty (slot_of (pass, i)->snapshot) ? input
                                                                  : &snapshot);
}

static int
count_workers (const GlassPlan *plan, gboolean copies, guint most)
{
  GlassBox frame = {0, 0, plan->width, plan->height};
  double pixels = copies ? area (frame) / COPIED_PIXELS_PER_DRAWN : 0;

  for (guint i = 0; i < plan->panes->len; i++) {
    const GlassPane *pane = &g_array_index (plan->panes, GlassPane, i);

    pixels += area (pane->edge.dim > 0 ? frame : glass_pane_box (pane, plan));
  }
  return MIN (pixels / PIXELS_PER_WORKER, most);
}

void
glass_cpu_renderer_draw (GlassCpuRenderer *renderer, const GlassPlan *plan,
                         const GstVideoFrame *input, GstVideoFrame *output, guint n_threads)
{
  Pass pass = {renderer, plan, (const GlassPane *) plan->panes->data,
               .n_fields = glass_surface_count_fields (input), .output = output};
  guint n_panes = plan->panes->len;

  glass_crew_set_size (
      renderer->crew,
      count_workers (plan, input != output, n_threads > 0 ? n_threads : renderer->n_processors));
  while (renderer->slots->len < n_panes * pass.n_fields)
    g_array_append_vals (renderer->slots, &(Slot){glass_stencil_new ()}, 1);
  if (input != output && !(n_panes > 0 && glass_frost_suits (pass.panes, plan)))
    glass_frame_copy (renderer->crew, output, input, (GlassBox){0, 0, plan->width, plan->height});

  for (; pass.field < pass.n_fields; pass.field++) {
    pass.target = surface_of (&pass, output);
    for (guint first = 0, end = 0; first < n_panes; first = end) {
      while (end < n_panes && pass.panes[end].layer == pass.panes[first].layer)
        end++;
      draw_layer (&pass, first, end, first == 0 ? input : output);
    }
  }
}
