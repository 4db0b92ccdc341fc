/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The state of glassfilter. filter.c, children.c and sources.c deal with the application.
 * transform.c and backend.c deal with the pipeline: caps, buffers and events. */
#pragma once

#include <gst/base/gstbasetransform.h>

#include "filter/glpath.h"
#include "filter/pool.h"
#include "filter/redraw.h"
#include "filter/report.h"
#include "filter/timer.h"
#include "filter/watcher.h"

typedef struct _GstGlassFilter {
  GstBaseTransform parent;

  GlassEngine *engine;
  GlassRedraw redraw;
  GlassGlPath gl;
  GlassAmendFunc amend; /* May be NULL. */
  gpointer amend_data;

  GMutex children_lock; /* Never held across a signal. */
  GHashTable *children; /* By name. */
  GObject *glass0;

  /* Held while the scene is read, the command file is opened, or the engine starts or stops.
   * Neither a frame nor a touch waits for it. */
  GRecMutex loading;
  GlassWatcher *reader;  /* Of the command file. It is written atomically, for frames to read. */
  GlassWatcher *watcher; /* Of the scene file, with `auto-reload`. */

  /* Under the object lock. */
  GValue values[PROP_END];
  GlassStats stats;

  /* Atomic. */
  gboolean pool_is_stale;   /* Downstream must be asked for a pool again. */
  GlassBackendKind backend; /* The one in use. Only the streaming thread writes it. */

  /* The streaming thread's. */
  GlassBackendKind wanted_backend; /* As it was at the start. */
  gboolean gl_failed;              /* It is not tried again, and so warns once. */
  GstCaps *caps;                   /* NULL until they are negotiated. */
  GstVideoInfo info;
  GlassPool *pool;           /* NULL until downstream has been asked. */
  GstVideoFrame *woven;      /* Only with interlace-mode=alternate. */
  const char *logged_choice; /* Why the last frame was or was not copied. */
  GlassFrameTimer timer;
  gboolean warned_of_bad_buffer;

  /* Also the streaming thread's, for the present buffer. */
  gboolean has_frame, is_planned;
  GstClockTime started;
  GstBuffer *input; /* Borrowed. */
} GstGlassFilter;

/* Adds the pads, and the virtual methods of GstElement and GstBaseTransform. */
void gst_glass_filter_class_init_transform (gpointer klass);
