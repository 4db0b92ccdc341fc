/* SPDX-License-Identifier: LGPL-2.1-or-later */
#pragma once

#include <gst/gst.h>

/* The caps of both of glassfilter's pads. */
GstCaps *glass_caps_new_template (void);
