/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A file's chapters, as a GArray of Chapter, and to and from GStreamer's table of contents. */
#pragma once

#include <gst/gst.h>

typedef struct {
  GstClockTime start, end;
  char *title; /* UTF-8; may be empty. */
} Chapter;

GArray *chapters_new (void);
/* `end` is GST_CLOCK_TIME_NONE for a chapter that lasts until the next. Takes `title`. */
void chapters_add (GArray *chapters, GstClockTime start, GstClockTime end, char *title);
/* Sorts them, counts their times from `origin`, and gives each an end. */
void chapters_fit (GArray *chapters, GstClockTime origin, GstClockTime duration);

/* Adds those of the first edition. */
void chapters_read_toc (GArray *chapters, const GstToc *toc);
GstToc *chapters_to_toc (const GArray *chapters);
