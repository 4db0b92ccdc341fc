/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glass-render: see docs/rendering.md. */
#include <locale.h>
#include <stdlib.h>

#include "drawing.h"
#include "media/staging.h"
#include "messages.h"
#include "preview.h"
#include "transcode.h"

#define STATUS_WRONG_OPTIONS 2

static void
render (const Options *options)
{
  gboolean is_preview = preview_writes (options->output);
  const Container *container = container_for (options->output);
  g_autoptr (GError) error = NULL;

  if (!is_preview && !container)
    fail ("Cannot write %s: Its name must end in .mp4, .mov, .mkv, .webm, .png or .jpg",
          options->output);

  g_auto (Input) input = input_open (options->input);
  const char *path = staging_add (options->output, &error);

  if (!path)
    fail ("%s", error->message);
  if (is_preview)
    preview_write (&input, options, path);
  else
    transcode (&input, options, container, path);
  if (!staging_commit (&error))
    fail ("%s", error->message);
}

int
main (int argc, char **argv)
{
  g_auto (Options) options = {0};
  g_autoptr (GError) error = NULL;

  /* For file names in messages. Numbers keep their point. */
  setlocale (LC_CTYPE, "");
  if (!options_parse (&options, argc, argv, &error)) {
    g_printerr ("glass-render: %s\nTry glass-render --help\n", error->message);
    return STATUS_WRONG_OPTIONS;
  }

  drawing_check (&options);
  if (!options.check)
    render (&options);

  g_autofree char *name =
      g_filename_display_name (options.check ? options.scene_file : options.output);

  if (!options.check)
    g_print ("Wrote %s\n", name);
  else
    g_print ("%s %s\n", name, has_warned () ? "can be drawn, with warnings" : "has no mistakes");
  return EXIT_SUCCESS;
}
