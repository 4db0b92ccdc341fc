/* SPDX-License-Identifier: LGPL-2.1-or-later */
#pragma once

#include <glib.h>

/* From the payload of a text buffer to valid Pango markup. Broken markup is shown as text. */
char *glass_markup_from_payload (const char *data, gsize size, gboolean is_markup);
