/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/inputs.h"

#include "content/file.h"

/* The children as of one frame. */
typedef struct {
  GlassSnapshot *snapshots[GLASS_MAX_CHILDREN]; /* Made as they are needed. */
  GlassSnapshot *drawn[GLASS_MAX_CHILDREN];     /* Those that are drawn. */
} Capture;

struct GlassInputs {
  GstElement *filter;
  GlassChildren *children;

  /* Held while a file is read, so that frames need not wait for that. Taken before `lock`. */
  GMutex loading;
  char *scene_file;

  GMutex lock;
  GlassAnimator *animator; /* NULL unless started. Written under both locks. */
  GlassScene *scene;
  GlassScene *shown; /* The last frame's, whose poses borrow from it. It may be `scene`. */

  /* The streaming thread's. It fills one capture while touches may read the other. */
  Capture captures[2];
  guint n_frames;
  GPtrArray *messages;
};

GlassInputs *
glass_inputs_new (GstElement *filter, GlassChildren *children)
{
  GlassInputs *inputs = g_new0 (GlassInputs, 1);

  inputs->filter = filter;
  inputs->children = children;
  inputs->messages = g_ptr_array_new ();
  g_mutex_init (&inputs->loading);
  g_mutex_init (&inputs->lock);
  return inputs;
}

void
glass_inputs_free (GlassInputs *inputs)
{
  glass_inputs_stop (inputs);
  g_ptr_array_unref (inputs->messages);
  g_mutex_clear (&inputs->loading);
  g_mutex_clear (&inputs->lock);
  g_free (inputs->scene_file);
  g_free (inputs);
}

static gboolean
check_image (const char *path, GError **error)
{
  GlassImage *image = glass_file_load_within (path, 8, 8, error);

  if (image)
    g_atomic_rc_box_release (image);
  return image != NULL;
}

static void
replace_scene (GlassInputs *inputs, GlassScene *scene)
{
  g_mutex_lock (&inputs->lock);
  GlassScene *never_shown = inputs->scene != inputs->shown ? inputs->scene : NULL;

  inputs->scene = scene;
  g_mutex_unlock (&inputs->lock);
  g_clear_pointer (&never_shown, glass_scene_free);
}

static gboolean
load_scene (GlassInputs *inputs, const char *path, gboolean *is_empty, GError **error)
{
  GlassScene *scene = NULL;

  if (path && *path && !(scene = glass_scene_load (path, check_image, error)))
    return FALSE;
  *is_empty = scene && scene->n_records == 0;
  replace_scene (inputs, scene);
  return TRUE;
}

/* It may be meant, or be what a failed save has left. */
static void
warn_of_empty_scene (GlassInputs *inputs)
{
  GST_ELEMENT_WARNING (inputs->filter, RESOURCE, READ, ("The scene file has no records"), (NULL));
}

gboolean
glass_inputs_start (GlassInputs *inputs)
{
  g_autoptr (GError) error = NULL;
  gboolean is_empty = FALSE;

  g_mutex_lock (&inputs->loading);
  if (load_scene (inputs, inputs->scene_file, &is_empty, &error)) {
    g_mutex_lock (&inputs->lock);
    inputs->animator = glass_animator_new ();
    g_mutex_unlock (&inputs->lock);
  }
  g_mutex_unlock (&inputs->loading);
  if (is_empty)
    warn_of_empty_scene (inputs);
  if (error)
    GST_ELEMENT_ERROR (inputs->filter, RESOURCE, READ, ("%s", error->message), (NULL));
  return !error;
}

void
glass_inputs_stop (GlassInputs *inputs)
{
  g_mutex_lock (&inputs->loading);

  replace_scene (inputs, NULL);
  g_mutex_lock (&inputs->lock);
  g_clear_pointer (&inputs->animator, glass_animator_free);
  g_clear_pointer (&inputs->shown, glass_scene_free);
  g_mutex_unlock (&inputs->lock);
  g_mutex_unlock (&inputs->loading);
  for (Capture *capture = inputs->captures; capture < inputs->captures + 2; capture++)
    for (int i = 0; i < GLASS_MAX_CHILDREN; i++)
      if (capture->snapshots[i]) {
        glass_snapshot_clear (capture->snapshots[i]);
        g_clear_pointer (&capture->snapshots[i], g_free);
      }
}

void
glass_inputs_set_scene_file (GlassInputs *inputs, const char *path)
{
  g_autoptr (GError) error = NULL;
  gboolean is_empty = FALSE;

  g_mutex_lock (&inputs->loading);
  if (!inputs->animator || load_scene (inputs, path, &is_empty, &error)) {
    g_free (inputs->scene_file);
    inputs->scene_file = g_strdup (path);
  }
  g_mutex_unlock (&inputs->loading);
  if (is_empty)
    warn_of_empty_scene (inputs);
  if (error)
    GST_ELEMENT_WARNING (inputs->filter, RESOURCE, READ, ("%s", error->message),
                         ("The scene before it goes on"));
}

char *
glass_inputs_dup_scene_file (GlassInputs *inputs)
{
  g_mutex_lock (&inputs->loading);

  char *path = g_strdup (inputs->scene_file);

  g_mutex_unlock (&inputs->loading);
  return path;
}

static void
post_messages (GlassInputs *inputs, GPtrArray *messages)
{
  for (guint i = 0; i < messages->len; i++)
    gst_element_post_message (
        inputs->filter, gst_message_new_element (GST_OBJECT (inputs->filter), messages->pdata[i]));
  g_ptr_array_set_size (messages, 0);
}

/* Returns whether any child is drawn. */
static gboolean
capture_children (GlassInputs *inputs, GstClockTime stream_time, Capture *capture)
{
  gboolean any = FALSE;

  for (int i = 0; i < GLASS_MAX_CHILDREN; i++) {
    GstGlassChild *child = glass_children_peek (inputs->children, i);

    capture->drawn[i] = NULL;
    if (!child)
      continue;
    if (!capture->snapshots[i])
      capture->snapshots[i] = g_new0 (GlassSnapshot, 1);
    if (gst_glass_child_capture (child, i == 0 ? GST_OBJECT (inputs->filter) : NULL, stream_time,
                                 capture->snapshots[i])) {
      capture->drawn[i] = capture->snapshots[i];
      any = TRUE;
    }
  }
  return any;
}

gboolean
glass_inputs_pose (GlassInputs *inputs, GlassFrameTime time, GlassFrameState *state)
{
  Capture *capture = &inputs->captures[inputs->n_frames++ % 2];
  gboolean has_children = capture_children (inputs, glass_clock_time (time.stream_s), capture);
  g_autoptr (GError) error = NULL;

  g_mutex_lock (&inputs->lock);
  GlassScene *retired = inputs->shown != inputs->scene ? inputs->shown : NULL;

  if (!has_children && !inputs->scene)
    capture->drawn[0] = capture->snapshots[0];
  inputs->shown = inputs->scene;

  GArray *poses = glass_animator_pose (inputs->animator, capture->drawn, inputs->shown,
                                       &state->frame, time, inputs->messages, &error);

  g_mutex_unlock (&inputs->lock);
  g_clear_pointer (&retired, glass_scene_free);
  post_messages (inputs, inputs->messages);
  if (!poses) {
    GST_ELEMENT_ERROR (inputs->filter, LIBRARY, SETTINGS, ("%s", error->message), (NULL));
    return FALSE;
  }
  state->poses = (GlassPose *) poses->data;
  state->n_poses = poses->len;
  return TRUE;
}

gboolean
glass_inputs_touch (GlassInputs *inputs, GlassTouch touch)
{
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();
  GlassSelection selection = {.child = -1};

  touch.x = CLAMP (touch.x, -GLASS_MAX_COORDINATE_PX, GLASS_MAX_COORDINATE_PX);
  touch.y = CLAMP (touch.y, -GLASS_MAX_COORDINATE_PX, GLASS_MAX_COORDINATE_PX);

  g_mutex_lock (&inputs->lock);
  gboolean taken =
      inputs->animator && glass_animator_touch (inputs->animator, touch, messages, &selection);
  GstGlassChild *bar =
      selection.child < 0 ? NULL : glass_children_peek (inputs->children, selection.child);

  if (bar)
    gst_glass_child_select (bar, selection.selected);
  g_mutex_unlock (&inputs->lock);

  if (bar)
    g_object_notify (G_OBJECT (bar), "selected");
  if (selection.child == 0)
    g_object_notify (G_OBJECT (inputs->filter), "selected");
  post_messages (inputs, messages);
  return taken;
}

void
glass_inputs_cancel_touches (GlassInputs *inputs)
{
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();

  g_mutex_lock (&inputs->lock);
  if (inputs->animator)
    glass_animator_cancel_touches (inputs->animator, messages);
  g_mutex_unlock (&inputs->lock);
  post_messages (inputs, messages);
}
