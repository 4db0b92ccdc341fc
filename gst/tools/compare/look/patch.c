/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "look/patch.h"

#include <stdlib.h>

#include "spread.h"

/* All authored. */
#define JUDGED_MARGIN_PT 5
#define BLUR_MARGIN_PT 40
#define MAX_KNOWN 64
#define MAX_SAMPLES 40000
#define CHROMA_WEIGHT 0.25f
/* The filter's wide blur works on a grid that is tied to the frame. */
#define ALIGNMENT_PX 16

#define POOL_PX 6
#define N_FACE_POINTS 9

static const int max_pixels[] = {[PATCH_COARSE] = 20000, [PATCH_MEDIUM] = 150000};

/* Numbered glasses stack by their numbers. */
static GlassEdit
edit_of (guint number)
{
  g_autofree char *name = g_strdup_printf ("glass%u", number);

  return (GlassEdit){g_intern_string (name), GLASS_SOURCE_PROPERTY};
}

Picture *
subject_draw (const Subject *subject, const Glass *glass, const Picture *part, int x, int y,
              int reduction)
{
  GlassEngine *engine = subject->renderer->engine;
  g_autoptr (GArray) edits = glass_edits_new ();
  guint n_used = 0;

  for (; n_used < MIN (subject->glasses->len, MAX_KNOWN); n_used++)
    glass_add_edits (&g_array_index (subject->glasses, Glass, n_used), edit_of (n_used), x, y,
                     reduction, edits);
  if (glass)
    glass_add_edits (glass, edit_of (n_used++), x, y, reduction, edits);
  while (n_used < glass_engine_count_names (engine))
    glass_edits_add (edits, edit_of (n_used++), GLASS_BIT (PRESENCE),
                     &(GlassSettings){.presence = 0});
  glass_engine_submit (engine, (GlassEdit *) edits->data, edits->len);
  subject->renderer->frame.scale = MIN (subject->scale / reduction, GLASS_MAX_SCALE);
  return renderer_draw (subject->renderer, part, 0);
}

static gboolean
is_ink (const Patch *patch, int x, int y)
{
  const Subject *subject = patch->subject;
  int by = MAX (patch->reduction * patch->pooling, 1);
  gsize row = patch->box.y0 + y * by + by / 2;

  return subject->ink &&
         subject->ink[row * subject->capture->width + patch->box.x0 + x * by + by / 2];
}

static void
scatter_samples (Patch *patch, Box judged)
{
  int step = ceil (box_area (judged) / MAX_SAMPLES), width = MAX (judged.x1 - judged.x0, 0);

  patch->samples = g_new (guint32, step ? (gsize) (width / step + 1) * (judged.y1 - judged.y0) : 0);
  for (int y = judged.y0; y < judged.y1 && step > 0; y++) {
    /* The golden ratio staggers the rows, so that every column is met. */
    int stagger = step * fmod (y * 0.6180339887, 1);

    for (int x = judged.x0 + stagger; x < judged.x1; x += step)
      if (!is_ink (patch, x, y))
        patch->samples[patch->n_samples++] = y * patch->capture->width + x;
  }
}

Patch *
patch_new (const Subject *subject, Outline around, PatchDetail detail)
{
  Box frame = picture_box (subject->capture);
  Box judged = box_intersect (
      box_grow (outline_box (around), ceil (JUDGED_MARGIN_PT * subject->scale)), frame);

  if (box_area (judged) == 0)
    judged = (Box){0, 0, 1, 1};

  Box box = box_intersect (box_grow (judged, BLUR_MARGIN_PT * subject->scale), frame);
  int reduction = detail >= PATCH_FULL ? 1
                                       : MIN (ceil (sqrt (box_area (judged) / max_pixels[detail])),
                                              box_short_side (judged));
  int pooling = detail == PATCH_POOLED ? MIN (POOL_PX, box_short_side (judged)) : 1;
  int by = MAX (reduction * pooling, 1);
  Patch *patch = g_new (Patch, 1);

  box.x0 -= box.x0 % ALIGNMENT_PX;
  box.y0 -= box.y0 % ALIGNMENT_PX;
  judged = (Box){judged.x0 - box.x0, judged.y0 - box.y0, judged.x1 - box.x0, judged.y1 - box.y0};
  *patch = (Patch){subject,
                   box,
                   reduction,
                   pooling,
                   picture_crop (subject->backdrop, box, reduction),
                   picture_crop (subject->capture, box, by)};
  scatter_samples (patch, (Box){judged.x0 / by, judged.y0 / by, judged.x1 / by, judged.y1 / by});
  return patch;
}

void
patch_keep_rim (Patch *patch, Outline outline, double depth_px)
{
  int by = patch->reduction * patch->pooling, width = patch->capture->width, n_kept = 0;

  for (int i = 0; i < patch->n_samples; i++) {
    guint32 column = patch->samples[i] % width, row = patch->samples[i] / width;

    if (fabs (outline_depth (&outline, patch->box.x0 + (column + 0.5) * by,
                             patch->box.y0 + (row + 0.5) * by)) <= depth_px)
      patch->samples[n_kept++] = patch->samples[i];
  }
  patch->n_samples = n_kept;
}

void
patch_free (Patch *patch)
{
  picture_unref (patch->backdrop);
  picture_unref (patch->capture);
  g_free (patch->samples);
  g_free (patch);
}

static Picture *
draw (const Patch *patch, const Glass *glass)
{
  g_autoptr (Picture) drawn = subject_draw (patch->subject, glass, patch->backdrop, patch->box.x0,
                                            patch->box.y0, patch->reduction);

  return patch->pooling > 1 ? picture_crop (drawn, picture_box (drawn), patch->pooling)
                            : picture_ref (drawn);
}

/* Colour weighs less than luma, because recordings blur it. The distance is rounded off below about
 * a level. */
static float
distance_at (const Patch *patch, const Picture *render, int sample)
{
  const guint8 *ours = render->pixels + 4 * (gsize) patch->samples[sample];
  const guint8 *theirs = patch->capture->pixels + 4 * (gsize) patch->samples[sample];
  float red = ours[RED] - theirs[RED], blue = ours[BLUE] - theirs[BLUE];
  float luma = LUMA (red, ours[GREEN] - theirs[GREEN], blue);

  red = CHROMA_WEIGHT * (red - luma);
  blue = CHROMA_WEIGHT * (blue - luma);
  return sqrtf (1 + luma * luma + red * red + blue * blue) - 1;
}

double
patch_cost (const Patch *patch, const Glass *glass)
{
  g_autoptr (Picture) render = draw (patch, glass);
  double sum = 0;

  for (int i = 0; i < patch->n_samples; i++)
    sum += distance_at (patch, render, i);
  return sum / MAX (patch->n_samples, 1);
}

double
patch_median_cost (const Patch *patch, const Glass *glass)
{
  g_autoptr (Picture) render = draw (patch, glass);
  g_autoptr (GArray) costs = g_array_new (FALSE, FALSE, sizeof (double));

  for (int i = 0; i < patch->n_samples; i++)
    g_array_append_vals (costs, &(double){distance_at (patch, render, i)}, 1);
  return spread_of (costs).median;
}

double
patch_detail (const Patch *patch)
{
  gsize step = 4 * MAX (lround (patch->subject->scale / patch->reduction), 1);
  double sum = 0;

  for (int i = 0; i < patch->n_samples; i++) {
    gsize at = 4 * (gsize) patch->samples[i] + GREEN;

    sum += at < step ? 0 : abs (patch->backdrop->pixels[at] - patch->backdrop->pixels[at - step]);
  }
  return sum / MAX (patch->n_samples, 1);
}

static void
read_face (const Patch *patch, const Picture *picture, Outline outline, float levels[3])
{
  float values[3][N_FACE_POINTS * N_FACE_POINTS];
  int n = 0, by = patch->reduction * patch->pooling;

  for (int i = 0; i < N_FACE_POINTS * N_FACE_POINTS; i++) {
    int column = i % N_FACE_POINTS, row = i / N_FACE_POINTS;
    double x = outline.x + outline.width * (column + 1) / (N_FACE_POINTS + 1);
    double y = outline.y + outline.height * (row + 1) / (N_FACE_POINTS + 1);

    for (int c = 0; c < 3; c++)
      values[c][n] = picture_at (picture, CLAMP ((x - patch->box.x0) / by, 0, picture->width - 1),
                                 CLAMP ((y - patch->box.y0) / by, 0, picture->height - 1))[c];
    n += outline_depth (&outline, x, y) > 0;
  }
  for (int c = 0; c < 3; c++)
    levels[c] = midmean (values[c], n);
}

void
patch_read_faces (const Patch *patch, const Glass *glass, float theirs[3], float ours[3])
{
  g_autoptr (Picture) render = draw (patch, glass);

  read_face (patch, patch->capture, glass_outline (glass), theirs);
  read_face (patch, render, glass_outline (glass), ours);
}
