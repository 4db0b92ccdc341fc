/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/morph.h"

#include "content/arrange.h"
#include "model/place.h"
#include "state/precedence.h"

/* Authored. */
#define FADE_S 0.2
#define MAX_MORPHS 64

#define SIDE_BITS (GLASS_BIT (WIDTH) | GLASS_BIT (HEIGHT))

/* Adds up the morphs that are under way at one instant. */
typedef struct {
  const GlassFrameParams *frame;
  GlassPose *pose;
  double latest_s, previous_s; /* The ages of the last two. */
} Sum;

/* A morph is a spring, unless its edit says otherwise. */
GlassTween
glass_morph_tween (const GlassEdit *edit, gboolean calm)
{
  GlassEasing easing = edit->easing.ease == GLASS_EASE_SMOOTH && edit->easing.duration_s < 0
                           ? (GlassEasing){GLASS_EASE_SPRING, GLASS_DEFAULT_SPRING}
                           : glass_edit_easing (edit, FALSE);

  return glass_tween_begin (edit->time_s, (GlassMotionState){1}, 0, easing, calm);
}

/* Text is laid out for the size that the glass is heading for, so that it does not rewrap on the
 * way. */
static void
skip_to_goals (const GlassNode *node, double time_s, GlassSettings *settings)
{
  GLASS_FOREACH_PROPERTY (side, SIDE_BITS) {
    const GlassSegment *edit =
        glass_timeline_find (&node->timelines[GLASS_CLOCK_SCENE], side, time_s);
    double *length = side == GLASS_PROPERTY_WIDTH ? &settings->width : &settings->height;

    if (edit && !isnan (*length))
      *length = edit->after;
  }
  glass_settings_borrow (settings, &node->base,
                         (node->timelines[GLASS_CLOCK_LIVE].animated | node->taken) & SIDE_BITS);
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

/* Adds the first `count` morphs of a clock, as far as they still show. */
static void
add_morphs (Sum *sum, const GlassNodeList *list, const GlassNode *node, GlassClock clock,
            double time_s, guint count, int room)
{
  if (count == 0 || room == 0)
    return;

  const GlassMorph *morph = &g_array_index (node->timelines[clock].morphs, GlassMorph, count - 1);
  double start_s = morph->tween.start_s;
  gboolean shows = time_s < morph->tween.end_s;
  GlassSettings read[2];
  const GlassSettings *ends = morph->ends ? morph->ends : read;

  if (shows && !morph->ends) {
    read_goal (list, node, (GlassInstant){{nextafter (start_s, -INFINITY)}}, &read[0]);
    read_goal (list, node, (GlassInstant){{start_s}}, &read[1]);
  }
  /* Earlier morphs do not count after a step, or after the glass has been invisible. */
  if (morph->tween.end_s == start_s || (shows && ends[0].presence == 0))
    return;
  add_morphs (sum, list, node, clock, time_s, count - 1, room - 1);
  if (shows)
    add_change (sum, &morph->tween, MAX (time_s, start_s), &ends[0], &ends[1]);
}

/* A tween to "not set" aims at the size that the content had when it began. This moves it by any
 * change of that size since. */
static void
follow_content (const GlassNode *node, GlassProperty side, double time_s, double fitted_px,
                GlassSettings *settings)
{
  const GlassSegment *edit =
      glass_timeline_find (&node->timelines[GLASS_CLOCK_SCENE], side, time_s);
  double value = glass_property_number (side, settings);

  if (edit && isnan (edit->after) && !isnan (value))
    glass_property_put (side, settings, value + fitted_px - edit->tween.to);
}

void
glass_morph_size (const GlassNodeList *list, const GlassNode *node, const GlassPose *parent,
                  GlassInstant instant, GlassPose *pose)
{
  if (!glass_settings_fit_content (&pose->settings))
    return;

  const GlassFrameParams *frame = &list->frame;
  double time_s = instant.time_s[GLASS_CLOCK_SCENE];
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

  /* Gel poses past times, but always with the latest live content. So even morphs that start later
   * count, or the size would jump at those times. */
  for (int clock = 0; clock < MAX (instant.n_clocks, 1); clock++)
    add_morphs (&sum, list, node, clock, instant.time_s[clock],
                glass_timeline_count_morphs (&node->timelines[clock],
                                             clock == GLASS_CLOCK_LIVE ? INFINITY : time_s),
                MAX_MORPHS);
  /* Text that changes faster than it fades, such as a timecode, would never be legible. */
  fitting->is_hurried = sum.previous_s - sum.latest_s < FADE_S;
  fitting->size = (GlassSize){MAX (fitting->size.width, 0), MAX (fitting->size.height, 0)};
  fitting->max_radius_px = MAX (fitting->max_radius_px, 0);
  follow_content (node, GLASS_PROPERTY_WIDTH, time_s, fitting->size.width / frame->pixel_aspect,
                  &pose->settings);
  follow_content (node, GLASS_PROPERTY_HEIGHT, time_s, fitting->size.height, &pose->settings);
}

void
glass_morph_forget (GlassNode *node)
{
  if (node->shown)
    glass_settings_clear (node->shown);
  g_clear_pointer (&node->shown, g_free);
  g_clear_pointer (&node->timelines[GLASS_CLOCK_LIVE].morphs, g_array_unref);
}

void
glass_morph_watch (const GlassNodeList *list, GlassNode *node, const GlassInstant *last,
                   GlassInstant now)
{
  const GlassTimeline *scene = &node->timelines[GLASS_CLOCK_SCENE];
  GlassTimeline *live = &node->timelines[GLASS_CLOCK_LIVE];
  GlassSettings settings;

  if (!glass_settings_fit_content (&node->base) && !scene->morphs) {
    glass_morph_forget (node);
    return;
  }
  read_goal (list, node, now, &settings);
  if (!last || settings.presence == 0)
    glass_morph_forget (node);
  while (live->morphs && live->morphs->len > 0 &&
         (live->morphs->len >= MAX_MORPHS ||
          g_array_index (live->morphs, GlassMorph, 0).tween.end_s <= now.time_s[GLASS_CLOCK_LIVE]))
    g_array_remove_index (live->morphs, 0);

  if (!node->shown) {
    glass_settings_copy (node->shown = g_new (GlassSettings, 1), &settings);
  } else if (last && node->shown->presence > 0 &&
             glass_settings_compare (node->shown, &settings) & GLASS_CONTENT_BITS &&
             glass_timeline_count_morphs (scene, last->time_s[GLASS_CLOCK_SCENE]) ==
                 glass_timeline_count_morphs (scene, now.time_s[GLASS_CLOCK_SCENE])) {
    GlassSettings *ends = g_new (GlassSettings, 2);

    glass_settings_copy (&ends[0], node->shown);
    glass_settings_copy (&ends[1], &settings);
    /* It starts at the last frame's time, so that this frame already shows motion. */
    glass_timeline_add_morph (live,
                              glass_tween_spring (last->time_s[GLASS_CLOCK_LIVE],
                                                  (GlassMotionState){1}, 0, GLASS_DEFAULT_SPRING,
                                                  list->frame.reduce_motion),
                              ends);
  }
  glass_settings_assign (node->shown, &settings, GLASS_MORPH_BITS | GLASS_BIT (PRESENCE));
}
