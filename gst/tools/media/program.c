/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/program.h"

#include <locale.h>
#include <stdlib.h>

#include "media/ffmpeg.h"
#include "media/messages.h"

static gboolean
print_version (const char *name, const char *text, gpointer data, GError **error)
{
  g_print ("%s " VERSION ", with FFmpeg %s\n", g_get_prgname (), av_version_info ());
  exit (EXIT_SUCCESS);
}

void
program_start (const CommandLine *line, int argc, char **argv)
{
  const GOptionEntry version[] = {
      {"version", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, print_version,
       "Print the version"},
      {NULL},
  };
  g_autoptr (GOptionContext) context = g_option_context_new (line->usage);
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, line->data, NULL);
  GError *error = NULL;

  /* Only LC_CTYPE, for file names in messages. Numbers keep a decimal point in every locale. */
  setlocale (LC_CTYPE, "");
  ffmpeg_capture_log ();
  g_option_group_add_entries (group, line->entries);
  g_option_group_add_entries (group, version);
  g_option_context_set_main_group (context, group);
  g_option_context_add_group (context, gst_init_get_option_group ());
  g_option_context_set_summary (context, line->summary);
  g_option_context_set_description (context, line->examples);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    refuse ("%s", error->message);
  if (argc > 1)
    refuse ("\"%s\" follows no option; quote a name that has spaces", argv[1]);
}
