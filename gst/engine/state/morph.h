/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Glass that fits its content, and how it morphs when that changes.
 *
 * Each change leaves a difference in size, which dies away. The glass has the size of its content
 * plus all of those differences. That is how one spring with a moving target would go, but it needs
 * no state, and only the text of the last moments is ever measured. */
#pragma once

#include "state/node.h"

/* The tween of the morph that one of the scene's edits begins. */
GlassTween glass_morph_tween (const GlassEdit *edit, gboolean calm);

/* Fills in the `fitting` of a pose that has its settings, and is not placed yet. */
void glass_morph_size (const GlassNodeList *list, const GlassNode *node, const GlassPose *parent,
                       GlassInstant instant, GlassPose *pose);

/* Call on each frame, before it is posed. Content that has changed since the frame at `last`, other
 * than by the scene's edits, begins a morph on the live clock. `last` is NULL after a seek. */
void glass_morph_watch (const GlassNodeList *list, GlassNode *node, const GlassInstant *last,
                        GlassInstant now);

/* Ends the live morphs. */
void glass_morph_forget (GlassNode *node);
