/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* With interlace-mode=alternate each buffer holds one field, while the renderers draw on whole
 * frames. So the field is put into both fields of a frame, and taken out again afterwards. */
#pragma once

#include <gst/video/video.h>

/* Makes an interleaved frame for fields of `info`. It is not mapped, and must not be unmapped. */
GstVideoFrame *glass_fields_new_frame (const GstVideoInfo *info);
void glass_fields_free_frame (GstVideoFrame *frame);

void glass_fields_weave (const GstVideoFrame *field, GstVideoFrame *frame);
/* The flags of the field's buffer say which one it is. */
void glass_fields_extract (const GstVideoFrame *frame, GstVideoFrame *field);
