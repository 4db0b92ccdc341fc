/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "footage.h"

#include "media/messages.h"
#include "media/progress.h"

/* How long the frames at the ends of a moving backdrop are taken to last. Authored. */
#define OVERRUN_S 0.02
/* A wrong matrix is off by up to about this many levels; larger differences are glass. */
#define MATRIX_ERROR_LEVELS 12
#define CLEARLY_BETTER 0.95

static void
check_time (const Source *capture, const char *option, double time_s)
{
  if (capture->is_still && !isnan (time_s))
    fail ("%s needs a recording, and the capture is a single picture", option);
  if (capture->duration_s > 0 && time_s > capture->duration_s)
    fail ("%s %g is past the end of the capture, which lasts %.2f s", option, time_s,
          capture->duration_s);
}

Footage *
footage_open (const Options *options)
{
  Source *backdrop = options->backdrop ? source_open (options->backdrop) : NULL;
  Source *capture = source_open (options->capture);

  check_time (capture, "--backdrop-at", options->backdrop_at_s);
  check_time (capture, "--from", options->from_s > 0 ? options->from_s : NAN);
  if (!backdrop) {
    source_seek (capture, fmax (options->backdrop_at_s, 0) + SAME_TIME_S);
    backdrop = source_freeze (capture);
  }

  BackdropKind kind = options->backdrop                ? BACKDROP_FILE
                      : isnan (options->backdrop_at_s) ? BACKDROP_REBUILT
                                                       : BACKDROP_FRAME;
  Footage footage = {
      options,
      backdrop,
      capture,
      options->against ? source_open (options->against) : NULL,
      kind,
      kind == BACKDROP_REBUILT && !options->against,
      (double) capture->width / backdrop->width,
      (double) capture->height / backdrop->height,
      fmax (options->from_s, 0),
      fmin (options->to_s, INFINITY),
      .offset_source = "none",
      .settings = {options->profile, options->scale, options->fits ? NULL : options->scene_file},
      .sketcher = renderer_new ((RenderSettings){options->profile})};

  if (!sources_are_alike (backdrop, capture))
    fail (
        "The backdrop is not the capture's: it is %dx%d and the capture is %dx%d. They may differ "
        "in size, but not in shape; crop and turn both alike",
        backdrop->width, backdrop->height, capture->width, capture->height);
  return g_memdup2 (&footage, sizeof footage);
}

void
footage_close (Footage *footage)
{
  source_close (footage->backdrop);
  source_close (footage->capture);
  source_close (footage->against);
  renderer_free (footage->sketcher);
}

double
footage_scale (const Footage *footage)
{
  return footage->zoom_y * render_scale (footage->settings.scale, footage->backdrop->width,
                                         footage->backdrop->height);
}

gboolean
footage_is_last (const Footage *footage)
{
  return isinf (footage->capture->next_s) || footage->capture->next_s > footage->to_s + SAME_TIME_S;
}

void
footage_go_to (Footage *footage, double time_s)
{
  source_seek (footage->capture, time_s + 1e-6);
  source_seek (footage->backdrop, footage->capture->time_s - footage->offset_s + JITTER_S);
}

gboolean
footage_next (Footage *footage)
{
  if (footage_is_last (footage))
    return FALSE;
  source_advance (footage->capture);
  footage_go_to (footage, footage->capture->time_s);
  return TRUE;
}

/* A frame from before the range is kept only if the range has none of its own. */
void
footage_rewind (Footage *footage)
{
  footage_go_to (footage, footage->from_s);
  if (footage->capture->time_s < footage->from_s - SAME_TIME_S)
    footage_next (footage);
}

double
footage_against_offset_s (const Footage *footage)
{
  return footage->offset_s + footage->against->start_s - footage->capture->start_s;
}

double
footage_scene_time_s (const Footage *footage, double time_s)
{
  const Source *backdrop = footage->backdrop;

  time_s -= footage->offset_s;
  return !backdrop->is_still && fabs (time_s - backdrop->time_s) <= JITTER_S ? backdrop->time_s
                                                                             : time_s;
}

gboolean
footage_has_backdrop (const Footage *footage)
{
  const Source *backdrop = footage->backdrop;
  double time_s = footage->capture->time_s - footage->offset_s;

  return backdrop->is_still ||
         (time_s > backdrop->time_s - OVERRUN_S &&
          (isfinite (backdrop->next_s) ||
           time_s < MAX (backdrop->duration_s, backdrop->time_s + OVERRUN_S)));
}

Picture *
footage_backdrop (const Footage *footage)
{
  return picture_resize (source_picture (footage->backdrop), footage->capture->width,
                         footage->capture->height);
}

void
footage_show_progress (const Footage *footage, const char *what)
{
  double span_s = MIN (footage->capture->duration_s, footage->to_s) - footage->from_s;

  progress_show (
      what, span_s > 0 ? CLAMP ((footage->capture->time_s - footage->from_s) / span_s, 0, 1) : 0);
}

static double
disagreement (Footage *footage)
{
  const Picture *capture = source_picture (footage->capture);
  g_autoptr (Picture) backdrop = footage_backdrop (footage);
  guint64 sum = 0;

  for (gsize i = 0; i < 4 * (gsize) capture->width * capture->height; i++)
    sum += MIN (ABS (capture->pixels[i] - backdrop->pixels[i]), MATRIX_ERROR_LEVELS);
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
  while (!footage_has_backdrop (footage) ||
         footage->capture->time_s < footage->offset_s - SAME_TIME_S)
    if (!footage_next (footage))
      return;
  match_matrix (footage, footage->capture);
  match_matrix (footage, footage->backdrop);
}
