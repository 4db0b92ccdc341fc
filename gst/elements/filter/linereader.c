/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/linereader.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "engine.h"

/* Authored: how often a file is looked at, and a pipe's name. A pipe's lines come at once. */
#define FILE_POLL_MS 15
#define PIPE_POLL_MS 250
#define BLOCK_BYTES (16 << 10)

struct GlassLineReader {
  char *path;
  GlassLineFunc func;
  gpointer data;
  GCancellable *stop;
  GThread *thread;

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
close_file (GlassLineReader *reader)
{
  if (reader->fd >= 0)
    close (reader->fd);
  if (reader->writer_fd >= 0)
    close (reader->writer_fd);
  reader->fd = reader->writer_fd = -1;
}

static void
start_over (GlassLineReader *reader)
{
  g_string_truncate (reader->line, 0);
  g_string_truncate (reader->tail, 0);
  reader->is_too_long = FALSE;
  reader->number = 0;
  reader->offset = 0;
}

/* Returns why it cannot, or NULL. */
static const char *
open_file (GlassLineReader *reader)
{
  GStatBuf status;

  if (g_stat (reader->path, &status) != 0)
    return g_strerror (errno);
  if (!S_ISREG (status.st_mode) && !S_ISFIFO (status.st_mode))
    return "it is neither a named pipe nor a file";

  int fd = g_open (reader->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC, 0);

  if (fd < 0)
    return g_strerror (errno);
  close_file (reader);
  start_over (reader);
  reader->fd = fd;
  reader->status = status;
  if (S_ISFIFO (status.st_mode))
    reader->writer_fd = g_open (reader->path, O_WRONLY | O_NONBLOCK | O_CLOEXEC, 0);
  return NULL;
}

static void
take_bytes (GlassLineReader *reader, const char *bytes, const char *end)
{
  while (bytes < end && !g_cancellable_is_cancelled (reader->stop)) {
    const char *line_end = memchr (bytes, '\n', end - bytes);
    gsize length = (line_end ? line_end : end) - bytes;

    if (!reader->is_too_long && reader->line->len + length > GLASS_MAX_SCENE_LINE_BYTES) {
      reader->is_too_long = TRUE;
      reader->func (reader->path, NULL, 0, reader->number + 1, reader->data);
    }
    if (!reader->is_too_long)
      g_string_append_len (reader->line, bytes, length);
    if (!line_end)
      return;
    reader->number++;
    if (!reader->is_too_long)
      reader->func (reader->path, reader->line->str, reader->line->len, reader->number,
                    reader->data);
    g_string_truncate (reader->line, 0);
    reader->is_too_long = FALSE;
    bytes = line_end + 1;
  }
}

/* Returns whether there was anything. */
static gboolean
read_block (GlassLineReader *reader)
{
  char block[BLOCK_BYTES];
  gboolean is_file = S_ISREG (reader->status.st_mode);
  gssize length = is_file ? pread (reader->fd, block, sizeof block, reader->offset)
                          : read (reader->fd, block, sizeof block);

  if (length <= 0)
    return FALSE;
  if (is_file) {
    g_string_append_len (reader->tail, block, length);
    g_string_erase (reader->tail, 0, MAX ((gssize) reader->tail->len - BLOCK_BYTES, 0));
    reader->offset += length;
  }
  take_bytes (reader, block, block + length);
  return TRUE;
}

/* `echo LINE > FILE` empties the file and fills it again, perhaps between two looks at it. */
static gboolean
is_rewritten (GlassLineReader *reader)
{
  char block[BLOCK_BYTES];
  gssize length = reader->tail->len;

  return length > 0 && (pread (reader->fd, block, length, reader->offset - length) != length ||
                        memcmp (block, reader->tail->str, length) != 0);
}

/* An editor saves a new file under the old name, and a script may make its pipe afresh. */
static gboolean
is_replaced (GlassLineReader *reader)
{
  GStatBuf status;

  return g_stat (reader->path, &status) == 0 &&
         (status.st_ino != reader->status.st_ino || status.st_dev != reader->status.st_dev);
}

static void
clear_reader (gpointer data)
{
  GlassLineReader *reader = data;

  close_file (reader);
  g_object_unref (reader->stop);
  g_string_free (reader->line, TRUE);
  g_string_free (reader->tail, TRUE);
  g_free (reader->path);
}

static gpointer
follow (gpointer data)
{
  GlassLineReader *reader = data;
  GPollFD fds[2] = {0};
  gboolean can_wake = g_cancellable_make_pollfd (reader->stop, &fds[0]);

  while (!g_cancellable_is_cancelled (reader->stop)) {
    if (is_rewritten (reader))
      start_over (reader);
    if (read_block (reader) || (is_replaced (reader) && !open_file (reader)))
      continue;

    /* A file, or a pipe with no writer, would always be ready. */
    gboolean can_wait = reader->writer_fd >= 0;

    fds[1] = (GPollFD){reader->fd, G_IO_IN};
    g_poll (fds + !can_wake, can_wake + can_wait, can_wait ? PIPE_POLL_MS : FILE_POLL_MS);
  }
  if (can_wake)
    g_cancellable_release_fd (reader->stop);
  g_atomic_rc_box_release_full (reader, clear_reader);
  return NULL;
}

GlassLineReader *
glass_line_reader_new (const char *path, GlassLineFunc func, gpointer data, GError **error)
{
  GlassLineReader *reader = g_atomic_rc_box_new (GlassLineReader);

  *reader = (GlassLineReader){g_strdup (path),
                              func,
                              data,
                              g_cancellable_new (),
                              .fd = -1,
                              .writer_fd = -1,
                              .line = g_string_new (NULL),
                              .tail = g_string_new (NULL)};

  const char *failure = open_file (reader);

  if (failure) {
    g_autofree char *shown = g_filename_display_name (path);

    g_set_error (
        error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
        "%s: cannot read the command file: %s; expected a pipe made with mkfifo, or a file", shown,
        failure);
    g_atomic_rc_box_release_full (reader, clear_reader);
    return NULL;
  }
  /* So that the first frame has them. A long backlog is left to the thread. */
  while (reader->offset < MIN (reader->status.st_size, GLASS_MAX_COMMAND_BYTES) &&
         read_block (reader))
    continue;
  reader->thread = g_thread_new ("glass-commands", follow, g_atomic_rc_box_acquire (reader));
  return reader;
}

void
glass_line_reader_free (GlassLineReader *reader)
{
  g_cancellable_cancel (reader->stop);
  if (reader->thread == g_thread_self ())
    g_thread_unref (reader->thread);
  else
    g_thread_join (reader->thread);
  g_atomic_rc_box_release_full (reader, clear_reader);
}
