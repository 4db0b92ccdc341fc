/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the glass in a frame that is not known yet. */
#pragma once

#include "fit/look.h"

/* The most glasses that are fitted at once. */
#define SURVEY_MAX_GLASSES 64

typedef struct {
  GArray *doubts; /* Changes that proved not to be glass. They are not tried again in each frame. */
  /* Of the last frame: the fraction of what lies outside the glass that is not the backdrop, and a
   * Box around each of the largest such changes. */
  double stray_fraction;
  GArray *unexplained;
} Survey;

void survey_init (Survey *survey);
void survey_clear (Survey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Survey, survey_clear)

/* Appends what it finds to the subject's glasses, and returns the same as an array of Look. It
 * begins with `traced`, an array of Outline. Unless `looks_further`, it takes no other glass but
 * one that covers the frame. */
GArray *survey_frame (Survey *survey, const Subject *subject, const GArray *traced,
                      gboolean looks_further, double time_s);
