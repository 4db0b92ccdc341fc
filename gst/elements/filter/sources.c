/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/sources.h"

#include "filter/debug.h"
#include "filter/linereader.h"

struct GlassSources {
  GstElement *filter;
  GlassEngine *engine;

  /* Held while the scene is read. Neither a frame nor a touch waits for it. */
  GRecMutex loading;
  gboolean is_file;
  char *scene;

  /* Never held while a file is read, or across a call into the application. */
  GMutex lock;
  char *command_file;
  GlassLineReader *reader;

  gboolean is_started; /* It is written under both. */
};

GlassSources *
glass_sources_new (GstElement *filter, GlassEngine *engine)
{
  GlassSources *sources = g_new (GlassSources, 1);

  *sources = (GlassSources){filter, engine};
  g_rec_mutex_init (&sources->loading);
  g_mutex_init (&sources->lock);
  return sources;
}

void
glass_sources_free (GlassSources *sources)
{
  g_rec_mutex_clear (&sources->loading);
  g_mutex_clear (&sources->lock);
  g_free (sources->scene);
  g_free (sources->command_file);
  g_free (sources);
}

static gboolean
load_scene (GlassSources *sources, gboolean is_file, const char *scene, GError **error)
{
  if (glass_has_text (scene))
    return glass_engine_load_scene (sources->engine, is_file ? scene : "scene",
                                    is_file ? NULL : scene, error);
  glass_engine_set_scene (sources->engine, NULL);
  return TRUE;
}

void
glass_sources_set_scene (GlassSources *sources, gboolean is_file, const char *scene)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&sources->loading);
  g_autoptr (GError) error = NULL;

  if (!glass_has_text (scene) && is_file != sources->is_file)
    return;
  if (sources->is_started && !load_scene (sources, is_file, scene, &error)) {
    GST_ELEMENT_WARNING (sources->filter, RESOURCE, READ, ("%s", error->message),
                         ("The scene before it goes on"));
    return;
  }
  /* The start reads the scene again, and reports its mistakes. Reading it now as well lets an
   * application list its glasses; but a pipe can be read only once. */
  if (!sources->is_started && ((is_file && scene && !g_file_test (scene, G_FILE_TEST_IS_REGULAR)) ||
                               !load_scene (sources, is_file, scene, NULL)))
    glass_engine_set_scene (sources->engine, NULL);
  g_free (sources->scene);
  sources->scene = g_strdup (scene);
  sources->is_file = is_file;
}

char *
glass_sources_dup_scene (GlassSources *sources, gboolean is_file)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&sources->loading);

  return is_file == sources->is_file ? g_strdup (sources->scene) : NULL;
}

static gboolean
apply (GlassSources *sources, const char *text, gsize length, const char *origin, guint first_line)
{
  g_autoptr (GError) error = NULL;

  if (!glass_engine_apply (sources->engine, text, length, origin, first_line, &error))
    GST_ELEMENT_WARNING (sources->filter, LIBRARY, SETTINGS, ("%s", error->message),
                         ("Nothing has changed"));
  return !error;
}

gboolean
glass_sources_apply (GlassSources *sources, const char *records)
{
  GST_LOG_OBJECT (sources->filter, "Applying %s", GST_STR_NULL (records));
  return !records || apply (sources, records, strlen (records), "apply", 1);
}

static void
apply_line (const char *path, const char *line, gsize length, guint number, gpointer data)
{
  GlassSources *sources = data;
  g_autofree char *shown = line ? NULL : g_filename_display_name (path);

  if (line)
    apply (sources, line, length, path, number);
  else
    GST_ELEMENT_WARNING (sources->filter, LIBRARY, SETTINGS,
                         ("%s:%u: the line is too long; expected at most %d bytes", shown, number,
                          GLASS_MAX_SCENE_LINE_BYTES),
                         ("It is skipped"));
}

/* A reader calls into the application, so it is made and freed outside the lock. */
static gboolean
follow_file (GlassSources *sources, const char *path, GError **error)
{
  GlassLineReader *reader = NULL;

  g_mutex_lock (&sources->lock);
  gboolean opens = sources->is_started && glass_has_text (path);
  g_mutex_unlock (&sources->lock);

  if (opens && !(reader = glass_line_reader_new (path, apply_line, sources, error)))
    return FALSE;

  g_mutex_lock (&sources->lock);
  GlassLineReader *unused = sources->is_started ? sources->reader : reader;

  if (sources->is_started)
    sources->reader = reader;
  g_free (sources->command_file);
  sources->command_file = g_strdup (path);
  g_mutex_unlock (&sources->lock);
  g_clear_pointer (&unused, glass_line_reader_free);
  return TRUE;
}

void
glass_sources_set_command_file (GlassSources *sources, const char *path)
{
  g_autofree char *before = glass_sources_dup_command_file (sources);
  g_autoptr (GError) error = NULL;

  /* A reader follows its name to a new file, and two on one pipe would share its bytes. */
  if (g_strcmp0 (path, before) != 0 && !follow_file (sources, path, &error))
    GST_ELEMENT_WARNING (sources->filter, RESOURCE, OPEN_READ, ("%s", error->message),
                         ("The command file before it goes on"));
}

char *
glass_sources_dup_command_file (GlassSources *sources)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&sources->lock);

  return g_strdup (sources->command_file);
}

gboolean
glass_sources_has_command_file (GlassSources *sources)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&sources->lock);

  return sources->reader != NULL;
}

/* Returns the reader, which a stop has to free. */
static GlassLineReader *
set_started (GlassSources *sources, gboolean is_started)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) loading = g_rec_mutex_locker_new (&sources->loading);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&sources->lock);

  sources->is_started = is_started;
  return g_steal_pointer (&sources->reader);
}

gboolean
glass_sources_start (GlassSources *sources)
{
  g_autoptr (GError) error = NULL;

  g_rec_mutex_lock (&sources->loading);
  set_started (sources, TRUE);
  load_scene (sources, sources->is_file, sources->scene, &error);
  g_rec_mutex_unlock (&sources->loading);

  g_autofree char *path = glass_sources_dup_command_file (sources);

  if (error)
    GST_ELEMENT_ERROR (sources->filter, RESOURCE, READ, ("%s", error->message), (NULL));
  else if (!follow_file (sources, path, &error))
    GST_ELEMENT_ERROR (sources->filter, RESOURCE, OPEN_READ, ("%s", error->message), (NULL));
  return !error;
}

void
glass_sources_stop (GlassSources *sources)
{
  GlassLineReader *reader = set_started (sources, FALSE);

  g_clear_pointer (&reader, glass_line_reader_free);
}

char **
glass_sources_list_files (GlassSources *sources)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  char *own[] = {glass_sources_dup_scene (sources, TRUE), glass_sources_dup_command_file (sources)};

  for (guint i = 0; i < G_N_ELEMENTS (own); i++)
    if (own[i])
      g_hash_table_add (paths, own[i]);
  glass_engine_list_files (sources->engine, paths);

  g_autofree char **list = (char **) g_hash_table_get_keys_as_array (paths, NULL);

  return g_strdupv (list);
}
