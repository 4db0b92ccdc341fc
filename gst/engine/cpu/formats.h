/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The frames in system memory that the renderers can draw on. */
#pragma once

#include <gst/gst.h>

/* Every format, in more than one structure. The caller owns the caps. */
GstCaps *glass_formats_caps (void);
