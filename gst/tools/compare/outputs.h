/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The files that a run writes. None appears under its name before outputs_finish (). */
#pragma once

#include "report/report.h"

/* The paths are those to write for now; NULL for what was not asked for. */
typedef struct {
  const char *scene_path, *picture_path;
  GPtrArray *report_paths;
  VideoWriter *writer;
} Outputs;

/* Fails, before any work is done, where a file cannot be written or is an input. */
Outputs *outputs_open (const Options *options, GError **error);
void outputs_free (Outputs *outputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Outputs, outputs_free)

/* `comparison` may be NULL: it adds the remaining error, as a comment. */
gboolean outputs_write_scene (Outputs *outputs, const Fit *fit, const Comparison *comparison,
                              GError **error);
gboolean outputs_finish (Outputs *outputs, const Report *report, GError **error);
