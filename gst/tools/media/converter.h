/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes frames of any format upright and of one format. A picture of another shape gets black
 * bars, and one that is only a pixel or so too large is cropped. */
#pragma once

#include "media/format.h"

typedef struct Converter Converter;

/* Colours are converted only with `to_srgb`, which also tone-maps HDR. */
Converter *converter_new (const Format *target, gboolean to_srgb);
void converter_free (Converter *converter);

/* Takes `frame`. One that needs no change comes back with the same memory. */
AVFrame *converter_run (Converter *converter, AVFrame *frame);
