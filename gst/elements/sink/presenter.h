/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The sink that the pipeline sees inside glasssink. It waits for each frame's time, prerolls and
 * sends QoS as any video sink does, and shows a frame by pushing it down the chain. It keeps that
 * frame, and a thread of its own pushes it again when the filter asks. */
#pragma once

#include <gst/video/gstvideosink.h>

#include "filter/redraw.h"
#include "sink/chain.h"

#define GST_TYPE_GLASS_PRESENTER (gst_glass_presenter_get_type ())
G_DECLARE_FINAL_TYPE (GstGlassPresenter, gst_glass_presenter, GST, GLASS_PRESENTER, GstVideoSink)

/* Adds itself and the chain to `bin`. */
GstGlassPresenter *gst_glass_presenter_new (GstBin *bin, GstElement *filter, GlassRedraw *redraw);
GlassChain *gst_glass_presenter_chain (GstGlassPresenter *presenter);

/* Has the video sink repaint. It never waits for a frame that is being drawn. */
void gst_glass_presenter_expose (GstGlassPresenter *presenter);

/* Between these, frames are shown. The second waits for one that is being drawn. */
void gst_glass_presenter_open (GstGlassPresenter *presenter);
void gst_glass_presenter_close (GstGlassPresenter *presenter);
