/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Gives a pose its size, its place and its parts. */
#pragma once

#include "model/parts.h"

/* Authored: the fraction of the frame that a control may take for its items. */
#define GLASS_MAX_MEASURED_FRACTION 0.95f

/* Whether a width or a height that is not set follows its icon and its label. */
gboolean glass_settings_fit_content (const GlassSettings *settings);
/* Whether the glass has the shape of its label, which is then not drawn on it. */
gboolean glass_is_shaped_by_label (const GlassSettings *settings);

/* Whether `shape=label` gives it that shape. A clock has the shape by its role instead. */
gboolean glass_is_letters (const GlassSettings *settings);

/* The largest that fitted content may make a glass, in square px. `parent` is as below. */
GlassSize glass_fitting_limit (const GlassSettings *settings, const GlassPose *parent,
                               const GlassFrameParams *frame);

/* Gives a glass its role's default size and place where it has none. `parent` is the placed glass
 * that it is inside, or NULL. */
void glass_pose_place (GlassPose *pose, const GlassPose *parent, const GlassFrameParams *frame);

/* Asks the pose's control. */
void glass_pose_layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts);
/* The clips of a glass that is inside this one. */
GlassClips glass_pose_clips_inside (const GlassPose *parent, const GlassFrameParams *frame);
