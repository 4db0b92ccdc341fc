/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Works out a scene from a backdrop and a capture alone. */
#pragma once

#include "fit/glass.h"
#include "footage.h"
#include "renderer.h"

typedef struct {
  char *name;
  Glass glass;            /* Where it is first seen, in px of the backdrop. */
  double from_s, until_s; /* Scene time; until INFINITY if it stays. */
  double explained;
} FittedGlass;

typedef struct {
  char *scene;
  GArray *glasses; /* FittedGlass */
  /* The share of what lies outside the glass that is not the backdrop, in a typical frame. */
  double stray_share;
} Fit;

/* Fails, saying so, if there is no glass or the backdrop is not the capture's. */
Fit *fit_footage (Footage *footage, const RenderSettings *settings, GError **error);
void fit_free (Fit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fit, fit_free)
