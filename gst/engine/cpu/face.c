/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/face.h"

#define STRIP_ROWS 32
/* Each product on the way to a level rounds down; this is added back. */
#define ROUNDING_LOSS 2

enum {
  WIDE,
  FINE,
  LINE
};

static gint16
fixed (float value, float one)
{
  return lrintf (CLAMP (value * one, G_MININT16, G_MAXINT16));
}

static GlassFaceMath
math_of (const GlassFace *face, const GlassSurface *source)
{
  /* These multiply a luma whose white is a little under 1 << 15. */
  const float slope_one = (1 << 14) * 65536.0f / (4 * GLASS_WHITE);
  GlassFaceMath math = {source->decoding, fixed (face->detail, 1 << 15),
                        fixed (face->contrast, 1 << 15)};

  for (int c = 0; c < 3; c++) {
    math.luma[c] = lrintf (glass_luma_weights[c] * 65536);
    math.offset[c] = fixed (face->tone.offset[c], GLASS_WHITE) + ROUNDING_LOSS;
    math.gain[c] = fixed (face->tone.gain[c], 1 << 14);
    math.bend[c] = fixed (face->tone.bend[c], slope_one);
    math.chroma[c] = fixed (face->tone.chroma[c], 1 << 14);
    math.chroma_slope[c] = fixed (face->tone.chroma_slope[c], slope_one);
  }
  return math;
}

GlassBox
glass_face_maker_set (GlassFaceMaker *maker, const GlassKernels *kernels, const GlassFace *face,
                      const GlassSurface *source, GlassBox box, GlassBlur *wide)
{
  const float sigmas_px[3][2] = {{face->wide_sigma_px, face->wide_sigma_px},
                                 {face->fine_sigma_px, face->fine_sigma_px},
                                 {face->line_sigma_x_px, face->line_sigma_y_px}};
  gboolean has_line = face->line_sigma_x_px > 0 || face->line_sigma_y_px > 0;
  int n_blurs = 1 + (face->detail == 0 && face->contrast == 0 ? WIDE : has_line ? LINE : FINE);
  GlassBox reach = {0};

  maker->kernels = kernels;
  maker->math = math_of (face, source);
  maker->box = box;
  maker->n_blurs = n_blurs;
  maker->blurs[WIDE] = wide;
  for (int i = wide ? FINE : WIDE; i < n_blurs; i++) {
    maker->blurs[i] = &maker->own_blurs[i];
    glass_blur_set (maker->blurs[i], kernels, source, sigmas_px[i][0], sigmas_px[i][1], box,
                    GLASS_BLUR_TO_PIXELS);
    reach = glass_box_union (reach, glass_blur_reach (maker->blurs[i]));
  }
  return glass_box_intersect (reach, glass_surface_box (source));
}

static GlassFaceRows
read_rows (GlassFaceMaker *maker, int worker, int y)
{
  GlassFaceRows rows = {0};

  for (int c = 0; c < 3; c++) {
    /* A grey frame has one channel, which serves as all three. */
    if (c >= maker->blurs[WIDE]->n_channels) {
      rows.wide[c] = rows.wide[0];
      rows.fine[c] = rows.fine[0];
      rows.line[c] = rows.line[0];
      continue;
    }
    rows.wide[c] = glass_blur_read (maker->blurs[WIDE], c, worker, y);
    if (maker->n_blurs > FINE)
      rows.fine[c] = glass_blur_read_mixed (maker->blurs[FINE], c, worker, y);
    if (maker->n_blurs > LINE)
      rows.line[c] = glass_blur_read_mixed (maker->blurs[LINE], c, worker, y);
  }
  return rows;
}

static void
make_rows (GlassFaceMaker *maker, int worker, const GlassFacePlanes *face, int top, int bottom)
{
  for (int i = 0; i < maker->n_blurs; i++)
    for (int c = 0; c < maker->blurs[i]->n_channels; c++)
      glass_blur_open (maker->blurs[i], c, worker,
                       (GlassBox){face->box.x0, top, face->box.x1, bottom});
  for (int y = top; y < bottom; y++) {
    GlassFaceRows rows = read_rows (maker, worker, y);
    gsize at = (gsize) (y - face->box.y0) * face->stride;

    maker->kernels->face (
        (guint16 *const[]){face->planes[0] + at, face->planes[1] + at, face->planes[2] + at}, &rows,
        &maker->math, face->box.x1 - face->box.x0);
  }
}

static GlassFacePlanes
planes_in (GlassScratch *scratch, GlassBox box)
{
  int row = glass_row_stride (box.x1 - box.x0);
  guint16 *levels =
      glass_scratch_reserve (scratch, sizeof *levels * 3 * row * (box.y1 - box.y0 + 1));

  return (GlassFacePlanes){{levels, levels + row, levels + 2 * row}, 3 * row, box};
}

void
glass_face_maker_prepare (GlassFaceMaker *maker, GlassTaskRunner *runner)
{
  for (int i = 0; i < maker->n_blurs; i++)
    if (maker->blurs[i] == &maker->own_blurs[i])
      glass_blur_prepare (maker->blurs[i], runner);
}

void
glass_face_maker_set_identity (GlassFaceMaker *maker, const GlassKernels *kernels,
                               GlassTaskRunner *runner, const GlassSurface *source, GlassBox box)
{
  static const GlassFace identity = {.tone = {.gain = {1, 1, 1}, .chroma = {1, 1, 1}}};

  glass_face_maker_set (maker, kernels, &identity, source, box, NULL);
  glass_face_maker_prepare (maker, runner);
}

static void
make_strip (gpointer data, int strip, int worker)
{
  GlassFaceMaker *maker = data;
  int top = maker->box.y0 + strip * STRIP_ROWS;

  make_rows (maker, worker, &maker->whole, top, MIN (top + STRIP_ROWS, maker->box.y1));
}

GlassFacePlanes
glass_face_maker_make (GlassFaceMaker *maker, GlassTaskRunner *runner)
{
  maker->whole = planes_in (maker->scratches, maker->box);
  glass_task_runner_run (runner, (maker->box.y1 - maker->box.y0 + STRIP_ROWS - 1) / STRIP_ROWS,
                         make_strip, maker);
  return maker->whole;
}

GlassFacePlanes
glass_face_maker_make_part (GlassFaceMaker *maker, int worker, GlassBox part)
{
  GlassFacePlanes face = planes_in (&maker->scratches[worker], part);

  make_rows (maker, worker, &face, part.y0, part.y1);
  return face;
}

void
glass_face_maker_clear (GlassFaceMaker *maker)
{
  for (guint i = 0; i < G_N_ELEMENTS (maker->own_blurs); i++)
    glass_blur_clear (&maker->own_blurs[i]);
  for (int worker = 0; worker < GLASS_MAX_WORKERS; worker++)
    glass_scratch_clear (&maker->scratches[worker]);
}
