/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/backdrop.h"

#include "cpu/edgemap.h"

#define ROWS_PER_JOB 32

/* One image while it is made from others. */
typedef struct {
  GlassBackdropImages *backdrop;
  const GlassMix *mix;
  GlassPlanes levels[GLASS_MAX_LEVELS]; /* Those of the mix, with the columns of `out`. */
  GlassPlanes out;
} Mixing;

void
glass_backdrop_clear (GlassBackdropImages *backdrop)
{
  glass_base_level_clear (&backdrop->base);
  glass_level_images_clear (&backdrop->levels);
  for (int kind = 0; kind < GLASS_N_MIXES; kind++) {
    glass_scratch_clear (&backdrop->image_memory[kind]);
    glass_scratch_clear (&backdrop->row_memory[kind]);
    glass_scratch_clear (&backdrop->texel_memory[kind]);
  }
  for (int level = 0; level < GLASS_MAX_LEVELS; level++)
    glass_scratch_clear (&backdrop->widened[level]);
  glass_scratch_clear (&backdrop->extended_memory);
  for (int worker = 0; worker < GLASS_MAX_WORKERS; worker++)
    glass_scratch_clear (&backdrop->spares[worker]);
}

static gboolean
has_base_level (const GlassPyramid *pyramid)
{
  return pyramid->n_levels > 0 && !glass_box_is_empty (pyramid->levels[0].box);
}

/* HDR is converted at half size, unless something finer than that is read. */
static int
extended_shift (const GlassFace *face, const GlassPyramid *pyramid, GlassGrid grid)
{
  const GlassLevel *boxes = &pyramid->levels[1];

  return (pyramid->n_levels < 2 || (boxes->x.shift > 0 && boxes->y.shift > 0)) &&
         (!has_base_level (pyramid) || glass_base_level_has_cells (face, grid));
}

/* Subsampled chroma is interpolated from its neighbours. */
static GlassBox
with_neighbours (GlassBox box, const GlassSurface *source)
{
  return glass_box_is_empty (box)
             ? box
             : glass_box_intersect (glass_box_grow (box, 6, 3), glass_surface_box (source));
}

GlassBox
glass_backdrop_set (GlassBackdropImages *backdrop, const GlassKernels *kernels,
                    const GlassPane *pane, const GlassPlan *plan, const GlassPyramid *pyramid,
                    const GlassSurface *source)
{
  GlassBox boxes = glass_pyramid_reach (pyramid, glass_surface_box (source)), base = {0};

  backdrop->kernels = kernels;
  backdrop->pyramid = pyramid;
  backdrop->video = backdrop->source = source;
  backdrop->input = glass_trace_input (pane, plan, source->grid);
  if (source->hdr) {
    backdrop->extended =
        glass_extended_lay_out (source, extended_shift (&pane->face, pyramid, source->grid));
    backdrop->source = &backdrop->extended;
  }
  if (has_base_level (pyramid))
    base = glass_base_level_set (&backdrop->base, kernels, &pane->face, backdrop->source,
                                 pyramid->levels[0].box);
  backdrop->reach = glass_box_union (with_neighbours (boxes, source), base);
  return source->hdr ? with_neighbours (backdrop->reach, source) : backdrop->reach;
}

/* As if the cells of an image were the pixels. */
static GlassTraceInput
input_on (const GlassBackdropImages *backdrop, const GlassPlanes *image)
{
  GlassTraceInput input = backdrop->input;
  GlassGrid *grid = &input.grid;

  grid->top_px += grid->row_px * ((1 << image->y_shift) - 1) / 2;
  grid->column_px *= 1 << image->x_shift;
  grid->row_px *= 1 << image->y_shift;
  return input;
}

static GlassPlanes
planes_like (GlassScratch *scratch, const GlassLevel *level, GlassBox box)
{
  GlassPlanes image = glass_planes_in (scratch, box);

  image.x_shift = level->x.shift;
  image.y_shift = level->y.shift;
  return image;
}

static GlassLevelRow
level_row (const Mixing *mixing, int level, int y)
{
  const GlassPlanes *image = &mixing->levels[level];

  return glass_planes_row_between (image, y * (1 << GLASS_SUBPIXEL_BITS),
                                   image->y_shift - mixing->out.y_shift);
}

/* Lays each level that the row wants over the finer ones. */
static void
mix_row (const Mixing *mixing, const gint16 *wanted, int y)
{
  const GlassMix *mix = mixing->mix;
  int x = mixing->out.box.x0, n = mixing->out.box.x1 - x;
  gint16 least = G_MAXINT16, most = 0;

  for (int i = 0; i < n; i++) {
    least = MIN (least, wanted[i]);
    most = MAX (most, wanted[i]);
  }

  int level = CLAMP (least >> GLASS_LEVEL_BITS, mix->first, mix->last - 1);
  GlassLevelRow finer = level_row (mixing, level, y);

  do {
    GlassLevelRow coarser = level_row (mixing, level + 1, y);

    for (int c = 0; c < 3; c++)
      mixing->backdrop->kernels->mix_levels (
          glass_planes_row (&mixing->out, c, y), glass_level_row_mix (&finer, c, x),
          glass_level_row_mix (&coarser, c, x), wanted, level, n);
    finer = glass_planes_row_between (&mixing->out, y * (1 << GLASS_SUBPIXEL_BITS), 0);
    finer.below = finer.above; /* The next row may be another thread's. */
  } while (++level < mix->last && most > level << GLASS_LEVEL_BITS);
}

static void
mix_rows (gpointer data, int job, int worker)
{
  const Mixing *mixing = data;
  GlassBackdropImages *backdrop = mixing->backdrop;
  GlassTraceInput input = input_on (backdrop, &mixing->out);
  GlassBox box = mixing->out.box;
  int top = box.y0 + job * ROWS_PER_JOB, n = box.x1 - box.x0;
  gint16 level = lrintf (mixing->mix->view.level * (1 << GLASS_LEVEL_BITS));
  gint16 *wanted =
      glass_scratch_reserve (&backdrop->spares[worker], sizeof *wanted * glass_row_stride (n));

  for (int i = 0; i < n; i++)
    wanted[i] = level;
  for (int y = top; y < MIN (top + ROWS_PER_JOB, box.y1); y++) {
    if (level < 0)
      backdrop->kernels->trace_levels (wanted, &input, box.x0, y, n);
    mix_row (mixing, wanted, y);
  }
}

/* The result is in `memory`, unless it is just one level. */
static GlassPlanes
mix_levels (GlassBackdropImages *backdrop, GlassTaskRunner *runner, const GlassMix *mix,
            GlassScratch *memory)
{
  if (mix->last == mix->first)
    return backdrop->levels.images[mix->first];

  const GlassLevel *grid = &backdrop->pyramid->levels[mix->first];
  GlassBox box = glass_level_cells (grid, mix->read);
  Mixing mixing = {backdrop, mix, .out = planes_like (memory, grid, box)};

  for (int level = mix->first; level <= mix->last; level++) {
    GlassPlanes image = backdrop->levels.images[level];
    int halvings = image.y_shift - grid->y.shift;

    image = glass_planes_crop (image, (GlassBox){image.box.x0, (box.y0 >> halvings) - 1,
                                                 image.box.x1, (box.y1 >> halvings) + 2});
    mixing.levels[level] =
        glass_planes_widen (&image, 3, backdrop->kernels, &backdrop->widened[level],
                            backdrop->spares, grid->x.shift, box.x0, box.x1);
  }
  glass_task_runner_run (runner, (box.y1 - box.y0 + ROWS_PER_JOB - 1) / ROWS_PER_JOB, mix_rows,
                         &mixing);
  return mixing.out;
}

static GlassPlanes
move_image (GlassBackdropImages *backdrop, const GlassMix *mix, const GlassTexels *image,
            GlassScratch *memory)
{
  GlassBox box = mix->box;
  GlassPlanes out = planes_like (memory, &backdrop->pyramid->levels[mix->grid], box);
  GlassTraceInput input = input_on (backdrop, &out);
  int n = GST_ROUND_UP_N (box.x1 - box.x0, GLASS_BLOCK);
  GlassShifts *shifts =
      glass_scratch_reserve (backdrop->spares, (n / GLASS_BLOCK + 1) * sizeof *shifts);
  GlassSources sources = glass_sources_in (backdrop->widened, n);

  for (int y = box.y0; y < box.y1; y++) {
    guint16 *row[3] = {glass_planes_row (&out, 0, y), glass_planes_row (&out, 1, y),
                       glass_planes_row (&out, 2, y)};

    backdrop->kernels->trace_moves (shifts, &input, mix, backdrop->input.grid, box.x0, y, n);
    backdrop->kernels->locate (sources, image, &(GlassReads){0, 0, sizeof *shifts, shifts}, n);
    backdrop->kernels->gather (row, image, sources, n);
  }
  return out;
}

static void
make_image (GlassBackdropImages *backdrop, GlassTaskRunner *runner, GlassMixKind kind)
{
  const GlassMix *mix = &backdrop->pyramid->mixes[kind];
  GlassScratch *memory = &backdrop->image_memory[kind], *row_memory = &backdrop->row_memory[kind];
  gboolean is_moved = glass_mix_is_moved (mix);
  GlassPlanes image = mix_levels (backdrop, runner, mix, is_moved ? row_memory : memory);

  if (!is_moved && mix->first > 0)
    image = glass_planes_crop (image, mix->box);
  if (is_moved || kind == GLASS_MIX_OUTER ||
      (kind == GLASS_MIX_LENS && backdrop->input.lens_px > 0))
    backdrop->texels[kind] =
        glass_planes_interleave (&image, backdrop->kernels, &backdrop->texel_memory[kind]);
  if (is_moved)
    image = move_image (backdrop, mix, &backdrop->texels[kind], memory);
  if (kind != GLASS_MIX_OUTER)
    backdrop->rows[kind] = glass_planes_widen (&image, 3, backdrop->kernels, row_memory,
                                               backdrop->spares, 0, mix->shown.x0, mix->shown.x1);
}

static void
read_source (GlassBackdropImages *backdrop, GlassTaskRunner *runner)
{
  if (backdrop->video->hdr && !glass_box_is_empty (backdrop->reach))
    glass_extended_fill (&backdrop->extended, &backdrop->extended_memory, &backdrop->levels,
                         backdrop->kernels, runner, backdrop->video, backdrop->reach);
  glass_level_images_make (&backdrop->levels, backdrop->kernels, runner, backdrop->pyramid,
                           backdrop->source);
  if (has_base_level (backdrop->pyramid))
    glass_base_level_prepare (&backdrop->base, runner);
}

GlassPlanes
glass_backdrop_make_cells (GlassBackdropImages *backdrop, GlassTaskRunner *runner)
{
  read_source (backdrop, runner);
  return glass_base_level_make (&backdrop->base, runner);
}

void
glass_backdrop_make (GlassBackdropImages *backdrop, GlassTaskRunner *runner, gboolean with_lens)
{
  const GlassPyramid *pyramid = backdrop->pyramid;

  read_source (backdrop, runner);
  if (has_base_level (pyramid) && with_lens)
    backdrop->levels.images[0] = glass_base_level_make (&backdrop->base, runner);
  for (int kind = 0; kind < GLASS_N_MIXES; kind++)
    if (!glass_box_is_empty (pyramid->mixes[kind].shown) && (with_lens || kind != GLASS_MIX_LENS))
      make_image (backdrop, runner, kind);
}
