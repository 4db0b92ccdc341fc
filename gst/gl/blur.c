/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/blur.h"

/* A tap covers two cells. */
#define MAX_TAPS 16
#define MAX_STRIDE MAX_TAPS
/* Three decimations and a blur on each axis. */
#define MAX_PASSES 8
#define MAX_STEP (MAX_STRIDE * MAX_STRIDE * MAX_STRIDE)

/* Authored. On a grid coarser than this many cells to a sigma, bilinear reading would show. */
#define MIN_SIGMA_CELLS 2.0f
/* Authored. A cell that is further out would add under half a level. */
#define REACH_SIGMAS 3.5f
/* Authored. Under a blur this wide, a mean of two rows aliases no stripes by more than 2 levels. */
#define MIN_SIGMA_TO_PAIR_ROWS 28

static const struct {
  int n_taps;
  GlassGlProgram program;
} convolutions[] = {
    {2, GLASS_GL_CONVOLVE_2},   {3, GLASS_GL_CONVOLVE_3}, {4, GLASS_GL_CONVOLVE_4},
    {6, GLASS_GL_CONVOLVE_6},   {8, GLASS_GL_CONVOLVE_8}, {12, GLASS_GL_CONVOLVE_12},
    {16, GLASS_GL_CONVOLVE_16},
};

/* Cell i of the output is made of `n_cells` of the input, from i stride + first. */
typedef struct {
  gboolean vertical;
  int stride, first, n_cells;
  float sigma; /* 0 for a decimation, whose weights are a tent: a box would alias stripes. */
  gboolean pairs_rows; /* Its taps fall between two rows as well, which halves their number. */
} Pass;

static const Pass row_pairing = {.vertical = TRUE, .stride = 2, .n_cells = 2};

typedef struct {
  int n_passes;
  Pass passes[MAX_PASSES];
  GlassBox boxes[MAX_PASSES + 1]; /* The cells that each pass reads, then those that are left. */
  int steps[2];
} Recipe;

static int
floor_div (int value, int by)
{
  return (int) floor ((double) value / by);
}

/* Returns the sigma that remains to be applied, in cells. */
static float
add_decimation (Recipe *recipe, gboolean vertical, float sigma)
{
  float variance = sigma * sigma;
  int step = 1;

  if (vertical && recipe->n_passes > 0 && sigma >= MIN_SIGMA_TO_PAIR_ROWS) {
    recipe->passes[0].pairs_rows = TRUE;
    variance -= 1 / 4.0f;
    step = row_pairing.stride;
  }
  while (sigma >= 2 * MIN_SIGMA_CELLS * step && step < MAX_STEP) {
    int stride = 2;

    while (stride < MAX_STRIDE && sigma >= 2 * MIN_SIGMA_CELLS * step * stride)
      stride *= 2;
    recipe->passes[recipe->n_passes++] = (Pass){vertical, stride, -stride / 2, 2 * stride};
    variance -= step * step * (stride * stride / 6.0f + 1 / 12.0f);
    step *= stride;
  }
  /* Reading the grid bilinearly blurs it too. */
  if (step > 1)
    variance -= step * step / 6.0f + 1 / 12.0f;
  recipe->steps[vertical] = step;
  return sqrtf (variance) / step;
}

static void
add_gaussian (Recipe *recipe, gboolean vertical, float sigma)
{
  int reach = MIN (REACH_SIGMAS * sigma, MAX_TAPS - 1);

  if (reach > 0)
    recipe->passes[recipe->n_passes++] = (Pass){vertical, 1, -reach, 2 * reach + 1, sigma};
}

/* Beyond these cells, the output only repeats itself. */
static GlassBox
cells_made (const Pass *pass, GlassBox box)
{
  int *from = pass->vertical ? &box.y0 : &box.x0, *to = pass->vertical ? &box.y1 : &box.x1;

  *from = floor_div (*from - pass->first - pass->n_cells + 1, pass->stride);
  *to = floor_div (*to - 2 - pass->first, pass->stride) + 2;
  return pass->pairs_rows ? cells_made (&row_pairing, box) : box;
}

static GlassBox
cells_read (const Pass *pass, GlassBox box)
{
  int *from = pass->vertical ? &box.y0 : &box.x0, *to = pass->vertical ? &box.y1 : &box.x1;

  *from = *from * pass->stride + pass->first;
  *to = (*to - 1) * pass->stride + pass->first + pass->n_cells;
  return pass->pairs_rows ? cells_read (&row_pairing, box) : box;
}

/* The cells between whose centres the pixels of `box` lie. */
static GlassBox
cells_around (GlassBox box, int step_x, int step_y)
{
  return (GlassBox){
      floor_div (box.x0 - step_x / 2, step_x),
      floor_div (box.y0 - step_y / 2, step_y),
      floor_div (box.x1 - 1 + step_x / 2, step_x) + 1,
      floor_div (box.y1 - 1 + step_y / 2, step_y) + 1,
  };
}

static Recipe
make_recipe (const GlassGlBlur *blur)
{
  Recipe recipe = {.boxes = {blur->frame}};
  float rest_x = add_decimation (&recipe, FALSE, blur->sigma_x);
  float rest_y = add_decimation (&recipe, TRUE, blur->sigma_y);

  add_gaussian (&recipe, FALSE, rest_x);
  add_gaussian (&recipe, TRUE, rest_y);

  /* The grids reach past the frame, so its edge is repeated before it is decimated. */
  for (int i = 0; i < recipe.n_passes; i++)
    recipe.boxes[i + 1] = cells_made (&recipe.passes[i], recipe.boxes[i]);
  recipe.boxes[recipe.n_passes] = cells_around (blur->box, recipe.steps[0], recipe.steps[1]);
  for (int i = recipe.n_passes - 1; i >= 0; i--)
    recipe.boxes[i] =
        glass_box_intersect (recipe.boxes[i], cells_read (&recipe.passes[i], recipe.boxes[i + 1]));
  return recipe;
}

GlassBox
glass_gl_blur_reach (const GlassGlBlur *blur)
{
  return make_recipe (blur).boxes[0];
}

static float
weight_at (const Pass *pass, int cell)
{
  float distance = fabsf (cell - (pass->n_cells - 1) / 2.0f);

  if (cell >= pass->n_cells)
    return 0;
  return pass->sigma > 0 ? expf (-0.5f * distance * distance / (pass->sigma * pass->sigma))
                         : pass->stride - distance;
}

static void
run_pass (GlassGlDevice *device, const Pass *pass, GlassGlView from, GlassGlView to)
{
  float size[2] = {from.texture->width, from.texture->height};
  float n_rows = pass->pairs_rows ? row_pairing.stride : 1;
  float strides[2] = {1, n_rows}, taps[MAX_TAPS][3] = {0}, total = 0;
  int n_taps = (pass->n_cells + 1) / 2, fit = 0;

  while (convolutions[fit].n_taps < n_taps)
    fit++;
  for (int cell = 0; cell < pass->n_cells; cell++)
    total += weight_at (pass, cell);
  for (int i = 0; i < n_taps; i++) {
    float second = weight_at (pass, 2 * i + 1), both = weight_at (pass, 2 * i) + second;

    taps[i][pass->vertical] = (pass->first + 2 * i + second / both) / size[pass->vertical];
    taps[i][2] = both / total;
  }
  strides[pass->vertical] = pass->stride;

  GstGLShader *program = glass_gl_use (device, convolutions[fit].program);

  glass_gl_bind (device, "source", from.texture);
  glass_gl_set_bounds (device, "source_bounds", from);
  gst_gl_shader_set_uniform_4f (program, "source_map", strides[0] / size[0], strides[1] / size[1],
                                (0.5f - from.box.x0) / size[0],
                                (n_rows / 2 - from.box.y0) / size[1]);
  gst_gl_shader_set_uniform_3fv (program, "taps", convolutions[fit].n_taps, taps[0]);
  glass_gl_draw (device, to, to.box);
}

GlassGlView
glass_gl_blur (GlassGlDevice *device, const GlassGlBlur *blur, const GlassGlTexture *source,
               GlassGlTexture scratch[2], GlassGlTexture *result)
{
  Recipe recipe = make_recipe (blur);
  GlassGlView view = {source, blur->frame, 1, 1};
  GlassBox most = blur->frame;
  /* In 8 bits, the roundings of several passes add up to half a level. */
  GlassGlTexels texels = device->has_deep_colour ? GLASS_GL_DEEP_COLOUR : GLASS_GL_COLOUR;

  for (int i = 0; i < recipe.n_passes; i++) {
    GlassGlTexture *target = i == recipe.n_passes - 1 ? result : &scratch[i % 2];
    GlassGlView next = {target, recipe.boxes[i + 1], recipe.steps[0], recipe.steps[1]};

    most = cells_made (&recipe.passes[i], most);
    glass_gl_texture_reserve (device, target, next.box, most, texels);
    run_pass (device, &recipe.passes[i], view, next);
    view = next;
  }
  return view;
}
