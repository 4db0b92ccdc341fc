/* SPDX-License-Identifier: LGPL-2.1-or-later */
#pragma once

#include <gst/base/gstbasetransform.h>

#include "engine.h"
#include "filter/redraw.h"
#include "filter/timer.h"

#define GST_TYPE_GLASS_FILTER (gst_glass_filter_get_type ())
G_DECLARE_FINAL_TYPE (GstGlassFilter, gst_glass_filter, GST, GLASS_FILTER, GstBaseTransform)

/* These last as long as the filter. */
GlassEngine *gst_glass_filter_get_engine (GstGlassFilter *filter);
GlassRedraw *gst_glass_filter_get_redraw (GstGlassFilter *filter);

/* For the element around the filter, before it starts. */
void gst_glass_filter_set_amender (GstGlassFilter *filter, GlassAmendFunc amend, gpointer data);

GST_ELEMENT_REGISTER_DECLARE (glassfilter);
