#include "filter/stage.h"

#include "content/file.h"

/* The children as of one frame. */
typedef struct {
  GlassPuppet *puppets[GLASS_MAX_CHILDREN]; /* Made as they are needed. */
  GlassPuppet *drawn[GLASS_MAX_CHILDREN];   /* Those that are drawn. */
} Capture;

struct GlassStage {
  GstElement *filter;
  GlassRoster *roster;

  /* Held while a file is read, so that frames need not wait for that. Taken before `lock`. */
  GMutex loading;
  char *scene_file;

  GMutex lock;
  GlassDirector *director; /* NULL unless started. Written under both locks. */
  GlassScene *scene;
  GlassScene *shown; /* The last frame's, whose poses borrow from it. It may be `scene`. */

  /* The streaming thread's. It fills one capture while touches may read the other. */
  Capture captures[2];
  guint n_frames;
  GPtrArray *messages;
};

GlassStage *
glass_stage_new (GstElement *filter, GlassRoster *roster)
{
  GlassStage *stage = g_new0 (GlassStage, 1);

  stage->filter = filter;
  stage->roster = roster;
  stage->messages = g_ptr_array_new ();
  g_mutex_init (&stage->loading);
  g_mutex_init (&stage->lock);
  return stage;
}

void
glass_stage_free (GlassStage *stage)
{
  glass_stage_stop (stage);
  g_ptr_array_unref (stage->messages);
  g_mutex_clear (&stage->loading);
  g_mutex_clear (&stage->lock);
  g_free (stage->scene_file);
  g_free (stage);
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
replace_scene (GlassStage *stage, GlassScene *scene)
{
  g_mutex_lock (&stage->lock);
  GlassScene *never_shown = stage->scene != stage->shown ? stage->scene : NULL;

  stage->scene = scene;
  g_mutex_unlock (&stage->lock);
  g_clear_pointer (&never_shown, glass_scene_free);
}

static gboolean
load_scene (GlassStage *stage, const char *path, gboolean *is_empty, GError **error)
{
  GlassScene *scene = NULL;

  if (path && *path && !(scene = glass_scene_load (path, check_image, error)))
    return FALSE;
  *is_empty = scene && scene->n_records == 0;
  replace_scene (stage, scene);
  return TRUE;
}

/* It may be meant, or be what a failed save has left. */
static void
warn_of_empty_scene (GlassStage *stage)
{
  GST_ELEMENT_WARNING (stage->filter, RESOURCE, READ, ("The scene file has no records"), (NULL));
}

gboolean
glass_stage_start (GlassStage *stage)
{
  g_autoptr (GError) error = NULL;
  gboolean is_empty = FALSE;

  g_mutex_lock (&stage->loading);
  if (load_scene (stage, stage->scene_file, &is_empty, &error)) {
    g_mutex_lock (&stage->lock);
    stage->director = glass_director_new ();
    g_mutex_unlock (&stage->lock);
  }
  g_mutex_unlock (&stage->loading);
  if (is_empty)
    warn_of_empty_scene (stage);
  if (error)
    GST_ELEMENT_ERROR (stage->filter, RESOURCE, READ, ("%s", error->message), (NULL));
  return !error;
}

void
glass_stage_stop (GlassStage *stage)
{
  g_mutex_lock (&stage->loading);

  replace_scene (stage, NULL);
  g_mutex_lock (&stage->lock);
  g_clear_pointer (&stage->director, glass_director_free);
  g_clear_pointer (&stage->shown, glass_scene_free);
  g_mutex_unlock (&stage->lock);
  g_mutex_unlock (&stage->loading);
  for (Capture *capture = stage->captures; capture < stage->captures + 2; capture++)
    for (int i = 0; i < GLASS_MAX_CHILDREN; i++)
      if (capture->puppets[i]) {
        glass_puppet_clear (capture->puppets[i]);
        g_clear_pointer (&capture->puppets[i], g_free);
      }
}

void
glass_stage_set_scene_file (GlassStage *stage, const char *path)
{
  g_autoptr (GError) error = NULL;
  gboolean is_empty = FALSE;

  g_mutex_lock (&stage->loading);
  if (!stage->director || load_scene (stage, path, &is_empty, &error)) {
    g_free (stage->scene_file);
    stage->scene_file = g_strdup (path);
  }
  g_mutex_unlock (&stage->loading);
  if (is_empty)
    warn_of_empty_scene (stage);
  if (error)
    GST_ELEMENT_WARNING (stage->filter, RESOURCE, READ, ("%s", error->message),
                         ("The scene before it goes on"));
}

char *
glass_stage_dup_scene_file (GlassStage *stage)
{
  g_mutex_lock (&stage->loading);

  char *path = g_strdup (stage->scene_file);

  g_mutex_unlock (&stage->loading);
  return path;
}

static void
post_messages (GlassStage *stage, GPtrArray *messages)
{
  for (guint i = 0; i < messages->len; i++)
    gst_element_post_message (
        stage->filter, gst_message_new_element (GST_OBJECT (stage->filter), messages->pdata[i]));
  g_ptr_array_set_size (messages, 0);
}

/* Returns whether any child is drawn. */
static gboolean
capture_children (GlassStage *stage, GstClockTime stream_time, Capture *capture)
{
  gboolean any = FALSE;

  for (int i = 0; i < GLASS_MAX_CHILDREN; i++) {
    GstGlassChild *child = glass_roster_peek (stage->roster, i);

    capture->drawn[i] = NULL;
    if (!child)
      continue;
    if (!capture->puppets[i])
      capture->puppets[i] = g_new0 (GlassPuppet, 1);
    if (gst_glass_child_capture (child, i == 0 ? GST_OBJECT (stage->filter) : NULL, stream_time,
                                 capture->puppets[i])) {
      capture->drawn[i] = capture->puppets[i];
      any = TRUE;
    }
  }
  return any;
}

gboolean
glass_stage_pose (GlassStage *stage, GlassFrameTime time, GlassMoment *moment)
{
  Capture *capture = &stage->captures[stage->n_frames++ % 2];
  gboolean has_children = capture_children (stage, glass_clock_time (time.stream_s), capture);
  g_autoptr (GError) error = NULL;

  g_mutex_lock (&stage->lock);
  GlassScene *retired = stage->shown != stage->scene ? stage->shown : NULL;

  if (!has_children && !stage->scene)
    capture->drawn[0] = capture->puppets[0];
  stage->shown = stage->scene;

  GArray *poses = glass_director_pose (stage->director, capture->drawn, stage->shown,
                                       &moment->canvas, time, stage->messages, &error);

  g_mutex_unlock (&stage->lock);
  g_clear_pointer (&retired, glass_scene_free);
  post_messages (stage, stage->messages);
  if (!poses) {
    GST_ELEMENT_ERROR (stage->filter, LIBRARY, SETTINGS, ("%s", error->message), (NULL));
    return FALSE;
  }
  moment->poses = (GlassPose *) poses->data;
  moment->n_poses = poses->len;
  return TRUE;
}

gboolean
glass_stage_touch (GlassStage *stage, GlassTouch touch)
{
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();
  GlassSelection selection = {.child = -1};

  touch.x = CLAMP (touch.x, -GLASS_MAX_COORDINATE_PX, GLASS_MAX_COORDINATE_PX);
  touch.y = CLAMP (touch.y, -GLASS_MAX_COORDINATE_PX, GLASS_MAX_COORDINATE_PX);

  g_mutex_lock (&stage->lock);
  gboolean taken =
      stage->director && glass_director_touch (stage->director, touch, messages, &selection);
  GstGlassChild *bar =
      selection.child < 0 ? NULL : glass_roster_peek (stage->roster, selection.child);

  if (bar)
    gst_glass_child_select (bar, selection.selected);
  g_mutex_unlock (&stage->lock);

  if (bar)
    g_object_notify (G_OBJECT (bar), "selected");
  if (selection.child == 0)
    g_object_notify (G_OBJECT (stage->filter), "selected");
  post_messages (stage, messages);
  return taken;
}

void
glass_stage_cancel_touches (GlassStage *stage)
{
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();

  g_mutex_lock (&stage->lock);
  if (stage->director)
    glass_director_cancel_touches (stage->director, messages);
  g_mutex_unlock (&stage->lock);
  post_messages (stage, messages);
}
