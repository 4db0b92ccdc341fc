/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/blur.h"

#include "gl/atlas.h"
#include "model/levels.h"

/* A tap covers two cells. */
#define MAX_TAPS 16
#define MAX_STRIDE MAX_TAPS
/* Three decimations and a blur on each axis. */
#define MAX_STAGES 8
#define MAX_STEP (MAX_STRIDE * MAX_STRIDE * MAX_STRIDE)

/* Authored. On a grid coarser than this many cells to a sigma, bilinear reading would show. */
#define MIN_SIGMA_CELLS 2.0f
/* Authored. A cell that is further out would add under half a level. */
#define REACH_SIGMAS 3.5f
/* Authored. From this sigma on, averaging pairs of rows aliases stripes by at most 2 levels. */
#define MIN_SIGMA_TO_PAIR_ROWS 28
#define PAIRED_ROWS 2

static const struct {
  int n_taps;
  GlassGlProgram program;
} convolutions[] = {
    {2, GLASS_GL_CONVOLVE_2},   {3, GLASS_GL_CONVOLVE_3}, {4, GLASS_GL_CONVOLVE_4},
    {6, GLASS_GL_CONVOLVE_6},   {8, GLASS_GL_CONVOLVE_8}, {12, GLASS_GL_CONVOLVE_12},
    {16, GLASS_GL_CONVOLVE_16},
};

/* One axis of a decimation or of a Gaussian. Cell i of the output is made of `n_cells` of the
 * input, from i stride + first. */
typedef struct {
  gboolean vertical;
  int stride, first, n_cells;
  float sigma;       /* 0 for a decimation, whose weights are a tent: a box would alias stripes. */
  float frame_cells; /* The frame's length in the input, beyond which that is mirrored. */
  gboolean pairs_rows; /* Its taps fall between two rows as well, which halves their number. */
} Stage;

/* The stages of one blur. */
typedef struct {
  int n_stages;
  Stage stages[MAX_STAGES];
  GlassBox boxes[MAX_STAGES + 1]; /* The cells that each stage reads, then those that are left. */
  int steps[2]; /* Pixels to a cell of the result, across and down. Powers of two. */
} Chain;

/* Returns the sigma that remains to be applied, in cells. */
static float
add_decimation (Chain *chain, gboolean vertical, float sigma, float frame_px)
{
  /* A blur wider than the mirrored frame changes nothing more. The limit keeps the grid several
   * cells long. */
  sigma = MIN (sigma, 1.25f * frame_px);

  float variance = sigma * sigma;
  int step = 1;

  if (vertical && chain->n_stages > 0 && sigma >= MIN_SIGMA_TO_PAIR_ROWS) {
    chain->stages[0].pairs_rows = TRUE;
    variance -= 1 / 4.0f;
    step = PAIRED_ROWS;
  }
  while (sigma >= 2 * MIN_SIGMA_CELLS * step && step < MAX_STEP) {
    int stride = 2;

    while (stride < MAX_STRIDE && sigma >= 2 * MIN_SIGMA_CELLS * step * stride)
      stride *= 2;
    chain->stages[chain->n_stages++] =
        (Stage){vertical, stride, -stride / 2, 2 * stride, .frame_cells = frame_px / step};
    variance -= step * step * (stride * stride / 6.0f + 1 / 12.0f);
    step *= stride;
  }
  /* Reading the grid bilinearly blurs it too. */
  if (step > 1)
    variance -= step * step / 6.0f + 1 / 12.0f;
  chain->steps[vertical] = step;
  return sqrtf (variance) / step;
}

static void
add_gaussian (Chain *chain, gboolean vertical, float sigma, float frame_px)
{
  int reach = MIN (REACH_SIGMAS * sigma, MAX_TAPS - 1);

  if (reach > 0)
    chain->stages[chain->n_stages++] =
        (Stage){vertical, 1, -reach, 2 * reach + 1, sigma, frame_px / chain->steps[vertical]};
}

static GlassBox
cells_read (const Stage *stage, GlassBox box)
{
  int *from = stage->vertical ? &box.y0 : &box.x0, *to = stage->vertical ? &box.y1 : &box.x1;
  int n_whole = floorf (stage->frame_cells), n_touched = ceilf (stage->frame_cells);

  *from = *from * stage->stride + stage->first;
  *to = (*to - 1) * stage->stride + stage->first + stage->n_cells;
  /* Where the frame ends within a cell, mirrored taps fall between cells, and so need one more. */
  if (*to > n_whole && n_touched > n_whole) {
    *from = MAX (MIN (*from, 2 * n_whole - *to), 0);
    *to = n_touched + 1;
  } else {
    glass_mirror_range (from, to, n_touched);
  }
  if (stage->pairs_rows) {
    box.y0 *= PAIRED_ROWS;
    box.y1 *= PAIRED_ROWS;
  }
  return box;
}

static Chain
plan_chain (const GlassGlBlur *blur)
{
  Chain chain = {0};
  float rest_x = add_decimation (&chain, FALSE, blur->sigma_x, blur->frame.x1);
  float rest_y = add_decimation (&chain, TRUE, blur->sigma_y, blur->frame.y1);

  add_gaussian (&chain, FALSE, rest_x, blur->frame.x1);
  add_gaussian (&chain, TRUE, rest_y, blur->frame.y1);

  GlassLevel grid = {{g_bit_nth_msf (chain.steps[0], -1)}, {g_bit_nth_msf (chain.steps[1], -1)}};

  chain.boxes[chain.n_stages] = glass_level_cells (&grid, blur->box);
  for (int i = chain.n_stages - 1; i >= 0; i--)
    chain.boxes[i] = cells_read (&chain.stages[i], chain.boxes[i + 1]);
  chain.boxes[0] = glass_box_intersect (chain.boxes[0], blur->frame);
  return chain;
}

GlassBox
glass_gl_blur_reach (const GlassGlBlur *blur)
{
  return plan_chain (blur).boxes[0];
}

static float
weight_at (const Stage *stage, int cell)
{
  float distance = fabsf (cell - (stage->n_cells - 1) / 2.0f);

  if (cell >= stage->n_cells)
    return 0;
  return stage->sigma > 0 ? expf (-0.5f * distance * distance / (stage->sigma * stage->sigma))
                          : stage->stride - distance;
}

static void
run_stage (GlassGlDevice *device, const Stage *stage, GlassGlView from, GlassGlView to)
{
  float size[2] = {from.texture->width, from.texture->height};
  float origin[2] = {from.x - from.box.x0, from.y - from.box.y0};
  float n_across = stage->pairs_rows ? PAIRED_ROWS : 1;
  float line_map[4] = {0}, axis[4] = {0}, taps[MAX_TAPS][2] = {0}, total = 0;
  int n_taps = (stage->n_cells + 1) / 2, fit = 0, along = stage->vertical, across = !along;

  while (convolutions[fit].n_taps < n_taps)
    fit++;
  for (int cell = 0; cell < stage->n_cells; cell++)
    total += weight_at (stage, cell);
  for (int i = 0; i < n_taps; i++) {
    float second = weight_at (stage, 2 * i + 1), both = weight_at (stage, 2 * i) + second;
    float fraction = glass_gl_subtexel (second / both);

    taps[i][0] = stage->first + 2 * i + fraction + 0.5f;
    taps[i][1] = both / total;
  }
  line_map[across] = n_across / size[across];
  line_map[2 + across] = (origin[across] + n_across / 2) / size[across];
  line_map[2 + along] = origin[along] / size[along];
  axis[along] = stage->stride;
  axis[2 + along] = 1 / size[along];

  GstGLShader *program = glass_gl_use (device, convolutions[fit].program);

  glass_gl_bind_view (device, "source", from);
  gst_gl_shader_set_uniform_4fv (program, "line_map", 1, line_map);
  gst_gl_shader_set_uniform_4fv (program, "axis", 1, axis);
  gst_gl_shader_set_uniform_1f (program, "frame_cells", stage->frame_cells);
  gst_gl_shader_set_uniform_2fv (program, "taps", convolutions[fit].n_taps, taps[0]);
  glass_gl_draw (device, to, to.box);
}

void
glass_gl_blur (GlassGlDevice *device, GlassGlBlurAtlases *atlases, const GlassGlBlur *blurs,
               int n_blurs, GlassGlView *results)
{
  Chain chains[GLASS_GL_MAX_BLURS_AT_ONCE];
  GlassGlView targets[GLASS_GL_MAX_BLURS_AT_ONCE];
  int n_passes = 0;

  g_assert (n_blurs <= GLASS_GL_MAX_BLURS_AT_ONCE);
  for (int i = 0; i < n_blurs; i++) {
    chains[i] = glass_box_is_empty (blurs[i].box) ? (Chain){0} : plan_chain (&blurs[i]);
    results[i] = (GlassGlView){blurs[i].source, blurs[i].frame, 1, 1};
    n_passes = MAX (n_passes, chains[i].n_stages);
  }

  /* A shorter chain starts later, so that all end in the same atlas. */
  for (int n_left = n_passes; n_left > 0; n_left--) {
    for (int i = 0; i < n_blurs; i++) {
      const Chain *chain = &chains[i];

      targets[i] = (GlassGlView){.step_x = chain->steps[0], .step_y = chain->steps[1]};
      if (chain->n_stages >= n_left)
        targets[i].box = chain->boxes[chain->n_stages - n_left + 1];
    }
    glass_gl_atlas_begin_pass (device,
                               n_left == 1 ? &atlases->result : &atlases->scratch[n_left % 2],
                               device->blur_texels, targets, n_blurs, blurs[0].frame);
    for (int i = 0; i < n_blurs && !device->error; i++)
      if (targets[i].texture) {
        run_stage (device, &chains[i].stages[chains[i].n_stages - n_left], results[i], targets[i]);
        results[i] = targets[i];
      }
  }
}
