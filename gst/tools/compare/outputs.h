/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The files that a run writes. None appears under its name before outputs_finish (). */
#pragma once

#include "media/encoder.h"
#include "report/report.h"

/* The paths are those to write for now; NULL for what was not asked for. */
typedef struct {
  const Report *report;
  const char *scene_path, *view_path, *report_paths[MAX_REPORTS];
  Muxer *muxer;     /* NULL unless a video is written. */
  Encoder *encoder; /* From its first frame. */
} Outputs;

/* Ends the program, before any work is done, where a file cannot be written or is an input. */
Outputs outputs_open (const Report *report);

/* Adds a frame to the video, at the capture's own time. */
void outputs_add_frame (const Pair *pair, double time_s, double duration_s, gpointer outputs);
void outputs_finish (Outputs *outputs);
