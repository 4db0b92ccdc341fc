/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/strokes.h"

#include "motion/tween.h"

#include <math.h>

#define GLIDE_SAMPLES_PER_S 120.0
/* How far to look among the records of one instant for the end of a stroke. */
#define MAX_AT_ONCE (4 * GLASS_MAX_FINGERS)

typedef struct {
  gboolean is_down;
  GlassSceneTouch last;  /* Where it is. */
  GlassSceneTouch glide; /* Where it is going, unless that has no duration. */
} Finger;

static int
by_time (gconstpointer first, gconstpointer second)
{
  const GlassTouch *a = first, *b = second;

  return (a->time_s > b->time_s) - (a->time_s < b->time_s);
}

/* Touches of one time are sorted by phase, so that the order of their lines makes no difference. */
static int
by_time_and_phase (gconstpointer first, gconstpointer second)
{
  const GlassTouch *a = first, *b = second;

  return by_time (a, b) ?: (int) a->phase - (int) b->phase;
}

/* A finger may lift and come down again in one instant: the down then waits for the lift. */
static void
put_lift_first (GlassSceneTouch *down, const GlassSceneTouch *end)
{
  GlassSceneTouch waiting = *down;

  for (GlassSceneTouch *next = down + 1;
       next < end && next - down < MAX_AT_ONCE && next->touch.time_s == down->touch.time_s; next++)
    if (next->touch.finger == down->touch.finger && glass_phase_lifts (next->touch.phase)) {
      *down = *next;
      *next = waiting;
      return;
    }
}

/* Samples the finger's glide, as far as it gets by `until_s`. */
static void
glide_until (Finger *finger, double until_s, GArray *touches)
{
  const GlassSceneTouch from = finger->last, to = finger->glide;
  GlassTween progress =
      glass_tween_begin (to.touch.time_s, (GlassMotionState){0}, 1, to.glide, FALSE);
  GlassTouch *sample = &finger->last.touch;

  finger->glide.glide.duration_s = 0;
  until_s = MIN (until_s, progress.end_s);
  for (int i = 1; sample->time_s < until_s && touches->len <= GLASS_MAX_SCENE_TOUCHES; i++) {
    sample->phase = GLASS_PHASE_MOVE;
    sample->time_s = MIN (progress.start_s + i / GLIDE_SAMPLES_PER_S, until_s);

    double fraction = glass_tween_at (&progress, sample->time_s).value;

    sample->x = from.touch.x + (to.touch.x - from.touch.x) * fraction;
    sample->y = from.touch.y + (to.touch.y - from.touch.y) * fraction;
    finger->last.anchor.x = from.anchor.x + (to.anchor.x - from.anchor.x) * fraction;
    finger->last.anchor.y = from.anchor.y + (to.anchor.y - from.anchor.y) * fraction;
    g_array_append_val (touches, finger->last);
  }
}

/* FALSE past the limit. */
static gboolean
end_glide (Finger *finger, double until_s, GArray *touches, GlassMistakes *mistakes)
{
  if (finger->glide.glide.duration_s <= 0)
    return TRUE;
  glide_until (finger, until_s, touches);
  if (touches->len <= GLASS_MAX_SCENE_TOUCHES)
    return TRUE;
  glass_mistakes_add (mistakes, finger->glide.line,
                      "too many touches; expected at most %d, with %g for each second of a move "
                      "that has a duration",
                      GLASS_MAX_SCENE_TOUCHES, GLIDE_SAMPLES_PER_S);
  return FALSE;
}

/* Adds one record to the finger's stroke. After a mistake it goes on as if the missing record were
 * there, so that the stroke is reported only once. */
static void
follow (Finger *finger, GlassSceneTouch record, GArray *touches, GlassMistakes *mistakes)
{
  GlassTouch *touch = &record.touch;

  if (touch->phase == GLASS_PHASE_DOWN && finger->is_down)
    glass_mistakes_add (mistakes, record.line,
                        "the finger is down already; expected phase=up before this, or "
                        "another finger=");
  if (touch->phase != GLASS_PHASE_DOWN && !finger->is_down)
    glass_mistakes_add (mistakes, record.line,
                        "the finger is not down; expected phase=down before this");

  if (isnan (touch->x) || isnan (record.anchor.x))
    record.anchor.x = finger->last.anchor.x;
  if (isnan (touch->y) || isnan (record.anchor.y))
    record.anchor.y = finger->last.anchor.y;
  if (isnan (touch->x))
    touch->x = finger->last.touch.x;
  if (isnan (touch->y))
    touch->y = finger->last.touch.y;

  finger->is_down = !glass_phase_lifts (touch->phase);
  if (record.glide.duration_s > 0) {
    finger->glide = record;
    finger->last.touch.time_s = touch->time_s;
  } else {
    finger->last = record;
    g_array_append_val (touches, record);
  }
}

void
glass_strokes_resolve (GArray *records, const GlassSceneTouch *before, GArray *touches,
                       GlassMistakes *mistakes)
{
  Finger fingers[GLASS_MAX_FINGERS];

  if (records->len == 0)
    return;
  for (int i = 0; i < GLASS_MAX_FINGERS; i++)
    fingers[i] =
        before ? (Finger){!glass_phase_lifts (before[i].touch.phase), before[i]} : (Finger){0};

  g_array_sort (records, by_time_and_phase);
  for (guint i = 0; i < records->len; i++) {
    GlassSceneTouch *record = &g_array_index (records, GlassSceneTouch, i);
    Finger *finger = &fingers[record->touch.finger];

    if (record->touch.phase == GLASS_PHASE_DOWN && finger->is_down)
      put_lift_first (record, record + (records->len - i));
    if (!end_glide (finger, record->touch.time_s, touches, mistakes))
      return;
    follow (finger, *record, touches, mistakes);
  }
  for (int i = 0; i < GLASS_MAX_FINGERS; i++)
    if (!end_glide (&fingers[i], INFINITY, touches, mistakes))
      return;
  /* A glide's samples were added only once its end was known. The sort is stable. */
  g_array_sort (touches, by_time);
}
