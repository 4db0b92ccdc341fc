/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/pyramid.h"

#define ROWS_PER_JOB 32
/* A level is filtered in batches of a multiple of this many rows, and about this many entries. */
#define ROW_MULTIPLE 4
#define BATCH_ENTRIES 2048
#define MAX_ROWS_READ 32
/* Entries on either side of a row of samples, for the neighbours that subsampled chroma needs. */
#define PAD 2

/* One level while it is made. */
typedef struct {
  GlassLevelImages *levels;
  const GlassKernels *kernels;
  const GlassSurface *source;
  const GlassLevel *level;
  const GlassPlanes *before;
  GlassPlanes *image;
  GlassConstant across[GLASS_MAX_LEVEL_PAIRS], down[GLASS_MAX_LEVEL_PAIRS];
} Making;

void
glass_level_images_clear (GlassLevelImages *levels)
{
  for (int i = 0; i < GLASS_MAX_LEVELS; i++)
    glass_scratch_clear (&levels->memory[i]);
  for (int i = 0; i < GLASS_MAX_WORKERS; i++)
    glass_scratch_clear (&levels->spares[i]);
}

/* The mean of 1 << `halvings` rows from `y` on. Beyond the channel's edges is its nearest sample.
 */
INLINE void
read_samples (const GlassKernels *kernels, const GlassChannel *channel, guint16 *out, int from,
              int to, int y, int halvings)
{
  const guint8 *rows[MAX_ROWS_READ];
  int first = MAX (from, 0), n = MIN (to, channel->width) - first;

  for (int i = 0; i < 1 << halvings; i++)
    rows[i] = glass_channel_at (channel, first, CLAMP (y + i, 0, channel->height - 1));
  kernels->read (out + (first - from), rows, halvings, n,
                 glass_packing_for_reading (channel->packing, halvings));
  if (n < to - from)
    glass_row_extend (out + (first - from), n, first - from, to - first - n);
}

/* One channel of a row of boxes. `spare` is two rows. */
INLINE void
read_boxes (GlassRowMix *out, const Making *making, const GlassChannel *channel,
            guint16 *const spare[2], int y)
{
  const GlassKernels *kernels = making->kernels;
  GlassBox box = making->level->box;
  int across = making->level->x.shift - channel->x_sub,
      down = making->level->y.shift - channel->y_sub;
  gboolean is_shifted = channel->x_sub && channel->x_cosited;
  int pad = across < 0 || is_shifted ? PAD : 0;
  int from = across < 0 ? box.x0 >> 1 : box.x0 << across,
      to = across < 0 ? (box.x1 + 1) >> 1 : box.x1 << across;
  guint16 *row = spare[0] + pad;

  read_samples (kernels, channel, spare[0], from - pad, to + pad, down < 0 ? y >> 1 : y << down,
                MAX (down, 0));
  /* Chroma with fewer rows than the level is interpolated. */
  if (down < 0) {
    int weight = !channel->y_cosited ? 16384 : y % 2 * G_MAXINT16;

    read_samples (kernels, channel, spare[1], from - pad, to + pad, (y >> 1) + (y % 2 ? 1 : -1), 0);
    kernels->mix (spare[0], (GlassRowMix){spare[0], spare[1], weight}, to - from + 2 * pad);
  }
  if (across < 0) {
    kernels->upsample (spare[1], row, channel->x_cosited, to - from);
    row = spare[1] + box.x0 % 2;
  }
  for (int i = across; i > 0; i--, row = spare[i % 2 == across % 2 ? 0 : 1])
    kernels->pair_means (spare[i % 2 == across % 2 ? 1 : 0], row, (box.x1 - box.x0) << (i - 1));
  /* A cosited sample lies a quarter of its width to the left of its pixels' centre. */
  out->near = row;
  out->far = row + (is_shifted && across == 0);
  out->weight = is_shifted && across == 0 ? 16384 : 0;
}

static void
make_boxes (gpointer data, int job, int worker)
{
  const Making *making = data;
  const GlassSurface *source = making->source;
  GlassBox box = making->level->box;
  int width = box.x1 - box.x0, top = box.y0 + job * ROWS_PER_JOB;
  GlassPlanes spare =
      glass_planes_in (&making->levels->spares[worker],
                       (GlassBox){0, 0, (width << making->level->x.shift) + 4 * PAD, 2});
  GlassBlurRows rows = {0};

  for (int y = top; y < MIN (top + ROWS_PER_JOB, box.y1); y++) {
    guint16 *out[3];

    for (int c = 0; c < 3; c++) {
      guint16 *const own[2] = {spare.planes[c], spare.planes[c] + spare.stride};

      /* A grey frame has one channel, which serves as all three. */
      read_boxes (&rows.wide[c], making, &source->channels[MIN (c, source->n_channels - 1)], own,
                  y);
      out[c] = glass_planes_row (making->image, c, y);
    }
    making->kernels->decode (out, &rows, &source->decoding, width);
    if (source->hdr)
      making->kernels->extend (out, source->hdr, width);
  }
}

static int
count_jobs (const GlassLevel *level)
{
  return (level->box.y1 - level->box.y0 + ROWS_PER_JOB - 1) / ROWS_PER_JOB;
}

void
glass_level_images_read_boxes (GlassLevelImages *levels, const GlassKernels *kernels,
                               GlassTaskRunner *runner, const GlassLevel *level,
                               const GlassSurface *source, GlassPlanes *image)
{
  glass_task_runner_run (runner, count_jobs (level), make_boxes,
                         &(Making){levels, kernels, source, level, .image = image});
}

static void
set_weights (GlassConstant *weights, const GlassLevelAxis *axis)
{
  for (int j = 1; j < axis->n_pairs; j++)
    glass_constant_set (&weights[j], glass_fraction (2 * axis->weights[j]));
}

/* Filters `n` entries of `spare`'s first plane, whatever rows and channels they belong to. */
static void
filter_across (const Making *making, guint16 *out, const GlassPlanes *spare, int n)
{
  const GlassLevelAxis *axis = &making->level->x;
  const guint16 *taps[2 * GLASS_MAX_LEVEL_PAIRS];

  if (axis->step)
    making->kernels->split (spare->planes[1], spare->planes[2], spare->planes[0],
                            n + axis->n_pairs);
  for (int tap = 0; tap < 2 * axis->n_pairs; tap++) {
    int at = axis->n_pairs - 1 + glass_level_tap (axis, tap);

    taps[tap] = axis->step ? spare->planes[1 + at % 2] + at / 2 : spare->planes[0] + at;
  }
  making->kernels->reduce (out, taps, making->across, axis->n_pairs, (GlassRowSet){n, 1});
}

/* Each stage takes several rows, so that small levels are not all calls and stalls. */
static void
reduce_batch (const Making *making, const GlassPlanes *spare, int top, int bottom)
{
  const GlassLevel *level = making->level;
  const GlassPlanes *before = making->before;
  GlassBox box = level->box, had = before->box;
  int pitch = making->image->stride / 3 << level->x.step;
  int from = box.x0 * (1 << level->x.step) - level->x.n_pairs + 1;
  int to = box.x1 * (1 << level->x.step) + level->x.n_pairs - 1;
  int first = CLAMP (from, had.x0, had.x1 - 1), n = CLAMP (to, first + 1, had.x1) - first;
  int n_before = CLAMP (first - from, 0, to - from - n);
  guint16 *filtered = spare->planes[0] + n_before;
  const guint16 *taps[2 * GLASS_MAX_LEVEL_PAIRS];

  for (int y = top; y < bottom; y++) {
    for (int tap = 0; tap < 2 * level->y.n_pairs; tap++)
      taps[tap] = glass_planes_row (before, 0,
                                    y * (1 << level->y.step) + glass_level_tap (&level->y, tap)) +
                  (first - had.x0);
    making->kernels->reduce (filtered + 3 * pitch * (y - top), taps, making->down, level->y.n_pairs,
                             (GlassRowSet){n, 3, before->stride / 3, pitch});
  }
  for (int i = 0; i < 3 * (bottom - top) && n < to - from; i++)
    glass_row_extend (filtered + i * pitch, n, n_before, to - from - n_before - n);
  filter_across (making, glass_planes_row (making->image, 0, top), spare,
                 (bottom - top) * making->image->stride);
}

static void
reduce_rows (gpointer data, int job, int worker)
{
  const Making *making = data;
  GlassBox box = making->level->box;
  int stride = making->image->stride, top = box.y0 + job * ROWS_PER_JOB;
  int bottom = MIN (top + ROWS_PER_JOB, box.y1);
  int n_rows = ROW_MULTIPLE * MAX (BATCH_ENTRIES / (ROW_MULTIPLE * stride), 1);
  GlassPlanes spare = glass_planes_in (&making->levels->spares[worker],
                                       (GlassBox){0, 0, 2 * n_rows * stride + GLASS_SLACK, 1});

  for (int y = top; y < bottom; y += n_rows)
    reduce_batch (making, &spare, y, MIN (y + n_rows, bottom));
}

/* Channels and rows are only as far apart as the filter needs, since all between them is filtered
 * too. A batch of rows is whole vectors, so that it writes nothing of another thread's. */
static GlassPlanes
lay_out_closely (GlassScratch *scratch, const GlassLevel *level)
{
  GlassBox box = level->box;
  int pitch = GST_ROUND_UP_N (box.x1 - box.x0 + (2 * (level->x.n_pairs - 1) >> level->x.step),
                              32 / ROW_MULTIPLE);
  GlassPlanes image = glass_planes_in (scratch, (GlassBox){0, 0, pitch, box.y1 - box.y0});

  image.planes[1] = image.planes[0] + pitch;
  image.planes[2] = image.planes[1] + pitch;
  image.stride = 3 * pitch;
  image.box = box;
  return image;
}

/* Where the box ends at a fractional place, its last cells get the values at that place. */
static void
move_ends (guint16 *first, int n, int step, int n_lines, int line_step, float inward_first,
           float inward_last)
{
  for (guint16 *line = first; line < first + (gsize) n_lines * line_step && n > 1;
       line += line_step) {
    guint16 *last = line + (gsize) (n - 1) * step;
    int second = line[step], before_last = last[-step];

    *line += lrintf ((second - *line) * inward_first);
    *last += lrintf ((before_last - *last) * inward_last);
  }
}

static void
extend_region (const GlassPlanes *image, const GlassPyramid *pyramid)
{
  GlassBox box = image->box;
  int width = box.x1 - box.x0, height = box.y1 - box.y0;

  for (int c = 0; c < 3; c++) {
    move_ends (image->planes[c], width, 1, height, image->stride,
               glass_saturate (pyramid->least_x - box.x0),
               glass_saturate (box.x1 - 1 - pyramid->most_x));
    move_ends (image->planes[c], height, image->stride, width, 1,
               glass_saturate (pyramid->least_y - box.y0),
               glass_saturate (box.y1 - 1 - pyramid->most_y));
  }
}

void
glass_level_images_make (GlassLevelImages *levels, const GlassKernels *kernels,
                         GlassTaskRunner *runner, const GlassPyramid *pyramid,
                         const GlassSurface *source)
{
  Making making = {levels, kernels, source};

  for (int i = 1; i < pyramid->n_levels; i++) {
    const GlassLevel *level = &pyramid->levels[i];
    GlassPlanes *image = &levels->images[i];

    making.level = level;
    making.before = image - 1;
    making.image = image;
    *image = i == 1 ? glass_planes_in (&levels->memory[i], level->box)
                    : lay_out_closely (&levels->memory[i], level);
    image->x_shift = level->x.shift;
    image->y_shift = level->y.shift;
    set_weights (making.across, &level->x);
    set_weights (making.down, &level->y);
    glass_task_runner_run (runner, count_jobs (level), i == 1 ? make_boxes : reduce_rows, &making);
    if (i == GLASS_EXTENDED_LEVEL)
      extend_region (image, pyramid);
  }
}
