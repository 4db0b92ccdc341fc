/* The filter's children. Any thread may use it. */
#pragma once

#include "filter/child.h"

typedef struct GlassRoster GlassRoster;

/* `filter` is the children's parent and child proxy. */
GlassRoster *glass_roster_new (GstElement *filter);
void glass_roster_free (GlassRoster *roster);

/* A child is made when it is first asked for by number or name, and lasts as long as the roster. */
GstGlassChild *glass_roster_child (GlassRoster *roster, guint number);
GstGlassChild *glass_roster_find (GlassRoster *roster, const char *name);

/* These see only the children that have been made. */
GstGlassChild *glass_roster_peek (GlassRoster *roster, guint number);
GstGlassChild *glass_roster_nth (GlassRoster *roster, guint index);
guint glass_roster_count (GlassRoster *roster);

/* Posts a warning for each name that was asked for in vain. gst-launch says nothing of them, and
 * asks before there is a bus. */
void glass_roster_warn_of_strangers (GlassRoster *roster);
