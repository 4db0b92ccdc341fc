/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The shapes in one frame, each with what speaks for its being glass. */
#pragma once

#include "outline/tabs.h"

/* Authored. An outline with less may be pieced together from others. */
#define CLEAR_SUPPORT 0.68

typedef enum {
  EVIDENCE_NONE,
  EVIDENCE_RAISED,  /* It is a lens, if it also comes and goes. See RIM_RAISED. */
  EVIDENCE_LIFTED,  /* It is a lens: it has outgrown the control that it lies on. */
  EVIDENCE_CHANGED, /* It is not in the backdrop. It is glass if a render explains it. */
  EVIDENCE_RIM,
  EVIDENCE_HINT,
} Evidence;

typedef struct {
  double time_s;
  Outline outline;
  Evidence evidence;
  float face;     /* Its level. */
  float contrast; /* In levels. It grows as the glass forms. */
  float support;  /* See Shape. */
  float missed_s; /* How long its track had been without it. */
  Tabs tabs;
  Outline indicator;     /* If it has tabs. */
  gboolean is_indicator; /* Of a tab bar. */
  gboolean is_under;     /* A larger glass covers a part of it. */
} Sighting;

/* The pictures have one size. */
typedef struct {
  const Picture *capture, *backdrop; /* There may be no backdrop. */
  const GArray *hints; /* Outline, near each of which glass is said to be. May be NULL. */
  double scale, time_s;
} Frame;

/* An array of Sighting, for the shapes that lie in `box`. `known` is as for shapes_find (). */
GArray *sightings_find (const Frame *frame, Box box, const GArray *known);
