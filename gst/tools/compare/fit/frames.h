/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The footage as the fit sees it: each frame as a Subject, at the size of the smaller file. */
#pragma once

#include "fit/scene.h"
#include "footage.h"

typedef struct {
  Footage *footage;
  Subject subject;
  SceneFrame scene;
  double time_s; /* Of the scene. */

  /* Private. */
  Picture *backdrop, *capture;
  Renderer *start; /* Plays the scene that says where to look, if there is one. */
} Frames;

/* `start_path` may be NULL. */
Frames *frames_new (Footage *footage, const RenderSettings *settings, const char *start_path,
                    GError **error);
void frames_free (Frames *frames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Frames, frames_free)

/* In px of the backdrop per pt. */
void frames_set_scale (Frames *frames, double scale);

/* Takes the next frame that has a backdrop and a time in the scene, and shows `task` as progress.
 * FALSE at the end, or with `error` set. Rewind the footage first. */
gboolean frames_next (Frames *frames, const char *task, GError **error);
gboolean frames_go_to (Frames *frames, double time_s, GError **error);

/* Rebuilds the subject's backdrop around `outlines`, unless it was given. Those for which it cannot
 * move to `unknown`. Both are arrays of Outline. */
void frames_rebuild (Frames *frames, GArray *outlines, GArray *unknown);

/* An array of Outline: the glass that the start scene has in this frame. */
GArray *frames_start_outlines (const Frames *frames);
