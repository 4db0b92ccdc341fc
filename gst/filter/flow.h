/* The base class of glassfilter. It negotiates, and hands each frame to its painter;
 * the subclass says which glass there is. */
#pragma once

#include <gst/base/gstbasetransform.h>

#include "filter/painter.h"

#define GST_TYPE_GLASS_FLOW (gst_glass_flow_get_type ())
G_DECLARE_DERIVABLE_TYPE (GstGlassFlow, gst_glass_flow, GST, GLASS_FLOW, GstBaseTransform)

struct _GstGlassFlowClass {
  GstBaseTransformClass parent_class;

  /* Completes a moment whose canvas has only its size and pixel aspect; the probe is not its job.
   * Returns FALSE after posting an error. */
  gboolean (*pose) (GstGlassFlow *flow, GstBuffer *buffer, GlassMoment *moment);

  /* Optional. Follows each frame that was not dropped, even one with nothing to draw. */
  void (*drawn) (GstGlassFlow *flow, const GlassMoment *moment, GlassBackend backend,
                 GstClockTime render_time);
};
