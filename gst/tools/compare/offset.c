/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Both sides are reduced to thumbnails for their first seconds, and one is slid along the other. */
#include "offset.h"

#include "media/progress.h"
#include "thumbnail.h"

/* All authored. */
#define N_CELLS 1024
#define WINDOW_S 30.0
#define LEAD_S 5.0 /* How far into a scene a capture may begin. */
#define SCENE_INTERVAL_S (1 / 60.0)
#define MAX_CAPTURE_FRAMES 256
#define MAX_REFERENCE_FRAMES 2048
#define STEP_S 0.001
/* Against a moving backdrop, no cell counts for more: one that differs more is under glass. */
#define GLASS_LEVELS 24
/* The best offset must be this much better than the worst. */
#define MIN_CONTRAST_LEVELS 0.02
#define MIN_CONTRAST_FRACTION 0.004
/* Of the contrast, for each second: it settles a motion that repeats on the smallest offset. */
#define PREFERENCE_PER_S 0.004

typedef struct {
  Grid grid;
  int n_frames, capacity;
  double *times_s;
  gint16 *cells;
} Strip;

typedef struct {
  Strip capture, reference;
  gboolean is_smooth; /* A scene moves between its frames; a video holds each one. */
  float *distances;   /* From each capture frame to each reference frame. */
  float *strides;     /* From each reference frame to the next. */
} Alignment;

static Strip
strip_new (Grid grid, int capacity)
{
  return (Strip){grid, 0, capacity, g_new0 (double, capacity),
                 g_new (gint16, (gsize) capacity * grid_size (grid))};
}

static gint16 *
strip_frame (const Strip *strip, int frame)
{
  return strip->cells + (gsize) frame * grid_size (strip->grid);
}

static void
strip_add (Strip *strip, const Picture *picture, double time_s)
{
  thumbnail_fill (strip_frame (strip, strip->n_frames), strip->grid, picture,
                  picture_box (picture));
  strip->times_s[strip->n_frames++] = time_s;
}

static void
alignment_clear (Alignment *alignment)
{
  g_free (alignment->capture.times_s);
  g_free (alignment->capture.cells);
  g_free (alignment->reference.times_s);
  g_free (alignment->reference.cells);
  g_free (alignment->distances);
  g_free (alignment->strides);
}

static void
read_capture (Strip *strip, Footage *footage)
{
  Source *capture = footage->capture;
  double first_s = capture->time_s;
  double span_s = CLAMP (MIN (capture->duration_s, footage->to_s) - footage->from_s, 1, WINDOW_S);

  for (;;) {
    double fraction = (capture->time_s - first_s) / span_s;

    progress_show ("Finding the offset", MIN (fraction, 1) / 2);
    if (fraction * strip->capacity >= strip->n_frames)
      strip_add (strip, source_picture (capture), capture->time_s);
    if (strip->n_frames == strip->capacity || footage_is_last (footage) ||
        capture->next_s > first_s + WINDOW_S)
      return;
    source_advance (capture);
  }
}

static gboolean
read_reference (Strip *strip, Source *backdrop, Renderer *renderer, double from_s, double until_s,
                GError **error)
{
  for (double time_s = backdrop->is_still ? from_s : backdrop->time_s;;) {
    g_autoptr (Picture) render = renderer_draw (renderer, source_picture (backdrop), time_s);

    progress_show ("Finding the offset", 0.5 + MIN (time_s / until_s, 1) / 2);
    strip_add (strip, render, time_s);
    time_s = backdrop->is_still ? from_s + strip->n_frames * SCENE_INTERVAL_S : backdrop->next_s;
    if (!renderer_check (renderer, error))
      return FALSE;
    if (strip->n_frames == strip->capacity || time_s > until_s)
      return TRUE;
    if (!backdrop->is_still)
      source_advance (backdrop);
  }
}

static void
measure_distances (Alignment *alignment)
{
  const Strip *capture = &alignment->capture, *reference = &alignment->reference;
  int n = reference->n_frames, limit = alignment->is_smooth ? 255 : GLASS_LEVELS;

  alignment->distances = g_new0 (float, (gsize) capture->n_frames *n);
  alignment->strides = g_new0 (float, n);
  for (int j = 0; j < n; j++) {
    const gint16 *cells = strip_frame (reference, j);

    for (int i = 0; i < capture->n_frames; i++)
      alignment->distances[i * n + j] =
          thumbnail_distance (strip_frame (capture, i), cells, capture->grid, limit);
    if (j + 1 < n)
      alignment->strides[j] =
          thumbnail_distance (cells, strip_frame (reference, j + 1), capture->grid, limit);
  }
}

/* The mean distance in levels. The reference holds its ends, so that every frame always counts. */
static double
cost_at (const Alignment *alignment, double offset_s)
{
  const double *times_s = alignment->reference.times_s;
  int n = alignment->reference.n_frames, j = 0;
  double sum = 0;

  for (int i = 0; i < alignment->capture.n_frames; i++) {
    double time_s = alignment->capture.times_s[i] - offset_s;
    const float *row = alignment->distances + i * n;

    while (j + 1 < n && times_s[j + 1] <= time_s + STEP_S / 2)
      j++;

    double square = row[j];

    if (alignment->is_smooth && j + 1 < n && time_s > times_s[j]) {
      double fraction = (time_s - times_s[j]) / (times_s[j + 1] - times_s[j]);

      /* The exact distance to a blend of the two frames. */
      square += fraction * (row[j + 1] - row[j] - (1 - fraction) * alignment->strides[j]);
    }
    sum += sqrt (MAX (square, 0));
  }
  return sum / alignment->capture.n_frames;
}

static gboolean
choose_offset (const Alignment *alignment, double *offset_s)
{
  const Strip *capture = &alignment->capture, *reference = &alignment->reference;
  int first = floor ((capture->times_s[0] - reference->times_s[reference->n_frames - 1]) / STEP_S);
  int last = ceil ((capture->times_s[capture->n_frames - 1] - reference->times_s[0]) / STEP_S);
  int n = CLAMP (last - first + 1, 1, (int) (4 * WINDOW_S / STEP_S)), best = 0;
  g_autoptr (GArray) list = g_array_new (FALSE, TRUE, sizeof (double));
  double *costs = (double *) g_array_set_size (list, n)->data;
  double min = INFINITY, max = 0, best_score = INFINITY;

  for (int i = 0; i < n; i++) {
    costs[i] = cost_at (alignment, (first + i) * STEP_S);
    min = MIN (min, costs[i]);
    max = MAX (max, costs[i]);
  }
  if (max - min < MAX (MIN_CONTRAST_LEVELS, MIN_CONTRAST_FRACTION * min))
    return FALSE;

  for (int i = 0; i < n; i++) {
    double score = costs[i] + (max - min) * PREFERENCE_PER_S * fabs ((first + i) * STEP_S);

    if (score < best_score) {
      best_score = score;
      best = i;
    }
  }
  /* A video's frames pair the same way over a range of offsets; at its top they begin together. */
  while (!alignment->is_smooth && best + 1 < n && costs[best + 1] <= costs[best])
    best++;
  *offset_s = (first + best) * STEP_S;
  return TRUE;
}

static gboolean
read_strips (Alignment *alignment, Footage *footage, const RenderSettings *settings, GError **error)
{
  Source *backdrop = footage->backdrop, *capture = footage->capture;
  g_autoptr (Renderer) renderer = renderer_new (settings, error);

  if (!renderer)
    return FALSE;
  footage_rewind (footage);
  read_capture (&alignment->capture, footage);

  /* A trimmed capture may keep its own times, so the reference is read from about as late. */
  double from_s = footage->from_s > WINDOW_S / 2 ? footage->from_s - LEAD_S : 0;
  double span_s = backdrop->is_still
                      ? capture->time_s - alignment->capture.times_s[0] + footage->from_s - from_s
                      : WINDOW_S;

  source_seek (backdrop, from_s);
  return read_reference (&alignment->reference, backdrop, renderer, from_s,
                         MAX (from_s, backdrop->is_still ? 0 : backdrop->time_s) + span_s + LEAD_S,
                         error);
}

gboolean
offset_find (Footage *footage, const RenderSettings *settings, gboolean *found, GError **error)
{
  const Source *backdrop = footage->backdrop, *capture = footage->capture;

  *found = FALSE;
  if (footage->backdrop_kind == BACKDROP_REBUILT || footage->against ||
      (backdrop->is_still && !settings->scene_path))
    return TRUE;

  Grid grid = grid_for (MIN (backdrop->width, capture->width),
                        MIN (backdrop->height, capture->height), N_CELLS);
  Alignment alignment = {strip_new (grid, MAX_CAPTURE_FRAMES),
                         strip_new (grid, MAX_REFERENCE_FRAMES), backdrop->is_still};
  gboolean is_read = read_strips (&alignment, footage, settings, error);

  if (is_read) {
    measure_distances (&alignment);
    *found = choose_offset (&alignment, &footage->offset_s);
  }
  alignment_clear (&alignment);
  return is_read;
}
