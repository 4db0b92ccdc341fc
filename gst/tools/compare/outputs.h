/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The files that a run writes. None appears under its name before outputs_finish (). */
#pragma once

#include "report/report.h"
#include "report/sides.h"
#include "report/viewer.h"

/* The paths are those to write for now; NULL for what was not asked for. */
typedef struct {
  const char *scene_path, *picture_path;
  GPtrArray *report_paths;
  VideoWriter *writer;
  SideStyle style;
  char *names[2];
} Outputs;

/* Fails, before any work is done, where a file cannot be written or is an input. */
Outputs *outputs_open (const Options *options, const Footage *footage, GError **error);
void outputs_free (Outputs *outputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Outputs, outputs_free)

/* Once the report has a comparison, the scene gets the remaining error as a comment. */
gboolean outputs_write_scene (Outputs *outputs, const Report *report, GError **error);
/* Has the task show its frames to the video, if one is written. */
void outputs_watch (Outputs *outputs, const Report *report, ComparisonTask *task);
gboolean outputs_finish (Outputs *outputs, const Report *report, GError **error);
