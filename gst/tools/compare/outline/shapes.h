/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the rounded rectangles in a picture from its edges, whatever they are made of. */
#pragma once

#include "outline/luma.h"

/* Authored. */
#define SMALLEST_SHAPE_PT 20
#define CLOSED_SUPPORT 0.55

typedef struct {
  Outline outline; /* Good to about a pt. */
  double support;  /* How much of it has an edge, up to 1. */
} Shape;

/* The directions of the edges in a part of a picture. */
typedef struct Edges Edges;

/* Coarse ones, of up to 1 pt, are quicker, and serve to follow glass that is known. */
Edges *edges_new (const Luma *luma, Box box, gboolean is_coarse);
void edges_free (Edges *edges);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Edges, edges_free)

/* The best shape that small steps lead to from `outline`. */
Shape shape_near (const Edges *edges, Outline outline);

/* An array of Shape, the best first: each that has an edge nearly all the way round. `known` is an
 * array of Outline where shapes were a moment ago. Less is asked of one that is still near there.
 */
GArray *shapes_find (const Edges *edges, const GArray *known);
