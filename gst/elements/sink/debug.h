/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes `glasssink` the default debug category of the file that includes this. */
#pragma once

#include <gst/gst.h>

GST_DEBUG_CATEGORY_EXTERN (gst_glass_sink_debug);
#define GST_CAT_DEFAULT gst_glass_sink_debug
