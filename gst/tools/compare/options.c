/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "media/failure.h"

#define MOST_REPORTS 2
#define MOST_SCALE 64
#define MOST_OFFSET_MS 86400000

static const char summary[] =
    "Compares a screenshot or screen recording of Liquid Glass with glassfilter's render of it,\n"
    "given the same backdrop without the glass. Either file may be a still or a video.";

static const char examples[] =
    "Examples:\n"
    "  Find the glass in a screenshot, and see our render beside it:\n"
    "    glass-compare --backdrop bare.png --capture glass.png --fit found.scene --output "
    "side.png\n"
    "\n"
    "  Follow the glass through a recording, and write a report:\n"
    "    glass-compare --backdrop bare.png --capture drag.mp4 --fit drag.scene --report drag.html\n"
    "\n"
    "  Hold a scene to a recording, as a regression test:\n"
    "    glass-compare --backdrop bare.mp4 --capture drag.mp4 --scene-file drag.scene --max-rms 6\n"
    "\n"
    "Exit status: 0 done; 1 failed, with nothing written; 2 wrong options; 3 over --max-rms.";

gboolean
has_extension (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');

  return dot && g_ascii_strcasecmp (dot + 1, extension) == 0;
}

/* GOption's own doubles take "nan", and cannot tell a number from its absence. */
static gboolean
read_number (const char *name, const char *text, gpointer data, GError **error)
{
  Options *options = data;
  gboolean is_scale = g_str_equal (name, "--scale"), is_offset = g_str_equal (name, "--offset-ms");
  double least = is_scale ? 0 : is_offset ? -MOST_OFFSET_MS : 0;
  double most = is_scale ? MOST_SCALE : is_offset ? MOST_OFFSET_MS : 255;
  char *end;
  double value = g_ascii_strtod (text, &end);

  if (end == text || *end || !(value >= least && value <= most))
    return FAIL (error, "%s takes a number from %.0f to %.0f, not \"%s\"", name, least, most, text);
  *(is_scale ? &options->scale : is_offset ? &options->offset_ms : &options->max_rms) = value;
  return TRUE;
}

static gboolean
print_version (const char *name, const char *text, gpointer data, GError **error)
{
  g_print ("glass-compare " VERSION "\n");
  exit (EXIT_SUCCESS);
}

static gboolean
check (const Options *options, GError **error)
{
  static const char *const modes[] = {"side-by-side", "wipe", "blink", "difference", NULL};

  if (!options->backdrop || !options->capture)
    return FAIL (error, "Both --backdrop and --capture are needed");
  if (options->scene_file && options->fit)
    return FAIL (error, "--scene-file reads a scene and --fit writes one: give only one of them");
  if (options->output && !has_extension (options->output, "mp4") &&
      !has_extension (options->output, "png"))
    return FAIL (error, "--output takes a name that ends in .mp4 or .png");
  if (!g_strv_contains (modes, options->mode))
    return FAIL (error, "--mode takes side-by-side, wipe, blink or difference");
  if (options->reports && g_strv_length (options->reports) > MOST_REPORTS)
    return FAIL (error, "--report can be given twice at most");
  for (char **report = options->reports; report && *report; report++)
    if (!has_extension (*report, "json") && !has_extension (*report, "html"))
      return FAIL (error, "--report takes a name that ends in .json or .html");
  return TRUE;
}

gboolean
options_parse (Options *options, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
      {"backdrop", 0, 0, G_OPTION_ARG_FILENAME, &options->backdrop, "The screen without the glass",
       "FILE"},
      {"capture", 0, 0, G_OPTION_ARG_FILENAME, &options->capture, "The screen with the glass",
       "FILE"},
      {"scene-file", 0, 0, G_OPTION_ARG_FILENAME, &options->scene_file,
       "The glass to render, in px of the backdrop", "FILE"},
      {"fit", 0, 0, G_OPTION_ARG_FILENAME, &options->fit,
       "Find the glass instead, and write its scene", "OUT.scene"},
      {"scale", 0, 0, G_OPTION_ARG_CALLBACK, read_number,
       "px of the backdrop per pt (its short side / 390)", "N"},
      {"profile", 0, 0, G_OPTION_ARG_STRING, &options->profile,
       "refined (the default), measured or legacy", "NAME"},
      {"offset-ms", 0, 0, G_OPTION_ARG_CALLBACK, read_number,
       "How much later the capture is (found by itself)", "N"},
      {"output", 0, 0, G_OPTION_ARG_FILENAME, &options->output,
       "Write both side by side; a PNG has the worst frame", "OUT.mp4|.png"},
      {"mode", 0, 0, G_OPTION_ARG_STRING, &options->mode,
       "For --output: side-by-side, wipe, blink or difference", "NAME"},
      {"report", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->reports,
       "Write a report; give it twice for both kinds", "OUT.json|.html"},
      {"max-rms", 0, 0, G_OPTION_ARG_CALLBACK, read_number,
       "Fail above this error on the glass or the frame, in levels", "N"},
      {"version", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, print_version,
       "Print the version"},
      {NULL},
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("--backdrop FILE --capture FILE");
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, options, NULL);

  *options = (Options){.offset_ms = NAN, .max_rms = NAN};
  g_option_group_add_entries (group, entries);
  g_option_context_set_main_group (context, group);
  g_option_context_add_group (context, gst_init_get_option_group ());
  g_option_context_set_summary (context, summary);
  g_option_context_set_description (context, examples);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  /* GOption takes whatever comes next as the value. */
  if (options->fit && g_str_has_prefix (options->fit, "--"))
    return FAIL (error, "--fit needs the name of a scene file to write");
  if (argc > 1) {
    g_autofree char *stray = g_filename_display_name (argv[1]);

    return FAIL (error, "\"%s\" follows no option; quote a name that has spaces", stray);
  }
  if (!options->mode)
    options->mode = g_strdup ("side-by-side");
  return check (options, error);
}

void
options_clear (Options *options)
{
  g_free (options->backdrop);
  g_free (options->capture);
  g_free (options->scene_file);
  g_free (options->fit);
  g_free (options->output);
  g_free (options->mode);
  g_free (options->profile);
  g_strfreev (options->reports);
}
