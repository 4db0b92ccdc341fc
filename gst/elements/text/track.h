/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The text pad: it collects cues on its own thread, and keeps them in step with the video. */
#pragma once

#include "engine.h"

typedef struct GlassTextTrack GlassTextTrack;

/* Takes over the pad's functions. The pad has its element already. */
GlassTextTrack *glass_text_track_new (GstPad *pad);
void glass_text_track_free (GlassTextTrack *track);

/* Stopping ends every wait, and forgets the stream. */
void glass_text_track_set_running (GlassTextTrack *track, gboolean is_running);

/* Takes every event that passes along the video, in either direction. */
void glass_text_track_hear_video (GlassTextTrack *track, GstEvent *event);

/* The rest is for the video's thread. */

/* A timestamp of the video, on the time line of the cues. */
GstClockTimeDiff glass_text_track_time (GlassTextTrack *track, const GstSegment *segment,
                                        GstClockTime timestamp);

/* As glass_captions_at (). Unless one of the streams is live, it first waits for the text to
 * reach `now`. */
GlassScene *glass_text_track_scene (GlassTextTrack *track, GstPad *video_pad, GstClockTimeDiff now,
                                    const GlassCaptionStyle *style);

/* Warns, once, if the video ends at `end` before the first cue begins. */
void glass_text_track_check_end (GlassTextTrack *track, GstClockTimeDiff end);
