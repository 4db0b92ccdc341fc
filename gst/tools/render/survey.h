/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a video file holds, from one pass that decodes nothing. A muxer has to know all of its
 * tracks and chapters before the first frame. */
#pragma once

#include "chapters.h"

typedef enum {
  TRACK_VIDEO,
  TRACK_AUDIO,
  TRACK_SUBTITLES,
  TRACK_OTHER,
} TrackKind;

/* Times are running times. */
typedef struct {
  TrackKind kind;
  int number; /* From 1, among those of its kind. */
  char *stream_id;
  GstCaps *caps; /* As it is stored. */
  GstTagList *tags;
  GstToc *toc;                    /* Or NULL. */
  GstSegment segment;             /* Its last. */
  GstClockTime start, end;        /* GST_CLOCK_TIME_NONE and 0 if it has no timed data. */
  GstClockTime shortest, longest; /* Of the durations that its buffers state. */
  GPtrArray *cues;                /* The GstBuffers of a subtitle track. */
  guint n_buffers;
  int rate, channels;      /* The most that its sound has. */
  gboolean changes_format; /* In either of those, as a broadcast's may. */
} Track;

typedef struct {
  GPtrArray *tracks;
  const Track *video;    /* The one that is drawn on. */
  GstClockTime start;    /* Of the earliest picture or sound, which is the output's 0. */
  GstClockTime duration; /* From there to the end of `video`; 0 if unknown. */
  GArray *chapters;      /* Their times count from `start`. */
} Survey;

/* Warns of all that no output can keep. */
Survey *survey_new (const char *path);
void survey_free (Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Survey, survey_free)

/* Whether a stream that has a decoder is to be decoded. */
typedef gboolean (*DecodeFunc) (GstPad *pad, const GstCaps *caps, gconstpointer data);

/* Adds a decodebin that reads the file, and returns it. Its pads are the survey's tracks. */
GstElement *survey_add_reader (GstElement *pipeline, const char *path, DecodeFunc decodes,
                               gconstpointer data);
/* The track on a pad of such a reader, or NULL. */
const Track *survey_find (const Survey *survey, GstPad *pad);

/* Such as "sound track 2 (AC-3)". */
char *track_describe (const Track *track);
void track_warn_left_out (const Track *track, const char *reason);
