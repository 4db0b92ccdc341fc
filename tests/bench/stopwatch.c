/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "stopwatch.h"

#include <gst/check/gstharness.h>

#include "heap.h"
#include "now.h"

#define WARM_UP_FRAMES 10

static int
ascending (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
percentile (double *values, int n, int percent)
{
  qsort (values, n, sizeof *values, ascending);
  return values[(n - 1) * percent / 100];
}

/* Nothing that is timed depends on what the picture shows. */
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

static Timing
run (Job job)
{
  GstVideoInfo info;

  gst_video_info_set_format (&info, job.format, job.width, job.height);

  g_autoptr (GstBuffer) frame = noise (info.size);
  g_autofree double *cpu_ms = g_new (double, job.n_frames), *wall_ms = g_new (double, job.n_frames);
  g_autoptr (GstElement) element = gst_object_ref_sink (gst_parse_launch (job.element, NULL));
  gint64 heap_before = heap_bytes_in_use (), allocations = 0;
  GstHarness *harness = gst_harness_new_with_element (element, "sink", "src");

  gst_harness_set_src_caps (harness, gst_video_info_to_caps (&info));
  for (int i = -WARM_UP_FRAMES; i < job.n_frames; i++) {
    int index = MAX (i, 0);

    if (job.move)
      job.move (element, index);

    GstBuffer *input = job.writable ? g_steal_pointer (&frame) : gst_buffer_copy (frame);
    gint64 allocations_before = heap_count_allocations ();
    double cpu_before = now_ms (CLOCK_PROCESS_CPUTIME_ID), wall_before = now_ms (CLOCK_MONOTONIC);

    GST_BUFFER_PTS (input) = index * GST_SECOND / 120;
    if (gst_harness_push (harness, input) != GST_FLOW_OK)
      g_error ("%s refused a frame", job.element);
    wall_ms[index] = now_ms (CLOCK_MONOTONIC) - wall_before;
    cpu_ms[index] = now_ms (CLOCK_PROCESS_CPUTIME_ID) - cpu_before;
    allocations += i < 0 ? 0 : heap_count_allocations () - allocations_before;
    if (job.writable)
      frame = gst_harness_pull (harness);
    else
      gst_buffer_unref (gst_harness_pull (harness));
  }

  Timing timing = {percentile (cpu_ms, job.n_frames, 50), percentile (wall_ms, job.n_frames, 50),
                   percentile (wall_ms, job.n_frames, 99), (double) allocations / job.n_frames,
                   (heap_bytes_in_use () - heap_before) / 1e6};

  gst_harness_teardown (harness);
  return timing;
}

void
stopwatch_race (Job *jobs, int n_jobs, int n_rounds)
{
  for (int round = 0; round < n_rounds; round++)
    for (Job *job = jobs; job < jobs + n_jobs; job++) {
      g_setenv ("GLASS_KERNELS", job->kernels ? job->kernels : "", TRUE);

      Timing timing = run (*job);

      if (job->best.cpu_ms == 0)
        job->best = timing;
      job->best.cpu_ms = MIN (job->best.cpu_ms, timing.cpu_ms);
      job->best.wall_ms = MIN (job->best.wall_ms, timing.wall_ms);
      job->best.slow_ms = MIN (job->best.slow_ms, timing.slow_ms);
    }
}

double
stopwatch_memcpy_ms (GstVideoFormat format, int width, int height)
{
  GstVideoInfo info;
  double times_ms[101];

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
