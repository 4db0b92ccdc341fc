/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Where a capture differs from a picture by more than encoding and scaling would make it. */
#pragma once

#include "picture.h"

/* Authored. */
#define SMALLEST_GLASS_PT 10

typedef struct {
  double fraction; /* Of the frame, from 0 to 1. */
  GArray
      *boxes; /* Box around each change that could be a glass, the likeliest first. They overlap. */
} Changes;

Changes changes_find (const Picture *expected, const Picture *capture, double scale);
void changes_clear (Changes *changes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Changes, changes_clear)

/* The backdrop times the factor that makes most of it the capture, as under a menu. A reference to
 * the backdrop itself if no factor below 1 does better. */
Picture *changes_dim_to_match (const Picture *backdrop, const Picture *capture);

/* Makes `expected` agree with the capture on a glass, and within `reach_px` of it wherever only a
 * shadow differs. */
void changes_excuse (Picture *expected, const Picture *capture, Outline glass, int reach_px);
