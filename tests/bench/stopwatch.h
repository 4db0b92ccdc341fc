/* Times an element on one frame, pushed again and again at 120 fps of stream time. */
#pragma once

#include <gst/video/video.h>

typedef struct {
  const char *element; /* In gst-launch syntax. */
  GstVideoFormat format;
  int width, height;
  gboolean writable; /* Otherwise the element has to copy each frame. */
  /* Optional: changes the element before each frame, off the clock. */
  void (*move) (GstElement *element, int frame);
  int n_frames;
} Job;

/* For one frame. Times are medians but for `slow_ms`. */
typedef struct {
  double cpu_ms, wall_ms;
  double slow_ms; /* The 99th percentile, by the clock. */
  double allocations;
  double heap_mb; /* What the element holds while it runs. */
} Timing;

Timing stopwatch_run (Job job);
double stopwatch_memcpy_ms (GstVideoFormat format, int width, int height);
