/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Both sides are reduced to thumbnails for their first seconds, and one is slid along the other. */
#include "offset.h"

#include "time/thumbnail.h"

/* All authored. */
#define N_CELLS 1024
#define WINDOW_S 30.0
#define LEAD_S 5.0 /* How far into a scene a capture may begin. */
#define MAX_CAPTURE_FRAMES 256
#define MAX_REFERENCE_FRAMES 2048
#define STEP_S 0.001
/* The best offset must be this much better than the worst. */
#define MIN_CONTRAST_LEVELS 0.02
#define MIN_CONTRAST_FRACTION 0.004
/* Of the contrast, for each second: it settles a motion that repeats on the smallest offset. */
#define PREFERENCE_PER_S 0.004

/* A frame of the backdrop, with the scene drawn on it. */
typedef struct {
  double time_s;
  float distances[MAX_CAPTURE_FRAMES]; /* To each frame of the capture, as mean squares. */
  float stride;                        /* The same to the one before. */
} Reference;

typedef struct {
  Grid grid;
  int n_frames;
  double times_s[MAX_CAPTURE_FRAMES];
  gint16 cells[MAX_CAPTURE_FRAMES][N_CELLS];
  GArray *references; /* Reference */
  gboolean is_smooth; /* A scene moves between its frames; a video holds each one. */
} Alignment;

static void
read_capture (Alignment *alignment, Footage *footage)
{
  Source *capture = footage->capture;
  double first_s = capture->time_s;
  double span_s = CLAMP (MIN (capture->duration_s, footage->to_s) - footage->from_s, 1, WINDOW_S);

  do {
    footage_show_progress (footage, "Finding the offset");
    if ((capture->time_s - first_s) / span_s * MAX_CAPTURE_FRAMES < alignment->n_frames)
      continue;
    thumbnail_fill (alignment->cells[alignment->n_frames], alignment->grid,
                    source_picture (capture), EVERYWHERE);
    alignment->times_s[alignment->n_frames++] = capture->time_s;
  } while (alignment->n_frames < MAX_CAPTURE_FRAMES && capture->next_s <= first_s + WINDOW_S &&
           footage_next (footage));
}

static void
read_references (Alignment *alignment, Footage *footage, Renderer *renderer)
{
  Source *backdrop = footage->backdrop;
  /* A trimmed capture may keep its own times, so the reference is read from about as late. */
  double from_s = footage->from_s > WINDOW_S / 2 ? footage->from_s - LEAD_S : 0;
  double until_s = LEAD_S + (backdrop->is_still ? footage->capture->time_s : from_s + WINDOW_S);
  int limit = backdrop->is_still ? 255 : GLASS_LEVELS;
  gint16 cells[2][N_CELLS] = {0};

  for (int i = 0; i < MAX_REFERENCE_FRAMES && from_s <= until_s; i++) {
    source_seek (backdrop, from_s + 1e-6);

    Reference frame = {backdrop->is_still ? from_s : backdrop->time_s};

    thumbnail_draw (cells[i % 2], alignment->grid, renderer, source_picture (backdrop),
                    frame.time_s);
    for (int j = 0; j < alignment->n_frames; j++)
      frame.distances[j] =
          thumbnail_distance (alignment->cells[j], cells[i % 2], alignment->grid, limit);
    frame.stride = thumbnail_distance (cells[0], cells[1], alignment->grid, limit);
    g_array_append_val (alignment->references, frame);
    from_s = backdrop->is_still ? from_s + 1 / 60.0 : backdrop->next_s;
  }
}

/* The mean distance in levels. The reference holds its ends, so that every frame always counts. */
static double
cost_at (const Alignment *alignment, double offset_s)
{
  const Reference *at = (Reference *) alignment->references->data;
  const Reference *last = at + alignment->references->len - 1;
  double sum = 0;

  for (int i = 0; i < alignment->n_frames; i++) {
    double time_s = alignment->times_s[i] - offset_s;

    while (at < last && at[1].time_s <= time_s + STEP_S / 2)
      at++;

    double square = at->distances[i];

    if (alignment->is_smooth && at < last && time_s > at->time_s) {
      double along = (time_s - at->time_s) / (at[1].time_s - at->time_s);

      /* The exact distance to a blend of the two frames. */
      square += along * (at[1].distances[i] - square - (1 - along) * at[1].stride);
    }
    sum += sqrt (MAX (square, 0));
  }
  return sum / alignment->n_frames;
}

/* NAN if no offset is clearly better than another. */
static double
choose_offset (const Alignment *alignment)
{
  const Reference *references = (Reference *) alignment->references->data;
  double first_s = alignment->times_s[0] - references[alignment->references->len - 1].time_s;
  double last_s = alignment->times_s[alignment->n_frames - 1] - references[0].time_s;
  int first = floor (first_s / STEP_S), best = 0;
  int n = MIN (last_s - first_s, 4 * WINDOW_S) / STEP_S + 2;
  double *costs = g_new0 (double, n);
  double min = INFINITY, max = 0;

  for (int i = 0; i < n; i++) {
    costs[i] = cost_at (alignment, (first + i) * STEP_S);
    min = MIN (min, costs[i]);
    max = MAX (max, costs[i]);
  }
  for (int i = 0; i < n; i++)
    if (costs[i] - costs[best] <
        (max - min) * PREFERENCE_PER_S * STEP_S * (ABS (first + best) - ABS (first + i)))
      best = i;
  /* A video's frames pair the same way over a range of offsets; at its top they begin together. */
  while (!alignment->is_smooth && best + 1 < n && costs[best + 1] <= costs[best])
    best++;
  g_free (costs);
  return max - min < MAX (MIN_CONTRAST_LEVELS, MIN_CONTRAST_FRACTION * min)
             ? NAN
             : (first + best) * STEP_S;
}

void
offset_settle (Footage *footage)
{
  const Source *backdrop = footage->backdrop, *capture = footage->capture;
  const Options *options = footage->options;

  if (!isnan (options->offset_ms)) {
    footage->offset_s = options->offset_ms / 1000;
    footage->offset_source = "given";
    return;
  }
  /* An offset that is found from the scene's own motion would hide a lag that is asked about. */
  if (footage->backdrop_kind == BACKDROP_REBUILT || footage->against ||
      (backdrop->is_still &&
       (!footage->settings.scene_path || !isnan (options->limits[LIMIT_LAG]))))
    return;

  g_autofree Alignment *alignment = g_new0 (Alignment, 1);
  g_autoptr (GArray) references = alignment->references = ARRAY_OF (Reference);
  g_autoptr (Renderer) renderer = renderer_new (footage->settings);

  alignment->is_smooth = backdrop->is_still;
  alignment->grid = grid_for (MIN (backdrop->width, capture->width),
                              MIN (backdrop->height, capture->height), N_CELLS);
  footage_rewind (footage);
  read_capture (alignment, footage);
  read_references (alignment, footage, renderer);

  double offset_s = references->len > 0 ? choose_offset (alignment) : NAN;

  footage->offset_s = isnan (offset_s) ? 0 : offset_s;
  footage->offset_source = isnan (offset_s) ? "none" : "found";
}
