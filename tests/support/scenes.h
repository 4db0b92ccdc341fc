/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Seeded random scenes and backdrops, and the reference renderer's picture of them. */
#pragma once

#include <gst/video/video.h>

#include "compose/composer.h"
#include "frames.h"

#define SCENE_MAX_GLASSES 4

typedef struct {
  GlassFrameParams frame;
  GlassPose poses[SCENE_MAX_GLASSES];
  guint n_poses;
  GstVideoColorimetry colorimetry; /* Of the video. All zeros is ordinary SDR. */
  const GstVideoInfo *subsampled;  /* If set, each layer is stored in this format. */
} Scene;

/* Glasses of any role and profile, off centre, some merging and some over the frame's edges. */
Scene scene_random (GRand *random, int width, int height);

/* The scene in glassfilter's properties, for rig_new (). */
char *scene_properties (const Scene *scene);

/* Draws over `frame`, and returns the box of what the scene may touch. */
GlassBox scene_draw_reference (const Scene *scene, Picture *frame);

/* Gradients, patches and stripes in whole levels, with no symmetry. */
Picture *backdrop_random (GRand *random, int width, int height);
/* Always the same one, as a frame. */
GstBuffer *backdrop_random_frame (const GstVideoInfo *info);
Picture *backdrop_flat (int width, int height, float red, float green, float blue);
