/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The reference renderer: the definition of how a plan is drawn, and the oracle for the others. */
#pragma once

#include "model/colourspace.h"
#include "model/plan.h"
#include "picture.h"

/* Draws the layer that begins at pane `first`, whose glass sees `input`, on ordinary SDR video or
 * on extended-range signal. A pane that reads what the layer has drawn sees it as the
 * format `subsampled` holds it, if that is given. Returns where the next layer begins. */
guint reference_draw_layer (const GlassPlan *plan, guint first, const Picture *input,
                            Picture *frame, const GstVideoInfo *subsampled);
/* The picture as a frame of this format gives it back. */
void reference_round_trip (Picture *picture, const GstVideoInfo *info);

/* On any video: `frame` is its R'G'B'. Each layer is stored in the format `subsampled`, if given,
 * before the next one reads it: that one sees a colour edge only as sharply as chroma holds it. */
void reference_draw_on_video (const GlassPlan *plan, const GstVideoColorimetry *colorimetry,
                              const GstVideoInfo *subsampled, Picture *frame);
/* HDR as extended-range signal, with 255 for white. */
Picture *reference_extend (const Picture *frame, const GstVideoColorimetry *colorimetry);
