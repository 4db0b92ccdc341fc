/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Planning a frame. */
#include "private.h"

#include "content/asset.h"
#include "model/legibility.h"
#include "model/place.h"
#include "state/nodes.h"

/* The least that the live clock gains between two frames that are shown in real time, so that a
 * press can be seen on the next, however soon that comes. Authored. */
#define MIN_REAL_STEP_S (GLASS_REDRAW_PERIOD_S / 2)
/* Authored. */
#define OBSTACLE_GAP_PT 8

/* For a first frame, or one of a new size: the slow work on what was set before it. */
static void
prepare (GlassEngine *engine, const GlassFrameParams *frame, gboolean is_first, GError **error)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (glass_entry_free);

  g_mutex_lock (&engine->lock);
  for (guint i = 0; i < engine->store.entries->len; i++)
    g_ptr_array_add (entries, glass_entry_copy (engine->store.entries->pdata[i]));
  g_mutex_unlock (&engine->lock);

  if (engine->animator->list.next_scene)
    glass_scene_prepare (engine->animator->list.next_scene, frame);
  for (guint i = 0; i < entries->len; i++) {
    const GlassEntry *entry = entries->pdata[i];

    if (is_first && !glass_settings_load_images (&entry->values, error))
      return;
    if (is_first)
      glass_engine_warn_of_doubts (engine, entry->name, &entry->values, entry->given);
    glass_wallpaper_prepare (entry->values.wallpaper, frame);
  }
}

/* With the lock held. Adds each name that has values but no glass, and has had no warning yet:
 * gst-launch says nothing of a mistyped one, and sets it before there is a bus. */
static void
look_over_names (GlassEngine *engine, GPtrArray *unknown)
{
  for (guint i = 0; i < engine->store.entries->len; i++) {
    GlassEntry *entry = engine->store.entries->pdata[i];

    engine->has_had_glass |= glass_entry_exists (entry);
    if (entry->needs_no_warning || !entry->given || glass_entry_has_place (entry))
      continue;
    entry->needs_no_warning = TRUE;
    g_ptr_array_add (unknown, g_strdup (entry->name));
  }
}

/* What a frame learns while it has the lock. */
typedef struct {
  gboolean is_first, is_new_size, has_run_commands;
  double next_command_s; /* From this frame, or INFINITY. */
} Handover;

/* Runs the commands that are due, with their GlassSceneTouches going to `touches`, and copies what
 * has changed. No other step holds the lock for long. */
static Handover
collect (GlassEngine *engine, const GlassFrameRequest *request, double elapsed_s, GArray *touches)
{
  const GlassFrameParams *frame = &request->frame;
  GlassNodeList *list = &engine->animator->list;
  GlassStore *store = &engine->store;
  g_autoptr (GPtrArray) unknown = g_ptr_array_new_with_free_func (g_free);
  Handover handover;

  g_mutex_lock (&engine->lock);
  handover.is_first = !engine->is_flowing;
  handover.is_new_size = frame->width != engine->prepared.width ||
                         frame->height != engine->prepared.height ||
                         frame->pixel_aspect != engine->prepared.pixel_aspect;
  handover.has_run_commands =
      glass_schedule_run (&engine->schedule, store, engine->live_s + elapsed_s, touches,
                          &handover.next_command_s) ||
      engine->has_run_commands;

  if (store->version != list->version)
    look_over_names (engine, unknown);
  /* A scene or a command ends the placeholder, as a glass does. Removing them does not bring it
   * back: only a restart or glass_engine_mark () can. */
  if (!engine->has_had_glass &&
      (store->scene || engine->has_had_commands || !request->placeholder)) {
    engine->has_had_glass = TRUE;
    store->version++;
  }
  glass_animator_collect (engine->animator, engine->live.pending);
  glass_nodes_collect (list, store,
                       engine->has_had_glass ? NULL
                                             : glass_store_mention (store, request->placeholder));
  engine->has_run_commands = FALSE;
  engine->shows_touches = request->shows_touches;
  engine->prepared = *frame;
  g_atomic_int_set (&engine->is_flowing, TRUE);
  glass_engine_unlock (engine);

  for (guint i = 0; i < unknown->len; i++)
    GLASS_ENGINE_WARN (engine, LIBRARY, SETTINGS,
                       "There is no child \"%s\", so its properties do nothing: the children "
                       "are glass0 to glass%d, and the scene's glasses",
                       (char *) unknown->pdata[i], GLASS_MAX_CHILDREN - 1);
  return handover;
}

/* Makes the frame's glasses those that touches land on. */
static void
publish (GlassEngine *engine, double stream_s, gint64 shown_us)
{
  glass_animator_list_targets (engine->animator, engine->targets);
  g_mutex_lock (&engine->lock);
  engine->stream_s = stream_s;
  engine->live_s = engine->animator->now.time_s[GLASS_CLOCK_LIVE];
  engine->shown_us = shown_us;
  glass_live_publish (&engine->live, &engine->targets, &engine->state.frame, engine->live_s);
  g_mutex_unlock (&engine->lock);
}

/* Returns whether a live finger's dot is fading. */
static gboolean
add_dots (GlassEngine *engine)
{
  const double *time_s = engine->animator->now.time_s;
  GlassFrameState *state = &engine->state;
  GArray *fills = g_array_set_size (engine->dot_fills, 0);

  glass_dots_lay_out (glass_script_dots (&engine->animator->script, time_s[GLASS_CLOCK_SCENE]),
                      time_s[GLASS_CLOCK_SCENE], &state->frame, fills);
  g_mutex_lock (&engine->lock);
  gboolean is_fading =
      glass_dots_lay_out (&engine->live.dots, time_s[GLASS_CLOCK_LIVE], &state->frame, fills);
  g_mutex_unlock (&engine->lock);
  state->dots = (GlassPart *) fills->data;
  state->n_dots = fills->len;
  return is_fading;
}

/* The commands' touches land on the frame that has just been posed, which has their glasses. */
static void
finish (GlassEngine *engine, const GlassFrameRequest *request, const Handover *handover,
        GArray *touches)
{
  GlassAnimator *animator = engine->animator;
  gboolean has_touches = touches->len > 0;

  for (guint i = 0; i < touches->len; i++)
    glass_engine_touch (engine, (GlassInput){.touch = glass_map_touch (
                                                 &animator->list.mapping,
                                                 &g_array_index (touches, GlassSceneTouch, i))});
  if (glass_animator_has_settled (animator, handover->has_run_commands,
                                  has_touches || isfinite (handover->next_command_s)))
    GLASS_ENGINE_TELL (engine, settled, request->time.stream_s);
  has_touches |= request->shows_touches && add_dots (engine);
  if (request->is_real_time)
    GLASS_ENGINE_TELL (
        engine, outdated,
        has_touches || glass_animator_needs_redraw (animator) ? 0 : handover->next_command_s);
}

const GlassFrameState *
glass_engine_plan (GlassEngine *engine, const GlassFrameRequest *request, GError **error)
{
  gint64 now_us = request->is_real_time ? g_get_monotonic_time () : 0;
  GlassFrameTime time = request->time;
  g_autoptr (GArray) touches = g_array_new (FALSE, FALSE, sizeof (GlassSceneTouch));
  g_autoptr (GArray) events = glass_events_new ();
  g_autoptr (GError) mistake = NULL;
  double idle_s = 0;

  /* Real time goes on while the video is paused. */
  if (now_us && engine->shown_us) {
    time.elapsed_s = MAX ((double) (now_us - engine->shown_us) / G_USEC_PER_SEC, MIN_REAL_STEP_S);
    idle_s = MAX (time.elapsed_s - GLASS_REDRAW_PERIOD_S, 0);
  }

  Handover handover = collect (engine, request, time.elapsed_s, touches);
  GlassFrameState *state = &engine->state;

  *state =
      (GlassFrameState){request->frame, .time_s = time.stream_s, .is_flowing = !handover.is_first};
  if (handover.is_first || handover.is_new_size)
    prepare (engine, &request->frame, handover.is_first, &mistake);

  const GArray *poses = glass_animator_pose (engine->animator, &state->frame, time, idle_s,
                                             &request->regions, events, &mistake);

  if (mistake && handover.is_first) {
    g_atomic_int_set (&engine->is_flowing, FALSE);
    g_propagate_error (error, g_steal_pointer (&mistake));
    return NULL;
  }
  if (mistake)
    GLASS_ENGINE_WARN (engine, LIBRARY, SETTINGS, "%s", mistake->message);
  state->poses = (GlassPose *) poses->data;
  state->n_poses = poses->len;
  publish (engine, time.stream_s, now_us);
  for (guint i = 0; i < events->len; i++)
    GLASS_ENGINE_TELL (engine, touched, &g_array_index (events, GlassEvent, i), FALSE);
  finish (engine, request, &handover, touches);
  return state;
}

void
glass_engine_end_stream (GlassEngine *engine)
{
  const GlassNodeList *list = &engine->animator->list;

  for (guint i = 0; i < list->nodes->len; i++) {
    const GlassNode *node = glass_nodes_at (list, i);

    if (!node->tracker || node->tracker->has_found)
      continue;

    const char *seen = g_quark_to_string (node->tracker->last_type);

    GLASS_ENGINE_WARN (engine, STREAM, FAILED,
                       "%s: follow=%s covered nothing, as no frame had a region of interest of "
                       "that type; %s%s",
                       node->entry->name, node->base.follow,
                       seen ? "the last one's type was "
                            : "a detector must come straight before the filter",
                       seen ?: "");
  }
}

void
glass_engine_list_outlines (GlassEngine *engine, GArray *outlines)
{
  const GlassFrameState *state = &engine->state;

  for (guint i = 0; i < state->n_poses; i++) {
    const GlassPose *pose = &state->poses[i];
    GlassParts parts;

    glass_pose_layout (pose, &state->frame, &parts);
    for (const GlassPart *part = parts.parts; part < parts.parts + parts.n_parts; part++) {
      gboolean is_body = part == parts.parts;
      GlassOutline outline = {pose->name, is_body ? NULL : part->name, part->rect,
                              glass_drawn_radius (part->radius_px, part->rect, &state->frame),
                              is_body ? part->presence : pose->settings.presence};

      if (is_body || part->name)
        g_array_append_val (outlines, outline);
    }
  }
}

/* The rectangles are those at rest, so that a press does not nudge the subtitles. Only a sink calls
 * this, so the px are square. */
gboolean
glass_engine_list_obstacles (GlassEngine *engine, GArray *rects)
{
  const GlassFrameState *state = &engine->state;
  float gap_px = OBSTACLE_GAP_PT * state->frame.scale;
  gboolean has_menu = FALSE;

  for (const GlassPose *pose = state->poses; pose < state->poses + state->n_poses; pose++) {
    const GlassRoleRow *role = &glass_roles[pose->settings.role];
    GlassRect rect = glass_rect_grow (glass_clips_bound (&pose->clips, pose->rect), gap_px, gap_px);

    if (pose->is_copy || role->layer == GLASS_LAYER_BACKDROP ||
        (role->is_bare && !glass_settings_have_ink (&pose->settings)) ||
        glass_pose_is_hidden (pose, &state->frame))
      continue;
    if (role->control->attach || role->dims_around)
      has_menu = TRUE;
    else
      g_array_append_val (rects, rect);
  }
  return has_menu;
}

gboolean
glass_engine_shows_glass (GlassEngine *engine)
{
  for (guint i = 0; i < engine->state.n_poses; i++)
    if (!glass_pose_is_hidden (&engine->state.poses[i], &engine->state.frame))
      return TRUE;
  return engine->state.n_dots > 0;
}
