/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The reference renderer's pyramid: see GlassBackdrop. */
#pragma once

#include "picture.h"
#include "referenceoutline.h"

typedef struct Backdrop Backdrop;

/* It borrows `picture`. */
Backdrop *backdrop_new (const GlassPane *pane, const GlassPlan *plan, const Picture *picture);
void backdrop_free (Backdrop *backdrop);

/* Bilinear within levels, and linear between them. The colour has 1 for white. */
void backdrop_read (Backdrop *backdrop, Vector point, float level, float colour[3]);
/* At the levels of the face's curve. */
void backdrop_read_for_lens (Backdrop *backdrop, Vector point, float colour[3]);
