/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A label that is drawn word by word. In a change of label, the words that stay slide to their new
 * places at full strength, and only the others fade. Over a lens, words grow. */
#pragma once

#include "compose/private.h"
#include "content/label.h"

typedef struct {
  GlassLabelWord words[GLASS_MAX_WORDS];
  int n_words;
  int partners[GLASS_MAX_WORDS]; /* The same word in the other label, or -1. */

  GlassSprite sprite;     /* The whole of it, where it lies on its own. */
  GlassSize size;         /* Of its text, which is in the middle of the image, */
  float density;          /* with this many pixels to a px. */
  float opacity;          /* Of the words that it alone has. */
  const GlassPiece *lens; /* That lies under it, or NULL. */
} GlassWordList;

/* Fills in the words and their partners. FALSE if too little is shared to be worth following. */
gboolean glass_words_match (GlassWordList *old, const GlassContentRequest *from, GlassWordList *new,
                            const GlassContentRequest *to);

/* `progress` runs from 0 to 1. A word that is not shared shows only within `body`. */
void glass_words_add (GlassComposer *composer, const GlassWordList *old, const GlassWordList *new,
                      float progress, gboolean is_rtl, GlassRect body);

/* Adds one label, where it lies. */
void glass_words_add_in_place (GlassComposer *composer, const GlassWordList *list);
