/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Works out a scene from the outlines in a capture: each one's look, and its springs. */
#pragma once

#include "fit/fitted.h"
#include "measure.h"

/* Measures the capture with its outlines. Sets the scale and the profile in `settings`, where the
 * options and the scene leave them open. */
Measurement fit_measure (Footage *footage, const Options *options, RenderSettings *settings);

/* Fails only where the backdrop is plainly not the capture's. */
Fit *fit_new (Footage *footage, const Options *options, const Measurement *measurement,
              const RenderSettings *settings, GError **error);
void fit_free (Fit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fit, fit_free)
