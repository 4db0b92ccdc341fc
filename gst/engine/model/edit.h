/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* An edit is the one way to change a glass: properties, scenes, commands, fingers, cues and regions
 * all make these. state/precedence.h says which one wins. */
#pragma once

#include <math.h>

#include "model/easing.h"
#include "model/properties.h"

/* In place of an anchor: that of the glass, or of the finger's stroke. */
#define GLASS_OWN_ANCHOR ((GlassAnchorPoint){NAN, NAN})

typedef enum {
  GLASS_EDIT_SET,
  GLASS_EDIT_ADD, /* These two have no property. */
  GLASS_EDIT_REMOVE,
} GlassEditKind;

typedef enum {
  GLASS_SOURCE_SCENE,    /* An `animate` record or a cue. Its time is on the scene's clock. */
  GLASS_SOURCE_COMMAND,  /* Its time counts from the next frame, on the viewer's clock. */
  GLASS_SOURCE_PROPERTY, /* A setter, or a finger that has moved a control. It is for now. */
  GLASS_SOURCE_REGIONS,  /* A region that the glass follows. It is for one copy, on one frame. */
} GlassSource;

typedef struct {
  const char *glass; /* Borrowed. */
  GlassSource source;
  GlassEditKind kind;
  double time_s;
  GlassEasing easing;      /* A negative duration stands for the default. */
  GlassAnchorPoint anchor; /* For an x or a y in a scene that has a size. */
  guint line;              /* In its text, for messages. */

  GlassProperty property;
  double number;
  gpointer ref; /* In place of the number, for a text, an image or a list. May be NULL. */
} GlassEdit;

/* An array of edits that releases their texts and images. */
GArray *glass_edits_new (void);
/* Appends an edit like `model` for each of `properties`, with its value from `values`. */
void glass_edits_add (GArray *edits, GlassEdit model, GlassPropertySet properties,
                      const GlassSettings *values);

static inline GlassEdit *
glass_edits_at (const GArray *edits, guint index)
{
  return &g_array_index (edits, GlassEdit, index);
}

/* Whether two arrays give the same values at the same times. */
gboolean glass_edits_equal (const GArray *a, const GArray *b);

/* Puts the edit's value into `settings`, which only borrow it. */
void glass_edit_lend (const GlassEdit *edit, GlassSettings *settings);

/* The edit's easing, with the default duration where it gives none. `start` and `end` step. */
GlassEasing glass_edit_easing (const GlassEdit *edit, gboolean falls);
