/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* GStreamer's Matroska muxer writes the title My film as "My\ film", quotes and all. */
#pragma once

#include <glib.h>

/* Takes the quoting off the tags of a finished file. FALSE, with errno set, if it cannot. */
gboolean matroska_unquote_tags (const char *path);
