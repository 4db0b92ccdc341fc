/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/baselevel.h"

#define STRIP_ROWS 32

enum {
  WIDE,
  FINE,
  LINE
};

gboolean
glass_base_level_has_cells (const GlassFace *face, GlassGrid grid)
{
  return face->backdrop.detail == 0 && glass_face_reads_only_level_0 (face) &&
         glass_blur_has_cells (face->backdrop.wide_sigma_px, grid);
}

GlassBox
glass_base_level_set (GlassBaseLevel *level, const GlassKernels *kernels, const GlassFace *face,
                      const GlassSurface *source, GlassBox box)
{
  const GlassBackdrop *backdrop = &face->backdrop;
  const float sigmas_px[3][2] = {{backdrop->wide_sigma_px, backdrop->wide_sigma_px},
                                 {backdrop->fine_sigma_px, backdrop->fine_sigma_px},
                                 {backdrop->line_sigma_x_px, backdrop->line_sigma_y_px}};
  gboolean has_line = backdrop->line_sigma_x_px > 0 || backdrop->line_sigma_y_px > 0;
  int last = backdrop->detail == 0 ? WIDE : has_line ? LINE : FINE;
  GlassBox reach = {0};

  level->kernels = kernels;
  level->decoding = source->decoding;
  level->detail = glass_fraction (backdrop->detail);
  level->n_blurs = 1 + last;
  for (int i = WIDE; i <= last; i++) {
    glass_blur_set (&level->blurs[i], kernels, source, sigmas_px[i][0], sigmas_px[i][1], box,
                    glass_base_level_has_cells (face, source->grid));
    reach = glass_box_union (reach, glass_blur_reach (&level->blurs[i]));
  }
  level->box = level->blurs[WIDE].box;
  return glass_box_intersect (reach, glass_surface_box (source));
}

static GlassBlurRows
read_rows (GlassBaseLevel *level, int worker, int y)
{
  GlassBlurRows rows = {.detail = level->detail};

  for (int c = 0; c < 3; c++) {
    /* A grey frame has one channel, which serves as all three. */
    if (c >= level->blurs[WIDE].n_channels) {
      rows.wide[c] = rows.wide[0];
      rows.fine[c] = rows.fine[0];
      rows.line[c] = rows.line[0];
      continue;
    }
    rows.wide[c] = glass_blur_read (&level->blurs[WIDE], c, worker, y);
    if (level->n_blurs > FINE)
      rows.fine[c] = glass_blur_read_mixed (&level->blurs[FINE], c, worker, y);
    if (level->n_blurs > LINE)
      rows.line[c] = glass_blur_read_mixed (&level->blurs[LINE], c, worker, y);
  }
  return rows;
}

static void
make_rows (GlassBaseLevel *level, int worker, const GlassPlanes *planes, int top, int bottom)
{
  for (int i = 0; i < level->n_blurs; i++)
    for (int c = 0; c < level->blurs[i].n_channels; c++)
      glass_blur_open (&level->blurs[i], c, worker,
                       (GlassBox){planes->box.x0, top, planes->box.x1, bottom});
  for (int y = top; y < bottom; y++) {
    GlassBlurRows rows = read_rows (level, worker, y);
    gsize at = (gsize) (y - planes->box.y0) * planes->stride;

    level->kernels->decode (
        (guint16 *const[]){planes->planes[0] + at, planes->planes[1] + at, planes->planes[2] + at},
        &rows, &level->decoding, planes->box.x1 - planes->box.x0);
  }
}

void
glass_base_level_prepare (GlassBaseLevel *level, GlassTaskRunner *runner)
{
  for (int i = 0; i < level->n_blurs; i++)
    glass_blur_prepare (&level->blurs[i], runner);
}

static void
make_strip (gpointer data, int strip, int worker)
{
  GlassBaseLevel *level = data;
  int top = level->box.y0 + strip * STRIP_ROWS;

  make_rows (level, worker, &level->whole, top, MIN (top + STRIP_ROWS, level->box.y1));
}

GlassPlanes
glass_base_level_make (GlassBaseLevel *level, GlassTaskRunner *runner)
{
  level->whole = glass_planes_in (level->scratches, level->box);
  level->whole.x_shift = level->blurs[WIDE].x_shift;
  level->whole.y_shift = level->blurs[WIDE].y_shift;
  glass_task_runner_run (runner, (level->box.y1 - level->box.y0 + STRIP_ROWS - 1) / STRIP_ROWS,
                         make_strip, level);
  return level->whole;
}

GlassPlanes
glass_base_level_make_part (GlassBaseLevel *level, int worker, GlassBox part)
{
  GlassPlanes planes = glass_planes_in (&level->scratches[worker], part);

  make_rows (level, worker, &planes, part.y0, part.y1);
  return planes;
}

void
glass_base_level_clear (GlassBaseLevel *level)
{
  for (guint i = 0; i < G_N_ELEMENTS (level->blurs); i++)
    glass_blur_clear (&level->blurs[i]);
  for (int worker = 0; worker < GLASS_MAX_WORKERS; worker++)
    glass_scratch_clear (&level->scratches[worker]);
}
