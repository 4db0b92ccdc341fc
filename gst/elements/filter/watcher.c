/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/watcher.h"

#include <gio/gio.h>

/* Authored. A file counts as saved once it has been the same for this long. */
#define POLL_US (G_USEC_PER_SEC / 10)

struct GlassWatcher {
  char *path, *version; /* The version that has been read. */
  GlassSavedFunc saved;
  gpointer data;
  GAsyncQueue *stop;
  GThread *thread;
};

/* A text that changes when the file does. NULL while there is no such regular file. */
static char *
dup_version (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "standard::type,standard::size,etag::value,id::file", 0, NULL, NULL);

  if (!info || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return NULL;
  return g_strdup_printf ("%s %s %" G_GOFFSET_FORMAT, g_file_info_get_etag (info),
                          g_file_info_get_attribute_string (info, "id::file"),
                          g_file_info_get_size (info));
}

static void
clear_watcher (gpointer data)
{
  GlassWatcher *watcher = data;

  g_async_queue_unref (watcher->stop);
  g_free (watcher->path);
  g_free (watcher->version);
}

static gpointer
watch (gpointer data)
{
  GlassWatcher *watcher = data;
  g_autofree char *last = NULL;

  while (!g_async_queue_timeout_pop (watcher->stop, POLL_US)) {
    g_autofree char *before = last;

    last = dup_version (watcher->path);
    if (last && g_strcmp0 (last, before) == 0 && g_strcmp0 (last, watcher->version) != 0 &&
        watcher->saved (watcher->path, watcher->data)) {
      g_free (watcher->version);
      watcher->version = g_steal_pointer (&before);
    }
  }
  g_atomic_rc_box_release_full (watcher, clear_watcher);
  return NULL;
}

GlassWatcher *
glass_watcher_new (const char *path, GlassSavedFunc saved, gpointer data)
{
  GlassWatcher *watcher = g_atomic_rc_box_new (GlassWatcher);

  *watcher = (GlassWatcher){g_strdup (path), dup_version (path), saved, data, g_async_queue_new ()};
  watcher->thread = g_thread_new ("glass-reload", watch, g_atomic_rc_box_acquire (watcher));
  return watcher;
}

void
glass_watcher_free (GlassWatcher *watcher)
{
  g_async_queue_push (watcher->stop, watcher);
  if (watcher->thread == g_thread_self ())
    g_thread_unref (watcher->thread);
  else
    g_thread_join (watcher->thread);
  g_atomic_rc_box_release_full (watcher, clear_watcher);
}
