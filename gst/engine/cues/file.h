/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Files of subtitles: SubRip, WebVTT, ASS and Whisper's JSON. */
#pragma once

#include "cues/cue.h"

/* The file as UTF-8. With no `encoding` it is that already, or UTF-16 with a byte order mark. */
char *glass_cues_decode (const char *bytes, gsize size, const char *encoding, GError **error);

/* Adds the cues of a whole file, of a part of a WebVTT track or of an ASS track's header. Its kind
 * is known by its text. `warnings` gets a line "NAME:LINE: ..." for each cue that is left out, or
 * NULL. Fails only if it is past a limit, or is wrong JSON. */
gboolean glass_cues_read (GlassCues *cues, const char *text, const char *name, char **warnings,
                          GError **error);

/* As glass_cue_read (), for an event of an ASS track, whose header `cues` has read. */
gboolean glass_cues_read_event (const GlassCues *cues, GlassCue *cue, const char *event);

/* Whether the settings of a WebVTT cue, such as "line:0 align:start", put it at the top. */
gboolean glass_cue_is_set_at_top (const char *settings);
