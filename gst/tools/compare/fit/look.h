/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds what a glass is made of, by rendering each role until one looks like the capture. */
#pragma once

#include "fit/subject.h"

typedef struct {
  Glass glass;
  double cost;      /* See patch_cost (). */
  double explained; /* See patch_explained (). */
} Look;

/* What is known before any render. */
typedef enum {
  LOOK_DOUBTFUL, /* It may not be glass at all, so a poor start is not followed up. */
  LOOK_LIKELY,
  LOOK_SHARP, /* The outline is right to a pixel or so. */
} LookPrior;

/* The glass at about `outline`, with that outline refined. `role` may be NULL, for any. */
Look look_find (const Subject *subject, Outline outline, const char *role, LookPrior prior);

/* The same material, with its outline searched for as thoroughly. */
Look look_refine (const Subject *subject, Glass glass);

/* The best of the roles that cover the frame, and the cover sheet. */
Look look_find_backdrop (const Subject *subject);
