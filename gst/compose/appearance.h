/* What a glass sees behind it, and the light or dark appearance that it takes from that. */
#pragma once

#include "compose/draft.h"

/* The only memory between frames: a table from a glass's name to its appearance. */
GHashTable *glass_appearances_new (void);

/* Sets the specimen's darkness, and what it needs to know of the luma in `box`. */
void glass_appearance_choose (GHashTable *appearances, GlassSpecimen *specimen,
                              const GlassMoment *moment, const char *name, GlassBox box);
