/* Finds the glass that a touch is for, and adds to its gestures. */
#pragma once

#include "scene/cast.h"

/* A finger has come down on a glass, or lifted from it. */
typedef struct {
  GlassTouch touch;
  GlassActor *actor;
  GlassRole role;
  GlassOutcome outcome;
} GlassContact;

/* The touch goes into the instant's last layer. Returns FALSE if no glass takes it. */
gboolean glass_cast_touch (GlassCast *cast, GlassInstant instant, const GlassTouch *touch,
                           GlassContact *contact);

/* The glass that a finger holds in a layer, or NULL. */
GlassActor *glass_cast_find_held (const GlassCast *cast, GlassTouchLayer layer, guint finger);

/* The gesture that the next touch goes on from; NULL if there is none. */
GlassGesture *glass_actor_last_gesture (const GlassActor *actor, GlassTouchLayer layer);

/* Adds a gesture, in place of one of the same time. */
void glass_actor_add_gesture (GlassActor *actor, GlassTouchLayer layer,
                              const GlassGesture *gesture);

/* Appends the contact's bus messages, as GstStructures. docs/properties.md lists them. */
void glass_contact_describe (const GlassContact *contact, GlassTouchLayer layer, double stream_s,
                             GPtrArray *messages);
