/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/flips.h"

/* Keeps them in order. If there are too many, the oldest is lost. */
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

/* Those after a command has taken the property over do not show. */
static GlassFlips
list_scene_flips (const GlassNode *node, GlassInstant instant)
{
  const GlassProperty property = GLASS_PROPERTY_MINIMIZED;
  const GlassTimeline *scene = &node->timelines[GLASS_CLOCK_SCENE];
  double now_s = instant.time_s[GLASS_CLOCK_SCENE], until_s = now_s;
  GlassFlips flips = {0};

  if (glass_node_taken_at (node, instant) & GLASS_PROPERTY_BIT (property))
    until_s -= instant.time_s[GLASS_CLOCK_LIVE] - node->taken_s[property];
  for (const GlassSegment *edit = glass_timeline_find (scene, property, until_s);
       edit && edit->tween.start_s >= until_s - GLASS_FLIP_MEMORY_S &&
               flips.count<GLASS_MAX_FLIPS; edit = edit> (GlassSegment *) scene->tracks[property]
                   ->data
           ? edit - 1
           : NULL)
    if (edit->before != edit->after)
      add_flip (&flips, now_s - edit->tween.start_s);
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
    /* It begins as the last frame ends, so that this one shows it. */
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
