/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* HDR as an sRGB picture, to be looked at and not measured. */
#pragma once

#include "media/picture.h"

/* `frame` is PQ or HLG in BT.2020. The picture is scaled to `width`. */
Picture *tonemap (const GstVideoFrame *frame, int width);
