/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "media/failure.h"

#define MAX_OUTPUTS 8

/* Plain arrays, because a signal handler reads them. */
static char *hidden_paths[MAX_OUTPUTS], *final_paths[MAX_OUTPUTS];
static volatile sig_atomic_t n_outputs;
static GSList *protected_paths;

void
staging_discard (void)
{
  for (int i = 0; i < n_outputs; i++)
    unlink (hidden_paths[i]);
}

static void
discard_and_die (int number)
{
  staging_discard ();
  raise (number);
}

static void
watch_exits (void)
{
  static const int signals[] = {SIGINT,  SIGTERM, SIGHUP,  SIGPIPE,
                                SIGXFSZ, SIGQUIT, SIGABRT, SIGTRAP};
  struct sigaction action = {.sa_handler = discard_and_die, .sa_flags = SA_RESETHAND}, before;

  atexit (staging_discard);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    if (sigaction (signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction (signals[i], &action, NULL);
}

static gboolean
same_file (const char *a, const char *b)
{
  GStatBuf first, second;

  return g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

/* Holds for files that do not exist yet. */
static gboolean
same_place (const char *a, const char *b)
{
  g_autofree char *folder_a = g_path_get_dirname (a), *name_a = g_path_get_basename (a);
  g_autofree char *folder_b = g_path_get_dirname (b), *name_b = g_path_get_basename (b);

  return g_str_equal (name_a, name_b) && same_file (folder_a, folder_b);
}

void
staging_protect (const char *path)
{
  protected_paths = g_slist_prepend (protected_paths, g_strdup (path));
}

static gboolean
refuse (const char *path, const char *reason, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return FAIL (error, "Cannot write %s: %s", name, reason);
}

gboolean
staging_check (const char *path, GError **error)
{
  for (GSList *input = protected_paths; input; input = input->next)
    if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && same_file (path, input->data))
      return refuse (path, "It is an input, and would be overwritten", error);
  return TRUE;
}

static gboolean
check_free (const char *path, GError **error)
{
  for (int i = 0; i < n_outputs; i++)
    if (final_paths[i] && same_place (path, final_paths[i]))
      return refuse (path, "It is named for two outputs", error);
  if (!*path ||
      (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    return refuse (path, "It is not a file", error);
  return staging_check (path, error);
}

static const char *
add_hidden (const char *folder, int mode, const char *path, GError **error)
{
  g_autofree char *hidden = g_strdup_printf ("%s/.%s-XXXXXX", folder, g_get_prgname ());

  g_assert (n_outputs < MAX_OUTPUTS);
  if (n_outputs == 0)
    watch_exits ();

  int file = g_mkstemp_full (hidden, O_WRONLY, mode);

  if (file < 0) {
    refuse (path, g_strerror (errno), error);
    return NULL;
  }
  close (file);
  hidden_paths[n_outputs] = g_steal_pointer (&hidden);
  return hidden_paths[n_outputs++];
}

const char *
staging_add_scratch (GError **error)
{
  return add_hidden (g_get_tmp_dir (), 0600, g_get_tmp_dir (), error);
}

const char *
staging_add (const char *path, GError **error)
{
  g_autofree char *replaced = realpath (path, NULL);
  g_autofree char *folder = g_path_get_dirname (replaced ? replaced : path);
  /* What replaces a file is private until it gets that file's mode. */
  const char *hidden =
      check_free (path, error) ? add_hidden (folder, replaced ? 0600 : 0666, path, error) : NULL;

  if (hidden)
    final_paths[n_outputs - 1] = g_strdup (replaced ? replaced : path);
  return hidden;
}

static void
copy_mode (const char *from, const char *to)
{
  GStatBuf status;

  if (g_stat (from, &status) != 0)
    return;
  /* Only root may give a file away. If its group cannot be kept either, no other gains its rights.
   */
  if (chown (to, status.st_uid, status.st_gid) != 0 && chown (to, -1, status.st_gid) != 0)
    status.st_mode &= ~S_IRWXG;
  g_chmod (to, status.st_mode & 0777);
}

gboolean
staging_commit (GError **error)
{
  for (int i = 0; i < n_outputs; i++)
    if (final_paths[i] && !staging_check (final_paths[i], error))
      return FALSE;
  for (int i = 0; i < n_outputs; i++) {
    if (!final_paths[i])
      continue;
    copy_mode (final_paths[i], hidden_paths[i]);
    if (g_rename (hidden_paths[i], final_paths[i]) != 0)
      return refuse (final_paths[i], g_strerror (errno), error);
  }
  return TRUE;
}
