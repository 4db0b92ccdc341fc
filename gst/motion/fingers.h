/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the glass that a touch is for, and adds to its gestures. */
#pragma once

#include "scene/nodes.h"

/* A finger has come down on a glass, or lifted from it. */
typedef struct {
  GlassTouch touch;
  GlassNode *node;
  GlassRole role;
  GlassOutcome outcome;
} GlassContact;

/* The touch goes into the instant's last layer. Returns FALSE if no glass takes it. */
gboolean glass_nodes_touch (GlassNodeList *list, GlassInstant instant, const GlassTouch *touch,
                            GlassContact *contact);

/* The glass that a finger holds in a layer, or NULL. */
GlassNode *glass_nodes_find_held (const GlassNodeList *list, GlassTouchLayer layer, guint finger);

/* The gesture that the next touch goes on from; NULL if there is none. */
GlassGesture *glass_node_last_gesture (const GlassNode *node, GlassTouchLayer layer);

/* Adds a gesture, in place of one of the same time. */
void glass_node_add_gesture (GlassNode *node, GlassTouchLayer layer, const GlassGesture *gesture);

/* Appends the contact's bus messages, as GstStructures. docs/properties.md lists them. */
void glass_contact_describe (const GlassContact *contact, GlassTouchLayer layer, double stream_s,
                             GPtrArray *messages);
