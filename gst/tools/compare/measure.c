/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "measure.h"

#include <string.h>

#include "media/progress.h"
#include "outline/tracker.h"
#include "time/cadence.h"
#include "zones.h"

/* All authored. The scene shares the capture's clock, so a move that is further off is another. */
#define RENDER_REACH_S 0.5
/* The search for the moment of the scene that a frame shows goes on for so many steps in vain. */
#define MATCH_STEP_S (1 / 120.0)
#define MATCH_PATIENCE 6
/* A move is the glass's unless more than this share of it lies beyond the glass and its shadow. */
#define MAX_STRAY_SHARE 0.1
#define SHADOW_PT 24

/* Two files of one shape are measured on the same cells, which suit the smaller. */
static Recording *
recording_for (const Source *source, const Source *other)
{
  const Source *also = other && sources_are_alike (source, other) ? other : source;

  return recording_new (source->width, source->height, MIN (source->width, also->width),
                        MIN (source->height, also->height));
}

/* Adds the source's current frame. Returns the part of it in which cells have changed. */
static Box
add_frame (Recording *recording, Source *source, double time_s)
{
  const Picture *picture = source_picture (source);

  thumbnail_fill (recording->cells, recording->grid, picture,
                  recording->moments->len > 0 ? source->changed : EVERYWHERE);
  return recording_add (recording, time_s);
}

/* An array of Outline in px of the capture: each --glass, and the glass that `scene` has now. */
static GArray *
find_hints (const Footage *footage, Renderer *scene)
{
  g_autoptr (GArray) regions = regions_find (scene, footage, footage->capture->time_s);
  GArray *hints = ARRAY_OF (Outline);

  for (EACH (Region, region, regions))
    g_array_append_val (hints, region->outline);
  for (EACH (Outline, given, footage->options->hints))
    APPEND (hints, outline_scale (*given, footage->zoom_x, footage->zoom_y));
  return hints;
}

Recording *
measure_capture (Footage *footage, double scale)
{
  const Options *options = footage->options;
  Source *capture = footage->capture;
  Recording *recording = recording_for (capture, footage->against);
  Tracker tracker = tracker_new ();
  g_autoptr (Renderer) scene = renderer_new ((RenderSettings){
      options->profile, options->scale, options->fits ? options->scene_file : NULL});
  g_autoptr (Picture) backdrop = NULL;
  Box moved = NO_BOX;
  double tracked_s = -INFINITY;

  footage_rewind (footage);
  do {
    footage_show_progress (footage, "Measuring");
    moved = glass_box_union (moved, add_frame (recording, capture, capture->time_s));
    /* A scene has no time before 0. */
    if (scale == 0 || frame_is_fleeting (tracked_s, capture->time_s, capture->next_s, 0) ||
        !footage_has_backdrop (footage) ||
        (footage_scene_time_s (footage, capture->time_s) < -SAME_TIME_S &&
         !footage_is_last (footage)))
      continue;
    if (footage->backdrop_kind != BACKDROP_REBUILT && !(backdrop && footage->backdrop->is_still)) {
      g_clear_pointer (&backdrop, picture_unref);
      backdrop = footage_backdrop (footage);
    }

    g_autoptr (GArray) hints = find_hints (footage, scene);

    tracked_s = capture->time_s;
    tracker_add (
        &tracker,
        &(Frame){source_picture (capture), backdrop, hints, scale * footage->zoom_y, tracked_s},
        moved);
    moved = NO_BOX;
  } while (footage_next (footage));
  cadence_measure (recording, NAN);
  recording->tracks = tracker_finish (&tracker);
  return recording;
}

static Recording *
time_against (const Footage *footage)
{
  Source *source = footage->against;
  Recording *recording = recording_for (source, footage->capture);
  double offset_s = footage_against_offset_s (footage);

  for (source_seek (source, footage->from_s > 0 ? footage->from_s - offset_s : 0);;
       source_advance (source)) {
    progress_show ("Measuring the other", MIN (source->time_s / MAX (source->duration_s, 1), 1));
    add_frame (recording, source, source->time_s + offset_s);
    if (isinf (source->next_s) || source->next_s + offset_s > footage->to_s + SAME_TIME_S)
      return recording;
  }
}

/* The backdrop, if it stands still, and otherwise a page of its usual level. */
static Picture *
still_backdrop (const Footage *footage, int reduction)
{
  const Picture *first = source_picture (footage->backdrop);
  Picture *page = picture_crop (first, picture_box (first), reduction);
  float colour[3];

  picture_face (first, NULL, (Outline){0, 0, first->width, first->height}, colour);
  if (footage->backdrop_kind == BACKDROP_REBUILT || !footage->backdrop->is_still)
    memset (page->pixels, colour[GREEN], 4 * (gsize) page->width * page->height);
  return page;
}

static Recording *
time_render (const Footage *footage, const Recording *capture, Renderer *renderer,
             const Picture *page)
{
  Recording *recording = recording_for (footage->capture, NULL);
  double first_s = recording_at (capture, 0)->time_s;
  double last_s = MAX (recording_last (capture)->time_s,
                       MIN (footage->capture->duration_s, footage->to_s) - REST_S);
  double step_s = CLAMP (capture->nominal_ms / 1000, 1 / 240.0, REST_S);

  for (int i = 0; first_s + (i - 0.5) * step_s <= last_s; i++) {
    double time_s = first_s + i * step_s;

    progress_show ("Measuring our render", (time_s - first_s) / (last_s - first_s + step_s));
    renderer_plan (renderer, page->width, page->height, time_s - footage->offset_s);
    if (i == 0 || renderer->has_changed)
      thumbnail_draw (recording->cells, recording->grid, renderer, page,
                      time_s - footage->offset_s);
    recording_add (recording, time_s);
  }
  return recording;
}

/* The time, from `from_s` on, at which our render over this frame's backdrop is most like the
 * frame. Its cells are left in `best`. Times at which `ours` shows no change are passed over. */
static double
match_moment (const Footage *footage, const Recording *ours, Renderer *renderer, int reduction,
              double from_s, const gint16 *theirs, gint16 *best)
{
  const Picture *whole = source_picture (footage->backdrop);
  g_autoptr (Picture) backdrop = picture_crop (whole, picture_box (whole), reduction);
  double until_s = footage->capture->time_s + RENDER_REACH_S, min = INFINITY, best_s = from_s;
  gint16 cells[MAX_CELLS];

  for (int i = 0, n_in_vain = 0; n_in_vain < MATCH_PATIENCE; i++) {
    double time_s = from_s + i * MATCH_STEP_S;
    guint frame = recording_find (ours, time_s - 1e-6);

    if (i > 0 && (time_s > until_s || frame == ours->moments->len))
      break;
    if (i > 0 && recording_at (ours, frame)->change_levels == 0)
      continue;
    thumbnail_draw (cells, ours->grid, renderer, backdrop, time_s - footage->offset_s);

    double distance = thumbnail_distance (theirs, cells, ours->grid, 255);

    n_in_vain = distance < min ? 0 : n_in_vain + 1;
    if (distance < min) {
      min = distance;
      best_s = time_s;
      memcpy (best, cells, sizeof cells);
    }
  }
  return best_s;
}

/* A backdrop's own motion would hide the glass's. So each frame is replaced by the moment of the
 * scene that it is most like, on a still page, plus what that moment clearly leaves unexplained. */
static void
keep_glass_alone (Footage *footage, Recording *capture, const Recording *ours, Renderer *renderer,
                  const Picture *page)
{
  Recording *alone = recording_for (footage->capture, NULL);
  gint16 theirs[MAX_CELLS], matched[MAX_CELLS] = {0};
  const int slack = GLASS_LEVELS * THUMBNAIL_UNIT;
  double shown_s = -INFINITY;

  for (EACH (Moment, moment, capture->moments)) {
    footage_go_to (footage, moment->time_s);
    footage_show_progress (footage, "Telling the glass from its backdrop");
    moment->is_moving = FALSE;
    if (footage_has_backdrop (footage)) {
      thumbnail_fill (theirs, ours->grid, source_picture (footage->capture), EVERYWHERE);
      shown_s = match_moment (footage, ours, renderer, footage->backdrop->width / page->width,
                              MAX (shown_s, moment->time_s - RENDER_REACH_S), theirs, matched);
      thumbnail_draw (alone->cells, ours->grid, renderer, page, shown_s - footage->offset_s);
      for (int i = 0; i < grid_size (ours->grid); i++)
        alone->cells[i] =
            MIN (alone->cells[i] + MAX (ABS (theirs[i] - matched[i]) - slack, 0), G_MAXINT16);
      recording_add (alone, moment->time_s);
      moment->is_moving = recording_last (alone)->is_moving;
    }
    moment->end_change = alone->changes->len;
  }
  g_array_append_vals (g_array_set_size (capture->changes, 0), alone->changes->data,
                       alone->changes->len);
  recording_free (alone);
}

static Recording *
time_ours (Footage *footage, Recording *capture)
{
  RenderSettings settings = footage->settings;
  /* Only a scene that has a size can be drawn smaller, which is quicker. */
  int shorter_px = MIN (footage->backdrop->width, footage->backdrop->height);
  int reduction = settings.fitted_scene ? CLAMP ((int) settings.scale, 1, shorter_px) : 1;

  settings.scale /= reduction;

  g_autoptr (Renderer) renderer = renderer_new (settings);
  g_autoptr (Picture) page = still_backdrop (footage, reduction);
  Recording *ours = time_render (footage, capture, renderer, page);

  if (!footage->backdrop->is_still)
    keep_glass_alone (footage, capture, ours, renderer, page);
  return ours;
}

/* The share of a move that lies away from all that our render changes, and from the capture's own
 * glass. */
static double
stray_share (const Move *move, const Recording *capture, const Recording *ours, int reach_px)
{
  g_autoptr (GArray) glass = ARRAY_OF (Box);
  float theirs[MAX_CELLS] = {0}, drawn[MAX_CELLS] = {0}, all = 0, stray = 0;

  course_weights (capture, move->start_s, move->end_s, theirs);
  course_weights (ours, move->start_s - RENDER_REACH_S, move->end_s + RENDER_REACH_S, drawn);
  for (int i = 0; i < grid_size (ours->grid); i++)
    if (drawn[i] > 0)
      APPEND (glass, recording_in_px (ours, grid_cell (ours->grid, i)));
  for (EACH (Track, track, capture->tracks))
    for (EACH (Sighting, at, track->sightings))
      if (at->evidence != EVIDENCE_CHANGED && at->time_s > move->start_s - REST_S &&
          at->time_s < move->end_s + REST_S)
        APPEND (glass, outline_box (at->outline));
  for (int i = 0; i < grid_size (capture->grid); i++) {
    Box near = box_grow (recording_in_px (capture, grid_cell (capture->grid, i)), reach_px);
    gboolean is_stray = theirs[i] > 0;

    for (guint j = 0; j < glass->len && is_stray; j++)
      is_stray = box_share_in (near, g_array_index (glass, Box, j)) == 0;
    all += theirs[i];
    stray += is_stray * theirs[i];
  }
  g_debug ("From %.3f s, %.0f %% of a move is away from the glass", move->start_s,
           100 * stray / all);
  return stray / all;
}

Recording *
measure_other (Footage *footage, Recording *capture)
{
  Recording *other = NULL;

  if (!footage->capture->is_still && footage->against && !footage->against->is_still)
    other = time_against (footage);
  else if (!footage->capture->is_still && !footage->against && footage->settings.scene_path)
    other = time_ours (footage, capture);
  moves_find (capture);
  /* Only a --backdrop can tell how the footage itself moves. */
  if (other && !footage->against && footage->backdrop_kind != BACKDROP_FILE)
    for (EACH (Move, move, capture->moves))
      move->is_stray =
          stray_share (move, capture, other, SHADOW_PT * footage_scale (footage)) > MAX_STRAY_SHARE;
  if (other) {
    cadence_measure (other, footage->against ? capture->nominal_ms : NAN);
    moves_find (other);
    moves_pair (capture, other, footage->against ? INFINITY : RENDER_REACH_S);
  }
  return other;
}
