/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/morph.h"

#include "content/arrange.h"

/* Authored. */
#define FADE_S 0.2
#define MAX_CHANGES 64

typedef struct {
  GlassTween tween; /* From 1 to 0. */
  GlassSettings before, after;
} LiveChange;

struct GlassLiveMorph {
  GlassSettings shown; /* On the last frame. */
  GArray *changes;     /* LiveChange, oldest first. */
};

/* The changes that still show at one instant. */
typedef struct {
  const GlassFrameParams *frame;
  GlassPose *pose;
  double latest_s, previous_s; /* The ages of the last two. */
} Sum;

/* Content is set for the size that the glass is heading for, so that it never wraps on the way. */
static void
skip_to_goals (const GlassNode *node, double time_s, GlassSettings *settings)
{
  if (!isnan (settings->width))
    glass_timeline_goal (&node->timeline, GLASS_PROPERTY_WIDTH, time_s, &settings->width, NULL);
  if (!isnan (settings->height))
    glass_timeline_goal (&node->timeline, GLASS_PROPERTY_HEIGHT, time_s, &settings->height, NULL);
  glass_settings_borrow (settings, &node->base,
                         (node->transitions.animated | node->overridden) &
                             (GLASS_BIT (WIDTH) | GLASS_BIT (HEIGHT)));
}

static void
read_goal (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
           GlassSettings *settings)
{
  glass_node_read (list, node, instant, settings);
  skip_to_goals (node, instant.time_s[GLASS_CLOCK_SCENE], settings);
}

static void
add_change (Sum *sum, const GlassTween *tween, double time_s, const GlassSettings *before,
            const GlassSettings *after)
{
  GlassFitting *fitting = &sum->pose->fitting;
  GlassSettings ends[2] = {sum->pose->settings, sum->pose->settings};
  float left = glass_tween_at (tween, time_s).value;
  double age_s = time_s - tween->start_s;
  GlassArrangement from, to;

  glass_settings_borrow (&ends[0], before, GLASS_MORPH_BITS);
  glass_settings_borrow (&ends[1], after, GLASS_MORPH_BITS);
  if (!glass_settings_compare (&ends[0], &ends[1]))
    return;
  glass_arrangement_fit (&from, &ends[0], sum->frame, fitting->limit);
  glass_arrangement_fit (&to, &ends[1], sum->frame, fitting->limit);
  /* A side that is given has a tween of its own. */
  if (isnan (before->width) && isnan (after->width))
    fitting->size.width += left * (from.size.width - to.size.width);
  if (isnan (before->height) && isnan (after->height))
    fitting->size.height += left * (from.size.height - to.size.height);
  fitting->max_radius_px += left * (from.max_radius_px - to.max_radius_px);

  sum->previous_s = MIN (sum->previous_s, MAX (sum->latest_s, age_s));
  if (age_s < sum->latest_s) {
    sum->latest_s = age_s;
    fitting->before = ends[0];
    fitting->fade = glass_saturate (age_s / MIN (FADE_S, tween->end_s - tween->start_s));
  }
}

static void
add_scene_changes (Sum *sum, const GlassNodeList *list, const GlassNode *node, double time_s)
{
  GArray *morphs = node->timeline.morphs;
  guint count = morphs ? glass_count_until (morphs, offsetof (GlassTween, start_s), time_s) : 0;

  for (guint i = count; i-- > 0 && count - i <= MAX_CHANGES;) {
    const GlassTween *tween = &g_array_index (morphs, GlassTween, i);
    GlassSettings before, after;

    if (tween->end_s == tween->start_s) /* A step ends all that came before it. */
      return;
    if (time_s >= tween->end_s)
      continue;
    read_goal (list, node, (GlassInstant){{nextafter (tween->start_s, -INFINITY)}}, &before);
    read_goal (list, node, (GlassInstant){{tween->start_s}}, &after);
    if (before.presence == 0) /* Glass forms at the size of its new content. */
      return;
    add_change (sum, tween, time_s, &before, &after);
  }
}

/* A tween to "not set" ends at the size that the content had as it began. */
static void
follow_content (const GlassNode *node, GlassProperty side, double time_s, double fitted_px,
                GlassSettings *settings)
{
  double goal = 0, end, value = glass_property_number (side, settings);

  glass_timeline_goal (&node->timeline, side, time_s, &goal, &end);
  if (isnan (goal) && !isnan (value))
    glass_property_put (side, settings, value + fitted_px - end);
}

void
glass_morph_fit (const GlassNodeList *list, const GlassNode *node, const GlassPose *parent,
                 GlassInstant instant, GlassPose *pose)
{
  if (!glass_settings_fit_content (&pose->settings))
    return;

  const GlassFrameParams *frame = &list->frame;
  double time_s = instant.time_s[GLASS_CLOCK_SCENE], live_s = instant.time_s[GLASS_CLOCK_LIVE];
  GArray *live = node->morph && instant.n_clocks > GLASS_CLOCK_LIVE ? node->morph->changes : NULL;
  GlassFitting *fitting = &pose->fitting;
  GlassSettings goal = pose->settings;
  GlassArrangement arrangement;
  Sum sum = {frame, pose, INFINITY, INFINITY};

  skip_to_goals (node, time_s, &goal);
  fitting->given = (GlassSize){goal.width * frame->pixel_aspect, goal.height};
  /* A margin that slides the glass does not wrap its text. */
  goal.margin = node->base.margin;
  fitting->limit = glass_fitting_limit (&goal, parent, frame);
  glass_arrangement_fit (&arrangement, &goal, frame, fitting->limit);
  fitting->size = fitting->goal = arrangement.size;
  fitting->max_radius_px = arrangement.max_radius_px;
  fitting->fade = 1;

  add_scene_changes (&sum, list, node, time_s);
  for (guint i = 0; live && i < live->len; i++) {
    const LiveChange *change = &g_array_index (live, LiveChange, i);

    add_change (&sum, &change->tween, MAX (live_s, change->tween.start_s), &change->before,
                &change->after);
  }
  /* Text that changes faster than it fades, such as a timecode, would never be legible. */
  if (sum.previous_s - sum.latest_s < FADE_S)
    fitting->fade = 1;
  fitting->size = (GlassSize){MAX (fitting->size.width, 0), MAX (fitting->size.height, 0)};
  fitting->max_radius_px = MAX (fitting->max_radius_px, 0);
  follow_content (node, GLASS_PROPERTY_WIDTH, time_s, fitting->size.width / frame->pixel_aspect,
                  &pose->settings);
  follow_content (node, GLASS_PROPERTY_HEIGHT, time_s, fitting->size.height, &pose->settings);
}

static void
clear_change (gpointer data)
{
  LiveChange *change = data;

  glass_settings_clear (&change->before);
  glass_settings_clear (&change->after);
}

void
glass_morph_forget (GlassNode *node)
{
  if (!node->morph)
    return;
  glass_settings_clear (&node->morph->shown);
  g_array_unref (node->morph->changes);
  g_clear_pointer (&node->morph, g_free);
}

static gboolean
has_keyframe_between (const GlassNode *node, double from_s, double to_s)
{
  GArray *morphs = node->timeline.morphs;

  return morphs && glass_count_until (morphs, offsetof (GlassTween, start_s), from_s) !=
                       glass_count_until (morphs, offsetof (GlassTween, start_s), to_s);
}

void
glass_morph_watch (const GlassNodeList *list, GlassNode *node, const GlassInstant *last,
                   GlassInstant now)
{
  GlassSettings settings;

  if (!glass_settings_fit_content (&node->base) && !node->timeline.morphs) {
    glass_morph_forget (node);
    return;
  }
  read_goal (list, node, now, &settings);
  if (!last || settings.presence == 0)
    glass_morph_forget (node);
  if (!node->morph) {
    node->morph = g_new (GlassLiveMorph, 1);
    node->morph->changes = g_array_new (FALSE, FALSE, sizeof (LiveChange));
    g_array_set_clear_func (node->morph->changes, clear_change);
    glass_settings_copy (&node->morph->shown, &settings);
    return;
  }

  GArray *changes = node->morph->changes;
  GlassSettings *shown = &node->morph->shown;

  while (changes->len >= MAX_CHANGES ||
         (changes->len > 0 &&
          g_array_index (changes, LiveChange, 0).tween.end_s <= now.time_s[GLASS_CLOCK_LIVE]))
    g_array_remove_index (changes, 0);
  /* It begins as the last frame ends, so that this one shows it. */
  if (shown->presence > 0 && glass_settings_compare (shown, &settings) & GLASS_CONTENT_BITS &&
      !has_keyframe_between (node, last->time_s[GLASS_CLOCK_SCENE],
                             now.time_s[GLASS_CLOCK_SCENE])) {
    LiveChange change = {glass_tween_spring (last->time_s[GLASS_CLOCK_LIVE], (GlassMotionState){1},
                                             0, GLASS_MORPH_SPRING, list->frame.reduce_motion)};

    glass_settings_copy (&change.before, shown);
    glass_settings_copy (&change.after, &settings);
    g_array_append_val (changes, change);
  }
  glass_settings_assign (shown, &settings, GLASS_MORPH_BITS | GLASS_BIT (PRESENCE));
}
