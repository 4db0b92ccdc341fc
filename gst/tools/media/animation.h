/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The frames of an animated GIF, through gdk-pixbuf. GStreamer's own GIF demuxer never reports the
 * end of the file, and its decoder gives every frame the same time. */
#pragma once

#include <gst/gst.h>

typedef struct Animation Animation;

/* NULL unless the file is a GIF with more than one frame. */
Animation *animation_open (const char *path);
void animation_free (Animation *animation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Animation, animation_free)

/* The next frame, timed, or NULL after the last. An animation that loops is played once. */
GstSample *animation_pull (Animation *animation);
GstClockTime animation_duration (const Animation *animation);
