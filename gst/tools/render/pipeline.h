/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Building and running pipelines. A failure ends the program. */
#pragma once

#include <gst/gst.h>

/* Adds the element or the chain of elements that is described, and returns it, borrowed.
 * Descriptions are the program's own: what the user typed is only ever set as a property. */
GstElement *pipeline_add (GstElement *pipeline, const char *format, ...) G_GNUC_PRINTF (2, 3);

static inline GPtrArray *
buffers_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) gst_buffer_unref);
}

/* Adds an appsrc that gives `buffers`, a timed stream of `caps`, and then ends. */
GstElement *pipeline_add_buffers (GstElement *pipeline, GstCaps *caps, GPtrArray *buffers);

void element_add_probe (GstElement *element, const char *pad_name, GstPadProbeType type,
                        GstPadProbeCallback callback, gpointer data, GDestroyNotify destroy);

typedef struct {
  const char *input; /* The file to name in an error, or NULL. */
  gboolean is_quiet; /* Whether the elements' warnings are left out. */
  void (*on_tick) (GstElement *pipeline, gpointer data); /* Or NULL. */
  gpointer data;
} RunSettings;

#define PIPELINE_TICK (100 * GST_MSECOND)

/* Plays the pipeline to its end. */
void pipeline_run (GstElement *pipeline, const RunSettings *settings);
void pipeline_free (GstElement *pipeline);

/* How long a frame is taken to last if nothing says. */
#define DEFAULT_FRAME_DURATION (GST_SECOND / 25)

/* Gives a time to the buffers through `element`'s sink pad that lack one, or that repeat or go back
 * on the one before: such a buffer follows that one. Muxers stop at them, or drop them. */
void element_repair_times (GstElement *element);
