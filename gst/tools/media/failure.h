/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* For errors that the caller reports with its own context. For any other, use fail (). */
#pragma once

#include <gst/gst.h>

#define FAILURE g_quark_from_static_string ("glass-tools")

/* Sets `error` and is FALSE. */
#define FAIL(error, ...) (g_set_error (error, FAILURE, 0, __VA_ARGS__), FALSE)
