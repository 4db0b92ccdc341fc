/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "comparison.h"

#include <string.h>

#include "ink.h"
#include "media/failure.h"
#include "media/progress.h"
#include "rebuild.h"

/* All authored. A frame is judged by its glass, unless the rest is worse than an encoder would
 * make it. */
#define FRAME_WEIGHT 0.4
#define WORST_APART_S 0.25
#define NEARLY_FULLEST 0.9
#define STILL_DURATION_S 1.0
#define MOSTLY_INK 0.66

typedef struct {
  const ComparisonTask *task;
  Comparison *comparison;
  Renderer *renderer;
  double scale; /* px of the backdrop per pt. */
} Run;

double
comparison_score (const Comparison *comparison)
{
  return fmax (tally_rms (&comparison->tallies[ZONE_GLASS]),
               tally_rms (&comparison->tallies[ZONE_FRAME]));
}

static FramePair
pair_ref (const FramePair *pair)
{
  picture_ref (pair->capture);
  picture_ref (pair->render);
  picture_ref (pair->backdrop);
  g_array_ref (pair->regions);
  if (pair->ink)
    g_bytes_ref (pair->ink);
  return *pair;
}

static void
pair_clear (gpointer data)
{
  FramePair *pair = data;

  g_clear_pointer (&pair->capture, picture_unref);
  g_clear_pointer (&pair->render, picture_unref);
  g_clear_pointer (&pair->backdrop, picture_unref);
  g_clear_pointer (&pair->regions, g_array_unref);
  g_clear_pointer (&pair->ink, g_bytes_unref);
}

/* Of frames that are near in time, only the worst is kept. */
static void
keep_if_worst (GArray *worst, const FramePair *pair)
{
  guint place = 0;

  for (guint i = worst->len; i-- > 0;) {
    const FramePair *kept = &g_array_index (worst, FramePair, i);

    if (fabs (kept->time_s - pair->time_s) >= WORST_APART_S)
      continue;
    if (kept->score >= pair->score)
      return;
    g_array_remove_index (worst, i);
  }
  while (place < worst->len && g_array_index (worst, FramePair, place).score >= pair->score)
    place++;

  FramePair kept = pair_ref (pair);

  g_array_insert_val (worst, place, kept);
  g_array_set_size (worst, MIN (worst->len, N_WORST));
}

static void
keep_if_fullest (FramePair *fullest, const FramePair *pair, gboolean is_moving)
{
  double area = 0, most = fullest->score;

  for (guint i = 0; i < pair->regions->len; i++)
    area += box_area (outline_box (g_array_index (pair->regions, Region, i).outline));
  if (fullest->capture && area <= most / NEARLY_FULLEST &&
      (area < NEARLY_FULLEST * most || is_moving || pair->time_s < fullest->time_s + REST_S))
    return;
  pair_clear (fullest);
  *fullest = pair_ref (pair);
  fullest->score = MAX (area, most);
}

const GlassResult *
comparison_glass (const Comparison *comparison, const char *name)
{
  for (guint i = 0; i < comparison->glasses->len; i++)
    if (g_str_equal (g_array_index (comparison->glasses, GlassResult, i).name, name))
      return &g_array_index (comparison->glasses, GlassResult, i);
  return NULL;
}

Flaw
comparison_flaw (const GlassResult *glass)
{
  if (glass->n_frames[FLAW_NONE] > 0)
    return FLAW_NONE;
  return glass->n_frames[FLAW_BACKDROP] >= glass->n_frames[FLAW_INK] ? FLAW_BACKDROP : FLAW_INK;
}

static void
clear_glass (gpointer data)
{
  g_array_unref (((GlassResult *) data)->course);
}

static void
add_region (Comparison *comparison, const Region *region, double time_s)
{
  if (!comparison_glass (comparison, region->name)) {
    GlassResult first = {region->name, .course = g_array_new (FALSE, FALSE, sizeof (TimedOutline))};

    g_array_append_val (comparison->glasses, first);
  }

  GlassResult *glass = (GlassResult *) comparison_glass (comparison, region->name);
  TimedOutline place = {time_s, region->outline};

  if (!region->is_lacking)
    g_array_append_val (glass->course, place);
  glass->n_frames[region->flaw]++;
  glass->n_lacking += region->is_lacking;
  for (int zone = 0; zone < N_ZONES; zone++)
    tally_add (&glass->tallies[zone], &region->tallies[zone]);
}

static Picture *
rebuild_under (const Picture *capture, GArray *regions, double scale)
{
  g_autoptr (GArray) outlines = regions_outlines (regions);
  g_autofree gboolean *is_smooth = g_new0 (gboolean, regions->len + 1);
  Picture *backdrop = rebuild_backdrop (capture, outlines, scale, is_smooth);

  for (guint i = 0; i < regions->len; i++)
    g_array_index (regions, Region, i).flaw = is_smooth[i] ? FLAW_NONE : FLAW_BACKDROP;
  return backdrop;
}

static void
find_ink (FramePair *pair, double scale, gboolean has_backdrop)
{
  InkFrame frame = {pair->capture, pair->render, pair->backdrop, scale};
  guint8 *mask = ink_mask_new (pair->capture);

  for (guint i = 0; i < pair->regions->len; i++) {
    Region *region = &g_array_index (pair->regions, Region, i);

    if (ink_mark_glass (mask, &frame, region->outline) > MOSTLY_INK && region->flaw == FLAW_NONE)
      region->flaw = FLAW_INK;
  }
  if (has_backdrop)
    ink_mark_touches (mask, &frame);
  pair->ink = g_bytes_new_take (mask, (gsize) pair->capture->width * pair->capture->height);
}

/* Fills in the pair's pictures. */
static void
draw_pair (const Run *run, FramePair *pair)
{
  Footage *footage = run->task->footage;
  const Picture *capture = pair->capture = picture_ref (source_picture (footage->capture));

  if (footage->against) {
    source_seek (footage->against, pair->time_s - footage_against_offset_s (footage) + SAME_TIME_S);
    pair->render =
        picture_resize (source_picture (footage->against), capture->width, capture->height);
    pair->backdrop = picture_ref (pair->render);
    return;
  }

  g_autoptr (Picture) backdrop = run->comparison->borrows_backdrop
                                     ? rebuild_under (capture, pair->regions, run->scale)
                                     : picture_ref (source_picture (footage->backdrop));
  g_autoptr (Picture) render =
      renderer_draw (run->renderer, backdrop, footage_scene_time_s (footage));

  pair->render = picture_resize (render, capture->width, capture->height);
  pair->backdrop = picture_resize (backdrop, capture->width, capture->height);
}

static void
measure_pair (const Run *run, FramePair *pair, FrameResult *result)
{
  const Footage *footage = run->task->footage;
  Comparison *comparison = run->comparison;
  double scale = run->scale * pair->capture->height / footage->backdrop->height;

  if (run->task->ignores_ink)
    find_ink (pair, scale, !comparison->borrows_backdrop);
  zones_measure (pair->tallies, pair->capture, pair->render, pair->regions,
                 pair->ink ? g_bytes_get_data (pair->ink, NULL) : NULL, scale);
  if (comparison->borrows_backdrop && pair->tallies[ZONE_GLASS].n_pixels == 0)
    memset (pair->tallies, 0, sizeof pair->tallies);
  for (guint i = 0; i < pair->regions->len; i++)
    add_region (comparison, &g_array_index (pair->regions, Region, i), pair->time_s);
  for (int zone = 0; zone < N_ZONES; zone++) {
    tally_add (&comparison->tallies[zone], &pair->tallies[zone]);
    result->rms[zone] = tally_rms (&pair->tallies[zone]);
  }
  if (run->task->settings->scene_path && !footage->against)
    result->render_ms = run->renderer->render_ms;
  pair->score = fmax (result->rms[ZONE_GLASS], FRAME_WEIGHT * result->rms[ZONE_FRAME]);
  if (isnan (pair->score))
    return;
  result->maximum = pair->tallies[ZONE_FRAME].maximum;
  keep_if_worst (comparison->worst, pair);
}

static void
compare_frame (const Run *run, guint index, FrameResult *result)
{
  const ComparisonTask *task = run->task;
  Footage *footage = task->footage;
  Comparison *comparison = run->comparison;
  const Moment *moment = timeline_at (task->timeline, index);
  guint next = MIN (index + 1, task->timeline->moments->len - 1);
  FramePair pair = {moment->time_s, next > 0 ? timeline_at (task->timeline, next)->time_s -
                                                   timeline_at (task->timeline, next - 1)->time_s
                                             : STILL_DURATION_S};

  if (!footage->backdrop->is_still)
    footage_go_to (footage, pair.time_s);
  if (!footage_has_backdrop (footage)) {
    comparison->n_without_backdrop++;
    return;
  }
  pair.regions = regions_find (run->renderer, footage->backdrop->width, footage->backdrop->height,
                               footage->backdrop->is_still ? pair.time_s - footage->offset_s
                                                           : footage_scene_time_s (footage),
                               run->scale, footage->capture->width, footage->capture->height);
  /* A frame that has nothing to measure is not even decoded. */
  if (pair.regions->len > 0 || !comparison->borrows_backdrop || task->show || index == 0) {
    footage_go_to (footage, pair.time_s);
    draw_pair (run, &pair);
    measure_pair (run, &pair, result);
    keep_if_fullest (&comparison->fullest, &pair, moment->is_moving);
    if (task->show)
      task->show (&pair, task->data);
  }
  pair_clear (&pair);
}

Comparison *
compare (const ComparisonTask *task, GError **error)
{
  const Footage *footage = task->footage;
  g_autoptr (Renderer) renderer = renderer_new (task->settings, error);

  if (!renderer)
    return NULL;

  g_autoptr (Comparison) comparison = g_new (Comparison, 1);
  Run run = {task, comparison, renderer,
             render_scale (task->settings, footage->backdrop->width, footage->backdrop->height)};
  guint n_frames = task->timeline->moments->len;

  *comparison = (Comparison){
      g_array_new (FALSE, FALSE, sizeof (FrameResult)),
      .glasses = g_array_new (FALSE, FALSE, sizeof (GlassResult)),
      .worst = g_array_new (FALSE, FALSE, sizeof (FramePair)),
      .borrows_backdrop = footage_borrows_backdrop (footage),
  };
  g_array_set_clear_func (comparison->worst, pair_clear);
  g_array_set_clear_func (comparison->glasses, clear_glass);
  for (guint i = 0; i < n_frames; i++) {
    FrameResult result = NO_FRAME_RESULT;

    progress_show ("Comparing", (double) i / n_frames);
    compare_frame (&run, i, &result);
    g_array_append_val (comparison->frames, result);
    if (!renderer_check (renderer, error))
      return NULL;
  }
  if (comparison->n_without_backdrop == n_frames && !FAIL (error, NO_COMMON_TIME))
    return NULL;
  return g_steal_pointer (&comparison);
}

void
comparison_free (Comparison *comparison)
{
  g_array_unref (comparison->frames);
  g_array_unref (comparison->worst);
  g_array_unref (comparison->glasses);
  pair_clear (&comparison->fullest);
  g_free (comparison);
}
