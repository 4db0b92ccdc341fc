/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Text, through Pango. Any thread may call these. A label is typeset once and then remembered, so
 * measuring it again is only a look-up. */
#pragma once

#include "content/request.h"
#include "content/warnings.h"

typedef struct {
  float width, height; /* In px. */
  float font_px;
  gboolean is_rtl;
  float shortfall; /* The luminance of white less that of the darkest colour in its markup. */
} GlassLabelSize;

GlassLabelSize glass_label_measure (const GlassContentRequest *request);

/* The label lies in the middle of the image. A label's shape is as large as the room, and cropped
 * to its glyphs. It adds a warning for each font that it wants and does not get. */
GlassImage *glass_label_draw (const GlassContentRequest *request, GlassWarnings *warnings,
                              GError **error);

gboolean glass_label_is_markup (const char *text);

/* Where some bytes of the label's plain text lie, in px from its corner. It is as tall as their
 * line, and empty if they are not shown. */
GlassRect glass_label_locate (const GlassContentRequest *request, guint from, guint to);

/* For each byte of plain text, whether a line may break before it. Free it with g_free (). */
guint8 *glass_label_find_breaks (const char *text);

#define GLASS_MAX_WORDS 96

/* What lies between two places at which a line may break. */
typedef struct {
  GlassRect rect;
  guint hash; /* Of its letters, whatever their style and punctuation. */
} GlassLabelWord;

/* Returns how many there are, or 0 if they are too many. */
int glass_label_list_words (const GlassContentRequest *request,
                            GlassLabelWord words[GLASS_MAX_WORDS]);
