/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "footage.h"

#include <stdlib.h>

#include "media/failure.h"

/* A scaled recording's sides are rounded, by some encoders to 16 px. Authored. */
#define SHAPE_TOLERANCE 0.02
/* A frame of the capture that is stamped this near one of the backdrop is that one. Authored. */
#define JITTER_S 0.004
/* How long the frames at the ends of a moving backdrop are taken to last. Authored. */
#define OVERRUN_S 0.02
/* A wrong matrix is off by up to about this many levels; larger differences are glass. */
#define MATRIX_ERROR_LEVELS 12
#define CLEARLY_BETTER 0.95

static gboolean
check_shapes (const Source *backdrop, const Source *capture, GError **error)
{
  double ratio = (double) backdrop->width * capture->height / backdrop->height / capture->width;

  return fabs (ratio - 1) <= SHAPE_TOLERANCE ||
         FAIL (error,
               "The backdrop is not the capture's: it is %dx%d and the capture is %dx%d. They "
               "may differ in size, but not in shape; crop and turn both alike",
               backdrop->width, backdrop->height, capture->width, capture->height);
}

Footage *
footage_open (const char *backdrop_path, const char *capture_path, GError **error)
{
  Footage *footage = g_new0 (Footage, 1);

  footage->backdrop = source_open (backdrop_path, error);
  footage->capture = footage->backdrop ? source_open (capture_path, error) : NULL;
  if (!footage->capture || !check_shapes (footage->backdrop, footage->capture, error))
    g_clear_pointer (&footage, footage_free);
  return footage;
}

void
footage_free (Footage *footage)
{
  g_clear_pointer (&footage->backdrop, source_free);
  g_clear_pointer (&footage->capture, source_free);
  g_free (footage);
}

gboolean
footage_rewind (Footage *footage, GError **error)
{
  footage->started = FALSE;
  return source_rewind (footage->backdrop, error) && source_rewind (footage->capture, error);
}

gboolean
footage_next (Footage *footage, GError **error)
{
  if (footage->started &&
      (isinf (footage->capture->next_s) || !source_advance (footage->capture, error)))
    return FALSE;
  footage->started = TRUE;
  while (footage->backdrop->next_s <= footage->capture->time_s - footage->offset_s + JITTER_S)
    if (!source_advance (footage->backdrop, error))
      return FALSE;
  return TRUE;
}

double
footage_scene_time_s (const Footage *footage)
{
  double time_s = footage->capture->time_s - footage->offset_s;

  if (!footage->backdrop->is_still && fabs (time_s - footage->backdrop->time_s) <= JITTER_S)
    return footage->backdrop->time_s;
  return time_s;
}

gboolean
footage_has_backdrop (const Footage *footage)
{
  const Source *backdrop = footage->backdrop;
  double time_s = footage_scene_time_s (footage);

  if (backdrop->is_still)
    return TRUE;
  return time_s > backdrop->time_s - OVERRUN_S &&
         (isfinite (backdrop->next_s) ||
          time_s < MAX (backdrop->duration_s, backdrop->time_s + OVERRUN_S));
}

double
footage_progress (const Footage *footage)
{
  const Source *capture = footage->capture;

  return capture->duration_s > 0 ? MIN (capture->time_s / capture->duration_s, 1) : 0;
}

static double
disagreement (Footage *footage)
{
  const Picture *capture = source_picture (footage->capture);
  g_autoptr (Picture) backdrop =
      picture_resize (source_picture (footage->backdrop), capture->width, capture->height);
  guint64 sum = 0;

  for (gsize i = 0; i < 4 * (gsize) capture->width * capture->height; i++)
    sum +=
        i % 4 == 3 ? 0 : MIN (abs (capture->pixels[i] - backdrop->pixels[i]), MATRIX_ERROR_LEVELS);
  return sum;
}

static void
match_matrix (Footage *footage, Source *source)
{
  if (source->states_matrix)
    return;

  double as_bt601 = disagreement (footage);

  source_assume_matrix (source, GST_VIDEO_COLOR_MATRIX_BT709);
  if (disagreement (footage) >= CLEARLY_BETTER * as_bt601)
    source_assume_matrix (source, GST_VIDEO_COLOR_MATRIX_BT601);
}

gboolean
footage_match_matrices (Footage *footage, GError **error)
{
  if (footage->backdrop->states_matrix && footage->capture->states_matrix)
    return TRUE;
  if (!footage_rewind (footage, error))
    return FALSE;
  while (footage_next (footage, error))
    if (footage_has_backdrop (footage) && footage_scene_time_s (footage) > -SAME_TIME_S) {
      match_matrix (footage, footage->capture);
      match_matrix (footage, footage->backdrop);
      break;
    }
  return !*error;
}
