/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes `glasscontent` the default debug category of the file that includes this. */
#pragma once

#include <gst/gst.h>

GstDebugCategory *glass_content_debug_category (void);
#define GST_CAT_DEFAULT glass_content_debug_category ()
