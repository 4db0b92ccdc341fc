/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/blur.h"

/* A row is halved only while this much blur is left to do on it, which hides the interpolation. */
#define MIN_COARSE_SIGMA 2.5f
/* Half of that is enough for subsampled chroma, in a blur that is left on its coarse grid. */
#define MIN_COARSE_CHROMA_SIGMA 1.25f
/* Rows are averaged with equal weights, which lets stripes alias. So beyond 8 rows, each halving
 * needs twice the sigma. */
#define FREE_ROW_HALVINGS 3
#define MAX_ROW_HALVINGS 5
/* Up to this radius, each strip filters its own rows while they are in the cache. */
#define MAX_UNSHARED_RADIUS 4
#define COARSE_ROWS_PER_JOB 4

static int
halvings_for (float sigma, float min_sigma, int max)
{
  int halvings = 0;

  while (halvings < max && sigma >= min_sigma * (2 << halvings))
    halvings++;
  return halvings;
}

/* A `resampled` axis must keep its variance, where a sampled Gaussian would be too narrow. */
static void
set_weights (GlassFilter *filter, float variance, gboolean resampled)
{
  float weights[GLASS_MAX_FILTER_RADIUS + 1], total = 1;
  int rest = 1 << 15;

  filter->radius = MIN ((int) (3 * sqrtf (variance) + 0.4f), GLASS_MAX_FILTER_RADIUS);
  for (int i = 1; i <= filter->radius; i++) {
    weights[i] = resampled && filter->radius == 1 ? variance / (2 - 2 * variance)
                                                  : expf (-0.5f * i * i / variance);
    total += 2 * weights[i];
  }
  for (int i = 1; i <= filter->radius; i++) {
    filter->weights[i] = lrintf (weights[i] / total * 65536);
    rest -= filter->weights[i];
  }
  filter->weights[0] = rest;
  /* Each product loses half a bit. Any more than this could overflow. */
  filter->bias = MIN ((filter->radius + 1) / 2, 24);
}

/* Halving and upsampling blur too, and their variance comes off the filter's. */
static void
set_axes (GlassChannelBlur *blur, float sigma_x, float sigma_y, float min_sigma)
{
  blur->x.halvings = halvings_for (sigma_x, min_sigma, GLASS_BLUR_MAX_HALVINGS);
  blur->y.halvings = MAX (halvings_for (sigma_y, min_sigma, FREE_ROW_HALVINGS),
                          halvings_for (sigma_y / 2, MIN_COARSE_SIGMA, MAX_ROW_HALVINGS));

  float x_cell = 1 << 2 * blur->x.halvings, y_cell = 1 << 2 * blur->y.halvings;
  float y_spent = y_cell > 1 ? (y_cell - 1) / 12 + (2 * y_cell + 1) / 12 : 0;

  set_weights (&blur->x.filter, (sigma_x * sigma_x - (x_cell - 1) / 2) / x_cell,
               blur->channel->x_sub);
  set_weights (&blur->y.filter, (sigma_y * sigma_y - y_spent) / y_cell, blur->channel->y_sub);
}

static int
doublings (const GlassChannelBlur *blur)
{
  return blur->x.halvings + blur->x_up;
}

/* Where a row of the result lies among the coarse rows, over 65536. */
static int
coarse_position (const GlassChannelBlur *blur, int row)
{
  int quarters =
      (2 * row + 1) * (1 << (1 - blur->y_up)) - 2 + (blur->y_up > 0 && blur->channel->y_cosited);

  return (quarters + 2 - (2 << blur->y.halvings)) * (1 << (14 - blur->y.halvings));
}

static GlassSpan
coarse_rows (const GlassChannelBlur *blur, GlassSpan rows)
{
  return (GlassSpan){(coarse_position (blur, rows.from) >> 16) - blur->y.filter.radius,
                     ((coarse_position (blur, rows.to - 1) + 65535) >> 16) + 1 +
                         blur->y.filter.radius};
}

static GlassSpan
coarser (GlassSpan span)
{
  return (GlassSpan){(span.from >> 1) - 1, ((span.to + 1) >> 1) + 1};
}

/* The samples of a row that its coarse columns are made from. */
static GlassSpan
source_columns (const GlassChannelBlur *blur, GlassSpan coarse)
{
  int step = 1 << blur->x.halvings;

  return (GlassSpan){(coarse.from - blur->x.filter.radius - 1) * step + 1,
                     (coarse.to + blur->x.filter.radius + 1) * step - 1};
}

static void
lay_out (GlassBlurGrid *grid, const GlassChannelBlur *blur, GlassBox box)
{
  grid->columns = (GlassSpan){box.x0, box.x1};
  for (int i = 0; i < doublings (blur); i++)
    grid->columns = coarser (grid->columns);
  grid->rows = coarse_rows (blur, (GlassSpan){box.y0, box.y1});
  grid->stride = glass_row_stride (grid->columns.to - grid->columns.from);
}

static void
reserve_rows (GlassBlurGrid *grid)
{
  glass_scratch_reserve (&grid->scratch,
                         sizeof (guint16) * grid->stride * (grid->rows.to - grid->rows.from));
}

static guint16 *
grid_row (const GlassBlurGrid *grid, int row)
{
  return (guint16 *) grid->scratch.memory + (gsize) (row - grid->rows.from) * grid->stride;
}

/* The frame's edge is mirrored before anything is averaged, since it may fall within a cell. */
static void
read_row (const GlassKernels *kernels, const GlassChannelBlur *blur, guint16 *out,
          GlassSpan columns, int coarse_row)
{
  const GlassChannel *channel = blur->channel;
  const guint8 *rows[1 << MAX_ROW_HALVINGS];
  int from = MAX (columns.from, 0), to = MIN (columns.to, channel->width);
  int n_rows = 1 << blur->y.halvings, first = coarse_row * n_rows;
  guint16 *inside = out + (from - columns.from), *end = inside + (to - from);

  for (int i = 0; i < n_rows; i++)
    rows[i] = glass_channel_at (channel, from, glass_mirror (first + i, channel->height));
  kernels->read (inside, rows, blur->y.halvings, to - from, blur->packing);

  /* A margin can be a cell longer than what was read. The far end has no weight to speak of. */
  for (int i = 0; i < from - columns.from; i++)
    inside[-1 - i] = inside[glass_mirror (i, to - from)];
  for (int i = 0; i < columns.to - to; i++)
    end[i] = end[-1 - glass_mirror (i, to - from)];
}

static void
fill_rows (const GlassKernels *kernels, const GlassChannelBlur *blur, const GlassBlurGrid *grid,
           GlassSpan rows, GlassScratch *spare)
{
  GlassSpan coarse = grid->columns, columns = source_columns (blur, coarse);
  int stride = glass_row_stride (columns.to - columns.from), radius = blur->x.filter.radius;
  guint16 *buffers = glass_scratch_reserve (spare, sizeof *buffers * 2 * stride);
  const guint16 *taps[2 * GLASS_MAX_FILTER_RADIUS + 1];

  for (int i = 0; i <= 2 * radius; i++)
    taps[i] = buffers + blur->x.halvings % 2 * stride + i;
  for (int row = rows.from; row < rows.to; row++) {
    read_row (kernels, blur, radius > 0 ? buffers : grid_row (grid, row), columns, row);
    for (int i = 0, n = columns.to - columns.from; i < blur->x.halvings; i++) {
      n = n / 2 - 1;
      kernels->halve (buffers + (i + 1) % 2 * stride, buffers + i % 2 * stride, n);
    }
    if (radius > 0)
      kernels->filter (grid_row (grid, row), taps + radius, &blur->x.filter,
                       coarse.to - coarse.from);
  }
}

gboolean
glass_blur_has_cells (float sigma_px, GlassGrid grid)
{
  return halvings_for (sigma_px / MAX (grid.column_px, grid.row_px), MIN_COARSE_SIGMA, 1) > 0;
}

void
glass_blur_set (GlassBlur *blur, const GlassKernels *kernels, const GlassSurface *source,
                float sigma_x_px, float sigma_y_px, GlassBox box, gboolean to_cells)
{
  GlassChannelBlur *end = blur->channels + source->n_channels;

  blur->kernels = kernels;
  blur->n_channels = source->n_channels;
  blur->x_shift = blur->y_shift = to_cells ? GLASS_BLUR_MAX_HALVINGS : 0;
  for (GlassChannelBlur *one = blur->channels; one < end; one++) {
    const GlassChannel *channel = one->channel = &source->channels[one - blur->channels];
    gboolean is_chroma = source->decoding.has_chroma && channel->x_sub;

    set_axes (one,
              MIN (sigma_x_px / source->grid.column_px, GLASS_MAX_FRAME_PX) / (1 << channel->x_sub),
              sigma_y_px / source->grid.row_px / (1 << channel->y_sub),
              to_cells && is_chroma ? MIN_COARSE_CHROMA_SIGMA : MIN_COARSE_SIGMA);
    blur->x_shift = MIN (blur->x_shift, one->x.halvings + channel->x_sub);
    blur->y_shift = MIN (blur->y_shift, one->y.halvings + channel->y_sub);
  }
  blur->box = glass_level_cells (&(GlassLevel){{blur->x_shift}, {blur->y_shift}}, box);
  /* The frame is mirrored, so a cell before its edge would be the same as the first. */
  blur->box.x0 = MAX (blur->box.x0, 0);
  blur->box.y0 = MAX (blur->box.y0, 0);
  for (GlassChannelBlur *one = blur->channels; one < end; one++) {
    one->x_up = one->channel->x_sub - blur->x_shift;
    one->y_up = one->channel->y_sub - blur->y_shift;
    one->packing = glass_packing_for_reading (one->channel->packing, one->y.halvings);
    one->shared = to_cells || one->y.filter.radius > MAX_UNSHARED_RADIUS;
    lay_out (&one->shared_grid, one, blur->box);
  }
}

GlassBox
glass_blur_reach (const GlassBlur *blur)
{
  GlassBox reach = {0};

  for (int c = 0; c < blur->n_channels; c++) {
    const GlassChannelBlur *one = &blur->channels[c];
    GlassSpan columns = source_columns (one, one->shared_grid.columns);
    GlassSpan rows = one->shared_grid.rows;
    int across = 1 << one->channel->x_sub, down = 1 << one->channel->y_sub;
    int n_rows = 1 << one->y.halvings;

    rows = (GlassSpan){rows.from * n_rows, rows.to * n_rows};
    glass_mirror_range (&rows.from, &rows.to, one->channel->height);
    reach = glass_box_union (reach, (GlassBox){columns.from * across, rows.from * down,
                                               columns.to * across, rows.to * down});
  }
  return reach;
}

/* A job takes the same part of each channel: in a packed format, that is the same memory. */
static void
fill_shared_rows (gpointer data, int job, int worker)
{
  GlassBlur *blur = data;

  for (GlassChannelBlur *one = blur->channels; one < blur->channels + blur->n_channels; one++) {
    GlassSpan rows = one->shared_grid.rows;
    int n_rows = rows.to - rows.from;

    if (one->shared)
      fill_rows (blur->kernels, one, &one->shared_grid,
                 (GlassSpan){rows.from + n_rows * job / blur->n_jobs,
                             rows.from + n_rows * (job + 1) / blur->n_jobs},
                 &one->readers[worker].spare);
  }
}

void
glass_blur_prepare (GlassBlur *blur, GlassTaskRunner *runner)
{
  blur->n_jobs = 0;
  for (GlassChannelBlur *one = blur->channels; one < blur->channels + blur->n_channels; one++)
    if (one->shared) {
      GlassSpan rows = one->shared_grid.rows;

      reserve_rows (&one->shared_grid);
      blur->n_jobs = MAX (blur->n_jobs, (rows.to - rows.from) / COARSE_ROWS_PER_JOB + 1);
    }
  glass_task_runner_run (runner, blur->n_jobs, fill_shared_rows, blur);
}

void
glass_blur_open (GlassBlur *blur, int channel, int worker, GlassBox part)
{
  GlassChannelBlur *one = &blur->channels[channel];
  GlassBlurReader *reader = &one->readers[worker];

  reader->columns[0] = (GlassSpan){part.x0, part.x1};
  for (int i = 0; i < doublings (one); i++)
    reader->columns[i + 1] = coarser (reader->columns[i]);
  reader->grid = one->shared ? &one->shared_grid : &reader->own_grid;
  if (!one->shared) {
    lay_out (&reader->own_grid, one, part);
    reserve_rows (&reader->own_grid);
    fill_rows (blur->kernels, one, &reader->own_grid, reader->own_grid.rows, &reader->spare);
  }
  reader->held[0] = reader->held[1] = G_MININT;
  reader->stride = glass_row_stride (part.x1 - part.x0 + 8);
  glass_scratch_reserve (&reader->scratch, sizeof (guint16) * 3 * reader->stride);
}

static guint16 *
reader_buffer (const GlassBlurReader *reader, int index)
{
  return (guint16 *) reader->scratch.memory + index * reader->stride;
}

/* Filters down the columns, then upsamples the row to its full length. The passes alternate with
 * buffer 2, so that the last writes to the row's own buffer. */
static void
finish_row (const GlassKernels *kernels, const GlassChannelBlur *blur, GlassBlurReader *reader,
            int row)
{
  const GlassSpan *columns = reader->columns;
  int slot = row & 1, level = doublings (blur), radius = blur->y.filter.radius;
  const guint16 *taps[2 * GLASS_MAX_FILTER_RADIUS + 1];
  const guint16 *in =
      grid_row (reader->grid, row) + (columns[level].from - reader->grid->columns.from);

  if (radius > 0) {
    guint16 *out = reader_buffer (reader, level % 2 ? 2 : slot);

    for (int i = -radius; i <= radius; i++)
      taps[radius + i] = in + i * reader->grid->stride;
    kernels->filter (out, taps + radius, &blur->y.filter, columns[level].to - columns[level].from);
    in = out;
  }
  for (; level > 0; level--) {
    guint16 *out = reader_buffer (reader, level % 2 ? slot : 2);

    kernels->upsample (out, in + 1, level == 1 && blur->x_up > 0 && blur->channel->x_cosited,
                       columns[level].to - columns[level].from - 2);
    in = out + (columns[level - 1].from & 1);
  }
  reader->held[slot] = row;
  reader->rows[slot] = in;
}

GlassRowMix
glass_blur_read (GlassBlur *blur, int channel, int worker, int row)
{
  GlassChannelBlur *one = &blur->channels[channel];
  GlassBlurReader *reader = &one->readers[worker];
  int position = coarse_position (one, row);
  int above = position >> 16, below = (position + 65535) >> 16;

  for (int coarse = above; coarse <= below; coarse++)
    if (reader->held[coarse & 1] != coarse)
      finish_row (blur->kernels, one, reader, coarse);
  return glass_row_mix (reader->rows[above & 1], reader->rows[below & 1], position & 65535);
}

const guint16 *
glass_blur_read_mixed (GlassBlur *blur, int channel, int worker, int row)
{
  GlassRowMix rows = glass_blur_read (blur, channel, worker, row);
  GlassBlurReader *reader = &blur->channels[channel].readers[worker];
  GlassSpan columns = reader->columns[0];

  if (rows.weight == 0)
    return rows.near;
  blur->kernels->mix (reader_buffer (reader, 2), rows, columns.to - columns.from);
  return reader_buffer (reader, 2);
}

void
glass_blur_clear (GlassBlur *blur)
{
  for (GlassChannelBlur *one = blur->channels; one < blur->channels + 3; one++) {
    glass_scratch_clear (&one->shared_grid.scratch);
    for (int worker = 0; worker < GLASS_MAX_WORKERS; worker++) {
      glass_scratch_clear (&one->readers[worker].own_grid.scratch);
      glass_scratch_clear (&one->readers[worker].scratch);
      glass_scratch_clear (&one->readers[worker].spare);
    }
  }
}
