/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The VALUE of --set. */
#pragma once

#include <gst/gst.h>

/* Reads `text` into `value`, which has the type of `spec`. The error says what was expected. */
gboolean value_parse (GValue *value, GParamSpec *spec, const char *text, GError **error);
