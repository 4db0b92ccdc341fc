/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The INPUT argument: a video, an animated GIF, a picture, or one of glasstestsrc's patterns. */
#pragma once

#include "media/animation.h"
#include "media/picture.h"

/* At most one of `still`, `animation` and `pattern` is set. With none, `path` is a video. */
typedef struct {
  const char *path;
  Picture *still;
  Animation *animation;
  const char *pattern;
} Input;

/* Also keeps the file from being overwritten. */
Input input_open (const char *path);
void input_clear (Input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Input, input_clear)

static inline gboolean
input_is_video (const Input *input)
{
  return !input->still && !input->animation && !input->pattern;
}

typedef struct {
  GstElement *source;
  GstCaps *caps;        /* The source's; for the caller to free. */
  GstElement *repeater; /* Not linked. It makes a video of a picture's one frame. Or NULL. */
} Frames;

/* For an input that is not a video. A picture or a pattern lasts for `still_duration`. */
Frames input_add_frames (Input *input, GstElement *pipeline, GstClockTime still_duration);

/* The frame that shows `time` after the first, upright. */
GstSample *input_frame_at (Input *input, GstClockTime time);
