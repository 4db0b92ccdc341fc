/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Every failure of the program is a GError, whose message is a sentence for the user. */
#pragma once

#include <gst/gst.h>

#define FAILURE g_quark_from_static_string ("glass-tools")

/* Sets `error` and is FALSE. */
#define FAIL(error, ...) (g_set_error (error, FAILURE, 0, __VA_ARGS__), FALSE)
