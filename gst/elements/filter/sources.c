/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/sources.h"

#include "filter/children.h"
#include "filter/debug.h"

static char *
dup_text (GstGlassFilter *filter, const char *property)
{
  char *text;

  g_object_get (filter, property, &text, NULL);
  return text;
}

static gboolean
load_scene (GstGlassFilter *filter, gboolean is_file, const char *scene, GError **error)
{
  if (glass_has_text (scene))
    return glass_engine_load_scene (filter->engine, is_file ? scene : "scene",
                                    is_file ? NULL : scene, error);
  glass_engine_set_scene (filter->engine, NULL);
  return TRUE;
}

static gboolean
replace_scene (GstGlassFilter *filter, gboolean is_file, const char *scene)
{
  g_autoptr (GError) error = NULL;

  if (!load_scene (filter, is_file, scene, &error))
    GST_ELEMENT_WARNING (filter, RESOURCE, READ, ("%s", error->message),
                         ("The scene before it goes on"));
  return !error;
}

/* On the watcher's thread. Another thread may hold `loading` while it joins this one, so waiting
 * for that lock could deadlock. The watcher tries again instead. */
static gboolean
reload (const char *path, gpointer data)
{
  GstGlassFilter *filter = data;

  if (!g_rec_mutex_trylock (&filter->loading))
    return FALSE;
  if (replace_scene (filter, TRUE, path))
    glass_redraw_request (&filter->redraw, 0);
  g_rec_mutex_unlock (&filter->loading);
  return TRUE;
}

void
glass_sources_watch (GstGlassFilter *filter)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&filter->loading);
  g_autofree char *path = dup_text (filter, "scene-file");
  gboolean reloads;

  g_object_get (filter, "auto-reload", &reloads, NULL);
  g_clear_pointer (&filter->watcher, glass_watcher_free);
  if (reloads && glass_has_text (path) && glass_engine_is_started (filter->engine))
    filter->watcher = glass_watch_saves (path, reload, filter);
}

void
glass_sources_set_scene (GstGlassFilter *filter, GlassFilterProperty id, const GValue *value)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&filter->loading);
  gboolean is_file = id == PROP_SCENE_FILE, is_started = glass_engine_is_started (filter->engine);
  const char *scene = g_value_get_string (value);
  g_autofree char *other = dup_text (filter, is_file ? "scene" : "scene-file");

  if ((!glass_has_text (scene) && other) || (is_started && !replace_scene (filter, is_file, scene)))
    return;
  /* The start reads the scene again, and reports its mistakes. Reading it now as well lets an
   * application list its glasses; but a pipe can be read only once. */
  if (!is_started && ((is_file && scene && !g_file_test (scene, G_FILE_TEST_IS_REGULAR)) ||
                      !load_scene (filter, is_file, scene, NULL)))
    glass_engine_set_scene (filter->engine, NULL);
  glass_values_set (filter, filter->values, id, value);
  glass_values_set (filter, filter->values, is_file ? PROP_SCENE : PROP_SCENE_FILE, NULL);
  glass_sources_watch (filter);
}

static gboolean
apply (GstGlassFilter *filter, const char *text, gsize length, const char *origin, guint first_line)
{
  g_autoptr (GError) error = NULL;

  if (!glass_engine_apply (filter->engine, text, length, origin, first_line, &error))
    GST_ELEMENT_WARNING (filter, LIBRARY, SETTINGS, ("%s", error->message),
                         ("Nothing has changed"));
  return !error;
}

gboolean
glass_sources_apply (GstGlassFilter *filter, const char *records)
{
  GST_LOG_OBJECT (filter, "Applying %s", GST_STR_NULL (records));
  /* A numbered child is a glass once it has a binding. */
  glass_children_sync (filter, GST_CLOCK_TIME_NONE);
  return !records || apply (filter, records, strlen (records), "apply", 1);
}

static void
apply_line (const char *path, const char *line, gsize length, guint number, gpointer filter)
{
  g_autofree char *shown = line ? NULL : g_filename_display_name (path);

  if (line)
    apply (filter, line, length, path, number);
  else
    GST_ELEMENT_WARNING (filter, LIBRARY, SETTINGS,
                         ("%s:%u: the line is too long; expected at most %d bytes", shown, number,
                          GLASS_MAX_SCENE_LINE_BYTES),
                         ("It is skipped"));
}

/* With `loading` held. It lets go of that while it waits for the old reader's thread, which may be
 * in the application, setting a property. */
static void
replace_reader (GstGlassFilter *filter, GlassWatcher *reader)
{
  GlassWatcher *old = filter->reader;

  g_atomic_pointer_set (&filter->reader, reader);
  g_rec_mutex_unlock (&filter->loading);
  g_clear_pointer (&old, glass_watcher_free);
  g_rec_mutex_lock (&filter->loading);
}

void
glass_sources_set_command_file (GstGlassFilter *filter, const GValue *value)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&filter->loading);
  g_autofree char *before = dup_text (filter, "command-file");
  const char *path = g_value_get_string (value);
  GlassWatcher *reader = NULL;
  g_autoptr (GError) error = NULL;

  /* A reader follows its name to a new file, and two on one pipe would share its bytes. */
  if (g_strcmp0 (path, before) == 0)
    return;
  if (glass_engine_is_started (filter->engine) && glass_has_text (path) &&
      !(reader = glass_watch_lines (path, apply_line, filter, &error))) {
    GST_ELEMENT_WARNING (filter, RESOURCE, OPEN_READ, ("%s", error->message),
                         ("The command file before it goes on"));
    return;
  }
  glass_values_set (filter, filter->values, PROP_COMMAND_FILE, value);
  replace_reader (filter, reader);
}

gboolean
glass_sources_start (GstGlassFilter *filter)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&filter->loading);
  g_autofree char *file = dup_text (filter, "scene-file"), *text = dup_text (filter, "scene");
  g_autoptr (GError) error = NULL;

  glass_engine_start (filter->engine);
  glass_children_sync (filter, GST_CLOCK_TIME_NONE);
  glass_sources_watch (filter); /* First, so that it misses no save. */
  if (!load_scene (filter, file != NULL, file ? file : text, &error)) {
    GST_ELEMENT_ERROR (filter, RESOURCE, READ, ("%s", error->message), (NULL));
    return FALSE;
  }

  g_autofree char *path = dup_text (filter, "command-file");

  if (glass_has_text (path))
    replace_reader (filter, glass_watch_lines (path, apply_line, filter, &error));
  if (error)
    GST_ELEMENT_ERROR (filter, RESOURCE, OPEN_READ, ("%s", error->message), (NULL));
  return !error;
}

void
glass_sources_stop (GstGlassFilter *filter)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&filter->loading);

  /* Another thread may open a new one while this waits for the old. */
  while (filter->reader)
    replace_reader (filter, NULL);
  g_clear_pointer (&filter->watcher, glass_watcher_free);
  glass_engine_stop (filter->engine);
}

char **
glass_sources_list_files (GstGlassFilter *filter)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  char *own[] = {dup_text (filter, "scene-file"), dup_text (filter, "command-file")};

  for (guint i = 0; i < G_N_ELEMENTS (own); i++)
    if (own[i])
      g_hash_table_add (paths, own[i]);
  glass_engine_list_files (filter->engine, paths);

  g_autofree char **list = (char **) g_hash_table_get_keys_as_array (paths, NULL);

  return g_strdupv (list);
}
