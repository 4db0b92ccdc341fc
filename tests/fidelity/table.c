/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Prints every figure that docs/fidelity.md sums up. GLASS_EVIDENCE_DIR adds those of the
 * screenshots. Usage: table [FOLDER] With a folder it prints only the first, and saves there each
 * glass of Apple's above ours. */
#include "captures.h"
#include "screenshot.h"
#include "survey.h"

#define LEGEND                                                                                     \
  "Bold: the material suite holds the profile to the figure. f: it was fitted to it, or copied "   \
  "from it.\n\n"
#define SKIPPED "Skipped: the files are not in GLASS_EVIDENCE_DIR, or cannot be read.\n"

static void
print_capture (const Capture *capture, const Score *score)
{
  g_print ("| `%s/%s` | %s |", capture->release->folder, capture->file, capture->name);
  for (int zone = 0; zone < N_ZONES; zone++)
    if (isnan (score->errors[zone]))
      g_print (" |");
    else
      g_print (" %.1f |", score->errors[zone]);
  g_print (" %.0f %% |\n", 100 * score->ink_fraction);
}

static gboolean
print_captures (const char *folder, GError **error)
{
  g_print ("| Screenshot | Glass | Face | Band | Rim | Indicator | Left out as ink |\n"
           "|---|---|---|---|---|---|---|\n");
  for (const Capture *capture = captures; capture < captures + n_captures; capture++) {
    g_auto (Score) score = {0};
    g_autofree char *path = g_strdup_printf (
        "%s/%s-%s-%s.png", folder ?: "", capture->release->folder, capture->file, capture->name);

    if (!capture_score (capture, "", &score)) {
      g_print (SKIPPED);
      break;
    }
    print_capture (capture, &score);
    if (folder && !screenshot_save_pair (path, score.apples, score.ours, error))
      return FALSE;
  }
  g_print ("\n");
  return TRUE;
}

static void
print_row (const Subject *subject, GArray *const figures[N_PROFILES], guint row)
{
  const Figure *device = &g_array_index (figures[0], Figure, row);

  g_print ("| %s | %.4g", device->name, device->least);
  if (device->most != device->least)
    g_print (" to %.4g", device->most);
  for (int profile = 0; profile < N_PROFILES; profile++) {
    const Figure *figure = &g_array_index (figures[profile], Figure, row);
    double unit = pow (10, -subject->decimals);
    const char *bold = figure->held & 1 << profile ? "**" : "";

    /* Adding 0 drops the sign of a negative zero. */
    g_print (" | %s%.*f%s%s", bold, subject->decimals, round (figure->ours / unit) * unit + 0.0,
             bold, figure->fitted & 1 << profile ? " f" : "");
  }
  g_print (" |\n");
}

static void
print_subject (const Subject *subject)
{
  GArray *figures[N_PROFILES];

  for (int profile = 0; profile < N_PROFILES; profile++)
    figures[profile] = survey_take (subject, profile);
  g_print ("### %s\n\n", subject->title);
  if (figures[0]->len == 0)
    g_print (SKIPPED);
  else
    g_print ("| Figure | Apple | refined | measured | legacy |\n|---|---|---|---|---|\n");
  for (guint row = 0; row < figures[0]->len; row++)
    print_row (subject, figures, row);
  g_print ("\n");
  for (int profile = 0; profile < N_PROFILES; profile++)
    g_array_unref (figures[profile]);
}

int
main (int argc, char **argv)
{
  g_setenv ("GLASS_SOURCE_DIR", SOURCE_DIR, FALSE);
  g_setenv ("GST_PLUGIN_PATH", PLUGIN_DIR, FALSE);
  gst_init (&argc, &argv);

  g_autoptr (GError) error = NULL;

  if (!print_captures (argv[1], &error)) {
    g_printerr ("%s\n", error->message);
    return 1;
  }
  g_print ("%s", argv[1] ? "" : LEGEND);
  for (int i = 0; i < survey_n_subjects && !argv[1]; i++)
    print_subject (&survey_subjects[i]);
  return 0;
}
