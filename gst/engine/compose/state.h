/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* All that the composer is told of one frame. */
#pragma once

#include "model/parts.h"

typedef struct {
  GlassFrameParams frame;
  const GlassPose *poses; /* Placed, and in stacking order. */
  guint n_poses;
  double time_s; /* Times `adaptive`'s flip. */
  GlassProbeFunc probe;
  gpointer probe_data;
  const GlassPart *dots; /* Fills that lie over all the glass. */
  guint n_dots;
  gboolean is_flowing; /* A frame has come out before this one. */
} GlassFrameState;
