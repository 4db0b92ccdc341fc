/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Whole scenes with their content, where the slowest frames matter most. */
#include <glob.h>

#include "bench.h"

#define FPS 30
/* How long a scene is played past its last record, for its springs to settle. */
#define SETTLING_S 1

static int
count_frames (const char *path)
{
  g_autofree char *text = NULL;
  g_autoptr (GError) error = NULL;
  double last_s = 0;

  if (!g_file_get_contents (path, &text, NULL, &error))
    g_error ("%s", error->message);
  for (char *at = text; (at = strstr (at, "time="));)
    last_s = fmax (last_s, g_ascii_strtod (at + strlen ("time="), &at));
  return MIN ((last_s + SETTLING_S) * FPS, MAX_FRAMES);
}

static void
set_clock (GstElement *filter, int frame)
{
  g_autofree char *label = g_strdup_printf ("%d:%02d", 9 + frame / 60, frame % 60);

  g_object_set (filter, "label", label, NULL);
}

static const char *
caption_at (int frame)
{
  static const char *const captions[] = {
      "The tide turns at noon.",
      "By then the boats have left the harbour,\nand the gulls have followed them out.",
      "Who keeps the light?",
      "Nobody has lived on the island since the storm,\nbut the lamp is lit every evening.",
      "Quietly, now.",
      "We should reach open water before the fog comes down.",
  };

  return frame % CAPTION_FRAMES ? NULL : captions[frame / CAPTION_FRAMES % G_N_ELEMENTS (captions)];
}

/* Twelve faces of about 120 px, which drift, jitter, meet and drop out. */
static void
detect_faces (GstBuffer *buffer, int frame)
{
  for (int i = 0; i < 12; i++) {
    int column = i % 4, row = i / 4, jitter = (frame * 7 + i * 5) % 9, side = 96 + 4 * i + jitter;

    if ((frame + 3 * i) % 40 > 2)
      gst_buffer_add_video_region_of_interest_meta (
          buffer, "face", 200 + 460 * column + 150 * sin (frame / 20.0 + i),
          120 + 340 * row + 60 * cos (frame / 15.0 + 2 * i), side, side);
  }
}

/* Only the fastest set and v128, which is what ARM gets: the others would take too long. */
static Bench
with_two_sets (Bench bench)
{
  if (bench.n_sets > 2) {
    bench.sets[0] = bench.sets[1];
    bench.sets[1] = bench.sets[bench.n_sets - 1];
    bench.n_sets = 2;
  }
  return bench;
}

static void
print_row (const Bench *all, int *n_printed, const char *name, Job job)
{
  const Bench bench = with_two_sets (*all);
  double unit_ms = bench_unit_ms (&bench);
  Job jobs[2];

  job.format = bench.formats[0];
  job.width = 1920;
  job.height = 1080;
  job.fps = FPS;
  for (int set = 0; set < bench.n_sets; set++) {
    jobs[set] = job;
    jobs[set].kernels = bench.sets[set]->name;
  }
  if ((*n_printed)++ == 0)
    bench_print_heading (&bench, "Median; 99th percentile; worst");
  stopwatch_race (jobs, bench.n_sets, bench.n_rounds);
  g_print ("| `%s` |", name);
  for (const Job *done = jobs; done < jobs + bench.n_sets; done++) {
    g_print (" %.2f; %.2f; %.2f |", stopwatch_cpu_ms (done, 50) / unit_ms,
             stopwatch_cpu_ms (done, 99) / unit_ms, stopwatch_cpu_ms (done, 100) / unit_ms);
    for (int i = 0; i < done->n_frames; i++)
      g_debug ("%s, %s, at %.3f s: %.2f ms", name, done->kernels, (double) i / FPS,
               done->cpu_ms[i]);
  }
  g_print ("\n");
}

static void
print_scene (const Bench *bench, int *n_printed, const char *name, const char *path)
{
  g_autofree char *element = g_strdup_printf ("glassfilter n-threads=1 scene-file=\"%s\"", path);

  print_row (bench, n_printed, name, (Job){element, .n_frames = count_frames (path)});
}

void
bench_scenes (Bench *bench)
{
  g_autofree char *pattern =
      g_build_filename (g_getenv ("GLASS_SOURCE_DIR"), "examples", "scenes", "*.scene", NULL);
  glob_t shipped = {0};
  int n_printed = 0;

  glob (pattern, 0, NULL, &shipped);
  for (gsize i = 0; i < shipped.gl_pathc; i++) {
    g_autofree char *name = g_path_get_basename (shipped.gl_pathv[i]);

    *strrchr (name, '.') = '\0';
    if (bench_wants (bench, "scenes", name))
      print_scene (bench, &n_printed, name, shipped.gl_pathv[i]);
  }
  globfree (&shipped);
  for (char **name = bench->names; name && *name; name++)
    if (g_str_has_suffix (*name, ".scene") && bench_wants (bench, "scenes", *name))
      print_scene (bench, &n_printed, *name, *name);
  if (bench_wants (bench, "scenes", "clock"))
    print_row (bench, &n_printed, "clock",
               (Job){"glassfilter n-threads=1 role=clock", .n_frames = 120, .change = set_clock,
                     .change_is_timed = TRUE});
  if (bench_wants (bench, "scenes", "subtitles"))
    print_row (bench, &n_printed, "subtitles",
               (Job){"glasstextoverlay", .n_frames = 6 * CAPTION_FRAMES, .caption = caption_at});
  if (bench_wants (bench, "scenes", "words"))
    print_row (bench, &n_printed, "words",
               (Job){"glasstextoverlay highlight=lens max-words=4", .n_frames = 6 * CAPTION_FRAMES,
                     .caption = caption_at});
  if (bench_wants (bench, "scenes", "follow"))
    print_row (bench, &n_printed, "follow",
               (Job){"glassfilter n-threads=1 follow=face blur=12", .n_frames = 120,
                     .detect = detect_faces});
}
