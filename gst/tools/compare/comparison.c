/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "comparison.h"

#include <string.h>

#include "ink.h"
#include "media/failure.h"
#include "media/progress.h"
#include "outline/track.h"
#include "rebuild.h"

/* All authored. A frame is judged by its glass, unless the rest is worse than an encoder would
 * make it. */
#define FRAME_WEIGHT 0.4
#define WORST_APART_S 0.25
#define NEARLY_FULLEST 0.9
#define STILL_DURATION_S 1.0
#define SAME_PLACE_PT 2
#define MOSTLY_INK 0.66

typedef struct {
  const ComparisonTask *task;
  Comparison *comparison;
  Renderer *renderer;
  double scale;       /* px of the backdrop per pt. */
  FramePair last;     /* That was measured. */
  guint64 n_versions; /* The sum of the sources' versions then. */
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

static double
glass_area (const FramePair *pair)
{
  double area = 0;

  for (guint i = 0; i < pair->regions->len; i++)
    area += box_area (outline_box (g_array_index (pair->regions, Region, i).outline));
  return area;
}

static gboolean
is_fuller (const FramePair *fullest, const FramePair *pair, gboolean is_moving)
{
  return !fullest->capture ||
         (!is_moving && NEARLY_FULLEST * glass_area (pair) > glass_area (fullest));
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

static void
add_lacking (const Run *run, FramePair *pair)
{
  const GPtrArray *tracks = run->task->tracks;
  guint n_lacking = 0;

  for (guint i = 0; tracks && i < tracks->len; i++) {
    const Sighting *sighting = track_find (tracks->pdata[i], pair->time_s);
    gboolean is_lacking = sighting != NULL;

    for (guint j = n_lacking; j < pair->regions->len && is_lacking; j++)
      is_lacking = outline_distance (g_array_index (pair->regions, Region, j).outline,
                                     sighting->outline) > SAME_PLACE_PT * run->scale;
    if (is_lacking) {
      g_autofree char *name = g_strdup_printf ("found%u", i);
      Region region = region_new (name, sighting->outline, run->scale);

      region.is_lacking = TRUE;
      g_array_insert_val (pair->regions, n_lacking++, region);
    }
  }
}

static Picture *
rebuild_under (const Picture *capture, GArray *regions, double scale)
{
  g_autoptr (GArray) outlines = regions_outlines (regions);
  g_autofree gboolean *is_smooth = g_new0 (gboolean, regions->len + 1);
  Picture *backdrop = rebuild_backdrop (capture, outlines, scale, is_smooth);

  for (guint i = 0; i < regions->len; i++)
    if (!is_smooth[i])
      g_array_index (regions, Region, i).flaw = FLAW_BACKDROP;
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

/* What the capture is compared with is made from this source's current frame, if from any. */
static Source *
other_source (const Run *run)
{
  const Footage *footage = run->task->footage;

  return footage->against                    ? footage->against
         : run->comparison->borrows_backdrop ? NULL
                                             : footage->backdrop;
}

/* Fills in the pair's pictures and its tallies. */
static void
measure_pair (const Run *run, FramePair *pair)
{
  const Footage *footage = run->task->footage;
  gboolean is_borrowed = run->comparison->borrows_backdrop;
  const Picture *capture = pair->capture = picture_ref (source_picture (footage->capture));
  double scale = run->scale * capture->height / footage->backdrop->height;
  g_autoptr (Picture) backdrop = is_borrowed ? rebuild_under (capture, pair->regions, run->scale)
                                             : picture_ref (source_picture (other_source (run)));
  g_autoptr (Picture) render =
      footage->against ? picture_ref (backdrop)
                       : renderer_draw (run->renderer, backdrop, footage_scene_time_s (footage));

  pair->render = picture_resize (render, capture->width, capture->height);
  pair->backdrop = footage->against ? picture_ref (pair->render)
                                    : picture_resize (backdrop, capture->width, capture->height);
  if (run->task->ignores_ink)
    find_ink (pair, scale, !is_borrowed);
  zones_measure (pair->tallies, capture, pair->render, pair->regions,
                 pair->ink ? g_bytes_get_data (pair->ink, NULL) : NULL, scale);
  if (is_borrowed && pair->tallies[ZONE_GLASS].n_pixels == 0)
    memset (pair->tallies, 0, sizeof pair->tallies);
  pair->score = fmax (tally_rms (&pair->tallies[ZONE_GLASS]),
                      FRAME_WEIGHT * tally_rms (&pair->tallies[ZONE_FRAME]));
}

static void
add_pair (Comparison *comparison, const FramePair *pair, FrameResult *result)
{
  for (guint i = 0; i < pair->regions->len; i++)
    add_region (comparison, &g_array_index (pair->regions, Region, i), pair->time_s);
  for (int zone = 0; zone < N_ZONES; zone++) {
    tally_add (&comparison->tallies[zone], &pair->tallies[zone]);
    result->rms[zone] = tally_rms (&pair->tallies[zone]);
  }
  if (!isnan (pair->score)) {
    result->maximum = pair->tallies[ZONE_FRAME].maximum;
    keep_if_worst (comparison->worst, pair);
  }
}

/* Whether both sides are as they were in the last pair, which then need not be measured again. If
 * not, the sources are at the pair's time. */
static gboolean
is_repeat (Run *run, const FramePair *pair, const Moment *moment)
{
  Footage *footage = run->task->footage;
  Source *other = other_source (run);
  guint64 before = run->n_versions;
  gboolean is_same_glass = run->last.regions && !run->renderer->has_changed &&
                           pair->regions->len == run->last.regions->len;

  /* A rebuilt backdrop is rough enough for the timeline's word that nothing has changed. */
  if (is_same_glass && !other && !run->task->show && moment->end_change == moment[-1].end_change)
    return TRUE;
  footage_go_to (footage, pair->time_s);
  if (footage->against)
    source_seek (other, pair->time_s - footage_against_offset_s (footage) + SAME_TIME_S);
  /* With one reference fewer, the source can change its picture in place. */
  g_clear_pointer (&run->last.capture, picture_unref);
  run->last.capture = picture_ref (source_picture (footage->capture));
  if (other)
    source_picture (other);
  run->n_versions = footage->capture->version + (other ? other->version : 0);
  return is_same_glass && run->n_versions == before;
}

static void
compare_frame (Run *run, guint index, FrameResult *result)
{
  const ComparisonTask *task = run->task;
  Footage *footage = task->footage;
  Comparison *comparison = run->comparison;
  const Moment *moment = timeline_at (task->timeline, index);
  guint next = MIN (index + 1, task->timeline->moments->len - 1);
  FramePair pair = {moment->time_s, next > 0 ? timeline_at (task->timeline, next)->time_s -
                                                   timeline_at (task->timeline, next - 1)->time_s
                                             : STILL_DURATION_S};

  /* The outlines were not sought in it, so its backdrop cannot be rebuilt. */
  if (comparison->borrows_backdrop && !task->show && run->last.regions && next > index &&
      frame_is_fleeting (run->last.time_s, pair.time_s, pair.time_s + pair.duration_s))
    return;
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
  add_lacking (run, &pair);

  gboolean is_idle = comparison->borrows_backdrop && !task->show;

  for (guint i = 0; i < pair.regions->len; i++) {
    Region *region = &g_array_index (pair.regions, Region, i);

    if (comparison->borrows_backdrop &&
        g_ptr_array_find ((GPtrArray *) task->unknown, region->name, NULL))
      region->flaw = FLAW_BACKDROP;
    else
      is_idle = FALSE;
  }
  /* A frame that has nothing to measure is not even decoded, unless the page is to show it. */
  if (is_idle && !is_fuller (&comparison->fullest, &pair, moment->is_moving)) {
    pair.score = NAN;
    add_pair (comparison, &pair, result);
    pair_clear (&pair);
    pair_clear (&run->last);
    return;
  }
  if (is_repeat (run, &pair, moment)) {
    run->last.time_s = pair.time_s;
    run->last.duration_s = pair.duration_s;
    pair_clear (&pair);
  } else {
    pair_clear (&run->last);
    measure_pair (run, &pair);
    run->last = pair;
  }
  add_pair (comparison, &run->last, result);
  if (task->settings->scene_path && !footage->against)
    result->render_ms = run->renderer->render_ms;
  if (is_fuller (&comparison->fullest, &run->last, moment->is_moving)) {
    pair_clear (&comparison->fullest);
    comparison->fullest = pair_ref (&run->last);
  }
  if (task->show)
    task->show (&run->last, task->data);
}

Comparison *
compare (const ComparisonTask *task, GError **error)
{
  const Footage *footage = task->footage;
  g_autoptr (Renderer) renderer = renderer_new (task->settings, error);

  if (!renderer)
    return NULL;

  Comparison *comparison = g_new (Comparison, 1);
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
  for (guint i = 0; i < n_frames && !renderer->failure; i++) {
    FrameResult result = NO_FRAME_RESULT;

    progress_show ("Comparing", (double) i / n_frames);
    compare_frame (&run, i, &result);
    g_array_append_val (comparison->frames, result);
  }
  pair_clear (&run.last);
  if (!renderer_check (renderer, error) ||
      (comparison->n_without_backdrop == n_frames && !FAIL (error, NO_COMMON_TIME)))
    g_clear_pointer (&comparison, comparison_free);
  return comparison;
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
