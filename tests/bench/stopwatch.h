/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Times an element on one picture, pushed again and again. */
#pragma once

#include <gst/check/gstharness.h>
#include <gst/video/video.h>

#define MAX_FRAMES 4000

typedef struct {
  const char *element; /* In gst-launch syntax. */
  GstVideoFormat format;
  int width, height;
  int n_frames, fps;
  gboolean writable; /* Otherwise the element has to copy each frame. */
  /* Optional: changes the element before each frame. That is timed only with `change_is_timed`. */
  void (*change) (GstElement *element, int frame);
  /* Optional: the caption that starts at a frame, or NULL. The element is a text overlay. */
  const char *(*caption) (int frame);
  /* Optional: attaches a frame's regions of interest. */
  void (*detect) (GstBuffer *buffer, int frame);
  const char *kernels;     /* Optional: a value for GLASS_KERNELS. */
  const char *colorimetry; /* Optional. */
  gboolean change_is_timed;

  /* Each frame's least time in any round. The first frame, which sets things up, is left out. */
  int n_rounds;
  float cpu_ms[MAX_FRAMES], wall_ms[MAX_FRAMES];
  double allocations; /* For each frame of the second half. */
  double heap_mb;     /* What the element holds at the end. */
} Job;

#define CAPTION_FRAMES 45

/* Runs a round of the job in a new process, so that it finds no cache filled by an earlier one. */
void stopwatch_run (Job *job);
/* The jobs take turns, so that a busy spell falls on no job alone. */
void stopwatch_race (Job *jobs, int n_jobs, int n_rounds);

/* A percentile of the frames' times: 50 is the median, and 100 the worst. */
double stopwatch_cpu_ms (const Job *job, int percent);
double stopwatch_wall_ms (const Job *job, int percent);

double stopwatch_memcpy_ms (GstVideoFormat format, int width, int height);
