/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glass-render: see docs/rendering.md. */
#include <stdlib.h>

#include "drawing.h"
#include "media/messages.h"
#include "media/progress.h"
#include "media/staging.h"
#include "transcode.h"

int
main (int argc, char **argv)
{
  g_auto (Options) options = {0};

  options_parse (&options, argc, argv);

  g_autofree char *name =
      g_filename_display_name (options.check ? options.scene_file : options.output);
  gboolean is_piped = !options.check && g_str_equal (options.output, "-");

  drawing_check (&options);
  if (options.check) {
    g_print ("%s %s\n", name, has_warned () ? "can be drawn, with warnings" : "has no mistakes");
    return EXIT_SUCCESS;
  }
  if (!is_piped)
    progress_use_stdout ();
  transcode (&options);
  staging_commit ();
  if (!is_piped)
    g_print ("Wrote %s\n", name);
  return EXIT_SUCCESS;
}
