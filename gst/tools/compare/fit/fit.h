/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Works out a scene from a capture, and its backdrop if there is one. */
#pragma once

#include "fit/result.h"
#include "footage.h"

/* A sentence, without its full stop. */
char *unexplained_describe (const Unexplained *unexplained);

/* Sets the scale and the profile in `settings`, where the options leave them open. Fails, saying
 * so, if there is no glass, or no backdrop for it. */
Fit *fit_footage (Footage *footage, const Options *options, RenderSettings *settings,
                  GError **error);
void fit_free (Fit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fit, fit_free)

/* Sets the profile in `settings` to the release that drew the glass where its scene has glass. */
gboolean fit_profile (Footage *footage, RenderSettings *settings, GError **error);
