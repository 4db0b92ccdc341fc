/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The input files. The capture and its backdrop are read in step. */
#pragma once

#include "options.h"
#include "renderer.h"
#include "source.h"

typedef enum {
  BACKDROP_FILE,
  BACKDROP_FRAME,   /* One frame of the capture. */
  BACKDROP_REBUILT, /* For each frame, by whoever knows where the glass is. */
} BackdropKind;

typedef struct {
  const Options *options;
  Source *backdrop, *capture; /* A backdrop that is to be rebuilt is the capture's first frame. */
  Source *against;            /* May be NULL. */
  BackdropKind backdrop_kind;
  /* Our side of a comparison is the capture's own picture, except where there is glass. */
  gboolean borrows_backdrop;
  double zoom_x, zoom_y;     /* px of the capture for each of the backdrop. */
  double from_s, to_s;       /* The part of the capture that is read, in its own time. */
  double offset_s;           /* The capture's time, less the time of the backdrop and the scene. */
  const char *offset_source; /* "given", "found", or "none" where nothing tells it. */
  RenderSettings settings;   /* Filled in as they are found. */
  Renderer *sketcher;        /* For guesses at one glass. */
} Footage;

/* Containers round timestamps, to 1/600 s in QuickTime: frames this near begin together. */
#define SAME_TIME_S 0.002
/* A frame of the capture that is stamped this near one of the backdrop is that one. Authored. */
#define JITTER_S 0.004

/* A simulator writes a frame for each layer that changes, a few ms apart. One that comes so soon
 * after the last that was used, and does not stay, is not worth a search for glass. Nor is one
 * within `least_s`. Authored. */
static inline gboolean
frame_is_fleeting (double used_s, double time_s, double next_s, double least_s)
{
  return time_s - used_s < MAX (least_s, 0.012) && next_s - time_s < 0.04;
}

Footage *footage_open (const Options *options);
void footage_close (Footage *footage);

/* Each goes to a frame of the capture, and to the backdrop's frame that is showing then: the first,
 * the one at a time, and the next. The last is FALSE at the end. */
void footage_rewind (Footage *footage);
void footage_go_to (Footage *footage, double time_s);
gboolean footage_next (Footage *footage);

gboolean footage_is_last (const Footage *footage);
/* px of the capture per pt. */
double footage_scale (const Footage *footage);
/* The scene's time at a time of the capture. A moving backdrop has to be there. */
double footage_scene_time_s (const Footage *footage, double time_s);
/* The capture's time less that of --against, by the clocks that the two files state. */
double footage_against_offset_s (const Footage *footage);
/* FALSE before a moving backdrop begins, and after it ends. */
gboolean footage_has_backdrop (const Footage *footage);
/* The backdrop's current frame, at the capture's size. */
Picture *footage_backdrop (const Footage *footage);
/* Shows how much of the capture has been read. */
void footage_show_progress (const Footage *footage, const char *what);

/* For a video that does not state its Y'CbCr matrix, takes the one that agrees best with the other
 * file. The offset must be known. */
void footage_match_matrices (Footage *footage);
