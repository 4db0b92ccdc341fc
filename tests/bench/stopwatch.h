/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Times an element on one frame, pushed again and again at 120 fps of stream time. */
#pragma once

#include <gst/video/video.h>

/* For one frame. Times are medians but for `slow_ms`. */
typedef struct {
  double cpu_ms, wall_ms;
  double slow_ms; /* The 99th percentile, by the clock. */
  double allocations;
  double heap_mb; /* What the element holds while it runs. */
} Timing;

typedef struct {
  const char *element; /* In gst-launch syntax. */
  GstVideoFormat format;
  int width, height;
  gboolean writable; /* Otherwise the element has to copy each frame. */
  /* Optional: changes the element before each frame, off the clock. */
  void (*move) (GstElement *element, int frame);
  int n_frames;
  const char *kernels; /* Optional: a value for GLASS_KERNELS. */
  Timing best;
} Job;

/* The jobs take turns, and each keeps its best, so that a busy spell falls on no job alone. */
void stopwatch_race (Job *jobs, int n_jobs, int n_rounds);
double stopwatch_memcpy_ms (GstVideoFormat format, int width, int height);
