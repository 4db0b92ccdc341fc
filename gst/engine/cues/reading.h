/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the readers of the kinds of file share. */
#pragma once

#include "cues/text.h"
#include "model/bounds.h"
#include "scene/mistakes.h"

typedef struct {
  GlassCues *cues;
  GArray *found; /* GlassCue, in the file's order. */
  GlassMistakes *warnings;
} GlassCueReading;

/* Reads the text into a cue that has its times, and keeps that, or warns of what is wrong. */
static inline void
glass_reading_add (GlassCueReading *reading, guint line, GlassCue cue, const char *text,
                   GlassCueSyntax syntax)
{
  if (!glass_cue_read (&cue, text, strlen (text), syntax))
    glass_mistakes_add (reading->warnings, line,
                        "the cue is longer than the limit of %d bytes, so it is left out",
                        GLASS_MAX_LABEL_BYTES);
  else if (cue.text->len > 0 && cue.end <= cue.start)
    glass_mistakes_add (reading->warnings, line, "the cue \"%.40s\" %s, so it is left out",
                        cue.text->str,
                        cue.end == cue.start ? "has no length" : "ends before it starts");
  g_array_append_val (reading->found, cue);
}

/* whisper.c. It changes `text`. Its warnings have the number of a segment in place of a line. */
gboolean glass_reading_add_json (GlassCueReading *reading, char *text, GError **error);
