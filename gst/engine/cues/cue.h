/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Subtitles: each cue's text, styles and words, in a list by time. Times are ns, and may be
 * negative. */
#pragma once

#include <gst/gst.h>

/* The end of a cue that lasts until the next one begins. */
#define GLASS_CUE_OPEN G_MAXINT64
/* The marks that end a sentence. */
#define GLASS_CUE_STOPS ".?!。？！؟।"

typedef struct {
  guint from, to;         /* Bytes of the cue's text. */
  GstClockTimeDiff start; /* From the cue's `origin`. */
} GlassCueWord;

typedef struct {
  GstClockTimeDiff start, end, origin;
  GString *text;     /* Plain, with no blank line. */
  GArray *styles;    /* For each byte of it, a guint16 index into `tags`. */
  GPtrArray *tags;   /* Pango's opening tags for a style, and after them its closing ones. */
  GArray *words;     /* GlassCueWord. They cover all of the text but its spaces. */
  gboolean is_timed; /* The words' times are given. Otherwise they are spread over the cue. */
  gboolean is_at_top;
} GlassCue;

void glass_cue_clear (GlassCue *cue);

static inline const GlassCueWord *
glass_cue_word (const GlassCue *cue, guint index)
{
  return &g_array_index (cue->words, GlassCueWord, index);
}

/* The words from `first` up to `end` are shown together. */
typedef struct {
  guint first, end;
  int spoken;             /* The word that is being said, or -1. */
  GstClockTimeDiff since; /* When the page, or with `by_word` the spoken word, last changed. */
} GlassCuePage;

/* `max_words` of 0 makes the whole cue one page. */
GlassCuePage glass_cue_page_at (const GlassCue *cue, GstClockTimeDiff time, guint max_words,
                                gboolean by_word);

/* A label that is being put together from pages. */
typedef struct {
  GString *markup;
  guint length;                 /* Of its plain text, */
  guint spoken_from, spoken_to; /* in which these bytes are the last spoken word, if they differ. */
} GlassCueLabel;

/* Adds the page on a new line. `spoken` and `gap` are attributes of a Pango span, for the spoken
 * word and for the spaces of a cue with word times. Either may be NULL. With `gap`, words that
 * have no space between them get one. */
void glass_cue_print (const GlassCue *cue, GlassCuePage page, const char *spoken, const char *gap,
                      GlassCueLabel *label);

typedef struct {
  GArray *array;          /* GlassCue, by start. */
  guint n_given;          /* With those that were left out for having no text or no length. */
  char *language;         /* That the file or the track states, or NULL. */
  const char *implied;    /* The language that the letters so far imply, or NULL. */
  GHashTable *top_styles; /* The names of an ASS header's styles that lie at the top. */
} GlassCues;

void glass_cues_init (GlassCues *cues);
void glass_cues_clear (GlassCues *cues);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GlassCues, glass_cues_clear)

static inline GlassCue *
glass_cues_at (const GlassCues *cues, guint index)
{
  return &g_array_index (cues->array, GlassCue, index);
}

/* Takes over the cue. One with no text only ends an open cue before it. It is quickest to add them
 * in time order. */
void glass_cues_add (GlassCues *cues, GlassCue *cue);
