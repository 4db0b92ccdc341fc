/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Which value a property has. Each of these replaces the ones before it:
 *
 * 1. the default;
 * 2. the scene's `glass` record;
 * 3. the latest live edit, from a property, a command or a finger, with a command's tween to it;
 * 4. a control binding, where it has a value;
 * 5. the scene's edits and cues, from their time on;
 * 6. the edits of a region that the glass follows.
 *
 * A command overrides 5 for its property, until the scene's next edit or touch of that property.
 * Touches come after all six: posing.c applies the scene's fingers to a control, then live ones. */
#pragma once

#include "state/node.h"

/* Sets the node's base, which is 1 to 3 without any tween. */
void glass_node_set_base (const GlassNodeList *list, GlassNode *node);

/* All six. The settings borrow their texts. Returns the properties that 4 or 5 have set. */
GlassPropertySet glass_node_read (const GlassNodeList *list, const GlassNode *node,
                                  GlassInstant instant, GlassSettings *settings);

/* For a command that starts at `live_s`. */
void glass_node_take_over (GlassNode *node, GlassProperty property, double live_s);
/* For each frame: ends a command's override where the scene has edited or touched that property
 * between the two times. */
void glass_node_give_back (GlassNode *node, double last_s, double now_s);
GlassPropertySet glass_node_taken_at (const GlassNode *node, GlassInstant instant);

/* From the scene's px to the frame's. An `anchor` of NAN stands for the node's own. */
double glass_node_map (const GlassNodeList *list, const GlassNode *node, GlassProperty property,
                       GlassAnchorPoint anchor, double value);
/* The same for a set or bound value. A numbered child with no record has the frame's px. */
double glass_node_map_live (const GlassNodeList *list, const GlassNode *node,
                            GlassProperty property, double value);
