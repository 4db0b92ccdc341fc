/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/watcher.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "engine.h"

/* Authored: how often a file is looked at, and a pipe's name. A pipe's lines come at once. */
#define FILE_POLL_MS 15
#define PIPE_POLL_MS 250
/* Authored. A file counts as saved once it has been the same for this long. */
#define SAVE_POLL_MS 100
#define BLOCK_BYTES (16 << 10)

struct GlassWatcher {
  char *path;
  gpointer data;
  GCancellable *stop;
  GThread *thread;

  GlassSavedFunc on_save;
  char *version, *seen; /* The version that has been read, and that of the last look. */

  GlassLineFunc on_line; /* In place of `on_save`. The rest is for this. */
  int fd;
  int writer_fd;   /* Our own end of a pipe, so that it stays open as writers come and go. */
  GStatBuf status; /* Of `fd`, when it was opened. */
  GString *line;   /* What has come of the next line. */
  gboolean is_too_long;
  guint number;
  GString *tail; /* The last bytes read from a file, to tell a rewritten one from one that grew. */
  goffset offset;
};

static void
close_file (GlassWatcher *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->writer_fd >= 0)
    close (self->writer_fd);
  self->fd = self->writer_fd = -1;
}

static void
start_over (GlassWatcher *self)
{
  g_string_truncate (self->line, 0);
  g_string_truncate (self->tail, 0);
  self->is_too_long = FALSE;
  self->number = 0;
  self->offset = 0;
}

/* Returns why it cannot, or NULL. */
static const char *
open_file (GlassWatcher *self)
{
  GStatBuf status;

  if (g_stat (self->path, &status) != 0)
    return g_strerror (errno);
  if (!S_ISREG (status.st_mode) && !S_ISFIFO (status.st_mode))
    return "it is neither a named pipe nor a file";

  int fd = g_open (self->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC, 0);

  if (fd < 0)
    return g_strerror (errno);
  close_file (self);
  start_over (self);
  self->fd = fd;
  self->status = status;
  if (S_ISFIFO (status.st_mode))
    self->writer_fd = g_open (self->path, O_WRONLY | O_NONBLOCK | O_CLOEXEC, 0);
  return NULL;
}

static void
take_bytes (GlassWatcher *self, const char *bytes, const char *end)
{
  while (bytes < end && !g_cancellable_is_cancelled (self->stop)) {
    const char *line_end = memchr (bytes, '\n', end - bytes);
    gsize length = (line_end ? line_end : end) - bytes;

    if (!self->is_too_long && self->line->len + length > GLASS_MAX_SCENE_LINE_BYTES) {
      self->is_too_long = TRUE;
      self->on_line (self->path, NULL, 0, self->number + 1, self->data);
    }
    if (!self->is_too_long)
      g_string_append_len (self->line, bytes, length);
    if (!line_end)
      return;
    self->number++;
    if (!self->is_too_long)
      self->on_line (self->path, self->line->str, self->line->len, self->number, self->data);
    g_string_truncate (self->line, 0);
    self->is_too_long = FALSE;
    bytes = line_end + 1;
  }
}

/* Returns whether there was anything. */
static gboolean
read_block (GlassWatcher *self)
{
  char block[BLOCK_BYTES];
  gboolean is_file = S_ISREG (self->status.st_mode);
  gssize length = is_file ? pread (self->fd, block, sizeof block, self->offset)
                          : read (self->fd, block, sizeof block);

  if (length <= 0)
    return FALSE;
  if (is_file) {
    g_string_append_len (self->tail, block, length);
    g_string_erase (self->tail, 0, MAX ((gssize) self->tail->len - BLOCK_BYTES, 0));
    self->offset += length;
  }
  take_bytes (self, block, block + length);
  return TRUE;
}

/* `echo LINE > FILE` empties the file and fills it again, perhaps between two looks at it. */
static gboolean
is_rewritten (GlassWatcher *self)
{
  char block[BLOCK_BYTES];
  gssize length = self->tail->len;

  return length > 0 && (pread (self->fd, block, length, self->offset - length) != length ||
                        memcmp (block, self->tail->str, length) != 0);
}

/* An editor saves a new file under the old name, and a script may make its pipe afresh. */
static gboolean
is_replaced (GlassWatcher *self)
{
  GStatBuf status;

  return g_stat (self->path, &status) == 0 &&
         (status.st_ino != self->status.st_ino || status.st_dev != self->status.st_dev);
}

static void
clear_watcher (gpointer data)
{
  GlassWatcher *self = data;

  close_file (self);
  g_object_unref (self->stop);
  g_string_free (self->line, TRUE);
  g_string_free (self->tail, TRUE);
  g_free (self->path);
  g_free (self->version);
  g_free (self->seen);
}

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

/* These two return how many ms to wait before the next look. */
static int
look_for_save (GlassWatcher *self)
{
  g_autofree char *before = self->seen;

  self->seen = dup_version (self->path);
  if (before && g_strcmp0 (before, self->seen) == 0 && g_strcmp0 (before, self->version) != 0 &&
      self->on_save (self->path, self->data)) {
    g_free (self->version);
    self->version = g_steal_pointer (&before);
  }
  return SAVE_POLL_MS;
}

static int
look_for_lines (GlassWatcher *self)
{
  if (is_rewritten (self))
    start_over (self);
  if (read_block (self) || (is_replaced (self) && !open_file (self)))
    return 0;
  return self->writer_fd >= 0 ? PIPE_POLL_MS : FILE_POLL_MS;
}

static gpointer
watch (gpointer data)
{
  GlassWatcher *self = data;
  GPollFD fds[2] = {{-1}};
  gboolean can_wake = g_cancellable_make_pollfd (self->stop, &fds[0]);

  while (!g_cancellable_is_cancelled (self->stop)) {
    int wait_ms = self->on_line ? look_for_lines (self) : look_for_save (self);

    /* A file, or a pipe with no writer, would always be ready. */
    fds[1] = (GPollFD){self->writer_fd >= 0 ? self->fd : -1, G_IO_IN};
    g_poll (fds, G_N_ELEMENTS (fds), wait_ms);
  }
  if (can_wake)
    g_cancellable_release_fd (self->stop);
  g_atomic_rc_box_release_full (self, clear_watcher);
  return NULL;
}

static GlassWatcher *
new_watcher (const char *path, gpointer data)
{
  GlassWatcher *self = g_atomic_rc_box_new (GlassWatcher);

  *self = (GlassWatcher){g_strdup (path),
                         data,
                         g_cancellable_new (),
                         .fd = -1,
                         .writer_fd = -1,
                         .line = g_string_new (NULL),
                         .tail = g_string_new (NULL)};
  return self;
}

GlassWatcher *
glass_watch_saves (const char *path, GlassSavedFunc on_save, gpointer data)
{
  GlassWatcher *self = new_watcher (path, data);

  self->on_save = on_save;
  self->version = dup_version (path);
  self->thread = g_thread_new ("glass-reload", watch, g_atomic_rc_box_acquire (self));
  return self;
}

GlassWatcher *
glass_watch_lines (const char *path, GlassLineFunc on_line, gpointer data, GError **error)
{
  GlassWatcher *self = new_watcher (path, data);
  const char *failure = open_file (self);

  if (failure) {
    g_autofree char *shown = g_filename_display_name (path);

    g_set_error (
        error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
        "%s: cannot read the command file: %s; expected a pipe made with mkfifo, or a file", shown,
        failure);
    g_atomic_rc_box_release_full (self, clear_watcher);
    return NULL;
  }
  self->on_line = on_line;
  /* So that the first frame has them. A long backlog is left to the thread. */
  while (self->offset < MIN (self->status.st_size, GLASS_MAX_COMMAND_BYTES) && read_block (self))
    continue;
  self->thread = g_thread_new ("glass-commands", watch, g_atomic_rc_box_acquire (self));
  return self;
}

void
glass_watcher_free (GlassWatcher *self)
{
  g_cancellable_cancel (self->stop);
  if (self->thread == g_thread_self ())
    g_thread_unref (self->thread);
  else
    g_thread_join (self->thread);
  g_atomic_rc_box_release_full (self, clear_watcher);
}
