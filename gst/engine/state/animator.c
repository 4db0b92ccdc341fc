/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/animator.h"

#include "state/morph.h"
#include "state/nodes.h"
#include "state/past.h"
#include "state/rest.h"
#include "state/transitions.h"

/* Timestamps are rounded to ns. A frame this close to a loop's end counts as the start of the next.
 */
#define LOOP_SLACK_S 2e-9
/* Authored: regions are still tracked into a new segment that begins this soon after the last
 * frame. */
#define SEAM_S 0.1

GlassAnimator *
glass_animator_new (void)
{
  GlassAnimator *animator = g_new0 (GlassAnimator, 1);

  glass_nodes_init (&animator->list);
  glass_script_init (&animator->script, &animator->list);
  glass_following_init (&animator->following);
  animator->poses = g_array_new (FALSE, FALSE, sizeof (GlassPose));
  animator->last_poses = g_array_new (FALSE, FALSE, sizeof (GlassPose));
  animator->now.n_clocks = GLASS_N_CLOCKS;
  return animator;
}

void
glass_animator_free (GlassAnimator *animator)
{
  glass_script_clear (&animator->script);
  glass_following_clear (&animator->following);
  glass_nodes_clear (&animator->list);
  g_array_unref (animator->poses);
  g_array_unref (animator->last_poses);
  g_free (animator);
}

void
glass_animator_collect (GlassAnimator *animator, GArray *gestures)
{
  for (guint i = 0; i < gestures->len; i++) {
    const GlassLiveGesture *live = &g_array_index (gestures, GlassLiveGesture, i);
    GlassNode *node = g_hash_table_lookup (animator->list.by_name, live->name);

    if (node)
      glass_history_add (node->gestures[GLASS_CLOCK_LIVE], &live->gesture);
  }
  animator->is_touched |= gestures->len > 0;
  g_array_set_size (gestures, 0);
}

/* All of the scene's touches are matched to glasses when it starts. Doing that again for each live
 * move would be slow, so then only the later touches are matched again, each when it is due. The
 * next seek matches them all again. */
static void
update_script (GlassAnimator *animator, GlassUpdate update, gboolean follows, double last_s)
{
  animator->is_patched |= update == GLASS_UPDATE_MOVED;
  if (update == GLASS_UPDATE_ALL || (animator->is_patched && !follows)) {
    glass_script_rewind (&animator->script, -INFINITY);
    glass_script_advance (&animator->script, INFINITY);
    animator->is_patched = FALSE;
    return;
  }
  if (update == GLASS_UPDATE_MOVED)
    glass_script_rewind (&animator->script, last_s);
  glass_script_advance (&animator->script, animator->now.time_s[GLASS_CLOCK_SCENE]);
}

/* Drops the live gestures that are too old to affect gel. */
static void
age_gestures (GlassAnimator *animator, GlassNode *node)
{
  double live_s = animator->now.time_s[GLASS_CLOCK_LIVE];
  GArray *history = node->gestures[GLASS_CLOCK_LIVE];
  guint old = glass_history_count (history, live_s - GLASS_GEL_MEMORY_S);

  if (old > 1)
    g_array_remove_range (history, 0, old - 1);

  /* A control stays where a finger left it only until its property is next changed. */
  GlassGesture *last = glass_history_find (history, INFINITY);
  GlassPose plain;

  if (!last || last->grip != GLASS_GRIP_RELEASED)
    return;
  glass_node_pose (&animator->list, node, animator->now, GLASS_CLOCK_LIVE, &plain);
  if (!glass_gesture_overrides (last, live_s, &plain, &animator->list.frame))
    last->grip = GLASS_GRIP_NONE;
}

const GArray *
glass_animator_pose (GlassAnimator *animator, GlassFrameParams *frame, GlassFrameTime time,
                     double idle_s, const GlassRegions *regions, GArray *events, GError **error)
{
  GlassNodeList *list = &animator->list;
  const GlassScene *scene = list->next_scene;
  GlassInstant last = animator->now;
  double last_s = animator->now.time_s[GLASS_CLOCK_SCENE], now_s = time.scene_s;
  double loop_s = scene ? scene->loop_s : 0, last_offset_s = list->stream_offset_s;
  double step_s = time.stream_s - animator->time.stream_s;

  if (loop_s > 0 && now_s > 0)
    now_s = MAX (round ((now_s - loop_s * floor ((now_s + LOOP_SLACK_S) / loop_s)) * 1e9) / 1e9, 0);

  list->stream_offset_s = time.stream_s - now_s;
  if (frame->scale == 0)
    frame->scale = glass_scene_scale (scene, frame);
  animator->now.time_s[GLASS_CLOCK_SCENE] = now_s;
  animator->now.time_s[GLASS_CLOCK_LIVE] += time.elapsed_s;
  animator->time = time;
  last.time_s[GLASS_CLOCK_LIVE] += idle_s;
  glass_transitions_depart (list, animator->now);

  GlassUpdate update = glass_nodes_update (list, frame, error);

  glass_transitions_update (list, last_s, animator->now);

  /* A loop that has come round plays the end of the scene, and then starts it afresh. */
  if (loop_s > 0 && time.follows && list->stream_offset_s > last_offset_s + loop_s / 2) {
    glass_script_advance (&animator->script, loop_s);
    glass_script_copy_events (&animator->script, last_s, nextafter (loop_s, 0), last_offset_s,
                              events);
    update_script (animator, update, FALSE, last_s);
    last_s = -INFINITY;
  } else {
    update_script (animator, update, time.follows, last_s);
  }
  glass_script_copy_events (&animator->script, time.follows ? last_s : nextafter (now_s, -INFINITY),
                            now_s, list->stream_offset_s, events);
  for (guint i = 0; i < list->nodes->len; i++) {
    gboolean follows = time.follows && update != GLASS_UPDATE_ALL;

    glass_morph_watch (list, glass_nodes_at (list, i), follows ? &last : NULL, animator->now);
    glass_past_watch (list, glass_nodes_at (list, i), follows ? &last : NULL, animator->now);
    age_gestures (animator, glass_nodes_at (list, i));
  }

  GArray *spare = animator->last_poses;

  animator->last_poses = animator->poses;
  animator->poses = g_array_set_size (spare, list->nodes->len);
  glass_nodes_pose (list, animator->now, (GlassPose *) animator->poses->data);
  return glass_following_pose (&animator->following, list, animator->now, animator->poses, regions,
                               time.follows || (step_s > 0 && step_s < SEAM_S) ? fabs (step_s)
                                                                               : INFINITY);
}

/* A property that is set does not count as motion, but a command does, even a step. */
gboolean
glass_animator_has_settled (GlassAnimator *animator, gboolean is_busy, gboolean awaits)
{
  gboolean was_moving = animator->is_moving || is_busy;

  if (was_moving || animator->is_touched ||
      glass_poses_differ (animator->poses, animator->last_poses))
    animator->is_moving =
        awaits || glass_nodes_will_move (&animator->list, animator->now, !animator->time.is_paused);
  animator->is_touched = FALSE;
  return was_moving && !animator->is_moving;
}

gboolean
glass_animator_needs_redraw (GlassAnimator *animator)
{
  return animator->is_moving && glass_nodes_will_move (&animator->list, animator->now, FALSE);
}

/* Whether a binding or the scene moves the control, and so would undo what a finger sets. */
static gboolean
is_driven (GlassAnimator *animator, const GlassNode *node, const GlassDrag *drag)
{
  double time_s = animator->now.time_s[GLASS_CLOCK_SCENE];
  const GlassGesture *scripted = glass_history_find (node->gestures[GLASS_CLOCK_SCENE], time_s);
  GlassPose plain;

  if (glass_node_read (&animator->list, node, animator->now, &plain.settings) & drag->properties)
    return TRUE;
  if (!scripted)
    return FALSE;
  glass_node_pose (&animator->list, node, animator->now, 0, &plain);
  return glass_gesture_overrides (scripted, time_s, &plain, &animator->list.frame);
}

void
glass_animator_list_targets (GlassAnimator *animator, GArray *targets)
{
  g_array_set_size (targets, 0);
  for (guint i = 0; i < animator->list.nodes->len; i++) {
    const GlassNode *node = glass_nodes_at (&animator->list, i);
    const GlassGesture *last = glass_history_find (node->gestures[GLASS_CLOCK_LIVE], INFINITY);
    GlassLiveTarget target = {g_array_index (animator->poses, GlassPose, i), GLASS_NO_GESTURE};
    GlassSettings borrowed;
    const GlassDrag *drag = glass_control_of (&target.plain.settings)->drag;

    if (drag)
      target.is_driven = is_driven (animator, node, drag);
    if (last) {
      target.gesture = *last;
      glass_node_pose (&animator->list, node, animator->now, GLASS_CLOCK_LIVE, &target.plain);
    }
    borrowed = target.plain.settings;
    glass_settings_copy (&target.plain.settings, &borrowed);
    g_ref_string_acquire (node->entry->name);
    g_array_append_val (targets, target);
  }
}
