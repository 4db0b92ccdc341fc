/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "measure.h"

#include "media/progress.h"
#include "outline/tracker.h"
#include "timing.h"
#include "zones.h"

/* An array of Outline in px of the capture: each --glass, and the glass that `scene` has now. */
static GArray *
find_hints (const Footage *footage, const Options *options, Renderer *scene)
{
  const Source *backdrop = footage->backdrop, *capture = footage->capture;
  g_autoptr (GArray) regions =
      scene ? regions_find (scene, backdrop->width, backdrop->height,
                            footage_scene_time_s (footage), 1, capture->width, capture->height)
            : NULL;
  GArray *hints = regions ? regions_outlines (regions) : outlines_new ();

  for (guint i = 0; i < options->hints->len; i++) {
    Outline hint = footage_in_capture_px (footage, g_array_index (options->hints, Outline, i));

    g_array_append_val (hints, hint);
  }
  return hints;
}

Measurement
measure_capture (Footage *footage, const Options *options, double scale)
{
  Source *capture = footage->capture;
  Timeline *timeline = timeline_new (timing_grid (footage));
  Tracker *tracker = scale > 0 ? tracker_new () : NULL;
  g_autoptr (Renderer) scene =
      options->fits && options->scene_file
          ? renderer_new (&(RenderSettings){NULL, options->scale, options->scene_file}, NULL)
          : NULL;
  g_autoptr (Picture) backdrop = NULL;
  const Box nothing = {capture->width, capture->height, 0, 0};
  Box changed = nothing, moved = nothing;
  double tracked_s = -INFINITY;

  for (footage_rewind (footage); footage_next (footage);) {
    const Picture *picture = source_picture (capture);

    progress_show ("Measuring", footage_progress (footage));
    moved = box_union (moved, timeline_add (timeline, picture, capture->changed, capture->time_s));
    changed = box_union (changed, capture->changed);
    if (frame_is_fleeting (tracked_s, capture->time_s, capture->next_s))
      continue;
    /* A scene has no time before 0. */
    if (!tracker || !footage_has_backdrop (footage) ||
        (footage_scene_time_s (footage) < -SAME_TIME_S && !footage_is_last (footage)))
      continue;
    if (footage->backdrop_kind != BACKDROP_REBUILT && !(backdrop && footage->backdrop->is_still)) {
      g_clear_pointer (&backdrop, picture_unref);
      backdrop =
          picture_resize (source_picture (footage->backdrop), picture->width, picture->height);
    }

    g_autoptr (GArray) hints = find_hints (footage, options, scene);
    Frame frame = {picture, backdrop, hints, scale * capture->height / footage->backdrop->height,
                   capture->time_s};

    tracker_add (tracker, &frame, changed, moved);
    changed = moved = nothing;
    tracked_s = capture->time_s;
  }
  return (Measurement){recording_new (timeline, NAN), tracker ? tracker_finish (tracker) : NULL};
}

void
measurement_clear (Measurement *measurement)
{
  g_clear_pointer (&measurement->recording, recording_free);
  g_clear_pointer (&measurement->tracks, g_ptr_array_unref);
}
