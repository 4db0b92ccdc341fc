/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "media/messages.h"

#define MAX_OUTPUTS 8

/* Plain arrays, because a signal handler reads them. */
static char *hidden_paths[MAX_OUTPUTS], *final_paths[MAX_OUTPUTS];
static volatile sig_atomic_t n_outputs;
static GSList *protected_paths;

static void
discard (void)
{
  for (int i = 0; i < n_outputs; i++)
    unlink (hidden_paths[i]);
}

static void
discard_and_die (int number)
{
  discard ();
  raise (number);
}

static void
watch_exits (void)
{
  static const int signals[] = {SIGINT,  SIGTERM, SIGHUP,  SIGPIPE,
                                SIGXFSZ, SIGQUIT, SIGABRT, SIGTRAP};
  struct sigaction action = {.sa_handler = discard_and_die, .sa_flags = SA_RESETHAND}, before;

  atexit (discard);
  call_on_failure (discard);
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

/* Unlike same_file (), this works for files that do not exist yet. */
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

void
staging_check (const char *path)
{
  for (GSList *input = protected_paths; input; input = input->next)
    if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && same_file (path, input->data))
      fail ("Cannot write %s: It is an input, and would be overwritten", path);
}

const char *
staging_add (const char *path)
{
  g_autofree char *replaced = realpath (path, NULL);
  g_autofree char *folder = g_path_get_dirname (replaced ? replaced : path);
  char *hidden = g_strdup_printf ("%s/.%s-XXXXXX", folder, g_get_prgname ());

  for (int i = 0; i < n_outputs; i++)
    if (same_place (path, final_paths[i]))
      fail ("Cannot write %s: It is named for two outputs", path);
  if (!*path ||
      (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    fail ("Cannot write %s: It is not a file", path);
  staging_check (path);
  g_assert (n_outputs < MAX_OUTPUTS);
  if (n_outputs == 0)
    watch_exits ();

  /* What replaces a file is private until it gets that file's mode. */
  int file = g_mkstemp_full (hidden, O_WRONLY, replaced ? 0600 : 0666);

  if (file < 0)
    fail ("Cannot write %s: %s", path, g_strerror (errno));
  close (file);
  final_paths[n_outputs] = g_strdup (replaced ? replaced : path);
  hidden_paths[n_outputs] = hidden;
  n_outputs++;
  return hidden;
}

static void
copy_mode (const char *from, const char *to)
{
  GStatBuf status;

  if (g_stat (from, &status) != 0)
    return;
  /* Only root may change the owner. If the group cannot be kept either, its rights are dropped, so
   * that another group does not gain them. */
  if (chown (to, status.st_uid, status.st_gid) != 0 && chown (to, -1, status.st_gid) != 0)
    status.st_mode &= ~S_IRWXG;
  g_chmod (to, status.st_mode & 0777);
}

void
staging_commit (void)
{
  for (int i = 0; i < n_outputs; i++)
    staging_check (final_paths[i]);
  for (int i = 0; i < n_outputs; i++) {
    copy_mode (final_paths[i], hidden_paths[i]);
    if (g_rename (hidden_paths[i], final_paths[i]) != 0)
      fail ("Cannot write %s: %s", final_paths[i], g_strerror (errno));
  }
}
