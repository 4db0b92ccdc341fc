/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Bare glass: against ffmpeg, and as threads, frames and glasses are added. */
#include <glib/gstdio.h>

#include "bench.h"
#include "heap.h"

#define N_FRAMES 120
#define FPS 120

/* The scene of ffmpeg_peer.py. */
static const int capsules[4][4] = {
    {510, 880, 900, 140}, {720, 60, 480, 132}, {60, 60, 132, 132}, {1728, 60, 132, 132}};

static char *
capsule_scene (int zoom, int n_threads)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "glassfilter scale=%f n-threads=%d", zoom * 1080 / 390.0, n_threads);
  for (int i = 0; i < 4; i++)
    g_string_append_printf (text, " glass%d::rectangle=<%d,%d,%d,%d>", i, zoom * capsules[i][0],
                            zoom * capsules[i][1], zoom * capsules[i][2], zoom * capsules[i][3]);
  return g_string_free (text, FALSE);
}

static void
move_capsules (GstElement *filter, int frame)
{
  for (int i = 0; i < 4; i++) {
    g_autoptr (GObject) glass = gst_child_proxy_get_child_by_index (GST_CHILD_PROXY (filter), i);
    double swing = sin (0.05 * frame + i);

    g_object_set (glass, "x", capsules[i][0] + 20 * swing, "y", capsules[i][1] + 9 * swing, "width",
                  capsules[i][2] + 11 * swing, "height", capsules[i][3] + 7 * swing, NULL);
  }
}

static void
print_against_ffmpeg (const Bench *bench, const char *name, Job job, double ffmpeg_ms)
{
  Job jobs[MAX_SETS];

  for (int set = 0; set < bench->n_sets; set++) {
    jobs[set] = job;
    jobs[set].kernels = bench->sets[set]->name;
  }
  stopwatch_race (jobs, bench->n_sets, bench->n_rounds);
  g_print ("| `%s` | %s | %.2f |", name, gst_video_format_to_string (job.format), ffmpeg_ms);
  for (int set = 0; set < bench->n_sets; set++) {
    double ms = stopwatch_cpu_ms (&jobs[set], 50);

    g_print (isnan (ffmpeg_ms) ? " %.3f |" : " %.2f (%.1fx) |", ms, ffmpeg_ms / ms);
  }
  g_print ("\n");
}

void
bench_capsules (Bench *bench)
{
  g_autofree char *scene = capsule_scene (1, 1);
  const char *names[] = {"still", "moving", "control-center"};
  const char *elements[] = {scene, scene, "glassfilter n-threads=1 role=control-center"};

  for (int row = 0, n_printed = 0; row < 3; row++)
    for (int i = 0; i < bench->n_formats && bench_wants (bench, "capsules", names[row]); i++) {
      GstVideoFormat format = bench->formats[i];

      if (n_printed++ == 0)
        bench_print_heading (bench, "Job | Format | ffmpeg");
      print_against_ffmpeg (bench, names[row],
                            (Job){elements[row], format, 1920, 1080, N_FRAMES, FPS,
                                  .change = row == 1 ? move_capsules : NULL},
                            bench->ffmpeg_ms[row == 2][format == GST_VIDEO_FORMAT_BGRA]);
    }
}

/* Each of these prints one cell of the scaling table. `job` is the capsules at 1080p. */

static void
print_memcpy (Job job, int n_rounds)
{
  g_print ("%.2f ms", stopwatch_memcpy_ms (job.format, job.width, job.height));
}

/* A translucent picture with the area of the capsules' rectangles. */
static void
print_overlay (Job job, int n_rounds)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "overlay.svg", NULL);
  g_autofree char *overlay = g_strdup_printf ("gdkpixbufoverlay location=\"%s\"", path);

  g_file_set_contents (path,
                       "<svg xmlns='http://www.w3.org/2000/svg' width='900' height='249'>"
                       "<rect width='900' height='249' fill='white' opacity='0.5'/></svg>",
                       -1, NULL);
  job.element = overlay;
  job.writable = TRUE;
  stopwatch_race (&job, 1, n_rounds);
  g_print ("%.2f ms", stopwatch_cpu_ms (&job, 50));
  g_remove (path);
  g_rmdir (folder);
}

/* A ratio needs a quiet spell on both sides, so it gets twice the rounds. */
static void
print_ratio (Job over, Job under, double (*measure_ms) (const Job *, int), int n_rounds)
{
  Job jobs[] = {over, under};

  stopwatch_race (jobs, 2, 2 * n_rounds);
  g_print ("%.2fx", measure_ms (&jobs[0], 50) / measure_ms (&jobs[1], 50));
}

static void
print_speed_up (Job job, const char *on_one, const char *on_two, int n_rounds)
{
  Job one = job, two = job;

  one.element = on_one;
  two.element = on_two;
  print_ratio (one, two, stopwatch_wall_ms, n_rounds);
}

static void
print_blur_threads (Job job, int n_rounds)
{
  print_speed_up (job, "glassfilter role=control-center n-threads=1",
                  "glassfilter role=control-center n-threads=2", n_rounds);
}

static void
print_4k_threads (Job job, int n_rounds)
{
  g_autofree char *one = capsule_scene (2, 1), *two = capsule_scene (2, 2);

  job.width *= 2;
  job.height *= 2;
  print_speed_up (job, one, two, n_rounds);
}

static void
print_gesture (Job job, const char *name, int n_rounds)
{
  g_autofree char *element =
      g_strdup_printf ("glassfilter n-threads=2 scene-file=\"%s/tests/bench/%s.scene\"",
                       g_getenv ("GLASS_SOURCE_DIR"), name);

  job = (Job){element, job.format, 1170, 2532, 4 * FPS, FPS, .kernels = job.kernels};
  stopwatch_race (&job, 1, n_rounds);
  g_print ("%.1f ms", stopwatch_wall_ms (&job, 99));
}

static void
print_drag (Job job, int n_rounds)
{
  print_gesture (job, "tab-bar-drag", n_rounds);
}

static void
print_pull (Job job, int n_rounds)
{
  print_gesture (job, "sheet-pull", n_rounds);
}

static void
print_8k (Job job, int n_rounds)
{
  job.writable = TRUE;

  Job large = job;

  large.width *= 4;
  large.height *= 4;
  print_ratio (large, job, stopwatch_cpu_ms, n_rounds);
}

static char *
grid_of_glasses (int n_glasses)
{
  GString *text = g_string_new ("glassfilter n-threads=1");

  /* Four of them are spread over the same grid as forty. */
  for (int i = 0, cell = 0; i < n_glasses; i++, cell += 40 / n_glasses + (n_glasses < 40))
    g_string_append_printf (text, " glass%d::rectangle=<%d,%d,200,132>", i, 20 + 240 * (cell % 8),
                            40 + 210 * (cell / 8));
  return g_string_free (text, FALSE);
}

static void
print_forty (Job job, int n_rounds)
{
  g_autofree char *four = grid_of_glasses (4), *forty = grid_of_glasses (40);

  job.writable = TRUE;
  job.element = four;

  Job many = job;

  many.element = forty;
  print_ratio (many, job, stopwatch_cpu_ms, n_rounds);
}

static void
print_memory (Job job, int n_rounds)
{
  job.writable = TRUE;
  stopwatch_run (&job);
  g_print (heap_is_watched () ? "%.1f MB; %g" : "not watched", job.heap_mb, job.allocations);
}

void
bench_scaling (Bench *bench)
{
  static const struct {
    const char *name, *meaning;
    void (*print) (Job job, int n_rounds);
  } rows[] = {
      {"memcpy", "A copy of the 1080p frame", print_memcpy},
      {"overlay", "`gdkpixbufoverlay` of the capsules' area, in place", print_overlay},
      {"blur-threads", "`control-center`: speed on two threads against one", print_blur_threads},
      {"4k-threads", "The capsules at 4K: the same", print_4k_threads},
      {"drag", "A tab-bar drag at 1170x2532 on two threads: 99th percentile", print_drag},
      {"pull", "A cover-sheet pull: the same", print_pull},
      {"8k", "The same capsules on an 8K frame against 1080p, in place", print_8k},
      {"forty", "40 glasses against 4, in place", print_forty},
      {"memory", "The capsules in place: working memory; allocations a frame", print_memory},
  };
  g_autofree char *scene = capsule_scene (1, 1);

  for (guint row = 0, n_printed = 0; row < G_N_ELEMENTS (rows); row++) {
    if (!bench_wants (bench, "scaling", rows[row].name))
      continue;
    if (n_printed++ == 0 && bench->n_formats == 2)
      g_print ("\n| Job | What is measured | NV12 | BGRA |\n|---|---|---|---|\n");
    g_print ("| `%s` | %s |", rows[row].name, rows[row].meaning);
    for (int i = 0; i < bench->n_formats; i++) {
      g_print (" ");
      rows[row].print ((Job){scene, bench->formats[i], 1920, 1080, N_FRAMES, FPS,
                             .kernels = bench->sets[bench->n_sets - 1]->name},
                       bench->n_rounds);
      g_print (" |");
    }
    g_print ("\n");
  }
}
