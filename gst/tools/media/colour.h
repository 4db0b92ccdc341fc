/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From what phones write to sRGB. */
#pragma once

#include "media/picture.h"

/* Converts in place from an ICC profile. */
gboolean colour_apply_profile (Picture *picture, const guint8 *profile, gsize size, GError **error);

/* Turns decoded frames of one format into pictures of one size. */
typedef struct ColourConverter ColourConverter;

ColourConverter *colour_converter_new (const GstVideoInfo *info, int width, int height);
void colour_converter_free (ColourConverter *converter);
Picture *colour_converter_run (ColourConverter *converter, const GstVideoFrame *frame);
