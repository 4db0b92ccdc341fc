/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Control Center. Its travel is its presence. */
#include "controls/controls.h"

/* Authored after the phone. */
#define PULL_PT 160.0f
#define EDGE_START 0.67

static GlassTrack
track (const GlassPose *pose, const GlassFrameParams *frame)
{
  return (GlassTrack){0, MIN (PULL_PT * frame->scale, frame->height / 2.0), 1,
                      pose->settings.presence};
}

static void
move (GlassPose *pose, const GlassTravel *travel, const GlassFrameParams *frame)
{
  pose->settings.presence = CLAMP (travel->value, 0, 1);
}

static void
close_center (GlassSettings *settings, const GlassFrameParams *frame)
{
  settings->presence = 0;
}

static const GlassDrag drag = {
    .properties = GLASS_BIT (PRESENCE),
    .track = track,
    .move = move,
    .close = close_center,
    .edge_start = EDGE_START,
    GLASS_PULL_DRAG,
};

const GlassControl glass_center_control = {.layout = glass_button_layout, .drag = &drag};
