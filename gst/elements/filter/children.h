/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The filter's children. Each stands for one name, and only forwards properties and control
 * bindings to the engine. Any thread may use this. */
#pragma once

#include "filter/private.h"

#define GST_TYPE_GLASS_CHILD (gst_glass_child_get_type ())
G_DECLARE_FINAL_TYPE (GstGlassChild, gst_glass_child, GST, GLASS_CHILD, GstObject)

void glass_children_proxy_init (GstChildProxyInterface *iface);

/* Turns one of the engine's notices into the child proxy's signals, or a notify. */
void glass_children_hear (gpointer filter, const GlassNotice *notice);

/* Gives the engine the children's control bindings. With a valid `stream_time`, the bound
 * properties then read as their values at that time. */
void glass_children_sync (GstGlassFilter *filter, GstClockTime stream_time);
