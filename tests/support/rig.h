/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A glassfilter on the bench: tests draw through this. On a GL backend (see backend.h) it has
 * backend=gl, and RGBA frames reach it as textures. */
#pragma once

#include <gst/check/gstcheck.h>
#include <gst/check/gstharness.h>
#include <math.h>

#include "backend.h"
#include "frames.h"
#include "skip.h"

#define assert_near(value, expected, tolerance)                                                    \
  G_STMT_START                                                                                     \
  {                                                                                                \
    double found = (value), wanted = (expected);                                                   \
                                                                                                   \
    if (!(fabs (found - wanted) <= (tolerance)))                                                   \
      ck_abort_msg ("%s is %g, not %g", #value, found, wanted);                                    \
  }                                                                                                \
  G_STMT_END

typedef struct {
  GstElement *filter;
  GstHarness *harness;
  GstBus *bus;
  GstVideoInfo info; /* Of the frames pushed last. */
  gboolean textures;
} Rig;

/* Properties are written as for gst-launch, children too: "tint=20 glass1::rectangle=<0,0,9,9>". */
Rig *rig_new (const char *properties, ...) G_GNUC_PRINTF (1, 2);
void rig_set (Rig *rig, const char *properties, ...) G_GNUC_PRINTF (2, 3);
void rig_free (Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)

/* Pushes a read-only copy of `frame`. Returns what comes out, or NULL if the filter refuses. */
GstBuffer *rig_push (Rig *rig, GstBuffer *frame, const GstVideoInfo *info, double time_s);

/* The same, with the frame uploaded to textures whatever its format. */
GstBuffer *rig_push_texture (Rig *rig, GstBuffer *frame, const GstVideoInfo *info, double time_s);

/* Starts the filter, for a test that then uses the harness itself. */
GstHarness *rig_harness (Rig *rig);

/* Draws over an RGBA copy of the backdrop. */
Picture *rig_draw (Rig *rig, const Picture *backdrop, double time_s);

/* One frame through a filter of its own. */
Picture *rig_draw_once (const Picture *backdrop, const char *properties, ...) G_GNUC_PRINTF (2, 3);

/* The text of the next GST_MESSAGE_ERROR or GST_MESSAGE_WARNING on the bus, or NULL. */
char *rig_pop_complaint (Rig *rig, GstMessageType type);
