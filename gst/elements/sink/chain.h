/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The elements that a frame goes through when it is shown:
 *
 *     scaler ! filter ! videoconvert ! output
 *
 * The scaler turns the frame upright, and letterboxes it to the window's size. It is built for the
 * frames that come, from GL elements or from plain ones. `output` holds the video sink, which plays
 * with no clock for as long as the chain is started, so that it shows each frame at once. */
#pragma once

#include "sink/geometry.h"

#define GLASS_DMABUF "memory:DMABuf"

typedef struct GlassChain GlassChain;

/* Adds the elements to `bin`. `source` is the pad that feeds them, and `upstream` the sink pad
 * through which navigation events go on. */
GlassChain *glass_chain_new (GstBin *bin, GstElement *filter, GstPad *source, GstPad *upstream);
void glass_chain_free (GlassChain *chain);

/* The bin around the video sink. The rest of the pipeline does not count it as a sink. */
GstElement *glass_chain_output (GlassChain *chain);
/* Only while it is not started. Returns FALSE for an element that cannot be linked. */
gboolean glass_chain_set_sink (GlassChain *chain, GstElement *sink);
GstElement *glass_chain_ref_sink (GlassChain *chain);
/* A reference to the element of the video sink that has the interface, or NULL. */
GstElement *glass_chain_find (GlassChain *chain, GType interface);

/* Any thread may call these. The window is 0 by 0 where nobody tells its size. */
GstCaps *glass_chain_query_caps (GlassChain *chain);
GlassExtent glass_chain_window (GlassChain *chain);
void glass_chain_set_render_size (GlassChain *chain, GlassExtent size);

/* One thread at a time calls these. A frame is first configured for, and then pushed. */
GstFlowReturn glass_chain_configure (GlassChain *chain, GstSample *frame,
                                     GstVideoOrientationMethod orientation);
GstFlowReturn glass_chain_push (GlassChain *chain, GstSample *frame);
void glass_chain_reset (GlassChain *chain);
