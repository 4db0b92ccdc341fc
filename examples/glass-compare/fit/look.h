/* Finds what a glass is made of, by rendering each role until one looks like the capture. */
#pragma once

#include "fit/subject.h"

typedef struct {
  Glass glass;
  double cost;      /* See patch_cost (). */
  double explained; /* See patch_explained (). */
} Look;

/* The glass at about `outline`, with that outline refined. `role` may be NULL, for any. */
Look look_find (const Subject *subject, Outline outline, const char *role);

/* The best of the roles that cover the frame, and the cover sheet. */
Look look_find_backdrop (const Subject *subject);
