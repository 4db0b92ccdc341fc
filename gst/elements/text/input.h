/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads what comes to the text pad into cues. Mistakes are posted on the pad's element. */
#pragma once

#include "engine.h"

/* matroskademux calls WebVTT unknown. */
#define GLASS_TEXT_CAPS                                                                            \
  "text/x-raw, format = { pango-markup, utf8 }; application/x-ass; application/x-ssa; "            \
  "application/x-subtitle-vtt; application/x-subtitle; application/x-subtitle-unknown"

/* Takes a track's syntax from its caps, and gives `cues` the header of ASS. */
GlassCueSyntax glass_text_read_caps (GstPad *pad, GstCaps *caps, GlassCues *cues);

/* Adds the cues of one of a track's buffers to `found`, with times that count as its timestamp
 * does, or from 0 if it has none. One with no text is added too. Returns FALSE for one that is too
 * long. */
gboolean glass_text_read_buffer (GstPad *pad, GstBuffer *buffer, GlassCueSyntax syntax,
                                 const GlassCues *header, GlassCues *found);

/* Reads a whole file. If that has no cues, it posts an error. */
void glass_text_read_file (GstPad *pad, const GByteArray *bytes, GlassCues *cues);
