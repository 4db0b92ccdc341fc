/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/trace.h"

#include <stdlib.h>

#include "fit/indicator.h"
#include "fit/outlines.h"

/* All authored. */
#define CHANGE_LEVELS 3
#define CHANGED_PIXELS_PER_ROW 4
#define HINT_REACH_PT 12
#define FOLLOW_REACH_PT 14
#define MAX_REACH_PT 120
#define MIN_OVERLAP 0.3
#define STILL_PX 1.0
#define GLIMPSE_S 0.1
#define MIN_RIMS 3
#define REJOIN_S 0.15
/* A glass is often clear only once it has formed, so recent frames are kept to look back through.
 */
#define HISTORY_S 0.6
#define HISTORY_BYTES (240e6)

typedef struct {
  Luma luma;
  double time_s;
} Frame;

struct Tracer {
  double scale;
  GPtrArray *traces; /* Trace */
  GQueue history;    /* Frame, the latest first. */
  guint n_frames;
};

static void
trace_free (gpointer data)
{
  g_array_unref (((Trace *) data)->samples);
  g_free (data);
}

static void
traced_frame_free (gpointer data)
{
  luma_clear (&((Frame *) data)->luma);
  g_free (data);
}

Tracer *
tracer_new (double scale)
{
  Tracer *tracer = g_new (Tracer, 1);

  *tracer = (Tracer){scale, g_ptr_array_new_with_free_func (trace_free)};
  return tracer;
}

void
tracer_free (Tracer *tracer)
{
  g_queue_clear_full (&tracer->history, traced_frame_free);
  g_ptr_array_unref (tracer->traces);
  g_free (tracer);
}

gboolean
picture_shows_outline (const Picture *picture, Outline outline, double scale)
{
  g_auto (Luma) luma = luma_new (picture, box_grow (outline_box (outline), 8 + 6 * scale), scale);
  Outline snapped = rim_snap (&luma, outline);

  return outline_distance (snapped, outline) <= luma.scale && outline_is_closed (&luma, &snapped);
}

/* The rows in which anything has changed, at their whole width. */
static Box
changed_rows (const Luma *now, const Luma *before)
{
  Box box = {now->box.x0, now->box.y1, now->box.x1, now->box.y0};

  for (int y = now->box.y0; y < now->box.y1; y++) {
    const guint8 *a = now->levels + (gsize) y * now->stride,
                 *b = before->levels + (gsize) y * now->stride;
    int n_changed = 0;

    for (int x = 0; x < now->stride; x++)
      n_changed += abs (a[x] - b[x]) >= CHANGE_LEVELS;
    if (n_changed >= CHANGED_PIXELS_PER_ROW)
      box = box_union (box, (Box){box.x0, y - 2, box.x1, y + 3});
  }
  return box;
}

static TraceSample
sample_of (const Frame *frame, const Sighting *sighting, gboolean is_sure)
{
  Outline bar = sighting->outline, indicator = {NAN};

  indicator_find (&frame->luma, bar, &indicator);
  return (TraceSample){frame->time_s, bar, is_sure, sighting_line_levels (sighting),
                       (indicator.x + indicator.width / 2 - bar.x) / bar.width};
}

static TraceSample *
sample_at (const Trace *trace, guint index)
{
  return &g_array_index (trace->samples, TraceSample, index);
}

static double
overlap (Outline a, Outline b)
{
  Box first = outline_box (a), second = outline_box (b);

  return MIN (box_share_in (first, second), box_share_in (second, first));
}

/* Follows from the sample at `index` into another frame. `step` leads from it to the samples that
 * tell its speed. The reach is wide and the guess is not moved on, because a recording repeats
 * frames. */
static gboolean
follow (const Trace *trace, int index, int step, const Frame *frame, Sighting *sighting)
{
  double scale = frame->luma.scale, stride_px = 0;

  for (int i = index + step, n = 0; i >= 0 && i < (int) trace->samples->len && n < 4;
       i += step, n++)
    stride_px = MAX (stride_px, outline_distance (sample_at (trace, i)->outline,
                                                  sample_at (trace, i - step)->outline));
  return follow_sighting (&frame->luma, sighting, sighting->outline,
                          MIN (FOLLOW_REACH_PT * scale + 2.5 * stride_px, MAX_REACH_PT * scale));
}

/* Takes from `found` the outline that is most like `outline`, if any is. */
static gboolean
take_likest (GArray *found, Outline *outline)
{
  double max = MIN_OVERLAP;
  int best = -1;

  for (guint i = 0; i < found->len; i++)
    if (overlap (g_array_index (found, Outline, i), *outline) > max) {
      max = overlap (g_array_index (found, Outline, i), *outline);
      best = i;
    }
  if (best < 0)
    return FALSE;
  *outline = g_array_index (found, Outline, best);
  g_array_remove_index (found, best);
  return TRUE;
}

static gboolean
is_traced (const Tracer *tracer, Outline outline, double time_s)
{
  for (guint i = 0; i < tracer->traces->len; i++) {
    const TraceSample *sample = trace_sample_at (tracer->traces->pdata[i], time_s);

    if (sample && overlap (sample->outline, outline) > 1 - MIN_OVERLAP)
      return TRUE;
  }
  return FALSE;
}

static gboolean
stays (const Luma *luma, const Trace *trace, Outline *outline)
{
  *outline = rim_snap (luma, trace->last.outline);
  return outline_distance (*outline, trace->last.outline) < luma->scale &&
         outline_is_closed (luma, outline) && (trace->is_hinted || rim_is_glass (luma, *outline));
}

static void
continue_trace (const Tracer *tracer, Trace *trace, const Frame *frame, GArray *found)
{
  const Luma *luma = &frame->luma;
  Outline outline;
  gboolean has_rim = stays (luma, trace, &outline);

  if (!has_rim) {
    outline = trace->last.outline;
    has_rim = take_likest (found, &outline);
  }
  if (!has_rim && trace->is_hinted)
    has_rim = follow_hint (luma, &outline, HINT_REACH_PT * luma->scale);
  if (has_rim)
    trace->last = sighting_of (luma, outline);
  if (!(has_rim || follow (trace, trace->samples->len - 1, -1, frame, &trace->last)) ||
      is_traced (tracer, trace->last.outline, frame->time_s)) {
    trace->lost_s = frame->time_s;
    return;
  }

  TraceSample sample = sample_of (frame, &trace->last, has_rim);

  g_array_append_val (trace->samples, sample);
  trace->n_rims += has_rim;
}

static void
look_back (const Tracer *tracer, Trace *trace)
{
  Sighting sighting = trace->last;

  for (const GList *link = tracer->history.head->next; link; link = link->next) {
    const Frame *frame = link->data;

    if (!follow (trace, 0, 1, frame, &sighting) ||
        is_traced (tracer, sighting.outline, frame->time_s))
      return;

    TraceSample sample = sample_of (frame, &sighting, FALSE);

    g_array_prepend_val (trace->samples, sample);
  }
}

/* A glass that was lost for a few frames is still the same one. */
static void
rejoin (Tracer *tracer, Trace *trace)
{
  const TraceSample *first = sample_at (trace, 0);

  for (guint i = 0; i < tracer->traces->len; i++) {
    Trace *lost = tracer->traces->pdata[i];

    if (lost->lost_s <= first->time_s && lost->lost_s > first->time_s - REJOIN_S &&
        overlap (sample_at (lost, lost->samples->len - 1)->outline, first->outline) > MIN_OVERLAP) {
      g_array_prepend_vals (trace->samples, lost->samples->data, lost->samples->len);
      trace->n_rims += lost->n_rims;
      g_ptr_array_remove_index (tracer->traces, i);
      return;
    }
  }
}

static void
begin_trace (Tracer *tracer, Outline outline, gboolean is_hinted)
{
  const Frame *frame = tracer->history.head->data;
  Trace *trace = g_new (Trace, 1);

  *trace = (Trace){g_array_new (FALSE, FALSE, sizeof (TraceSample)), INFINITY, is_hinted,
                   sighting_of (&frame->luma, outline), 1};

  TraceSample sample = sample_of (frame, &trace->last, TRUE);

  g_array_append_val (trace->samples, sample);
  look_back (tracer, trace);
  rejoin (tracer, trace);
  g_ptr_array_add (tracer->traces, trace);
}

static const Frame *
remember (Tracer *tracer, const Picture *capture, double time_s)
{
  Frame *frame = g_new (Frame, 1);
  GQueue *history = &tracer->history;

  *frame = (Frame){luma_new (capture, picture_box (capture), tracer->scale), time_s};
  /* Only the luma of earlier frames is kept. */
  if (history->head)
    ((Frame *) history->head->data)->luma.picture = NULL;
  g_queue_push_head (history, frame);
  while (history->length > 2 && (((Frame *) history->tail->data)->time_s < time_s - HISTORY_S ||
                                 history->length * box_area (frame->luma.box) > HISTORY_BYTES))
    traced_frame_free (g_queue_pop_tail (history));
  tracer->n_frames++;
  return frame;
}

void
tracer_add_frame (Tracer *tracer, const Picture *capture, const Picture *backdrop,
                  const GArray *hints, double time_s)
{
  const Frame *frame = remember (tracer, capture, time_s),
              *before = g_queue_peek_nth (&tracer->history, 1);
  Box changed = before ? changed_rows (&frame->luma, &before->luma) : frame->luma.box;
  g_autoptr (GArray) found = outlines_find (&frame->luma, changed);

  for (guint i = found->len; i-- > 0;)
    if (backdrop &&
        picture_shows_outline (backdrop, g_array_index (found, Outline, i), tracer->scale))
      g_array_remove_index (found, i);
  for (guint i = 0; i < tracer->traces->len; i++)
    if (isinf (((Trace *) tracer->traces->pdata[i])->lost_s))
      continue_trace (tracer, tracer->traces->pdata[i], frame, found);
  for (guint i = 0; i < found->len; i++)
    if (!is_traced (tracer, g_array_index (found, Outline, i), time_s))
      begin_trace (tracer, g_array_index (found, Outline, i), FALSE);
  for (guint i = 0; i < hints->len && box_area (changed) > 0; i++) {
    Outline hint = g_array_index (hints, Outline, i);

    if (!is_traced (tracer, hint, time_s) &&
        follow_hint (&frame->luma, &hint, HINT_REACH_PT * frame->luma.scale) &&
        !is_traced (tracer, hint, time_s) &&
        !(backdrop && picture_shows_outline (backdrop, hint, tracer->scale)))
      begin_trace (tracer, hint, TRUE);
  }
}

GPtrArray *
tracer_finish (Tracer *tracer)
{
  for (guint i = tracer->traces->len; i-- > 0;) {
    const Trace *trace = tracer->traces->pdata[i];

    if (trace->lost_s - sample_at (trace, 0)->time_s < GLIMPSE_S ||
        (isfinite (trace->lost_s) && trace->n_rims < MIN_RIMS))
      g_ptr_array_remove_index (tracer->traces, i);
  }
  g_queue_clear_full (&tracer->history, traced_frame_free);
  return tracer->traces;
}

static int
by_time (const void *time_s, const void *sample)
{
  double later_s = *(const double *) time_s - ((const TraceSample *) sample)->time_s;

  return (later_s > 0) - (later_s < 0);
}

const TraceSample *
trace_sample_at (const Trace *trace, double time_s)
{
  return bsearch (&time_s, trace->samples->data, trace->samples->len, sizeof (TraceSample),
                  by_time);
}

const TraceSample *
trace_steadiest (const Trace *trace)
{
  guint best = 0;
  double longest_s = -1;

  for (guint first = 0, end; first < trace->samples->len; first = end) {
    for (end = first + 1; end < trace->samples->len &&
                          outline_distance (sample_at (trace, end)->outline,
                                            sample_at (trace, first)->outline) <= STILL_PX;)
      end++;

    double span_s = sample_at (trace, MIN (end, trace->samples->len - 1))->time_s -
                    sample_at (trace, first)->time_s;

    if (span_s >= longest_s) {
      longest_s = span_s;
      best = (first + end - 1) / 2;
    }
  }
  return sample_at (trace, best);
}
