/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "footage.h"

#include <stdlib.h>

#include "media/failure.h"

/* How long the frames at the ends of a moving backdrop are taken to last. Authored. */
#define OVERRUN_S 0.02
/* A wrong matrix is off by up to about this many levels; larger differences are glass. */
#define MATRIX_ERROR_LEVELS 12
#define CLEARLY_BETTER 0.95

static gboolean
check_shapes (const Source *backdrop, const Source *capture, GError **error)
{
  return sources_are_alike (backdrop, capture) ||
         FAIL (error,
               "The backdrop is not the capture's: it is %dx%d and the capture is %dx%d. They "
               "may differ in size, but not in shape; crop and turn both alike",
               backdrop->width, backdrop->height, capture->width, capture->height);
}

static gboolean
check_time (const Source *capture, const char *option, double time_s, GError **error)
{
  if (capture->is_still && !isnan (time_s))
    return FAIL (error, "%s needs a recording, and the capture is a single picture", option);
  return !(capture->duration_s > 0 && time_s > capture->duration_s) ||
         FAIL (error, "%s %g is past the end of the capture, which lasts %.2f s", option, time_s,
               capture->duration_s);
}

/* Makes a still of the frame that is showing at `time_s`. */
static void
freeze (Source *source, double time_s)
{
  source_seek (source, time_s + SAME_TIME_S);
  source->is_still = TRUE;
  source->next_s = INFINITY;
}

static gboolean
open_sources (Footage *footage, const Options *options, GError **error)
{
  if (!(footage->backdrop =
            source_open (options->backdrop ? options->backdrop : options->capture, error)) ||
      !(footage->capture = source_open (options->capture, error)) ||
      (options->against && !(footage->against = source_open (options->against, error))))
    return FALSE;
  if (!check_shapes (footage->backdrop, footage->capture, error) ||
      !check_time (footage->capture, "--backdrop-at", options->backdrop_at_s, error) ||
      !check_time (footage->capture, "--from", options->from_s > 0 ? options->from_s : NAN, error))
    return FALSE;
  if (!options->backdrop)
    freeze (footage->backdrop, fmax (options->backdrop_at_s, 0));
  return TRUE;
}

Footage *
footage_open (const Options *options, GError **error)
{
  Footage *footage = g_new (Footage, 1);

  *footage = (Footage){.backdrop_kind = options->backdrop                ? BACKDROP_FILE
                                        : isnan (options->backdrop_at_s) ? BACKDROP_REBUILT
                                                                         : BACKDROP_FRAME,
                       .from_s = fmax (options->from_s, 0),
                       .to_s = fmin (options->to_s, INFINITY)};
  if (!open_sources (footage, options, error))
    g_clear_pointer (&footage, footage_free);
  return footage;
}

void
footage_free (Footage *footage)
{
  g_clear_pointer (&footage->backdrop, source_free);
  g_clear_pointer (&footage->capture, source_free);
  g_clear_pointer (&footage->against, source_free);
  g_free (footage);
}

static gboolean
has_next (const Footage *footage)
{
  return isfinite (footage->capture->next_s) &&
         footage->capture->next_s <= footage->to_s + SAME_TIME_S;
}

/* A frame from before the range is kept only if the range has none of its own. */
void
footage_rewind (Footage *footage)
{
  Source *capture = footage->capture;

  footage->started = FALSE;
  source_seek (footage->backdrop, 0);
  source_seek (capture, footage->from_s);
  if (capture->time_s < footage->from_s - SAME_TIME_S && has_next (footage))
    source_advance (capture);
}

void
footage_go_to (Footage *footage, double time_s)
{
  footage->started = FALSE;
  source_seek (footage->backdrop, time_s - footage->offset_s + JITTER_S);
  source_seek (footage->capture, time_s + 1e-6);
  footage_next (footage);
}

double
footage_against_offset_s (const Footage *footage)
{
  return footage->offset_s + footage->against->start_s - footage->capture->start_s;
}

gboolean
footage_is_last (const Footage *footage)
{
  return !has_next (footage);
}

gboolean
footage_next (Footage *footage)
{
  if (footage->started && !has_next (footage))
    return FALSE;
  if (footage->started)
    source_advance (footage->capture);
  footage->started = TRUE;
  while (footage->backdrop->next_s <= footage->capture->time_s - footage->offset_s + JITTER_S)
    source_advance (footage->backdrop);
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
  double span_s = MIN (capture->duration_s, footage->to_s) - footage->from_s;

  return span_s > 0 ? CLAMP ((capture->time_s - footage->from_s) / span_s, 0, 1) : 0;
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

  source_assume_matrix (source, AVCOL_SPC_BT709);
  if (disagreement (footage) >= CLEARLY_BETTER * as_bt601)
    source_assume_matrix (source, AVCOL_SPC_SMPTE170M);
}

void
footage_match_matrices (Footage *footage)
{
  if (footage->backdrop_kind != BACKDROP_FILE ||
      (footage->backdrop->states_matrix && footage->capture->states_matrix))
    return;
  footage_rewind (footage);
  while (footage_next (footage))
    if (footage_has_backdrop (footage) && footage_scene_time_s (footage) > -SAME_TIME_S) {
      match_matrix (footage, footage->capture);
      match_matrix (footage, footage->backdrop);
      break;
    }
}
