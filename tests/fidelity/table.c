/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Prints the tables of docs/fidelity.md. GLASS_EVIDENCE_DIR adds that of the screenshots. */
#include "survey.h"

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
    g_print ("Skipped: the files are not in GLASS_EVIDENCE_DIR, or cannot be read.\n");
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
  for (int i = 0; i < survey_n_subjects; i++)
    print_subject (&survey_subjects[i]);
  return 0;
}
