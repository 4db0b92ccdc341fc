/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "testsrc/waves.h"

#include "engine.h"

/* Every number in this file is authored. */

typedef float Colour __attribute__ ((vector_size (16))); /* R', G', B' and alpha, 0-255. */

typedef struct {
  float fraction;            /* Of the height, on average. */
  int n_lines;               /* Lines that run along it. */
  guint32 left[2], right[2]; /* 0xRRGGBB at its upper and lower edge, at each end. */
} Ribbon;

static const Ribbon ribbons[] = {
    {1.5f, 0, {0x120a4a, 0x3b22c8}, {0x06207a, 0x0a84ff}},
    {1.0f, 9, {0x4a1fd0, 0xa44cff}, {0x0a6cf0, 0x3fe0f5}},
    {0.8f, 0, {0xc21fb4, 0xff5fb0}, {0x5b3df0, 0xc07bff}},
    {1.0f, 7, {0xf5256e, 0xff8a5c}, {0xd62bb8, 0xff6f91}},
    {0.8f, 0, {0xff7a1f, 0xffe27a}, {0xff4f4a, 0xffc23d}},
    {1.1f, 11, {0x00a6a6, 0x7df5c8}, {0x14b86a, 0xd8fa8c}},
    {0.8f, 0, {0x0560d8, 0x19c3f0}, {0x008cb4, 0x4ae8dc}},
    {1.5f, 14, {0x1c1590, 0x0c0838}, {0x0648c8, 0x1a0f66}},
};

#define N_RIBBONS ((int) G_N_ELEMENTS (ribbons))

/* Where one ribbon crosses one column of pixels. */
typedef struct {
  Colour upper, change;
  float top_px, bottom_px, per_height;
  float across; /* px square to the ribbon for each px down the column. */
} Crossing;

typedef struct {
  Crossing crossings[N_RIBBONS];
  int current; /* The ribbon that the row being drawn is in. */
} Column;

static Colour
colour_between (guint32 left, guint32 right, float fraction)
{
  Colour a = {left >> 16, left >> 8 & 0xff, left & 0xff, 255};
  Colour b = {right >> 16, right >> 8 & 0xff, right & 0xff, 255};

  return a + (b - a) * fraction;
}

/* The ribbons swell and thin but never cross, and together always overhang the frame. */
static void
find_edges (const GstVideoInfo *info, double x, double time_s, float edges_px[N_RIBBONS + 1])
{
  double along = (x - info->width / 2.0) / sqrt ((double) info->width * info->height);
  double sway = 0.075 * sin (3.4 * along + 0.21 * time_s + 0.6) - 0.2 * (x / info->width - 0.5);
  double sums[N_RIBBONS + 1] = {0};

  for (int i = 0; i < N_RIBBONS; i++) {
    double phase = (3.6 + 0.35 * (i % 3)) * along + (i % 2 ? 0.27 : 0.19) * time_s + 0.95 * i;

    sums[i + 1] = sums[i] + ribbons[i].fraction * (1 + 0.62 * sin (phase));
  }
  for (int i = 0; i <= N_RIBBONS; i++)
    edges_px[i] = info->height * (1.36 * sums[i] / sums[N_RIBBONS] - 0.18 + sway);
}

static void
lay_out_column (const GstVideoInfo *info, int x, double time_s, Column *column)
{
  float left[N_RIBBONS + 1], right[N_RIBBONS + 1];
  float fraction = glass_smoothstep (0, info->width, x + 0.5f);

  find_edges (info, x, time_s, left);
  find_edges (info, x + 1, time_s, right);
  column->current = 0;
  for (int i = 0; i < N_RIBBONS; i++) {
    Crossing *crossing = &column->crossings[i];

    crossing->upper = colour_between (ribbons[i].left[0], ribbons[i].right[0], fraction);
    crossing->change =
        colour_between (ribbons[i].left[1], ribbons[i].right[1], fraction) - crossing->upper;
    crossing->top_px = left[i];
    crossing->bottom_px = left[i + 1];
    crossing->per_height = 1 / (left[i + 1] - left[i]);
    crossing->across = 1 / hypotf (1, right[i + 1] - left[i + 1]);
  }
}

/* `line_px` is half the width of a line. */
static inline Colour
ribbon_colour (const Column *column, int index, float y, float line_px)
{
  const Colour white = {255, 250, 245, 255}, shadow = {24, 6, 64, 255};
  const Crossing *crossing = &column->crossings[index];
  float down = glass_saturate ((y - crossing->top_px) * crossing->per_height);
  float shade = glass_saturate (1 - (y - crossing->top_px) / (48 * line_px));
  Colour colour = crossing->upper + crossing->change * down;
  /* The lower edge counts as a line too, so that even a plain ribbon has one. */
  int n_gaps = ribbons[index].n_lines + 1;
  int nearest = MAX ((int) (down * n_gaps + 0.5f), 1);
  float distance_px = fabsf (down * n_gaps - nearest) * (crossing->bottom_px - crossing->top_px) *
                      crossing->across / n_gaps;
  float thread = glass_saturate (line_px + 0.5f - distance_px) * MIN (2 * line_px, 1);

  colour += (white - colour) * (thread * (0.3f + 0.5f * down));
  return colour + (shadow - colour) * (0.4f * shade * shade * shade);
}

static inline Colour
colour_at (Column *column, float y, float line_px)
{
  while (column->current < N_RIBBONS - 1 && y > column->crossings[column->current].bottom_px + 0.5f)
    column->current++;

  Colour colour = ribbon_colour (column, column->current, y, line_px);
  float spill = y + 0.5f - column->crossings[column->current].bottom_px;

  if (spill > 0 && column->current < N_RIBBONS - 1)
    colour += (ribbon_colour (column, column->current + 1, y, line_px) - colour) * spill;
  return colour;
}

void
glass_waves_draw (GstVideoFrame *frame, double time_s)
{
  /* Ordered dither, against banding. */
  static const float rounding[2][2] = {{0.125f, 0.625f}, {0.875f, 0.375f}};
  const GstVideoInfo *info = &frame->info;
  float line_px = sqrtf ((float) info->width * info->height) / 1000;
  /* A strip at a time, so that its columns stay in the cache. */
  Column strip[64];

  for (int left = 0; left < info->width; left += G_N_ELEMENTS (strip)) {
    int n_columns = MIN (info->width - left, (int) G_N_ELEMENTS (strip));

    for (int x = 0; x < n_columns; x++)
      lay_out_column (info, left + x, time_s, &strip[x]);
    for (int y = 0; y < info->height; y++) {
      guint8 *pixel = (guint8 *) frame->data[0] + (gsize) y * info->stride[0] + 4 * left;

      for (int x = 0; x < n_columns; x++) {
        Colour colour = colour_at (&strip[x], y + 0.5f, line_px) + rounding[y % 2][x % 2];

        for (int c = 0; c < 4; c++)
          *pixel++ = (int) colour[c];
      }
    }
  }
}
