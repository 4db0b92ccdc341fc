/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/hdr.h"

#include <stdatomic.h>

#include "cpu/bandtables.h"
#include "cpu/baselevel.h"
#include "cpu/blender.h"
#include "cpu/sdr.h"
#include "model/recolour.h"

#define TILE_COLUMNS (2 * GLASS_BLOCK)
#define TILE_ROWS 16
/* With fewer tiles to convert than this, a thread costs more than it saves. Authored. */
#define TILES_PER_WORKER 100

/* What the plan does to a tile. Each includes the one before. */
typedef enum {
  TILE_UNUSED,
  TILE_READ,
  TILE_DRAWN,
} TileUse;

struct GlassCpuHdr {
  const GlassKernels *kernels;
  GlassTaskRunner *runner;
  GlassRecolourer recolourer;
  /* The two kinds of plan differ at the rim, and each renderer keeps its own edge maps. */
  GlassCpuSdr *base_renderer, *excess_renderer;
  GlassBaseLevel reader;
  GlassRowBlender blenders[GLASS_MAX_WORKERS];

  /* These are made for one size and colorimetry. The frames have the video's size, but only the
   * pages that the glass reaches are ever touched. */
  GstVideoInfo info;
  GlassBandTables *tables;
  GstVideoFrame bands[GLASS_N_BANDS], keep;
  GstVideoFrame levels; /* Laid out as a band is. */
  int n_tile_columns, n_tile_rows;
  guint8 *tiles; /* TileUse */

  /* The field that is being converted. */
  GlassSurface surface;
  atomic_uint lit_bands;
};

GlassCpuHdr *
glass_cpu_hdr_new (void)
{
  GlassCpuHdr *hdr = g_new0 (GlassCpuHdr, 1);

  hdr->kernels = glass_kernels_choose ();
  hdr->runner = glass_task_runner_new ();
  hdr->base_renderer = glass_cpu_sdr_new ();
  hdr->excess_renderer = glass_cpu_sdr_new ();
  return hdr;
}

static void
free_frames (GlassCpuHdr *hdr)
{
  for (int band = 0; band < GLASS_N_BANDS; band++)
    g_free (hdr->bands[band].data[0]);
  g_free (hdr->keep.data[0]);
  g_free (hdr->levels.data[0]);
  g_free (hdr->tiles);
  g_free (hdr->tables);
}

void
glass_cpu_hdr_free (GlassCpuHdr *hdr)
{
  free_frames (hdr);
  for (int i = 0; i < GLASS_MAX_WORKERS; i++)
    glass_blender_clear (&hdr->blenders[i]);
  glass_base_level_clear (&hdr->reader);
  glass_cpu_sdr_free (hdr->base_renderer);
  glass_cpu_sdr_free (hdr->excess_renderer);
  glass_recolourer_clear (&hdr->recolourer);
  glass_task_runner_free (hdr->runner);
  g_free (hdr);
}

/* Its rows are padded to whole tiles. */
static GstVideoFrame
new_frame (GstVideoFormat format, const GstVideoInfo *size)
{
  GstVideoFrame frame = {0};

  gst_video_info_set_format (&frame.info, format, GST_ROUND_UP_N (size->width, TILE_COLUMNS),
                             size->height);
  frame.info.width = size->width;
  frame.info.colorimetry.range = GST_VIDEO_COLOR_RANGE_0_255;
  frame.data[0] = g_malloc0 (frame.info.size);
  for (guint plane = 1; plane < GST_VIDEO_FRAME_N_PLANES (&frame); plane++)
    frame.data[plane] = (guint8 *) frame.data[0] + frame.info.offset[plane];
  return frame;
}

static void
prepare_for (GlassCpuHdr *hdr, const GstVideoFrame *frame)
{
  const GstVideoInfo *info = &frame->info;

  if (info->width != hdr->info.width || info->height != hdr->info.height ||
      !gst_video_colorimetry_is_equal (&info->colorimetry, &hdr->info.colorimetry)) {
    GlassColourSpace space = glass_colour_space (&info->colorimetry);

    free_frames (hdr);
    hdr->info = *info;
    hdr->tables = glass_band_tables_new (&space);
    for (int band = 0; band < GLASS_N_BANDS; band++)
      hdr->bands[band] = new_frame (GLASS_BAND_FORMAT, info);
    hdr->levels = new_frame (GLASS_BAND_FORMAT, info);
    hdr->keep = new_frame (GST_VIDEO_FORMAT_GRAY8, info);
    hdr->n_tile_columns = (info->width + TILE_COLUMNS - 1) / TILE_COLUMNS;
    hdr->n_tile_rows = (info->height + TILE_ROWS - 1) / TILE_ROWS;
    hdr->tiles = g_malloc_n (hdr->n_tile_rows, hdr->n_tile_columns);
  }
  /* The flags say whether this frame is interlaced. */
  for (int band = 0; band < GLASS_N_BANDS; band++)
    hdr->bands[band].flags = frame->flags;
  hdr->keep.flags = frame->flags;
}

/* Returns how many tiles were unused before. */
static int
mark_tiles (GlassCpuHdr *hdr, GlassBox box, TileUse use)
{
  int n_new = 0;

  box = glass_box_intersect (box, (GlassBox){0, 0, hdr->info.width, hdr->info.height});
  if (glass_box_is_empty (box))
    return 0;
  for (int row = box.y0 / TILE_ROWS; row * TILE_ROWS < box.y1; row++)
    for (int column = box.x0 / TILE_COLUMNS; column * TILE_COLUMNS < box.x1; column++) {
      guint8 *tile = &hdr->tiles[row * hdr->n_tile_columns + column];

      n_new += *tile == TILE_UNUSED;
      *tile = MAX (*tile, use);
    }
  return n_new;
}

/* Returns how many tiles are used. */
static int
find_tiles (GlassCpuHdr *hdr, const GlassPlan *plan)
{
  GlassBox whole = {0, 0, plan->width, plan->height};
  int n_used = 0;

  memset (hdr->tiles, TILE_UNUSED, (gsize) hdr->n_tile_rows * hdr->n_tile_columns);
  for (guint i = 0; i < plan->panes->len; i++) {
    const GlassPane *pane = &g_array_index (plan->panes, GlassPane, i);

    n_used +=
        mark_tiles (hdr, pane->edge.dim > 0 ? whole : glass_pane_box (pane, plan), TILE_DRAWN);
    n_used += mark_tiles (hdr, glass_cpu_sdr_find_reach (hdr->base_renderer, plan, hdr->bands, i),
                          TILE_READ);
  }
  for (guint i = 0; i < plan->sprites->len; i++)
    n_used += mark_tiles (
        hdr, glass_sprite_box (&g_array_index (plan->sprites, GlassSprite, i), plan), TILE_DRAWN);
  return n_used;
}

/* Finds the next run of tiles in a row of them that have at least `use`, from `*column` on, as a
 * box of the field. */
static gboolean
next_run (const GlassCpuHdr *hdr, int row, int *column, TileUse use, GlassBox *run)
{
  const guint8 *tiles = hdr->tiles + row * hdr->n_tile_columns;

  while (*column < hdr->n_tile_columns && tiles[*column] < use)
    ++*column;
  *run = (GlassBox){*column * TILE_COLUMNS, row * TILE_ROWS, 0, (row + 1) * TILE_ROWS};
  while (*column < hdr->n_tile_columns && tiles[*column] >= use)
    ++*column;
  run->x1 = *column * TILE_COLUMNS;
  *run = glass_box_intersect (glass_surface_field_box (&hdr->surface, *run),
                              glass_surface_box (&hdr->surface));
  return !glass_box_is_empty (*run);
}

/* `y` is a row of the field. */
static GlassBandRow
row_at (const GlassCpuHdr *hdr, int x, int y)
{
  GlassGrid grid = hdr->surface.grid;
  gsize frame_y = (gsize) y * (int) grid.row_px + (int) grid.top_px;
  gsize at = frame_y * hdr->levels.info.stride[0] / sizeof (guint16) + x;
  GlassBandRow row = {.keep =
                          (guint8 *) hdr->keep.data[0] + frame_y * hdr->keep.info.stride[0] + x};

  for (int c = 0; c < 3; c++) {
    int plane = GST_VIDEO_FRAME_COMP_PLANE (&hdr->levels, c);

    row.levels[c] = (guint16 *) hdr->levels.data[plane] + at;
    for (int band = 0; band < GLASS_N_BANDS; band++)
      row.codes[band][c] = (guint16 *) hdr->bands[band].data[plane] + at;
  }
  return row;
}

static void
split_tiles (gpointer data, int tile_row, int worker)
{
  GlassCpuHdr *hdr = data;
  guint lit_bands = 0;
  GlassBox run;

  for (int column = 0; next_run (hdr, tile_row, &column, TILE_READ, &run);) {
    GlassPlanes read = glass_base_level_make_part (&hdr->reader, worker, run);

    for (int y = run.y0; y < run.y1; y++) {
      GlassBandRow row = row_at (hdr, run.x0, y);

      memset (row.keep, G_MAXUINT8, run.x1 - run.x0);
      for (int c = 0; c < 3; c++)
        memcpy (row.levels[c], read.planes[c] + (gsize) (y - run.y0) * read.stride,
                sizeof (guint16) * (run.x1 - run.x0));
      lit_bands |= hdr->kernels->split_bands (hdr->tables, &row, run.x1 - run.x0);
    }
  }
  hdr->lit_bands |= lit_bands;
}

static void
join_tiles (gpointer data, int tile_row, int worker)
{
  GlassCpuHdr *hdr = data;
  GlassRowBlender *blender = &hdr->blenders[worker];
  GlassBox run;

  for (int column = 0; next_run (hdr, tile_row, &column, TILE_DRAWN, &run);) {
    glass_blender_start (blender, hdr->kernels, &hdr->surface, run.x0, run.x1);
    for (int y = run.y0; y < run.y1; y++) {
      GlassBandRow row = row_at (hdr, run.x0, y);

      hdr->kernels->join_bands (glass_blender_at (blender, run.x0, y), hdr->tables, &row,
                                run.x1 - run.x0);
      if (y % 2 == 1 || y == run.y1 - 1)
        glass_blender_blend (blender, run.x0, run.x1, y & ~1);
    }
  }
}

static void
convert (GlassCpuHdr *hdr, const GlassPlan *plan, const GstVideoFrame *frame, GlassJob job)
{
  for (int field = 0, n_fields = glass_surface_count_fields (frame); field < n_fields; field++) {
    glass_surface_init (&hdr->surface, frame, plan);
    glass_surface_take_field (&hdr->surface, field, n_fields);
    glass_base_level_set (&hdr->reader, hdr->kernels, &(GlassBackdrop){0}, &hdr->surface,
                          glass_surface_box (&hdr->surface));
    glass_base_level_prepare (&hdr->reader, hdr->runner);
    glass_task_runner_run (hdr->runner, hdr->n_tile_rows, job, hdr);
  }
}

static void
draw_on (GlassCpuHdr *hdr, GstVideoFrame *band, const GlassPlan *plan, GlassRecolouring recolouring,
         guint n_threads)
{
  glass_cpu_sdr_draw (recolouring == GLASS_RECOLOUR_PICTURE ? hdr->base_renderer
                                                            : hdr->excess_renderer,
                      glass_recolour (&hdr->recolourer, plan, &hdr->info.colorimetry, recolouring),
                      band, band, n_threads);
}

void
glass_cpu_hdr_draw (GlassCpuHdr *hdr, const GlassPlan *plan, GstVideoFrame *frame, guint n_threads)
{
  prepare_for (hdr, frame);

  guint n_tiles = find_tiles (hdr, plan);

  glass_task_runner_set_size (hdr->runner, MIN (n_tiles / TILES_PER_WORKER, n_threads));
  hdr->lit_bands = 0;
  convert (hdr, plan, frame, split_tiles);
  draw_on (hdr, &hdr->bands[GLASS_BAND_BASE], plan, GLASS_RECOLOUR_PICTURE, n_threads);
  for (int band = GLASS_BAND_ABOVE; band < GLASS_N_BANDS; band++)
    if (hdr->lit_bands & 1 << band)
      draw_on (hdr, &hdr->bands[band], plan, GLASS_RECOLOUR_EXCESS, n_threads);
  draw_on (hdr, &hdr->keep, plan, GLASS_RECOLOUR_KEEP, n_threads);
  convert (hdr, plan, frame, join_tiles);
}
