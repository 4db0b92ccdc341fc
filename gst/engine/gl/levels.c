/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/levels.h"

/* As in reduce.frag. A tap covers two cells along each axis. */
#define MAX_TAPS 16

/* The taps along one axis, in cells of the level before. */
typedef struct {
  int stride, n_taps;
  float offsets[MAX_TAPS], weights[MAX_TAPS];
} Taps;

static Taps
box_taps (const GlassLevelAxis *axis)
{
  Taps taps = {1 << axis->shift, ((1 << axis->shift) + 1) / 2};

  for (int i = 0; i < taps.n_taps; i++) {
    taps.offsets[i] = axis->shift > 0 ? 2 * i + 1 : 0.5f;
    taps.weights[i] = 1.0f / taps.n_taps;
  }
  return taps;
}

static float
weight_of (const GlassLevelAxis *axis, int cell)
{
  int pair = cell <= 0 ? -cell : cell - axis->step;

  return pair < axis->n_pairs ? axis->weights[pair] * (cell == 0 && axis->step == 0 ? 2 : 1) : 0;
}

static Taps
filter_taps (const GlassLevelAxis *axis)
{
  Taps taps = {1 << axis->step, axis->n_pairs};

  for (int i = 0, cell = 1 - axis->n_pairs; i < taps.n_taps; i++, cell += 2) {
    float second = weight_of (axis, cell + 1), both = weight_of (axis, cell) + second;

    taps.offsets[i] = cell + 0.5f + glass_gl_subtexel (both > 0 ? second / both : 0);
    taps.weights[i] = both;
  }
  return taps;
}

void
glass_gl_level_use (GlassGlDevice *device, const GlassPyramid *pyramid, int index,
                    GlassGlView before)
{
  const GlassLevel *level = &pyramid->levels[index];
  Taps across = (index == 1 ? box_taps : filter_taps) (&level->x);
  Taps down = (index == 1 ? box_taps : filter_taps) (&level->y);
  int n_taps = MAX (across.n_taps, down.n_taps), n_set = n_taps == 1 ? 1 : MAX (n_taps, 5);
  float width = before.texture->width, height = before.texture->height, taps[MAX_TAPS][4];
  GstGLShader *program = glass_gl_use (device, n_taps == 1                  ? GLASS_GL_REDUCE_1
                                               : n_taps == 4 || n_taps == 5 ? GLASS_GL_REDUCE_5
                                                                            : GLASS_GL_REDUCE_ANY);

  for (int i = 0; i < n_set; i++)
    memcpy (taps[i],
            (float[]){across.offsets[i] / width, down.offsets[i] / height, across.weights[i],
                      down.weights[i]},
            sizeof taps[i]);
  glass_gl_bind_view (device, "source", before);
  gst_gl_shader_set_uniform_4f (program, "source_map", across.stride / width, down.stride / height,
                                (before.x - before.box.x0) / width,
                                (before.y - before.box.y0) / height);
  gst_gl_shader_set_uniform_2f (program, "n_taps", across.n_taps, down.n_taps);
  gst_gl_shader_set_uniform_4fv (program, "taps", n_set, taps[0]);
  if (index == GLASS_EXTENDED_LEVEL)
    gst_gl_shader_set_uniform_4f (program, "region", pyramid->least_x, pyramid->least_y,
                                  pyramid->most_x, pyramid->most_y);
  else
    gst_gl_shader_set_uniform_4f (program, "region", level->box.x0, level->box.y0, level->box.x1,
                                  level->box.y1);
}
