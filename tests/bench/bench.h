/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the tables of the CPU benchmark share. */
#pragma once

#include "cpu/kernels.h"
#include "stopwatch.h"

#define MAX_SETS 4

typedef struct {
  char **names; /* The jobs and tables to run; NULL is all of them. */
  gboolean found_name;
  int n_rounds;
  int n_sets, n_formats;
  const GlassKernels *sets[MAX_SETS]; /* From the slowest to the fastest. */
  GstVideoFormat formats[2];
  /* ffmpeg's four capsules, then its whole-frame blur, each in NV12 and BGRA. NaN if not timed. */
  double ffmpeg_ms[2][2];
} Bench;

/* Whether a job of a table is to be run. */
gboolean bench_wants (Bench *bench, const char *table, const char *job);
/* Prints a table's heading: `first_cells`, and a cell for each kernel set. */
void bench_print_heading (const Bench *bench, const char *first_cells);

/* The unit of cost: ffmpeg's four capsules in NV12. 1 ms if that is not timed. */
static inline double
bench_unit_ms (const Bench *bench)
{
  return isnan (bench->ffmpeg_ms[0][0]) ? 1 : bench->ffmpeg_ms[0][0];
}

/* Each prints one table of docs/performance.md. */
void bench_capsules (Bench *bench);
void bench_formats (Bench *bench);
void bench_hdr (Bench *bench);
void bench_scaling (Bench *bench);
void bench_scenes (Bench *bench);
void bench_kernels (Bench *bench);
