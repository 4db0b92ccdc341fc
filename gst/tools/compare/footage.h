/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The capture and its backdrop, read in step. */
#pragma once

#include "media/source.h"

typedef struct {
  Source *backdrop, *capture;
  double offset_s; /* The capture's time, less the time of the backdrop and the scene. */
  gboolean started;
} Footage;

/* Containers round timestamps, to 1/600 s in QuickTime: frames this near begin together. */
#define SAME_TIME_S 0.002
#define NO_COMMON_TIME "At this offset, the capture and the backdrop have no time in common"

Footage *footage_open (const char *backdrop_path, const char *capture_path, GError **error);
void footage_free (Footage *footage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Footage, footage_free)

/* Goes to before the first frame. */
gboolean footage_rewind (Footage *footage, GError **error);
/* Goes to the capture's next frame, and the backdrop's frame that is showing then. FALSE at the
 * end, or with `error` set. */
gboolean footage_next (Footage *footage, GError **error);

double footage_scene_time_s (const Footage *footage);
/* FALSE before a moving backdrop begins, and after it ends. */
gboolean footage_has_backdrop (const Footage *footage);
/* How much of the capture has been read, from 0 to 1. */
double footage_progress (const Footage *footage);

/* For a video that does not state its Y'CbCr matrix, takes the one that agrees best with the other
 * file. The offset must be known. */
gboolean footage_match_matrices (Footage *footage, GError **error);
