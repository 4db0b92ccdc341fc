/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From cues to the edits that show them. */
#pragma once

#include "cues/cue.h"
#include "scene/scene.h"

/* By this long after a cue has ended, its glass is at rest. */
#define GLASS_CUE_MEMORY (3 * GST_SECOND / 2)

/* The scene's time is this much later than the cues', because gel does not look back past a scene's
 * 0. */
#define GLASS_CUE_SCENE_OFFSET (2000 * (GstClockTimeDiff) GST_SECOND)

typedef enum {
  GLASS_HIGHLIGHT_NONE,
  GLASS_HIGHLIGHT_COLOR,
  GLASS_HIGHLIGHT_LENS,
} GlassCueHighlight;

typedef struct {
  GlassSettings glass; /* Those of glass0, with the presence that it has when it is there. */
  GlassFrameParams frame;
  GlassCueHighlight highlight;
  guint max_words;
} GlassCaptionStyle;

/* A scene that shows what the cues have done lately. The caption is glass0, and glass1 is the one
 * for cues at the top. Their lenses are glass2 and glass3. `is_crowded` is set if more than
 * GLASS_MAX_CUES_SHOWN overlap. */
GlassScene *glass_captions_at (const GlassCues *cues, GstClockTimeDiff now,
                               const GlassCaptionStyle *style, gboolean *is_crowded);
/* One in which glass0 has simply been there, if it has a label of its own. */
GlassScene *glass_captions_plain (const GlassSettings *glass);

/* Whether two such scenes draw the same. */
gboolean glass_captions_equal (const GlassScene *a, const GlassScene *b);
