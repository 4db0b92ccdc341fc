/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The reference renderer: the definition of how a plan is drawn, and the oracle for the others. */
#pragma once

#include "model/colourspace.h"
#include "model/plan.h"
#include "picture.h"

/* On ordinary SDR video, or on extended-range signal. */
void reference_draw (const GlassPlan *plan, Picture *frame);
/* The layer that begins at pane `first`, whose glass sees `input`. Returns where the next begins.
 */
guint reference_draw_layer (const GlassPlan *plan, guint first, const Picture *input,
                            Picture *frame);

/* On any video: `frame` is its R'G'B'. */
void reference_draw_on_video (const GlassPlan *plan, const GstVideoColorimetry *colorimetry,
                              Picture *frame);
/* HDR as extended-range signal, with 255 for white. */
Picture *reference_extend (const Picture *frame, const GstVideoColorimetry *colorimetry);
