/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The CPU renderer's benchmark. It prints the tables of docs/performance.md. */
#include "bench.h"

gboolean
bench_wants (Bench *bench, const char *table, const char *job)
{
  const char *const *names = (const char *const *) bench->names;
  gboolean wanted = !names || g_strv_contains (names, table) || g_strv_contains (names, job);

  bench->found_name |= wanted;
  return wanted;
}

void
bench_print_heading (const Bench *bench, const char *first_cells)
{
  g_auto (GStrv) cells = g_strsplit (first_cells, "|", 0);

  g_print ("\n| %s |", first_cells);
  for (int set = 0; set < bench->n_sets; set++)
    g_print (" `%s` |", bench->sets[set]->name);
  g_print ("\n|");
  for (guint i = 0; i < g_strv_length (cells) + bench->n_sets; i++)
    g_print ("---|");
  g_print ("\n");
}

/* Keeps the least times. The script prints them in the order of `ffmpeg_ms`. */
static void
time_ffmpeg (Bench *bench, const char *script)
{
  g_autofree char *output = NULL;

  if (!g_spawn_sync (NULL, (char *[]){(char *) script, NULL}, NULL, G_SPAWN_DEFAULT, NULL, NULL,
                     &output, NULL, NULL, NULL))
    g_error ("Cannot run %s", script);

  g_auto (GStrv) lines = g_strsplit (output, "\n", 0);

  if (g_strv_length (lines) < 4)
    g_error ("The baseline needs ffmpeg, python3-numpy and python3-pil");
  for (int i = 0; i < 4; i++) {
    double *least_ms = &bench->ffmpeg_ms[i / 2][i % 2];

    *least_ms = fmin (*least_ms, g_ascii_strtod (lines[i] + strlen ("backdrop nv12"), NULL));
  }
}

static int
refuse (const char *reason)
{
  g_printerr ("bench-cpu: %s; try --help\n", reason);
  return 2;
}

int
main (int argc, char **argv)
{
  Bench bench = {.n_rounds = 3,
                 .n_formats = 2,
                 .formats = {GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_BGRA},
                 .ffmpeg_ms = {{NAN, NAN}, {NAN, NAN}}};
  g_autofree char *script = NULL, *kernels = NULL, *format = NULL;
  const GOptionEntry entries[] = {
      {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &script,
       "Time ffmpeg with this script. Without it, costs are in ms", "SCRIPT"},
      {"kernels", 0, 0, G_OPTION_ARG_STRING, &kernels, "Time one kernel set only", "SET"},
      {"format", 0, 0, G_OPTION_ARG_STRING, &format, "Time one format only", "NV12|BGRA"},
      {"rounds", 0, 0, G_OPTION_ARG_INT, &bench.n_rounds, "Keep the best of this many (3)", "N"},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &bench.names, NULL, "[NAME...]"},
      {NULL}};
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_set_summary (
      context,
      "A NAME is a table (capsules, scenes, hdr, formats, scaling, kernels), a row as its\n"
      "first cell names it, or the path of a scene file. With none, every table is printed.");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    return refuse (error->message);
  for (guint i = 0; glass_kernels_get (i); i++)
    if (!kernels || g_str_equal (kernels, glass_kernels_get (i)->name))
      bench.sets[bench.n_sets++] = glass_kernels_get (i);
  if (format) {
    bench.formats[0] = gst_video_format_from_string (format);
    bench.n_formats = 1;
  }
  if (bench.n_sets == 0)
    return refuse ("this processor runs no such kernel set");
  if (bench.formats[0] != GST_VIDEO_FORMAT_NV12 && bench.formats[0] != GST_VIDEO_FORMAT_BGRA)
    return refuse ("the format is NV12 or BGRA");
  if (bench.n_rounds < 1)
    return refuse ("there is at least one round");

  gst_init (NULL, NULL);
  for (int round = 0; round < bench.n_rounds && script; round++)
    time_ffmpeg (&bench, script);
  if (script)
    g_print ("One unit, ffmpeg's four capsules in NV12, is %.2f ms.\n", bench_unit_ms (&bench));
  bench_capsules (&bench);
  bench_scenes (&bench);
  bench_hdr (&bench);
  bench_formats (&bench);
  bench_scaling (&bench);
  bench_kernels (&bench);
  g_strfreev (bench.names);
  return bench.found_name ? 0 : refuse ("no table or row has that name");
}
