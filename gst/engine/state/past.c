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

/* The scene's recent flips, up to the time at which a command took the property over, if one did.
 */
static GlassFlips
list_scene_flips (const GlassNode *node, GlassInstant instant)
{
  const GlassProperty property = GLASS_PROPERTY_MINIMIZED;
  GArray *track = node->timelines[GLASS_CLOCK_SCENE].tracks[property];
  double now_s = instant.time_s[GLASS_CLOCK_SCENE], until_s = now_s;
  GlassFlips flips = {0};

  if (glass_node_taken_at (node, instant) & GLASS_PROPERTY_BIT (property))
    until_s -= instant.time_s[GLASS_CLOCK_LIVE] - node->taken_s[property];

  guint count =
      track ? glass_count_until (track, offsetof (GlassSegment, tween.start_s), until_s) : 0;

  while (count-- > 0 && flips.count < GLASS_MAX_FLIPS) {
    const GlassSegment *edit = &g_array_index (track, GlassSegment, count);

    if (edit->tween.start_s < until_s - GLASS_FLIP_MEMORY_S)
      break;
    if (edit->before != edit->after)
      add_flip (&flips, now_s - edit->tween.start_s);
  }
  return flips;
}

void
glass_flips_watch (const GlassNodeList *list, GlassNode *node, const GlassInstant *last,
                   GlassInstant now)
{
  double step_s = last ? now.time_s[GLASS_CLOCK_SCENE] - last->time_s[GLASS_CLOCK_SCENE] : -1;
  GlassFlips scene = list_scene_flips (node, now);
  gboolean expected = node->was_minimized;
  GlassSettings settings;

  glass_node_read (list, node, now, &settings);
  node->was_minimized = settings.minimized;
  for (int i = 0; i < scene.count; i++)
    expected ^= scene.ages_s[i] < step_s;
  if (!last || step_s < 0 || step_s > GLASS_FLIP_MEMORY_S || node->n_flips < 0) {
    node->n_flips = 0;
  } else if (settings.minimized != expected) {
    node->n_flips = MIN (node->n_flips + 1, GLASS_MAX_FLIPS);
    memmove (node->flips_s + 1, node->flips_s, (node->n_flips - 1) * sizeof (double));
    /* It starts at the last frame's time, so that this frame already shows motion. */
    node->flips_s[0] = last->time_s[GLASS_CLOCK_LIVE];
  }
}

void
glass_flips_apply (const GlassNode *node, GlassInstant instant, const GlassFrameParams *frame,
                   GlassPose *pose)
{
  const GlassControl *control = glass_control_of (&pose->settings);

  if (!control->minimize)
    return;

  GlassFlips flips = list_scene_flips (node, instant);

  for (int i = 0; i < node->n_flips && instant.n_clocks > GLASS_CLOCK_LIVE; i++)
    add_flip (&flips, instant.time_s[GLASS_CLOCK_LIVE] - node->flips_s[i]);
  control->minimize (pose, &flips, frame);
}
