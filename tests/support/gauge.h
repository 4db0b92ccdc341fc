/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Instruments that measure glass on the element's pixels. Properties are written as for rig_new ().
 * Each drawing starts from scale=3 and a plain glass0 that is far larger than the frame, so one rig
 * serves for many measurements. Only its `profile` and `backend` last. */
#pragma once

#include "model/geometry.h"
#include "rig.h"

Picture *gauge_draw (Rig *rig, const Picture *backdrop, const char *properties, ...)
    G_GNUC_PRINTF (3, 4);

/* A small glass, whose middle is on the frame's first pixels. */
#define GAUGE_SMALL "rectangle=<-600,-110,1200,186>"

/* Puts the first glass over a scroll edge that draws nothing itself. */
#define GAUGE_SCROLLED                                                                             \
  "glass1::role=scroll-edge glass1::dim=0 glass1::presence=1 "                                     \
  "glass1::rectangle=<-2000,-2000,5000,5000>"

/* The green of the first pixel of a flat grey frame. Move the glass to read any part of it. */
double gauge_level (Rig *rig, double grey, const char *properties, ...) G_GNUC_PRINTF (3, 4);

/* The level at a depth inside a circle of 64 pt, at an angle from its top, over a flat grey. */
double gauge_on_circle (Rig *rig, double grey, double degrees, double depth_px,
                        const char *properties);

/* The blur's standard deviation in px, from the spread of a step. It must be under `most_px`. */
double gauge_sigma (Rig *rig, double most_px, const char *properties, ...) G_GNUC_PRINTF (3, 4);

typedef enum {
  GAUGE_X,
  GAUGE_Y
} GaugeAxis;

#define GAUGE_RANGE_PX 128

/* For each pixel and channel, how many px along the axis it reads from itself, within that range.
 * It follows the phase of a wave, which blur, tone and rim all leave alone. */
Picture *gauge_lens_map (Rig *rig, int width, int height, GaugeAxis axis, const char *properties);

typedef enum {
  GAUGE_TOP,
  GAUGE_BOTTOM,
  GAUGE_LEFT,
  GAUGE_RIGHT
} GaugeSide;

/* The inward shift across the middle of one side of a glass, for gauge_shift_at (). A smaller range
 * takes a steeper wave, which 8 bits blur less. */
Picture *gauge_lens_within (int range_px, Rig *rig, GaugeSide side, int width, int height,
                            const char *properties, ...) G_GNUC_PRINTF (6, 7);
#define gauge_lens(...) gauge_lens_within (GAUGE_RANGE_PX, __VA_ARGS__)

static inline double
gauge_shift_at (const Picture *lens, double depth_px, int channel)
{
  return picture_sample (lens, depth_px - 0.5, 0, channel);
}

/* A part of glasstestsrc's calibration target. */
Picture *gauge_target (GlassBox box);

/* Of the green of a box's pixels. */
double gauge_mean (const Picture *picture, GlassBox box);
