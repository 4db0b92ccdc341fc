/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a colour profile, wide primaries or HDR to sRGB. */
#pragma once

#include "media/format.h"

#define HDR_PIXELS AV_PIX_FMT_GBRP12LE

/* Keeps its tables from one frame to the next. */
typedef struct Colours Colours;

Colours *colours_new (void);
void colours_free (Colours *colours);

/* SDR video with primaries near sRGB's is taken to be sRGB, as a phone's screen shows it. */
gboolean colours_differ_from_srgb (const AVFrame *frame);
/* Takes `frame`, which is in HDR_PIXELS if it is HDR, and otherwise BGRA. Returns BGRA. */
AVFrame *colours_to_srgb (Colours *colours, AVFrame *frame);
