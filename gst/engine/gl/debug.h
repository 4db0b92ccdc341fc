/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes `glassgl` the default debug category of the file that includes this. */
#pragma once

#include <gst/gst.h>

GST_DEBUG_CATEGORY_EXTERN (glass_gl_debug);
#define GST_CAT_DEFAULT glass_gl_debug
