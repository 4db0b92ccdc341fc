/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The input files. The capture and its backdrop are read in step. */
#pragma once

#include "options.h"
#include "source.h"

typedef enum {
  BACKDROP_FILE,
  BACKDROP_FRAME,   /* One frame of the capture. */
  BACKDROP_REBUILT, /* For each frame, by whoever knows where the glass is. */
} BackdropKind;

typedef struct {
  Source *backdrop, *capture; /* A backdrop that is to be rebuilt gives only its size. */
  Source *against;            /* May be NULL. */
  BackdropKind backdrop_kind;
  double from_s, to_s; /* The part of the capture that is read, in its own time. */
  double offset_s;     /* The capture's time, less the time of the backdrop and the scene. */
  gboolean started;
} Footage;

/* Containers round timestamps, to 1/600 s in QuickTime: frames this near begin together. */
#define SAME_TIME_S 0.002
/* A frame of the capture that is stamped this near one of the backdrop is that one. Authored. */
#define JITTER_S 0.004

/* A simulator writes a frame for each layer that changes, a few ms apart. One that comes so soon
 * after the last that was used, and does not stay, is not worth a search for glass. Authored. */
static inline gboolean
frame_is_fleeting (double used_s, double time_s, double next_s)
{
  return time_s - used_s < 0.012 && next_s - time_s < 0.04;
}

#define NO_COMMON_TIME "At this offset, the capture and the backdrop have no time in common"

Footage *footage_open (const Options *options, GError **error);
void footage_free (Footage *footage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Footage, footage_free)

/* Goes to before the first frame. */
void footage_rewind (Footage *footage);
/* Goes to the frame that is showing at a time of the capture. */
void footage_go_to (Footage *footage, double time_s);
/* Goes to the capture's next frame, and the backdrop's frame that is showing then. FALSE at the
 * end. */
gboolean footage_next (Footage *footage);

/* Whether our side of a comparison is the capture's own picture, except where there is glass. */
static inline gboolean
footage_borrows_backdrop (const Footage *footage)
{
  return footage->backdrop_kind == BACKDROP_REBUILT && !footage->against;
}

static inline Outline
footage_in_capture_px (const Footage *footage, Outline outline)
{
  return outline_scale (outline, (double) footage->capture->width / footage->backdrop->width,
                        (double) footage->capture->height / footage->backdrop->height);
}

static inline Outline
footage_in_backdrop_px (const Footage *footage, Outline outline)
{
  return outline_scale (outline, (double) footage->backdrop->width / footage->capture->width,
                        (double) footage->backdrop->height / footage->capture->height);
}

gboolean footage_is_last (const Footage *footage);
double footage_scene_time_s (const Footage *footage);
/* The capture's time less that of --against, by the clocks that the two files state. */
double footage_against_offset_s (const Footage *footage);
/* FALSE before a moving backdrop begins, and after it ends. */
gboolean footage_has_backdrop (const Footage *footage);
/* How much of the capture has been read, from 0 to 1. */
double footage_progress (const Footage *footage);

/* For a video that does not state its Y'CbCr matrix, takes the one that agrees best with the other
 * file. The offset must be known. */
void footage_match_matrices (Footage *footage);
