/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The filter's children. Any thread may use it. */
#pragma once

#include "filter/child.h"

typedef struct GlassChildren GlassChildren;

/* `filter` is the children's parent and child proxy. */
GlassChildren *glass_children_new (GstElement *filter);
void glass_children_free (GlassChildren *children);

/* A child is made when it is first asked for by number or name, and lasts as long as the roster. */
GstGlassChild *glass_children_child (GlassChildren *children, guint number);
GstGlassChild *glass_children_find (GlassChildren *children, const char *name);

/* These see only the children that have been made. */
GstGlassChild *glass_children_peek (GlassChildren *children, guint number);
GstGlassChild *glass_children_nth (GlassChildren *children, guint index);
guint glass_children_count (GlassChildren *children);

/* Posts a warning for each name that was asked for in vain. gst-launch says nothing of them, and
 * asks before there is a bus. */
void glass_children_warn_of_strangers (GlassChildren *children);
