/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The command line. */
#pragma once

#include <glib-object.h>

#define MAX_REPORTS 2

/* As glasscompare's. */
typedef enum {
  VIEW_SIDE_BY_SIDE,
  VIEW_WIPE,
  VIEW_BLINK,
  VIEW_DIFFERENCE,
} ViewMode;

typedef enum {
  LIMIT_RMS,
  LIMIT_LAG,
  LIMIT_MOTION_ERROR,
  LIMIT_DROPPED,
  N_LIMITS
} Limit;

typedef struct {
  char *backdrop, *capture, *against, *scene_file;
  char *fit;        /* Where the fitted scene goes; NULL if it is not kept. */
  char *scene_name; /* For reports: that of the scene that is compared, in UTF-8, or NULL. */
  char *output;
  ViewMode mode;
  const GEnumValue *profile; /* With `finds_profile`, the filter's default. */
  char **reports;
  GArray *hints; /* Outline, for each --glass. */
  gboolean fits, finds_profile, ignores_ink;
  double scale; /* 0 unless given. */
  /* NAN unless given. */
  double offset_ms, backdrop_at_s, from_s, to_s;
  double limits[N_LIMITS];
} Options;

/* Starts the program: see program_start (). */
void options_parse (Options *options, int argc, char **argv);
