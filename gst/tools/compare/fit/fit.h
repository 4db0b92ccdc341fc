/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Works out a scene from a capture, and its backdrop if there is one. */
#pragma once

#include "fit/motion.h"
#include "footage.h"

/* Lengths are in px of the backdrop, and times are the scene's. */
typedef struct {
  char *name;
  Glass glass;            /* See scene_seen_glass (). */
  double from_s, until_s; /* Until INFINITY if it stays. */
  double explained;
  GArray *course;  /* TimedOutline, as measured in each frame. */
  GArray *motions; /* Motion */
} FittedGlass;

typedef enum {
  UNEXPLAINED_CHANGE,   /* The capture differs from the backdrop, and not as glass would make it. */
  UNEXPLAINED_BACKDROP, /* Glass, whose backdrop could not be rebuilt. */
  UNEXPLAINED_HINT,     /* No glass is where --glass said. */
} UnexplainedKind;

typedef struct {
  UnexplainedKind kind;
  Outline outline;
} Unexplained;

/* A sentence, without its full stop. */
char *unexplained_describe (const Unexplained *unexplained);

typedef struct {
  char *scene;
  GArray *glasses;     /* FittedGlass */
  GArray *unexplained; /* Unexplained */
  /* The fraction of what lies outside the glass that is not the backdrop, in a typical frame. */
  double stray_fraction;
} Fit;

/* Sets the scale and the profile in `settings`, where the options leave them open. Fails, saying
 * so, if there is no glass, or no backdrop for it. */
Fit *fit_footage (Footage *footage, const Options *options, RenderSettings *settings,
                  GError **error);
void fit_free (Fit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fit, fit_free)

/* Sets the profile in `settings` to the release that drew the glass where its scene has glass. */
gboolean fit_profile (Footage *footage, RenderSettings *settings, GError **error);
