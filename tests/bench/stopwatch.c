/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "stopwatch.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "heap.h"
#include "now.h"

static int
ascending (const void *a, const void *b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

static double
percentile (const float *values, int n, int percent)
{
  g_autofree float *sorted = g_memdup2 (values, n * sizeof *values);

  qsort (sorted, n, sizeof *sorted, ascending);
  return sorted[(n - 1) * percent / 100];
}

double
stopwatch_cpu_ms (const Job *job, int percent)
{
  return percentile (job->cpu_ms + 1, job->n_frames - 1, percent);
}

double
stopwatch_wall_ms (const Job *job, int percent)
{
  return percentile (job->wall_ms + 1, job->n_frames - 1, percent);
}

/* Nothing that is timed depends much on what the picture shows. */
static GstBuffer *
noise (gsize size)
{
  GstBuffer *buffer = gst_buffer_new_and_alloc (size);
  GstMapInfo map;

  gst_buffer_map (buffer, &map, GST_MAP_WRITE);
  for (gsize i = 0; i < size; i++)
    map.data[i] = 64 + (i * 2654435761u >> 16) % 128;
  gst_buffer_unmap (buffer, &map);
  return buffer;
}

static GstBuffer *
stamp (GstBuffer *buffer, const Job *job, int frame, int n_frames)
{
  GST_BUFFER_PTS (buffer) = frame * GST_SECOND / job->fps;
  GST_BUFFER_DURATION (buffer) =
      (frame + n_frames) * GST_SECOND / job->fps - GST_BUFFER_PTS (buffer);
  return buffer;
}

static void
push_caption (const Job *job, GstHarness *captions, int frame)
{
  const char *text = job->caption (frame);

  if (text)
    gst_harness_push (
        captions, stamp (gst_buffer_new_memdup (text, strlen (text)), job, frame, CAPTION_FRAMES));
}

static void
time_frames (Job *job, GstHarness *harness, GstHarness *captions, GstBuffer **picture)
{
  gint64 allocations = 0;
  int n_steady = job->n_frames / 2;

  for (int i = 0; i < job->n_frames; i++) {
    if (job->change && !job->change_is_timed)
      job->change (harness->element, i);

    GstBuffer *input = job->writable ? g_steal_pointer (picture) : gst_buffer_copy (*picture);

    if (job->detect)
      job->detect (input, i);

    gint64 allocations_before = heap_count_allocations ();
    double cpu_before = now_ms (CLOCK_PROCESS_CPUTIME_ID), wall_before = now_ms (CLOCK_MONOTONIC);

    if (job->change && job->change_is_timed)
      job->change (harness->element, i);
    if (captions)
      push_caption (job, captions, i);
    if (gst_harness_push (harness, stamp (input, job, i, 1)) != GST_FLOW_OK)
      g_error ("%s refused a frame", job->element);

    float wall_ms = now_ms (CLOCK_MONOTONIC) - wall_before;
    float cpu_ms = now_ms (CLOCK_PROCESS_CPUTIME_ID) - cpu_before;

    job->wall_ms[i] = job->n_rounds > 0 ? MIN (job->wall_ms[i], wall_ms) : wall_ms;
    job->cpu_ms[i] = job->n_rounds > 0 ? MIN (job->cpu_ms[i], cpu_ms) : cpu_ms;
    if (i >= job->n_frames - n_steady)
      allocations += heap_count_allocations () - allocations_before;
    if (job->writable)
      *picture = gst_harness_pull (harness);
    else
      gst_buffer_unref (gst_harness_pull (harness));
  }
  job->allocations = (double) allocations / n_steady;
  job->n_rounds++;
}

/* The process ends straight after, so nothing is freed. */
static void
run_round (Job *job)
{
  GstVideoInfo info;
  GstHarness *captions = NULL;

  gst_video_info_set_format (&info, job->format, job->width, job->height);
  info.fps_n = job->fps;
  if (job->colorimetry)
    gst_video_colorimetry_from_string (&info.colorimetry, job->colorimetry);
  if (job->kernels)
    g_setenv ("GLASS_KERNELS", job->kernels, TRUE);

  GstBuffer *picture = noise (info.size);
  GstElement *element =
      gst_parse_launch_full (job->element, NULL, GST_PARSE_FLAG_FATAL_ERRORS, NULL);

  if (!element)
    g_error ("Cannot make %s", job->element);

  gint64 heap_before = heap_bytes_in_use ();
  GstHarness *harness =
      gst_harness_new_with_element (element, job->caption ? "video_sink" : "sink", "src");

  gst_harness_set_src_caps (harness, gst_video_info_to_caps (&info));
  if (job->caption) {
    captions = gst_harness_new_with_element (element, "text_sink", NULL);
    gst_harness_set_src_caps_str (captions, "text/x-raw, format=utf8");
  }
  time_frames (job, harness, captions, &picture);
  job->heap_mb = (heap_bytes_in_use () - heap_before) / 1e6;
}

void
stopwatch_run (Job *job)
{
  Job *shared = mmap (NULL, sizeof *job, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  int status = 0;

  g_assert (shared != MAP_FAILED && job->n_frames <= MAX_FRAMES);
  *shared = *job;

  pid_t child = fork ();

  if (child == 0) {
    run_round (shared);
    _exit (0);
  }
  if (child < 0 || waitpid (child, &status, 0) < 0 || status != 0)
    g_error ("Could not time %s", job->element);
  *job = *shared;
  munmap (shared, sizeof *job);
}

void
stopwatch_race (Job *jobs, int n_jobs, int n_rounds)
{
  for (int round = 0; round < n_rounds; round++)
    for (int i = 0; i < n_jobs; i++)
      stopwatch_run (&jobs[i]);
}

double
stopwatch_memcpy_ms (GstVideoFormat format, int width, int height)
{
  GstVideoInfo info;
  float times_ms[101];

  gst_video_info_set_format (&info, format, width, height);

  g_autoptr (GstBuffer) from = noise (info.size);
  g_autofree guint8 *to = g_malloc (info.size);

  for (guint i = 0; i < G_N_ELEMENTS (times_ms); i++) {
    double before = now_ms (CLOCK_PROCESS_CPUTIME_ID);

    gst_buffer_extract (from, 0, to, info.size);
    times_ms[i] = now_ms (CLOCK_PROCESS_CPUTIME_ID) - before;
  }
  return percentile (times_ms, G_N_ELEMENTS (times_ms), 50);
}
