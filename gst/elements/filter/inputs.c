/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/inputs.h"

#include "content/asset.h"
#include "filter/debug.h"
#include "filter/report.h"
#include "scene/record.h"

/* Authored: the least that the live clock gains between two frames that a sink shows, so that a
 * press can be seen on the next, however soon that comes. */
#define MIN_SHOWN_STEP_S (GLASS_REDRAW_PERIOD_S / 2)

struct GlassInputs {
  GstElement *filter;
  GlassChildren *children;
  GlassCommands *commands;
  GlassRedraw *redraw;

  /* Held while a file is read. Neither a frame nor a touch waits for it. */
  GRecMutex loading;
  GlassSceneSource source;
  char *source_text; /* The path, or the scene itself. */
  gboolean is_started;

  /* Held only to hand these over, and for one touch. */
  GMutex lock;
  GlassScene *scene;
  GlassLive live;
  double stream_s;           /* Of the frame that touches land on, */
  double live_s;             /* its time on the live clock, */
  gint64 shown_us;           /* and on the monotonic one if a sink showed it, or else 0. */
  GlassFrameParams prepared; /* Wallpapers are drawn for its size. */

  /* The streaming thread's. */
  GlassAnimator *animator;
  GPtrArray *snapshots;
  GArray *events, *targets, *due_touches;
  GlassSnapshot *default_glass; /* Drawn until something else has been. */
  gboolean is_flowing;
};

GlassInputs *
glass_inputs_new (GstElement *filter, GlassChildren *children, GlassCommands *commands,
                  GlassRedraw *redraw)
{
  GlassInputs *inputs = g_new (GlassInputs, 1);

  *inputs = (GlassInputs){filter,
                          children,
                          commands,
                          redraw,
                          .due_touches = g_array_new (FALSE, FALSE, sizeof (GlassSceneTouch)),
                          .snapshots = g_ptr_array_new_with_free_func (glass_snapshot_release),
                          .events = glass_events_new (),
                          .targets = glass_live_targets_new ()};
  glass_live_init (&inputs->live);
  g_rec_mutex_init (&inputs->loading);
  g_mutex_init (&inputs->lock);
  return inputs;
}

void
glass_inputs_free (GlassInputs *inputs)
{
  g_clear_pointer (&inputs->scene, glass_scene_unref);
  glass_live_clear (&inputs->live);
  g_ptr_array_unref (inputs->snapshots);
  g_array_unref (inputs->events);
  g_array_unref (inputs->targets);
  g_array_unref (inputs->due_touches);
  g_rec_mutex_clear (&inputs->loading);
  g_mutex_clear (&inputs->lock);
  g_free (inputs->source_text);
  g_free (inputs);
}

static gboolean
is_drawn (GlassInputs *inputs, const GlassScene *scene, const char *name)
{
  g_autoptr (GstGlassChild) child = glass_children_find (inputs->children, name);

  return glass_scene_find (scene, name) ||
         (child && glass_child_number (name) >= 0 &&
          (gst_glass_child_is_set (child) ||
           gst_object_has_active_control_bindings (GST_OBJECT (child))));
}

/* A scene's glass may depend on a numbered child, which then has to be there. */
static gboolean
check_links (GlassInputs *inputs, const GlassScene *scene, const char *path, GError **error)
{
  for (guint i = 0; i < scene->glasses->len; i++) {
    const GlassSceneGlass *glass = glass_scene_glass (scene, i);
    const char *names[] = {glass->settings.inside, glass->settings.source};

    for (guint n = 0; n < G_N_ELEMENTS (names); n++)
      if (names[n] && !is_drawn (inputs, scene, names[n]))
        return glass_scene_fail (error,
                                 "%s:%u: there is no glass \"%.60s\"; expected one of the scene's, "
                                 "or a child that is set",
                                 path, glass->line, names[n]);
  }
  return TRUE;
}

/* With `loading` held. If it fails, the scene before stays. */
static gboolean
load_scene (GlassInputs *inputs, GlassSceneSource source, const char *text, GError **error)
{
  const char *path = source == GLASS_SCENE_FROM_FILE ? text : "scene";
  g_autoptr (GlassScene) scene = NULL;

  if (glass_has_text (text)) {
    scene = source == GLASS_SCENE_FROM_FILE
                ? glass_scene_load (path, inputs->is_started, error)
                : glass_scene_parse (text, strlen (text), path, inputs->is_started, error);
    if (!scene)
      return FALSE;
  }
  if (scene && g_atomic_int_get (&inputs->is_flowing) && !check_links (inputs, scene, path, error))
    return FALSE;
  if (scene)
    GST_INFO_OBJECT (inputs->filter, "loaded %s: %u glasses, %u keyframes, %u touches", path,
                     scene->glasses->len, scene->keyframes->len, scene->touches->len);
  /* It may be meant, or be what a failed save has left. */
  if (scene && scene->n_records == 0 && inputs->is_started)
    GST_ELEMENT_WARNING (inputs->filter, RESOURCE, READ, ("The scene file has no records"), (NULL));
  if (scene && scene->warnings && inputs->is_started)
    GST_ELEMENT_WARNING (inputs->filter, RESOURCE, READ, ("%s", scene->warnings), (NULL));

  g_mutex_lock (&inputs->lock);
  GlassFrameParams frame = inputs->prepared;
  g_mutex_unlock (&inputs->lock);

  if (scene)
    glass_scene_prepare (scene, &frame);
  glass_children_set_scene (inputs->children, scene);

  g_mutex_lock (&inputs->lock);
  GlassScene *before = inputs->scene;

  inputs->scene = g_steal_pointer (&scene);
  g_mutex_unlock (&inputs->lock);
  g_clear_pointer (&before, glass_scene_unref);
  return TRUE;
}

gboolean
glass_inputs_start (GlassInputs *inputs)
{
  g_autoptr (GError) error = NULL;

  g_rec_mutex_lock (&inputs->loading);
  inputs->is_started = TRUE;
  inputs->is_started = load_scene (inputs, inputs->source, inputs->source_text, &error);
  g_rec_mutex_unlock (&inputs->loading);
  if (error) {
    GST_ELEMENT_ERROR (inputs->filter, RESOURCE, READ, ("%s", error->message), (NULL));
    return FALSE;
  }
  glass_children_load_images (inputs->children);
  inputs->animator = glass_animator_new ();
  inputs->default_glass = glass_snapshot_new ("glass0");
  if (glass_commands_start (inputs->commands))
    return TRUE;
  glass_inputs_stop (inputs);
  return FALSE;
}

void
glass_inputs_stop (GlassInputs *inputs)
{
  glass_commands_stop (inputs->commands);
  g_rec_mutex_lock (&inputs->loading);
  inputs->is_started = FALSE;
  g_rec_mutex_unlock (&inputs->loading);

  g_mutex_lock (&inputs->lock);
  glass_live_clear (&inputs->live);
  glass_live_init (&inputs->live);
  inputs->prepared.width = 0;
  inputs->live_s = 0;
  inputs->shown_us = 0;
  g_mutex_unlock (&inputs->lock);
  g_atomic_int_set (&inputs->is_flowing, FALSE);
  glass_children_stop (inputs->children);
  g_clear_pointer (&inputs->animator, glass_animator_free);
  g_clear_pointer (&inputs->default_glass, glass_snapshot_release);
}

void
glass_inputs_set_scene (GlassInputs *inputs, GlassSceneSource source, const char *text)
{
  g_autoptr (GError) error = NULL;

  g_rec_mutex_lock (&inputs->loading);
  if (!glass_has_text (text) && source != inputs->source) {
    g_rec_mutex_unlock (&inputs->loading);
    return;
  }
  /* The start reads the file for good, and reports its mistakes. Reading it now as well lets an
   * application list its glasses; but a pipe can be read only once. */
  if (inputs->is_started)
    load_scene (inputs, source, text, &error);
  else if (!text ||
           (source == GLASS_SCENE_FROM_FILE && !g_file_test (text, G_FILE_TEST_IS_REGULAR)) ||
           !load_scene (inputs, source, text, NULL))
    load_scene (inputs, source, NULL, NULL);
  if (!error) {
    g_free (inputs->source_text);
    inputs->source_text = g_strdup (text);
    inputs->source = source;
  }
  g_rec_mutex_unlock (&inputs->loading);
  if (error)
    GST_ELEMENT_WARNING (inputs->filter, RESOURCE, READ, ("%s", error->message),
                         ("The scene before it goes on"));
}

char *
glass_inputs_dup_scene (GlassInputs *inputs, GlassSceneSource source)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&inputs->loading);

  return source == inputs->source ? g_strdup (inputs->source_text) : NULL;
}

static void
post_events (GlassInputs *inputs, GArray *events, gboolean is_live)
{
  for (guint i = 0; i < events->len; i++) {
    GstStructure *message = glass_report_event (&g_array_index (events, GlassEvent, i), is_live);

    if (!message)
      continue;
    GST_DEBUG_OBJECT (inputs->filter, "%" GST_PTR_FORMAT, message);
    gst_element_post_message (inputs->filter,
                              gst_message_new_element (GST_OBJECT (inputs->filter), message));
  }
  g_array_set_size (events, 0);
}

/* With no scene, child or command, the filter draws one glass, so that it shows what it does. That
 * glass does not come back in mid-stream. */
static void
offer_default_glass (GlassInputs *inputs, gboolean has_other_input)
{
  const GlassSnapshot *lowest = inputs->snapshots->len > 0 ? inputs->snapshots->pdata[0] : NULL;

  if (has_other_input || (lowest && glass_child_number (lowest->name) >= 0))
    g_clear_pointer (&inputs->default_glass, glass_snapshot_release);
  if (inputs->default_glass)
    g_ptr_array_add (inputs->snapshots, g_atomic_rc_box_acquire (inputs->default_glass));
}

/* In a sink the live clock is real time, which goes on while the video is paused. Returns the
 * frame's time on the monotonic clock there, and otherwise 0. */
static gint64
follow_real_time (GlassInputs *inputs, GlassFrameTime *time)
{
  gint64 now_us = glass_redraw_is_served (inputs->redraw) ? g_get_monotonic_time () : 0;

  if (now_us && inputs->shown_us) {
    time->elapsed_s = MAX ((double) (now_us - inputs->shown_us) / G_USEC_PER_SEC, MIN_SHOWN_STEP_S);
    time->idle_s = MAX (time->elapsed_s - GLASS_REDRAW_PERIOD_S, 0);
  }
  return now_us;
}

/* The commands' touches land on the frame that has just been posed, which has their glasses. */
static void
finish_frame (GlassInputs *inputs, GlassCommandsState commands)
{
  gboolean awaits = isfinite (commands.next_s) || inputs->due_touches->len > 0;

  for (guint i = 0; i < inputs->due_touches->len; i++)
    glass_inputs_touch (
        inputs, glass_animator_fit_touch (
                    inputs->animator, &g_array_index (inputs->due_touches, GlassSceneTouch, i)));
  g_array_set_size (inputs->due_touches, 0);
  if (glass_animator_has_settled (inputs->animator, commands.have_run, awaits))
    gst_element_post_message (inputs->filter,
                              gst_message_new_element (GST_OBJECT (inputs->filter),
                                                       glass_report_settled (inputs->stream_s)));
  if (glass_redraw_is_served (inputs->redraw))
    glass_redraw_request (inputs->redraw, glass_animator_needs_redraw (inputs->animator) ||
                                                  (awaits && isinf (commands.next_s))
                                              ? 0
                                              : commands.next_s);
}

gboolean
glass_inputs_pose (GlassInputs *inputs, GlassFrameTime time, GlassFrameState *state)
{
  g_autoptr (GError) error = NULL;
  gint64 shown_us = follow_real_time (inputs, &time);
  GlassCommandsState commands = glass_commands_advance (
      inputs->commands, inputs->live_s + time.elapsed_s, inputs->due_touches);

  /* Gestures come before the children, which then have all that those gestures wrote to them. */
  g_mutex_lock (&inputs->lock);
  g_autoptr (GlassScene) scene = inputs->scene ? glass_scene_ref (inputs->scene) : NULL;

  gboolean is_new_size = state->frame.width != inputs->prepared.width ||
                         state->frame.height != inputs->prepared.height ||
                         state->frame.pixel_aspect != inputs->prepared.pixel_aspect;

  inputs->prepared = state->frame;
  glass_animator_collect (inputs->animator, inputs->live.pending);
  g_mutex_unlock (&inputs->lock);

  if (is_new_size)
    glass_children_prepare (inputs->children, &state->frame);
  if (is_new_size && scene)
    glass_scene_prepare (scene, &state->frame);

  if (glass_children_capture (inputs->children, glass_clock_time (time.stream_s), inputs->snapshots,
                              &error)) {
    offer_default_glass (inputs, scene || commands.are_used);

    GArray *poses = glass_animator_pose (inputs->animator, scene, inputs->snapshots, &state->frame,
                                         time, inputs->events, &error);

    state->poses = (GlassPose *) poses->data;
    state->n_poses = poses->len;
  }
  g_ptr_array_set_size (inputs->snapshots, 0);
  if (error && !inputs->is_flowing) {
    GST_ELEMENT_ERROR (inputs->filter, LIBRARY, SETTINGS, ("%s", error->message), (NULL));
    return FALSE;
  }
  if (error)
    GST_ELEMENT_WARNING (inputs->filter, LIBRARY, SETTINGS, ("%s", error->message), (NULL));
  g_atomic_int_set (&inputs->is_flowing, TRUE);

  double live_s = glass_animator_list_targets (inputs->animator, inputs->targets);

  g_mutex_lock (&inputs->lock);
  glass_live_publish (&inputs->live, &inputs->targets, &state->frame, live_s);
  inputs->stream_s = time.stream_s;
  inputs->live_s = live_s;
  inputs->shown_us = shown_us;
  g_mutex_unlock (&inputs->lock);
  post_events (inputs, inputs->events, FALSE);
  finish_frame (inputs, commands);
  return TRUE;
}

/* The child whose property an event sets, or NULL. */
static GstGlassChild *
written_child (GlassInputs *inputs, const GlassEvent *event)
{
  return event->kind == GLASS_EVENT_CHANGE && event->drag->writes
             ? glass_children_find (inputs->children, event->name)
             : NULL;
}

/* A sink may have drawn nothing for a long time. Input then counts from one frame ago, so that the
 * frame which it asks for shows its beginning. */
static void
lock_for_input (GlassInputs *inputs)
{
  g_mutex_lock (&inputs->lock);
  if (inputs->shown_us)
    inputs->live.time_s =
        inputs->live_s +
        MAX ((double) (g_get_monotonic_time () - inputs->shown_us) / G_USEC_PER_SEC -
                 GLASS_REDRAW_PERIOD_S,
             0);
}

/* Writes what live fingers chose, releases the lock, and only then tells the application. */
static void
unlock_and_post (GlassInputs *inputs, GArray *events)
{
  for (guint i = 0; i < events->len; i++) {
    GlassEvent *event = &g_array_index (events, GlassEvent, i);
    g_autoptr (GstGlassChild) child = written_child (inputs, event);

    event->touch.time_s = inputs->stream_s;
    if (child)
      gst_glass_child_put (child, event->drag->writes, event->value);
  }
  if (inputs->live.pending->len > 0)
    glass_redraw_request (inputs->redraw, 0);
  g_mutex_unlock (&inputs->lock);
  for (guint i = 0; i < events->len; i++) {
    const GlassEvent *event = &g_array_index (events, GlassEvent, i);
    g_autoptr (GstGlassChild) child = written_child (inputs, event);

    if (child)
      g_object_notify (G_OBJECT (child), glass_properties[event->drag->writes].name);
  }
  post_events (inputs, events, TRUE);
}

gboolean
glass_inputs_touch (GlassInputs *inputs, GlassTouch touch)
{
  g_autoptr (GArray) events = glass_events_new ();

  touch.x = CLAMP (touch.x, -GLASS_MAX_COORDINATE_PX, GLASS_MAX_COORDINATE_PX);
  touch.y = CLAMP (touch.y, -GLASS_MAX_COORDINATE_PX, GLASS_MAX_COORDINATE_PX);
  lock_for_input (inputs);
  gboolean taken = touch.finger == GLASS_MOUSE_FINGER
                       ? glass_live_point (&inputs->live, touch, events)
                       : glass_live_touch (&inputs->live, touch, events);

  unlock_and_post (inputs, events);
  if (!taken && touch.phase == GLASS_PHASE_DOWN)
    GST_DEBUG_OBJECT (inputs->filter, "no glass takes the touch at %g, %g", touch.x, touch.y);
  return taken;
}

void
glass_inputs_press_key (GlassInputs *inputs, GlassKey key)
{
  g_autoptr (GArray) events = glass_events_new ();

  lock_for_input (inputs);
  glass_live_press_key (&inputs->live, key, events);
  unlock_and_post (inputs, events);
}

void
glass_inputs_cancel_touches (GlassInputs *inputs)
{
  g_autoptr (GArray) events = glass_events_new ();

  lock_for_input (inputs);
  glass_live_cancel_all (&inputs->live, events);
  unlock_and_post (inputs, events);
}

char **
glass_inputs_list_files (GlassInputs *inputs)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  char *own[] = {glass_inputs_dup_scene (inputs, GLASS_SCENE_FROM_FILE),
                 glass_commands_dup_file (inputs->commands)};
  g_autoptr (GList) images = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (own); i++)
    if (own[i])
      g_hash_table_add (paths, own[i]);
  g_mutex_lock (&inputs->lock);
  images = inputs->scene ? g_hash_table_get_values (inputs->scene->images) : NULL;
  for (GList *image = images; image; image = image->next)
    glass_asset_list_file (image->data, paths);
  g_mutex_unlock (&inputs->lock);
  for (guint i = 0; i < glass_children_count (inputs->children); i++) {
    g_autoptr (GstGlassChild) child = glass_children_nth (inputs->children, i);

    if (child)
      gst_glass_child_list_files (child, paths);
  }

  g_autofree char **list = (char **) g_hash_table_get_keys_as_array (paths, NULL);

  return g_strdupv (list);
}
