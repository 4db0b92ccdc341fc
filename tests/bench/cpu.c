/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The CPU renderer's benchmark; docs/performance.md explains its rows.
 * Usage: bench-cpu BASELINE-SCRIPT [SECTION...] */
#include <glib/gstdio.h>
#include <math.h>

#include "heap.h"
#include "stopwatch.h"

#define N_FRAMES 200
#define N_ROUNDS 3
/* A ratio near its target needs a quiet spell on both sides. */
#define N_RATIO_ROUNDS 8

static const GstVideoFormat formats[] = {GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_BGRA};
/* The scene of ffmpeg_peer.py. */
static const int capsules[4][4] = {
    {510, 880, 900, 140}, {720, 60, 480, 132}, {60, 60, 132, 132}, {1728, 60, 132, 132}};

static const char *baseline_script;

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

static Job
job_1080p (const char *element, GstVideoFormat format)
{
  return (Job){element, format, 1920, 1080, .n_frames = N_FRAMES};
}

/* Lowers `least_ms`, which is in the script's order: glass, then backdrop, each in both formats. */
static void
run_baseline (double least_ms[4])
{
  g_autofree char *output = NULL;

  if (!g_spawn_sync (NULL, (char *[]){(char *) baseline_script, NULL}, NULL, G_SPAWN_DEFAULT, NULL,
                     NULL, &output, NULL, NULL, NULL))
    g_error ("Cannot run %s", baseline_script);

  g_auto (GStrv) lines = g_strsplit (output, "\n", 0);

  if (g_strv_length (lines) < 4)
    g_error ("The baseline needs ffmpeg, python3-numpy and python3-pil");
  for (int i = 0; i < 4; i++)
    least_ms[i] = MIN (least_ms[i], g_ascii_strtod (lines[i] + strlen ("backdrop nv12"), NULL));
}

static void
bench_baseline (void)
{
  const char *names[] = {"Four capsules, still", "Four capsules, moving", "`control-center`"};
  const char *kernels[] = {"orc", "avx2", NULL};
  g_autofree char *scene = capsule_scene (1, 1);
  double baseline_ms[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
  Job jobs[6][G_N_ELEMENTS (kernels)];

  for (int row = 0; row < 6; row++)
    for (guint set = 0; set < G_N_ELEMENTS (kernels); set++) {
      jobs[row][set] = job_1080p (row < 4 ? scene : "glassfilter n-threads=1 role=control-center",
                                  formats[row % 2]);
      jobs[row][set].move = row / 2 == 1 ? move_capsules : NULL;
      jobs[row][set].kernels = kernels[set];
    }
  for (int round = 0; round < N_ROUNDS; round++) {
    run_baseline (baseline_ms);
    for (int row = 0; row < 6; row++)
      stopwatch_race (jobs[row], G_N_ELEMENTS (kernels), 1);
  }

  g_print ("| CPU ms a frame | Format | ffmpeg | ORC alone | Up to AVX2 | Fastest |\n");
  for (int row = 0; row < 6; row++) {
    double peer_ms = baseline_ms[row / 4 * 2 + row % 2];

    g_print ("| %s | %s | %.2f |", names[row / 2], gst_video_format_to_string (formats[row % 2]),
             peer_ms);
    for (const Job *job = jobs[row]; job < jobs[row] + G_N_ELEMENTS (kernels); job++)
      g_print (" %.2f (%.1fx) |", job->best.cpu_ms, peer_ms / job->best.cpu_ms);
    g_print ("\n");
  }
}

/* A translucent picture with the area of the capsules' rectangles. */
static void
bench_yardsticks (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "overlay.svg", NULL);
  g_autofree char *overlay = g_strdup_printf ("gdkpixbufoverlay location=\"%s\"", path);

  g_file_set_contents (path,
                       "<svg xmlns='http://www.w3.org/2000/svg' width='900' height='249'>"
                       "<rect width='900' height='249' fill='white' opacity='0.5'/></svg>",
                       -1, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    Job job = job_1080p (overlay, formats[i]);
    double copy_ms = stopwatch_memcpy_ms (job.format, job.width, job.height);

    job.writable = TRUE;
    stopwatch_race (&job, 1, N_ROUNDS);
    g_print ("%s: frame memcpy %.2f ms; with gdkpixbufoverlay of the capsules' area %.2f ms\n",
             gst_video_format_to_string (job.format), copy_ms, copy_ms + job.best.cpu_ms);
  }
  g_remove (path);
  g_rmdir (folder);
}

static void
print_speed_up (const char *name, Job job, const char *on_two_threads)
{
  Job jobs[] = {job, job};

  jobs[1].element = on_two_threads;
  stopwatch_race (jobs, 2, N_RATIO_ROUNDS);
  g_print ("%s, %s: %.2f ms on one thread, %.2f on two (%.2fx)\n", name,
           gst_video_format_to_string (job.format), jobs[0].best.wall_ms, jobs[1].best.wall_ms,
           jobs[0].best.wall_ms / jobs[1].best.wall_ms);
}

static void
bench_threads (void)
{
  g_autofree char *one = capsule_scene (2, 1), *two = capsule_scene (2, 2);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    print_speed_up ("control-center at 1080p",
                    job_1080p ("glassfilter role=control-center n-threads=1", formats[i]),
                    "glassfilter role=control-center n-threads=2");
    print_speed_up ("Four capsules at 4K", (Job){one, formats[i], 3840, 2160, .n_frames = N_FRAMES},
                    two);
  }
}

static void
bench_gestures (void)
{
  const char *names[] = {"tab-bar-drag", "sheet-pull"};

  for (int row = 0; row < 4; row++) {
    g_autofree char *element =
        g_strdup_printf ("glassfilter n-threads=2 scene-file=\"%s/tests/bench/%s.scene\"",
                         g_getenv ("GLASS_SOURCE_DIR"), names[row / 2]);
    Job job = {element, formats[row % 2], 1170, 2532, .n_frames = 4 * 120}, jobs[] = {job, job};

    jobs[1].kernels = "orc";
    stopwatch_race (jobs, 2, N_ROUNDS);
    g_print ("%s at 1170x2532, %s: median %.2f ms, 99th percentile %.2f (ORC alone %.2f)\n",
             names[row / 2], gst_video_format_to_string (job.format), jobs[0].best.wall_ms,
             jobs[0].best.slow_ms, jobs[1].best.slow_ms);
  }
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
bench_scaling (void)
{
  g_autofree char *scene = capsule_scene (1, 1);
  g_autofree char *four = grid_of_glasses (4), *forty = grid_of_glasses (40);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    const char *format = gst_video_format_to_string (formats[i]);
    Job jobs[] = {{scene, formats[i], 1920, 1080, TRUE, .n_frames = N_FRAMES},
                  {scene, formats[i], 7680, 4320, TRUE, .n_frames = N_FRAMES},
                  {four, formats[i], 1920, 1080, TRUE, .n_frames = N_FRAMES},
                  {forty, formats[i], 1920, 1080, TRUE, .n_frames = N_FRAMES},
                  {"identity", formats[i], 1920, 1080, TRUE, .n_frames = N_FRAMES}};

    stopwatch_race (jobs, G_N_ELEMENTS (jobs), N_RATIO_ROUNDS);
    g_print ("%s, in place: capsules %.2f ms at 1080p, %.2f at 8K (%.2fx)\n", format,
             jobs[0].best.cpu_ms, jobs[1].best.cpu_ms, jobs[1].best.cpu_ms / jobs[0].best.cpu_ms);
    g_print ("%s, in place: 4 glasses %.2f ms, 40 glasses %.2f (%.1fx)\n", format,
             jobs[2].best.cpu_ms, jobs[3].best.cpu_ms, jobs[3].best.cpu_ms / jobs[2].best.cpu_ms);
    if (heap_is_watched ())
      g_print ("%s, in place: working memory %.1f MB; %.2f allocations a frame (identity: %.2f)\n",
               format, jobs[0].best.heap_mb, jobs[0].best.allocations, jobs[4].best.allocations);
  }
}

int
main (int argc, char **argv)
{
  static const struct {
    const char *name;
    void (*run) (void);
  } sections[] = {{"baseline", bench_baseline},
                  {"yardsticks", bench_yardsticks},
                  {"threads", bench_threads},
                  {"gestures", bench_gestures},
                  {"scaling", bench_scaling}};

  gst_init (&argc, &argv);
  g_return_val_if_fail (argc >= 2, 1);
  baseline_script = argv[1];
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    if (argc == 2 || g_strv_contains ((const char *const *) argv + 2, sections[i].name)) {
      sections[i].run ();
      g_print ("\n");
    }
  return 0;
}
