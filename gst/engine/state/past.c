/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/past.h"

/* Inserts it in order of age. If there are too many, the oldest is lost. */
static void
add_flip (GlassFlips *flips, double age_s)
{
  for (int i = 0; i < flips->count; i++) {
    double older_s = MAX (age_s, flips->ages_s[i]);

    flips->ages_s[i] = MIN (age_s, flips->ages_s[i]);
    age_s = older_s;
  }
  if (flips->count < GLASS_MAX_FLIPS)
    flips->ages_s[flips->count++] = age_s;
}

/* Adds a timeline's flips of the moments up to `until_s`, with their ages at `now_s`. */
static void
add_flips (GlassFlips *flips, const GlassTimeline *timeline, double now_s, double until_s)
{
  for (guint i = glass_timeline_count (timeline, GLASS_PROPERTY_MINIMIZED, until_s); i-- > 0;) {
    const GlassSegment *edit =
        &g_array_index (timeline->tracks[GLASS_PROPERTY_MINIMIZED], GlassSegment, i);

    if (edit->tween.start_s < MIN (now_s, until_s) - GLASS_FLIP_MEMORY_S)
      break;
    if (edit->before != edit->after)
      add_flip (flips, now_s - edit->tween.start_s);
  }
}

/* If a command has taken the property over, the scene's flips count only up to then. */
static GlassFlips
list_scene_flips (const GlassNode *node, GlassInstant instant)
{
  double now_s = instant.time_s[GLASS_CLOCK_SCENE], until_s = now_s;
  GlassFlips flips = {0};

  if (glass_node_taken_at (node, instant) & GLASS_BIT (MINIMIZED))
    until_s -= instant.time_s[GLASS_CLOCK_LIVE] - node->taken_s[GLASS_PROPERTY_MINIMIZED];
  add_flips (&flips, &node->timelines[GLASS_CLOCK_SCENE], now_s, until_s);
  return flips;
}

/* A number goes in a straight line, and any other value steps. */
static void
record (GlassNode *node, GlassProperty property, double start_s, double end_s, double from,
        double to)
{
  glass_timeline_add (&node->past,
                      &(GlassEdit){.time_s = start_s,
                                   .easing = {GLASS_EASE_LINEAR, .duration_s = end_s - start_s},
                                   .property = property,
                                   .number = to},
                      (GlassMotionState){from}, to, FALSE);
}

static void
watch_flips (const GlassNodeList *list, GlassNode *node, const GlassInstant *last, GlassInstant now)
{
  double step_s = last ? now.time_s[GLASS_CLOCK_SCENE] - last->time_s[GLASS_CLOCK_SCENE] : -1;
  GlassFlips scene = list_scene_flips (node, now);
  gboolean expected = node->was_minimized;
  GlassSettings settings;

  glass_node_read (list, node, now, &settings);
  node->was_minimized = settings.minimized;
  for (int i = 0; i < scene.count; i++)
    expected ^= scene.ages_s[i] < step_s;
  if (!last || step_s < 0 || step_s > GLASS_FLIP_MEMORY_S || !node->past.animated)
    glass_timeline_remove (&node->past, GLASS_BIT (MINIMIZED));
  else if (settings.minimized != expected) /* From the last frame, so that this one shows motion. */
    record (node, GLASS_PROPERTY_MINIMIZED, last->time_s[GLASS_CLOCK_LIVE], 0, expected, !expected);
}

void
glass_past_watch (const GlassNodeList *list, GlassNode *node, const GlassInstant *last,
                  GlassInstant now)
{
  double live_s = now.time_s[GLASS_CLOCK_LIVE];
  GlassSettings live = node->base;

  if (!last)
    glass_timeline_clear (&node->past);
  watch_flips (list, node, last, now);
  glass_timeline_read (&node->timelines[GLASS_CLOCK_LIVE], live_s, GLASS_RECTANGLE_BITS, &live);
  GLASS_FOREACH_PROPERTY (side, GLASS_RECTANGLE_BITS) {
    const GlassSegment *before = glass_timeline_find (&node->past, side, INFINITY);
    double after = glass_property_number (side, &live);

    /* A side that is not set is NAN, from which there is no line. It steps on this frame. */
    if (!before)
      record (node, side, -GLASS_MAX_SCENE_S, -GLASS_MAX_SCENE_S, after, after);
    else if (isnan (before->after) ? !isnan (after) : before->after != after)
      record (node, side, isnan (before->after) ? live_s : node->past_s, live_s, before->after,
              after);
  }
  node->past_s = live_s;
  /* Gel poses earlier times, and each of those needs the flips before it. */
  glass_timeline_forget (&node->past, live_s - GLASS_GEL_MEMORY_S - GLASS_FLIP_MEMORY_S);
}

void
glass_flips_apply (const GlassNode *node, GlassInstant instant, const GlassFrameParams *frame,
                   GlassPose *pose)
{
  const GlassControl *control = glass_control_of (&pose->settings);

  if (!control->minimize)
    return;

  GlassFlips flips = list_scene_flips (node, instant);

  if (instant.n_clocks > GLASS_CLOCK_LIVE)
    add_flips (&flips, &node->past, instant.time_s[GLASS_CLOCK_LIVE], node->past_s);
  control->minimize (pose, &flips, frame);
}
