/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Some GPUs compile the shaders and then draw them wrong. Mali-400, for one, accepts highp and
 * computes in 16 bits. A small drawing with a known answer detects that before the first frame. */
#pragma once

#include "gl/device.h"

gboolean glass_gl_self_test (GlassGlDevice *device, GError **error);
