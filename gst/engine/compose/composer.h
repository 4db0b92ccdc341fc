/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Turns the poses of one instant into the plan for a frame. */
#pragma once

#include "compose/state.h"
#include "content/warnings.h"

typedef struct GlassComposer GlassComposer;

GlassComposer *glass_composer_new (void);
void glass_composer_free (GlassComposer *composer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GlassComposer, glass_composer_free)

/* Forgets the appearances that `adaptive` has chosen. */
void glass_composer_flush (GlassComposer *composer);

/* Fills in the plan. Its images last until the next call. Content that cannot be made
 * is an error; once frames flow, it is left out with a warning. */
gboolean glass_composer_plan (GlassComposer *composer, const GlassFrameState *state,
                              GlassPlan *plan, GError **error);

/* For the caller to post. */
GlassWarnings *glass_composer_warnings (GlassComposer *composer);

/* Whether a pose would draw nothing at all. */
gboolean glass_pose_is_hidden (const GlassPose *pose, const GlassFrameParams *frame);
