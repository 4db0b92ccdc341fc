/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "options.h"

#include <math.h>
#include <stdlib.h>

#include "media/failure.h"
#include "preview.h"
#include "scene/notation.h"

#define DEFAULT_STILL_DURATION_S 10
#define MAX_SECONDS 1000000

static const char summary[] =
    "Draws Liquid Glass on a video or a picture. The output keeps the input's sound, timestamps,\n"
    "colour, subtitle tracks and chapters. Its name chooses its kind: .mp4, .mov, .mkv or .webm,\n"
    "or .png or .jpg for one frame.";

static const char examples[] =
    "Examples:\n"
    "  A title:\n"
    "    glass-render in.mp4 out.mp4 --set label=\"Lisbon, 1998\" --set dark=true\n"
    "\n"
    "  A scene with other words, and one frame of it first:\n"
    "    glass-render in.mp4 look.png --at 1.5 --scene-file my.scene --set title::label=Ada\n"
    "    glass-render in.mp4 out.mp4 --scene-file my.scene --set title::label=Ada\n"
    "\n"
    "  Subtitles on glass:\n"
    "    glass-render in.mov out.mov --subtitles in.srt\n"
    "\n"
    "Exit status: 0 done; 1 failed, with nothing written; 2 wrong options.";

static gboolean
read_time (const char *name, const char *text, gpointer data, GError **error)
{
  Options *options = data;
  gboolean is_at = g_str_equal (name, "--at");
  double seconds = glass_parse_time (text);

  if (!(seconds >= 0 && seconds <= MAX_SECONDS) || (!is_at && seconds == 0))
    return FAIL (error, "%s takes a time such as 1.5 or 2:05, %s %d s, not \"%s\"", name,
                 is_at ? "from 0 to" : "above 0 and up to", MAX_SECONDS, text);
  *(is_at ? &options->at : &options->still_duration) = llround (seconds * GST_SECOND);
  return TRUE;
}

static gboolean
print_version (const char *name, const char *text, gpointer data, GError **error)
{
  g_print ("glass-render " VERSION "\n");
  exit (EXIT_SUCCESS);
}

static gboolean
take_files (Options *options, char **files, const char *checked, GError **error)
{
  guint n_files = files ? g_strv_length (files) : 0;

  if (checked) {
    if (n_files > 0 || options->scene_file)
      return FAIL (error, "--check takes one scene, and no other file");
    options->check = TRUE;
    options->scene_file = g_strdup (checked);
    return TRUE;
  }
  if (n_files != 2)
    return FAIL (error, n_files < 2 ? "An input and an output are needed"
                                    : "There are too many files; quote a text that has spaces");
  options->input = g_strdup (files[0]);
  options->output = g_strdup (files[1]);
  return !GST_CLOCK_TIME_IS_VALID (options->at) || preview_writes (options->output) ||
         FAIL (error, "--at draws one frame, so the output's name must end in .png or .jpg");
}

gboolean
options_parse (Options *options, int argc, char **argv, GError **error)
{
  g_auto (GStrv) files = NULL;
  g_autofree char *checked = NULL;
  /* Texts are taken as file names, which GLib does not convert: they are UTF-8 in any locale. */
  const GOptionEntry entries[] = {
      {"scene-file", 0, 0, G_OPTION_ARG_FILENAME, &options->scene_file,
       "The glass to draw; its time starts at the first frame", "FILE"},
      {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->settings,
       "Set a property of a glass, or of the filter", "[NAME::]PROPERTY=VALUE"},
      {"subtitles", 0, 0, G_OPTION_ARG_FILENAME, &options->subtitles,
       "Draw these on a glass named \"subtitles\"", "FILE"},
      {"at", 0, 0, G_OPTION_ARG_CALLBACK, read_time, "The frame to draw, for a .png or .jpg (0)",
       "SECONDS"},
      {"still-duration", 0, 0, G_OPTION_ARG_CALLBACK, read_time,
       "How long a video of a picture lasts (" G_STRINGIFY (DEFAULT_STILL_DURATION_S) ")",
       "SECONDS"},
      {"check", 0, 0, G_OPTION_ARG_FILENAME, &checked, "Only list the mistakes in a scene",
       "SCENE"},
      {"version", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, print_version,
       "Print the version"},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files},
      {NULL},
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("INPUT OUTPUT");
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, options, NULL);

  *options =
      (Options){.at = GST_CLOCK_TIME_NONE, .still_duration = DEFAULT_STILL_DURATION_S * GST_SECOND};
  g_option_group_add_entries (group, entries);
  g_option_context_set_main_group (context, group);
  g_option_context_add_group (context, gst_init_get_option_group ());
  g_option_context_set_summary (context, summary);
  g_option_context_set_description (context, examples);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  if (!options->settings)
    options->settings = g_new0 (char *, 1);
  return take_files (options, files, checked, error);
}

void
options_clear (Options *options)
{
  g_free (options->input);
  g_free (options->output);
  g_free (options->scene_file);
  g_free (options->subtitles);
  g_strfreev (options->settings);
}
