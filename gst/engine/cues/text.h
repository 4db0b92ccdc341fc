/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The one reader of a cue's text, from files and from tracks. */
#pragma once

#include "cues/cue.h"

typedef enum {
  GLASS_CUE_PLAIN,
  GLASS_CUE_SUBRIP, /* What is not a known tag is text. */
  GLASS_CUE_MARKUP, /* The same, with the tags that Pango lacks escaped, as by subparse. */
  GLASS_CUE_WEBVTT, /* Tags that are not known are left out. */
  GLASS_CUE_ASS,
} GlassCueSyntax;

/* Fills in a cue that has only its start, its end and perhaps `is_at_top`. The text may be any
 * bytes. Returns FALSE, and leaves the cue with no text, past GLASS_MAX_LABEL_BYTES. */
gboolean glass_cue_read (GlassCue *cue, const char *data, gsize size, GlassCueSyntax syntax);

/* Whether SubRip text begins with a tag, and not with a word in angle brackets. */
gboolean glass_cue_has_tag_at (const char *text);

/* From a time such as 1:02:03.5 or 02:03,500, with any spaces, or else GST_CLOCK_STIME_NONE. */
GstClockTimeDiff glass_cue_parse_time (const char *text);

/* Whether a line may break beside this character without a space, as in Chinese or Thai. */
gboolean glass_cue_needs_no_space (gunichar c);
