/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The state of glassfilter. filter.c deals with the application: properties, children and signals.
 * transform.c deals with the pipeline: caps, buffers and events. */
#pragma once

#include <gst/base/gstbasetransform.h>

#include "filter/backend.h"
#include "filter/children.h"
#include "filter/redraw.h"
#include "filter/report.h"
#include "filter/sources.h"
#include "filter/timer.h"

struct _GstGlassFilter {
  GstBaseTransform parent;

  GlassEngine *engine;
  GlassChildren *children;
  GstGlassChild *glass0;
  GlassSources *sources;
  GlassRedraw redraw;
  GlassGlPath *gl;

  /* Under the object lock. */
  GlassFrameParams switches; /* Without a size or a scale. */
  double scale;
  GlassTimeOrigin time_origin;
  GstClockTimeDiff time_offset;
  gboolean interactive, post_messages, always_copy;
  gboolean is_restoring;     /* `glass0-set=false` came after the last frame. */
  gboolean needs_allocation; /* Downstream must be asked for a pool before the next frame. */
  GlassBackendKind wanted_backend, active_backend;
  guint n_threads;
  GlassStats stats;

  /* The streaming thread's. */
  GstVideoInfo info;
  GlassFrameTimer timer;
  GlassBackend *backend;
  gboolean is_planned;
  gboolean has_frame; /* Whether the present buffer has a picture to draw on. */
  gboolean has_had_frame, warned_of_bad_buffer;
  GstClockTime started;
  GstBuffer *input; /* Borrowed, for one frame. */
};

/* Adds the pads, and the virtual methods of GstElement and GstBaseTransform. */
void gst_glass_filter_class_init_transform (gpointer klass);
