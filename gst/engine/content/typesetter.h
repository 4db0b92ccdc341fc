/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The process's fonts, and the labels that were typeset lately. Pango's objects are for one thread
 * at a time, so all of this is under one lock. */
#pragma once

#include "content/lines.h"
#include "content/request.h"

typedef struct {
  GlassLines lines;
  float font_size; /* From `font-desc`, or 0. */
  gboolean is_sized_in_px, is_rtl;
  gboolean has_colors;  /* It has emoji, or markup that sets a colour. */
  float shortfall;      /* The luminance of white less that of the darkest text colour. */
  char *unknown_family; /* Or NULL. */
  gunichar missing;     /* The first character that no font has, or 0. */
} GlassTypeset;

/* Takes the lock, and returns the label as it is set for the request's room. That lasts until
 * glass_typesetter_unlock (). */
const GlassTypeset *glass_typesetter_lock (const GlassContentRequest *request, float *px_per_unit);
void glass_typesetter_unlock (void);
